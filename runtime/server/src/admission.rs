//! Decides what the server has the memory for.

use std::sync::Arc;
use std::time::{Duration, Instant};

use emberbus_sandbox::{Pressure, ProcessMemory};
use parking_lot::Mutex;

use crate::application::{ACCEPT_TIMEOUT, LiveApplication};
use crate::error::{Reason, Refusal};
use crate::registry::Registry;

/// For the queues of all applications together. Each may have one batch more than its share.
const QUEUE_BYTES: u64 = 128 << 20;
/// Of the limit, for what an application takes once it is in: its threads and listeners.
const APPLICATION_BYTES: u64 = 4 << 20;
const WARNING_INTERVAL: Duration = Duration::from_secs(60);

pub(crate) struct Admission {
    pub(crate) memory: Arc<ProcessMemory>,
    most_applications: u64,
    warned_at: Mutex<Option<Instant>>,
}

impl Admission {
    pub(crate) fn new(max_memory: Option<u64>) -> Self {
        Self {
            memory: ProcessMemory::new(max_memory),
            most_applications: max_memory.unwrap_or(u64::MAX) / APPLICATION_BYTES,
            warned_at: Mutex::default(),
        }
    }

    /// The first is always let in, as nothing could make room for it.
    pub(crate) fn check_application(&self, open: usize) -> Result<(), Refusal> {
        let has_share = (open as u64) < self.most_applications;
        if open == 0 || (has_share && self.pressure() == Pressure::Low) {
            return Ok(());
        }
        Err(Reason::TooManyApplications.because(
            "the server has no memory for another application; try again when one has ended, or \
             raise --max-memory",
        ))
    }

    /// Waits until more events may be queued. It never waits for memory itself, which may only come
    /// back once those events have ended their application.
    pub(crate) fn wait_for_room(
        &self,
        registry: &Registry,
        live: &Arc<LiveApplication>,
    ) -> Result<(), Refusal> {
        let share = QUEUE_BYTES / registry.open_count().max(1) as u64;
        let must_catch_up = match self.pressure() {
            Pressure::Low if live.application.queued_bytes() <= share => return Ok(()),
            Pressure::Low | Pressure::High => vec![Arc::clone(live)],
            Pressure::Critical => {
                registry.engine.page().shrink();
                registry.list().open
            }
        };
        let deadline = Instant::now() + ACCEPT_TIMEOUT;
        for other in must_catch_up {
            let left = deadline.saturating_duration_since(Instant::now());
            if other.application.wait_until_idle(left).is_err()
                && other.application.queued_bytes() > 0
            {
                return Err(Reason::Full.because(
                    "the server's queues are full, so nothing of the batch was accepted; post it again",
                ));
            }
        }
        Ok(())
    }

    fn pressure(&self) -> Pressure {
        let pressure = self.memory.pressure();
        if pressure > Pressure::Low {
            let mut warned_at = self.warned_at.lock();
            if warned_at.is_none_or(|it| it.elapsed() > WARNING_INTERVAL) {
                *warned_at = Some(Instant::now());
                log::warn!(
                    "the server is near its --max-memory, so senders wait; raise that, or spread \
                     the applications over more servers"
                );
            }
        }
        pressure
    }
}
