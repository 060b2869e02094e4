//! `doctor` on a real application.

use serde_json::Value;

use super::spark::{SPARK_4, Spark, workload};
use crate::cli::scratch::{Run, Scratch};

/// The application goes on only once it has read each finding.
#[test]
fn a_hung_task_and_a_stalled_stream_are_reported_while_they_hang() {
    let Some(spark) = Spark::named_by(SPARK_4) else {
        return;
    };
    let scratch = Scratch::new();
    let mut command = scratch.command(
        "run -l doctor --set doctor.hang-time=3s --output doctor.finding=findings.jsonl --",
    );
    spark.set_up(&mut command, &scratch, "");
    command.arg(&spark.python).arg(workload("hanging.py"));
    Run::from(command.output().unwrap()).exits(0);

    let findings = scratch.read("findings.jsonl");
    let title = |line: &str| line.parse::<Value>().unwrap()["data"]["title"].to_string();
    let titles: Vec<_> = findings.lines().map(title).collect();
    let places = [
        "Task 15 of stage 0 has not ended after",
        "Task 15 took",
        "The stream ticks has made no progress for",
        "The stream ticks went on after a stall of",
    ]
    .map(|start| titles.iter().position(|it| it.contains(start)));
    assert!(places[0].is_some() && places.is_sorted(), "{titles:#?}");
}
