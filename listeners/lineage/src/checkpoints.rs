//! The rows of recent `checkpoint()` calls, which later plans show only as an RDD.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::dataset::Dataset;
use crate::query::QueryResult;
use crate::syntax::attribute::Attribute;

const MAX_CHECKPOINTS: usize = 64;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Checkpoints(VecDeque<Checkpoint>);

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    /// None for a lazy one, which runs no stage.
    pub(crate) rdd_id: Option<i32>,
    pub(crate) rows: QueryResult,
    pub(crate) inputs: Vec<Dataset>,
    pub(crate) problems: Vec<String>,
}

/// Whether a call site or the top of a stack is that of `checkpoint` or `localCheckpoint`.
pub(crate) fn is_call(text: &str) -> bool {
    let line = text.lines().next().unwrap_or_default();
    line.contains("heckpoint at ") || line.contains("heckpoint(Dataset.scala")
}

impl Checkpoints {
    pub(crate) fn add(&mut self, checkpoint: Checkpoint) {
        self.0.push_front(checkpoint);
        self.0.truncate(MAX_CHECKPOINTS);
    }

    /// `rdd` is as in `MapPartitionsRDD[11] at checkpoint at job.py:7`.
    pub(crate) fn find(&self, rdd: &str, attributes: &[Attribute<'_>]) -> Option<&Checkpoint> {
        let id = crate::syntax::between(rdd, "RDD[", &[']']).and_then(|it| it.parse().ok());
        let fitting = (self.0.iter()).filter(|it| it.rows.columns.len() == attributes.len());
        if let Some(same) = fitting.clone().find(|it| id.is_some() && it.rdd_id == id) {
            return Some(same);
        }
        // A filter between two checkpoints leaves the ids as they are, so those alone may not tell.
        let mut candidates = fitting.filter(|it| {
            let ids = it.rows.columns.iter().map(|it| it.id);
            it.rdd_id.is_none() && ids.eq(attributes.iter().map(|it| Some(it.id)))
        });
        let only = candidates.next().filter(|_| is_call(rdd))?;
        candidates.next().is_none().then_some(only)
    }
}
