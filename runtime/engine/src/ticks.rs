//! Gives a listener each tick at its place among the events, without the bus and its counts.
//!
//! If the listener has had all the events before a tick, the thread that ticks makes the call.
//! Otherwise its own queue does, once it is there. So a listener with a backlog delays no other.

use std::collections::VecDeque;
use std::sync::Arc;

use emberbus_bus::{Entry, Handled, Listener, ListenerError, Outcome};
use emberbus_events::{Event, EventsDropped};
use parking_lot::Mutex;

use crate::runner::Runner;

/// A runner that the bus and the thread that ticks share.
#[derive(Clone)]
pub(crate) struct Ticked(Arc<Shared>);

struct Shared {
    runner: Mutex<Runner>,
    /// Never held during a call.
    schedule: Mutex<Schedule>,
}

#[derive(Default)]
struct Schedule {
    /// The number of the last event that the listener has finished. None before its start.
    handled: Option<u64>,
    /// Each with the number of the event before it.
    ticks: VecDeque<(u64, i64)>,
    /// The events that were posted before it was added.
    first: u64,
}

impl Ticked {
    pub(crate) fn new(runner: Runner, posted: u64) -> Self {
        let schedule = Schedule {
            first: posted,
            ..Schedule::default()
        };
        Self(Arc::new(Shared {
            runner: Mutex::new(runner),
            schedule: Mutex::new(schedule),
        }))
    }

    /// `posted` events come before the tick.
    pub(crate) fn tick(&self, posted: u64, time: i64) {
        let mut schedule = self.0.schedule.lock();
        schedule.ticks.push_back((posted, time));
        let has_caught_up = schedule.handled >= Some(posted);
        drop(schedule);
        if has_caught_up {
            self.run_ticks(&mut self.0.runner.lock(), posted);
        }
    }

    /// Notes that the listener has finished that event, and gives it the ticks that follow it.
    fn run_ticks(&self, runner: &mut Runner, handled: u64) {
        loop {
            let mut schedule = self.0.schedule.lock();
            schedule.handled = schedule.handled.max(Some(handled));
            let Some((_, time)) = schedule.ticks.pop_front_if(|(after, _)| *after <= handled)
            else {
                return;
            };
            drop(schedule);
            runner.on_tick(time);
        }
    }
}

impl Listener for Ticked {
    fn on_start(&mut self) -> Result<Outcome, ListenerError> {
        let mut runner = self.0.runner.lock();
        let outcome = runner.on_start();
        let first = self.0.schedule.lock().first;
        self.run_ticks(&mut runner, first);
        outcome
    }

    fn on_event(&mut self, event: &Event, number: u64) -> Result<Outcome, ListenerError> {
        let mut runner = self.0.runner.lock();
        let outcome = runner.on_event(event, number);
        self.run_ticks(&mut runner, number);
        outcome
    }

    fn reads_ahead(&self) -> bool {
        self.0.runner.lock().reads_ahead()
    }

    fn on_silent_events(&mut self, entries: &[Entry]) -> Handled {
        let mut runner = self.0.runner.lock();
        let next_tick = self
            .0
            .schedule
            .lock()
            .ticks
            .front()
            .map(|&(after, _)| after);
        let before_tick = entries.partition_point(|it| next_tick.is_none_or(|at| it.number <= at));
        let handled = runner.on_silent_events(&entries[..before_tick]);
        if let Some(last) = entries[..handled.total()].last() {
            self.run_ticks(&mut runner, last.number);
        }
        handled
    }

    fn on_events_dropped(&mut self, dropped: &EventsDropped) -> Result<Outcome, ListenerError> {
        self.0.runner.lock().on_events_dropped(dropped)
    }

    fn on_stop(&mut self) -> Result<(), ListenerError> {
        let mut runner = self.0.runner.lock();
        let stopped = runner.on_stop();
        // Later ticks do nothing, and need not wait.
        self.run_ticks(&mut runner, u64::MAX);
        stopped
    }
}
