//! Batches: what is accepted, what is refused, and when an application closes.

use std::io::Write;
use std::process::Command;
use std::thread;

use flate2::write::GzEncoder;
use serde_json::json;

use super::*;
use crate::cli::scratch::{APPLICATION_END, job_ends, log};
use crate::sandbox::{asking, scratch_with_unruly};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_log_posted_with_curl_gives_the_records_of_its_replay() {
    let scratch = Scratch::new();
    let served = Served::start(&scratch, "-l status");
    scratch.write("plain", etl(0..ETL.len()));
    let mut curl = Command::new("curl");
    curl.args([
        "--noproxy",
        "*",
        "--fail",
        "--silent",
        "--data-binary",
        "@plain",
    ])
    .arg(served.url() + "/api/v1/applications/mine/events")
    .current_dir(scratch.path(""));
    let answer: Value = serde_json::from_slice(&curl.output().unwrap().stdout).unwrap();
    assert_eq!(answer["accepted"], ETL.len());

    let entry = served.await_state("mine", "ended");
    assert_eq!(entry["events"], ETL.len());
    assert_eq!(entry["incomplete"], false);
    let replay = scratch.run("replay etl -l status --format json").exits(0);
    let live = records(&scratch, "status");
    assert_eq!(column(&live, "data"), replay.column("status", "data"));
    assert_eq!(column(&live, "seq"), replay.column("status", "seq"));
    (served.post("mine", "", &job_ends([9]))).refuses(409, "ended", "another id");
    served.server.drain();
}

#[test]
fn applications_side_by_side_keep_apart_and_repeats_are_ignored() {
    let scratch = scratch_with_unruly();
    let served = Served::start(&scratch, "-l unruly.wasm");
    let batches: Vec<_> = ETL.chunks(100).map(|lines| lines.join("\n")).collect();
    thread::scope(|scope| {
        for app in ["a", "b", "c", "d"] {
            let (served, batches) = (&served, &batches);
            scope.spawn(move || {
                for (number, lines) in batches.iter().enumerate() {
                    let end = number + 1 == batches.len();
                    assert_eq!(served.deliver(app, number, end, lines)["repeated"], false);
                    assert_eq!(served.deliver(app, number, end, lines)["repeated"], true);
                }
                served.await_state(app, "ended");
                assert_eq!(served.deliver(app, 0, false, "")["repeated"], true);
            });
        }
    });
    let (all, expected) = (records(&scratch, "unruly"), replayed(&scratch));
    for app in ["a", "b", "c", "d"] {
        let own: Vec<_> = all.iter().filter(|it| it["app"] == app).cloned().collect();
        assert_eq!(column(&own, "data"), expected, "{app}");
    }
    let metrics = served.get("/metrics").is(200).text;
    assert!(metrics.contains("\nemberbus_applications_open 0\n"));
    assert!(metrics.contains(&format!("\nemberbus_events_total {}\n", 4 * ETL.len())));
    assert!(!metrics.contains("app=\""), "{metrics}");
}

#[test]
fn refusals_name_the_cause_and_accept_nothing() {
    let scratch = Scratch::new();
    let served = Served::start(&scratch, "--max-batch 4KiB --max-applications 1");
    let (job, flood) = (job_ends([0]), job_ends(0..40_000));
    let encoded = |encoding, body| {
        let request = served.events("a", "").header("Content-Encoding", encoding);
        send(request.body(body))
    };

    (served.post("a", "", &format!("{job}oops"))).refuses(400, "bad_event", "line 2");
    (served.post("a", "bacth=1", &job)).refuses(400, "bad_request", "bacth");
    (served.post("a%0A", "", &job)).refuses(400, "bad_request", "control characters");
    (served.post("a", "", &flood)).refuses(413, "too_large", "--max-batch");
    let tiny = "{\"Event\":\"\"}\n".repeat(300);
    (served.post("a", "", &tiny)).refuses(413, "too_large", "too many events");
    encoded("gzip", gzip(&[b'\n'; 100_000])).refuses(413, "too_large", "decompressed");
    encoded("gzip", b"plain".to_vec()).refuses(400, "bad_request", "gzip");
    encoded("br", Vec::new()).refuses(415, "unknown_encoding", "gzip");
    (served.get("/api/v1/applications/a/events")).refuses(405, "method_not_allowed", "method");
    served.get("/nothing").refuses(404, "not_found", "route");
    served.post("a", "sender=s", "").is(200);
    let none = json!({"applications": []});
    assert_eq!(served.get("/api/v1/applications").json(), none);

    assert_eq!(encoded("gzip", gzip(job.as_bytes())).json()["accepted"], 1);
    (served.post("a", "sender=s", &job)).refuses(409, "id_taken", "never merged");
    (served.post("b", "", &job)).refuses(503, "too_many_applications", "--max-applications");
    served.post("a", "", APPLICATION_END).is(200);
    assert_eq!(served.await_state("a", "ended")["events"], 2);
    served.post("b", "", &job).is(200);
}

#[test]
fn a_full_server_says_so_and_takes_the_batch_later() {
    let scratch = scratch_with_unruly();
    let limits = "--limit unruly.fuel=1000000000000 --limit unruly.deadline=4s";
    let flags = format!("-l unruly.wasm --set unruly.quiet=true {limits}");
    let served = Served::start(&scratch, &flags);
    let stall = asking("deed", "loop", &job_ends([0]));
    // The queue holds 10,000, beside those that its thread has taken.
    served.deliver("a", 0, false, &(stall + &job_ends(0..11_000)));
    let refused = served.post("a", "sender=s&batch=1", &job_ends(0..10));
    refused.refuses(503, "full", "`shared` is full");

    served.deliver("a", 1, true, &job_ends(0..10));
    let account = &served.await_state("a", "ended")["listeners"][0];
    assert_eq!(
        (&account["delivered"], &account["dropped"]),
        (&json!(11_011), &json!(0))
    );
}

#[test]
fn listeners_are_told_what_the_sender_lost_live_and_in_the_stored_log() {
    let scratch = scratch_with_unruly();
    let served = Served::start(&scratch, "-l unruly.wasm --event-log-dir logs");
    let lost = r#"{"Event":"emberbus.EventsLost","taskEvents":7,"otherEvents":1}"#;
    served.deliver("a", 0, false, &etl(0..50));
    served.deliver("a", 1, false, lost);
    served.deliver("a", 2, true, &format!("{lost}\n{}", etl(50..ETL.len())));
    let entry = served.await_state("a", "ended");
    assert_eq!(
        (&entry["events"], &entry["incomplete"]),
        (&json!(ETL.len()), &json!(true))
    );

    let live = column(&records(&scratch, "unruly"), "data");
    let notice = json!({"task_events": 7, "other_events": 1});
    assert_eq!(live.iter().filter(|it| **it == notice).count(), 2);
    let replay = scratch
        .run("replay logs -l unruly.wasm --format json")
        .exits(3);
    assert_eq!(replay.column("unruly", "data"), live);
}

#[test]
fn a_silent_application_is_closed_and_its_return_is_marked_incomplete() {
    let scratch = scratch_with_unruly();
    let served = Served::start(&scratch, "-l unruly.wasm --idle-timeout 1s");
    assert_eq!(
        served.deliver("a", 0, false, &job_ends(0..3))["idle_timeout_ms"],
        1000
    );
    assert_eq!(served.await_state("a", "silent")["incomplete"], true);
    assert_eq!(records(&scratch, "unruly").pop().unwrap()["topic"], "total");

    served.deliver("a", 1, true, APPLICATION_END);
    assert_eq!(served.await_state("a", "ended")["incomplete"], true);
    for listener in ["unruly", "emberbus"] {
        let seqs = column(&records(&scratch, listener), "seq");
        assert!(
            seqs.is_sorted_by(|a, b| a.as_u64() < b.as_u64()),
            "{seqs:?}"
        );
    }
}

#[test]
fn sigterm_gives_listeners_their_backlog_and_on_stop() {
    let scratch = scratch_with_unruly();
    let served = Served::start(&scratch, "-l unruly.wasm --set unruly.quiet=true");
    served.deliver("a", 0, false, &job_ends(0..5_000));
    served.server.drain();
    assert_eq!(records(&scratch, "unruly")[0]["data"]["events"], 5_000);
    assert_eq!(records(&scratch, "emberbus")[0]["data"]["incomplete"], true);
}

#[test]
fn an_id_stays_text_in_file_names_and_labels() {
    let scratch = scratch_with_unruly();
    let served = Served::start(&scratch, "-l unruly.wasm --event-log-dir logs");
    let app = "..%2F%22%5C%7D.lz4";
    served
        .post(app, "attempt=1&end=false", &log("x", 1))
        .is(200);
    assert!(
        scratch
            .path("logs/%2E%2E%2F%22%5C%7D%2Elz4_1.zstd.inprogress")
            .is_file()
    );
    let labels = r#"app="../\"\\}.lz4",attempt="1""#;
    let own = format!(r#"emberbus_custom_calls{{{labels},listener="unruly",topic="event"}} 3"#);
    eventually("the listener's counter shows", || {
        served.get("/metrics").text.contains(&own)
    });
    let metrics = served.get("/metrics").text;
    assert!(metrics.contains(&format!("emberbus_bus_posted_total{{{labels}}} 3\n")));
    assert!(metrics.contains(&format!(
        "emberbus_queue_size{{{labels},queue=\"shared\"}} 0\n"
    )));
    let long = "%C3%A9".repeat(90);
    (served.post(&long, "", &log("x", 1))).refuses(400, "bad_request", "too long");
}
