//! Follows what is running, and hands each thing to its rules when it ends.

mod executors;
mod jobs;
mod queries;
mod stages;
mod streams;

use emberbus_sdk::events::*;
use emberbus_sdk::{Context, Event, Listener, Result, Role, Settings, Topic};
use serde_json::Value;

use crate::conf::{Session, keys};
use crate::finding::Origin;
use crate::findings::Moment;
use crate::pauses::Next;
use crate::rules::{hung_task, stream_stalled, waiting_for_executors};
use crate::stream::lookup;
use crate::thresholds::Thresholds;
use crate::timeline::between;
use crate::usage::Load;
use crate::{Doctor, rules};

/// Parts of the names that Spark and its vendors give to shells, notebooks and servers.
const INTERACTIVE_NAMES: &[&str] = &[
    "Spark shell",
    "PySparkShell",
    "Databricks Shell",
    "SparkSQL::",
    "Thrift JDBC/ODBC Server",
    "Spark Connect server",
    "livy-session-",
    "Zeppelin",
];
/// The first event of a log, in Spark and on Databricks.
const LOG_HEADERS: &[&str] = &["SparkListenerLogStart", "DBCEventLoggingListenerMetadata"];
const CHECKS_PER_HANG_TIME: f64 = 5.0;
const LEAST_CHECK_MS: f64 = 100.0;

impl Listener for Doctor {
    fn on_start(&mut self, settings: &Settings, cx: &mut Context) -> Result {
        self.thresholds = Thresholds::new(settings)?;
        cx.declare("finding", Topic::default().key(&["id"]).role(Role::Finding))?;
        cx.declare("sizing", Topic::default().key(&[]))?;
        cx.declare("diagnosis", Topic::default().key(&[]))
    }

    fn on_events_dropped(&mut self, _: &EventsDropped, _: &mut Context) -> Result {
        self.totals.has_lost_events = true;
        Ok(())
    }

    fn on_timer(&mut self, _: &str, now: i64, cx: &mut Context) -> Result {
        self.is_timer_set = false;
        if self.timeline.has_ended() {
            return Ok(());
        }
        self.advance(now);
        self.check_what_runs(now);
        self.set_timer(now, cx)?;
        self.publish(cx)
    }

    // Rather than at the application's end, which the ends of its last jobs can follow.
    fn on_stop(&mut self, cx: &mut Context) -> Result {
        self.conclude(cx)
    }

    fn on_other_event(&mut self, event: &Event<SparkEvent>, _: &mut Context) -> Result {
        if LOG_HEADERS.contains(&event.name.as_str()) {
            let json: Value = event.json()?.parse()?;
            let version = json["Spark Version"].as_str().unwrap_or_default();
            self.properties.set_version(version);
        }
        Ok(())
    }

    fn on_application_start(&mut self, event: &Event<ApplicationStart>, _: &mut Context) -> Result {
        self.timeline.begin(event.time);
        self.pauses.begin(event.time);
        let conf = self.properties.with(Session::UNCHANGED);
        // Every application on Databricks has the name of its shell.
        let is_job = conf.get(keys::DATABRICKS_CLUSTER) == Some("JOB");
        let mut names = INTERACTIVE_NAMES.iter();
        self.totals.is_interactive = !is_job && names.any(|name| event.app_name.contains(name));
        Ok(())
    }

    fn on_application_end(&mut self, event: &Event<ApplicationEnd>, _: &mut Context) -> Result {
        self.timeline.finish(event.time);
        Ok(())
    }

    fn on_environment_update(
        &mut self,
        event: &Event<EnvironmentUpdate>,
        _: &mut Context,
    ) -> Result {
        self.properties.update(&event.spark_properties()?);
        let conf = self.properties.with(Session::UNCHANGED);
        (self.cluster).set_cores_per_task(conf.amount(keys::TASK_CPUS).unwrap_or(1.0));
        Ok(())
    }

    fn on_executor_added(&mut self, event: &Event<ExecutorAdded>, _: &mut Context) -> Result {
        self.executor_added(event);
        Ok(())
    }

    fn on_executor_removed(&mut self, event: &Event<ExecutorRemoved>, cx: &mut Context) -> Result {
        self.executor_removed(event, cx)
    }

    fn on_executor_metrics_update(
        &mut self,
        event: &Event<ExecutorMetricsUpdate>,
        _: &mut Context,
    ) -> Result {
        let peaks = event.executor_updates.iter();
        let heaps = peaks.filter_map(|it| lookup(&it.executor_metrics, "JVMHeapMemory"));
        self.heap_sampled(&event.executor_id, heaps.max().copied().unwrap_or(0));
        Ok(())
    }

    fn on_stage_executor_metrics(
        &mut self,
        event: &Event<StageExecutorMetrics>,
        _: &mut Context,
    ) -> Result {
        let heap = lookup(&event.executor_metrics, "JVMHeapMemory");
        self.heap_sampled(&event.executor_id, heap.copied().unwrap_or(0));
        Ok(())
    }

    fn on_job_start(&mut self, event: &Event<JobStart>, _: &mut Context) -> Result {
        self.job_started(event)
    }

    fn on_job_end(&mut self, event: &Event<JobEnd>, cx: &mut Context) -> Result {
        self.job_ended(event);
        self.publish(cx)
    }

    fn on_stage_submitted(&mut self, event: &Event<StageSubmitted>, cx: &mut Context) -> Result {
        let info = &event.stage_info;
        let time = info.submission_time.unwrap_or_else(|| cx.event_time());
        self.stage_submitted(info, time);
        self.set_timer(time, cx)
    }

    fn on_stage_completed(&mut self, event: &Event<StageCompleted>, cx: &mut Context) -> Result {
        let time = event.stage_info.completion_time;
        self.stage_completed(event, time.unwrap_or_else(|| cx.event_time()))?;
        self.publish(cx)
    }

    fn on_task_start(&mut self, event: &Event<TaskStart>, _: &mut Context) -> Result {
        let key = (event.stage_id, event.stage_attempt_id);
        if let Some(stage) = self.stages.get_mut(&key) {
            stage.start(&event.task_info);
        }
        Ok(())
    }

    fn on_task_end(&mut self, event: &Event<TaskEnd>, _: &mut Context) -> Result {
        self.task_ended(event);
        Ok(())
    }

    fn on_sql_execution_start(
        &mut self,
        event: &Event<SqlExecutionStart>,
        _: &mut Context,
    ) -> Result {
        self.query_started(event)
    }

    fn on_sql_adaptive_execution_update(
        &mut self,
        event: &Event<SqlAdaptiveExecutionUpdate>,
        _: &mut Context,
    ) -> Result {
        if let Some(query) = self.queries.get_mut(&event.execution_id) {
            query.replan(&event.plan()?);
        }
        Ok(())
    }

    fn on_driver_accum_updates(
        &mut self,
        event: &Event<DriverAccumUpdates>,
        _: &mut Context,
    ) -> Result {
        if let Some(query) = self.queries.get_mut(&event.execution_id) {
            query.driver_reported(&event.accum_updates);
        }
        Ok(())
    }

    fn on_sql_execution_end(&mut self, event: &Event<SqlExecutionEnd>, cx: &mut Context) -> Result {
        self.query_ended(event);
        self.publish(cx)
    }

    fn on_query_started(&mut self, event: &Event<QueryStarted>, cx: &mut Context) -> Result {
        self.stream_started(event, cx.event_time());
        self.set_timer(self.totals.last_activity, cx)
    }

    fn on_query_progress(&mut self, event: &Event<QueryProgress>, cx: &mut Context) -> Result {
        self.stream_progressed(&event.progress, cx.event_time());
        self.set_timer(self.totals.last_activity, cx)?;
        self.publish(cx)
    }

    fn on_query_idle(&mut self, event: &Event<QueryIdle>, cx: &mut Context) -> Result {
        self.stream_idled(event, cx.event_time());
        self.publish(cx)
    }

    fn on_query_terminated(&mut self, event: &Event<QueryTerminated>, cx: &mut Context) -> Result {
        self.stream_ended(event, cx.event_time());
        self.publish(cx)
    }
}

impl Doctor {
    fn publish(&mut self, cx: &mut Context) -> Result {
        if !self.findings.has_news() {
            return Ok(());
        }
        let elapsed_ms = self.timeline.elapsed_ms(cx.event_time());
        (self.findings).publish(Moment::Meanwhile, elapsed_ms, &self.thresholds, cx)
    }

    /// Accounts for the time up to `now`. It must precede each change of executors or stages.
    fn advance(&mut self, now: i64) {
        let stages = || self.stages.values();
        let is_waiting = stages().all(|it| it.running.is_empty());
        let load = Load {
            slots: self.cluster.slots(),
            stages: self.stages.len() as f64,
            tasks: stages().map(|it| it.planned_tasks).sum(),
            running_ms: stages().map(|it| it.running_ms(now)).sum(),
            waiting_stage: stages().next().map(|it| &it.origin).filter(|_| is_waiting),
        };
        self.usage.advance(now, &load);
    }

    fn note_activity(&mut self, time: i64) {
        self.totals.last_activity = self.totals.last_activity.max(time);
    }

    /// What hangs sends no event, so it takes a timer to see it.
    fn set_timer(&mut self, now: i64, cx: &mut Context) -> Result {
        if self.is_timer_set || (self.stages.is_empty() && self.streams.is_empty()) {
            return Ok(());
        }
        self.is_timer_set = true;
        // A silence of days takes few checks.
        let period_ms = (self.thresholds.hang_time / CHECKS_PER_HANG_TIME)
            .max(between(self.totals.last_activity, now) / 10.0)
            .max(LEAST_CHECK_MS);
        cx.set_timer("check", now.saturating_add(period_ms as i64))
    }

    fn check_what_runs(&mut self, now: i64) {
        let mut found: Vec<_> = (self.streams.values())
            .filter_map(|it| stream_stalled::check(it, now, &self.thresholds))
            .collect();
        if !self.has_gaps() {
            found.extend(waiting_for_executors::so_far(self));
            let keys: Vec<_> = self.stages.keys().copied().collect();
            for key in keys {
                let stage = &self.stages[&key];
                let hung = hung_task::running(stage, now, &self.facts(&stage.session));
                if let (Some(hung), Some(stage)) = (hung, self.stages.get_mut(&key)) {
                    stage.was_hung = true;
                    found.push(hung);
                }
            }
        }
        found
            .into_iter()
            .for_each(|it| self.findings.update(it, now));
    }

    /// Has the rules look at what never ended.
    pub(crate) fn end_what_runs(&mut self, now: i64) {
        self.advance(now);
        self.pauses
            .end(now, Next::ApplicationEnd, &Origin::default());
        while let Some((key, stage)) = self.stages.pop_first() {
            self.stage_ended(key, stage, false, None, now);
        }
        while let Some((_, job)) = self.jobs.pop_first() {
            let retries = rules::of_retries(&job, &self.facts(&job.session));
            retries
                .into_iter()
                .for_each(|it| self.findings.add(it, now));
        }
        while let Some((_, query)) = self.queries.pop_first() {
            self.check_operators(query, now);
        }
        self.check_what_runs(now);
    }
}
