//! What users built, wrote and stored with a release still works. See `tests/released`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::cli::scratch::{Scratch, log};
use crate::serve::{self, Served};
use crate::support;

fn releases() -> Vec<PathBuf> {
    let folders = fs::read_dir(support::root().join("tests/released")).unwrap();
    let folders: Vec<_> = folders.map(|entry| entry.unwrap().path()).collect();
    assert!(!folders.is_empty());
    folders
}

fn unpack(folder: &Path, prefix: &str, scratch: &Scratch) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() {
            unpack(&entry.path(), &format!("{name}/"), scratch);
        } else if let Some(name) = name.strip_suffix(".zst") {
            scratch.write(name, decompressed(&entry.path()));
        } else {
            scratch.write(&name, fs::read(entry.path()).unwrap());
        }
    }
}

fn decompressed(file: &Path) -> Vec<u8> {
    zstd::decode_all(File::open(file).unwrap()).unwrap()
}

fn unpacked(release: &Path) -> Scratch {
    let scratch = Scratch::new();
    unpack(release, "", &scratch);
    scratch
}

fn results_then(scratch: &Scratch) -> Vec<Value> {
    let text = scratch.read("results.jsonl");
    let records = text.lines().map(|line| serde_json::from_str(line).unwrap());
    records.collect()
}

/// An object may gain keys, and Wasmtime may count fuel in another way. Nothing else may change.
fn is_kept(then: &Value, now: &Value) -> bool {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => then.iter().all(|(key, then)| {
            (now.get(key)).is_some_and(|now| key == "fuel" || is_kept(then, now))
        }),
        (Value::Array(then), Value::Array(now)) => {
            then.len() == now.len() && then.iter().zip(now).all(|(a, b)| is_kept(a, b))
        }
        _ => then == now,
    }
}

#[test]
fn built_listeners_give_the_same_results_on_the_stored_logs() {
    for release in releases() {
        let scratch = unpacked(&release);
        let run = scratch.run("replay stored --config emberbus.toml").exits(0);
        let (then, now) = (results_then(&scratch), run.records());
        assert_eq!(then.len(), now.len());
        for (then, now) in then.iter().zip(&now) {
            assert!(is_kept(then, now), "{then}\nhas become\n{now}");
        }
        let times = then.iter().filter(|it| it["topic"] == "task-time").count();
        assert!(times >= 10);
        assert_eq!(scratch.read("times.jsonl").lines().count(), times);
    }
}

#[test]
fn a_history_gives_the_same_answers_and_takes_more_applications() {
    let mut releases = releases();
    releases.retain(|it| it.join("history.json").exists());
    assert!(!releases.is_empty());
    for release in releases {
        let scratch = unpacked(&release);
        let ask = |command: &str| {
            let command = format!("{command} --history history.db --format json");
            Value::from(scratch.run(&command).exits(0).records())
        };
        let answers: Value = serde_json::from_str(&scratch.read("history.json")).unwrap();
        for (command, then) in answers.as_object().unwrap() {
            let now = ask(command);
            assert!(is_kept(then, &now), "{then}\nhas become\n{now}");
        }
        scratch.write("new", log("new", 1));
        ask("replay new");
        assert_eq!(ask("history list").as_array().unwrap().len(), 3);
    }
}

#[test]
fn a_server_takes_up_the_application_that_was_running() {
    for release in releases() {
        let scratch = unpacked(&release);
        let events = |name| String::from_utf8(decompressed(&scratch.path(name))).unwrap();
        let whole = events("stored/ended.zstd");
        let begun = events("stored/running.zstd.inprogress");

        let served = Served::start(&scratch, "-l rust.wasm --event-log-dir stored");
        assert_eq!(served.deliver("running", 2, false, "")["repeated"], true);
        served.deliver("running", 3, true, whole.strip_prefix(&begun).unwrap());
        assert_eq!(served.await_state("running", "ended")["incomplete"], false);
        served.server.drain();

        assert_eq!(events("stored/running.zstd"), whole);
        // The executor's arrival was delivered before the stop, so only the totals are left.
        let results = results_then(&scratch);
        let totals = results.iter().find(|it| it["topic"] == "task-time");
        let live = serve::records(&scratch, "rust");
        assert_eq!(live.len(), 1);
        assert_eq!(live[0]["data"], totals.unwrap()["data"]);
        assert_eq!(live[0]["seq"], json!(2));
    }
}

#[test]
fn every_command_and_flag_is_still_there() {
    let scratch = Scratch::new();
    for release in releases() {
        let usage = fs::read_to_string(release.join("usage.txt")).unwrap();
        assert!(usage.contains("replay --since\n"));
        for line in usage.lines() {
            let (command, flag) = line.split_at(line.find('-').unwrap());
            let help = scratch.run(&format!("{command}-h")).exits(0).stdout;
            assert!(
                help.split([' ', ',', '.', '\n']).any(|it| it == flag),
                "{line}"
            );
        }
    }
}
