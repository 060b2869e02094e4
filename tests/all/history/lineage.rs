//! `history lineage`, over the jobs of `tests/workloads/planted.py`.

use serde_json::Value;

use super::{count, planted};
use crate::cli::scratch::Scratch;

/// Each as `DEPTH INPUT > OUTPUT by JOB`, with only the end of each path.
fn links(trace: &Value, direction: &str) -> Vec<String> {
    let node = |it: &Value| {
        let dataset = it["dataset"]
            .as_str()
            .unwrap()
            .trim_start_matches("/tmp/data/");
        format!("{dataset}:{}", it["column"].as_str().unwrap_or("rows"))
    };
    let link = |it: &Value| {
        let (input, output) = (node(&it["input"]), node(&it["output"]));
        format!(
            "{} {input} > {output} by {}",
            it["depth"],
            it["job"].as_str().unwrap()
        )
    };
    trace[direction]
        .as_array()
        .unwrap()
        .iter()
        .map(link)
        .collect()
}

#[test]
fn a_column_is_followed_from_one_application_to_the_next() {
    let (scratch, runs) = (Scratch::new(), planted());
    let logs = ["usual", "ranking", "export", "dashboard"].map(|it| format!("{runs}/{it}"));
    scratch
        .run(&format!("replay {} --history h.db", logs.join(" ")))
        .exits(0);
    let ask = |name: &str| {
        scratch.run(&format!(
            "history lineage {name} --history h.db --format json"
        ))
    };
    let trace = |name: &str| ask(name).exits(0).records().remove(0);

    // `export` reads by its path what `ranking` writes as a table.
    let revenue = trace("revenue.revenue");
    assert_eq!(
        links(&revenue, "downstream"),
        [
            "1 revenue:revenue > default.ranking:cents by ranking",
            "2 default.ranking:cents > export:all by export",
        ]
    );
    let upstream = links(&revenue, "upstream");
    assert!(
        upstream.contains(&"1 orders:amount > revenue:revenue by usual".into()),
        "{upstream:#?}"
    );
    let readers: Vec<_> = revenue["readers"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| &it["job"])
        .collect();
    assert_eq!(readers, ["dashboard", "ranking"]);

    // A column that only filters breaks a job too.
    assert_eq!(
        links(&trace("/tmp/data/revenue.region"), "downstream"),
        [
            "1 revenue:region > default.ranking:rows by ranking",
            "2 default.ranking:rows > export:rows by export",
        ]
    );
    assert_eq!(links(&trace("export"), "upstream").len(), 4);

    // The write failed.
    assert!(count(&scratch, "records WHERE data LIKE '%/data/never%'") > 0);
    ask("never")
        .exits(1)
        .says("no application in the history reads or writes \"never\"");
    ask("revenue.profit")
        .exits(1)
        .says(r#"it knows ["region", "revenue"]"#);
}
