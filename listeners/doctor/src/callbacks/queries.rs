//! SQL queries.

use emberbus_sdk::events::{SqlExecutionEnd, SqlExecutionStart};
use emberbus_sdk::{Event, Result};

use crate::pauses::Next;
use crate::query::Query;
use crate::rules::query_failed;
use crate::timeline::between;
use crate::{Doctor, rules};

impl Doctor {
    pub(super) fn query_started(&mut self, event: &Event<SqlExecutionStart>) -> Result {
        let query = Query::new(event, &event.plan()?);
        self.pauses.end(event.time, Next::QueryStart, &query.origin);
        // A batch's description has the line `runId = ID`.
        let mut lines = event.description.lines();
        let run_id = lines.find_map(|line| line.strip_prefix("runId = "));
        let run_id = run_id.or(event.job_group_id.as_deref());
        if let Some(stream) = run_id.and_then(|id| self.streams.get_mut(id)) {
            (stream.batch_start).get_or_insert_with(|| (event.time, query.origin.clone()));
        }
        self.queries.insert(event.execution_id, query);
        Ok(())
    }

    pub(super) fn query_ended(&mut self, event: &SqlExecutionEnd) {
        let Some(query) = self.queries.remove(&event.execution_id) else {
            return;
        };
        self.pauses.end(event.time, Next::QueryEnd, &query.origin);
        let error = event.error_message.as_deref().unwrap_or_default();
        if query.root_id == event.execution_id || !self.queries.contains_key(&query.root_id) {
            let duration_ms = between(query.start, event.time);
            self.totals
                .slowest_queries
                .offer(duration_ms, &query.origin.place);
        } else if !error.is_empty() {
            self.explain(Some(query.root_id));
        }
        let facts = self.facts(&query.session);
        if let Some(failure) = query_failed::check(&query, error, event.time, &facts) {
            self.findings.add(failure, event.time);
        }
        self.check_operators(query, event.time);
    }

    pub(super) fn check_operators(&mut self, mut query: Query, now: i64) {
        for mut occurrence in rules::of_operators(&query, &self.facts(&query.session)) {
            let stage = (occurrence.place.stage_id).zip(occurrence.place.stage_attempt_id);
            if let Some(run) = stage.and_then(|key| query.runs.get_mut(&key)) {
                occurrence.claim = run.unclaimed.take(occurrence.claim);
            }
            self.findings.add(occurrence, now);
        }
    }

    /// Notes that a query's failure has been reported at its source.
    pub(super) fn explain(&mut self, query_id: Option<i64>) {
        if let Some(query) = query_id.and_then(|id| self.queries.get_mut(&id)) {
            query.is_explained = true;
        }
    }
}
