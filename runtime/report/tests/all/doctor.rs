//! The view of `doctor`: settings, where the time went, and sizing.

use emberbus_records::ViewKind;
use serde_json::{Value, json};

fn section(width: usize, records: &[(&str, Value)]) -> String {
    let records = records.iter().map(|(topic, it)| (*topic, it.to_string()));
    super::section(ViewKind::Doctor, width, &records.collect::<Vec<_>>())
}

/// Looks for whole lines in a row, however their columns are padded.
#[track_caller]
fn assert_lines(text: &str, expected: &[&str]) {
    let squeeze = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let lines: Vec<_> = text.lines().map(squeeze).collect();
    let mut runs = lines.windows(expected.len());
    assert!(runs.any(|it| it == expected), "{text}");
}

fn finding(id: u64, rule: &str, severity: &str, millis: i64) -> (&'static str, Value) {
    let data = json!({"id": id, "rule": rule, "severity": severity, "title": "t", "timeAtStakeMs": millis});
    ("finding", data)
}

fn diagnosis(duration_ms: i64) -> (&'static str, Value) {
    let data = json!({
        "durationMs": duration_ms, "driverTimeMs": 0, "taskCoreMs": 1000, "idleCoreMs": 0,
        "failedCoreMs": 0, "cancelledJobs": 0, "slowestQueries": [], "slowestStages": [],
        "occurrencesLeftOut": 0, "incomplete": false, "settings": [],
        "time": {"workMs": duration_ms, "waitingForExecutorsMs": 0, "driverMs": 0,
                 "idleSlotsMs": 0, "findings": []},
    });
    ("diagnosis", data)
}

fn sizing() -> (&'static str, Value) {
    let row = |cores: i64, ms: i64| json!({"cores": cores, "durationMs": ms, "coreMs": cores * ms});
    let data = json!({
        "cores": 4, "neededCores": 2, "whatIf": [row(1, 120_000), row(2, 63_000), row(4, 60_000)],
        "memoryBytes": 8_i64 << 30, "peakHeapBytes": 1 << 30, "neededMemoryBytes": 3 << 29,
        "memoryNote": null,
    });
    ("sizing", data)
}

#[test]
fn a_finding_shows_its_settings_unless_they_are_something_else() {
    let mut spill = finding(1, "spill", "warning", 5000);
    spill.1["advice"] = json!("Split it.");
    spill.1["settings"] = json!([
        {"key": "a", "current": "1", "proposed": "2"},
        {"key": "b", "current": null, "proposed": "\u{1b}[2J"},
        {"key": "c", "current": "3", "proposed": "4", "setInCode": true},
    ]);
    let mut odd = finding(2, "odd", "warning", 1000);
    odd.1["settings"] = json!("none");
    let text = section(120, &[spill, odd]);
    assert_lines(&text, &["Try: Split it.", "Set: a=2 (now 1)"]);
    assert_lines(&text, &["Set: c=4 (now 3, set in the code)"]);
    assert_lines(&text, &["warning odd, 1.0 s", "t"]);
    assert!(text.contains("Set: b=") && !text.contains('\u{1b}'));
}

#[test]
fn late_rows_are_shown_with_no_time_at_stake() {
    let late = finding(1, "late-rows", "info", 0);
    assert_lines(&section(120, &[late, diagnosis(9000)]), &["info late-rows"]);
}

#[test]
fn the_time_is_split_by_rule_without_zeros() {
    let mut whole = diagnosis(100_000);
    let part = |id: u64, millis: i64| json!({"id": id, "durationMs": millis});
    whole.1["time"] = json!({
        "workMs": 50_000, "waitingForExecutorsMs": 0, "driverMs": 19_000, "idleSlotsMs": 0,
        "findings": [part(1, 20_000), part(2, 10_000), part(3, 600), part(4, 400)],
    });
    let records = [
        finding(1, "spill", "warning", 20_000),
        finding(2, "spill", "error", 10_000),
        finding(3, "straggler", "info", 600),
        finding(4, "tiny-tasks", "info", 400),
        whole,
    ];
    let rows = [
        "Useful work 50.0 s 50.0%",
        "Driver 19.0 s 19.0%",
        "Finding: spill 30.0 s 30.0%",
        "Minor findings 1.0 s 1.0%",
    ];
    assert_lines(&section(120, &records), &rows);
}

#[test]
fn sizing_marks_this_run_and_what_it_needed() {
    let rows = [
        "1 2 min 00 s 2 min 00 s",
        "2 1 min 03 s 2 min 06 s needed",
        "4 1 min 00 s 4 min 00 s this run",
        "The heap peaked at 1.0 GiB of 8.0 GiB; 1.5 GiB would do.",
    ];
    assert_lines(&section(120, &[sizing(), diagnosis(60_000)]), &rows);
}

#[test]
fn a_short_healthy_run_has_its_time_but_no_table_of_cores() {
    let mut unknown = sizing();
    unknown.1["neededMemoryBytes"] = Value::Null;
    unknown.1["memoryNote"] = json!("Too few samples.");
    let text = section(120, &[unknown, diagnosis(59_000)]);
    let end = ["Useful work 59.0 s 100.0%", "", "Sizing Too few samples."];
    assert_lines(&text, &end);
    assert!(!text.contains("this run"), "{text}");
}

#[test]
fn the_section_ends_with_whole_lines_that_are_safe_to_paste() {
    let mut whole = diagnosis(1000);
    whole.1["settings"] = json!([
        {"key": "spark.sql.adaptive.advisoryPartitionSizeInBytes", "proposed": "16m"},
        {"key": "in.code", "proposed": "8", "setInCode": true},
        {"key": "odd", "proposed": "it's $HOME"},
    ]);
    let text = section(40, &[whole, ("other", json!({"a": 1}))]);
    let end = r"--conf: in.code=8.
  --conf spark.sql.adaptive.advisoryPartitionSizeInBytes=16m \
  --conf 'odd=it'\''s $HOME'";
    assert!(text.trim_end().ends_with(end), "{text}");
}
