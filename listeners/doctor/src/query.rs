//! A running query: its operators, the values of their metrics, and its stages.

use std::hash::{DefaultHasher, Hash, Hasher};

use emberbus_labels::Label;
use emberbus_sdk::events::{Accumulable, PlanNode, SqlExecutionStart};
use serde::{Deserialize, Serialize};

use crate::bounded::Bounded;
use crate::breakdown::Breakdown;
use crate::conf::Session;
use crate::finding::{Location, Origin};
use crate::partitioning::Partitioning;
use crate::plan::{self, Metric, Operator};
use crate::stage::{Stage, Work};
use crate::words::one_line;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Query {
    pub(crate) origin: Origin,
    /// Of its latest job.
    pub(crate) session: Session,
    pub(crate) start: i64,
    pub(crate) root_id: i64,
    /// Whether a job or a nested query has accounted for its failure.
    pub(crate) is_explained: bool,
    pub(crate) is_adaptive: bool,
    /// Whether it is a batch of a stream that keeps state.
    pub(crate) has_state: bool,
    pub(crate) operators: Vec<Operator>,
    /// By stage id and attempt.
    pub(crate) runs: Bounded<(i32, i32), Run, 1000>,
    last_stage: Option<(i32, i32)>,
    readings: Bounded<Metric, Reading, 10_000>,
}

/// A stage attempt that has ended.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Run {
    key: (i32, i32),
    job_id: Option<i32>,
    pub(crate) task_ms: f64,
    pub(crate) width: f64,
    pub(crate) bytes: f64,
    pub(crate) input: Work,
    pub(crate) output: Work,
    pub(crate) partitioning: Partitioning,
    /// The part of its time that no finding has claimed.
    pub(crate) unclaimed: Breakdown,
}

#[derive(Debug, Serialize, Deserialize)]
struct Reading {
    value: f64,
    stage: Option<(i32, i32)>,
}

impl Query {
    pub(crate) fn new(event: &SqlExecutionStart, plan: &[PlanNode]) -> Self {
        let mut shape = DefaultHasher::new();
        plan.iter().for_each(|node| node.name.hash(&mut shape));
        let label = Label::of_query(event);
        let place = Location {
            query_id: Some(event.execution_id),
            call_site: label.call_site.as_deref().map(one_line),
            description: label.description.as_deref().map(one_line),
            ..Location::default()
        };
        let has = |words: &[&str]| {
            let mut names = plan.iter().map(|node| &node.name);
            names.any(|name| words.iter().any(|word| name.contains(word)))
        };
        Self {
            origin: Origin {
                place,
                plan_shape: shape.finish(),
            },
            session: Session::default(),
            start: event.time,
            root_id: event.root_execution_id,
            is_explained: false,
            is_adaptive: has(&["AdaptiveSparkPlan"]),
            has_state: has(&["StateStore", "WithState", "StreamingDedup", "StreamingSymm"]),
            operators: plan::operators(plan),
            runs: Bounded::default(),
            last_stage: None,
            readings: Bounded::default(),
        }
    }

    pub(crate) fn replan(&mut self, plan: &[PlanNode]) {
        self.operators = plan::operators(plan);
    }

    pub(crate) fn tasks_reported(&mut self, stage: (i32, i32), totals: &[Accumulable]) {
        // By name: a later plan may use a metric that this one does not.
        for total in totals {
            if let (Some(name), Some(value)) = (&total.name, total.value)
                && plan::is_wanted(name)
            {
                let (value, stage) = (value as f64, Some(stage));
                self.readings.insert(total.id, Reading { value, stage });
            }
        }
    }

    pub(crate) fn driver_reported(&mut self, updates: &[(Metric, i64)]) {
        for &(metric, value) in updates {
            let value = value as f64;
            self.readings.insert(metric, Reading { value, stage: None });
        }
    }

    pub(crate) fn stage_ended(&mut self, key: (i32, i32), stage: Stage, unclaimed: Breakdown) {
        let run = Run {
            key,
            job_id: stage.origin.place.job_id,
            task_ms: stage.task_ms,
            width: stage.width(),
            bytes: stage.bytes.sum(),
            input: stage.input,
            output: stage.output,
            partitioning: stage.partitioning,
            unclaimed,
        };
        self.runs.insert(key, run);
        self.last_stage = Some(key);
    }

    pub(crate) fn value(&self, metric: impl Into<Option<Metric>>) -> Option<f64> {
        Some(self.readings.get(&metric.into()?)?.value)
    }

    /// The sum of metrics that all have a value.
    pub(crate) fn sum(&self, metrics: &[Metric]) -> Option<f64> {
        metrics.first()?;
        metrics.iter().map(|&it| self.value(it)).sum()
    }

    /// The stage that reported a metric.
    pub(crate) fn run_of(&self, metric: Metric) -> Option<&Run> {
        self.runs.get(&self.readings.get(&metric)?.stage?)
    }

    pub(crate) fn last_run(&self) -> Option<&Run> {
        self.runs.get(&self.last_stage?)
    }

    pub(crate) fn origin_of(&self, operator: &Operator, run: Option<&Run>) -> Origin {
        let mut origin = self.origin.clone();
        origin.place.operator = Some(operator.name.clone());
        let Some(run) = run else { return origin };
        origin.place.job_id = run.job_id;
        origin.in_stage(run.key)
    }
}
