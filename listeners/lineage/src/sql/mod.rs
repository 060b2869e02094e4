//! The lineage of a query that a database runs for Spark.
//!
//! The tables' columns are not known. So a column without a qualifier has a source only where just
//! one table can have it.

mod references;
mod scope;

use std::rc::Rc;

use sqlparser::ast::{
    Expr, ObjectName, Query, Select, SelectItem, SelectItemQualifiedWildcardKind, SetExpr,
    TableAlias, TableFactor, TableWithJoins, Visit,
};
use sqlparser::dialect::{Dialect, GenericDialect, MsSqlDialect, PostgreSqlDialect};
use sqlparser::parser::Parser;
use sqlparser::tokenizer::Token;

pub(crate) use self::scope::Rows;
use self::scope::{Item, Scope};
use crate::dataset::DatasetName;
use crate::origin::{Origin, Role};

/// The parser's trees are walked by recursion.
const MAX_LENGTH: usize = 50_000;
const UNSUPPORTED: &str = "the database's query has a clause that is not understood";

/// What a query reads, and what it gives.
pub(crate) struct Analysis {
    pub(crate) tables: Vec<Rc<DatasetName>>,
    pub(crate) rows: Rows,
    /// What decides which rows there are.
    pub(crate) influences: Origin,
    /// Why `tables` may lack some.
    pub(crate) gap: Option<&'static str>,
}

/// `from` is what may follow `FROM`: a table, a join, or a query in parentheses.
pub(crate) fn analyse(from: &str, name: &dyn Fn(&str) -> DatasetName) -> Option<Analysis> {
    let mut analyser = Analyser {
        name,
        tables: Vec::new(),
        influences: Origin::default(),
        gap: None,
    };
    // A table may be named like a keyword.
    let rows = if from.contains(|it: char| it.is_whitespace() || "(,".contains(it)) {
        let query = parse(&format!("SELECT * FROM {from}"))?;
        analyser.query(&query, &Scope::default())
    } else {
        analyser.table(from)
    };
    Some(Analysis {
        tables: analyser.tables,
        rows,
        influences: analyser.influences,
        gap: analyser.gap,
    })
}

/// A log does not say which database it is, so each dialect gets a try.
fn parse(sql: &str) -> Option<Box<Query>> {
    let dialects: [&dyn Dialect; 3] = [&GenericDialect, &PostgreSqlDialect {}, &MsSqlDialect {}];
    let in_dialect = |dialect| {
        let mut parser = Parser::new(dialect).try_with_sql(sql).ok()?;
        let query = parser.parse_query().ok()?;
        (parser.peek_token() == Token::EOF).then_some(query)
    };
    (sql.len() <= MAX_LENGTH).then(|| dialects.into_iter().find_map(in_dialect))?
}

struct Analyser<'a> {
    name: &'a dyn Fn(&str) -> DatasetName,
    tables: Vec<Rc<DatasetName>>,
    influences: Origin,
    gap: Option<&'static str>,
}

impl Analyser<'_> {
    fn query(&mut self, query: &Query, outer: &Scope<'_>) -> Rows {
        let mut scope = outer.nested();
        let with = query.with.as_ref();
        for table in with.iter().flat_map(|it| &it.cte_tables) {
            let name = table.alias.name.value.clone();
            // Within itself it is no table of the database, unless it only shadows one.
            if with.is_some_and(|it| it.recursive) {
                scope.define(
                    name.clone(),
                    Rows::unknown("the database's query is recursive"),
                );
            }
            let rows = self.query(&table.query, &scope);
            scope.define(name, aliased(rows, Some(&table.alias)));
        }
        self.set(&query.body, &scope)
    }

    fn set(&mut self, body: &SetExpr, scope: &Scope<'_>) -> Rows {
        match body {
            SetExpr::Select(select) => self.select(select, scope),
            SetExpr::Query(query) => self.query(query, scope),
            SetExpr::SetOperation {
                left, right, op, ..
            } => {
                let (left, right) = (self.set(left, scope), self.set(right, scope));
                if *op == sqlparser::ast::SetOperator::Union {
                    return left.union(&right);
                }
                self.influences.add(&right.all(), Role::Filter);
                left
            }
            SetExpr::Values(_) => Rows::unknown("the database's query has the values themselves"),
            _ => self.unsupported(),
        }
    }

    fn select(&mut self, select: &Select, outer: &Scope<'_>) -> Rows {
        let mut scope = outer.nested();
        for tables in &select.from {
            self.join(tables, &mut scope);
        }
        let mut rows = Rows::default();
        for item in &select.projection {
            match item {
                SelectItem::UnnamedExpr(value) => {
                    let name = match value {
                        Expr::Identifier(name) => Some(name),
                        Expr::CompoundIdentifier(names) => names.last(),
                        _ => None,
                    };
                    let origin = self.origin(value, &scope);
                    rows.push(Item::Column(name.map(|it| it.value.clone()), origin));
                }
                SelectItem::ExprWithAlias { expr, alias } => {
                    let origin = self.origin(expr, &scope);
                    rows.push(Item::Column(Some(alias.value.clone()), origin));
                }
                SelectItem::Wildcard(_) => rows.extend(scope.rows_of(None)),
                SelectItem::QualifiedWildcard(
                    SelectItemQualifiedWildcardKind::ObjectName(it),
                    _,
                ) => {
                    rows.extend(scope.rows_of(parts(it).last().copied()));
                }
                _ => rows.extend(Rows::unknown(UNSUPPORTED)),
            }
        }
        self.influence(&select.selection, &scope, Role::Filter);
        scope.allow_aliases(&rows);
        self.influence(&select.group_by, &scope, Role::GroupBy);
        self.influence(&select.having, &scope, Role::Filter);
        rows
    }

    fn join(&mut self, tables: &TableWithJoins, scope: &mut Scope<'_>) {
        self.factor(&tables.relation, scope);
        for join in &tables.joins {
            self.factor(&join.relation, scope);
            self.influence(&join.join_operator, scope, Role::Join);
        }
    }

    fn factor(&mut self, factor: &TableFactor, scope: &mut Scope<'_>) {
        let (rows, alias, own_name) = match factor {
            TableFactor::Table {
                name,
                alias,
                args: None,
                ..
            } => {
                let parts = parts(name);
                let rows = match parts[..] {
                    [name] if name.eq_ignore_ascii_case("dual") => Some(Rows::default()),
                    [name] => scope.defined(name).cloned(),
                    _ => None,
                };
                let rows = rows.unwrap_or_else(|| self.table(&parts.join(".")));
                (rows, alias.as_ref(), parts.last().copied())
            }
            TableFactor::Derived {
                subquery, alias, ..
            } => (self.query(subquery, scope), alias.as_ref(), None),
            TableFactor::NestedJoin {
                table_with_joins,
                alias: None,
            } => {
                return self.join(table_with_joins, scope);
            }
            // A function or a pivot, which may read any table.
            _ => (self.unsupported(), None, None),
        };
        let name = alias.map(|it| it.name.value.as_str()).or(own_name);
        scope.add(name, aliased(rows, alias));
    }

    fn table(&mut self, name: &str) -> Rows {
        let table = Rc::new((self.name)(name));
        if !self.tables.contains(&table) {
            self.tables.push(Rc::clone(&table));
        }
        Rows::of_table(table)
    }

    fn influence(&mut self, clause: &impl Visit, scope: &Scope<'_>, role: Role) {
        let origin = references::collect(clause, self, scope);
        self.influences.add(&origin, role);
    }

    fn origin(&mut self, value: &Expr, scope: &Scope<'_>) -> Rc<Origin> {
        match value {
            Expr::Nested(inner) => self.origin(inner, scope),
            _ => references::column(value, scope)
                .unwrap_or_else(|| references::collect(value, self, scope).into()),
        }
    }

    fn unsupported(&mut self) -> Rows {
        self.gap = Some(UNSUPPORTED);
        Rows::unknown(UNSUPPORTED)
    }
}

/// `t(a, b)` renames the columns too.
fn aliased(rows: Rows, alias: Option<&TableAlias>) -> Rows {
    match alias.filter(|it| !it.columns.is_empty()) {
        Some(alias) => rows.renamed(alias.columns.iter().map(|it| it.name.value.clone())),
        None => rows,
    }
}

fn parts(name: &ObjectName) -> Vec<&str> {
    let identifiers = name.0.iter().filter_map(|it| it.as_ident());
    identifiers.map(|it| it.value.as_str()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The tables, and then the column's sources.
    fn lineage(from: &str, column: &str) -> String {
        let Some(analysis) = analyse(from, &|name| DatasetName::new("db", name)) else {
            return "unreadable".into();
        };
        let origin = analysis.rows.column(column).unwrap();
        let tables = analysis.tables.iter().map(|it| it.name.clone());
        let sources = origin.sources.iter();
        let sources =
            sources.map(|(it, role)| format!("{}.{} {role:?}", it.dataset.name, it.field));
        let unknown = origin.unknown.iter().map(|_| "unknown".to_owned());
        let sources: Vec<_> = sources.chain(unknown).collect();
        format!(
            "{}: {}",
            tables.collect::<Vec<_>>().join(" "),
            sources.join(", ")
        )
    }

    #[test]
    fn a_column_is_traced_only_as_far_as_the_text_tells() {
        for (from, expected) in [
            ("order", "order: order.x Identity"),
            ("(select * from s.a -- note\n) q", "s.a: s.a.x Identity"),
            (
                "(select sum(b.v) X from a join b on a.k = b.k) q",
                "a b: b.v Aggregation",
            ),
            ("(select x from a, b) q", "a b: unknown"),
            ("(select a.*, b.y from a, b) q", "a b: a.x Identity"),
            (
                "(with a as (select v + 1 x from b) select * from a) q",
                "b: b.v Transformation",
            ),
            (
                "(select u x from a union all select v from b) q",
                "a b: a.u Identity, b.v Identity",
            ),
            (
                "(select case when c > 0 then v end x from a) q",
                "a: a.c Conditional, a.v Transformation",
            ),
            (
                "(select rank() over (order by v) x from a) q",
                "a: a.v Window",
            ),
            (
                "(select (select max(b.v) from b) x from a) q",
                "a b: b.v Aggregation",
            ),
            (
                "(select x from a where k in (select k from b)) q",
                "a b: a.x Identity",
            ),
            (
                "(select top 5 dateadd(day, 1, [v]) x from [dbo].[a]) q",
                "dbo.a: dbo.a.v Transformation",
            ),
            ("(select sysdate x from dual) q", ": "),
            ("(select x from report(7)) q", ": unknown"),
            ("(exec report 7) q", "unreadable"),
        ] {
            assert_eq!(lineage(from, "x"), expected, "{from}");
        }
    }
}
