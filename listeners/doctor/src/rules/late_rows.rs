//! A stream drops rows that are older than its watermark: an `info`, and from `late-share` of its
//! input a `warning`. It needs Spark 3.1. An aggregation counts groups, so more rows may be lost.

use super::Verdict;
use crate::finding::Severity;
use crate::stream::Stream;
use crate::thresholds::Thresholds;
use crate::words::{count, counted};

const RULE: &str = "late-rows";

pub(super) fn check(stream: &Stream, thresholds: &Thresholds) -> Verdict {
    if stream.late_rows == 0.0 {
        return Verdict::Unchanged;
    }
    let is_much = stream.late_rows >= thresholds.late_share * stream.rows;
    let predicate = format!(
        "dropped {} as too late for its watermark, of {} that it read",
        counted(stream.late_rows, "row"),
        count(stream.rows)
    );
    let occurrence = stream
        .occurrence(RULE, 0.0, &predicate)
        .at_least(if is_much {
            Severity::Warning
        } else {
            Severity::Info
        })
        .with("lateRows", stream.late_rows)
        .with("rows", stream.rows)
        .advise(
            "Give withWatermark a longer delay. Look for a source partition that lags, and for \
             rows dated in the future, which move the watermark ahead.",
        );
    Verdict::Holds(occurrence)
}
