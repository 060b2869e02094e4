//! Listeners in Python. Builds are slow, so most tests share `tests/guests/python/probe`.

mod interpreted;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, mpsc};

use emberbus::bus::Listener;
use emberbus::eventlog;
use emberbus::sandbox::{Limits, Runtime};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::cli::scratch::Run;
use crate::support::{self, root};

const TASKS: u64 = 96;
/// Late in the log, after many snapshots.
const BAD_TASK: &str = "task=80";

/// The probe's state when it passes over the bad task by itself. It also makes the one build.
static UNHARMED: LazyLock<Value> = LazyLock::new(|| state(&run_probe(&[BAD_TASK]).exits(0)));

fn guests() -> PathBuf {
    root().join("tests/guests/python")
}

fn etl() -> PathBuf {
    root().join("tests/logs/etl-spark-4.3")
}

fn emberbus() -> Command {
    let mut command = support::emberbus();
    command.env("PYTHONPATH", guests().join("site"));
    command
}

fn replay(script: &Path, settings: &[&str]) -> Run {
    let mut command = emberbus();
    command
        .current_dir(script.parent().unwrap())
        .args(["replay", "--format", "json", "--limit", "p.journal=64KiB"])
        .args(["-l", "p=listener.py"])
        .args(settings.iter().map(|setting| format!("--set=p.{setting}")));
    command.arg(etl()).output().unwrap().into()
}

fn run_probe(settings: &[&str]) -> Run {
    replay(&guests().join("probe/listener.py"), settings)
}

fn probe(settings: &[&str]) -> Run {
    LazyLock::force(&UNHARMED);
    run_probe(settings)
}

fn topic(run: &Run, topic: &str) -> Value {
    let record = run.records().into_iter().find(|it| it["topic"] == topic);
    record.unwrap_or_else(|| panic!("{}", run.stderr))["data"].clone()
}

fn state(run: &Run) -> Value {
    topic(run, "state")
}

fn assert_all_places_hold(state: &Value, tasks: u64) {
    assert_eq!(state["tasks"], tasks);
    let counts = state["counts"].as_object().unwrap();
    assert!(
        counts.len() > 15 && counts.values().all(|count| count == tasks),
        "{counts:?}"
    );
    let facts = state["facts"].as_object().unwrap();
    assert!(
        facts.len() > 5 && facts.values().all(|fact| fact == true),
        "{facts:?}"
    );
}

/// Equal states include the draws of `random`, the order of a set, and an event that was kept.
fn assert_only_the_bad_task_is_lost(fault: &str, errors: u64, traps: u64) -> Run {
    let run = probe(&[BAD_TASK, &format!("fault={fault}")]).exits(3);
    assert_all_places_hold(&state(&run), TASKS - 1);
    assert_eq!(state(&run), *UNHARMED);
    let account = &topic(&run, "summary")["listeners"][0];
    assert_eq!(
        json!([account["errors"], account["traps"], account["incomplete"]]),
        json!([errors, traps, false])
    );
    run
}

#[test]
fn an_exception_is_counted_and_shows_only_the_authors_frames() {
    let run = assert_only_the_bad_task_is_lost("raise", 1, 0)
        .says("ZeroDivisionError: division by zero")
        .says("File \"listener.py\", line")
        .says("return self.fault()");
    assert!(!run.stderr.contains("emberbus_guest"), "{}", run.stderr);
    assert_only_the_bad_task_is_lost("recurse", 1, 0).says("RecursionError");
}

#[test]
fn an_endless_loop_after_a_snapshot_loses_no_state() {
    assert_only_the_bad_task_is_lost("spin", 0, 1).says("fuel");
}

#[test]
fn exiting_and_running_out_of_memory_are_traps() {
    assert_only_the_bad_task_is_lost("exit", 0, 1).says("SystemExit: 3");
    assert_only_the_bad_task_is_lost("allocate", 0, 1).says("memory");
}

#[test]
fn a_kept_event_has_its_fields_but_not_the_parts_that_were_never_read() {
    assert_eq!(UNHARMED["first"]["task_info"]["executor_id"], "driver");
    assert_eq!(UNHARMED["readPart"], true);
    assert!(
        UNHARMED["latePart"]
            .as_str()
            .unwrap()
            .starts_with("RuntimeError: ")
    );
}

#[test]
fn state_that_cannot_be_saved_and_a_misspelt_setting_are_named() {
    probe(&["unsaveable=1", "tsak=1"])
        .says("`self.rows` cannot be saved")
        .says("the setting `tsak` is not used");
}

#[test]
fn imports_output_and_records_work_as_in_python() {
    let run = probe(&["features=1"])
        .exits(0)
        .says("no line break")
        .says("warning: p: executor driver");
    let expected = json!({
        "most_common": [["b", 2]],
        "strptime": "2024-02-29T00:00:00",
        "gbk": [214, 208],
        "median": 1.5,
        "unforeseen": "Spark",
        "package": [4, "tasks", "extra"],
        "native": "ModuleNotFoundError: `nativelib._core` is native code, which cannot run in \
            WebAssembly; use a pure-Python package in place of `nativelib`",
        "files": ["features.py", "late.py", "listener.py", "places.py", "tally"],
    });
    assert_eq!(topic(&run, "imports"), expected);
    assert!(topic(&run, "executor")["executor_info"]["log_urls"].is_object());
    assert!(run.stdout.contains(r#""data":["é?",null]"#));
    assert!(
        topic(&run, "refused")
            .as_str()
            .unwrap()
            .starts_with("ValueError: ")
    );
}

fn copy_of_probe() -> TempDir {
    let copy = TempDir::new().unwrap();
    fs::create_dir(copy.path().join("tally")).unwrap();
    for file in [
        "features",
        "late",
        "listener",
        "places",
        "tally/__init__",
        "tally/counts",
    ] {
        let file = format!("{file}.py");
        fs::copy(guests().join("probe").join(&file), copy.path().join(&file)).unwrap();
    }
    copy
}

#[test]
fn a_build_is_reused_until_a_new_module_hides_an_import() {
    LazyLock::force(&UNHARMED);
    let copy = copy_of_probe();
    let script = copy.path().join("listener.py");
    fs::write(copy.path().join("unrelated.py"), "def broken(:").unwrap();
    let run = replay(&script, &[]).exits(0);
    assert!(!run.stderr.contains("building"), "{}", run.stderr);

    fs::write(copy.path().join("statistics.py"), "\ndef broken(:").unwrap();
    replay(&script, &[])
        .exits(1)
        .says("warning: statistics.py, line 2: ")
        .says("SyntaxError")
        .says("File \"statistics.py\", line 2");
    assert_eq!(
        fs::read_dir(copy.path()).unwrap().count(),
        7,
        "it left files behind"
    );
}

#[test]
fn a_reload_keeps_the_data_and_takes_the_edits() {
    LazyLock::force(&UNHARMED);
    let copy = copy_of_probe();
    let runtime = Runtime::with_cache(support::cache("emberbus"));
    let build = || {
        let mut command = emberbus();
        command.current_dir(&copy).args(["build", "-o", "p.wasm"]);
        Run::from(command.output().unwrap()).exits(0);
        runtime
            .load_file(copy.path().join("p.wasm"), &Limits::default())
            .unwrap()
    };
    let first = build();
    let script = copy.path().join("listener.py");
    let source = fs::read_to_string(&script).unwrap();
    let edited = source.replace("VERSION = \"first\"", "VERSION = \"second\"");
    fs::write(&script, edited.replace("Probe", "Renamed")).unwrap();
    let second = build();

    let (sender, records) = mpsc::channel();
    let sandbox = first
        .sandbox("p")
        .on_record(move |it| sender.send(it).unwrap());
    let mut sandbox = sandbox.build();
    sandbox.on_start().unwrap();
    for (number, logged) in (1..).zip(eventlog::discover(etl()).logs.remove(0).open()) {
        sandbox.on_event(&logged.unwrap().event, number).unwrap();
        if number == 400 {
            sandbox.reload(&second).unwrap();
        }
    }
    sandbox.on_stop().unwrap();

    let state: Value = records.try_recv().unwrap().json.parse().unwrap();
    assert_all_places_hold(&state, TASKS);
    assert_eq!(state["version"], json!(["second", "second"]));
}

#[test]
fn the_cost_example_charges_every_task_once() {
    let script = root().join("guest-examples/python-cost/listener.py");
    let groups = replay(&script, &["core-hour=3600"])
        .exits(0)
        .column("p", "data");
    let sum = |field| {
        groups
            .iter()
            .map(|group| group[field].as_f64().unwrap())
            .sum::<f64>()
    };

    let tasks = eventlog::discover(etl())
        .logs
        .remove(0)
        .open()
        .filter_map(|logged| match logged.unwrap().event.data() {
            emberbus::events::EventData::TaskEnd(end) => {
                Some(end.task_info.finish_time - end.task_info.launch_time)
            }
            _ => None,
        });
    let seconds = tasks.sum::<i64>() as f64 / 1000.0;
    assert_eq!((sum("jobs"), sum("tasks")), (52.0, TASKS as f64));
    assert!((sum("cost") - seconds).abs() < 1e-3, "{groups:?}");
    assert!(groups.len() > 1 && sum("wasted") > 0.0, "{groups:?}");
}

#[test]
fn the_sdk_passes_its_unit_tests_in_plain_python() {
    let mut python = Command::new("python3");
    python
        .args(["-B", "-m", "unittest"])
        .current_dir(guests().join("unit"))
        .env("PYTHONPATH", root().join("sdk/python"));
    let run = Run::from(python.output().unwrap()).exits(0);
    assert!(!run.stderr.contains("Ran 0 tests"));
}

#[test]
fn a_new_project_passes_its_own_tests() {
    let folder = TempDir::new().unwrap();
    let mut new = support::emberbus();
    new.current_dir(&folder)
        .args(["new", "mine", "--lang", "python"]);
    Run::from(new.output().unwrap()).exits(0);

    let binaries = Path::new(new.get_program()).parent().unwrap().to_owned();
    let path = std::env::var_os("PATH").unwrap();
    let path = [binaries].into_iter().chain(std::env::split_paths(&path));
    let mut python = Command::new("python3");
    python
        .args(["-m", "unittest"])
        .current_dir(folder.path().join("mine"))
        .env("PATH", std::env::join_paths(path).unwrap())
        .env("EMBERBUS_CACHE_DIR", support::cache("emberbus"));
    Run::from(python.output().unwrap())
        .exits(0)
        .says("Ran 2 tests");

    let wheel = support::root().join("sdk/python");
    let mut python = Command::new("python3");
    python
        .args([
            "-B",
            "-c",
            "import emberbus.spark as it; print(it.__file__)",
        ])
        .current_dir(folder.path().join("mine"))
        .env("PYTHONPATH", &wheel);
    let found = Run::from(python.output().unwrap()).exits(0).stdout;
    assert!(Path::new(&found).starts_with(wheel), "{found}");
}
