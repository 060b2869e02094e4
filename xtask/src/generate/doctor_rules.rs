//! The manual's page of the doctor's rules, from the comment at the top of each rule's file.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::put;

const FOLDER: &str = "listeners/doctor/src/rules";
const INTRODUCTION: &str = "\
# The doctor's rules

What [`doctor`](doctor.md) looks for. A name such as `skew-ratio` is one of its
[thresholds](doctor.md#thresholds). A stage's *width* is its tasks or the cluster's task slots,
whichever are fewer; task time over the width is time on the clock.

Of the rules on uneven tasks, a stage gets only the most specific.";

pub(super) fn generate(root: &Path) -> Result<String> {
    let read = |module: &str| {
        let name = format!("{FOLDER}/{module}.rs");
        fs::read_to_string(root.join(&name)).with_context(|| format!("cannot read {name}"))
    };
    let mut out = String::new();
    put!(
        out,
        "<!-- Generated from `{FOLDER}` by `cargo xtask generate`. Do not edit. -->\n"
    );
    put!(out, "{INTRODUCTION}");
    for line in read("mod")?.lines() {
        let declared = line.trim_start_matches("pub(crate) ").strip_prefix("mod ");
        if let Some(heading) = line.strip_prefix("// ## ") {
            put!(out, "\n## {heading}");
        } else if let Some(module) = declared.and_then(|it| it.strip_suffix(';')) {
            put!(out, "\n### `{}`\n", module.replace('_', "-"));
            for text in read(module)?.lines().map_while(|it| it.strip_prefix("//!")) {
                put!(out, "{}", text.trim_start());
            }
        }
    }
    Ok(out)
}
