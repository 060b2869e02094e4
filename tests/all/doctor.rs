//! The stock listener `doctor`, on real logs.

mod cases;
mod fail_on;
mod kinds;
mod rules;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::cli::scratch::{Run, Scratch};
use crate::support::{emberbus, root, shared};

fn sample(name: &str) -> PathBuf {
    root().join("tests/logs").join(name)
}

fn replay(log: &Path, flags: &[&str]) -> Run {
    let mut command = emberbus();
    command.arg("replay").arg(log).args(["-l", "doctor"]);
    command.args(flags).output().unwrap().into()
}

/// What `doctor` says about one log.
struct Report {
    /// The last record for each id, in the order of the ranking.
    findings: Vec<Value>,
    diagnosis: Value,
    sizing: Value,
}

impl Report {
    fn of(log: &Path, settings: &[&str]) -> Self {
        let mut flags = vec!["--format", "json"];
        flags.extend(settings.iter().flat_map(|setting| ["--set", setting]));
        let mut records = replay(log, &flags).exits(0).column("doctor", "data");
        let diagnosis = records.pop().unwrap();
        let sizing = records.pop().unwrap();
        assert_accounts_for_all(&diagnosis);
        let mut by_id: BTreeMap<_, _> = records
            .into_iter()
            .map(|it| (it["id"].as_u64(), it))
            .collect();
        let ranking = diagnosis["ranking"].as_array().unwrap().iter();
        let findings = ranking
            .map(|id| by_id.remove(&id.as_u64()).unwrap())
            .collect();
        assert!(by_id.is_empty(), "not ranked: {by_id:?}");
        Self {
            findings,
            diagnosis,
            sizing,
        }
    }

    /// Of the findings, in the order of the ranking.
    fn rules(&self) -> Vec<&str> {
        self.findings.iter().map(|it| text(&it["rule"])).collect()
    }

    /// The only finding of a rule.
    #[track_caller]
    fn only(&self, rule: &str) -> &Value {
        let found: Vec<_> = self
            .findings
            .iter()
            .filter(|it| it["rule"] == rule)
            .collect();
        assert_eq!(found.len(), 1, "{rule} in {:#?}", self.findings);
        found[0]
    }
}

/// The parts of the time add up to the whole, and none is negative.
#[track_caller]
fn assert_accounts_for_all(diagnosis: &Value) {
    let time = &diagnosis["time"];
    let own = ["workMs", "waitingForExecutorsMs", "driverMs", "idleSlotsMs"].map(|it| &time[it]);
    let findings = time["findings"].as_array().unwrap().iter();
    let parts = own.into_iter().chain(findings.map(|it| &it["durationMs"]));
    let sum: u64 = parts.map(|it| it.as_u64().unwrap()).sum();
    assert_eq!(sum, diagnosis["durationMs"], "{time}");
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[test]
fn a_lost_executor_is_the_root_cause_of_the_fetch_failures_and_the_shutdown() {
    let Some(log) = shared("corpus/rapids/tasks_executors_fail_compressed_eventlog.zstd") else {
        return;
    };
    let report = Report::of(&log, &[]);
    let failure = report.only("job-failed");
    assert_eq!(
        failure["title"],
        "Spark shut down in mid-job after executor 2 was lost: Executor Process Lost"
    );
    assert_eq!(
        failure["place"],
        json!({"queryId": 27, "jobId": 79, "stageId": 238, "stageAttemptId": 0, "executorId": "2",
               "host": "hostname-09", "callSite": "show at <console>:33"})
    );
    let losses = report.only("executor-lost");
    assert_eq!(losses["occurrences"], 2);
    assert_eq!(losses["evidence"]["lostTasks"], 24);
    assert_eq!(report.findings.len(), 2);
}

#[test]
fn each_failure_is_reported_once_and_a_cancellation_is_none() {
    for (log, failed_queries) in [("etl-spark-3.5", 1), ("etl-spark-4.3", 2)] {
        let report = Report::of(&sample(log), &[]);
        let [insert, python, queries @ ..] = &report.findings[..] else {
            panic!("{:#?}", report.findings);
        };
        assert!(text(&insert["title"]).contains("montant négatif 金额错误"));
        assert!(insert["place"]["queryId"].is_number() && insert["place"]["stageId"].is_number());
        assert_eq!(
            python["title"],
            "Job failed: ZeroDivisionError: integer division or modulo by zero"
        );
        assert_eq!(python["place"]["callSite"], "collect at /tmp/etl.py:194");
        // Only Spark 4 has an event for an analysis error.
        assert_eq!(queries.len(), failed_queries, "{log}");
        assert!(queries.iter().all(|it| it["rule"] == "query-failed"));
        assert!(report.findings.iter().all(|it| it["occurrences"] == 1));
        assert_eq!(report.diagnosis["failedJobs"], 2);
        assert_eq!(report.diagnosis["cancelledJobs"], 1);
    }
}

#[test]
fn the_report_puts_failures_first_and_ranks_the_rest() {
    let report = replay(&sample("ailing-spark-4.3"), &[]).exits(0).stdout;
    let places = [
        "Failures  2",
        "Job failed: java.lang.OutOfMemoryError: Java heap space",
        "Findings  12",
        "warning  exploding-join, 1 min 05 s",
        "At:  query 3, job 10, stage 12, BroadcastHashJoin",
        "info     data-skew",
        "info     large-broadcast",
        "Slowest queries",
        "Slowest stages",
    ]
    .map(|part| {
        report
            .find(part)
            .unwrap_or_else(|| panic!("{part} in {report}"))
    });
    assert!(places.is_sorted(), "{report}");
}

#[test]
fn a_healthy_application_gets_a_short_report_by_default() {
    let Some(log) = shared("corpus/rapids/eventlog_dsv2.zstd") else {
        return;
    };
    let run = Run::from(emberbus().arg("replay").arg(log).output().unwrap());
    let report = run.exits(0).stdout;
    let (status, rest) = report.split_once("── doctor ").unwrap();
    let (section, _) = rest.split_once("── summary ").unwrap();
    assert!(status.contains("── status "));
    assert!(
        section.contains("No problems found.") && section.lines().count() <= 24,
        "{section}"
    );
}

#[test]
fn no_public_log_makes_it_err_or_trap() {
    let Some(corpus) = shared("corpus") else {
        return;
    };
    // One log has a malformed line.
    let run = replay(&corpus, &["--format", "json"]).exits(3);
    let summaries = run.summaries();
    assert_eq!(summaries.len(), 51);
    for summary in &summaries {
        let faults = ["errors", "traps", "dropped"].map(|it| &summary["listeners"][0][it]);
        assert_eq!(faults, [0; 3], "{summary}");
    }
    let mut diagnoses = run.records();
    diagnoses.retain(|it| it["topic"] == "diagnosis");
    assert_eq!(diagnoses.len(), 51);
    (diagnoses.iter()).for_each(|it| assert_accounts_for_all(&it["data"]));
}

#[test]
fn a_bad_threshold_is_refused_with_an_example() {
    let run = Scratch::new().run("replay app -l doctor --set doctor.gc-share=0.3");
    run.exits(3)
        .says("the setting `gc-share` cannot be \"0.3\"; write it like 20%");
}
