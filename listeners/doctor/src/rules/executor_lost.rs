//! At least a `warning`: an executor goes, unless it was let go on purpose and took no work with it.
//!
//! At stake: the time of the tasks that died with it or had to run again, over the width. Settings:
//! decommissioning, if its machine was taken away.

use super::{Facts, out_of_memory};
use crate::cause::Cause;
use crate::cluster::Executor;
use crate::finding::{Occurrence, Severity};
use crate::remedies;

const RULE: &str = "executor-lost";

pub(crate) fn check(id: &str, executor: Executor, cause: &Cause, facts: &Facts<'_>) -> Occurrence {
    let (tasks, task_ms) = (executor.lost_tasks, executor.lost_task_ms);
    let origin = executor.origin.unwrap_or_default();
    let origin = origin.on_executor(id, &executor.host);
    let stake_ms = facts.cluster.time_to_redo(task_ms, tasks);
    let title = format!("Executor {id} {}: {}", cause.fate(), cause.message);
    let occurrence = Occurrence::new(RULE, &origin, stake_ms, title)
        .at_least(Severity::Warning)
        .about(cause.signature())
        .wasting(task_ms, facts.cluster.peak_slots)
        .with("lostTasks", tasks)
        .with("lostTaskTimeMs", task_ms)
        .advise(remedies::of_cause(cause, facts.conf));
    out_of_memory::refine(occurrence, cause)
}
