//! Scripts that run without a build, and `replay --watch`.

use std::fs::File;

use super::*;
use crate::cli::scratch::Scratch;
use crate::live::eventually;

const SCRIPT: &str = "
import statistics
from emberbus import SparkListener
from rules.names import NAME

class Jobs(SparkListener):
    def on_start(self, settings):
        self.settings, self.jobs = dict(settings), []
    def on_job_end(self, event):
        self.jobs.append(event.job_id)
        if str(event.job_id) == self.settings.get('exit'):
            raise SystemExit
    def on_stop(self):
        self.emit('jobs', [NAME, self.settings, self.jobs, statistics.median(self.jobs)])
";
const REPLAY: &str = "replay app -l jobs.py --format json";

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("jobs.py", SCRIPT);
    scratch.write("rules/names.py", b"# coding: cp1252\nNAME = '\x80'");
    scratch
}

#[test]
fn an_edited_script_runs_without_a_build_and_keeps_its_state_over_a_trap() {
    let scratch = scratch();
    let run = scratch.run(REPLAY).exits(0);
    assert_eq!(topic(&run, "jobs"), json!(["€", {}, [0, 1, 2, 3], 1.5]));

    scratch.write("rules/names.py", "\u{feff}NAME = 'größer'\r\n");
    for journal in ["1KiB", "1MiB"] {
        let flags = format!("--set jobs.exit=2 --limit jobs.journal={journal}");
        let run = scratch.run(&format!("{REPLAY} {flags}")).exits(3);
        assert_eq!(
            topic(&run, "jobs"),
            json!(["größer", {"exit": "2"}, [0, 1, 3], 1])
        );
        assert!(!run.stderr.contains("building"), "{}", run.stderr);
    }
}

#[test]
fn a_mistake_in_a_script_is_told_before_any_output_is_touched() {
    let scratch = scratch();
    scratch.write("out.json", "kept");
    for (script, message) in [
        ("\ndef broken(:", "File \"jobs.py\", line 2"),
        ("undefined", "NameError"),
        ("", "jobs.py has no listener"),
        (
            &SCRIPT.replace("on_job_end", "on_job_ended"),
            "did you mean on_job_end?",
        ),
    ] {
        scratch.write("jobs.py", script);
        let run = scratch
            .run(&format!("{REPLAY} --output out.json"))
            .exits(1)
            .says(message);
        assert!(!run.stderr.contains("building /"), "{}", run.stderr);
        assert_eq!(scratch.read("out.json"), "kept");
    }
}

#[test]
fn top_level_code_that_needs_files_is_built() {
    let scratch = scratch();
    scratch.write(
        "rules/names.py",
        "NAME = open('/0/own/jobs.py').read().split()[1]",
    );
    let run = scratch
        .run(REPLAY)
        .exits(0)
        .says("cannot start without a build");
    assert_eq!(topic(&run, "jobs")[0], "statistics");
}

#[test]
fn each_save_is_replayed_even_after_a_mistake() {
    let scratch = scratch();
    let said = File::create(scratch.path("said")).unwrap();
    let mut command = scratch.command(&format!("{REPLAY} --watch"));
    command.stdout(said.try_clone().unwrap()).stderr(said);
    let mut watching = command.spawn().unwrap();
    let saves = [
        ("NAME = (", "\"€\""),
        ("NAME = 'third'", "SyntaxError"),
        ("", "\"third\""),
    ];
    let runs: Vec<_> = (saves.iter().zip(1..))
        .map(|((next, expected), count)| {
            eventually("a run has ended", || {
                scratch.read("said").matches("waiting for a change").count() == count
            });
            let is_expected = scratch.read("said").contains(expected);
            if !next.is_empty() {
                scratch.write("rules/names.py", next);
            }
            is_expected
        })
        .collect();
    watching.kill().unwrap();
    watching.wait().unwrap();
    assert_eq!(runs, [true; 3], "{}", scratch.read("said"));
}

#[test]
fn watching_needs_a_file_and_a_log_that_can_be_read_again() {
    let scratch = scratch();
    scratch
        .run("replay app --watch")
        .exits(2)
        .says("no file to watch");
    (scratch.run("replay - -l jobs.py --watch").exits(2)).says("save it as a file");
}
