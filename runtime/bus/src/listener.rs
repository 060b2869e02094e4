//! What the bus calls.

use emberbus_events::{Event, EventsDropped};

use crate::Entry;

/// Any error that a listener may return.
pub type ListenerError = Box<dyn std::error::Error + Send + Sync>;

/// Receives a bus's events, in order, on its queue's thread.
///
/// An error or a panic in any method is counted and logged. The listener stays on the bus, and the
/// next listener still gets the event.
///
/// A closure that takes an `&Event` is a listener.
pub trait Listener: Send + 'static {
    /// Called once, before anything else, as soon as the listener has been added.
    fn on_start(&mut self) -> Result<Outcome, ListenerError> {
        Ok(Outcome::Delivered)
    }

    /// Called for each event. `number` is its position among the bus's posted events, from 1.
    fn on_event(&mut self, event: &Event, number: u64) -> Result<Outcome, ListenerError>;

    /// Whether it has [`on_silent_events`](Self::on_silent_events). It is asked once.
    #[doc(hidden)]
    fn reads_ahead(&self) -> bool {
        false
    }

    /// Handles the first of its next events, up to one that is not task-level or has an effect
    /// that others could see. That one comes to [`on_event`](Self::on_event), in its turn.
    #[doc(hidden)]
    fn on_silent_events(&mut self, _: &[Entry]) -> Handled {
        Handled::default()
    }

    /// Says how many events the listener has missed since the last such call.
    ///
    /// It comes before the first event that follows a missed one, and also if none follows.
    fn on_events_dropped(&mut self, dropped: &EventsDropped) -> Result<Outcome, ListenerError> {
        let _ = dropped;
        Ok(Outcome::Delivered)
    }

    /// Called once, last: when the listener is removed, or the bus is stopped or dropped.
    fn on_stop(&mut self) -> Result<(), ListenerError> {
        Ok(())
    }
}

/// How many events a listener has handled at once, by their outcome.
#[derive(Clone, Copy, Debug, Default)]
pub struct Handled {
    /// See [`Outcome::Delivered`].
    pub delivered: usize,
    /// See [`Outcome::NotSubscribed`].
    pub not_subscribed: usize,
}

impl Handled {
    /// All of them.
    pub fn total(self) -> usize {
        self.delivered + self.not_subscribed
    }
}

/// What a listener did with a call.
///
/// From [`Listener::on_start`] and [`Listener::on_events_dropped`], only [`Outcome::Failed`] and
/// [`Outcome::Remove`] have an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It handled the event.
    Delivered,
    /// It does not want events of this kind.
    NotSubscribed,
    /// It got the event, failed, and has reported that itself. The bus counts an error and logs
    /// nothing.
    Failed,
    /// It could not take the event, as when it is quarantined.
    Dropped,
    /// It handled the event and wants no more: [`Listener::on_stop`] is its next call.
    Remove,
}

impl<F: FnMut(&Event) + Send + 'static> Listener for F {
    fn on_event(&mut self, event: &Event, _number: u64) -> Result<Outcome, ListenerError> {
        self(event);
        Ok(Outcome::Delivered)
    }
}

impl Listener for Box<dyn Listener> {
    fn on_start(&mut self) -> Result<Outcome, ListenerError> {
        (**self).on_start()
    }

    fn on_event(&mut self, event: &Event, number: u64) -> Result<Outcome, ListenerError> {
        (**self).on_event(event, number)
    }

    fn reads_ahead(&self) -> bool {
        (**self).reads_ahead()
    }

    fn on_silent_events(&mut self, entries: &[Entry]) -> Handled {
        (**self).on_silent_events(entries)
    }

    fn on_events_dropped(&mut self, dropped: &EventsDropped) -> Result<Outcome, ListenerError> {
        (**self).on_events_dropped(dropped)
    }

    fn on_stop(&mut self) -> Result<(), ListenerError> {
        (**self).on_stop()
    }
}
