//! What real logs seldom hold. `tests/all/doctor.rs` has those.

mod advice;
mod bounds;
mod estimates;
mod failures;
mod sizing;

use std::collections::BTreeMap;

use emberbus_sdk::events::*;
use emberbus_sdk::{Context, Event, Listener, Result, Settings};
use serde_json::Value;

use crate::Doctor;

const START: i64 = 1_800_000_000_000;

/// Plays the part of Spark, with one-core executors that are named after their hosts.
struct App {
    doctor: Doctor,
    cx: Context,
    now: i64,
}

impl App {
    fn on(hosts: &[&str]) -> Self {
        let (mut doctor, mut cx) = (Doctor::default(), Context::default());
        doctor.on_start(&Settings::default(), &mut cx).unwrap();
        let mut app = Self {
            doctor,
            cx,
            now: START,
        };
        let start = ApplicationStart {
            time: START,
            ..Default::default()
        };
        app.post(Doctor::on_application_start, start);
        hosts.iter().for_each(|host| app.add_executor(host));
        app
    }

    /// `settings` are pairs such as `a=1 b=2`.
    fn configure(&mut self, version: &str, settings: &str) {
        let name = "SparkListenerLogStart".to_owned();
        let header = serde_json::json!({"Spark Version": version}).to_string();
        self.post(
            Doctor::on_other_event,
            Event::from(SparkEvent { name }).with_json(header),
        );
        let pairs = settings.split(' ').filter_map(|it| it.split_once('='));
        let properties = pairs
            .map(|(key, value)| (key.into(), value.into()))
            .collect();
        let environment = Event::<EnvironmentUpdate>::default().with_spark_properties(properties);
        self.post(Doctor::on_environment_update, environment);
    }

    fn post<T>(
        &mut self,
        callback: fn(&mut Doctor, &Event<T>, &mut Context) -> Result,
        event: impl Into<Event<T>>,
    ) {
        while let Some((name, time)) = self.cx.take_timer(self.now) {
            self.doctor.on_timer(&name, time, &mut self.cx).unwrap();
        }
        self.cx.set_event_time(self.now);
        callback(&mut self.doctor, &event.into(), &mut self.cx).unwrap();
    }

    fn add_executor(&mut self, id: &str) {
        let executor_info = ExecutorInfo {
            host: id.into(),
            total_cores: 1,
            ..Default::default()
        };
        let event = ExecutorAdded {
            time: self.now,
            executor_id: id.into(),
            executor_info,
        };
        self.post(Doctor::on_executor_added, event);
    }

    fn remove_executor(&mut self, id: &str, reason: &str) {
        let event = ExecutorRemoved {
            time: self.now,
            executor_id: id.into(),
            reason: reason.into(),
        };
        self.post(Doctor::on_executor_removed, event);
    }

    /// A query, its job and its stage, all with one id.
    fn start(&mut self, id: i32, call_site: &str) {
        self.start_with(id, call_site, Vec::new(), 0);
    }

    fn start_with(&mut self, id: i32, call_site: &str, plan: Vec<PlanNode>, num_tasks: i32) {
        let query = SqlExecutionStart {
            execution_id: id.into(),
            root_execution_id: id.into(),
            time: self.now,
            description: call_site.into(),
            ..Default::default()
        };
        self.post(
            Doctor::on_sql_execution_start,
            Event::from(query).with_plan(plan),
        );
        let job = JobStart {
            job_id: id,
            time: self.now,
            stage_ids: vec![id],
            ..Default::default()
        };
        let properties = BTreeMap::from([("spark.sql.execution.id".into(), id.to_string())]);
        self.post(
            Doctor::on_job_start,
            Event::from(job).with_properties(properties),
        );
        let stage_info = StageInfo {
            stage_id: id,
            num_tasks,
            ..Default::default()
        };
        self.post(Doctor::on_stage_submitted, StageSubmitted { stage_info });
    }

    /// Runs each host's tasks one after another, and the hosts side by side.
    fn run(&mut self, id: i32, hosts: &[(&str, &[i64])]) {
        let start = self.now;
        for (host, durations) in hosts {
            let mut launch = start;
            for &millis in *durations {
                self.now = self.now.max(launch + millis);
                self.post(Doctor::on_task_end, task(id, host, launch, millis));
                launch += millis;
            }
        }
    }

    fn fail_task(&mut self, id: i32, host: &str, failure: TaskFailure) {
        let event = TaskEnd {
            failure: Some(failure),
            ..task(id, host, self.now, 1000)
        };
        self.now += 1000;
        self.post(Doctor::on_task_end, event);
    }

    fn end(&mut self, id: i32, error: Option<&str>) {
        self.end_with(id, error, &[]);
    }

    /// `totals` are the stage's metrics. Each one's position is its id.
    fn end_with(&mut self, id: i32, error: Option<&str>, totals: &[(&str, i64)]) {
        let totals = (0..).zip(totals).map(|(id, &(name, value))| Accumulable {
            id,
            name: Some(name.into()),
            update: None,
            update_text: None,
            value: Some(value),
            value_text: None,
            internal: false,
            count_failed_values: false,
            metadata: None,
        });
        let error_message = error.map(str::to_owned);
        let stage_info = StageInfo {
            stage_id: id,
            failure_reason: error_message.clone(),
            ..Default::default()
        };
        let completed = Event::from(StageCompleted { stage_info });
        self.post(
            Doctor::on_stage_completed,
            completed.with_accumulables(totals.collect()),
        );
        let job_result = JobResult {
            succeeded: error.is_none(),
            error_message: error_message.clone(),
        };
        self.post(
            Doctor::on_job_end,
            JobEnd {
                job_id: id,
                time: self.now,
                job_result,
            },
        );
        let query = SqlExecutionEnd {
            execution_id: id.into(),
            time: self.now,
            error_message,
        };
        self.post(Doctor::on_sql_execution_end, query);
    }

    /// Returns the last record of each finding, in the order of their ids.
    fn stop(&mut self) -> Vec<Value> {
        self.cx.set_event_time(self.now);
        self.doctor.on_stop(&mut self.cx).unwrap();
        let records = self.cx.emitted("finding").into_iter();
        let by_id: BTreeMap<_, _> = records.map(|it| (it["id"].as_u64(), it)).collect();
        by_id.into_values().collect()
    }

    fn diagnosis(&self) -> Value {
        self.cx.emitted("diagnosis").pop().unwrap()
    }

    fn snapshot(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        ciborium::into_writer(&self.doctor, &mut bytes).unwrap();
        bytes
    }
}

fn task(stage_id: i32, host: &str, launch_time: i64, millis: i64) -> TaskEnd {
    TaskEnd {
        stage_id,
        task_info: TaskInfo {
            executor_id: host.into(),
            host: host.into(),
            launch_time,
            finish_time: launch_time + millis,
            ..Default::default()
        },
        task_metrics: TaskMetrics {
            executor_run_time: millis,
            ..Default::default()
        },
        ..Default::default()
    }
}

fn exception(trace: &str) -> TaskFailure {
    TaskFailure {
        reason: "ExceptionFailure".into(),
        full_stack_trace: Some(trace.into()),
        ..Default::default()
    }
}

fn rules(findings: &[Value]) -> Vec<&str> {
    findings
        .iter()
        .map(|it| it["rule"].as_str().unwrap())
        .collect()
}
