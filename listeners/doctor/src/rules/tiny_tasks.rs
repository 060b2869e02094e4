//! A stage has `tiny-task-count` tasks, with a median under `tiny-task-time`.
//!
//! At stake: the tasks' time outside their code, over the width. Settings: adaptive merging where it
//! is off and can apply, and else fewer shuffle partitions or larger splits.

use super::Facts;
use crate::finding::Occurrence;
use crate::remedies::{self, GOOD_PARTITION_BYTES};
use crate::stage::Stage;
use crate::words::{counted, duration, percent};

const RULE: &str = "tiny-tasks";

pub(super) fn check(stage: &Stage, facts: &Facts<'_>) -> Option<Occurrence> {
    let (median_ms, thresholds) = (stage.run_ms.median(), facts.thresholds);
    if stage.tasks < thresholds.tiny_task_count || median_ms >= thresholds.tiny_task_time {
        return None;
    }
    let overhead_ms = stage.task_ms - stage.run_ms.sum();
    let title = format!(
        "{} ran for a median of {}; starting and collecting them took {} of their time",
        counted(stage.tasks, "task"),
        duration(median_ms),
        percent(overhead_ms.max(0.0) / stage.task_ms.max(1.0))
    );
    let wanted = (stage.bytes.sum() / GOOD_PARTITION_BYTES).max(2.0 * stage.width());
    let occurrence = Occurrence::new(RULE, &stage.origin, stage.on_the_clock(overhead_ms), title)
        .part_of(stage.time)
        .with("tasks", stage.tasks)
        .with("medianTaskMs", median_ms)
        .with("overheadMs", overhead_ms)
        .advise(remedies::fewer_tasks(
            &stage.partitioning,
            wanted.ceil(),
            facts.conf,
        ));
    Some(occurrence)
}
