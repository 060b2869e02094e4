//! The shared cases, each with what its folder expects.

use std::collections::BTreeSet;

use serde_json::Value;

use super::lines::Lines;
use super::{ends, events, replay};
use crate::support::shared;

fn case_events(name: &str) -> Option<Vec<Value>> {
    let events = events(&replay(&shared(&format!("cases/{name}/events.zstd"))?).exits(0));
    ends(&events);
    Some(events)
}

/// No case leaves a column unknown.
#[track_caller]
fn check(name: &str, folder: &str, expected: &[&str]) -> Option<Lines> {
    let lines = Lines::of(&case_events(name)?, &format!("/data/{folder}/"));
    lines.has(expected).lacks("unknown");
    Some(lines)
}

#[test]
fn iceberg_merge_on_read() {
    let expected = [
        "file:lake/bank.accounts <- payments, file:lake/bank.accounts",
        "file:lake/bank.accounts <- file:lake/bank.accounts",
        "file:lake/bank.accounts.balance <- payments.amount IDENTITY, payments.amount \
         TRANSFORMATION, file:lake/bank.accounts.balance TRANSFORMATION",
        "file:lake/bank.accounts.balance <- file:lake/bank.accounts.balance TRANSFORMATION",
    ];
    if let Some(lines) = check("iceberg-merge-on-read", "bank", &expected) {
        lines.lacks("._").lacks("__row_operation");
    }
}

#[test]
fn iceberg_by_path() {
    let expected = [
        "mileage.car <- lake/fleet/trips.car IDENTITY",
        "mileage.total_km <- lake/fleet/trips.km AGGREGATION",
    ];
    check("iceberg-by-path", "fleet", &expected);
    if let Some(events) = case_events("iceberg-by-path") {
        let table = &events[1]["inputs"][0]["facets"]["symlinks"]["identifiers"][0];
        assert_eq!(table["namespace"], "file:/data/fleet/lake");
        assert_eq!(table["name"], "fleet.trips");
    }
}

#[test]
fn cache_table_as_select() {
    let expected = [
        "totals <- orders",
        "totals.total <- orders.amount AGGREGATION",
    ];
    if let Some(lines) = check("cache-table-as-select", "shop", &expected) {
        lines.lacks("Project");
    }
}

#[test]
fn partition_folders() {
    let expected = [
        "clicks <- raw",
        "visitors <- clicks",
        "pages <- clicks",
        "days <- clicks",
    ];
    check("partition-folders", "web", &expected);
    if let Some(events) = case_events("partition-folders") {
        let jobs: BTreeSet<_> = events.iter().map(|it| it["job"]["name"].as_str()).collect();
        assert_eq!(jobs.len(), 4, "{jobs:?}");
    }
}

#[test]
fn foreach_batch_files() {
    let expected = [
        "ledger.id <- inbox.id IDENTITY",
        "ledger.amount <- inbox.cents TRANSFORMATION",
        "ledger.code <- inbox.currency TRANSFORMATION",
    ];
    check("foreach-batch-files", "pay", &expected);
}

#[test]
fn checkpoint_in_the_middle() {
    let expected = [
        "reports <- marks, pupils",
        "reports.name <- pupils.name IDENTITY",
        "reports.mean <- marks.points AGGREGATION",
    ];
    check("checkpoint-in-the-middle", "school", &expected);
}

#[test]
fn jdbc_query() {
    let expected = [
        "paying.spend <- jdbc://?/customers.spend IDENTITY",
        "paying.* <- jdbc://?/customers.tier FILTER",
        "talk <- jdbc://?/calls, jdbc://?/customers",
        "talk.talk <- jdbc://?/calls.minutes IDENTITY",
        "talk.tier <- jdbc://?/customers.tier IDENTITY",
    ];
    check("jdbc-query", "crm", &expected);
}

#[test]
fn an_input_has_the_columns_read_and_no_partial_schema() {
    let Some(events) = case_events("input-schema-is-partial") else {
        return;
    };
    let inputs: Vec<_> = ends(&events)
        .iter()
        .filter_map(|it| it["inputs"].get(0))
        .collect();
    assert!(inputs.iter().all(|it| it["facets"].get("schema").is_none()));
    let read = |it: &&Value| {
        it["inputFacets"]["emberbus_columns"]["fields"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!(inputs.iter().map(read).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn wide_rollup() {
    let measures = (0..60).map(|it| format!("totals.sum_m{it:02} <- facts.m{it:02} AGGREGATION"));
    let keys = ["region", "shop"].map(|it| format!("totals.{it} <- facts.{it} IDENTITY"));
    let expected: Vec<_> = measures.chain(keys).collect();
    check(
        "wide-rollup",
        "kpi",
        &Vec::from_iter(expected.iter().map(String::as_str)),
    );
}

#[test]
fn kafka_stream() {
    let expected = [
        "<- kafka://?/app, kafka://?/web",
        "! it writes to Kafka, and the plan does not name the topic",
    ];
    check("kafka-stream", "", &expected);
}

#[test]
fn kafka_batch() {
    let expected = [
        "archive.body <- kafka://?/news.value TRANSFORMATION, kafka://?/sport.value TRANSFORMATION",
        "kafka://127.0.0.1:59092/headlines.key <- kafka://?/news.key IDENTITY",
        "kafka://127.0.0.1:59092/headlines.value <- kafka://?/news.value TRANSFORMATION",
    ];
    check("kafka-batch", "feed", &expected);
}

#[test]
fn logs_of_spark_2_and_of_databricks() {
    let Some(corpus) = shared("corpus/rapids") else {
        return;
    };
    let old = events(&replay(&corpus.join("spark2-eventlog.zstd")).exits(0));
    let inputs: Vec<_> = old.iter().filter_map(|it| it["inputs"].get(0)).collect();
    assert!(!inputs.is_empty() && inputs.iter().all(|it| it["namespace"] == "file"));

    let saved = events(&replay(&corpus.join("db_subExecution_id.zstd")).exits(0));
    let output = saved
        .iter()
        .rev()
        .find_map(|it| it["outputs"].get(0))
        .unwrap();
    let columns = output["facets"]["columnLineage"]["fields"]
        .as_object()
        .unwrap();
    assert_eq!(columns.len(), 8);
    assert!(
        columns
            .iter()
            .all(|(name, it)| it["inputFields"][0]["field"] == **name)
    );
}
