//! The events that wait in one queue: a bounded FIFO from which task-level events can be evicted.
//!
//! Events travel on two channels, one for those that may be evicted and one for the rest, and the
//! reader merges them by event number. To evict, a poster receives from the first channel itself.
//!
//! The bounds are enforced here rather than by the channels, because they span both and count
//! bytes too. Posters count what they send and the reader counts what it takes, each under its own
//! lock, so the two meet only when the backlog looks full.

mod inbox;

use std::sync::Arc;

use crossbeam_channel::{Receiver, Select, Sender};
use emberbus_events::Event;
use parking_lot::Mutex;

use self::inbox::Inbox;
use crate::Capacity;
use crate::load::Load;

/// A posted event.
#[derive(Clone, Debug)]
pub struct Entry {
    /// What was posted.
    pub event: Event,
    /// Its position among the bus's posted events, from 1.
    pub number: u64,
    /// The size when posted, so that the room given back is the room that was taken.
    pub(crate) size: usize,
    pub(crate) evictable: bool,
}

/// How an entry gets in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Admission {
    IfRoom,
    /// The poster has waited for room for its whole batch.
    Reserved,
}

/// One value for each of the two channels.
#[derive(Clone, Default)]
struct Lanes<T> {
    kept: T,
    evictable: T,
}

impl<T> Lanes<T> {
    fn of(&mut self, entry: &Entry) -> &mut T {
        if entry.evictable {
            &mut self.evictable
        } else {
            &mut self.kept
        }
    }
}

impl Lanes<Load> {
    fn total(&self) -> Load {
        self.kept + self.evictable
    }
}

/// The posters' end.
pub(crate) struct Backlog {
    pub(crate) capacity: Capacity,
    senders: Lanes<Sender<Entry>>,
    sent: Lanes<Load>,
    /// What had left the backlog when a poster last looked.
    known_gone: Load,
    inbox: Arc<Mutex<Inbox>>,
    wakeup: Sender<()>,
}

/// The reader's end.
pub(crate) struct Reader {
    inbox: Arc<Mutex<Inbox>>,
    /// Only for sleeping on: entries are received through the inbox.
    receivers: Lanes<Receiver<Entry>>,
    wakeup: Receiver<()>,
}

pub(crate) fn backlog(capacity: Capacity) -> (Backlog, Reader) {
    let (kept, kept_receiver) = crossbeam_channel::unbounded();
    let (evictable, evictable_receiver) = crossbeam_channel::unbounded();
    let (wakeup, wakeup_receiver) = crossbeam_channel::bounded(1);
    let receivers = Lanes {
        kept: kept_receiver,
        evictable: evictable_receiver,
    };
    let inbox = Arc::new(Mutex::new(Inbox::new(receivers.clone(), capacity)));
    let backlog = Backlog {
        capacity,
        senders: Lanes { kept, evictable },
        sent: Lanes::default(),
        known_gone: Load::default(),
        inbox: Arc::clone(&inbox),
        wakeup,
    };
    let reader = Reader {
        inbox,
        receivers,
        wakeup: wakeup_receiver,
    };
    (backlog, reader)
}

impl Backlog {
    /// Whether events of these sizes would all fit.
    pub(crate) fn has_room(&mut self, sizes: impl IntoIterator<Item = usize>) -> bool {
        let capacity = self.capacity;
        let load = sizes.into_iter().map(|size| Load::of(size, capacity)).sum();
        if self.surely_fits(load) {
            return true;
        }
        self.known_gone = self.inbox.lock().gone.total();
        self.surely_fits(load)
    }

    fn surely_fits(&self, load: Load) -> bool {
        (self.sent.total() - self.known_gone).leaves_room_for(load, self.capacity)
    }

    /// Appends the entry, whatever the bounds.
    pub(crate) fn push(&mut self, entry: Entry) {
        *self.sent.of(&entry) += Load::of(entry.size, self.capacity);
        let sent = self.senders.of(&entry).send(entry);
        debug_assert!(sent.is_ok(), "the inbox keeps both channels open");
    }

    /// Appends the entry if there is room, or if evicting makes room for one that outranks the
    /// evicted. `on_drop` sees each lost entry before the reader can take a later one.
    pub(crate) fn offer(
        &mut self,
        entry: Entry,
        admission: Admission,
        mut on_drop: impl FnMut(&Entry),
    ) {
        let fits = admission == Admission::Reserved
            || self.has_room([entry.size])
            || (!entry.event.is_task_level() && self.evict_for(&entry, &mut on_drop));
        if fits {
            self.push(entry);
        } else {
            on_drop(&entry);
            self.wake_reader();
        }
    }

    /// Evicts the oldest evictable entries until this one fits, or none if it never would.
    fn evict_for(&self, entry: &Entry, on_drop: &mut impl FnMut(&Entry)) -> bool {
        let load = Load::of(entry.size, self.capacity);
        let fits_beside = |waiting: Load| waiting.leaves_room_for(load, self.capacity);
        let mut inbox = self.inbox.lock();
        if !fits_beside(self.sent.kept - inbox.gone.kept) {
            return false;
        }
        while !fits_beside(self.sent.total() - inbox.gone.total())
            && let Some(evicted) = inbox.evict()
        {
            on_drop(&evicted);
        }
        true
    }

    /// Takes out everything that waits, in order.
    pub(crate) fn drain(&self) -> Vec<Entry> {
        let mut inbox = self.inbox.lock();
        std::iter::from_fn(|| inbox.pop()).collect()
    }

    pub(crate) fn waiting(&self) -> Load {
        self.sent.total() - self.inbox.lock().gone.total()
    }

    /// How many entries the reader has taken.
    pub(crate) fn read(&self) -> u64 {
        self.inbox.lock().read
    }

    /// Asks the reader for a signal when half of what now waits has gone. One at every free slot
    /// would cost a wake-up for each event.
    pub(crate) fn signal_when_half_empty(&self) {
        let mut inbox = self.inbox.lock();
        let sent = self.sent.total().events;
        let waiting = sent - inbox.gone.total().events;
        inbox.request_signal(sent - waiting / 2);
    }

    /// Asks the reader for a signal when it next runs out of work.
    pub(crate) fn signal_when_idle(&self) {
        self.inbox.lock().request_signal(u64::MAX);
    }

    /// Wakes the reader for work other than a new entry.
    pub(crate) fn wake_reader(&self) {
        // If this fails, a wake-up is already pending or the reader is gone.
        let _ = self.wakeup.try_send(());
    }
}

impl Reader {
    /// Takes the oldest entry, and calls `signal` if a poster is waiting for the room.
    pub(crate) fn take(&self, signal: impl FnOnce()) -> Option<Entry> {
        self.read(Inbox::take, signal)
    }

    /// Likewise for those that wait, up to a batch.
    pub(crate) fn take_batch(&self, batch: &mut Vec<Entry>, signal: impl FnOnce()) {
        self.read(|inbox| inbox.take_batch(batch), signal);
    }

    fn read<T>(&self, take: impl FnOnce(&mut Inbox) -> T, signal: impl FnOnce()) -> T {
        let mut inbox = self.inbox.lock();
        let taken = take(&mut inbox);
        let due = inbox.take_due_signal();
        drop(inbox);
        if due {
            signal();
        }
        taken
    }

    /// Calls `signal` if anyone is waiting for this reader to run out of work.
    pub(crate) fn report_idle(&self, signal: impl FnOnce()) {
        let requested = self.inbox.lock().take_any_signal();
        if requested {
            signal();
        }
    }

    /// Becomes ready when there may be work. Call [`Self::clear_wakeup`] before looking for it.
    pub(crate) fn activity(&self) -> Select<'_> {
        let mut select = Select::new();
        select.recv(&self.receivers.kept);
        select.recv(&self.receivers.evictable);
        select.recv(&self.wakeup);
        select
    }

    pub(crate) fn clear_wakeup(&self) {
        let _ = self.wakeup.try_recv();
    }
}
