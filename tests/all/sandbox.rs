//! Real components that do their worst, and what the sandbox makes of it.

mod clock;
mod interface;
mod loading;
mod misbehaving;
mod packed;
mod recovery;
mod reload;
mod secrets;
mod timers;

use std::fs;
use std::sync::{Arc, LazyLock, Mutex};

use emberbus::bus::Listener;
use emberbus::events::Event;
use emberbus::sandbox::{Component, Limits, Record, Runtime, Sandbox};

use crate::cli::scratch::{Run, Scratch};
use crate::support;

/// The listener in `tests/guests/rust`, which says there how to ask it for a deed.
static UNRULY: LazyLock<Vec<u8>> = LazyLock::new(|| build("tests/guests/rust"));

/// The listener in `tests/guests/alarm`.
static ALARM: LazyLock<Vec<u8>> = LazyLock::new(|| build("tests/guests/alarm"));

fn build(folder: &str) -> Vec<u8> {
    let scratch = Scratch::new();
    let mut build = support::emberbus_with_rust();
    build.arg("build").arg(support::root().join(folder));
    build.arg("-o").arg(scratch.path("guest.wasm"));
    Run::from(build.output().unwrap()).exits(0);
    fs::read(scratch.path("guest.wasm")).unwrap()
}

pub(crate) fn scratch_with_alarm() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("alarm.wasm", &*ALARM);
    scratch
}

/// A job's end at this time, with further keys that give `alarm` its orders.
pub(crate) fn event_at(time: i64, orders: serde_json::Value) -> String {
    let mut event = serde_json::json!({
        "Event": "SparkListenerJobEnd", "Job ID": 0, "Completion Time": time,
        "Job Result": {"Result": "JobSucceeded"},
    });
    (event.as_object_mut().unwrap()).extend(orders.as_object().unwrap().clone());
    format!("{event}\n")
}

/// The lines of a real log.
pub(crate) static ETL: LazyLock<Vec<String>> = LazyLock::new(|| {
    let log = support::root().join("tests/logs/etl-spark-4.3");
    let events = emberbus::eventlog::discover(log).logs.remove(0).open();
    events
        .map(|logged| logged.unwrap().event.json().to_owned())
        .collect()
});

pub(crate) fn scratch_with_unruly() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("unruly.wasm", &*UNRULY);
    scratch
}

/// The event, asking for a deed under `key`.
pub(crate) fn asking(key: &str, deed: &str, event: &str) -> String {
    format!(r#"{{"{key}":"{deed}",{}"#, &event[1..])
}

/// The real log, in which some events, by number, ask for a deed.
fn etl_with(deed: &str, numbers: impl IntoIterator<Item = usize>) -> String {
    let mut lines = ETL.clone();
    for number in numbers {
        lines[number - 1] = asking("deed", deed, &lines[number - 1]);
    }
    lines.join("\n")
}

fn load(component: &[u8], limits: &[(&str, &str)]) -> Component {
    static RUNTIME: LazyLock<Runtime> =
        LazyLock::new(|| Runtime::with_cache(support::cache("emberbus")));
    let mut all = Limits::default();
    limits
        .iter()
        .for_each(|(key, value)| all.set(key, value).unwrap());
    RUNTIME.load(component, &all).unwrap()
}

/// A sandbox that keeps its records, and can be called without a bus.
struct Harness {
    sandbox: Sandbox,
    records: Arc<Mutex<Vec<Record>>>,
    posted: u64,
}

impl Harness {
    fn new(component: &Component, settings: &[(&str, &str)]) -> Self {
        let records = Arc::new(Mutex::new(Vec::new()));
        let kept = Arc::clone(&records);
        let builder = component
            .sandbox("guest")
            .on_record(move |record| kept.lock().unwrap().push(record));
        let builder = settings.iter().fold(builder, |builder, &(key, value)| {
            builder.setting(key, value)
        });
        Self {
            sandbox: builder.build(),
            records,
            posted: 0,
        }
    }

    fn started(component: &Component, settings: &[(&str, &str)]) -> Self {
        let mut harness = Self::new(component, settings);
        harness.sandbox.on_start().unwrap();
        harness
    }

    fn post(&mut self, lines: impl IntoIterator<Item: AsRef<str>>) -> &mut Self {
        for line in lines {
            self.posted += 1;
            let event = Event::from_json(line.as_ref().to_owned()).unwrap();
            self.sandbox.on_event(&event, self.posted).unwrap();
        }
        self
    }

    fn stop(&mut self) -> Vec<Record> {
        self.sandbox.on_stop().unwrap();
        self.records.lock().unwrap().clone()
    }
}

fn on_topic<'a>(topic: &str, records: &'a [Record]) -> Vec<&'a str> {
    let records = records.iter().filter(|record| record.topic == topic);
    records.map(|record| record.json.as_str()).collect()
}
