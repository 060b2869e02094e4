//! The shared cases and public logs, each with what its folder or its known history expects.

use serde_json::{Value, json};

use super::{Report, replay, text};
use crate::support::shared;

const MINUTE: f64 = 60_000.0;

fn case(name: &str) -> Option<Report> {
    public(&format!("../cases/{name}/events.zstd"))
}

fn public(path: &str) -> Option<Report> {
    Some(Report::of(&shared(&format!("corpus/{path}"))?, &[]))
}

fn minutes(finding: &Value) -> f64 {
    (finding["timeAtStakeMs"].as_f64().unwrap() / MINUTE).round()
}

#[track_caller]
fn assert_says(finding: &Value, field: &str, parts: &[&str]) {
    for part in parts {
        assert!(text(&finding[field]).contains(part), "{part} in {finding}");
    }
}

#[test]
fn a_stage_waits_for_executors() {
    let Some(report) = case("waits-for-executors") else {
        return;
    };
    assert_eq!(report.rules(), ["waiting-for-executors"]);
    let finding = &report.findings[0];
    assert_eq!(
        (minutes(finding), &finding["place"]["stageId"]),
        (12.0, &json!(0))
    );
    assert_says(finding, "advice", &["queue", "quota"]);
}

#[test]
fn a_task_never_ends() {
    let Some(report) = case("task-never-ends") else {
        return;
    };
    assert_eq!(report.rules(), ["hung-task"]);
    assert_says(
        &report.findings[0],
        "title",
        &["Task 5 of stage 0", "40.0 min"],
    );
    // A copy would need another host.
    assert_eq!(report.findings[0]["settings"], json!([]));
}

#[test]
fn a_spill_comes_from_one_key() {
    let Some(report) = case("spill-from-one-key") else {
        return;
    };
    // The task seemed to hang on the way, and that finding has become the skew.
    assert_eq!(report.rules(), ["data-skew", "spill"]);
    assert_says(&report.findings[1], "title", &["1 of 16 tasks", "skew"]);
    assert_eq!(report.diagnosis["settings"], json!([]));
}

#[test]
fn a_window_runs_in_one_task() {
    let Some(report) = case("window-in-one-task") else {
        return;
    };
    assert_eq!(report.rules(), ["unpartitioned-window"]);
    assert_eq!(report.findings[0]["place"]["stageId"], 2);
    assert_says(&report.findings[0], "title", &["PARTITION BY", "8.5 min"]);
}

#[test]
fn gzip_cannot_be_split() {
    let Some(report) = case("gzip-cannot-be-split") else {
        return;
    };
    assert_eq!(report.rules(), ["unsplittable-file"]);
    assert_says(
        &report.findings[0],
        "title",
        &["6.0 GiB", "calls.csv.gz", "gzip"],
    );
    assert_eq!(report.findings[0]["settings"], json!([]));
}

#[test]
fn files_are_scanned_three_times() {
    let Some(report) = case("scanned-three-times") else {
        return;
    };
    assert_eq!(report.rules(), ["repeated-scan"]);
    assert_says(
        &report.findings[0],
        "title",
        &["1.8 GiB", "/data/thrice/sales", "3 times"],
    );
    assert_eq!(minutes(&report.findings[0]), 6.0);
}

#[test]
fn a_stream_that_died_fails_the_pipeline() {
    let Some(log) = shared("cases/stream-died/events.zstd") else {
        return;
    };
    let report = Report::of(&log, &[]);
    assert_eq!(report.rules(), ["stream-died"]);
    assert_says(
        &report.findings[0],
        "title",
        &["ingest", "[1] sources", "[2] sources"],
    );
    replay(&log, &["--fail-on", "error"]).exits(4);
}

#[test]
fn streams_fall_behind() {
    for (name, parts) in [
        (
            "stream-falls-behind",
            ["scoring", "41.4 s and 100 rows", "1,000 rows"],
        ),
        (
            "kafka-backlog-grows",
            ["payments", "from 200 to 3,000", "15 batches"],
        ),
    ] {
        let Some(report) = case(name) else { return };
        let finding = report.only("stream-behind");
        assert_eq!(finding["severity"], "warning");
        assert_says(finding, "title", &parts);
    }
}

#[test]
fn a_databricks_job_pauses_on_the_driver() {
    let Some(report) = public("vendors/databricks-rollover.zip") else {
        return;
    };
    let finding = &report.findings[0];
    assert_says(
        finding,
        "title",
        &["52.6 min of it at the end of this query"],
    );
    assert_eq!(finding["place"]["queryId"], 5);
    assert_says(&report.findings[1], "advice", &["repartition(1)"]);
}

#[test]
fn a_folder_of_gzip_files_is_known_without_their_names() {
    let Some(report) = public("vendors/databricks.zip") else {
        return;
    };
    let mut titles = report.findings.iter().map(|it| text(&it["title"]));
    assert!(titles.any(|it| it.contains("airlinedelay/gz for") && it.contains("cannot be split")));
    assert_eq!(report.diagnosis["settings"], json!([]));
}

#[test]
fn work_outside_sql_reads_the_same_input_three_times() {
    let Some(report) = public("vendors/emr.zip") else {
        return;
    };
    assert_eq!(
        report.findings[0]["title"],
        "The same 149 GiB were read 3 times"
    );
    assert_eq!(report.findings[0]["severity"], "warning");
}

#[test]
fn a_join_makes_billions_of_rows_and_the_heap_is_half_used() {
    let Some(report) = public("rapids/nds_q72_dataproc_2_2.zstd") else {
        return;
    };
    assert_eq!(report.rules(), ["exploding-join"]);
    assert_eq!(
        report.findings[0]["evidence"]["outputRows"],
        5_241_443_564_i64
    );
    assert_eq!(
        report.diagnosis["settings"],
        json!([{"key": "spark.executor.memory", "current": "40G", "proposed": "21g"}])
    );
    let rows = report.sizing["whatIf"].as_array().unwrap().iter();
    let cores: Vec<_> = rows.map(|it| it["cores"].as_u64().unwrap()).collect();
    assert_eq!(cores, [32, 64, 96, 128, 192, 256, 512]);
}

#[test]
fn a_shell_keeps_almost_no_core_busy() {
    let Some(report) = public("rapids/jdbc_eventlog.zstd") else {
        return;
    };
    assert_eq!(report.rules(), ["idle-executors"]);
    let keys = report.diagnosis["settings"].as_array().unwrap().iter();
    // Spark 3.1 does not track shuffle data by default.
    assert_eq!(
        keys.map(|it| text(&it["key"])).collect::<Vec<_>>(),
        [
            "spark.dynamicAllocation.enabled",
            "spark.dynamicAllocation.shuffleTracking.enabled"
        ]
    );
    assert_eq!(report.sizing["neededMemoryBytes"], Value::Null);
    assert_says(&report.sizing, "memoryNote", &["too few samples"]);
}
