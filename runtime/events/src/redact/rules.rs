//! The rules that hold for every application, read from the file that the bridge shares.

use std::sync::LazyLock;

use fancy_regex::Regex;

const FILE: &str = include_str!("rules.txt");

pub(super) static KEY_OR_VALUE: LazyLock<Regex> = LazyLock::new(|| any_of("[key or value]"));

pub(super) static KEY: LazyLock<Regex> = LazyLock::new(|| any_of("[key]"));

pub(super) static KEY_EXCEPTION: LazyLock<Regex> = LazyLock::new(|| any_of("[key exception]"));

/// In JSON, where an escape can hide any character.
pub(super) static SIGN_OF_SETTING: LazyLock<Regex> = LazyLock::new(|| {
    let signs: Vec<_> = section("[sign of a setting]").chain([r"\\u"]).collect();
    compile(&signs.join("|"))
});

/// Each captures a key and its value.
pub(super) static SETTINGS_IN_TEXT: LazyLock<Vec<Regex>> =
    LazyLock::new(|| section("[setting in text]").map(compile).collect());

fn any_of(heading: &str) -> Regex {
    let patterns: Vec<_> = section(heading).collect();
    compile(&format!("(?i){}", patterns.join("|")))
}

/// The patterns from a heading to the next empty line.
fn section(heading: &str) -> impl Iterator<Item = &'static str> {
    FILE.lines()
        .skip_while(move |line| *line != heading)
        .skip(1)
        .take_while(|line| !line.is_empty())
        .filter(|line| !line.starts_with('#'))
}

fn compile(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the patterns in rules.txt are valid")
}
