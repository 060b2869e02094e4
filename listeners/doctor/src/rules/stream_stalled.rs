//! A `warning` while it lasts: a stream reports nothing for `hang-time`, and for five times as long as
//! ever before. If it is in a batch, its longest batch is the measure. A first batch gets ten times
//! `hang-time`. A timer reports it while it stalls.
//!
//! At stake: the silence.

use crate::finding::{Occurrence, Severity};
use crate::stream::Stream;
use crate::thresholds::Thresholds;
use crate::timeline::between;
use crate::words::duration;

const RULE: &str = "stream-stalled";
const RATIO: f64 = 5.0;
const FIRST_BATCH_RATIO: f64 = 10.0;
/// The first trigger comes at once and the second on a round time, so the third shows the interval.
const TELLING_REPORTS: f64 = 3.0;

pub(crate) fn check(stream: &Stream, now: i64, thresholds: &Thresholds) -> Option<Occurrence> {
    let occurrence = stall(stream, now, "has made no progress for", thresholds)?;
    Some(occurrence.at_least(Severity::Warning))
}

/// For a stream that reports at `now`.
pub(crate) fn over(stream: &Stream, now: i64, thresholds: &Thresholds) -> Option<Occurrence> {
    stall(stream, now, "went on after a stall of", thresholds)
}

fn stall(stream: &Stream, now: i64, verb: &str, thresholds: &Thresholds) -> Option<Occurrence> {
    let (since, limit_ms) = match &stream.batch_start {
        Some((start, _)) if stream.reports == 0.0 => {
            (*start, FIRST_BATCH_RATIO * thresholds.hang_time)
        }
        Some((start, _)) => (*start, RATIO * stream.longest_batch_ms),
        None if stream.reports < TELLING_REPORTS => return None,
        None => (stream.last_heard, RATIO * stream.longest_silence_ms),
    };
    let stall_ms = between(since, now);
    if stall_ms < limit_ms.max(thresholds.hang_time) {
        return None;
    }
    let mut occurrence = stream
        .occurrence(RULE, stall_ms, &format!("{verb} {}", duration(stall_ms)))
        .with("stallMs", stall_ms)
        .with("longestBatchMs", stream.longest_batch_ms)
        .advise(if stream.batch_start.is_some() {
            "A batch does not end. Look for a hung task, and in a thread dump of the driver for a \
             sink or a foreachBatch function that blocks."
        } else {
            "No batch starts. Take a thread dump of the driver, and look for a source or a \
             checkpoint folder that does not answer."
        });
    occurrence.place.query_id = stream
        .batch_start
        .as_ref()
        .and_then(|it| it.1.place.query_id);
    Some(occurrence)
}
