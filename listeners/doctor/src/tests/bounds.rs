//! State and output on applications that run for months.

use super::*;
use crate::findings::MAX_GROUPS;

const BATCH_INTERVAL_MS: i64 = 5 * 60 * 1000;
const BATCHES_A_MONTH: i32 = 30 * 24 * 12;

fn run_batches(app: &mut App, ids: std::ops::Range<i32>) {
    for id in ids {
        app.start(id, "start at Stream.scala:7");
        let executor = format!("spot-{id}");
        app.add_executor(&executor);
        app.fail_task(
            id,
            "a",
            exception(&format!("IOException: offset {id} of 'k{id}'")),
        );
        app.run(id, &[("a", &[20_000]), ("b", &[100, 100, 100])]);
        app.remove_executor(&executor, &format!("Container {id} was preempted"));
        app.end(id, None);
        app.now += BATCH_INTERVAL_MS;
    }
}

#[test]
fn a_stream_that_repeats_its_problems_for_months_keeps_its_size() {
    let mut app = App::on(&["a", "b"]);
    app.post(Doctor::on_query_started, QueryStarted::default());
    run_batches(&mut app, 0..BATCHES_A_MONTH);
    let after_a_month = app.snapshot().len();
    run_batches(&mut app, BATCHES_A_MONTH..6 * BATCHES_A_MONTH);
    assert!(app.snapshot().len() < after_a_month * 101 / 100);
    assert!(after_a_month < 200_000, "{after_a_month}");

    let findings = app.stop();
    assert_eq!(rules(&findings), ["executor-lost", "straggler"]);
    assert!(
        findings
            .iter()
            .all(|it| it["occurrences"] == 6 * BATCHES_A_MONTH)
    );
    assert!(app.cx.emitted("finding").len() < 50);
    let busy_ms = i64::from(6 * BATCHES_A_MONTH) * 21_000;
    assert_eq!(app.diagnosis()["driverTimeMs"], app.now - START - busy_ms);
}

#[test]
fn ends_that_never_come_do_not_pile_up() {
    let mut app = App::on(&["a"]);
    let sizes = [2000..4000, 4000..10_000].map(|ids| {
        ids.for_each(|id| app.start(id, "count at job.py:1"));
        app.snapshot().len()
    });
    assert_eq!(sizes[0], sizes[1]);
    app.stop();
    assert_eq!(app.diagnosis()["incomplete"], true);
}

#[test]
fn a_stage_of_a_million_tasks_is_a_small_digest() {
    let mut app = App::on(&["a"]);
    app.start(0, "count at job.py:1");
    let durations = (0..1_000_000).map(|it| if it % 100 == 0 { it } else { it % 100 });
    app.run(0, &[("a", &durations.collect::<Vec<_>>())]);
    assert!(app.snapshot().len() < 10_000);
}

#[test]
fn of_countless_different_failures_the_first_stay_and_the_rest_are_counted() {
    let mut app = App::on(&["a"]);
    for id in 0..1000 {
        app.start(id, &format!("count at job.py:{id}"));
        app.end(id, Some("no"));
    }
    let findings = app.stop();
    assert_eq!(findings.len(), MAX_GROUPS);
    assert_eq!(findings[0]["place"]["jobId"], 0);
    assert_eq!(app.diagnosis()["occurrencesLeftOut"], 1000 - MAX_GROUPS);
}

#[test]
fn a_snapshot_in_mid_stage_changes_nothing() {
    let [plain, restored] = [false, true].map(|is_restored| {
        let mut app = App::on(&["a", "b"]);
        run_batches(&mut app, 0..3);
        app.start(3, "count at job.py:1");
        app.fail_task(3, "a", exception("IOException: no"));
        app.run(3, &[("a", &[90_000]), ("b", &[100, 100, 100])]);
        if is_restored {
            app.doctor = ciborium::from_reader(&app.snapshot()[..]).unwrap();
        }
        app.end(3, Some("most recent failure: IOException: no"));
        (app.stop(), app.diagnosis())
    });
    assert_eq!(plain, restored);
}
