//! What a scan reads.

use emberbus_sdk::events::PlanNode;
use serde::{Deserialize, Serialize};

use super::{BYTES_READ, FILES_READ, Metric, OUTPUT_ROWS, metric};
use crate::words::one_line;

const MAX_COLUMNS: usize = 25;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scan {
    /// Its paths or its table.
    pub(crate) source: String,
    pub(crate) format: Format,
    pub(crate) columns: Vec<String>,
    pub(crate) rows: Metric,
    pub(crate) files: Option<Metric>,
    pub(crate) bytes: Option<Metric>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Format {
    /// Files that split anywhere unless they are compressed, such as CSV.
    Text,
    /// Files that split at their blocks, such as Parquet.
    Blocks,
    /// Files that are read a bucket to a task.
    Buckets,
    Iceberg,
    Jdbc,
    Other,
}

impl Format {
    /// `name` is that of a scan, as a plan or an RDD's scope has it.
    pub(crate) fn of_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let word = name
            .split(' ')
            .skip_while(|it| !it.ends_with("scan"))
            .nth(1)?;
        match word.split('(').next()? {
            "csv" | "json" | "text" | "xml" => Some(Self::Text),
            "parquet" | "orc" | "avro" => Some(Self::Blocks),
            "jdbcrelation" => Some(Self::Jdbc),
            _ => None,
        }
    }
}

impl Scan {
    pub(super) fn of(node: &PlanNode) -> Option<Self> {
        let (name, text) = (&node.name, &node.simple_string);
        let files = metric(node, FILES_READ);
        let format = if metric(node, &["number of file splits read"]).is_some() {
            Format::Iceberg
        } else if !name.contains("Scan") {
            return None;
        } else if text.contains("SelectedBucketsCount") {
            Format::Buckets
        } else if let Some(format) = Format::of_name(name) {
            format
        } else if name.starts_with("BatchScan") || files.is_some() {
            // The text of a V2 file scan has the format, as in `Format: csv`.
            let format = between(text, "Format: ", ",").unwrap_or_default();
            Format::of_name(&format!("scan {format}")).unwrap_or(Format::Other)
        } else {
            return None;
        };
        // The metadata is cut short less than the text is.
        let mut metadata = node.metadata.iter();
        let location = metadata.find_map(|(key, value)| (key == "Location").then_some(&**value));
        let location = location.or(text.split_once("Location: ").map(|it| it.1));
        let paths = location.and_then(|it| it.split_once('[')?.1.split(']').next());
        let table = name.split_once("Scan ").map_or(&**name, |it| it.1);
        let output = text.find('#').and_then(|at| {
            let start = text[..at].rfind('[')? + 1;
            text[start..].split(']').next()
        });
        let columns = output.unwrap_or_default().split(',');
        let columns = columns.filter_map(|it| Some(one_line(it.split_once('#')?.0)));
        Some(Self {
            source: one_line(paths.unwrap_or(table)),
            format,
            columns: columns.take(MAX_COLUMNS).collect(),
            rows: metric(node, OUTPUT_ROWS)?,
            files,
            bytes: metric(node, BYTES_READ),
        })
    }
}

fn between<'a>(text: &'a str, opening: &str, closing: &str) -> Option<&'a str> {
    Some(text.split_once(opening)?.1.split_once(closing)?.0)
}
