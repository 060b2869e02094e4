//! The inputs that stages have read lately, to tell when one is read again.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::partitioning::Contents;
use crate::plan::Format;
use crate::stage::{Stage, Work};

const MAX_READS: usize = 64;
/// An input without a name is known by its size alone, which takes this much to be telling.
const LEAST_UNNAMED_BYTES: f64 = (16 << 20) as f64;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Reads(VecDeque<Read>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Read {
    pub(crate) source: Option<String>,
    /// None if it has to read whole rows.
    columns: Option<Vec<String>>,
    /// Of the first read.
    pub(crate) input: Work,
    query_id: Option<i64>,
    pub(crate) times: f64,
    /// Of the cheapest stage. The read itself cost no more.
    pub(crate) least_task_ms: f64,
}

impl Reads {
    /// Returns the reads so far, if the stage repeated an earlier one.
    pub(crate) fn add(&mut self, stage: &Stage, contents: &Contents<'_>) -> Option<Read> {
        // Spark counts what comes from the cache as input too.
        if stage.input.tasks == 0.0 || contents.has_cache() {
            return None;
        }
        let columns = match contents.scans[..] {
            [scan] if scan.format != Format::Text => Some(scan.columns.clone()),
            _ => None,
        };
        let new = Read {
            source: contents.source(),
            columns,
            input: stage.input,
            query_id: stage.origin.place.query_id,
            times: 1.0,
            least_task_ms: stage.task_ms,
        };
        let Some(read) = self.0.iter_mut().find(|it| it.is_same_data(&new)) else {
            self.0.push_front(new);
            self.0.truncate(MAX_READS);
            return None;
        };
        // Within a query, a sort reads its input twice by design.
        if new.query_id.is_some() && new.query_id == read.query_id {
            return None;
        }
        read.query_id = new.query_id;
        read.times += 1.0;
        read.least_task_ms = read.least_task_ms.min(new.least_task_ms);
        read.source = read.source.take().or(new.source);
        Some(read.clone())
    }
}

impl Read {
    fn is_same_data(&self, other: &Self) -> bool {
        let (own, new) = (self.input, other.input);
        let near = |a: f64, b: f64, share: f64| a > 0.0 && (a - b).abs() <= a * share;
        if self.source.is_none() || other.source.is_none() {
            return own.bytes >= LEAST_UNNAMED_BYTES
                && own.tasks == new.tasks
                && near(own.bytes, new.bytes, 0.0001);
        }
        self.source == other.source
            && match (&self.columns, &other.columns) {
                (Some(left), Some(right)) => {
                    left.iter().any(|it| right.contains(it)) && near(own.records, new.records, 0.0)
                }
                _ => near(own.bytes, new.bytes, 0.001),
            }
    }
}
