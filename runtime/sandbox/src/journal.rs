//! A listener's last snapshot and the steps since: what it takes to rebuild its state.

use std::sync::Arc;

use crate::process_memory::{JournalShare, Pressure, ProcessMemory};
use crate::step::{Snapshot, Step};

/// A journal may have this much, however many there are.
const LEAST_BYTES: u64 = 256 << 10;

#[derive(Debug, Default)]
pub(crate) struct Journal {
    snapshot: Option<Arc<Snapshot>>,
    steps: Vec<Step>,
    bytes: u64,
    /// Also counts those that were let go.
    steps_since_snapshot: u64,
    /// Steps were let go, so the state can no longer be rebuilt.
    overflowed: bool,
    bytes_since_attempt: u64,
    share: Option<JournalShare>,
    /// Whether all journals of the process together were too long, when this one last looked.
    is_crowded: bool,
}

impl Journal {
    pub(crate) fn new(process: Option<Arc<ProcessMemory>>) -> Self {
        Self {
            share: process.map(JournalShare::new),
            ..Self::default()
        }
    }

    pub(crate) fn snapshot(&self) -> Option<&Arc<Snapshot>> {
        self.snapshot.as_ref()
    }

    pub(crate) fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub(crate) fn steps_since_snapshot(&self) -> u64 {
        self.steps_since_snapshot
    }

    pub(crate) fn has_overflowed(&self) -> bool {
        self.overflowed
    }

    pub(crate) fn size_of(step: &Step) -> u64 {
        (step.event_bytes() + size_of::<Step>()) as u64
    }

    pub(crate) fn push(&mut self, step: Step) {
        let bytes = Self::size_of(&step);
        self.bytes_since_attempt += bytes;
        self.steps_since_snapshot += 1;
        if !self.overflowed {
            self.bytes += bytes;
            self.steps.push(step);
        }
    }

    /// One is due at half of the limit, so that one failed snapshot loses nothing. Among many
    /// journals it is due sooner: once it frees more than it copies.
    pub(crate) fn bytes_until_snapshot(&self, limit: u64) -> u64 {
        let due_at = if self.is_crowded {
            self.least_bytes()
        } else {
            u64::MAX
        };
        due_at
            .min(limit / 2)
            .saturating_sub(self.bytes_since_attempt)
    }

    fn least_bytes(&self) -> u64 {
        LEAST_BYTES.max(self.snapshot.as_ref().map_or(0, |it| it.state.len() as u64))
    }

    pub(crate) fn note_snapshot_attempt(&mut self) {
        self.bytes_since_attempt = 0;
    }

    pub(crate) fn start_from(&mut self, snapshot: Snapshot) {
        self.snapshot = Some(Arc::new(snapshot));
        self.rewind();
    }

    pub(crate) fn enforce(&mut self, limit: u64) {
        let has_no_snapshot = self.bytes > self.bytes_since_attempt;
        let mut is_over = self.bytes > limit;
        if let Some(share) = &mut self.share
            && share.resize(self.bytes)
        {
            let pressure = share.process.pressure();
            is_over |= has_no_snapshot && pressure == Pressure::Critical;
            self.is_crowded = pressure > Pressure::Low || share.process.are_journals_full();
        }
        if is_over {
            self.abandon();
        }
    }

    pub(crate) fn abandon(&mut self) {
        (self.steps, self.bytes, self.overflowed) = (Vec::new(), 0, true);
        self.share.iter_mut().for_each(|share| _ = share.resize(0));
    }

    /// Takes the listener's state to be that of its last snapshot, or else empty.
    pub(crate) fn rewind(&mut self) {
        self.steps.clear();
        if self.is_crowded {
            self.steps.shrink_to_fit();
        }
        (self.bytes, self.steps_since_snapshot, self.overflowed) = (0, 0, false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::callback::Callback;
    use crate::step::{Input, Moment};

    const LIMIT: u64 = 32 << 20;

    fn fill(journal: &mut Journal, mebibytes: u64) {
        let input = Input::Timer("x".repeat(1 << 20).into());
        for _ in 0..mebibytes {
            journal.push(Step::single(
                input.clone(),
                Moment::default(),
                Callback::OnTimer,
            ));
            journal.enforce(LIMIT);
        }
    }

    #[test]
    fn a_snapshot_is_due_sooner_while_the_other_journals_are_long() {
        let process = ProcessMemory::new(None);
        let new = || Journal::new(Some(Arc::clone(&process)));
        let mut others = [(); 9].map(|()| new());
        others.iter_mut().for_each(|it| fill(it, 15));
        let mut journal = new();
        fill(&mut journal, 1);
        assert_eq!(journal.bytes_until_snapshot(LIMIT), 0);

        drop(others);
        fill(&mut journal, 1);
        assert_eq!(journal.bytes_until_snapshot(LIMIT) >> 20, 13);
    }

    #[test]
    fn a_process_at_its_limit_keeps_only_journals_that_snapshots_shorten() {
        let mut journal = Journal::new(Some(ProcessMemory::new(Some(1))));
        fill(&mut journal, 2);
        assert!(!journal.has_overflowed());
        journal.note_snapshot_attempt();
        fill(&mut journal, 1);
        assert!(journal.has_overflowed());
    }
}
