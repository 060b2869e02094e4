//! Takes a listener through its life: start, events, faults and stop.

mod firing;
mod read_ahead;
mod recovery;

use std::collections::HashSet;
use std::sync::Arc;

use emberbus_bus::Outcome;
use emberbus_events::{Event, EventsDropped};
use log::Level;

use self::read_ahead::ReadAhead;
use crate::callback::{CALLBACK_COUNT, Callback, CallbackSet};
use crate::effects::Effects;
use crate::fault::Failure;
use crate::instance::{Instance, Metering};
use crate::journal::Journal;
use crate::reporter::Reporter;
use crate::step::{Input, Step};
use crate::timeline::Timeline;
use crate::timers::Timers;
use crate::{Cause, Component, Fault, Limit, ProcessMemory};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    New,
    Running,
    Quarantined,
    /// A timer's callback asked for its removal, which the bus has yet to hear.
    Leaving,
    Stopped,
}

pub(crate) struct Supervisor {
    component: Component,
    settings: Arc<[(String, String)]>,
    metering: Metering,
    process: Option<Arc<ProcessMemory>>,
    reporter: Reporter,
    phase: Phase,
    /// None before the start, and when the state could not be rebuilt.
    instance: Option<Box<Instance>>,
    subscriptions: CallbackSet,
    timeline: Timeline,
    timers: Timers,
    /// The timers that `on-start` set.
    first_timers: HashSet<Arc<str>>,
    journal: Journal,
    ahead: ReadAhead,
    /// Traps in a row, by callback.
    streaks: [u64; CALLBACK_COUNT],
    /// Steps tried, which is what recoveries may take a multiple of.
    steps_tried: u64,
    /// What a reloaded listener is told that it missed in quarantine.
    missed: EventsDropped,
    warned_of_snapshot: bool,
}

impl Supervisor {
    pub(crate) fn new(
        component: Component,
        settings: Arc<[(String, String)]>,
        metering: Metering,
        process: Option<Arc<ProcessMemory>>,
        reporter: Reporter,
    ) -> Self {
        Self {
            subscriptions: component.subscriptions(),
            timeline: Timeline::new(&reporter.name),
            component,
            settings,
            metering,
            reporter,
            phase: Phase::New,
            instance: None,
            timers: Timers::default(),
            first_timers: HashSet::new(),
            journal: Journal::new(process.clone()),
            process,
            ahead: ReadAhead::default(),
            streaks: [0; CALLBACK_COUNT],
            steps_tried: 0,
            missed: EventsDropped::default(),
            warned_of_snapshot: false,
        }
    }

    pub(crate) fn start(&mut self) -> Outcome {
        if self.phase != Phase::New {
            return Outcome::Delivered;
        }
        self.phase = Phase::Running;
        let step = self.start_step();
        let started = Instance::new(&self.component, &self.reporter.recorder, step.moment)
            .and_then(|instance| self.instance.insert(instance).run(&step, self.metering))
            .and_then(|effects| self.check_timers(&step, effects))
            .inspect(|effects| self.first_timers.extend(effects.timers.keys().cloned()));
        (self.instance.iter_mut()).for_each(|it| it.share_memory(self.process.clone()));
        match started {
            Ok(effects) if effects.errors.is_empty() => return self.commit(&step, effects),
            Ok(effects) => _ = self.commit(&step, effects),
            Err(failure) => self.report_trap(failure, None),
        }
        self.instance = None;
        self.quarantine("it could not start");
        Outcome::Failed
    }

    pub(crate) fn event(&mut self, event: &Event, number: u64) -> Outcome {
        let outcome = self.take_event(event, number);
        self.fire_deferred_timers();
        outcome
    }

    fn take_event(&mut self, event: &Event, number: u64) -> Outcome {
        if let Some(time) = event.as_tick() {
            self.fire_timers(time);
            return Outcome::NotSubscribed;
        }
        self.fire_timers(self.timeline.time_of(event));
        let outcome = if self.phase == Phase::Leaving {
            Outcome::Remove
        } else if self.phase == Phase::Running {
            match self
                .timeline
                .plan(event, number, self.subscriptions, self.component.0.minor)
            {
                None => Outcome::NotSubscribed,
                Some(step) => match self.deliver(step) {
                    Some(outcome) => outcome,
                    None => return Outcome::Failed,
                },
            }
        } else {
            let is_task_level = event.is_task_level();
            self.miss(is_task_level.into(), (!is_task_level).into());
            Outcome::Dropped
        };

        let forgotten = self.timeline.forgotten_queries();
        self.timeline.advance(event);
        if self.timeline.forgotten_queries() > forgotten && self.wants_queries() {
            self.reporter
                .incomplete("so many queries never ended that the oldest were forgotten");
        }
        outcome
    }

    pub(crate) fn dropped(&mut self, dropped: &EventsDropped) -> Outcome {
        self.undo_read_ahead();
        self.reporter
            .incomplete("events were dropped before they reached it");
        if self.phase != Phase::Running {
            self.miss(dropped.task_events, dropped.other_events);
            return Outcome::Dropped;
        }
        match self.wanted(Input::Dropped(dropped.clone()), Callback::OnEventsDropped) {
            Some(step) => self.deliver(step).unwrap_or(Outcome::Failed),
            None => Outcome::NotSubscribed,
        }
    }

    pub(crate) fn stop(&mut self) {
        self.undo_read_ahead();
        if matches!(self.phase, Phase::Running | Phase::Leaving)
            && let Some(step) = self.wanted(Input::Stop, Callback::OnStop)
            && let Some(instance) = &mut self.instance
        {
            match instance.run(&step, self.metering) {
                Ok(effects) => _ = self.commit(&step, effects),
                Err(failure) => {
                    self.report_trap(failure, None);
                    self.reporter
                        .incomplete("what it had left to emit at the end is lost");
                }
            }
        }
        // A handle kept for its figures must not keep all this alive, nor a channel open.
        (self.phase, self.instance, self.journal) = (Phase::Stopped, None, Journal::default());
        self.timeline = Timeline::new(&self.reporter.name);
        self.timers = Timers::default();
        self.publish_next_timer();
        self.reporter.on_record = Box::new(drop);
        self.reporter.on_notice = Box::new(drop);
        self.reporter.on_fault = Box::new(|_| {});
    }

    /// Runs a step that changes the state. None means that it trapped, and was undone.
    fn deliver(&mut self, step: Step) -> Option<Outcome> {
        self.steps_tried += 1;
        let result = match self.take_run_ahead() {
            Some(result) => result,
            None => self.instance.as_mut()?.run(&step, self.metering),
        };
        match result.and_then(|effects| self.check_timers(&step, effects)) {
            Ok(effects) => {
                let outcome = self.commit(&step, effects);
                self.remember(step);
                Some(outcome)
            }
            Err(failure) => {
                let callback = failure.callback;
                self.report_trap(failure, Some(&step));
                self.recover();
                self.count_streak(callback?);
                None
            }
        }
    }

    /// Not left to the host call, whose answer must be the same when the step is repeated.
    fn check_timers(&self, step: &Step, effects: Effects) -> Result<Effects, Failure> {
        let is_over = !effects.timers.is_empty()
            && self.timers.count_after(&effects.timers) as u64 > self.component.limits().timers;
        if is_over {
            let error = Cause::Limit(Limit::Timers).into();
            return Err(Failure::trap(
                step.callbacks().last(),
                &error,
                String::new(),
            ));
        }
        Ok(effects)
    }

    fn commit(&mut self, step: &Step, mut effects: Effects) -> Outcome {
        step.callbacks()
            .for_each(|callback| self.streaks[callback as usize] = 0);
        if effects.unsubscribed != CallbackSet::default() {
            self.subscriptions.remove_all(effects.unsubscribed);
            self.reporter.recorder.lock().subscriptions = self.subscriptions;
        }
        let errors = std::mem::take(&mut effects.errors);
        let outcome = if effects.wants_removal {
            Outcome::Remove
        } else if !errors.is_empty() {
            Outcome::Failed
        } else if step.is_within(effects.unsubscribed) && effects.records.is_empty() {
            // It reached only an SDK's defaults.
            Outcome::NotSubscribed
        } else {
            Outcome::Delivered
        };

        let timers = std::mem::take(&mut effects.timers);
        self.change_timers(timers, matches!(step.input, Input::Timer(_)));
        self.reporter.publish(effects, step.moment.time);
        if !errors.is_empty() {
            self.reporter.recorder.lock().stats.errors += 1;
        }
        for error in errors {
            self.reporter.fault(&self.fault(error, Some(step)));
        }
        outcome
    }

    fn report_trap(&mut self, failure: Failure, step: Option<&Step>) {
        self.reporter.recorder.lock().stats.traps += 1;
        self.reporter.fault(&self.fault(failure, step));
    }

    fn count_streak(&mut self, callback: Callback) {
        self.streaks[callback as usize] += 1;
        if self.streaks[callback as usize] >= self.component.limits().traps {
            let advice = self.advice(Limit::Traps);
            self.quarantine(&format!(
                "{} trapped too many times in a row ({advice})",
                callback.name()
            ));
        }
    }

    fn quarantine(&mut self, reason: &str) {
        if self.phase != Phase::Running {
            return;
        }
        self.phase = Phase::Quarantined;
        self.reporter.set_quarantined(true);
        self.publish_next_timer();
        self.reporter.say(
            Level::Error,
            format_args!("quarantined, as {reason}; it gets no more events"),
        );
    }

    fn miss(&mut self, task_events: u64, other_events: u64) {
        self.missed.task_events = self.missed.task_events.saturating_add(task_events);
        self.missed.other_events = self.missed.other_events.saturating_add(other_events);
    }

    fn start_step(&self) -> Step {
        Step::single(
            Input::Start(Arc::clone(&self.settings)),
            self.timeline.origin(),
            Callback::OnStart,
        )
    }

    /// A step of the lifecycle at the present moment, if the listener wants it.
    fn wanted(&self, input: Input, callback: Callback) -> Option<Step> {
        self.subscriptions
            .contains(callback)
            .then(|| Step::single(input, self.timeline.now(), callback))
    }

    fn wants_queries(&self) -> bool {
        [Callback::OnQuerySuccess, Callback::OnQueryFailure]
            .into_iter()
            .any(|callback| self.subscriptions.contains(callback))
    }

    fn fault(&self, failure: Failure, step: Option<&Step>) -> Fault {
        Fault::new(&self.reporter.name, self.component.limits(), failure, step)
    }

    fn advice(&self, limit: Limit) -> String {
        self.component.limits().advice(&self.reporter.name, limit)
    }
}
