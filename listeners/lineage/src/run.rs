//! One statement: a root execution, and all that are nested in it.

use serde::{Deserialize, Serialize};

use crate::dataset::Dataset;
use crate::output::Output;
use crate::query::{Fallback, Query, QueryResult};
use crate::statistics::Meters;
use crate::target::{Feed, Target};

/// A `foreachBatch` function can run any number of queries.
const MAX_RESULTS: usize = 16;
const MAX_DATASETS: usize = 1000;
const MAX_DESCRIPTION: usize = 2000;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Run {
    pub(crate) execution_id: i64,
    pub(crate) description: String,
    pub(crate) start_time: i64,
    pub(crate) inputs: Vec<Dataset>,
    pub(crate) outputs: Vec<Output>,
    /// Why the datasets may not be all.
    pub(crate) problems: Vec<String>,
    /// The rows of its queries that wrote nothing. The root's own come first.
    pub(crate) results: Vec<QueryResult>,
    pub(crate) meters: Meters,
    /// Set when `START` is emitted, since all events of a run must agree on it.
    pub(crate) job_name: Option<String>,
    /// Whether the driver will tell more of it at its end.
    pub(crate) awaits_details: bool,
    /// What a command has named, and no query has written to yet.
    announced: Option<Target>,
    fallback: Option<Fallback>,
    /// The nested execution that announced it, whose end is its last chance.
    announcer: i64,
}

impl Run {
    pub(crate) fn new(execution_id: i64, description: &str, start_time: i64) -> Self {
        Self {
            execution_id,
            description: description[..description.floor_char_boundary(MAX_DESCRIPTION)].to_owned(),
            start_time,
            ..Self::default()
        }
    }

    pub(crate) fn add(&mut self, execution_id: i64, description: &str, query: Query) {
        if self.inputs.len() + self.outputs.len() >= MAX_DATASETS {
            return self.note(format!("it has more than {MAX_DATASETS} datasets"));
        }
        self.add_inputs(query.inputs, query.problems);

        if let Some(fallback) = query.fallback {
            if query.writes.is_empty() {
                // It writes to what has no name, but what it reads is known.
                self.add_inputs(fallback.inputs, fallback.problems);
            } else {
                self.fallback = Some(fallback);
            }
        }
        for (mut target, rows) in query.writes {
            match rows {
                Some(rows) => {
                    if let Some(announced) = self.announced.take() {
                        target.dataset = combine(announced.dataset, target.dataset);
                    }
                    self.write(Output::new(target, rows));
                }
                // An outer command knows the table's catalog, and an inner one its columns.
                None => match &mut self.announced {
                    Some(outer) => {
                        if outer.feed == Feed::NestedWrite {
                            outer.feed = target.feed;
                        }
                        if outer.dataset.name.is_anonymous()
                            || (outer.dataset.name.name != target.dataset.name.name
                                && outer.feed != Feed::Rows)
                        {
                            outer.dataset = target.dataset;
                        }
                        outer.columns = target.columns;
                    }
                    None => (self.announced, self.announcer) = (Some(target), execution_id),
                },
            }
        }
        if let Some(rows) = query.result {
            let feeds = |target: &mut Target| match target.feed {
                Feed::NestedWrite => false,
                Feed::Rows => query.gives_objects,
                // Databricks looks at its own statistics first.
                Feed::FirstQuery => !rows
                    .columns
                    .iter()
                    .any(|it| it.name.starts_with("stats_parsed")),
                Feed::Rewrite => is_rewrite(description),
            };
            match self.announced.take_if(feeds) {
                Some(target) => self.write(Output::new(target, rows)),
                None if self.results.len() < MAX_RESULTS => self.results.push(rows),
                None => {}
            }
        }
    }

    /// Takes the end of one of its executions.
    pub(crate) fn end(&mut self, execution_id: i64) {
        let has_ended = [self.announcer, self.execution_id].contains(&execution_id);
        if let Some(target) = self
            .announced
            .take_if(|_| has_ended)
            .filter(|it| !it.may_skip)
        {
            match self.fallback.take() {
                Some(fallback) => {
                    self.add_inputs(fallback.inputs, fallback.problems);
                    self.write(Output::new(target, fallback.rows));
                }
                None => self.write(Output::unexplained(target)),
            }
        }
    }

    fn add_inputs(&mut self, inputs: Vec<Dataset>, problems: Vec<String>) {
        inputs
            .into_iter()
            .for_each(|it| it.merge_into(&mut self.inputs));
        problems.into_iter().for_each(|it| self.note(it));
    }

    /// Whether its datasets are known well enough for `START`.
    pub(crate) fn is_revealed(&self) -> bool {
        self.announced.is_none() && !(self.inputs.is_empty() && self.outputs.is_empty())
    }

    pub(crate) fn write(&mut self, mut output: Output) {
        // A table that is also read is named as it is there, by its location.
        let is_same = |input: &&Dataset| input.symlink.as_ref() == Some(&output.dataset.name);
        if let Some(input) = self.inputs.iter().find(is_same) {
            output.dataset.name = input.name.clone();
            output.dataset.symlink = input.symlink.clone();
        }
        output.merge_into(&mut self.outputs);
    }

    pub(crate) fn note(&mut self, problem: String) {
        if !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }
}

/// The outer command names the table, and the inner write its location or, less well, the table.
fn combine(outer: Dataset, inner: Dataset) -> Dataset {
    let is_location = |dataset: &Dataset| dataset.name.is_location();
    match (is_location(&outer), is_location(&inner)) {
        (false, true) if inner.symlink.is_none() && !outer.name.is_anonymous() => Dataset {
            symlink: Some((*outer.name).clone()),
            ..inner
        },
        (false, false) if !outer.name.is_anonymous() => outer,
        (true, true) if inner.symlink.is_none() && inner.name == outer.name => outer,
        _ => inner,
    }
}

/// Delta tells the queries of a `MERGE`, `UPDATE` or `DELETE` apart only by their descriptions.
fn is_rewrite(description: &str) -> bool {
    let description = description.to_ascii_lowercase();
    ["rewriting", "writing modified data", "writing new files"]
        .iter()
        .any(|it| description.contains(it))
}
