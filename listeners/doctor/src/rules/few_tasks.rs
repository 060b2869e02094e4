//! A stage of `min-time` has one task, or fewer than half as many as there are slots, and the others
//! stand idle.
//!
//! At stake: what using them would save. Settings: for two tasks to a slot, in whichever way the stage
//! got its number of tasks: the size of splits, the number of shuffle partitions, or the size up to
//! which adaptive execution merges them. For `repartition`, `coalesce` and JDBC, only the code can help.

use super::Facts;
use crate::finding::Occurrence;
use crate::remedies;
use crate::stage::Stage;
use crate::words::{counted, duration};

const RULE: &str = "few-tasks";

pub(super) fn check(stage: &Stage, facts: &Facts<'_>) -> Option<Occurrence> {
    let tasks = stage.planned_tasks;
    let is_narrow = tasks * 2.0 < stage.slots || (tasks == 1.0 && stage.slots > 1.0);
    // A later attempt runs only the tasks that are missing.
    let is_whole = tasks > 0.0 && stage.tasks >= tasks;
    if !is_narrow || !is_whole || stage.origin.place.stage_attempt_id != Some(0) {
        return None;
    }
    // In a short stage, most of the time goes to getting started.
    if stage.span_ms() < facts.thresholds.min_time {
        return None;
    }
    // With one slow task among them, more tasks would not end the stage sooner.
    if stage.tail_ms() * 2.0 > stage.span_ms() {
        return None;
    }
    let title = format!(
        "A stage of {} ran for {} on {}",
        counted(tasks, "task"),
        duration(stage.span_ms()),
        counted(stage.slots, "task slot")
    );
    let occurrence = Occurrence::new(RULE, &stage.origin, stage.gain_ms(stage.slots), title)
        .idling()
        .with("tasks", tasks)
        .with("taskSlots", stage.slots)
        .with("bytes", stage.bytes.sum())
        .advise(remedies::more_tasks(stage, 2.0 * stage.slots, facts.conf));
    Some(occurrence)
}
