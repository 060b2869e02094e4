//! Proposals follow from the run's version, settings and plan.

use serde_json::json;

use super::*;
use crate::conf::Setting;
use crate::proposals::{Largest, merge};

const MIB: i64 = 1 << 20;
const SHUFFLE: &str = "Exchange hashpartitioning(id#1, 200), ENSURE_REQUIREMENTS, [plan_id=1]";

/// Each node is the only child of the one before, and the last has the metrics.
fn plan(texts: &[&str], metrics: &[&str]) -> Vec<PlanNode> {
    let metrics = (0..)
        .zip(metrics)
        .map(|(accumulator_id, &name)| PlanMetric {
            name: name.into(),
            accumulator_id,
            metric_type: "sum".into(),
        });
    let node = |(next, &text): (u32, &&str)| PlanNode {
        name: text.split([' ', '[']).next().unwrap().into(),
        simple_string: text.into(),
        children: vec![next],
        metadata: Vec::new(),
        metrics: Vec::new(),
    };
    let mut nodes: Vec<_> = (1..).zip(texts).map(node).collect();
    let last = nodes.last_mut().unwrap();
    (last.children, last.metrics) = (Vec::new(), metrics.collect());
    nodes
}

/// Runs a stage that reads a shuffle. Each task is its time and its bytes.
fn shuffle_stage(
    version: &str,
    settings: &str,
    nodes: &[&str],
    tasks: &[(i64, i64)],
) -> Vec<Value> {
    let mut app = App::on(&["a", "b", "c", "d"]);
    app.configure(version, settings);
    app.start_with(
        0,
        "save at job.py:1",
        plan(nodes, &["records read"]),
        tasks.len() as i32,
    );
    let mut free = [app.now; 4];
    for &(millis, bytes) in tasks {
        let launch = free.iter_mut().min().unwrap();
        let mut event = task(0, "a", *launch, millis);
        event.task_metrics.shuffle_read_metrics.local_bytes_read = bytes;
        *launch += millis;
        app.now = app.now.max(*launch);
        app.post(Doctor::on_task_end, event);
    }
    app.end_with(0, None, &[("records read", 1)]);
    app.stop()
}

/// The one finding's, each as the key's last word and the value.
fn proposed(findings: &[Value]) -> Vec<String> {
    assert_eq!(findings.len(), 1, "{findings:#?}");
    let brief = |it: &Value| {
        let key = it["key"].as_str().unwrap().rsplit('.').next().unwrap();
        format!("{key}={}", it["proposed"].as_str().unwrap())
    };
    findings[0]["settings"]
        .as_array()
        .unwrap()
        .iter()
        .map(brief)
        .collect()
}

#[test]
fn oversized_partitions_get_the_setting_that_is_in_effect() {
    let adaptive = ["AdaptiveSparkPlan", SHUFFLE];
    let initial = "spark.sql.adaptive.coalescePartitions.initialPartitionNum=200";
    let by_hand = "Exchange RoundRobinPartitioning(200), REPARTITION_BY_NUM, [plan_id=1]";
    for (settings, nodes, expected) in [
        ("", &adaptive[..], &["partitions=240"][..]),
        (initial, &adaptive, &["initialPartitionNum=240"]),
        (initial, &[SHUFFLE], &["partitions=240"]),
        ("spark.sql.shuffle.partitions=auto", &adaptive, &[]),
        ("", &[by_hand], &[]),
        ("", &["StateStoreSave", SHUFFLE], &[]),
    ] {
        let findings = shuffle_stage("3.5.1", settings, nodes, &[(600_000, 10_240 * MIB); 3]);
        assert_eq!(proposed(&findings), expected, "{settings} {nodes:?}");
    }
}

#[test]
fn a_skewed_join_gets_what_its_version_lacks() {
    let mut tasks = [(1000, MIB); 200];
    tasks[199] = (600_000, 4096 * MIB);
    let join = ["SortMergeJoin [id#1], [id#2], Inner", SHUFFLE];
    let under_window = ["AdaptiveSparkPlan", "Window", join[0], SHUFFLE];
    for (version, nodes, expected) in [
        ("2.4.8", &join[..], &[][..]),
        ("3.1.2-amzn-0", &join, &["enabled=true"]),
        // It is on by default, and still this query is not adaptive.
        ("3.5.1", &join, &[]),
        ("3.5.1", &under_window, &["forceOptimizeSkewedJoin=true"]),
        ("3.2.0", &under_window, &[]),
        ("3.5.1", &["AdaptiveSparkPlan", "Window", SHUFFLE], &[]),
    ] {
        let findings = shuffle_stage(version, "", nodes, &tasks);
        assert_eq!(proposed(&findings), expected, "{version} {nodes:?}");
    }
}

#[test]
fn one_key_is_skew_even_after_adaptive_execution_has_merged_the_rest() {
    let nodes = ["AdaptiveSparkPlan", "Window", SHUFFLE];
    let findings = shuffle_stage("3.5.1", "", &nodes, &[(600_000, 900 * MIB)]);
    assert_eq!(rules(&findings), ["data-skew"]);
    assert!(proposed(&findings).is_empty());
}

#[test]
fn speculation_is_proposed_only_where_it_is_off() {
    let tasks = [(1000, 1), (1000, 1), (1000, 1), (90_000, 1)];
    let findings = shuffle_stage("3.5.1", "", &[SHUFFLE], &tasks);
    assert_eq!(
        findings[0]["settings"],
        json!([{"key": "spark.speculation", "current": "false", "proposed": "true"}])
    );
    let findings = shuffle_stage("3.5.1", "spark.speculation=TRUE", &[SHUFFLE], &tasks);
    assert!(proposed(&findings).is_empty());
}

#[test]
fn the_memory_that_ran_out_is_the_one_to_raise() {
    let killed = "Container killed by YARN for exceeding physical memory limits.";
    for (settings, reason, expected) in [
        (
            "spark.master=yarn spark.executor.memory=20g",
            killed,
            &["memoryOverhead=4g"][..],
        ),
        (
            "spark.master=yarn spark.executor.memoryOverhead=3072",
            killed,
            &["memoryOverhead=6g"],
        ),
        ("spark.master=spark://a:7077", killed, &[]),
        (
            "spark.executor.memory=3G",
            "Command exited with code 52",
            &["memory=6g"],
        ),
        (
            "spark.databricks.clusterSource=JOB",
            "Command exited with code 52",
            &[],
        ),
    ] {
        let mut app = App::on(&["a"]);
        app.configure("3.5.1", settings);
        app.remove_executor("a", reason);
        assert_eq!(proposed(&app.stop()), expected, "{settings}");
    }
}

#[test]
fn photon_has_its_own_names_for_rows_and_spill() {
    let totals = [
        ("rows output", 9),
        ("files read", 50_000),
        (
            "num bytes spilled to disk due to memory pressure",
            4096 * MIB,
        ),
    ];
    let mut app = App::on(&["a"]);
    let scan = plan(
        &["PhotonScan parquet main.shop.sales[id#1]"],
        &totals.map(|it| it.0),
    );
    app.start_with(0, "save at job.py:1", scan, 1);
    app.run(0, &[("a", &[600_000])]);
    app.end_with(0, None, &totals);
    assert_eq!(rules(&app.stop()), ["spill", "small-files-read"]);
}

#[test]
fn of_opposite_proposals_the_graver_stands_and_of_like_ones_the_larger() {
    let setting = |key: &str, current: &str, proposed: &str| Setting {
        key: format!("spark.{key}"),
        current: Some(current.into()),
        proposed: proposed.into(),
        set_in_code: false,
    };
    let partitions = |proposed| setting("sql.shuffle.partitions", "200", proposed);
    let memory = |proposed| setting("executor.memory", "4g", proposed);
    let findings: [&[Setting]; 4] = [
        &[partitions("400")],
        &[partitions("8"), memory("64g")],
        &[partitions("900"), memory("8g")],
        &[memory("2g")],
    ];
    let merged = merge(
        &findings,
        &Largest::default(),
        &App::on(&[]).doctor.thresholds,
    );
    assert_eq!(merged, [partitions("900"), memory("8g")]);
}
