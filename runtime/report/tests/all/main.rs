//! Reports, through the crate's public interface.

mod declared;
mod doctor;
mod guard;
mod status;
mod tables;

use emberbus_records::{Record, Summary, ViewKind};
use emberbus_report::{Layout, Report};

/// The report on `(topic, json)` pairs, as the records of the listener `mine`.
fn print(layout: Layout, kind: ViewKind, records: &[(&str, impl AsRef<str>)]) -> String {
    let mut summary = Summary::default();
    summary.app = "app-1".into();
    let mut report = Report::new(layout, [("mine", kind)]);
    for ((topic, json), seq) in records.iter().zip(0..) {
        report.add(Record::new(&summary.app, "mine", seq, topic, json.as_ref()));
    }
    report.render(&summary)
}

/// The listener's section of a report.
fn section(kind: ViewKind, width: usize, records: &[(&str, impl AsRef<str>)]) -> String {
    let layout = Layout {
        width,
        is_styled: false,
    };
    let report = print(layout, kind, records);
    let lines = report.lines().skip(3);
    let lines: Vec<_> = lines
        .take_while(|it| !it.starts_with("── summary"))
        .collect();
    lines.join("\n")
}
