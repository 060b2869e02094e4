//! A listener that folds all it sees into one digest, and misbehaves on request.
//!
//! An event asks for a [`deed`] by a first key `"deed"`, which is done in `on-event`, or
//! `"late deed"`, which is done in the last callback of a task's end or a query's. The settings
//! named after the calls of the lifecycle ask for one there. Either way a record is emitted
//! first, so that a trap has something to undo.

#![forbid(unsafe_code)]

mod declared;
mod deed;

use std::hash::{DefaultHasher, Hash, Hasher};

use emberbus_sdk::events::{
    EventsDropped, ExecutorExcluded, JobStart, QueryExecution, SparkEvent, TaskEnd, TaskStart,
};
use emberbus_sdk::{Context, Event, Listener, Result, Settings, export_listener};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::json;

#[derive(Default, Serialize, Deserialize)]
struct Unruly {
    events: u64,
    digest: u64,
    /// Whether it emits only at the end.
    quiet: bool,
    /// Whether it emits each event's JSON, and what else it is given.
    echo: bool,
    /// Whether it does without `on-event`, and lets out only some of its digests.
    tasks_only: bool,
    first_job: Option<Event<JobStart>>,
    on_events_dropped: Option<String>,
    on_stop: Option<String>,
    snapshot_deeds: SnapshotDeeds,
}

#[derive(Default)]
struct SnapshotDeeds {
    snapshot: Option<String>,
    restore: Option<String>,
}

impl Serialize for SnapshotDeeds {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        deed::commit(self.snapshot.as_deref(), &mut Context::default())
            .map_err(ser::Error::custom)?;
        (&self.snapshot, &self.restore).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SnapshotDeeds {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let (snapshot, restore): (_, Option<String>) = Deserialize::deserialize(deserializer)?;
        deed::commit(restore.as_deref(), &mut Context::default()).map_err(de::Error::custom)?;
        Ok(Self { snapshot, restore })
    }
}

impl Unruly {
    fn absorb(&mut self, topic: &str, value: impl Hash, cx: &mut Context) -> Result {
        let mut hasher = DefaultHasher::new();
        let random = wasip2::random::random::get_random_u64();
        (self.digest, value, random, cx.event_time()).hash(&mut hasher);
        self.digest = hasher.finish();
        if self.tasks_only && !self.digest.is_multiple_of(8) {
            return Ok(());
        }
        cx.add_to_counter("calls", &[("topic", topic)], 1.0)?;
        if self.quiet {
            return Ok(());
        }
        cx.emit(topic, &self.digest)
    }

    fn end_query(&mut self, query: &Event<QueryExecution>, cx: &mut Context) -> Result {
        self.absorb("query", (&query.error_message, query.plan()?.len()), cx)?;
        if self.echo {
            let details = json!({
                "function": query.function_name,
                "duration_ns": query.duration_ns,
                "error": query.error_message,
                "plans": [
                    query.logical_plan_json()?,
                    query.analyzed_plan_json()?,
                    query.executed_plan_json()?,
                ],
            });
            cx.emit("query-details", &details)?;
        }
        deed::commit(asked("late deed", &query.json()?), cx)
    }
}

fn asked<'a>(key: &str, json: &'a str) -> Option<&'a str> {
    let rest = json.strip_prefix("{\"")?.strip_prefix(key)?;
    rest.strip_prefix("\":\"")?.split('"').next()
}

impl Listener for Unruly {
    fn on_start(&mut self, settings: &Settings, cx: &mut Context) -> Result {
        let setting = |key| settings.get(key).map(str::to_owned);
        self.quiet = settings.parse("quiet")?.unwrap_or(false);
        self.echo = settings.parse("echo")?.unwrap_or(false);
        self.tasks_only = settings.parse("tasks-only")?.unwrap_or(false);
        if self.tasks_only {
            emberbus_sdk::bindings::emberbus::listener::host::unsubscribe("on-event");
        }
        self.on_events_dropped = setting("on-events-dropped");
        self.on_stop = setting("on-stop");
        self.snapshot_deeds = SnapshotDeeds {
            snapshot: setting("snapshot"),
            restore: setting("restore"),
        };
        self.absorb("start", (), cx)?;
        if let Some(text) = settings.get("declare") {
            declared::emit(text, cx)?;
        }
        deed::commit(settings.get("on-start"), cx)
    }

    fn on_event(&mut self, event: &Event<SparkEvent>, cx: &mut Context) -> Result {
        let json = event.json()?;
        self.events += 1;
        self.absorb("event", &json, cx)?;
        if self.echo {
            cx.emit("json", &json)?;
        }
        match (asked("deed", &json), &self.first_job) {
            (Some("stale-part"), Some(job)) => job.properties().map(drop),
            (deed, _) => deed::commit(deed, cx),
        }
    }

    fn on_job_start(&mut self, event: &Event<JobStart>, cx: &mut Context) -> Result {
        self.first_job.get_or_insert_with(|| event.clone());
        if self.echo {
            cx.emit("properties", &event.properties()?)?;
        }
        Ok(())
    }

    fn on_task_start(&mut self, event: &Event<TaskStart>, cx: &mut Context) -> Result {
        if !self.tasks_only {
            return Ok(());
        }
        self.absorb("task-start", format!("{event:?}"), cx)?;
        deed::commit(asked("late deed", &event.json()?), cx)
    }

    fn on_task_end(&mut self, event: &Event<TaskEnd>, cx: &mut Context) -> Result {
        let record = self.tasks_only.then(|| format!("{event:?}"));
        self.absorb("task", (event.accumulables()?.len(), record), cx)?;
        deed::commit(asked("late deed", &event.json()?), cx)
    }

    fn on_timer(&mut self, name: &str, time: i64, cx: &mut Context) -> Result {
        cx.emit("timer", &(name, time, self.digest))
    }

    fn on_executor_excluded(
        &mut self,
        event: &Event<ExecutorExcluded>,
        cx: &mut Context,
    ) -> Result {
        cx.emit("excluded", &event.executor_id)
    }

    fn on_other_event(&mut self, event: &Event<SparkEvent>, cx: &mut Context) -> Result {
        cx.emit("other", &event.name)
    }

    fn on_query_success(&mut self, query: &Event<QueryExecution>, cx: &mut Context) -> Result {
        self.end_query(query, cx)
    }

    fn on_query_failure(&mut self, query: &Event<QueryExecution>, cx: &mut Context) -> Result {
        cx.emit("failed-query", &query.execution_id)?;
        self.end_query(query, cx)
    }

    fn on_events_dropped(&mut self, dropped: &EventsDropped, cx: &mut Context) -> Result {
        cx.emit("dropped", dropped)?;
        deed::commit(self.on_events_dropped.as_deref(), cx)
    }

    fn on_stop(&mut self, cx: &mut Context) -> Result {
        cx.emit(
            "total",
            &json!({"events": self.events, "digest": self.digest}),
        )?;
        deed::commit(self.on_stop.as_deref(), cx)
    }
}

export_listener!(Unruly);
