//! Scans that a database carries out.

use std::rc::Rc;

use super::Scanned;
use crate::dataset::Dataset;
use crate::driver::Described;
use crate::names::{Database, Occurrence};
use crate::origin::Origin;
use crate::plan::{LINE_BREAK, Operator};
use crate::resolver::PlanContext;
use crate::sql::{self, Rows};
use crate::syntax::closing_parenthesis;

/// Spark 4.1 and later show the whole query that they send.
const SENT_QUERY: &str = "External engine query";

/// The columns of a scan, as its SQL defines them.
pub(crate) struct Columns {
    rows: Rows,
    /// Whether the SQL lists just the scan's columns, in order.
    is_exact: bool,
    /// The table's own columns, where Spark may have had the database compute others.
    stored: Option<Vec<String>>,
    pub(crate) influences: Origin,
}

impl Columns {
    pub(crate) fn origin(&self, name: &str, position: usize) -> Rc<Origin> {
        let listed = self.rows.listed().filter(|_| self.is_exact);
        let is_stored = (self.stored.as_ref()).is_none_or(|it| it.iter().any(|it| it == name));
        (listed.and_then(|it| it.into_iter().nth(position)))
            .or_else(|| self.rows.column(name).filter(|_| is_stored))
            .unwrap_or_else(|| {
                Origin::unknown("the database computes it, and the plan does not say how").into()
            })
    }
}

/// None for a scan of anything else.
pub(super) fn identify(
    scan: &Operator<'_>,
    described: Option<&Described>,
    occurrence: Occurrence<'_>,
    context: PlanContext<'_>,
) -> Option<Scanned> {
    let described = described.filter(|it| it.jdbc.is_some());
    let relation = scan
        .relation()
        .split_once("JDBCRelation(")
        .map(|(_, rest)| {
            let end = rest
                .rfind(") [numPartitions=")
                .or_else(|| closing_parenthesis(rest));
            rest[..end.unwrap_or(0)].replace(LINE_BREAK, "\n")
        });
    let sent = scan.text(SENT_QUERY).filter(|_| relation.is_none());
    let from = (relation.clone())
        .or(sent.map(|it| format!("({}\n) q", it.replace(LINE_BREAK, "\n"))))
        .or_else(|| described?.table.clone())?;

    let catalogs = context.catalogs;
    // Without a relation it is a catalog's table, and there may be only one such catalog.
    let of_catalog = || catalogs.only_database().filter(|_| relation.is_none());
    let database = described.and_then(|it| Database::of_url(it.jdbc.as_deref()?));
    let database = database.or_else(of_catalog);
    let name = |table: &str| catalogs.in_database(database.as_ref(), table, occurrence);
    let Some(analysis) = sql::analyse(&from, &name) else {
        return Some(Scanned::unknown(
            "the query that the database runs cannot be parsed",
        ));
    };

    let schema = described.map(|it| &it.schema);
    let is_whole_table = !from.contains('(') && analysis.tables.len() == 1;
    let dataset = |name| Dataset {
        schema: schema
            .filter(|_| is_whole_table)
            .cloned()
            .unwrap_or_default(),
        ..Dataset::named(name)
    };
    let names = schema.map(|it| it.iter().map(|it| it.0.clone()).collect());
    Some(Scanned {
        datasets: analysis.tables.into_iter().map(dataset).collect(),
        gap: analysis.gap,
        computed: Some(Columns {
            rows: analysis.rows,
            is_exact: sent.is_some(),
            stored: names.filter(|_| relation.is_none()),
            influences: analysis.influences,
        }),
    })
}
