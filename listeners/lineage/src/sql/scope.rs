//! The rows of a database's query, and what its expressions can refer to.

use std::rc::Rc;

use crate::dataset::DatasetName;
use crate::origin::{Origin, Role};

const AMBIGUOUS: &str = "the database's query does not say which table has it";

#[derive(Clone, Default)]
pub(crate) struct Rows(Vec<Item>);

#[derive(Clone)]
pub(super) enum Item {
    /// An expression has no name of its own.
    Column(Option<String>, Rc<Origin>),
    /// All columns of a table, or of a union of such.
    AllOf(Vec<Rc<DatasetName>>),
    Unknown(&'static str),
}

impl Rows {
    pub(super) fn of_table(table: Rc<DatasetName>) -> Self {
        Self(vec![Item::AllOf(vec![table])])
    }

    pub(super) fn unknown(reason: &'static str) -> Self {
        Self(vec![Item::Unknown(reason)])
    }

    pub(super) fn push(&mut self, item: Item) {
        self.0.push(item);
    }

    pub(super) fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// None if the rows cannot have it.
    pub(crate) fn column(&self, name: &str) -> Option<Rc<Origin>> {
        let named = self.0.iter().find_map(|item| match item {
            Item::Column(Some(own), origin) if own.eq_ignore_ascii_case(name) => Some(origin),
            _ => None,
        });
        let open: Vec<_> = (self.0.iter())
            .filter(|it| !matches!(it, Item::Column(Some(_), _)))
            .collect();
        let origin = match (named, &open[..]) {
            // The database makes up a name for an expression, such as `count`.
            (Some(origin), _) | (None, [Item::Column(_, origin)]) => {
                return Some(Rc::clone(origin));
            }
            (None, []) => return None,
            (None, [Item::AllOf(tables)]) => Origin::stored(tables, name, None),
            (None, [Item::Unknown(reason)]) => Origin::unknown(reason),
            (None, _) => Origin::unknown(AMBIGUOUS),
        };
        Some(origin.into())
    }

    /// The columns in order, if all are listed.
    pub(crate) fn listed(&self) -> Option<Vec<Rc<Origin>>> {
        let origin = |item: &Item| match item {
            Item::Column(_, origin) => Some(Rc::clone(origin)),
            _ => None,
        };
        self.0.iter().map(origin).collect()
    }

    /// The sources of the columns that are listed.
    pub(super) fn all(&self) -> Origin {
        let mut all = Origin::default();
        for item in &self.0 {
            if let Item::Column(_, origin) = item {
                all.add(origin, Role::Identity);
            }
        }
        all
    }

    /// A union goes by position, and with `*` the positions are not known.
    pub(super) fn union(self, other: &Self) -> Self {
        let others = other.listed().filter(|it| it.len() == self.0.len());
        let Some(others) = others.filter(|_| self.listed().is_some()) else {
            return Self::unknown("the database's query has a union of all columns");
        };
        let merged = self.0.into_iter().zip(others).map(|pair| match pair {
            (Item::Column(name, own), other) => {
                Item::Column(name, Origin::any_of(&[own, other]).into())
            }
            (item, _) => item,
        });
        Self(merged.collect())
    }

    pub(super) fn renamed(self, names: impl Iterator<Item = String>) -> Self {
        let Some(origins) = self.listed() else {
            return Self::unknown("the database's query renames columns by their position");
        };
        Self(
            names
                .zip(origins)
                .map(|(name, it)| Item::Column(Some(name), it))
                .collect(),
        )
    }
}

#[derive(Default)]
pub(super) struct Scope<'a> {
    outer: Option<&'a Scope<'a>>,
    /// By `WITH`.
    definitions: Vec<(String, Rows)>,
    /// By `FROM`.
    tables: Vec<(Option<String>, Rows)>,
    /// The results, which `GROUP BY` and `HAVING` may name in some databases.
    aliases: Rows,
}

impl Scope<'_> {
    pub(super) fn nested(&self) -> Scope<'_> {
        Scope {
            outer: Some(self),
            ..Scope::default()
        }
    }

    pub(super) fn define(&mut self, name: String, rows: Rows) {
        self.definitions.push((name, rows));
    }

    pub(super) fn defined(&self, name: &str) -> Option<&Rows> {
        let mut own = self.definitions.iter();
        let own = own.rfind(|it| it.0.eq_ignore_ascii_case(name));
        own.map(|it| &it.1).or_else(|| self.outer?.defined(name))
    }

    pub(super) fn add(&mut self, name: Option<&str>, rows: Rows) {
        self.tables.push((name.map(str::to_owned), rows));
    }

    pub(super) fn allow_aliases(&mut self, rows: &Rows) {
        let named = rows
            .0
            .iter()
            .filter(|it| matches!(it, Item::Column(Some(_), _)));
        self.aliases = Rows(named.cloned().collect());
    }

    /// Those of one table, or of all.
    pub(super) fn rows_of(&self, table: Option<&str>) -> Rows {
        let is_meant = |name: &Option<String>| {
            table.is_none_or(|table| {
                name.as_ref()
                    .is_some_and(|it| it.eq_ignore_ascii_case(table))
            })
        };
        let tables = self.tables.iter().filter(|it| is_meant(&it.0));
        Rows(tables.flat_map(|it| it.1.0.iter().cloned()).collect())
    }

    pub(super) fn column(&self, table: Option<&str>, name: &str) -> Rc<Origin> {
        let alias = self.aliases.column(name).filter(|_| table.is_none());
        match (
            alias.or_else(|| self.rows_of(table).column(name)),
            self.outer,
        ) {
            (Some(origin), _) => origin,
            (None, Some(outer)) => outer.column(table, name),
            (None, None) => Origin::unknown(AMBIGUOUS).into(),
        }
    }
}
