//! Tracks one listener's deliveries: which events it is owed, and what became of each.

use std::time::Duration;

use emberbus_events::EventsDropped;
use parking_lot::Mutex;

use crate::backlog::Entry;
use crate::counts::EventCounts;
use crate::faults::Fault;
use crate::{Handled, ListenerMetrics, ListenerState, Outcome};

pub(crate) struct Tracker {
    pub(crate) name: String,
    pub(crate) queue: String,
    inner: Mutex<Inner>,
}

/// What a listener is owed next.
pub(crate) enum Action {
    /// A drop notice, before anything else.
    Notify(EventsDropped),
    /// The event in hand, and then those up to this number.
    Deliver {
        until: u64,
    },
    Nothing,
    /// Its last call.
    Stop,
}

#[derive(Default)]
struct Inner {
    /// It is owed the events posted after `from`, up to `until`.
    from: EventCounts,
    until: Option<EventCounts>,
    /// Those of them that have been delivered, declined or dropped.
    settled: EventCounts,
    /// The event counts are final.
    closed: bool,
    /// The state that it is heading for, and whether it has got there.
    ending: Option<ListenerState>,
    ended: bool,
    /// `on_start` or `on_events_dropped` has yet to return.
    busy: bool,
    gap: Option<Gap>,
    delivered: u64,
    not_subscribed: u64,
    dropped: u64,
    errors: u64,
    panics: u64,
    processing_time: Duration,
}

/// Missed events that the listener has not been told of.
struct Gap {
    /// It must be told before any event with a higher number.
    position: u64,
    missed: EventCounts,
}

impl Tracker {
    /// Tracks the events that follow `from`.
    pub(crate) fn new(name: &str, queue: &str, from: EventCounts) -> Self {
        Self {
            name: name.to_owned(),
            queue: queue.to_owned(),
            inner: Mutex::new(Inner {
                from,
                busy: true,
                ..Inner::default()
            }),
        }
    }

    /// `next` is the number of the event in hand, if there is one.
    pub(crate) fn next_action(&self, next: Option<u64>) -> Action {
        let mut inner = self.inner.lock();
        let done = inner.closed || inner.until == Some(inner.progress());
        let due = |gap: &mut Gap| done || next.is_none_or(|number| number > gap.position);
        if let Some(gap) = inner.gap.take_if(due) {
            inner.busy = true;
            Action::Notify(gap.missed.into())
        } else if done {
            Action::Stop
        } else if next.is_some_and(|number| inner.is_owed(number)) {
            let last = inner.until.map(EventCounts::total);
            let bounds = last
                .into_iter()
                .chain(inner.gap.as_ref().map(|gap| gap.position));
            let until = bounds.min().unwrap_or(u64::MAX);
            Action::Deliver { until }
        } else {
            Action::Nothing
        }
    }

    pub(crate) fn record_event(&self, entry: &Entry, outcome: Outcome, time: Duration) {
        let mut inner = self.inner.lock();
        inner.processing_time += time;
        inner.errors += u64::from(outcome == Outcome::Failed);
        if inner.closed {
            // The call outlasted a timeout, which has counted the event as dropped.
            return;
        }
        inner.settled += EventCounts::of(&entry.event);
        match outcome {
            Outcome::Delivered | Outcome::Failed | Outcome::Remove => inner.delivered += 1,
            Outcome::NotSubscribed => inner.not_subscribed += 1,
            Outcome::Dropped => inner.dropped += 1,
        }
        if outcome == Outcome::Remove {
            // Later events are not its loss, even those that the queue has dropped already.
            let owed = entry.number - inner.from.total();
            inner.dropped = owed - inner.delivered - inner.not_subscribed;
            inner.mark_removed();
        }
    }

    pub(crate) fn record_silent_events(&self, handled: Handled, time: Duration) {
        let mut inner = self.inner.lock();
        inner.processing_time += time;
        if !inner.closed {
            inner.settled += EventCounts::task_level(handled.total() as u64);
            inner.delivered += handled.delivered as u64;
            inner.not_subscribed += handled.not_subscribed as u64;
        }
    }

    /// Records a call that carried no event.
    pub(crate) fn record_call(&self, outcome: Outcome) {
        let mut inner = self.inner.lock();
        inner.busy = false;
        inner.errors += u64::from(outcome == Outcome::Failed);
        if outcome == Outcome::Remove && !inner.closed {
            inner.mark_removed();
        }
    }

    pub(crate) fn record_fault(&self, fault: &Fault) {
        self.inner.lock().panics += u64::from(fault.panicked);
    }

    /// Records that the queue dropped an event. Returns whether this listener was owed it.
    pub(crate) fn record_drop(&self, entry: &Entry) -> bool {
        let mut inner = self.inner.lock();
        let owed = inner.is_owed(entry.number);
        if owed {
            inner.drop_events(EventCounts::of(&entry.event), entry.number);
        }
        owed
    }

    /// Records the events that the bus could not hold until it started.
    pub(crate) fn record_early_drops(&self, dropped: EventCounts) {
        let mut inner = self.inner.lock();
        if !inner.closed {
            inner.drop_events(dropped, 0);
        }
    }

    /// Notes events that were never posted, and would have followed the event `position`.
    pub(crate) fn record_loss(&self, lost: EventCounts, position: u64) {
        let mut inner = self.inner.lock();
        if inner.ending.is_none() {
            inner.widen_gap(lost, position);
        }
    }

    /// The listener is owed nothing beyond what has been `posted`.
    pub(crate) fn detach(&self, posted: EventCounts, ending: ListenerState) {
        let mut inner = self.inner.lock();
        inner.until.get_or_insert(posted);
        inner.ending.get_or_insert(ending);
    }

    /// Counts whatever a detached listener is still owed as dropped.
    pub(crate) fn drop_pending(&self) {
        let mut inner = self.inner.lock();
        if !inner.closed
            && let Some(until) = inner.until
        {
            let owed = until - inner.progress();
            inner.drop_events(owed, 0);
            inner.closed = true;
        }
    }

    pub(crate) fn time_out(&self) {
        self.drop_pending();
        self.inner.lock().ending = Some(ListenerState::TimedOut);
    }

    pub(crate) fn end(&self) {
        self.inner.lock().ended = true;
    }

    pub(crate) fn state(&self) -> ListenerState {
        self.inner.lock().state()
    }

    /// Whether it is attached, and every call that it is owed has returned.
    pub(crate) fn is_up_to_date(&self, posted: EventCounts) -> bool {
        let inner = self.inner.lock();
        inner.ending.is_none() && !inner.busy && inner.gap.is_none() && inner.progress() == posted
    }

    pub(crate) fn processing_time(&self) -> Duration {
        self.inner.lock().processing_time
    }

    pub(crate) fn metrics(&self, posted: EventCounts) -> ListenerMetrics {
        let inner = self.inner.lock();
        let counted = inner.delivered + inner.not_subscribed + inner.dropped;
        let posted = if inner.closed {
            counted
        } else {
            (inner.until.unwrap_or(posted) - inner.from).total()
        };
        ListenerMetrics {
            name: self.name.clone(),
            queue: self.queue.clone(),
            state: inner.state(),
            posted,
            delivered: inner.delivered,
            not_subscribed: inner.not_subscribed,
            dropped: inner.dropped,
            pending: posted - counted,
            errors: inner.errors,
            panics: inner.panics,
            processing_time: inner.processing_time,
        }
    }
}

impl Inner {
    fn is_owed(&self, number: u64) -> bool {
        !self.closed
            && number > self.from.total()
            && self.until.is_none_or(|until| number <= until.total())
    }

    /// The bus's posted events that this listener is no longer waiting for.
    fn progress(&self) -> EventCounts {
        let mut progress = self.from;
        progress += self.settled;
        progress
    }

    fn drop_events(&mut self, events: EventCounts, position: u64) {
        self.settled += events;
        self.dropped += events.total();
        self.widen_gap(events, position);
    }

    fn widen_gap(&mut self, missed: EventCounts, position: u64) {
        if let Some(gap) = &mut self.gap {
            gap.position = gap.position.min(position);
            gap.missed += missed;
        } else if missed.total() > 0 {
            self.gap = Some(Gap { position, missed });
        }
    }

    fn mark_removed(&mut self) {
        self.closed = true;
        self.gap = None;
        self.ending = Some(ListenerState::Removed);
    }

    fn state(&self) -> ListenerState {
        match self.ending {
            None => ListenerState::Attached,
            Some(ending) if self.ended => ending,
            Some(_) => ListenerState::Leaving,
        }
    }
}
