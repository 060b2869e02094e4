//! An `error`: a job fails, or Spark shuts down in mid-job within a minute of that job's tasks
//! failing. Cancelled jobs and killed tasks are not failures.
//!
//! The title has the root cause: the innermost exception, in Java or Python, of the attempts that
//! ended the job. If those lost their executor, shuffle data or memory, it is the job's first
//! trouble of that kind, and a failed fetch from a lost executor is traced to that loss.
//!
//! At stake: the job's duration. Settings: those of the rule for its cause.

use super::Facts;
use crate::cause::{Cause, Kind, is_cancellation, is_shutdown};
use crate::finding::{Occurrence, Severity};
use crate::job::{FailureGroup, Job};
use crate::remedies;
use crate::timeline::between;

const RULE: &str = "job-failed";
/// A shutdown this soon after a job's tasks failed is taken for part of that failure.
const AFTERMATH_MS: f64 = 60_000.0;

/// None if the job was merely cancelled.
pub(crate) fn check(job: &Job, error: &str, end: i64, facts: &Facts<'_>) -> Option<Occurrence> {
    let cluster = facts.cluster;
    let is_cancelled = is_cancellation(error);
    let group = if is_cancelled {
        let mut failure_groups = job.failure_groups.iter().filter(|_| is_shutdown(error));
        Some(failure_groups.find(|it| between(it.last_time, end) <= AFTERMATH_MS)?)
    } else {
        first_cause(job, error)
    };
    let stated = Cause::of_error(error);
    let cause = group.map_or(&stated, |it| cluster.root_of(&it.cause));
    let title = if is_cancelled {
        format!("Spark shut down in mid-job after {}", cause.describe())
    } else {
        format!("Job failed: {}", cause.describe())
    };
    let origin = group.map_or(&job.origin, |it| &it.origin);
    let attempts = job.failure_groups.iter().map(|it| it.attempts).sum();
    let task_ms = job.failure_groups.iter().map(|it| it.task_ms).sum();
    let job_ms = if job.start > 0 {
        between(job.start, end)
    } else {
        cluster.time_to_redo(task_ms, attempts)
    };
    let own_task_ms = job.own_failures(cluster).map(|it| it.task_ms).sum();
    let occurrence = Occurrence::new(RULE, origin, job_ms, title)
        .at_least(Severity::Error)
        .about(format!("{} {}", job.origin.code(), cause.signature()))
        .wasting(own_task_ms, cluster.peak_slots)
        .with("failedAttempts", attempts)
        .with("failedTaskTimeMs", task_ms)
        .advise(remedies::of_cause(cause, facts.conf));
    Some(occurrence)
}

/// Spark's message has the last failure. An exception of the code's own is its own root cause, but
/// lost executors and shuffle data follow from whichever trouble of that kind came first.
fn first_cause<'a>(job: &'a Job, error: &str) -> Option<&'a FailureGroup> {
    let stated = Cause::of_error(error).signature();
    let mut failure_groups = job.failure_groups.iter();
    // Spark 4 passes some exceptions on as they are, with no word of tasks.
    let quoted = failure_groups
        .clone()
        .find(|it| it.cause.signature().ends_with(&stated));
    let last = failure_groups.clone().max_by_key(|it| it.last_time);
    let last = quoted.or(last.filter(|_| error.to_lowercase().contains("most recent failure")))?;
    if last.cause.kind == Kind::Exception {
        return Some(last);
    }
    failure_groups.find(|it| it.cause.kind != Kind::Exception)
}
