//! What one application's OpenLineage events say about datasets and columns.

use std::collections::{BTreeMap, BTreeSet};

use emberbus_report::openlineage::{self, DatasetId, RunEvent, Source};
use rusqlite::params;

use super::{Dataset, Node};
use crate::file::to_json;
use crate::write::Rows;

/// Of an input none of whose columns is known to reach the output.
const ROLE_OF_INPUT: &str = "INPUT";

#[derive(Debug, Default)]
pub(crate) struct Facts {
    /// Output, input and role.
    links: BTreeSet<(Node, Node, String)>,
    /// With the columns that were read, if it was read.
    datasets: BTreeMap<Dataset, Option<BTreeSet<String>>>,
    /// Each table, and a place where it is.
    locations: BTreeSet<(Dataset, Dataset)>,
}

impl Facts {
    /// A statement that failed, or has not ended, is no fact.
    pub(crate) fn add(&mut self, json: &str) {
        let event = serde_json::from_str::<RunEvent>(json).ok();
        let Some(event) = event.filter(|it| it.event_type == "COMPLETE") else {
            return;
        };
        for input in &event.inputs {
            let dataset = self.add_dataset(input);
            let columns = input.input_facets.emberbus_columns.fields.iter();
            let columns = columns.map(|it| it.name.clone());
            let read = self.datasets.entry(dataset).or_default();
            read.get_or_insert_default().extend(columns);
        }
        for output in &event.outputs {
            let dataset = self.add_dataset(output);
            self.add_write(&dataset, output, &event.inputs);
            self.datasets.entry(dataset).or_default();
        }
    }

    fn add_dataset(&mut self, dataset: &openlineage::Dataset) -> Dataset {
        let (named, location) = (named(dataset), Dataset::of(&dataset.id));
        if named != location {
            self.locations.insert((named.clone(), location));
        }
        named
    }

    fn add_write(
        &mut self,
        target: &Dataset,
        output: &openlineage::Dataset,
        inputs: &[openlineage::Dataset],
    ) {
        let node = |dataset: &Dataset, column: Option<&String>| Node {
            dataset: dataset.clone(),
            column: column.cloned(),
        };
        let lineage = &output.facets.column_lineage;
        let columns = (lineage.fields.iter()).map(|(name, it)| (Some(name), &it.input_fields));
        let mut unused: BTreeSet<_> = inputs.iter().map(named).collect();
        for (column, sources) in columns.chain([(None, &lineage.dataset)]) {
            for Source {
                dataset,
                field,
                transformations,
            } in sources
            {
                let input = inputs.iter().find(|it| it.id == *dataset);
                let input = input.map_or_else(|| Dataset::of(dataset), named);
                unused.remove(&input);
                self.links.extend(transformations.iter().map(|it| {
                    (
                        node(target, column),
                        node(&input, Some(field)),
                        it.subtype.clone(),
                    )
                }));
            }
        }
        let link = |input| {
            (
                node(target, None),
                node(input, None),
                ROLE_OF_INPUT.to_owned(),
            )
        };
        self.links.extend(unused.iter().map(link));
    }

    pub(crate) fn write(self, rows: &Rows<'_>) -> rusqlite::Result<()> {
        for (output, input, role) in &self.links {
            let cells = params![
                output.dataset.namespace,
                output.dataset.name,
                output.column,
                input.dataset.namespace,
                input.dataset.name,
                input.column,
                role,
            ];
            rows.insert("column_lineage", cells)?;
        }
        for (dataset, read) in &self.datasets {
            let read = read.as_ref().map(to_json);
            rows.insert("_datasets", params![dataset.namespace, dataset.name, read])?;
        }
        for (table, place) in &self.locations {
            let cells = params![table.namespace, table.name, place.namespace, place.name];
            rows.insert("_locations", cells)?;
        }
        Ok(())
    }
}

/// A table goes by its name, even where its location is known.
fn named(dataset: &openlineage::Dataset) -> Dataset {
    Dataset::of((dataset.facets.symlinks.identifiers.first()).unwrap_or(&dataset.id))
}

impl Dataset {
    fn of(DatasetId { namespace, name }: &DatasetId) -> Self {
        // A key in a bucket need have no slash. A warehouse's namespace has a path of its own.
        let is_bucket = namespace.split_once("://").is_some_and(|(scheme, rest)| {
            ["s3", "gs", "abfs", "abfss", "wasb", "wasbs"].contains(&scheme) && !rest.contains('/')
        });
        let name = match namespace.contains("://") && (is_bucket || name.starts_with('/')) {
            true => format!("{namespace}/{}", name.trim_start_matches('/')),
            false => name.clone(),
        };
        let namespace = namespace.clone();
        Self { namespace, name }
    }
}
