//! The manual's listeners and commands work as they are printed.

use std::fs;

use serde_json::json;

use crate::cli::scratch::{Run, Scratch};
use crate::support;

/// A page's code blocks in one language.
fn snippets(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(support::root().join(page)).unwrap();
    let blocks = text.split("```").skip(1).step_by(2);
    let blocks = blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'));
    blocks.map(str::to_owned).collect()
}

#[test]
fn the_readmes_first_command_prints_what_it_shows() {
    let command = &snippets("README.md", "sh")[0];
    let arguments = command.split_once(" -- ").unwrap().1.split_whitespace();
    let mut emberbus = support::emberbus();
    emberbus.current_dir(support::root()).args(arguments);
    let report = Run::from(emberbus.output().unwrap()).exits(0).stdout;
    for excerpt in snippets("README.md", "text")[0].split("  …\n") {
        assert!(report.contains(excerpt), "no {excerpt:?} in:\n{report}");
    }
}

#[test]
fn the_readmes_listener_finds_the_failed_jobs() {
    let scratch = Scratch::new();
    scratch.write("failed_jobs.py", &snippets("README.md", "python")[0]);
    let run = scratch
        .run("replay etl -l failed_jobs.py --format json")
        .exits(0);
    assert_eq!(
        run.column("failed_jobs", "data"),
        [json!({"failed": [47, 48, 49]})]
    );
}

#[test]
fn the_guides_listeners_agree_and_its_commands_run() {
    const GUIDE: &str = "docs/writing-listeners.md";
    let scratch = Scratch::new();
    scratch.write("slow.py", &snippets(GUIDE, "python")[0]);
    scratch.write("slow.js", &snippets(GUIDE, "js")[0]);

    for script in ["slow.py", "slow.js"] {
        let run = scratch.run(&format!(
            "replay etl -l {script} --set slow.threshold=4000 --format json"
        ));
        assert_eq!(
            run.exits(0).column("slow", "data")[0],
            json!({"stage": 64, "tasks": 2})
        );
    }
    for command in snippets(GUIDE, "sh").concat().lines() {
        scratch
            .run(command.strip_prefix("emberbus ").unwrap())
            .exits(0);
    }
}

#[test]
fn the_rust_pages_listener_builds_and_finds_slow_tasks() {
    let scratch = Scratch::new();
    scratch.run("new slow-tasks --lang rust").exits(0);
    scratch.write(
        "slow-tasks/src/lib.rs",
        &snippets("docs/rust.md", "rust")[0],
    );
    let build = support::emberbus_with_rust()
        .arg("build")
        .arg(scratch.path("slow-tasks"))
        .output();
    Run::from(build.unwrap()).exits(0);

    let slow_tasks = |threshold: u32| {
        let flags = format!("-l slow-tasks/slow-tasks.wasm --set slow-tasks.threshold={threshold}");
        scratch
            .run(&format!("replay etl --format json {flags}"))
            .exits(0)
            .column("slow-tasks", "data")
            .len()
    };
    assert!(slow_tasks(4000) >= 2);
    assert_eq!(slow_tasks(60_000), 0);
}

#[test]
fn every_link_between_pages_leads_to_a_file() {
    let pages = fs::read_dir(support::root().join("docs")).unwrap();
    for page in pages
        .map(|page| page.unwrap().path())
        .filter(|page| page.extension().is_some_and(|it| it == "md"))
        .chain([support::root().join("README.md")])
    {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split("```").step_by(2).collect();
        let targets = prose
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.is_empty() && !target.contains("://")) {
            assert!(
                page.with_file_name(target).exists(),
                "{}: {target}",
                page.display()
            );
        }
    }
}
