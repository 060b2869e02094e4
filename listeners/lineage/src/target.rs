//! Recognises the commands that write, and names what they write to.

use serde::{Deserialize, Serialize};

use crate::dataset::{Dataset, DatasetName};
use crate::driver::Described;
use crate::names::{Database, Occurrence, bigquery_table};
use crate::plan::Operator;
use crate::resolver::PlanContext;
use crate::syntax::{between, split};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Target {
    pub(crate) dataset: Dataset,
    /// The columns' names, if the command lists them all.
    pub(crate) columns: Vec<String>,
    /// Partition columns whose values the statement gives.
    pub(crate) constants: Vec<String>,
    pub(crate) feed: Feed,
    /// Whether the command is content to write nothing if the target exists.
    pub(crate) may_skip: bool,
}

/// Where the rows are computed, when the command has no physical plan below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Feed {
    /// In a nested write, or where the log does not show it.
    NestedWrite,
    /// In a nested query that hands its rows to the database's driver.
    Rows,
    /// In the first nested query.
    FirstQuery,
    /// In the nested query that rewrites Delta's files.
    Rewrite,
}

impl Target {
    pub(crate) fn of(dataset: Dataset) -> Self {
        Self {
            dataset,
            columns: Vec::new(),
            constants: Vec::new(),
            feed: Feed::NestedWrite,
            may_skip: false,
        }
    }
}

/// By the plan, and by what the driver told.
pub(crate) fn recognise(command: &Operator, context: PlanContext<'_>) -> Option<Target> {
    let planned = in_plan(command, context);
    let is_write = planned.is_some() || is_v2_write(command.kind());
    let Some(described) = context.details.target.as_ref().filter(|_| is_write) else {
        return planned;
    };
    let told = as_described(described, planned.as_ref().map(|it| &it.dataset), context);
    let mut target = match (planned, told) {
        (Some(target), Some(mut dataset)) => {
            dataset.planned = Some(target.dataset.table_or_location().clone());
            Target { dataset, ..target }
        }
        (planned, told) => planned.or(told.map(Target::of))?,
    };
    target.dataset.schema.clone_from(&described.schema);
    Some(target)
}

fn as_described(
    described: &Described,
    planned: Option<&Dataset>,
    context: PlanContext<'_>,
) -> Option<Dataset> {
    let (catalogs, at) = (context.catalogs, Occurrence::Statement(context.root_id));
    let table = described.table.as_deref();
    if let Some(url) = &described.jdbc {
        return Some(
            catalogs
                .in_database(Some(&Database::of_url(url)?), table?, at)
                .into(),
        );
    }
    if let Some(servers) = &described.kafka {
        return Some(
            catalogs
                .topic(Some(servers), described.topics.as_deref()?, at)
                .into(),
        );
    }
    let path = described.paths.first()?;
    let planned = planned.map(Dataset::table_or_location);
    let planned = planned.filter(|it| !it.is_location() && !it.is_anonymous());
    let table = planned.cloned().or(table
        .filter(|it| !it.contains('/'))
        .map(|it| catalogs.table(it)));
    Some(match table {
        Some(table) => Dataset::new(Some(catalogs.path(path)), Some(table))?,
        None => catalogs.table_at(path),
    })
}

fn in_plan(command: &Operator, context: PlanContext<'_>) -> Option<Target> {
    let (catalogs, at) = (context.catalogs, Occurrence::Statement(context.root_id));
    let text = command.arguments();
    let arguments = split(text);
    let quoted_table = || {
        let table = arguments.iter().find(|it| it.starts_with('`'))?;
        Some(catalogs.table(table))
    };
    let path = |path: &str| Some(catalogs.path(path));
    let (location, table, feed) = match vendorless(command.kind()) {
        "InsertIntoHadoopFsRelationCommand" => {
            let (location, _) = (text.split_once(", false, ").into_iter())
                .chain(text.split_once(", true, "))
                .min_by_key(|(location, _)| location.len())?;
            let static_partitions = [", [", ", Map("]
                .iter()
                .find_map(|it| location.split_once(it));
            let location = static_partitions.map_or(location, |(location, _)| location);
            (path(location), quoted_table(), Feed::NestedWrite)
        }
        "InsertIntoHiveTable" | "CreateDataSourceTableAsSelectCommand" | "SaveAsV1TableCommand" => {
            (None, quoted_table(), Feed::NestedWrite)
        }
        "CreateHiveTableAsSelectCommand" | "OptimizedCreateHiveTableAsSelectCommand" => {
            let database = between(text, "Database:", &[',', '}'])?.trim();
            let table = between(text, "TableName: ", &[',', ']'])?;
            (
                None,
                Some(catalogs.table(&format!("{database}.{table}"))),
                Feed::NestedWrite,
            )
        }
        "InsertIntoHiveDirCommand" | "InsertIntoDataSourceDirCommand" => (
            path(between(text, "Location: ", &[',', ')'])?),
            None,
            Feed::NestedWrite,
        ),
        "SaveIntoDataSourceCommand" => data_source(text, context)?,
        "WriteIntoDeltaCommand" => (
            path(between(text, "OutputSpec(", &[','])?),
            None,
            Feed::NestedWrite,
        ),
        "InsertIntoDataSourceCommand" => {
            let table = between(text, "JDBCRelation(", &[')'])?;
            (
                None,
                Some(catalogs.in_database(None, table, at)),
                Feed::Rows,
            )
        }
        "MergeIntoCommand" | "UpdateCommand" | "DeleteCommand" => {
            let delta = between(text, "Delta[version=", &[']']).and_then(|it| it.split_once(", "));
            (
                // Databricks cuts the start off a long path.
                delta
                    .filter(|it| !it.1.starts_with("..."))
                    .and_then(|(_, it)| path(it)),
                quoted_table(),
                Feed::Rewrite,
            )
        }
        // It makes a temporary view.
        "CacheTableAsSelect" => return None,
        kind if kind.ends_with("TableAsSelect") => {
            // Databricks puts the output first.
            let mut names = arguments.iter().skip_while(|it| it.starts_with('['));
            let (catalog, table) = (names.next()?, names.next()?);
            let class = catalog.split(['@', '(']).next()?;
            match table.strip_prefix("delta.`") {
                Some(location) => (path(location.trim_end_matches('`')), None, feed_of(class)),
                None => (
                    None,
                    Some(catalogs.table_by_class(class, table, at)),
                    feed_of(class),
                ),
            }
        }
        kind if is_v2_write(kind) => v2_table(command, context)?,
        _ => return None,
    };
    Some(Target {
        dataset: Dataset::new(location, table)?,
        columns: column_names(command).unwrap_or_default(),
        constants: constants(command).unwrap_or_default(),
        feed,
        may_skip: arguments.contains(&"Ignore")
            || (command.kind().contains("CreateTableAsSelect") && text.ends_with(", true")),
    })
}

/// Without what RAPIDS and Databricks add to a command's name.
fn vendorless(kind: &str) -> &str {
    kind.trim_start_matches("Gpu").trim_end_matches("Edge")
}

pub(crate) fn is_v2_write(kind: &str) -> bool {
    let kinds = [
        "AppendData",
        "OverwriteByExpression",
        "OverwritePartitionsDynamic",
        "ReplaceData",
        "WriteDelta",
        "WriteToDataSourceV2",
    ];
    kinds.contains(&kind.trim_end_matches("ExecV1"))
}

type Names = (Option<DatasetName>, Option<DatasetName>, Feed);

fn feed_of(class: &str) -> Feed {
    if class.contains(".jdbc.") {
        Feed::Rows
    } else if [".delta.", ".tahoe.", "UnityCatalog"]
        .iter()
        .any(|it| class.contains(it))
    {
        Feed::FirstQuery
    } else {
        Feed::NestedWrite
    }
}

fn data_source(text: &str, context: PlanContext<'_>) -> Option<Names> {
    let (catalogs, at) = (context.catalogs, Occurrence::Statement(context.root_id));
    let (provider, options) = text.split_once(", ")?;
    let option = |key: &str| {
        let mut entries = options
            .split(['[', ']', ','])
            .map(|it| it.trim().trim_start_matches("Map("));
        entries.find_map(|entry| {
            let (name, value) = entry.split_once(" -> ").or_else(|| entry.split_once('='))?;
            name.eq_ignore_ascii_case(key)
                .then(|| value.trim_end_matches(')'))
        })
    };
    let feed = feed_of(provider);
    let table = if feed == Feed::Rows {
        let database = option("url").and_then(Database::of_url);
        option("dbtable").map(|it| catalogs.in_database(database.as_ref(), it, at))
    } else if provider.contains(".kafka") {
        Some(catalogs.topic(option("kafka.bootstrap.servers"), option("topic")?, at))
    } else if provider.contains(".bigquery.") {
        let table = option("table").or(option("path"))?;
        let missing = 2_usize.saturating_sub(table.matches(['.', ':']).count());
        let qualifiers = [option("project"), option("dataset")]
            .into_iter()
            .take(missing);
        let name = qualifiers
            .flatten()
            .chain([table])
            .collect::<Vec<_>>()
            .join(".");
        let whole = bigquery_table(&name).map(|it| catalogs.renamed(it));
        let table = whole.unwrap_or_else(|| catalogs.anonymous("bigquery", &name, at));
        return Some((None, Some(table), feed));
    } else {
        None
    };
    Some((option("path").map(|it| catalogs.path(it)), table, feed))
}

fn v2_table(command: &Operator, context: PlanContext<'_>) -> Option<Names> {
    let (catalogs, at) = (context.catalogs, Occurrence::Statement(context.root_id));
    let text = command.arguments();
    if let Some((_, rest)) = text.split_once("DeltaTableV2(") {
        let location = rest.split(',').nth(1).map(|it| catalogs.path(it));
        let line = |label| between(rest, label, &['\n']);
        let table = line("\nDatabase: ").zip(line("\nTable: "));
        let table = table.map(|(database, table)| catalogs.table(&format!("{database}.{table}")));
        return Some((location, table, Feed::FirstQuery));
    }
    if let Some(table) = between(text, "JDBCTable(", &[',']) {
        let table = catalogs.table_by_class("JDBCTableCatalog", table, at);
        return Some((None, Some(table), Feed::Rows));
    }
    // From Spark 4.2, the title has the table.
    let titled = command
        .title
        .split_once(' ')
        .map(|it| it.1)
        .filter(|it| it.contains('.') && !it.contains('@'));
    let table = between(text, "Write(table=", &[',', ')']).or(titled)?;
    if !table.contains('/') {
        return Some((None, Some(catalogs.table(table)), Feed::NestedWrite));
    }
    let dataset = catalogs.table_at(table);
    Some((
        Some((*dataset.name).clone()),
        dataset.symlink,
        Feed::NestedWrite,
    ))
}

fn column_names(command: &Operator) -> Option<Vec<String>> {
    let kind = command.kind();
    let lists_names = kind.starts_with("InsertIntoH") || kind.starts_with("CreateDataSourceTable");
    let list = command
        .argument_lists()
        .pop()
        .filter(|it| lists_names && !it.is_cut)?;
    Some(list.text.split(", ").map(str::to_owned).collect())
}

/// Spark adds these to the query itself, except for Hive's own formats: `[year=Some(2024)]`.
fn constants(command: &Operator) -> Option<Vec<String>> {
    let lists = command.argument_lists();
    let partitions = lists
        .first()
        .filter(|_| command.kind() == "InsertIntoHiveTable")?;
    let fixed = partitions
        .text
        .split(", ")
        .filter_map(|it| it.split_once("=Some("));
    Some(fixed.map(|(name, _)| name.to_owned()).collect())
}
