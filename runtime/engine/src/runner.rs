//! A sandbox as the bus calls it: after each call, what it gave goes on to the delivery.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crossbeam_channel::Receiver;
use emberbus_bus::{Entry, Handled, Listener, ListenerError, Outcome};
use emberbus_events::{Event, EventsDropped};
use emberbus_records::AppId;
use emberbus_sandbox::{Notice, ProcessMemory, Sandbox};

use crate::delivery::{Effect, SharedDelivery, Step};
use crate::merge::{Lane, Sink};
use crate::outputs::Outputs;
use crate::progress::Position;
use crate::{Driver, LoadedListener};

/// What an application shares with its runners.
pub(crate) struct Context {
    pub(crate) id: AppId,
    pub(crate) outputs: Arc<Outputs>,
    pub(crate) delivery: SharedDelivery,
    pub(crate) driver: Option<Arc<dyn Driver>>,
    pub(crate) is_timed: bool,
    pub(crate) memory: Option<Arc<ProcessMemory>>,
    /// Events that count for positions, though the bus never had them.
    pub(crate) skipped_events: AtomicU64,
    /// Whether `on-stop` is for the application's real end, and so comes only once.
    pub(crate) has_ended: AtomicBool,
}

pub(crate) struct Runner {
    name: Arc<str>,
    pub(crate) sandbox: Sandbox,
    context: Arc<Context>,
    effects: Receiver<Effect>,
    /// None if its records go out as they come.
    lane: Option<Arc<Lane<SharedDelivery>>>,
    /// Its latest call.
    position: Position,
    /// The calls up to here were made before the application was resumed.
    resumed_at: Option<Position>,
    /// Whether it asked to be removed, so that `on-stop` follows from its last call.
    is_leaving: bool,
}

impl Runner {
    /// `events` have come before its start.
    pub(crate) fn new(
        listener: &LoadedListener,
        context: &Arc<Context>,
        lane: Option<Lane<SharedDelivery>>,
        events: u64,
        resumed_at: Option<Position>,
    ) -> Self {
        let (sender, effects) = crossbeam_channel::unbounded();
        let mut builder = listener
            .component
            .sandbox(&listener.name)
            .sharing(context.memory.clone())
            .timed(context.is_timed);
        for (key, value) in &listener.settings {
            builder = builder.setting(key, value);
        }
        if context.outputs.dead_letters.is_some() {
            let sender = sender.clone();
            builder = builder.on_fault(move |it| drop(sender.send(Effect::Fault(it.clone()))));
        }
        let (notices, allowed, driver) = (
            sender.clone(),
            listener.allowed.clone(),
            context.driver.clone(),
        );
        builder = builder.on_notice(move |notice| match notice {
            Notice::Topics(topics) => drop(notices.send(Effect::Topics(Arc::new(topics)))),
            Notice::Action(action) => {
                let is_granted = allowed.contains(&action.kind);
                drop(notices.send(Effect::Action { action, is_granted }));
            }
            Notice::EarlierTimer => driver.iter().for_each(|it| it.wake()),
        });
        builder = builder.on_record(move |it| drop(sender.send(Effect::Record(it))));
        Self {
            name: listener.name.as_str().into(),
            sandbox: builder.build(),
            context: Arc::clone(context),
            effects,
            lane: lane.map(Arc::new),
            position: Position::at(events),
            resumed_at,
            is_leaving: false,
        }
    }

    /// Ends a call that every run of these events makes.
    fn end_call(&mut self, outcome: Outcome) -> Outcome {
        self.is_leaving = outcome == Outcome::Remove;
        self.hand_over(self.lane.as_deref(), self.is_repeat());
        outcome
    }

    fn move_to(&mut self, number: u64) {
        self.position = Position::at(number + self.context.skipped_events.load(Ordering::Relaxed));
    }

    fn is_repeat(&self) -> bool {
        Some(self.position) <= self.resumed_at
    }

    /// Where records are ordered, all listeners are idle at a tick, so it needs no lane.
    pub(crate) fn on_tick(&mut self, time: i64) {
        if !self.is_leaving && self.position != Position::END {
            self.position.calls += 1;
            self.sandbox.advance_time(time);
            self.hand_over(None, self.is_repeat());
        }
    }

    fn hand_over(&self, lane: Option<&Lane<SharedDelivery>>, is_replayed: bool) {
        if self.effects.is_empty() {
            return;
        }
        let step = Step {
            listener: Arc::clone(&self.name),
            position: self.position,
            is_replayed,
            effects: self.effects.try_iter().collect(),
        };
        match lane {
            Some(lane) => lane.push(step),
            None => Arc::clone(&self.context.delivery).take(vec![step]),
        }
    }
}

impl Listener for Runner {
    fn on_start(&mut self) -> Result<Outcome, ListenerError> {
        let lane = self.lane.clone();
        let _advance = lane.as_ref().map(|lane| lane.advance_on_drop(1));
        self.context.id.make_current();
        let outcome = self.sandbox.on_start()?;
        Ok(self.end_call(outcome))
    }

    fn on_event(&mut self, event: &Event, number: u64) -> Result<Outcome, ListenerError> {
        let lane = self.lane.clone();
        let _advance = lane.as_ref().map(|lane| {
            lane.wait_for_room();
            lane.advance_on_drop(number + 1)
        });
        if self.context.outputs.have_failed() {
            return Ok(Outcome::Dropped);
        }
        self.move_to(number);
        let outcome = self.sandbox.on_event(event, number)?;
        Ok(self.end_call(outcome))
    }

    fn reads_ahead(&self) -> bool {
        self.sandbox.reads_ahead()
    }

    fn on_silent_events(&mut self, entries: &[Entry]) -> Handled {
        // What a reload gave goes out with the next event.
        if self.context.outputs.have_failed() || !self.effects.is_empty() {
            return Handled::default();
        }
        let handled = self.sandbox.on_silent_events(entries);
        if let Some(last) = entries[..handled.total()].last() {
            self.move_to(last.number);
            drop((self.lane.as_ref()).map(|lane| lane.advance_on_drop(last.number + 1)));
        }
        handled
    }

    fn on_events_dropped(&mut self, dropped: &EventsDropped) -> Result<Outcome, ListenerError> {
        let lane = self.lane.clone();
        let _advance = lane.as_ref().map(|lane| lane.pass_notice_on_drop());
        self.position.calls += 1;
        let outcome = self.sandbox.on_events_dropped(dropped)?;
        Ok(self.end_call(outcome))
    }

    fn on_stop(&mut self) -> Result<(), ListenerError> {
        let lane = self.lane.clone();
        let _advance = lane.as_ref().map(|lane| lane.advance_on_drop(u64::MAX));
        if self.context.outputs.have_failed() {
            return Ok(());
        }
        self.sandbox.on_stop()?;
        if self.is_leaving {
            self.position.calls += 1;
        } else if self.context.has_ended.load(Ordering::Relaxed) {
            self.position = Position::END;
        } else {
            // A resumed application does not stop here again.
            self.position = self.position.max(self.resumed_at.unwrap_or_default());
            self.hand_over(self.lane.as_deref(), false);
            return Ok(());
        }
        self.end_call(Outcome::Delivered);
        Ok(())
    }
}
