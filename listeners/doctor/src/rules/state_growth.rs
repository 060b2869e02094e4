//! A `warning` while it lasts: for five batches and `trend-time`, an operator's state doubles, keeps
//! its pace and loses no row. Where a watermark or a timeout may yet remove rows, it takes 25 hours.
//! It is over when rows go or the growth levels off.

use super::Verdict;
use crate::finding::Severity;
use crate::stream::{State, Stream};
use crate::thresholds::Thresholds;
use crate::words::{count, duration, size};

const RULE: &str = "state-growth";
/// Longer than a window of a day.
const EXPIRY_MS: f64 = 25.0 * 3_600_000.0;

pub(super) fn check(stream: &Stream, thresholds: &Thresholds) -> Verdict {
    let has_grown = |state: &&State| {
        let can_expire = stream.watermark.is_some() || state.operator.contains("WithState");
        let least_ms = if can_expire { EXPIRY_MS } else { 0.0 };
        let rise = &state.rise;
        rise.has_lasted(thresholds.trend_time.max(least_ms)) && rise.gain() >= rise.first.amount
    };
    // By the row, so that a quiet hour is no relief. A finite set of keys fills up.
    let keeps_pace = |state: &&State| {
        let rise = &state.rise;
        2.0 * rise.step * rise.rows >= rise.gain() * rise.latest.rows
    };
    let Some(state) = stream.states.iter().filter(has_grown).find(keeps_pace) else {
        return Verdict::Over(stream.occurrence(
            RULE,
            0.0,
            "had state that grew, and has levelled off",
        ));
    };
    let rise = &state.rise;
    let predicate = format!(
        "has state that grows without end: from {} to {} rows ({}) in {}, with none removed",
        count(rise.first.amount),
        count(rise.latest.amount),
        size(state.bytes),
        duration(rise.elapsed_ms())
    );
    let mut occurrence = stream
        .occurrence(RULE, 0.0, &predicate)
        .at_least(Severity::Warning)
        .with("firstStateRows", rise.first.amount)
        .with("stateRows", rise.latest.amount)
        .with("stateBytes", state.bytes)
        .advise(
            "Set a watermark, and put its column among the keys or in the join's condition. Use \
             dropDuplicatesWithinWatermark for duplicates, and a timeout for state of your own.",
        );
    occurrence.place.operator = Some(state.operator.clone()).filter(|it| !it.is_empty());
    Verdict::Holds(occurrence)
}
