//! Which calls an event makes, and the author's view of them.

use serde_json::json;

use super::{ETL, Harness, UNRULY, load, on_topic, scratch_with_unruly};

#[test]
fn an_exclusion_is_called_once_whichever_forms_the_log_holds() {
    let form = |form: &str, id: &str| {
        let name = format!("org.apache.spark.scheduler.SparkListenerExecutor{form}");
        json!({"Event": name, "time": 5, "executorId": id, "taskFailures": 2}).to_string()
    };
    let lines = [
        form("Blacklisted", "1"),
        form("Excluded", "1"),
        form("Blacklisted", "2"),
        form("Excluded", "3"),
    ];
    let records = Harness::started(&load(&UNRULY, &[]), &[])
        .post(lines)
        .stop();
    assert_eq!(
        on_topic("excluded", &records),
        [r#""1""#, r#""2""#, r#""3""#]
    );
    assert_eq!(on_topic("event", &records).len(), 4);
    assert!(on_topic("other", &records).is_empty());
}

#[test]
fn unknown_events_and_misfits_reach_on_other_event() {
    let lines = [
        r#"{"Event":"com.acme.Audit"}"#,
        r#"{"Event":"SparkListenerJobStart","Job ID":"seven"}"#,
    ];
    let records = Harness::started(&load(&UNRULY, &[]), &[])
        .post(lines)
        .stop();
    assert_eq!(
        on_topic("other", &records),
        [r#""com.acme.Audit""#, r#""SparkListenerJobStart""#]
    );
}

#[test]
fn each_query_of_a_real_log_ends_in_success_or_failure() {
    let records = Harness::started(&load(&UNRULY, &[]), &[])
        .post(&*ETL)
        .stop();
    assert_eq!(on_topic("query", &records).len(), 44);
    assert_eq!(on_topic("failed-query", &records), ["30", "40", "41"]);
}

#[test]
fn a_setting_that_nothing_reads_is_a_warning() {
    let run = scratch_with_unruly().run("replay app -l unruly.wasm --set unruly.quite=true");
    run.exits(0).says("unruly: the setting `quite` is not used");
}

#[test]
fn inspect_lists_only_the_callbacks_that_the_author_wrote() {
    let scratch = scratch_with_unruly();
    let inspection = &scratch
        .run("inspect executors --format json")
        .exits(0)
        .records()[0];
    assert_eq!(
        *inspection,
        json!({
            "interface_version": "1.1.0",
            "size": emberbus::stock::EXECUTORS.bytes().len(),
            "snapshots": true,
            "callbacks": ["on-executor-added", "on-executor-removed"],
            "imports": ["emberbus:listener/host@1.1.0", "emberbus:packed/source@1.0.0"],
        })
    );
    let text = scratch.run("inspect unruly.wasm").exits(0).stdout;
    assert!(
        text.contains("on-query-failure") && text.contains("wasi:random/random@0.2"),
        "{text}"
    );
    assert!(!text.contains("on-job-end"));
}

#[test]
fn the_profile_shows_each_callback_beside_its_limits_and_leaves_the_results_alone() {
    let scratch = scratch_with_unruly();
    let flags = "replay etl --format json -l unruly.wasm --limit unruly.fuel-per-byte=0";
    let run = scratch
        .run(&format!("{flags} --profile"))
        .exits(0)
        .says("of 256.0 MiB")
        .says(r#"calls{topic="task"}"#);
    let row = run
        .stderr
        .lines()
        .find(|line| line.contains("on-task-end"))
        .unwrap();
    let cells: Vec<_> = row.split_whitespace().collect();
    assert_eq!((cells[1], cells[4]), ("96", "1,000,000,000"), "{row}");
    assert!(!run.stderr.contains("on-job-end"));
    assert!(run.stdout == scratch.run(flags).stdout);
}
