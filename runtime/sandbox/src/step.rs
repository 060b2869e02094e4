//! The unit of delivery: calls that count, and are undone, as one.

use std::sync::Arc;

use emberbus_events::{Event, EventsDropped, Query};

use crate::callback::{Callback, CallbackSet};
use crate::clock::MonotonicClock;

/// All that decides what a guest does next, so that doing it again gives the same state.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) input: Input,
    pub(crate) moment: Moment,
    callbacks: [Option<Callback>; 3],
}

#[derive(Clone, Debug)]
pub(crate) enum Input {
    Start(Arc<[(String, String)]>),
    Event {
        event: Event,
        number: u64,
        query: Option<Arc<Query>>,
    },
    Dropped(EventsDropped),
    Timer(Arc<str>),
    Stop,
    Snapshot,
    Restore(Arc<Snapshot>),
}

/// A listener's state, and its clock when it gave that.
#[derive(Debug)]
pub(crate) struct Snapshot {
    pub(crate) state: Vec<u8>,
    pub(crate) clock: MonotonicClock,
}

/// The world as a guest sees it. Events that were undone leave no trace in it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moment {
    /// Counts the listener's events and timers. Guests know it as the event's id.
    pub(crate) id: u64,
    /// Milliseconds since the Unix epoch.
    pub(crate) time: i64,
    /// Stands for the application and the listener, in random numbers.
    pub(crate) seed: u64,
}

impl Moment {
    /// That of the next event, but for its seed.
    pub(crate) fn next(self, event: &Event) -> Self {
        Self {
            id: self.id + 1,
            time: self.time.max(event.time().unwrap_or(0)),
            ..self
        }
    }
}

impl Step {
    pub(crate) fn new(input: Input, moment: Moment, callbacks: [Option<Callback>; 3]) -> Self {
        Self {
            input,
            moment,
            callbacks,
        }
    }

    /// A step of the lifecycle, which has one callback.
    pub(crate) fn single(input: Input, moment: Moment, callback: Callback) -> Self {
        Self::new(input, moment, [Some(callback), None, None])
    }

    pub(crate) fn callbacks(&self) -> impl Iterator<Item = Callback> {
        self.callbacks.into_iter().flatten()
    }

    /// Whether it is just one call, of a kind that has a packed form.
    pub(crate) fn is_packed(&self) -> bool {
        let mut callbacks = self.callbacks();
        let first = callbacks.next();
        matches!(first, Some(Callback::OnTaskStart | Callback::OnTaskEnd))
            && callbacks.next().is_none()
    }

    pub(crate) fn is_within(&self, set: CallbackSet) -> bool {
        self.callbacks().all(|callback| set.contains(callback))
    }

    /// The bytes of the events that it holds.
    pub(crate) fn event_bytes(&self) -> usize {
        match &self.input {
            Input::Event { event, query, .. } => {
                event.size() + query.as_ref().map_or(0, |query| query.start.size())
            }
            Input::Timer(name) => name.len(),
            _ => 0,
        }
    }
}
