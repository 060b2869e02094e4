//! A stage's median task reads `partition-size`.
//!
//! At stake: what using the idle slots would save or, if more, the time of its spill. Settings: for
//! partitions of 128 MiB, in whichever way the stage got its number of tasks.

use super::{Facts, spill};
use crate::finding::Occurrence;
use crate::findings::JITTER_MS;
use crate::remedies::{self, GOOD_PARTITION_BYTES};
use crate::stage::Stage;
use crate::words::{counted, size};

const RULE: &str = "oversized-partitions";

pub(super) fn check(stage: &Stage, facts: &Facts<'_>) -> Option<Occurrence> {
    let median = stage.bytes.median();
    if median < facts.thresholds.partition_size {
        return None;
    }
    let partitions = (stage.bytes.sum() / GOOD_PARTITION_BYTES).ceil();
    let usable = partitions.min(stage.slots).max(stage.width());
    let unused_ms = stage.span_ms() * (1.0 - stage.width() / usable);
    let stake_ms = unused_ms.max(spill::spill_ms(stage, facts.thresholds));
    if stake_ms < JITTER_MS {
        return None;
    }
    let title = format!(
        "A typical task read {}, in a stage of {}",
        size(median),
        counted(stage.tasks, "task")
    );
    let mut occurrence = Occurrence::new(RULE, &stage.origin, stake_ms, title)
        .with("tasks", stage.tasks)
        .with("medianTaskBytes", median)
        .with("taskSlots", stage.slots)
        .advise(remedies::more_tasks(stage, partitions, facts.conf));
    occurrence.claim.idle_ms = unused_ms;
    Some(occurrence)
}
