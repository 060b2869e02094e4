//! Names the datasets that a scan reads.

mod jdbc;
mod paths;

use self::paths::Paths;
use crate::dataset::{Dataset, DatasetName};
use crate::driver::{Described, Details};
use crate::kafka;
use crate::names::{Occurrence, bigquery_table};
use crate::plan::Operator;
use crate::resolver::PlanContext;
use crate::syntax::attribute::tags;
use crate::syntax::{between, schema, split};

/// What could be named, and why that may not be all.
#[derive(Default)]
pub(crate) struct Scanned {
    pub(crate) datasets: Vec<Dataset>,
    pub(crate) gap: Option<&'static str>,
    /// For a scan whose columns need not be those of its datasets.
    pub(crate) computed: Option<jdbc::Columns>,
}

impl Scanned {
    fn of<T: Into<Dataset>>(datasets: impl IntoIterator<Item = T>) -> Self {
        Self {
            datasets: datasets.into_iter().map(Into::into).collect(),
            ..Self::default()
        }
    }

    fn unknown(reason: &'static str) -> Self {
        Self {
            gap: Some(reason),
            ..Self::default()
        }
    }
}

pub(crate) fn identify(scan: &Operator<'_>, context: PlanContext<'_>) -> Scanned {
    let first_id = scan.text("Output").and_then(|it| Some(tags(it).next()?.id));
    let occurrence = first_id.map_or(Occurrence::Statement(context.root_id), Occurrence::Read);
    let Some(described) = context.details.source(first_id) else {
        return by_kind(scan, None, occurrence, context);
    };
    let mut scanned = by_kind(scan, Some(described), occurrence, context);
    let details = Details::NONE;
    let mut planned = by_kind(scan, None, occurrence, PlanContext { details, ..context }).datasets;
    planned.retain(|_| scanned.gap.is_none());
    let is_alike = planned.len() == scanned.datasets.len();
    for (position, dataset) in scanned.datasets.iter_mut().enumerate() {
        if is_alike {
            dataset.planned = Some(planned[position].table_or_location().clone());
        }
        if scanned.computed.is_none() {
            dataset.schema.clone_from(&described.schema);
        }
    }
    scanned
}

fn by_kind(
    scan: &Operator<'_>,
    described: Option<&Described>,
    occurrence: Occurrence<'_>,
    context: PlanContext<'_>,
) -> Scanned {
    let (relation, catalogs) = (scan.relation(), context.catalogs);
    let is_kafka = described.is_some_and(|it| it.kafka.is_some());
    if is_kafka || relation.contains("KafkaRelation(") {
        let subscription = described.and_then(|it| it.topics.as_deref());
        let servers = described.and_then(|it| it.kafka.as_deref());
        match kafka::subscribed(subscription.unwrap_or(relation)) {
            Some(topics) => {
                let topic = |name| catalogs.topic(servers, name, occurrence);
                return Scanned::of(topics.into_iter().map(topic));
            }
            None if scan.kind() == "MicroBatchScan" => {}
            None => return Scanned::unknown("it subscribes to Kafka topics by a pattern"),
        }
    }
    if let Some(scanned) = jdbc::identify(scan, described, occurrence, context) {
        return scanned;
    }
    let bigquery = (described.and_then(|it| it.bigquery.as_deref()))
        .or_else(|| between(relation, "BigQueryRelation[", &[']']));
    if let Some(table) = bigquery.and_then(bigquery_table) {
        return Scanned::of([catalogs.renamed(table)]);
    }
    let described = described.filter(|it| !it.paths.is_empty());
    if scan.kind() == "MicroBatchScan" && described.is_none() {
        return Scanned::of([DatasetName::unnamed_stream()]);
    }
    in_files(scan, described, context)
}

fn in_files(
    scan: &Operator<'_>,
    described: Option<&Described>,
    context: PlanContext<'_>,
) -> Scanned {
    let catalogs = context.catalogs;
    let table = table_name(scan).or_else(|| described?.table.as_deref());
    let table = table
        .filter(|it| !it.contains('/'))
        .map(|it| catalogs.table(it));
    if let Some(described) = described {
        return match (table, &described.paths[..]) {
            (Some(table), [path]) => {
                Scanned::of(Dataset::new(Some(catalogs.path(path)), Some(table)))
            }
            (Some(table), _) => Scanned::of([table]),
            (None, [path]) => Scanned::of([catalogs.table_at(path)]),
            (None, paths) => Paths::whole(paths).into_scanned(catalogs),
        };
    }
    // The nodes may have the paths that the operator's own text leaves out.
    let paths = scan
        .text("Location")
        .map(|it| Paths::parse(it, context.nodes));
    match (table, paths) {
        (Some(table), paths) => {
            let root = paths.and_then(|it| table_root(it.shown.first()?, scan));
            Scanned::of(Dataset::new(root.map(|it| catalogs.path(it)), Some(table)))
        }
        (None, Some(paths)) => paths.into_scanned(catalogs),
        (None, None) => match scan.title.strip_prefix("BatchScan ") {
            // Iceberg's name for a table that is read by its path.
            Some(path)
                if path.starts_with('/')
                    || DatasetName::of_uri(path).is_some_and(|it| !it.namespace.contains(' ')) =>
            {
                Scanned::of([catalogs.table_at(path)])
            }
            _ => Scanned::unknown("the plan does not name the source"),
        },
    }
}

/// As in `Scan parquet sales.orders`, `BatchScan ice.db.t` or `HiveTableRelation [`db`.`t`, ...`.
fn table_name<'a>(scan: &Operator<'a>) -> Option<&'a str> {
    if scan.is_logical {
        let mut arguments = split(scan.arguments()).into_iter();
        return arguments.find(|it| it.starts_with('`'));
    }
    let (_, last_word) = scan.title.rsplit_once(' ')?;
    let is_name = last_word.contains('.') && !scan.title.contains(['/', '@', '$', '[']);
    (is_name.then_some(last_word))
        .or_else(|| between(scan.arguments(), "HiveTableRelation [", &[',']))
}

/// A scan that prunes partitions lists their folders in place of the table's.
fn table_root<'a>(path: &'a str, scan: &Operator) -> Option<&'a str> {
    let stored = schema::fields(scan.text("ReadSchema").unwrap_or_default());
    let mut root = path;
    while let Some((parent, folder)) = root.rsplit_once('/')
        && let Some((column, _)) = folder.split_once('=')
        && stored.iter().all(|(name, _)| *name != column)
        && scan.text("Output")?.contains(&format!("{column}#"))
    {
        root = parent;
    }
    let is_pruned = (scan.text("PartitionFilters")).is_some_and(|it| it != "[]")
        && scan.text("Location")?.starts_with("InMemoryFileIndex");
    // A partition can be anywhere.
    (!is_pruned || root != path).then_some(root)
}
