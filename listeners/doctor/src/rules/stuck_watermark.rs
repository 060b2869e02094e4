//! A `warning` while it lasts: the watermark stays where it is through five batches with rows, and for
//! `trend-time`. No window closes meanwhile, and no state goes.
//!
//! At stake: that time.

use super::Verdict;
use crate::finding::Severity;
use crate::stream::Stream;
use crate::thresholds::Thresholds;
use crate::timeline::between;
use crate::words::{count, duration};

const RULE: &str = "stuck-watermark";
const MIN_BATCHES: f64 = 5.0;

pub(super) fn check(stream: &Stream, thresholds: &Thresholds) -> Verdict {
    let Some(watermark) = &stream.watermark else {
        return Verdict::Unchanged;
    };
    let still_ms = watermark
        .since
        .map_or(0.0, |it| between(it, stream.last_heard));
    if watermark.batches < MIN_BATCHES || still_ms < thresholds.trend_time {
        let predicate = "had a watermark that stood still, and has moved again";
        return Verdict::Over(stream.occurrence(RULE, 0.0, predicate));
    }
    let predicate = format!(
        "has had its watermark stand still at {} for {} and {} batches with rows",
        watermark.value,
        duration(still_ms),
        count(watermark.batches)
    );
    // Both are in UTC and of one form, so they sort as text.
    let is_ahead = (watermark.newest_event.as_ref()).is_some_and(|it| *it < watermark.value);
    let occurrence = stream
        .occurrence(RULE, still_ms, &predicate)
        .at_least(Severity::Warning)
        .with("stillMs", still_ms)
        .with("batches", watermark.batches)
        .advise(if is_ahead {
            "It is ahead of the rows that arrive, so a row dated in the future has moved it. \
             Filter such rows before withWatermark, and start from a new checkpoint."
        } else {
            "Check that the event times advance and are not null. With several watermarks the \
             slowest counts, so look for an input that has gone quiet."
        });
    Verdict::Holds(occurrence)
}
