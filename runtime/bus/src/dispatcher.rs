//! A listener as its queue's thread holds it: every call into it is made here.

use std::fmt;
use std::sync::Arc;

use emberbus_diagnostics::Throttle;
use emberbus_events::EventsDropped;
use log::Level;

use crate::backlog::Entry;
use crate::faults::{Fault, guard, write_log, write_throttled};
use crate::stopwatch::Stopwatch;
use crate::tracker::{Action, Tracker};
use crate::{Handled, Listener, Outcome};

/// An event's name is untrusted text of any length.
const MAX_NAME_CHARS: usize = 200;
const LINES_BEFORE_THROTTLING: u64 = 5;

pub(crate) struct Dispatcher {
    listener: Box<dyn Listener>,
    pub(crate) reads_ahead: bool,
    /// The number of the last event that it is done with.
    pub(crate) position: u64,
    tracker: Arc<Tracker>,
    stopwatch: Stopwatch,
    fault_log: Throttle,
    drop_log: Throttle,
}

impl Dispatcher {
    pub(crate) fn new(listener: Box<dyn Listener>, tracker: Arc<Tracker>) -> Self {
        Self {
            listener,
            reads_ahead: false,
            position: 0,
            tracker,
            stopwatch: Stopwatch::new(),
            fault_log: Throttle::new(LINES_BEFORE_THROTTLING),
            drop_log: Throttle::new(LINES_BEFORE_THROTTLING),
        }
    }

    pub(crate) fn start(&mut self) {
        let result = guard(|| self.listener.on_start());
        self.record_call(result, "on_start");
        self.reads_ahead = guard(|| Ok(self.listener.reads_ahead())).unwrap_or(false);
    }

    /// Makes the calls that are due, the first entry being the event in hand. Returns whether the
    /// listener stays.
    pub(crate) fn dispatch(&mut self, entries: &[Entry]) -> bool {
        let entry = entries.first();
        if let Some(entry) = entry {
            if entry.number <= self.position {
                return true;
            }
            self.position = entry.number;
        }
        let mut action = self.tracker.next_action(entry.map(|entry| entry.number));
        while let Action::Notify(dropped) = action {
            self.notify_dropped(&dropped);
            // Only a gap before the event in hand is urgent now. Telling of every new one would
            // starve the queue for as long as events are being dropped.
            action = self
                .tracker
                .next_action(Some(entry.map_or(0, |entry| entry.number)));
        }
        match (action, entry) {
            (Action::Deliver { until }, Some(entry)) => {
                self.deliver_silent(entries, until) || self.deliver(entry) != Outcome::Remove
            }
            (Action::Stop, _) => false,
            _ => true,
        }
    }

    /// Returns whether the listener took any of the events.
    fn deliver_silent(&mut self, entries: &[Entry], until: u64) -> bool {
        if !self.reads_ahead || !entries[0].event.is_task_level() {
            return false;
        }
        let owed = &entries[..entries.partition_point(|entry| entry.number <= until)];
        let call = || guard(|| Ok(self.listener.on_silent_events(owed)));
        let (result, time) = self.stopwatch.time(call);
        let handled = result.unwrap_or_else(|fault| {
            self.report(&fault, "a batch of events");
            Handled::default()
        });
        self.tracker.record_silent_events(handled, time);
        let last = owed.iter().take(handled.total()).next_back();
        last.inspect(|last| self.position = last.number).is_some()
    }

    fn deliver(&mut self, entry: &Entry) -> Outcome {
        let Entry { event, number, .. } = entry;
        let call = || guard(|| self.listener.on_event(event, *number));
        let (result, time) = self.stopwatch.time(call);
        let outcome = result.unwrap_or_else(|fault| {
            let name: String = event.name().chars().take(MAX_NAME_CHARS).collect();
            self.report(&fault, format_args!("event {number} ({name:?})"))
        });
        self.tracker.record_event(entry, outcome, time);
        outcome
    }

    fn notify_dropped(&mut self, dropped: &EventsDropped) {
        write_throttled(
            &mut self.drop_log,
            Level::Warn,
            format_args!(
                "listener {:?} on queue {:?} missed {} task-level and {} other events",
                self.tracker.name, self.tracker.queue, dropped.task_events, dropped.other_events
            ),
        );
        let result = guard(|| self.listener.on_events_dropped(dropped));
        self.record_call(result, "on_events_dropped");
    }

    /// Makes the last call and drops the listener.
    pub(crate) fn stop(mut self) -> Arc<Tracker> {
        let stopped = guard(|| self.listener.on_stop());
        self.record_call(stopped.map(|()| Outcome::Delivered), "on_stop");

        let listener = std::mem::replace(&mut self.listener, Box::new(|_: &_| ()));
        let dropped = guard(|| {
            drop(listener);
            Ok(Outcome::Delivered)
        });
        self.record_call(dropped, "drop");

        for (level, what, skipped) in [
            (Level::Error, "failures", self.fault_log.take_skipped()),
            (Level::Warn, "drop notices", self.drop_log.take_skipped()),
        ] {
            if skipped > 0 {
                let name = &self.tracker.name;
                write_log(
                    level,
                    format_args!("listener {name:?} had {skipped} more {what}"),
                );
            }
        }
        self.tracker
    }

    fn record_call(&mut self, result: Result<Outcome, Fault>, call: &str) {
        let outcome = result.unwrap_or_else(|fault| self.report(&fault, call));
        self.tracker.record_call(outcome);
    }

    fn report(&mut self, fault: &Fault, call: impl fmt::Display) -> Outcome {
        self.tracker.record_fault(fault);
        let name = &self.tracker.name;
        write_throttled(
            &mut self.fault_log,
            Level::Error,
            format_args!("listener {name:?} failed in {call}: {fault}"),
        );
        Outcome::Failed
    }
}
