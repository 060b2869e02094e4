//! Runs the task events that wait in the queue as one batch, and commits each in its turn.

use std::collections::VecDeque;

use emberbus_bus::{Entry, Handled};
use emberbus_events::Event;

use super::{Phase, Supervisor};
use crate::callback::Callback;
use crate::effects::Effects;
use crate::fault::Failure;
use crate::instance::Call;
use crate::journal::Journal;
use crate::step::{Input, Step};

#[derive(Default)]
pub(super) struct ReadAhead {
    /// The instance has had these, and nothing else knows of them yet.
    pub(super) calls: VecDeque<Call>,
    /// Twice the length of the last batch, as planning is wasted on a listener that ends each early.
    max_steps: usize,
    /// Timers fire up to this time once the calls are committed.
    deferred_time: Option<i64>,
}

impl Supervisor {
    pub(crate) fn reads_ahead(&self) -> bool {
        self.component.0.drain.is_some()
    }

    /// Commits the first events, up to one that has any effect outside the guest.
    pub(crate) fn silent_events(&mut self, entries: &[Entry]) -> Handled {
        let mut handled = Handled::default();
        if self.phase != Phase::Running || self.ahead.deferred_time.is_some() {
            return handled;
        }
        if self.ahead.calls.is_empty() {
            self.run_ahead(entries);
        }
        let (horizon, mut recorder) = (self.horizon(), self.reporter.recorder.lock());
        for Entry { event, .. } in entries {
            let Some(callback) = horizon.callback_of(event, self.timeline.time_of(event)) else {
                break;
            };
            if !self.subscriptions.contains(callback) {
                handled.not_subscribed += 1;
            } else if let Some(call) = self.ahead.calls.pop_front_if(|it| it.result.is_none()) {
                recorder.record_call(call.callback, call.usage);
                self.streaks[callback as usize] = 0;
                self.steps_tried += 1;
                self.journal.push(call.step);
                handled.delivered += 1;
            } else {
                break;
            }
            self.timers.note_event();
            self.timeline.advance(event);
        }
        drop(recorder);
        self.journal.enforce(self.component.limits().journal);
        handled
    }

    /// What the next step gave, if it was run ahead.
    pub(super) fn take_run_ahead(&mut self) -> Option<Result<Effects, Failure>> {
        let call = self.ahead.calls.pop_front()?;
        Some(call.commit(&self.reporter.recorder))
    }

    /// Takes the instance back to the last step that was committed.
    pub(super) fn undo_read_ahead(&mut self) {
        if !self.ahead.calls.is_empty() {
            self.ahead.calls.clear();
            self.recover();
        }
    }

    /// Fires the timers that are due before `time`, once the instance is between two events.
    pub(crate) fn advance_time(&mut self, time: i64) {
        self.ahead.deferred_time = self.ahead.deferred_time.max(Some(time));
        self.fire_deferred_timers();
    }

    pub(super) fn fire_deferred_timers(&mut self) {
        let is_between_events = self.ahead.calls.is_empty();
        if let Some(time) = self.ahead.deferred_time.take_if(|_| is_between_events) {
            self.fire_timers(time);
        }
    }

    fn run_ahead(&mut self, entries: &[Entry]) {
        let (horizon, wanted) = (self.horizon(), self.subscriptions);
        let Some(instance) = self.instance.as_mut().filter(|it| it.takes_packed()) else {
            return;
        };
        let mut room = (self.journal).bytes_until_snapshot(self.component.limits().journal);
        let mut moment = self.timeline.now();
        let calls = entries.iter().map_while(|entry| {
            moment = moment.next(&entry.event);
            Some((
                entry,
                horizon.callback_of(&entry.event, moment.time)?,
                moment,
            ))
        });
        let steps = calls
            .filter(|&(_, callback, _)| wanted.contains(callback))
            .map(|(entry, callback, moment)| {
                let input = Input::Event {
                    event: entry.event.clone(),
                    number: entry.number,
                    query: None,
                };
                Step::single(input, moment, callback)
            })
            // A snapshot needs the instance as that step leaves it.
            .take_while(|step| {
                room = room.saturating_sub(Journal::size_of(step));
                room > 0 && step.is_packed()
            })
            .take(self.ahead.max_steps.max(1));
        instance.run_packed(steps, self.metering, &mut self.ahead.calls);
        if let Some(last) = self.ahead.calls.back() {
            let length = 2 * self.ahead.calls.len();
            let at_least = if last.result.is_none() {
                self.ahead.max_steps
            } else {
                0
            };
            self.ahead.max_steps = length.max(at_least);
        }
    }

    fn horizon(&self) -> Horizon {
        Horizon {
            next_timer: self.timers.next_time().unwrap_or(i64::MAX),
            wants_every_event: self.subscriptions.contains(Callback::OnEvent),
        }
    }
}

/// How far events can be planned without the supervisor.
#[derive(Clone, Copy)]
struct Horizon {
    next_timer: i64,
    wants_every_event: bool,
}

impl Horizon {
    /// The callback of an event at `time`, if that is the only call that it can lead to.
    fn callback_of(self, event: &Event, time: i64) -> Option<Callback> {
        let is_plain = event.is_task_level() && !self.wants_every_event && time <= self.next_timer;
        Callback::of(event.data()).filter(|_| is_plain)
    }
}
