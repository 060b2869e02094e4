//! Task attempts fail, but not their job.
//!
//! At stake: their time, over the width. Settings: more retries, for failed fetches.

use super::{Facts, out_of_memory};
use crate::finding::Occurrence;
use crate::job::{FailureGroup, Job};
use crate::remedies;
use crate::words::{counted, duration};

const RULE: &str = "failed-tasks";

pub(super) fn check(job: &Job, group: &FailureGroup, facts: &Facts<'_>) -> Occurrence {
    let (cause, attempts, task_ms) = (&group.cause, group.attempts, group.task_ms);
    let title = format!(
        "{} failed, wasting {}: {}",
        counted(attempts, "task attempt"),
        duration(task_ms),
        cause.describe()
    );
    let stake_ms = facts.cluster.time_to_redo(task_ms, attempts);
    let occurrence = Occurrence::new(RULE, &group.origin, stake_ms, title)
        .about(format!("{} {}", job.origin.code(), cause.signature()))
        .wasting(task_ms, facts.cluster.peak_slots)
        .with("failedAttempts", attempts)
        .with("failedTaskTimeMs", task_ms)
        .advise(remedies::of_cause(cause, facts.conf));
    out_of_memory::refine(occurrence, cause)
}
