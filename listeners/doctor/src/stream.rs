//! A digest of a running stream's progress.

use std::collections::BTreeMap;
use std::time::UNIX_EPOCH;

use emberbus_sdk::events::{BatchProgress, SourceProgress};
use serde::{Deserialize, Serialize};

use crate::finding::{Occurrence, Origin};
use crate::timeline::between;
use crate::trend::{Rise, Sample};
use crate::words::one_line;

/// Of a stream's sources, and of its operators with state.
const MAX_PARTS: usize = 16;
pub(crate) const OFFSETS_BEHIND: &str = "maxOffsetsBehindLatest";
/// How Kafka, Delta, Auto Loader and Kinesis tell what is left to read.
const BACKLOG_METRICS: &[&str] = &[OFFSETS_BEHIND, "numBytesOutstanding", "maxMsBehindLatest"];
/// A batch that starts within this share of the last one's time had no trigger to wait for.
const BACK_TO_BACK: f64 = 0.1;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stream {
    /// Its id if it has none.
    pub(crate) name: String,
    /// The same from one run to the next.
    id: String,
    pub(crate) started: i64,
    /// When it last reported progress, or that it had nothing to do.
    pub(crate) last_heard: i64,
    pub(crate) reports: f64,
    pub(crate) longest_silence_ms: f64,
    pub(crate) longest_batch_ms: f64,
    /// Of the first query of a batch that has not been reported.
    pub(crate) batch_start: Option<(i64, Origin)>,
    pub(crate) rows: f64,
    pub(crate) late_rows: f64,
    /// Of batches that run back to back.
    pub(crate) batch_ms: Rise,
    pub(crate) backlogs: Vec<Backlog>,
    pub(crate) states: Vec<State>,
    pub(crate) watermark: Option<Watermark>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Backlog {
    pub(crate) metric: String,
    pub(crate) partitions: f64,
    pub(crate) rise: Rise,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) operator: String,
    pub(crate) bytes: f64,
    /// Since a row was last removed.
    pub(crate) rise: Rise,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Watermark {
    pub(crate) value: String,
    /// The first batch with rows that left it there, and how many have since.
    pub(crate) since: Option<i64>,
    pub(crate) batches: f64,
    /// The latest event time in the last batch with rows.
    pub(crate) newest_event: Option<String>,
}

/// Milliseconds since the epoch, from a time such as `2026-01-31T09:00:00.000Z`.
pub(crate) fn parse_time(text: &str) -> Option<i64> {
    let since_epoch = humantime::parse_rfc3339(text)
        .ok()?
        .duration_since(UNIX_EPOCH);
    since_epoch.ok()?.as_millis().try_into().ok()
}

impl Stream {
    pub(crate) fn new(id: &str, name: Option<&str>, time: i64) -> Self {
        Self {
            name: one_line(name.unwrap_or(id)),
            id: one_line(id),
            started: time,
            last_heard: time,
            ..Self::default()
        }
    }

    /// `predicate` follows the stream's name in the title.
    pub(crate) fn occurrence(&self, rule: &str, stake_ms: f64, predicate: &str) -> Occurrence {
        let mut origin = Origin::default();
        origin.place.description = Some(self.name.clone());
        let title = format!("The stream {} {predicate}", self.name);
        Occurrence::new(rule, &origin, stake_ms, title).about(self.id.clone())
    }

    pub(crate) fn hear(&mut self, time: i64) {
        self.longest_silence_ms = self.longest_silence_ms.max(between(self.last_heard, time));
        self.last_heard = self.last_heard.max(time);
        self.reports += 1.0;
        self.batch_start = None;
    }

    /// `start` is when the batch began.
    pub(crate) fn add(&mut self, batch: &BatchProgress, start: i64) {
        let amount = |number: i64| number.max(0) as f64;
        let millis = amount(duration_of(batch));
        let rows = batch
            .sources
            .iter()
            .map(|it| amount(it.num_input_rows))
            .sum();
        let sample = |amount| Sample {
            time: start,
            amount,
            rows,
        };
        self.rows += rows;
        self.longest_batch_ms = self.longest_batch_ms.max(millis);
        let last = self.batch_ms.latest;
        if between(last.time, start) <= last.amount * (1.0 + BACK_TO_BACK) {
            self.batch_ms.add(sample(millis));
        } else {
            self.batch_ms.restart(sample(millis));
        }

        (self.backlogs).resize_with(batch.sources.len().min(MAX_PARTS), Default::default);
        for (backlog, source) in self.backlogs.iter_mut().zip(&batch.sources) {
            backlog.add(source, start);
        }

        let operators = &batch.state_operators;
        (self.states).resize_with(operators.len().min(MAX_PARTS), Default::default);
        for (state, operator) in self.states.iter_mut().zip(operators) {
            let total = sample(amount(operator.num_rows_total));
            if operator.num_rows_removed > 0 || total.amount < state.rise.latest.amount {
                state.rise.restart(total);
            } else if rows > 0.0 {
                state.rise.add(total);
            }
            state.operator = one_line(&operator.operator_name);
            state.bytes = amount(operator.memory_used_bytes);
            self.late_rows += amount(operator.num_rows_dropped_by_watermark);
        }
        self.follow_watermark(batch, start, rows);
    }

    fn follow_watermark(&mut self, batch: &BatchProgress, start: i64, rows: f64) {
        let Some(value) = lookup(&batch.event_time, "watermark").map(|it| one_line(it)) else {
            return;
        };
        let watermark = match &mut self.watermark {
            Some(same) if same.value == value => same,
            other => other.insert(Watermark {
                value,
                since: None,
                batches: 0.0,
                newest_event: None,
            }),
        };
        if rows > 0.0 {
            watermark.since.get_or_insert(start);
            watermark.batches += 1.0;
            watermark.newest_event = lookup(&batch.event_time, "max").map(|it| one_line(it));
        }
    }
}

impl Backlog {
    fn add(&mut self, source: &SourceProgress, time: i64) {
        let read = |&name: &&'static str| {
            let amount = lookup(&source.metrics, name)?.parse::<f64>().ok()?;
            amount.is_finite().then_some((name, amount))
        };
        let Some((metric, amount)) = BACKLOG_METRICS.iter().find_map(read) else {
            return;
        };
        type Offsets = BTreeMap<String, BTreeMap<String, i64>>;
        let offsets = source.end_offset.as_deref().unwrap_or_default();
        let offsets: Offsets = serde_json::from_str(offsets).unwrap_or_default();
        self.partitions = offsets.values().map(BTreeMap::len).sum::<usize>().max(1) as f64;
        metric.clone_into(&mut self.metric);
        let rows = source.num_input_rows.max(0) as f64;
        self.rise.add(Sample { time, amount, rows });
    }
}

/// Spark 2 has it only among the durations.
pub(crate) fn duration_of(batch: &BatchProgress) -> i64 {
    let of_trigger = lookup(&batch.durations, "triggerExecution");
    batch.batch_duration.max(of_trigger.copied().unwrap_or(0))
}

pub(crate) fn lookup<'a, T>(pairs: &'a [(String, T)], name: &str) -> Option<&'a T> {
    pairs.iter().find(|(key, _)| key == name).map(|it| &it.1)
}
