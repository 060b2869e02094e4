//! Jobs, and the failures of their tasks.

use emberbus_sdk::events::{JobEnd, JobStart, TaskEnd, TaskFailure};
use emberbus_sdk::{Event, Result};

use crate::cause::Cause;
use crate::finding::Origin;
use crate::job::{FailureGroup, Job};
use crate::rules::job_failed;
use crate::{Doctor, rules};

impl Doctor {
    pub(super) fn job_started(&mut self, event: &Event<JobStart>) -> Result {
        let properties = event.properties()?;
        let session = self.properties.session(&properties);
        self.totals.has_streams |=
            session.is_stream || properties.contains_key("spark.streaming.internal.batchTime");
        let query_id = properties.get("spark.sql.execution.id");
        let query = query_id.and_then(|id| self.queries.get_mut(&id.parse::<i64>().ok()?));
        let origin = query.map(|query| {
            query.session = session.clone();
            query.origin.clone()
        });
        let job = Job::new(event, &properties, origin, session);
        self.jobs.insert(event.job_id, job);
        Ok(())
    }

    pub(super) fn job_ended(&mut self, event: &JobEnd) {
        let job = self.jobs.remove(&event.job_id);
        let job = job.unwrap_or_else(|| Job::unseen(event.job_id));
        let facts = self.facts(&job.session);
        let mut occurrences = rules::of_retries(&job, &facts);
        if !event.job_result.succeeded {
            let error = event.job_result.error_message.as_deref();
            match job_failed::check(&job, error.unwrap_or_default(), event.time, &facts) {
                Some(failure) => {
                    self.totals.failed_jobs += 1;
                    self.explain(job.origin.place.query_id);
                    // It has the time of its attempts. Only a lack of memory is worth its own say.
                    occurrences.retain(|it| it.least_severity.is_some());
                    occurrences
                        .iter_mut()
                        .for_each(|it| it.claim = Default::default());
                    occurrences.insert(0, failure);
                }
                None => self.totals.cancelled_jobs += 1,
            }
        }
        for occurrence in occurrences {
            self.findings.add(occurrence, event.time);
        }
    }

    pub(super) fn job_of(&mut self, stage_id: i32) -> Option<&mut Job> {
        self.jobs
            .values_mut()
            .rfind(|job| job.stage_ids.contains(&stage_id))
    }

    pub(super) fn task_failed(&mut self, event: &TaskEnd, failure: &TaskFailure, task_ms: f64) {
        let (info, key) = (&event.task_info, (event.stage_id, event.stage_attempt_id));
        let origin = match self.stages.get(&key) {
            Some(stage) => stage.origin.clone(),
            None => {
                let job = self.job_of(event.stage_id);
                job.map_or_else(Origin::default, |it| it.origin.clone())
                    .in_stage(key)
            }
        };
        let cause = Cause::of_task(failure);
        let is_lost = failure.reason == "Resubmitted" || cause.as_ref().is_some_and(Cause::is_loss);
        if is_lost {
            self.cluster.task_lost(&info.executor_id, task_ms, &origin);
        }
        if is_lost || cause.is_some() {
            self.totals.failed_task_ms += task_ms;
        }
        if let (Some(cause), Some(job)) = (cause, self.job_of(event.stage_id)) {
            job.task_failed(FailureGroup {
                cause,
                origin: origin.on_executor(&info.executor_id, &info.host),
                attempts: 1.0,
                task_ms,
                last_time: info.finish_time,
            });
        }
    }
}
