//! The packed path gives what the typed path gives, wherever its batches begin and end.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use emberbus::bus::{Bus, BusConfig, Capacity, Listener};
use emberbus::events::Event;
use emberbus::sandbox::{Component, Stats};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{ETL, UNRULY, asking, load};

const PATIENCE: Duration = Duration::from_secs(120);
const FAILED_TASK: &str = r#""Reason":"FetchFailed","Shuffle ID":7,"Message":"größe",
    "Block Manager Address":{"Executor ID":"3","Host":"node","Port":1}"#;

/// The same listener, whose packed export has a name that the host does not know.
static TYPED: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let (mut bytes, name) = (UNRULY.clone(), b"emberbus:packed/sink");
    for at in 0..bytes.len() {
        if bytes[at..].starts_with(name) {
            bytes[at + name.len() - 1] = b'g';
        }
    }
    bytes
});

/// All that two copies of a listener on one queue let out, in its order, and the figures of one.
fn run(component: &Component, lines: &[String], capacity: usize) -> (Vec<String>, Stats) {
    let bus = Bus::new(BusConfig::default().capacity(Capacity::default().events(capacity)));
    let seen = Arc::new(Mutex::new(Vec::new()));
    let sandboxes = ["first", "second"].map(|name| {
        let (records, faults) = (Arc::clone(&seen), Arc::clone(&seen));
        let sandbox = (component.sandbox(name).setting("tasks-only", "true"))
            .on_record(move |it| records.lock().unwrap().push(format!("{name} {it:?}")))
            .on_fault(move |it| {
                let fault = (name, it.callback(), it.event_number(), it.cause());
                faults.lock().unwrap().push(format!("{fault:?}"));
            })
            .build();
        bus.add(name, sandbox.clone()).unwrap();
        sandbox
    });
    bus.start().unwrap();
    let events = Vec::from_iter(lines.iter().map(|it| Event::from_json(it.clone()).unwrap()));
    bus.post_batch(events, PATIENCE).unwrap();
    bus.stop(PATIENCE).unwrap();

    let mut seen = seen.lock().unwrap().clone();
    for it in bus.metrics().listeners {
        let counts = (it.delivered, it.not_subscribed, it.dropped, it.errors);
        seen.push(format!("{} {counts:?}", it.name));
    }
    (seen, sandboxes[0].stats())
}

/// The real log with each task's events five times, so that there are long runs of them.
fn log_with(deeds: &BTreeMap<usize, &str>) -> Vec<String> {
    let mut lines = Vec::new();
    let mut tasks = 0;
    for line in ETL.iter() {
        if !line.contains(r#""Event":"SparkListenerTask"#) {
            lines.push(line.clone());
            continue;
        }
        for _ in 0..5 {
            tasks += 1;
            lines.push(match deeds.get(&tasks) {
                Some(&"failed task") => line.replace(r#""Reason":"Success""#, FAILED_TASK),
                Some(deed) => asking("late deed", deed, line),
                None => line.clone(),
            });
        }
    }
    lines
}

fn deeds() -> impl Strategy<Value = BTreeMap<usize, &'static str>> {
    const DEEDS: &[&str] = &[
        "panic",
        "loop",
        "sudden-growth",
        "error",
        "random",
        "sleep",
        "timer",
        "failed task",
    ];
    prop::collection::btree_map(1..960_usize, prop::sample::select(DEEDS), 1..25)
}

proptest! {
    #![proptest_config(Config { cases: 6, rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..Config::default() })]

    #[test]
    fn both_paths_give_the_same_records_and_faults(
        mut deeds in deeds(),
        removed_at in 700..1400_usize,
        journal in prop::sample::select(&["64KiB", "1MiB", "32MiB"][..]),
    ) {
        deeds.insert(removed_at, "remove");
        let lines = log_with(&deeds);
        let limits = [("journal", journal), ("fuel", "20000000"), ("traps", "30")];
        let (typed, typed_stats) = run(&load(&TYPED, &limits), &lines, 10_000);
        let packed = load(&UNRULY, &limits);
        let (batched, stats) = run(&packed, &lines, 10_000);

        prop_assert!(typed.len() > 100);
        prop_assert_eq!(&batched, &typed);
        prop_assert_eq!(&stats.metrics, &typed_stats.metrics);
        prop_assert_eq!((stats.traps, stats.errors), (typed_stats.traps, typed_stats.errors));
        prop_assert_ne!(stats.fuel, typed_stats.fuel, "one path was taken twice");
        // A queue this short hands over one event at a time.
        prop_assert_eq!(run(&packed, &lines, 16), (batched, stats));
    }
}

#[test]
fn only_a_listener_with_the_export_is_given_batches() {
    let reads_ahead = |bytes| load(bytes, &[]).sandbox("guest").build().reads_ahead();
    assert_eq!((reads_ahead(&UNRULY), reads_ahead(&TYPED)), (true, false));
}
