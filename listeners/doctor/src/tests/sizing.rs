//! Predictions and waits, on applications whose right answers can be worked out.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// Runs stages in a row, with a pause of a second before each.
fn run_on(slots: usize, stages: &[Vec<i64>]) -> App {
    let hosts: Vec<_> = (0..slots).map(|it| it.to_string()).collect();
    let mut app = App::on(&hosts.iter().map(String::as_str).collect::<Vec<_>>());
    for (id, tasks) in (0..).zip(stages) {
        app.now += 1000;
        app.start(id, "count at job.py:1");
        let mut free = vec![app.now; slots];
        for (index, &millis) in (0..).zip(tasks) {
            let launch = free.iter_mut().min().unwrap();
            let mut event = task(id, "0", *launch, millis);
            event.task_info.index = index;
            *launch += millis;
            app.now = app.now.max(*launch);
            app.post(Doctor::on_task_end, event);
        }
        app.end(id, None);
    }
    app.stop();
    app
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(18), ..Default::default() })]

    #[test]
    fn a_prediction_is_what_a_run_on_those_cores_takes(
        stages in prop::collection::vec(prop::collection::vec(1..60_000_i64, 1..60), 1..4),
    ) {
        let sizing = run_on(8, &stages).cx.emitted("sizing").remove(0);
        let rows = sizing["whatIf"].as_array().unwrap();
        prop_assert_eq!(rows.len(), 7);
        for row in rows {
            let real = run_on(row["cores"].as_u64().unwrap() as usize, &stages).diagnosis();
            prop_assert_eq!(&row["durationMs"], &real["durationMs"]);
        }
    }
}

#[test]
fn the_time_of_a_run_without_findings_is_accounted_for() {
    let app = run_on(4, &[vec![4000, 4000, 4000]]);
    assert_eq!(
        app.diagnosis()["time"],
        serde_json::json!({"workMs": 3000, "idleSlotsMs": 1000, "driverMs": 1000,
                           "waitingForExecutorsMs": 0, "findings": []})
    );
}

#[test]
fn executors_that_come_late_cost_the_work_that_they_missed() {
    for (settings, expected) in [
        ("", &[450_000][..]),
        ("spark.dynamicAllocation.enabled=true", &[]),
    ] {
        let mut app = App::on(&["a"]);
        app.configure("3.2.0", settings);
        app.start_with(0, "count at job.py:1", Vec::new(), 64);
        app.run(0, &[("a", &[10_000; 60])]);
        ["b", "c", "d"].iter().for_each(|it| app.add_executor(it));
        app.run(0, &["a", "b", "c", "d"].map(|host| (host, &[10_000][..])));
        app.end(0, None);
        let findings = app.stop();
        let stakes: Vec<_> = findings.iter().map(|it| &it["timeAtStakeMs"]).collect();
        assert_eq!(stakes, expected, "{findings:#?}");
    }
}

#[test]
fn a_stage_that_never_gets_an_executor_is_reported_meanwhile() {
    let mut app = App::on(&[]);
    app.start(0, "count at job.py:1");
    app.now += 600_000;
    app.post(Doctor::on_other_event, SparkEvent::default());
    assert_eq!(
        app.cx.emitted("finding")[0]["rule"],
        "waiting-for-executors"
    );
    app.end(
        0,
        Some("Job 0 cancelled because SparkContext was shut down"),
    );
    assert_eq!(app.stop()[0]["timeAtStakeMs"], 600_000);
}
