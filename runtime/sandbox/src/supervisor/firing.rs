//! Fires a listener's timers as event time passes.

use emberbus_bus::Outcome;
use log::Level;

use super::{Phase, Supervisor};
use crate::Limit;
use crate::callback::Callback;
use crate::step::{Input, Step};
use crate::timers::{Changes, Timers};

impl Supervisor {
    /// Fires the timers that are due before `time`. The clock moves only as they fire, so a tick
    /// leaves no trace in a listener that has none.
    pub(super) fn fire_timers(&mut self, time: i64) {
        self.timers.note_event();
        let is_due = |timers: &Timers| timers.next_time().is_some_and(|due| due < time);
        if self.phase != Phase::Running || !is_due(&self.timers) {
            return;
        }
        if self.timeline.now().time == 0 {
            // They were set before there was a clock, and must not count from 1970.
            self.timeline.pass_to(time);
        }
        while self.phase == Phase::Running
            && let Some((name, due)) =
                (self.timers).take_due(time, self.component.limits().timer_repeats)
        {
            let moment = self.timeline.moment_at(due);
            match self.deliver(Step::single(Input::Timer(name), moment, Callback::OnTimer)) {
                // It trapped, and was undone.
                None => continue,
                Some(Outcome::Remove) => self.phase = Phase::Leaving,
                Some(_) => {}
            }
            self.timeline.enter(moment);
            if !self.subscriptions.contains(Callback::OnTimer) {
                self.timers = Timers::default();
                (self.reporter).say(Level::Warn, "it sets timers, but has no on-timer callback");
            }
        }
        if self.phase == Phase::Running && is_due(&self.timers) {
            // So that they go on from here, and do not spend their next repeats on the past.
            self.timeline.pass_to(time);
            let advice = self.advice(Limit::TimerRepeats);
            (self.reporter).incomplete(format_args!(
                "its timers set each other too often, so some fired late ({advice})"
            ));
        }
        self.publish_next_timer();
    }

    pub(super) fn change_timers(&mut self, changes: Changes, is_repeat: bool) {
        if !changes.is_empty() && self.subscriptions.contains(Callback::OnTimer) {
            self.timers.apply(changes, is_repeat);
            self.publish_next_timer();
        }
    }

    pub(super) fn publish_next_timer(&mut self) {
        let time = (self.timers.next_time()).filter(|_| self.phase == Phase::Running);
        self.reporter.set_next_timer(time);
    }
}
