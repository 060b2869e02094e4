//! Ailing applications and their healthy counterparts, from `tests/workloads/healthy_and_not.py`.

use super::{Report, text};
use crate::support::root;

/// The applications are short and small, so the thresholds are too.
fn report(name: &str) -> Report {
    let settings = [
        "doctor.min-time=0s",
        "doctor.warning-time=0s",
        "doctor.trend-time=0s",
        "doctor.small-file-count=50",
        "doctor.join-rows=100000000",
    ];
    Report::of(&root().join("tests/doctor").join(name), &settings)
}

#[test]
fn healthy_windows_files_caches_joins_and_streams_have_no_findings() {
    for name in ["warm-up", "healthy-batch", "healthy-streams"] {
        assert_eq!(report(name).rules(), [""; 0], "{name}");
    }
}

#[test]
fn each_ailing_stream_gets_its_warning() {
    let findings = report("ailing-streams").findings;
    let mut found: Vec<_> = (findings.iter())
        .filter(|it| it["severity"] == "warning")
        .map(|it| (text(&it["place"]["description"]), text(&it["rule"])))
        .collect();
    found.sort_unstable();
    assert_eq!(
        found,
        [
            ("future", "late-rows"),
            ("future", "stuck-watermark"),
            ("late", "late-rows"),
            ("unique", "state-growth"),
        ]
    );
}

#[test]
fn iceberg_rdds_unions_and_range_joins_are_understood() {
    let report = report("ailing-batch");
    let mut found: Vec<_> = (report.findings.iter())
        .map(|it| (text(&it["place"]["description"]), text(&it["rule"])))
        .collect();
    found.sort_unstable();
    found.dedup();
    assert_eq!(
        found,
        [
            ("gzip without SQL", "unsplittable-file"),
            ("iceberg", "repeated-scan"),
            ("iceberg", "small-files-read"),
            ("iceberg", "small-files-written"),
            ("range join", "nested-loop-join"),
            ("union and join", "exploding-join"),
        ]
    );
    assert_eq!(
        report.only("exploding-join")["evidence"]["leftRows"],
        40_000
    );
    assert_eq!(report.only("small-files-written")["evidence"]["files"], 60);
}
