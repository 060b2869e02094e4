//! The memory of a process that has many sandboxes.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// For all journals together, unless the limit is too low for it.
const JOURNAL_BYTES: u64 = 128 << 20;

/// Shared by the sandboxes of a server, which take less as it runs short.
///
/// It goes by what the system says is resident, so all counts: code, threads and the allocator too.
#[derive(Debug, Default)]
pub struct ProcessMemory {
    limit: Option<u64>,
    journal_bytes: AtomicU64,
    /// What listeners that are being rebuilt will take back.
    reserved_bytes: AtomicU64,
}

/// How near the limit the process is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pressure {
    /// There is room.
    Low,
    /// What can wait, waits.
    High,
    /// Nothing may grow. The rest is for what is under way.
    Critical,
}

impl ProcessMemory {
    /// With no limit, the pressure is always low.
    pub fn new(limit: Option<u64>) -> Arc<Self> {
        Arc::new(Self {
            limit,
            ..Self::default()
        })
    }

    /// The pressure now.
    pub fn pressure(&self) -> Pressure {
        self.pressure_with(0)
    }

    pub(crate) fn pressure_with(&self, more_bytes: u64) -> Pressure {
        let Some(limit) = self.limit else {
            return Pressure::Low;
        };
        let resident = memory_stats::memory_stats().map_or(0, |it| it.physical_mem as u64);
        let taken = resident + self.reserved_bytes.load(Ordering::Relaxed);
        match taken.saturating_add(more_bytes).saturating_mul(100) / limit.max(1) {
            ..65 => Pressure::Low,
            65..80 => Pressure::High,
            80.. => Pressure::Critical,
        }
    }

    /// Keeps others from taking these bytes, until the result is dropped.
    pub(crate) fn reserve(self: &Arc<Self>, bytes: u64) -> Reservation {
        self.reserved_bytes.fetch_add(bytes, Ordering::Relaxed);
        let process = Arc::clone(self);
        Reservation { process, bytes }
    }

    pub(crate) fn are_journals_full(&self) -> bool {
        let most = self
            .limit
            .map_or(JOURNAL_BYTES, |it| JOURNAL_BYTES.min(it / 8));
        self.journal_bytes.load(Ordering::Relaxed) > most
    }
}

pub(crate) struct Reservation {
    process: Arc<ProcessMemory>,
    bytes: u64,
}

impl Drop for Reservation {
    fn drop(&mut self) {
        (self.process.reserved_bytes).fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

/// What one journal has told the others of its size.
#[derive(Debug)]
pub(crate) struct JournalShare {
    pub(crate) process: Arc<ProcessMemory>,
    bytes: u64,
}

impl JournalShare {
    /// Smaller changes are not told, as threads would contend for the sum.
    const STEP: u64 = 64 << 10;

    pub(crate) fn new(process: Arc<ProcessMemory>) -> Self {
        Self { process, bytes: 0 }
    }

    /// Returns whether that is news.
    pub(crate) fn resize(&mut self, bytes: u64) -> bool {
        let change = (bytes - bytes % Self::STEP).wrapping_sub(self.bytes);
        if change != 0 {
            self.bytes = self.bytes.wrapping_add(change);
            self.process
                .journal_bytes
                .fetch_add(change, Ordering::Relaxed);
        }
        change != 0
    }
}

impl Drop for JournalShare {
    fn drop(&mut self) {
        self.resize(0);
    }
}
