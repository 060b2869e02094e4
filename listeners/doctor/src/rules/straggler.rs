//! The slowest task takes `skew-ratio` times the median, and neither its data nor its host explains it.
//!
//! At stake: as for `data-skew`. Settings: speculation, on several hosts.

use super::Facts;
use crate::finding::Occurrence;
use crate::remedies;
use crate::stage::{MIN_TASKS, Stage};
use crate::words::duration;

const RULE: &str = "straggler";

pub(super) fn check(stage: &Stage, facts: &Facts<'_>) -> Option<Occurrence> {
    let occurrence = slowest_task(RULE, stage, "with no more input than the others", facts)?;
    Some(occurrence.advise(remedies::speculation(facts).after(
        "Look in that partition for rows that are costly or multiply, and for slow calls to other \
         systems.",
    )))
}

/// Describes the slowest task, if it stands out.
pub(super) fn slowest_task(
    rule: &str,
    stage: &Stage,
    remark: &str,
    facts: &Facts<'_>,
) -> Option<Occurrence> {
    let (work, median_ms) = (stage.slowest.work, stage.run_ms.median());
    if stage.tasks < MIN_TASKS || work.run_ms < facts.thresholds.skew_ratio * median_ms {
        return None;
    }
    let title = format!(
        "Task {} took {} against a median of {}, {remark}",
        stage.slowest.index,
        duration(work.run_ms),
        duration(median_ms)
    );
    let occurrence = Occurrence::new(rule, &stage.slowest_origin(), stage.tail_ms(), title)
        .idling()
        .with("tasks", stage.tasks)
        .with("slowestTaskMs", work.run_ms)
        .with("medianTaskMs", median_ms)
        .with("slowestTaskBytes", work.bytes)
        .with("medianTaskBytes", stage.bytes.median())
        .with("slowestTaskRecords", work.records)
        .with("medianTaskRecords", stage.records.median());
    Some(occurrence)
}
