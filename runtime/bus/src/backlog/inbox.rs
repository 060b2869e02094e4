//! The receiving side of a backlog, which merges its two channels back into one order.

use crossbeam_channel::Receiver;

use super::{Entry, Lanes};
use crate::Capacity;
use crate::load::Load;

/// A batch has left the queue, so it is kept to a small part of what that may hold.
const BATCH_SHARE: u64 = 16;
const MAX_BATCH_EVENTS: u64 = 256;

pub(super) struct Inbox {
    capacity: Capacity,
    lanes: Lanes<Lane>,
    /// Everything that has left, whether read, evicted or drained.
    pub(super) gone: Lanes<Load>,
    pub(super) read: u64,
    /// Someone wants a signal when this many entries have gone, or when the reader is idle.
    signal_at: Option<u64>,
}

impl Inbox {
    pub(super) fn new(receivers: Lanes<Receiver<Entry>>, capacity: Capacity) -> Self {
        let lane = |receiver| Lane {
            receiver,
            head: None,
        };
        Self {
            capacity,
            lanes: Lanes {
                kept: lane(receivers.kept),
                evictable: lane(receivers.evictable),
            },
            gone: Lanes::default(),
            read: 0,
            signal_at: None,
        }
    }

    /// Removes the oldest entry for the reader.
    pub(super) fn take(&mut self) -> Option<Entry> {
        self.pop().inspect(|_| self.read += 1)
    }

    pub(super) fn take_batch(&mut self, batch: &mut Vec<Entry>) {
        let events = (self.capacity.events / BATCH_SHARE).min(MAX_BATCH_EVENTS);
        let mut room = self.capacity.bytes / BATCH_SHARE;
        while let Some(entry) = self.take() {
            room = room.saturating_sub(entry.size as u64);
            batch.push(entry);
            if room == 0 || batch.len() as u64 >= events {
                return;
            }
        }
    }

    /// Removes the oldest entry.
    pub(super) fn pop(&mut self) -> Option<Entry> {
        let Lanes { kept, evictable } = &mut self.lanes;
        // Entries are sent in order, so a channel is truly without an older entry only if it is
        // found empty *after* the other's head was seen. Hence two looks at `kept`.
        kept.peek();
        let oldest = match evictable.peek() {
            Some(number) if kept.peek().is_none_or(|other| number < other) => evictable,
            _ => kept,
        };
        let entry = oldest.head.take()?;
        Some(self.count_gone(entry))
    }

    /// Removes the oldest evictable entry.
    pub(super) fn evict(&mut self) -> Option<Entry> {
        self.lanes.evictable.peek();
        let entry = self.lanes.evictable.head.take()?;
        Some(self.count_gone(entry))
    }

    fn count_gone(&mut self, entry: Entry) -> Entry {
        *self.gone.of(&entry) += Load::of(entry.size, self.capacity);
        entry
    }

    pub(super) fn request_signal(&mut self, at: u64) {
        self.signal_at = Some(self.signal_at.map_or(at, |other| other.min(at)));
    }

    pub(super) fn take_due_signal(&mut self) -> bool {
        let gone = self.gone.total().events;
        self.signal_at.take_if(|at| *at <= gone).is_some()
    }

    pub(super) fn take_any_signal(&mut self) -> bool {
        self.signal_at.take().is_some()
    }
}

/// A channel whose first entry can be looked at.
struct Lane {
    receiver: Receiver<Entry>,
    head: Option<Entry>,
}

impl Lane {
    /// The number of the first entry, which is then in `head`.
    fn peek(&mut self) -> Option<u64> {
        if self.head.is_none() {
            self.head = self.receiver.try_recv().ok();
        }
        self.head.as_ref().map(|entry| entry.number)
    }
}
