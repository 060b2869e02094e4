//! Each rule fires where its problem is, and nowhere else.

use serde_json::json;

use super::{Report, sample, text};
use crate::support::shared;

/// The descriptions are those that `tests/workloads/ailing.py` gives to its problems.
#[test]
fn each_problem_of_the_ailing_workload_gets_its_own_rule_and_no_other() {
    let report = Report::of(&sample("ailing-spark-4.3"), &[]);
    let mut found: Vec<_> = (report.findings.iter())
        .map(|it| (text(&it["rule"]), text(&it["place"]["description"])))
        .collect();
    found.sort_unstable();
    assert_eq!(
        found,
        [
            ("data-skew", "one hot key"),
            ("exploding-join", "join on a repeated key"),
            ("failed-tasks", "a retry"),
            ("gc-pressure", "build large arrays"),
            ("job-failed", "run out of memory"),
            ("large-broadcast", "broadcast a large table"),
            ("out-of-memory", "run out of memory"),
            ("oversized-partitions", "sort in one partition"),
            ("query-failed", "a table that is not there"),
            ("small-files-read", "read small files"),
            ("small-files-written", "write small files"),
            ("spill", "sort in one partition"),
            ("straggler", "one slow task"),
            ("tiny-tasks", "tiny tasks"),
        ]
    );
    assert!(
        report
            .findings
            .iter()
            .all(|it| !text(&it["advice"]).is_empty())
    );
    let stakes = report
        .findings
        .iter()
        .map(|it| it["timeAtStakeMs"].as_i64().unwrap());
    assert!(stakes.rev().is_sorted());

    // These follow from the workload's code.
    assert_eq!(
        report.only("exploding-join")["evidence"],
        json!({"leftRows": 60_000, "rightRows": 20_000, "outputRows": 600_000_000})
    );
    assert_eq!(report.only("small-files-read")["evidence"]["files"], 1500);
    assert_eq!(report.only("tiny-tasks")["evidence"]["tasks"], 3000);
    assert_eq!(report.only("job-failed")["evidence"]["failedAttempts"], 2);
    let slept = report.only("failed-tasks")["timeAtStakeMs"]
        .as_i64()
        .unwrap();
    assert!((7000..7500).contains(&slept), "{slept}");
}

#[test]
fn thresholds_are_settings() {
    let raised = [
        "doctor.skew-ratio=100",
        "doctor.spill-size=1GiB",
        "doctor.gc-share=50%",
        "doctor.tiny-task-count=5000",
        "doctor.partition-size=1GiB",
        "doctor.small-file-size=100",
        "doctor.broadcast-size=1GiB",
        "doctor.join-ratio=10000",
    ];
    let report = Report::of(&sample("ailing-spark-4.3"), &raised);
    let rules: Vec<_> = report.findings.iter().map(|it| text(&it["rule"])).collect();
    assert_eq!(
        rules,
        [
            // The one partition is no longer too large, but still only one.
            "few-tasks",
            "failed-tasks",
            "job-failed",
            "out-of-memory",
            "query-failed"
        ]
    );
}

#[test]
fn a_driver_that_works_alone_is_found_with_the_stage_that_waited() {
    let report = Report::of(&sample("driver_bound-spark-3.5"), &[]);
    let finding = report.only("driver-time");
    let pause = finding["evidence"]["longestPauseMs"].as_i64().unwrap();
    assert!((125_000..128_000).contains(&pause), "{pause}");
    assert!(text(&finding["place"]["callSite"]).starts_with("count at "));
    assert_eq!(finding["severity"], "warning");
    assert_eq!(report.findings.len(), 1);
}

#[test]
fn a_slow_host_is_found_on_a_real_cluster() {
    let Some(log) = shared("corpus/vendors/databricks.zip") else {
        return;
    };
    // No public log has a host that is twice as slow as the others.
    let report = Report::of(&log, &["doctor.slow-host-ratio=1.75"]);
    assert_eq!(report.only("slow-host")["place"]["host"], "10.77.255.181");
}

#[test]
fn healthy_applications_have_no_findings() {
    let logs = [
        // A notebook that waits between its commands.
        "rapids/db_subExecution_id.zstd",
        "rapids/db_sim_eventlog",
        "spark/sql-events/local-1596020211915",
    ];
    for log in logs
        .iter()
        .filter_map(|log| shared(&format!("corpus/{log}")))
    {
        let findings = Report::of(&log, &[]).findings;
        assert!(findings.is_empty(), "{}: {findings:#?}", log.display());
    }
}
