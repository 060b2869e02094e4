//! What the sample logs cannot show: damaged plans, and a very long life.

use emberbus_sdk::events::{QueryExecution, SqlExecutionStart};
use emberbus_sdk::{Context, Event, Listener};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

use crate::tracker::{Lineage, MAX_OPEN};

const PLAN: &str = "== Physical Plan ==
Execute InsertIntoHadoopFsRelationCommand (5)
+- WriteFiles (4)
   +- * Project (3)
      +- Generate (2)
         +- Scan parquet  (1)


(1) Scan parquet 
Output [3]: [é#1, b#2, s#3]
Location: InMemoryFileIndex [s3a://bucket/in]
ReadSchema: struct<é:int,b:array<int>,s:struct<x:int,y:int>>

(2) Generate
Input [3]: [é#1, b#2, s#3]
Arguments: explode(b#2), [é#1, s#3], false, [e#4]

(3) Project [codegen id : 1]
Output [2]: [CASE WHEN (é#1 = b#9) THEN s#3.x ELSE e#4 END AS v#5, concat(e#4, ... 2 more fields) AS w#6]
Input [3]: [é#1, s#3, e#4]

(4) WriteFiles
Input [2]: [v#5, w#6]

(5) Execute InsertIntoHadoopFsRelationCommand
Input: []
Arguments: s3a://bucket/out, false, Parquet, [path=s3a://bucket/out], Append, [v, w]
";

fn begin(lineage: &mut Lineage, id: i64, plan: &str, cx: &mut Context) {
    let start = Event::from(SqlExecutionStart {
        execution_id: id,
        root_execution_id: id,
        ..Default::default()
    });
    let start = start.with_plan_description(plan.to_owned());
    lineage.on_sql_execution_start(&start, cx).unwrap();
}

fn run(lineage: &mut Lineage, id: i64, plan: &str) -> Vec<Value> {
    let mut cx = Context::default();
    begin(lineage, id, plan, &mut cx);
    // The state must come through a snapshot at any point.
    *lineage = ciborium::from_reader(&snapshot(lineage)[..]).unwrap();
    let end = QueryExecution {
        execution_id: id,
        ..Default::default()
    };
    lineage.on_query_success(&end.into(), &mut cx).unwrap();
    cx.emitted("openlineage")
}

fn snapshot(lineage: &Lineage) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(lineage, &mut bytes).unwrap();
    bytes
}

#[test]
fn a_condition_is_indirect_and_a_cut_call_is_unknown() {
    let events = run(&mut Lineage::default(), 0, PLAN);
    let fields = &events[1]["outputs"][0]["facets"]["columnLineage"]["fields"];
    let sources = fields["v"]["inputFields"].as_array().unwrap().iter();
    let sources =
        sources.map(|it| format!("{} {}", it["field"], it["transformations"][0]["subtype"]));
    assert_eq!(
        sources.collect::<Vec<_>>().join(", ").replace('"', ""),
        "b TRANSFORMATION, s.x TRANSFORMATION, é CONDITIONAL"
    );
    assert_eq!(fields["v"]["unknown"], Value::Null);
    assert!(
        fields["w"]["unknown"]
            .as_str()
            .unwrap()
            .contains("maxToStringFields")
    );
}

#[test]
fn tables_of_bigquery_have_their_projects() {
    let plan = "== Physical Plan ==
Execute SaveIntoDataSourceCommand (1)
   +- SaveIntoDataSourceCommand (2)

(1) Execute SaveIntoDataSourceCommand
Output: []

(2) SaveIntoDataSourceCommand
Arguments: com.google.cloud.spark.bigquery.BigQueryRelationProvider@1f, [table=sales.totals, project=acme], Append
";
    let events = run(&mut Lineage::default(), 0, plan);
    let output = &events[1]["outputs"][0];
    assert_eq!(
        [&output["namespace"], &output["name"]],
        ["bigquery", "acme.sales.totals"]
    );

    let scan = "== Physical Plan ==
* Scan com.google.cloud.spark.bigquery.direct.DirectBigQueryRelation[acme.sales.orders]  (1)

(1) Scan com.google.cloud.spark.bigquery.direct.DirectBigQueryRelation[acme.sales.orders] 
Output [1]: [id#1]
ReadSchema: struct<id:int>
";
    let events = run(&mut Lineage::default(), 0, scan);
    let input = &events[1]["inputs"][0];
    assert_eq!(
        [&input["namespace"], &input["name"]],
        ["bigquery", "acme.sales.orders"]
    );
}

#[test]
fn a_plan_too_deep_to_walk_says_so() {
    let mut plan =
        "== Physical Plan ==\nExecute InsertIntoHadoopFsRelationCommand (0)\n".to_owned();
    plan.extend((1..1200).map(|it| format!("{:it$}+- Coalesce ({it})\n", "")));
    plan.push_str(
        "\n(0) Execute InsertIntoHadoopFsRelationCommand\nArguments: file:/out, false, [a]",
    );
    let events = run(&mut Lineage::default(), 0, &plan);
    let errors = &events[1]["run"]["facets"]["extractionError"]["errors"];
    assert_eq!(errors[0]["errorMessage"], "the plan is too deep");
}

#[test]
fn finished_queries_leave_nothing_behind() {
    let mut lineage = Lineage::default();
    let empty = snapshot(&lineage);
    for id in 0..50 {
        assert_eq!(run(&mut lineage, id, PLAN).len(), 2);
    }
    assert_eq!(snapshot(&lineage), empty);
}

#[test]
fn queries_whose_ends_are_lost_are_given_up_with_a_warning() {
    let (mut lineage, mut cx) = (Lineage::default(), Context::default());
    let mut sizes = Vec::new();
    for round in 1..=2 {
        for id in 0..MAX_OPEN as i64 {
            begin(&mut lineage, round * 100_000 + id, "", &mut cx);
        }
        sizes.push(snapshot(&lineage).len());
    }
    assert_eq!(sizes[0], sizes[1]);
    assert_eq!(cx.logged().len(), MAX_OPEN);
}

proptest! {
    #![proptest_config(Config {
        cases: 1000,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_damaged_plan_gives_a_whole_run_or_none(
        edits in prop::collection::vec((0..PLAN.len(), 0..12_usize, r"[\[\](), #.é\n0-9]{0,3}"), 1..5),
    ) {
        let mut plan = PLAN.to_owned();
        for (at, length, text) in edits {
            plan.replace_range(plan.floor_char_boundary(at)..plan.floor_char_boundary(at + length), &text);
        }
        let events = run(&mut Lineage::default(), 0, &plan);
        let types: Vec<_> = events.iter().map(|it| it["eventType"].as_str().unwrap()).collect();
        prop_assert!(types.is_empty() || types == ["START", "COMPLETE"]);
    }
}
