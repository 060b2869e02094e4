//! The stock listener `lineage`, against the lineage that follows from each workload's code.

mod cases;
mod compare;
mod lines;
mod live;
mod notation;
mod spec;

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::Path;

use serde_json::Value;

use self::notation::Expected;
use crate::cli::scratch::Run;
use crate::support::{emberbus, root};

fn replay(path: &Path) -> Run {
    let mut command = emberbus();
    command.arg("replay").arg(path);
    command.args(["-l", "lineage", "--format", "json"]);
    command.output().unwrap().into()
}

/// The listener's events, after a check that it never failed and emitted nothing else.
fn events(run: &Run) -> Vec<Value> {
    let (mut events, mut logs) = (Vec::new(), 0);
    for mut record in run.records() {
        let data = record["data"].take();
        if record["listener"] == "emberbus" {
            let failures = ["dropped", "errors", "traps"].map(|it| &data["listeners"][0][it]);
            assert_eq!(failures, [0; 3], "{}: {}", data["source"], run.stderr);
            logs += 1;
        } else {
            assert_eq!(record["topic"], "openlineage");
            events.push(data);
        }
    }
    assert!(logs > 0, "{}", run.stderr);
    events
}

fn sample_events(log: &str) -> Vec<Value> {
    events(&replay(&root().join("tests/logs").join(log)).exits(0))
}

/// The events that end runs, after a check that each run has one START and then one of those.
fn ends(events: &[Value]) -> Vec<&Value> {
    let (mut open, mut seen, mut ends) = (HashMap::new(), HashSet::new(), Vec::new());
    for event in events {
        let id = event["run"]["runId"].as_str().unwrap();
        if event["eventType"] == "START" {
            assert!(seen.insert(id), "{id} starts twice");
            open.insert(id, event);
            continue;
        }
        let start = open.remove(id);
        let start = start.unwrap_or_else(|| panic!("no START before {event}"));
        assert_eq!(start["job"]["name"], event["job"]["name"]);
        assert!(start["eventTime"].as_str() <= event["eventTime"].as_str());
        ends.push(event);
    }
    assert!(open.is_empty(), "{:?} never end", open.keys());
    ends
}

fn expected_text(workload: &str) -> String {
    fs::read_to_string(root().join(format!("tests/all/lineage/{workload}.txt"))).unwrap()
}

fn check(workload: &str, version: &str) {
    let expected = Expected::parse(&expected_text(workload), version);
    let events = sample_events(&format!("{workload}-spark-{version}"));
    let mismatches = compare::mismatches(&expected, &ends(&events));
    assert!(
        mismatches.is_empty(),
        "{} mismatches in {workload} on Spark {version}:\n{}",
        mismatches.len(),
        mismatches.join("\n")
    );
}

#[test]
fn the_etl_on_spark_3() {
    check("etl", "3.5");
}

#[test]
fn the_etl_on_spark_4() {
    check("etl", "4.3");
}

#[test]
fn hard_plans_on_spark_3() {
    check("hard_plans", "3.5");
}

#[test]
fn hard_plans_on_spark_4() {
    check("hard_plans", "4.3");
}

#[test]
fn the_zoo_on_spark_3() {
    check("lineage_zoo", "3.5");
}

#[test]
fn the_zoo_on_spark_4() {
    check("lineage_zoo", "4.3");
}

#[test]
fn iceberg_and_delta_on_spark_3() {
    check("lakehouse", "3.5");
}

#[test]
fn the_comparison_notices_each_kind_of_difference() {
    let events = sample_events("etl-spark-4.3");
    let (text, ends) = (expected_text("etl"), ends(&events));
    for (right, wrong, mismatch) in [
        ("csv.qty csv.price", "csv.qty", "wrongly has csv.price"),
        ("name from", "name is", "lacks json.name as DIRECT IDENTITY"),
        ("is json.tags", "unknown", "tags is not marked unknown"),
        ("  email_hash", "  hash", r#"columns ["hash"] missing"#),
        ("  FILTER orders.qty\n", "", "orders.qty as INDIRECT FILTER"),
        ("- <- products", "- <-", r#"["products"] extra"#),
        ("12: reuse", "12: other", r#"the targets are ["reuse"]"#),
        ("tables sales", "tables other", "orders has the symlinks"),
        ("products 20", "products 21", "rowCount 20 for 21"),
        ("  FAIL\n", "", r#""FAIL" for COMPLETE"#),
        ("14: -", "15: -", "14: unexpected run"),
    ] {
        let expected = Expected::parse(&text.replace(right, wrong), "4.3");
        let found = compare::mismatches(&expected, &ends).join("\n");
        assert!(found.contains(mismatch), "no {mismatch:?} in:\n{found}");
    }
}
