//! At least a `warning`: a task has run for `hang-time`, and ten times as long as the stage's typical
//! task. If no task of the stage has ended, it takes ten times `hang-time`, or that the stage is
//! given up.
//!
//! A timer reports it while it hangs. If the task does end, the finding becomes the one that says why
//! it was slow, such as `data-skew`, or else an `info`.
//!
//! At stake: its time beyond the typical task's. Settings: speculation, on several hosts.

use super::Facts;
use crate::finding::{Occurrence, Severity};
use crate::remedies;
use crate::stage::Stage;
use crate::timeline::between;
use crate::words::{counted, duration};

const RULE: &str = "hung-task";
const RATIO: f64 = 10.0;

pub(crate) fn running(stage: &Stage, now: i64, facts: &Facts<'_>) -> Option<Occurrence> {
    let factor = if stage.tasks > 0.0 { 1.0 } else { RATIO };
    check(stage, now, factor, "has not ended after", facts)
}

/// For a stage that failed or was cancelled, or whose log ends.
pub(crate) fn given_up(stage: &Stage, now: i64, facts: &Facts<'_>) -> Option<Occurrence> {
    let occurrence = check(stage, now, 1.0, "never ended, in", facts)?;
    Some(occurrence.part_of(stage.time))
}

pub(crate) fn over(stage: &Stage) -> Occurrence {
    let title = "A task that seemed to hang has ended".to_owned();
    Occurrence::new(RULE, &stage.origin, 0.0, title).about(subject(stage))
}

fn check(
    stage: &Stage,
    now: i64,
    factor: f64,
    verb: &str,
    facts: &Facts<'_>,
) -> Option<Occurrence> {
    let median_ms = stage.run_ms.median();
    let limit_ms = (facts.thresholds.hang_time * factor).max(RATIO * median_ms);
    let running = stage.running.values();
    let overdue = running.filter(|it| between(it.launch, now) >= limit_ms);
    let task = overdue.clone().min_by_key(|it| it.launch)?;
    let (hung, task_ms) = (overdue.count() as f64, between(task.launch, now));

    let (index, stage_id) = (task.index, stage.origin.place.stage_id.unwrap_or(0));
    let mut title = format!(
        "Task {index} of stage {stage_id} {verb} {}",
        duration(task_ms)
    );
    if hung > 1.0 {
        title += &format!(", like {}", counted(hung - 1.0, "other"));
    }
    if stage.tasks > 0.0 {
        let (tasks, longest) = (
            counted(stage.tasks, "task"),
            duration(stage.slowest.work.run_ms),
        );
        title += &format!("; the {tasks} that did took {longest} at most");
    }
    let mut origin = stage.origin.clone();
    origin.place.executor_id = Some(crate::words::one_line(&task.executor_id));
    origin.place.host = facts.cluster.host_of(&task.executor_id).map(str::to_owned);
    let occurrence = Occurrence::new(RULE, &origin, task_ms - median_ms, title)
        .at_least(Severity::Warning)
        .about(subject(stage))
        .with("taskIndex", index.into())
        .with("taskMs", task_ms)
        .with("hungTasks", hung)
        .with("endedTasks", stage.tasks)
        .with("medianTaskMs", median_ms)
        .advise(remedies::speculation(facts).after(
            "Take a thread dump of that executor. Look for a call without a timeout, a lock, an \
             endless loop, or a partition that is far larger than the others.",
        ));
    Some(occurrence)
}

fn subject(stage: &Stage) -> String {
    let place = &stage.origin.place;
    format!("{:?} {:?}", place.stage_id, place.stage_attempt_id)
}
