//! Names datasets by OpenLineage's conventions.

mod catalogs;
mod database;
mod partitions;
mod prefixes;

pub(crate) use self::catalogs::Catalogs;
pub(crate) use self::database::Database;
pub(crate) use self::prefixes::Prefixes;
use crate::dataset::DatasetName;

/// Tells one unnamed system from another within an application.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Occurrence<'a> {
    /// A relation, by its first attribute.
    Read(u64),
    /// A statement, by its root execution.
    Statement(i64),
    /// A catalog, by its name.
    Catalog(&'a str),
    /// A stream's source, by the stream's id and the source's position.
    Stream(&'a str, usize),
}

/// The namespace for a list of bootstrap servers, which is that of the first.
pub(crate) fn kafka_namespace(servers: &str) -> Option<String> {
    let first = servers.split(',').next()?.trim();
    // Kafka takes a protocol before the host, and ignores it.
    let server = first.split_once("://").map_or(first, |it| it.1);
    let is_address = server.contains(':') && !server.contains(['*', '(', '@']);
    is_address.then(|| format!("kafka://{}", server.to_ascii_lowercase()))
}

/// Takes `project:dataset.table` or `project.dataset.table`.
pub(crate) fn bigquery_table(table: &str) -> Option<DatasetName> {
    let name = table.replace('`', "").replace(':', ".");
    // A partition's decorator follows a `$`.
    let name = name.split('$').next()?;
    let is_whole = name.split('.').count() >= 3 && !name.contains(' ');
    is_whole.then(|| DatasetName::new("bigquery", name))
}
