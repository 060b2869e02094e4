//! A queue that its owner reads, in place of a thread that calls listeners.

use std::fmt;
use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use emberbus_events::{Event, EventsDropped};

use crate::backlog::{Entry, Reader};
use crate::shared::{Deadline, Shared};
use crate::tracker::{Action, Tracker};
use crate::{ListenerState, Outcome};

/// A bus's events, to iterate over. From [`Bus::subscribe`](crate::Bus::subscribe).
///
/// The iterator waits for each item, and ends when the bus has stopped and the backlog is read.
/// Only blocking posts ever wait for a subscription, and only while it is being read: see
/// [`BusConfig::subscriber_patience`](crate::BusConfig::subscriber_patience). Dropping it
/// unsubscribes.
///
/// ```
/// use std::time::Duration;
///
/// use emberbus_bus::{Bus, Received};
/// use emberbus_events::JobEnd;
///
/// let bus = Bus::default();
/// let subscription = bus.subscribe("reader")?;
/// bus.start()?;
/// bus.post(JobEnd::default());
/// bus.stop(Duration::MAX)?;
///
/// for received in subscription {
///     if let Received::Event { event, number, .. } = received {
///         println!("{number}: {}", event.name());
///     }
/// }
/// # Ok::<(), emberbus_bus::BusError>(())
/// ```
pub struct Subscription {
    bus: Arc<Shared>,
    reader: Reader,
    tracker: Arc<Tracker>,
    /// An event that has to wait for the drop notice before it.
    in_hand: Option<Entry>,
}

/// An item of a [`Subscription`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Received {
    /// The next event.
    #[non_exhaustive]
    Event {
        /// The event.
        event: Event,
        /// Its position among the bus's posted events, from 1.
        number: u64,
    },
    /// How many events have been missed since the last such item.
    Dropped(EventsDropped),
}

impl Subscription {
    pub(crate) fn new(bus: Arc<Shared>, reader: Reader, tracker: Arc<Tracker>) -> Self {
        Self {
            bus,
            reader,
            tracker,
            in_hand: None,
        }
    }

    /// Waits for the next item, for at most `timeout`.
    ///
    /// # Errors
    ///
    /// `Timeout` if none came, and `Disconnected` if none ever will.
    pub fn recv_timeout(&mut self, timeout: Duration) -> Result<Received, RecvTimeoutError> {
        let mut deadline = None;
        loop {
            let entry = self.in_hand.take();
            let entry = entry.or_else(|| self.reader.take(|| self.bus.signal()));
            match (
                self.tracker.next_action(entry.as_ref().map(|it| it.number)),
                entry,
            ) {
                (Action::Notify(dropped), entry) => {
                    self.in_hand = entry;
                    return Ok(Received::Dropped(dropped));
                }
                (Action::Stop, _) => {
                    self.bus.release(&self.tracker);
                    return Err(RecvTimeoutError::Disconnected);
                }
                (Action::Deliver { .. }, Some(entry)) => {
                    let outcome = Outcome::Delivered;
                    self.tracker.record_event(&entry, outcome, Duration::ZERO);
                    let Entry { event, number, .. } = entry;
                    return Ok(Received::Event { event, number });
                }
                (_, Some(_)) => {}
                (_, None) => {
                    self.sleep(*deadline.get_or_insert_with(|| Deadline::after(timeout)))?
                }
            }
        }
    }

    fn sleep(&self, deadline: Deadline) -> Result<(), RecvTimeoutError> {
        self.reader.report_idle(|| self.bus.signal());
        let mut activity = self.reader.activity();
        match deadline.0 {
            Some(instant) => activity.ready_deadline(instant),
            None => Ok(activity.ready()),
        }
        .map_err(|_| RecvTimeoutError::Timeout)?;
        self.reader.clear_wakeup();
        Ok(())
    }
}

impl Iterator for Subscription {
    type Item = Received;

    fn next(&mut self) -> Option<Received> {
        self.recv_timeout(Duration::MAX).ok()
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        self.bus
            .lock()
            .detach(&self.tracker, ListenerState::Removed);
        self.tracker.drop_pending();
        self.bus.release(&self.tracker);
    }
}

impl fmt::Debug for Subscription {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Subscription")
            .field("name", &self.tracker.name)
            .finish_non_exhaustive()
    }
}
