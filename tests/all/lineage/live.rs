//! Real Spark with a real broker and databases: live, and from the log of the same run.

use std::env;

use super::events;
use super::lines::Lines;
use crate::broker::Broker;
use crate::cli::scratch::{Run, Scratch};
use crate::live::spark::{SPARK_4, Spark, workload};

/// What the plans alone tell.
const EITHER_WAY: &[&str] = &[
    "levels.all_shops <- orders.shop GROUP_BY",
    "levels.level <- orders.id GROUP_BY, orders.shop GROUP_BY",
    "levels.place <- orders.id GROUP_BY, orders.shop GROUP_BY",
    "pairs.other <- orders.amount IDENTITY",
    "pairs.* <- orders.id JOIN, orders.shop FILTER",
];

#[test]
fn live_nothing_is_unknown_and_a_log_guesses_nothing() {
    let (Some(spark), Some(broker)) = (Spark::named_by(SPARK_4), Broker::new()) else {
        return;
    };
    let scratch = Scratch::new();
    let server = format!("127.0.0.1:{}", broker.plain);
    let jars = env::var("EMBERBUS_TEST_KAFKA").unwrap() + "/../connectors/*";
    let mut command = scratch.command("run -l lineage --format json --output out.jsonl --");
    spark.set_up(
        &mut command,
        &scratch,
        &format!("spark.driver.extraClassPath {jars}\n"),
    );
    command
        .arg(&spark.python)
        .arg(workload("connectors.py"))
        .arg(&server);
    let mut run = Run::from(command.output().unwrap()).exits(0);
    assert!(!run.stderr.contains("Emberbus:"), "{}", run.stderr);
    run.stdout = scratch.read("out.jsonl");
    assert!(!run.stdout.contains("hunter2"));

    let folder = format!("{}/", scratch.path("").canonicalize().unwrap().display());
    let events_of = |mut run: Run| {
        run.stdout = run.stdout.replace(&server, "broker:1");
        events(&run)
    };
    let live = events_of(run);
    let lines = Lines::of(&live, &folder);
    lines
        .lacks("unknown")
        .lacks("?")
        .lacks("!")
        .has(EITHER_WAY)
        .has(&[
            "h2:mem:us/orders.amount <- h2:mem:eu/orders.amount IDENTITY",
            "totals.total <- h2:mem:us/orders.amount AGGREGATION",
            "totals.* <- h2:mem:us/orders.id FILTER, h2:mem:us/orders.shop GROUP_BY",
            "kafka://broker:1/web.value <- orders.amount AGGREGATION",
            "kafka://broker:1/app.value <- kafka://broker:1/web.value TRANSFORMATION",
            "kafka://broker:1/merged <- kafka://broker:1/app, kafka://broker:1/web",
            "kafka://broker:1/copy.value <- kafka://broker:1/merged.value TRANSFORMATION",
            "day.* <- spark-warehouse/sales.day FILTER",
            "brief.most <- orders.amount AGGREGATION",
            "windows.s29 <- orders.amount AGGREGATION, orders.shop WINDOW",
            "windows.text <- orders.id TRANSFORMATION, orders.shop TRANSFORMATION",
        ]);
    let pairs = live.last().unwrap();
    let schema = pairs["inputs"][0]["facets"]["schema"]["fields"].as_array();
    assert_eq!(schema.map(Vec::len), Some(3), "{pairs}");

    let logged = events_of(
        scratch
            .run("replay own-logs -l lineage --format json")
            .exits(0),
    );
    Lines::of(&logged, &folder).has(EITHER_WAY).has(&[
        "totals.total <- jdbc://?/orders.amount AGGREGATION",
        "kafka://broker:1/web.value <- unknown",
        "<- kafka://?/app, kafka://?/web",
        "kafka://broker:1/copy.value <- kafka://?/merged.value TRANSFORMATION",
        "day.* <- spark_catalog/default.sales.day FILTER",
        "brief.most <- unknown",
        "windows.s29 <- unknown",
    ]);
    let copy = logged
        .iter()
        .rfind(|it| it["run"]["facets"]["emberbus_query"]["description"] == "between_databases");
    let [from, to] = ["inputs", "outputs"].map(|it| &copy.unwrap()[it][0]);
    assert_eq!(from["name"], to["name"]);
    assert_ne!(from["namespace"], to["namespace"]);
}
