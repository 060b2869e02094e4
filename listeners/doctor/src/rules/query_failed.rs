//! An `error`: a query fails although none of its jobs did. It needs Spark 3.4, and Spark 4 for
//! analysis errors.
//!
//! At stake: the query's duration. Settings: twice the driver's memory, if that ran out.

use super::Facts;
use crate::cause::{Cause, Kind, is_cancellation};
use crate::conf::keys;
use crate::finding::{Advice, Occurrence, Severity};
use crate::query::Query;
use crate::timeline::between;

const RULE: &str = "query-failed";

pub(crate) fn check(query: &Query, error: &str, end: i64, facts: &Facts<'_>) -> Option<Occurrence> {
    if query.is_explained || error.is_empty() || is_cancellation(error) {
        return None;
    }
    let (cause, conf) = (Cause::of_error(error), facts.conf);
    let advice = if cause.kind == Kind::OutOfMemory {
        let heap = conf
            .amount(keys::DRIVER_MEMORY)
            .filter(|_| !conf.is_databricks());
        Advice::new(
            "Collect or broadcast less, or give the driver more memory.",
            [heap.and_then(|it| conf.raise(keys::DRIVER_MEMORY, 2.0 * it))],
        )
    } else {
        "No job failed: look at the query's text, its target and the driver's log.".into()
    };
    let title = format!("Query failed: {}", cause.describe());
    let query_ms = between(query.start, end);
    let occurrence = Occurrence::new(RULE, &query.origin, query_ms, title)
        .at_least(Severity::Error)
        .about(format!("{} {}", query.origin.code(), cause.signature()))
        .with("durationMs", query_ms)
        .advise(advice);
    Some(occurrence)
}
