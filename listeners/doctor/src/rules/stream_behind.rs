//! A `warning` while it lasts: for five batches and `trend-time`, the backlog that a source reports
//! keeps growing, by a batch of Kafka records or else to twice its size. Or batches run back to back
//! and keep growing in rows and time: by half, and by a second in every hundred. It is over when half
//! of the growth is gone.
//!
//! At stake: the delay that it has gained.

use super::Verdict;
use crate::finding::{Occurrence, Severity};
use crate::stream::{Backlog, OFFSETS_BEHIND, Stream};
use crate::thresholds::Thresholds;
use crate::words::{count, duration};

const RULE: &str = "stream-behind";
const GROWTH: f64 = 1.5;
/// Of the time that passes. Slower growth is the day's traffic.
const LEAST_PACE: f64 = 0.01;

pub(super) fn check(stream: &Stream, thresholds: &Thresholds) -> Verdict {
    let mut backlogs = stream.backlogs.iter();
    let behind = backlogs.find_map(|it| backlog(stream, it, thresholds));
    match behind.or_else(|| batches(stream, thresholds)) {
        Some(occurrence) => Verdict::Holds(occurrence.at_least(Severity::Warning)),
        None => Verdict::Over(stream.occurrence(RULE, 0.0, "fell behind, and has recovered")),
    }
}

fn backlog(stream: &Stream, backlog: &Backlog, thresholds: &Thresholds) -> Option<Occurrence> {
    let rise = &backlog.rise;
    let (least_gain, share) = if backlog.metric == OFFSETS_BEHIND {
        let taken = rise.rows / backlog.partitions;
        (taken / (rise.samples - 1.0), rise.gain() / taken.max(1.0))
    } else {
        (rise.first.amount, 1.0)
    };
    if !rise.has_lasted(thresholds.trend_time) || rise.gain() < least_gain {
        return None;
    }
    let predicate = format!(
        "does not keep up: its source's {} grew from {} to {} over {} batches, the last of {} rows",
        backlog.metric,
        count(rise.first.amount),
        count(rise.latest.amount),
        count(rise.samples),
        count(rise.latest.rows)
    );
    let occurrence = stream
        .occurrence(RULE, rise.elapsed_ms() * share.min(1.0), &predicate)
        .with("firstBacklog", rise.first.amount)
        .with("backlog", rise.latest.amount)
        .with("batches", rise.samples)
        .advise(
            "Batches take less than arrives. Raise the source's limit, such as the option \
             maxOffsetsPerTrigger. If they then only get longer, add cores and partitions.",
        );
    Some(occurrence)
}

fn batches(stream: &Stream, thresholds: &Thresholds) -> Option<Occurrence> {
    let rise = &stream.batch_ms;
    let (first, latest) = (rise.first, rise.latest);
    if !rise.has_lasted(thresholds.trend_time)
        || latest.amount < GROWTH * first.amount
        || latest.rows < GROWTH * first.rows.max(1.0)
        || rise.gain() < LEAST_PACE * rise.elapsed_ms()
    {
        return None;
    }
    let predicate = format!(
        "does not keep up: its batches run back to back, and grew from {} and {} rows to {} and {} \
         rows",
        duration(first.amount),
        count(first.rows),
        duration(latest.amount),
        count(latest.rows)
    );
    let occurrence = stream
        .occurrence(RULE, rise.gain(), &predicate)
        .with("firstBatchMs", first.amount)
        .with("batchMs", latest.amount)
        .with("batches", rise.samples)
        .advise(
            "Rows come faster than they are handled. Make each row cheaper, in the sink too, or \
             add cores and partitions. A limit on the batch's size would only hide the backlog.",
        );
    Some(occurrence)
}
