//! A running job, and why its tasks have failed.

use std::collections::BTreeMap;

use emberbus_labels::Label;
use emberbus_sdk::events::JobStart;
use serde::{Deserialize, Serialize};

use crate::cause::Cause;
use crate::cluster::Cluster;
use crate::conf::Session;
use crate::finding::Origin;
use crate::words::one_line;

const MAX_CAUSES: usize = 8;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Job {
    pub(crate) origin: Origin,
    pub(crate) start: i64,
    pub(crate) stage_ids: Vec<i32>,
    pub(crate) session: Session,
    /// In the order of their first failures.
    pub(crate) failure_groups: Vec<FailureGroup>,
}

/// The task attempts that failed for one cause.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct FailureGroup {
    pub(crate) cause: Cause,
    /// Of the first attempt.
    pub(crate) origin: Origin,
    pub(crate) attempts: f64,
    pub(crate) task_ms: f64,
    pub(crate) last_time: i64,
}

impl Job {
    /// `query` is the origin of the query that it runs for.
    pub(crate) fn new(
        event: &JobStart,
        properties: &BTreeMap<String, String>,
        query: Option<Origin>,
        session: Session,
    ) -> Self {
        let mut origin = query.unwrap_or_default();
        let place = &mut origin.place;
        place.job_id = Some(event.job_id);
        let description = properties.get("spark.job.description");
        let label = Label::of_job(event, description.map(String::as_str));
        if place.call_site.is_none() {
            place.call_site = label.call_site.as_deref().map(one_line);
        }
        if place.query_id.is_none() {
            place.description = label.description.as_deref().map(one_line);
        }
        Self {
            origin,
            start: event.time,
            stage_ids: event.stage_ids.clone(),
            session,
            failure_groups: Vec::new(),
        }
    }

    /// One whose start was lost.
    pub(crate) fn unseen(job_id: i32) -> Self {
        let event = JobStart {
            job_id,
            ..JobStart::default()
        };
        Self::new(&event, &BTreeMap::new(), None, Session::default())
    }

    /// The failed attempts that did not go with an executor.
    pub(crate) fn own_failures(&self, cluster: &Cluster) -> impl Iterator<Item = &FailureGroup> {
        let failure_groups = self.failure_groups.iter();
        failure_groups.filter(|it| !cluster.root_of(&it.cause).is_loss())
    }

    pub(crate) fn task_failed(&mut self, new: FailureGroup) {
        let signature = new.cause.signature();
        let mut failure_groups = self.failure_groups.iter_mut();
        if let Some(known) = failure_groups.find(|it| it.cause.signature() == signature) {
            known.attempts += new.attempts;
            known.task_ms += new.task_ms;
            known.last_time = new.last_time;
        } else {
            // The last place is for the latest cause, which may be the one that ends the job.
            self.failure_groups.truncate(MAX_CAUSES - 1);
            self.failure_groups.push(new);
        }
    }
}
