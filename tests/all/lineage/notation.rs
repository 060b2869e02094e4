//! Reads the files of expected lineage.
//!
//! A line is words, and backticks quote a word. `#` starts a comment line, and `[3.5]` limits a
//! line, with what is indented below it, to that version of Spark.
//!
//! | Line | Meaning |
//! |---|---|
//! | `folder PATH` | A dataset that is not declared is `PATH/ALIAS` |
//! | `tables DB PATH NAME...` | Each is `PATH/NAME`, with the symlink `DB.NAME` |
//! | `dataset ALIAS = NAME [SYMLINK]` | Other right spellings may follow, each after a bar |
//! | `STEP: TARGET <- INPUT...` | A run whose description starts with `STEP`; `-` is no target |
//!
//! Below a run:
//!
//! | Line | Meaning |
//! |---|---|
//! | `COLUMN VERB SOURCE...` | A written column and all its sources. For the verbs see [`subtypes`] |
//! | `... unknown` | The column must be marked unknown, and may name some of those sources |
//! | `... or-unknown` | Either that, or exactly those sources |
//! | `JOIN SOURCE...` | All sources of that kind; so too `FILTER`, `GROUP_BY` and `SORT` |
//! | `ROWS ALIAS N...` | Statistics; so too `FILES` |
//! | `FAIL` | The run fails |
//!
//! A source is `ALIAS.FIELD`. A `?` before a source, column or input lets it be left out.
//! `c{00..39}` repeats a line, `c{00..39..3}` does so in steps, and `{}` is the same number.

use std::collections::BTreeMap;

/// A run as the workload's code has it.
#[derive(Default)]
pub(super) struct Run {
    pub(super) step: String,
    pub(super) fails: bool,
    pub(super) target: Option<String>,
    pub(super) inputs: Vec<Name>,
    pub(super) columns: Vec<Column>,
    pub(super) indirect: Vec<Source>,
    /// A dataset, a field of its statistics and the value.
    pub(super) statistics: Vec<(String, &'static str, u64)>,
}

pub(super) struct Name {
    pub(super) text: String,
    pub(super) is_optional: bool,
}

pub(super) struct Column {
    pub(super) name: Name,
    pub(super) sources: Vec<Source>,
    pub(super) unknown: Unknown,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unknown {
    Never,
    Allowed,
    Required,
}

pub(super) struct Source {
    pub(super) field: Name,
    /// Any of these is right.
    pub(super) subtypes: &'static [&'static str],
}

/// A right way to name a dataset.
struct Spelling {
    alias: String,
    name: String,
    symlink: Option<String>,
}

#[derive(Default)]
pub(super) struct Expected {
    folder: String,
    spellings: Vec<Spelling>,
    pub(super) runs: Vec<Run>,
}

fn subtypes(verb: &str) -> Option<&'static [&'static str]> {
    Some(match verb {
        "is" => &["DIRECT IDENTITY"],
        "from" => &["DIRECT TRANSFORMATION"],
        "either" => &["DIRECT IDENTITY", "DIRECT TRANSFORMATION"],
        "agg" => &["DIRECT AGGREGATION"],
        "when" => &["INDIRECT CONDITIONAL"],
        "over" => &["INDIRECT WINDOW"],
        "JOIN" => &["INDIRECT JOIN"],
        "FILTER" => &["INDIRECT FILTER"],
        "GROUP_BY" | "grouped" => &["INDIRECT GROUP_BY"],
        "SORT" => &["INDIRECT SORT"],
        _ => return None,
    })
}

impl Expected {
    pub(super) fn parse(text: &str, version: &str) -> Self {
        let mut expected = Self::default();
        let mut block_applies = true;
        for line in text.lines().filter(|it| !it.starts_with('#')) {
            let is_indented = line.starts_with(' ');
            let (applies, line) = for_version(line.trim(), version);
            if !is_indented {
                block_applies = applies;
            }
            if !(block_applies && applies) {
                continue;
            }
            for line in repeated(line) {
                match expected.runs.last_mut() {
                    Some(run) if is_indented => run.add(&words(&line)),
                    _ => expected.declare(&words(&line)),
                }
            }
        }
        expected
    }

    fn declare(&mut self, words: &[&str]) {
        match *words {
            [] => {}
            ["folder", path] => self.folder = path.to_owned(),
            ["tables", database, path, ref tables @ ..] => {
                self.spellings.extend(tables.iter().map(|&table| Spelling {
                    alias: table.to_owned(),
                    name: format!("{path}/{table}"),
                    symlink: Some(format!("{database}.{table}")),
                }));
            }
            ["dataset", alias, "=", ref spellings @ ..] => {
                let spellings = spellings.split(|&word| word == "|");
                self.spellings.extend(spellings.map(|words| Spelling {
                    alias: alias.to_owned(),
                    name: words[0].to_owned(),
                    symlink: words.get(1).map(|&it| it.to_owned()),
                }));
            }
            [step, target, "<-", ref inputs @ ..] => self.runs.push(Run {
                step: step.strip_suffix(':').unwrap().to_owned(),
                target: (target != "-").then(|| target.to_owned()),
                inputs: inputs.iter().copied().map(Name::parse).collect(),
                ..Run::default()
            }),
            _ => panic!("cannot read {words:?}"),
        }
    }

    /// A dataset's alias and the symlink that it needs; its full name if it is not expected.
    pub(super) fn identify(&self, namespace: &str, name: &str) -> (String, Option<&str>) {
        if name.starts_with('/') == (namespace == "file") {
            if let Some(known) = self.spellings.iter().find(|it| it.name == name) {
                return (known.alias.clone(), known.symlink.as_deref());
            }
            if let Some(alias) = name.strip_prefix(&format!("{}/", self.folder))
                && self.spellings.iter().all(|it| it.alias != alias)
            {
                return (alias.to_owned(), None);
            }
        }
        (format!("<{namespace} {name}>"), None)
    }
}

impl Run {
    fn add(&mut self, words: &[&str]) {
        match *words {
            ["FAIL"] => self.fails = true,
            [kind @ ("ROWS" | "FILES"), ref pairs @ ..] => {
                let fields = BTreeMap::from([("ROWS", "rowCount"), ("FILES", "fileCount")]);
                let parse = |it: &[&str]| (it[0].to_owned(), fields[kind], it[1].parse().unwrap());
                self.statistics.extend(pairs.chunks(2).map(parse));
            }
            ["JOIN" | "FILTER" | "GROUP_BY" | "SORT", ..] => self.indirect.extend(sources(words)),
            [name, ref rest @ ..] => self.columns.push(Column {
                name: Name::parse(name),
                sources: sources(rest),
                unknown: rest.iter().find_map(unknown).unwrap_or(Unknown::Never),
            }),
            [] => {}
        }
    }
}

impl Name {
    fn parse(word: &str) -> Self {
        Self {
            text: word.trim_start_matches('?').to_owned(),
            is_optional: word.starts_with('?'),
        }
    }
}

fn unknown(word: &&str) -> Option<Unknown> {
    match *word {
        "unknown" => Some(Unknown::Required),
        "or-unknown" => Some(Unknown::Allowed),
        _ => None,
    }
}

fn sources(words: &[&str]) -> Vec<Source> {
    let (mut sources, mut current) = (Vec::new(), None);
    for word in words.iter().filter(|word| unknown(word).is_none()) {
        match subtypes(word) {
            Some(next) => current = Some(next),
            None => sources.push(Source {
                field: Name::parse(word),
                subtypes: current.unwrap_or_else(|| panic!("no verb in {words:?}")),
            }),
        }
    }
    sources
}

/// Whether a line applies to this version, and the line without its mark.
fn for_version<'a>(line: &'a str, version: &str) -> (bool, &'a str) {
    match line.strip_prefix('[').and_then(|it| it.split_once("] ")) {
        Some((only, rest)) => (only == version, rest),
        None => (true, line),
    }
}

fn repeated(line: &str) -> Vec<String> {
    let Some((before, rest)) = line.split_once('{') else {
        return vec![line.to_owned()];
    };
    let (range, after) = rest.split_once('}').unwrap();
    let bounds: Vec<usize> = range.split("..").map(|it| it.parse().unwrap()).collect();
    let width = range.find('.').unwrap();
    let numbers = (bounds[0]..=bounds[1]).step_by(*bounds.get(2).unwrap_or(&1));
    let template = format!("{before}{{}}{after}");
    numbers
        .map(|number| template.replace("{}", &format!("{number:0width$}")))
        .collect()
}

fn words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (index, part) in line.split('`').enumerate() {
        if index % 2 == 0 {
            words.extend(part.split_whitespace());
        } else {
            words.push(part);
        }
    }
    words
}
