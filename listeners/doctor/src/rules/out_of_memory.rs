//! At least a `warning`: a task throws an out-of-memory error, or an executor exits with code 52, is
//! killed for its memory, or gets SIGKILL (code 137), which most often means the same.
//!
//! At stake: as for `executor-lost`. Settings: twice the heap if that ran out, and else twice the
//! memory overhead, on YARN and Kubernetes.

use crate::cause::{Cause, Kind};
use crate::finding::{Occurrence, Severity};

pub(crate) const RULE: &str = "out-of-memory";

/// Takes over failed tasks or a lost executor, if memory was the cause.
pub(super) fn refine(mut occurrence: Occurrence, cause: &Cause) -> Occurrence {
    if cause.kind != Kind::OutOfMemory {
        return occurrence;
    }
    RULE.clone_into(&mut occurrence.rule);
    occurrence.at_least(Severity::Warning)
}
