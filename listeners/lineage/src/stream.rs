//! Streaming batches. A batch's plan has that batch's files and no sink: the sources and the sink
//! are in the progress event that follows it.

use std::collections::BTreeMap;
use std::mem;
use std::rc::Rc;

use emberbus_sdk::events::BatchProgress;
use serde::{Deserialize, Serialize};

use crate::dataset::{Dataset, DatasetName};
use crate::kafka;
use crate::names::{Catalogs, Occurrence};
use crate::origin::{Origin, Source};
use crate::output::Output;
use crate::run::Run;
use crate::syntax::between;
use crate::target::Target;

const UNNAMED: &str = "the log does not name the stream's source";

/// The run id of the streaming query that an execution with this description is a batch of.
pub(crate) fn run_id(description: &str) -> Option<&str> {
    let id = between(description, "\nrunId = ", &['\n'])?;
    description.contains("\nbatch = ").then_some(id)
}

/// The query's name, or else its id, which also survives restarts.
pub(crate) fn name(description: &str) -> Option<&str> {
    run_id(description)?;
    let mut lines = description.lines().filter(|it| !it.is_empty());
    Some(lines.next()?.trim_start_matches("id = "))
}

/// A stream's sources and sink.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ends {
    folders: Vec<DatasetName>,
    /// The datasets of each other source. One that stores nothing, like `rate`, or that is not
    /// understood has none.
    others: Vec<Vec<Rc<DatasetName>>>,
    sink: Option<DatasetName>,
}

impl Ends {
    /// `servers` has Kafka's bootstrap servers by subscription, where the driver told them.
    pub(crate) fn of(
        progress: &BatchProgress,
        servers: &BTreeMap<String, String>,
        catalogs: &Catalogs,
    ) -> Self {
        let path = |description: &str, kinds: [&str; 2]| {
            let (kind, rest) = description.split_once('[')?;
            kinds.contains(&kind).then_some(())?;
            Some(catalogs.path(rest.strip_suffix(']')?))
        };
        let mut ends = Self {
            sink: path(&progress.sink.description, ["FileSink", "DeltaSink"]),
            ..Self::default()
        };
        for (position, source) in progress.sources.iter().enumerate() {
            match path(&source.description, ["FileStreamSource", "DeltaSource"]) {
                Some(folder) => ends.folders.push(folder),
                None => {
                    let description =
                        Some(&source.description).filter(|it| it.starts_with("Kafka"));
                    // The offsets tell which topics a pattern has found.
                    let topics = description.and_then(|it| {
                        kafka::subscribed(it)
                            .or_else(|| kafka::with_offsets(source.end_offset.as_ref()?))
                    });
                    let servers = servers.get(&source.description).map(String::as_str);
                    let at = Occurrence::Stream(&progress.id, position);
                    let topics = topics.into_iter().flatten();
                    ends.others.push(
                        topics
                            .map(|it| catalogs.topic(servers, it, at).into())
                            .collect(),
                    );
                }
            }
        }
        ends
    }

    pub(crate) fn complete(&self, run: &mut Run) {
        if let Some(sink) = self.sink.clone().filter(|_| run.outputs.is_empty()) {
            let target = Target::of(sink.into());
            run.write(match run.results.first() {
                Some(rows) => Output::new(target, rows.clone()),
                None => Output::unexplained(target),
            });
        }
        for input in mem::take(&mut run.inputs) {
            let mut names = self.sources_of(&input.name);
            let mut fields = input.fields.clone();
            if names.is_empty() {
                // All sources are read, whichever scan reads which.
                (names, fields) = (self.others.concat(), Vec::new());
                if self.others.is_empty() || self.others.iter().any(Vec::is_empty) {
                    run.note(UNNAMED.to_owned());
                }
            }
            for name in names {
                let fields = fields.clone();
                Dataset {
                    name,
                    fields,
                    ..input.clone()
                }
                .merge_into(&mut run.inputs);
            }
        }
        for output in &mut run.outputs {
            self.rename_sources(&mut output.rows.influences);
            for column in &mut output.rows.columns {
                self.rename_sources(Rc::make_mut(&mut column.origin));
            }
        }
    }

    fn sources_of(&self, scanned: &Rc<DatasetName>) -> Vec<Rc<DatasetName>> {
        if **scanned == DatasetName::unnamed_stream() {
            // With several, nothing tells which scan reads which.
            return match &self.others[..] {
                [only] => only.clone(),
                _ => Vec::new(),
            };
        }
        let folder = self.folders.iter().find(|folder| {
            // Only the part of a pattern before its first wildcard is compared.
            let fixed = folder
                .name
                .split(['*', '?', '{', '['])
                .next()
                .unwrap_or_default();
            let is_pattern = fixed != folder.name && folder.namespace == scanned.namespace;
            folder.contains(scanned) || (is_pattern && scanned.name.starts_with(fixed))
        });
        vec![folder.cloned().map_or_else(|| Rc::clone(scanned), Rc::new)]
    }

    fn rename_sources(&self, origin: &mut Origin) {
        for (source, role) in mem::take(&mut origin.sources) {
            let datasets = self.sources_of(&source.dataset);
            if datasets.is_empty() {
                origin.unknown = Some(UNNAMED.into());
            }
            for dataset in datasets {
                let field = Rc::clone(&source.field);
                origin.sources.insert((Source { dataset, field }, role));
            }
        }
    }
}
