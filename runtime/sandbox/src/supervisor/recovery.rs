//! Keeps a listener's state across traps and reloads, by snapshot and journal.

use std::mem;
use std::sync::Arc;

use emberbus_events::EventsDropped;
use log::Level;

use super::{Phase, Supervisor};
use crate::callback::{CALLBACK_COUNT, Callback, CallbackSet};
use crate::effects::Effects;
use crate::fault::Failure;
use crate::instance::{Instance, Metering};
use crate::step::{Input, Step};
use crate::text::indented;
use crate::{Component, Fault, Limit, Pressure, ReloadError};

/// A recovery that repeats this many steps ends with a snapshot, so that the next one does not
/// repeat them too.
const STEPS_WORTH_A_SNAPSHOT: usize = 32;
/// Without snapshots, each recovery repeats the whole journal. To keep the total linear, all of
/// them together may repeat this many steps for each one tried, on top of a base.
const REPEATS_PER_STEP: u64 = 100;
const REPEATS_BASE: u64 = 1_000_000;

struct Rebuilt {
    instance: Box<Instance>,
    unsubscribed: CallbackSet,
    /// What its `on-start` did.
    start: Effects,
}

impl Supervisor {
    /// Journals a step that is done, and takes a snapshot if one is due.
    pub(super) fn remember(&mut self, step: Step) {
        let limit = self.component.limits().journal;
        self.journal.push(step);
        if self.journal.bytes_until_snapshot(limit) == 0 && self.ahead.calls.is_empty() {
            self.take_snapshot();
        }
        self.journal.enforce(limit);
    }

    /// Replaces a trapped instance by one with the state that it had before the trap.
    pub(super) fn recover(&mut self) {
        let memory = self.instance.as_ref().map_or(0, |it| it.memory());
        let _reserved = self.process.as_ref().map(|it| it.reserve(memory));
        // First, so that there is never the memory of two.
        self.instance = None;

        let repeated =
            self.reporter.recorder.lock().stats.redelivered + self.journal.steps().len() as u64;
        if repeated > REPEATS_BASE + REPEATS_PER_STEP * self.steps_tried {
            self.journal.abandon();
            self.lose_state("it traps too often to be rebuilt from its journal each time");
        } else if self.journal.has_overflowed() {
            let mut advice = self.advice(Limit::Journal);
            if (self.process.as_ref()).is_some_and(|it| it.pressure() > Pressure::Low) {
                advice += ", or the server's --max-memory";
            }
            self.lose_state(&format!(
                "it trapped after outrunning its journal ({advice})"
            ));
        }

        match self.rebuild(&self.component) {
            Ok(rebuilt) => {
                self.instance = Some(rebuilt.instance);
                if self.journal.steps().len() >= STEPS_WORTH_A_SNAPSHOT {
                    self.take_snapshot();
                }
            }
            Err(fault) => {
                let mut recorder = self.reporter.recorder.lock();
                recorder.stats.traps += u64::from(fault.is_trap());
                recorder.stats.errors += u64::from(!fault.is_trap());
                drop(recorder);
                self.reporter.fault(&fault);
                self.quarantine("its state could not be rebuilt");
            }
        }
    }

    pub(crate) fn reload(&mut self, component: &Component) -> Result<(), ReloadError> {
        let (mut subscriptions, mut start) = (component.subscriptions(), Effects::default());
        match self.phase {
            Phase::Leaving | Phase::Stopped => return Err(ReloadError::Stopped),
            Phase::New => {}
            Phase::Running | Phase::Quarantined => {
                if self.subscriptions.contains(Callback::Snapshot) {
                    self.undo_read_ahead();
                }
                self.take_snapshot();
                let has_snapshots = self.subscriptions.contains(Callback::Snapshot);
                if self.journal.has_overflowed() && has_snapshots && self.phase == Phase::Running {
                    return Err(ReloadError::NoSnapshot);
                }
                let rebuilt = self.rebuild(component).map_err(ReloadError::Failed)?;
                if self.journal.has_overflowed() {
                    self.lose_state("it was reloaded after outrunning its journal");
                }
                subscriptions.remove_all(rebuilt.unsubscribed);
                (self.instance, self.phase) = (Some(rebuilt.instance), Phase::Running);
                self.ahead.calls.clear();
                self.reporter.set_quarantined(false);
                start = rebuilt.start;
            }
        }
        (self.component, self.subscriptions) = (component.clone(), subscriptions);
        self.reporter.recorder.lock().subscriptions = subscriptions;
        (self.streaks, self.warned_of_snapshot) = ([0; CALLBACK_COUNT], false);
        self.reporter.declare(start.topics);
        // The old code's timers go on. Only those that are new to `on-start` are added.
        (start.timers).retain(|name, _| self.first_timers.insert(Arc::clone(name)));
        self.change_timers(start.timers, false);
        self.publish_next_timer();

        if self.missed != EventsDropped::default() {
            let missed = mem::take(&mut self.missed);
            self.dropped(&missed);
        }
        Ok(())
    }

    /// Starts a new instance, restores the last snapshot and repeats the steps since, all muted.
    fn rebuild(&self, component: &Component) -> Result<Rebuilt, Fault> {
        let fault =
            |failure, step| Fault::new(&self.reporter.name, component.limits(), failure, step);
        let start = self.start_step();
        let restore = self.journal.snapshot().map(|snapshot| {
            Step::single(
                Input::Restore(Arc::clone(snapshot)),
                self.timeline.now(),
                Callback::Restore,
            )
        });
        if restore.is_some() && !component.subscriptions().contains(Callback::Restore) {
            return Err(fault(
                Failure::error(Callback::Restore, "it has no such export"),
                None,
            ));
        }

        let mut instance = Instance::new(component, &self.reporter.recorder, start.moment)
            .map_err(|failure| fault(failure, None))?;
        let mut run = |step| {
            let mut effects =
                (instance.run(step, Metering::Repeated)).map_err(|it| fault(it, None))?;
            effects
                .errors
                .pop()
                .map_or(Ok(effects), |error| Err(fault(error, None)))
        };
        let start = run(&start)?;
        let mut unsubscribed = start.unsubscribed;
        if let Some(restore) = &restore {
            unsubscribed.insert_all(run(restore)?.unsubscribed);
        }
        self.reporter.recorder.lock().stats.redelivered += self.journal.steps().len() as u64;
        for step in self.journal.steps() {
            // Its errors were reported the first time.
            let effects = instance
                .run(step, Metering::Repeated)
                .map_err(|failure| fault(failure, Some(step)))?;
            unsubscribed.insert_all(effects.unsubscribed);
        }
        instance.share_memory(self.process.clone());
        Ok(Rebuilt {
            instance,
            unsubscribed,
            start,
        })
    }

    fn take_snapshot(&mut self) {
        self.journal.note_snapshot_attempt();
        let (Some(step), Some(instance)) = (
            self.wanted(Input::Snapshot, Callback::Snapshot),
            &mut self.instance,
        ) else {
            return;
        };
        // A snapshot frees more than it takes, and a trap in one would end all snapshots.
        instance.share_memory(None);
        let result = instance.run(&step, self.metering);
        instance.share_memory(self.process.clone());
        let mut effects = match result {
            Ok(effects) => effects,
            Err(failure) => {
                // Trying again would risk the state once the journal can no longer rebuild it.
                self.subscriptions.remove(Callback::Snapshot);
                self.report_trap(failure, None);
                self.reporter
                    .say(Level::Warn, "it goes on without snapshots");
                return self.recover();
            }
        };
        if effects.unsubscribed.contains(Callback::Snapshot) {
            return self.subscriptions.remove(Callback::Snapshot);
        }
        let problem = match (effects.snapshot, effects.errors.pop()) {
            (Some(snapshot), _)
                if snapshot.state.len() as u64 <= self.component.limits().snapshot =>
            {
                return self.journal.start_from(snapshot);
            }
            (Some(snapshot), _) => format!(
                "it takes {} bytes, and {}",
                snapshot.state.len(),
                self.advice(Limit::Snapshot)
            ),
            (None, error) => error
                .map(|error| indented(&error.cause.to_string()))
                .unwrap_or_default(),
        };
        if !mem::replace(&mut self.warned_of_snapshot, true) {
            self.reporter.say(
                Level::Warn,
                format_args!(
                    "its snapshot failed, so only its journal protects its state: {problem}"
                ),
            );
        }
    }

    fn lose_state(&mut self, reason: &str) {
        let restart = match self.journal.snapshot() {
            Some(_) => "it restarts from its last good snapshot",
            None => "it restarts empty, as it has no good snapshot",
        };
        let lost = self.journal.steps_since_snapshot();
        self.journal.rewind();
        self.reporter.incomplete(format_args!(
            "{reason}; {restart}, without the effect of {lost} events"
        ));
    }
}
