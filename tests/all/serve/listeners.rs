//! `emberbus listeners`, on a server with an application open.

use serde_json::json;

use super::*;
use crate::cli::scratch::{EMIT_JOB, Run, job_ends};
use crate::sandbox::scratch_with_unruly;

pub(super) fn listeners(scratch: &Scratch, served: &Served, arguments: &str) -> Run {
    scratch.run(&format!("listeners {arguments} --url {}", served.url()))
}

#[test]
fn a_reload_keeps_the_state_and_a_failed_one_changes_nothing() {
    let scratch = scratch_with_unruly();
    let served = Served::start(&scratch, "-l unruly.wasm");
    let run = |arguments| listeners(&scratch, &served, arguments);
    served.deliver("a", 0, false, &etl(0..100));
    run("reload unruly.wasm").exits(0).says("changed: 1");
    served.deliver("a", 1, false, &etl(100..200));
    // It cannot read the other's snapshot.
    run("reload unruly=status")
        .exits(1)
        .says("goes on unchanged");
    served.deliver("a", 2, true, &etl(200..ETL.len()));
    served.deliver("b", 0, true, &etl(0..ETL.len()));

    for app in ["a", "b"] {
        assert_eq!(served.await_state(app, "ended")["incomplete"], false);
        let mut own = records(&scratch, "unruly");
        own.retain(|it| it["app"] == app);
        assert_eq!(column(&own, "data"), replayed(&scratch));
    }
}

#[test]
fn one_that_is_added_or_removed_midway_is_marked_incomplete() {
    let scratch = Scratch::new();
    scratch.probe("probe.wasm", EMIT_JOB);
    let served = Served::start(&scratch, "-l status");
    let run = |arguments| listeners(&scratch, &served, arguments);
    served.deliver("a", 0, false, &job_ends(0..2));
    run("add probe.wasm@own --set probe.hello=1").exits(0);
    served.deliver("a", 1, false, &job_ends(2..5));
    run("remove probe").exits(0);
    served.deliver("a", 2, false, &job_ends(5..6));
    run("add probe.wasm").exits(0);
    served.deliver("a", 3, true, &job_ends(6..7));

    let accounts = &served.await_state("a", "ended")["listeners"];
    assert_eq!(
        column(accounts.as_array().unwrap(), "incomplete"),
        [false, true]
    );
    let emitted = records(&scratch, "probe");
    assert_eq!(
        column(&emitted, "topic"),
        ["hello", "job", "job", "job", "job"]
    );
    assert_eq!(column(&emitted, "seq"), [0, 1, 2, 3, 4]);
    let listed = &run("list --format json").exits(0).records()[0]["listeners"][1];
    assert_eq!(
        (&listed["name"], &listed["delivered"]),
        (&"probe".into(), &4.into())
    );
    let table = run("list").exits(0).stdout;
    assert!(
        table
            .lines()
            .nth(1)
            .unwrap()
            .starts_with("status    appStatus"),
        "{table}"
    );
}

#[test]
fn a_sender_is_told_what_no_listener_takes_unless_the_log_is_stored() {
    let (blocks, heartbeats) = (
        "SparkListenerBlockUpdated",
        "SparkListenerExecutorMetricsUpdate",
    );
    let scratch = scratch_with_probe();
    let served = Served::start(&scratch, "-l probe.wasm");
    let unwanted = || served.post("a", "", &job_ends(0..1)).is(200).json()["unwanted"].take();
    assert_eq!(unwanted(), json!([blocks, heartbeats]));

    // An SDK's listener gives up a callback when that is first called.
    let update = json!({"Event": blocks, "Block Updated Info": {
        "Block Manager ID": {"Executor ID": "1", "Host": "h", "Port": 1},
        "Block ID": "rdd_1_1",
        "Storage Level": {"Use Disk": false, "Use Memory": true, "Deserialized": true, "Replication": 1},
        "Memory Size": 1,
        "Disk Size": 0,
    }});
    listeners(&scratch, &served, "add doctor").exits(0);
    served.post("a", "", &update.to_string()).is(200);
    eventually("only heartbeats are wanted", || {
        unwanted() == json!([blocks])
    });
    listeners(&scratch, &served, "reload probe=status").exits(0);
    assert_eq!(unwanted(), Value::Null);
    served.server.drain();

    let storing = Served::start(&scratch, PROBING);
    assert_eq!(
        storing.deliver("b", 0, false, &job_ends(0..1))["unwanted"],
        Value::Null
    );
}

#[test]
fn mistakes_are_explained() {
    let scratch = Scratch::new();
    let served = Served::start(&scratch, "-l status");
    let run = |arguments| listeners(&scratch, &served, arguments);
    run("add status").exits(1).says("reload it");
    run("remove other").exits(1).says("no listener is named");
    run("reload executors")
        .exits(1)
        .says("no listener is named");
    run("reload status@q").exits(2).says("keeps the queue");
    run("add executors --limit executors.speed=1")
        .exits(1)
        .says("there is no limit");
    run("add executors --set other.a=1")
        .exits(2)
        .says("is named `executors`");
    run("add doctor --set doctor.gc-share=ten")
        .exits(1)
        .says("on-start failed");
    let listed = &run("list --format json").records()[0]["listeners"];
    assert_eq!(column(listed.as_array().unwrap(), "name"), ["status"]);

    let add = |name, body: &'static str| {
        let path = format!("/api/v1/listeners/{name}");
        send(served.request(Method::POST, &path).body(body))
    };
    add("script", "from emberbus import SparkListener").refuses(400, "bad_listener", "build");
    add("emberbus", "").refuses(400, "bad_request", "reserved");
    add("a%20b", "").refuses(400, "bad_request", "letters, digits");

    let url = served.url();
    served.server.drain();
    let absent = scratch.run(&format!("listeners list --url {url}"));
    absent.exits(1).says("start `emberbus serve`");
}
