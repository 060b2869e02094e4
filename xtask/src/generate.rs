//! Everything that repeats the list of events is generated from `wit/`, and committed so that
//! editors and readers see it. So is the list of the doctor's rules, from their files.

mod c;
mod doctor_rules;
mod go;
mod host;
mod javascript;
mod jvm;
mod python;
mod reference;
mod rust;
mod rust_sdk;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::model::Model;

const NOTICE: &str = "Generated from `wit/` by `cargo xtask generate`. Do not edit.";

/// Appends a formatted line to a `String`.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        $out.push_str(&format!($($format)*));
        $out.push('\n');
    }};
}
use put;

fn files(root: &Path) -> Result<Vec<(&'static str, String)>> {
    let model = Model::load(&root.join("wit"))?;
    let mut files = vec![
        (
            "runtime/events/src/generated.rs",
            rust::format(&host::events(&model))?,
        ),
        (
            "runtime/sandbox/src/callback/generated.rs",
            rust::format(&host::sandbox_callbacks(&model))?,
        ),
        (
            "runtime/sandbox/src/imports/parts/generated.rs",
            rust::format(&host::sandbox_parts(&model))?,
        ),
        (
            "sdk/rust/src/generated.rs",
            rust::format(&rust_sdk::generate(&model))?,
        ),
    ];
    files.push(("docs/callbacks.md", reference::generate(&model)));
    files.push(("docs/doctor-rules.md", doctor_rules::generate(root)?));
    files.extend(python::generate(&model));
    files.extend(javascript::generate(&model));
    files.extend(c::generate(&model));
    files.extend(go::generate(&model));
    files.extend(jvm::generate(&model));
    Ok(files)
}

fn is_fresh(path: &Path, content: &str) -> bool {
    fs::read_to_string(path).is_ok_and(|stored| stored == content)
}

pub(crate) fn write(root: &Path) -> Result<()> {
    for (name, content) in files(root)? {
        let path = root.join(name);
        if !is_fresh(&path, &content) {
            fs::write(&path, content).with_context(|| format!("cannot write {name}"))?;
        }
    }
    Ok(())
}

pub(crate) fn check(root: &Path) -> Result<()> {
    for (name, content) in files(root)? {
        ensure!(
            is_fresh(&root.join(name), &content),
            "{name} is stale: run `cargo xtask generate`"
        );
    }
    Ok(())
}

/// Breaks a comment into lines that each start with `prefix`.
fn comment(prefix: &str, text: &str) -> String {
    const WIDTH: usize = 88;
    let mut lines = vec![prefix.to_owned()];
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => *line += &format!(" {word}"),
            _ => lines.push(format!("{prefix} {word}")),
        }
    }
    lines.join("\n")
}
