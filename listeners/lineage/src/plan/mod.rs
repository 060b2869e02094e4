//! A physical plan as a tree of operators, each with its fields as text.

mod brief;
mod formatted;
mod logical;

use std::borrow::Cow;
use std::collections::BTreeMap;

use emberbus_sdk::events::PlanNode;

use crate::syntax;
use crate::syntax::list::List;

/// Stands for a line break in an operator's title, which would otherwise break the tree.
pub(crate) const LINE_BREAK: &str = "\u{2028}";

/// A position in [`Plan::operators`].
pub(crate) type OperatorId = usize;

#[derive(Debug, Default)]
pub(crate) struct Plan<'a> {
    /// The root is the first.
    pub(crate) operators: Vec<Operator<'a>>,
    /// The root of each subquery, with the expression that stands for it.
    pub(crate) subqueries: Vec<(&'a str, OperatorId)>,
}

#[derive(Debug, Default)]
pub(crate) struct Operator<'a> {
    /// Such as `Scan parquet sales.orders`.
    pub(crate) title: &'a str,
    pub(crate) children: Vec<OperatorId>,
    /// Whether it is of the logical plan that a command shows, for want of a physical one.
    pub(crate) is_logical: bool,
    fields: BTreeMap<&'a str, Field<'a>>,
}

#[derive(Clone, Copy, Debug)]
struct Field<'a> {
    text: &'a str,
    /// The 3 of `Output [3]: ...`.
    count: Option<usize>,
}

impl<'a> Plan<'a> {
    /// Prefers the description, if it is in the explain mode `formatted`: it alone has every alias.
    pub(crate) fn parse(description: &'a str, nodes: &'a [PlanNode]) -> Self {
        let mut plan = formatted::parse(description).unwrap_or_else(|| brief::parse(nodes));
        logical::mark(&mut plan);
        plan
    }
}

/// A JDBC scan has its SQL in its title.
pub(crate) fn with_titles_on_one_line<'a>(
    description: &'a str,
    nodes: &[PlanNode],
) -> Cow<'a, str> {
    let titles = nodes
        .iter()
        .map(|it| &it.name)
        .filter(|it| it.contains('\n'));
    titles.fold(description.into(), |text, title| {
        text.replace(title, &title.replace('\n', LINE_BREAK)).into()
    })
}

impl<'a> Operator<'a> {
    pub(crate) fn of_node(node: &'a PlanNode) -> Self {
        brief::operator(node)
    }

    /// The title's first word, or for `Execute` the command.
    pub(crate) fn kind(&self) -> &'a str {
        let title = self.title.strip_prefix("Execute ").unwrap_or(self.title);
        title.split([' ', '(']).next().unwrap_or(title)
    }

    /// Where a scan describes what it reads.
    pub(crate) fn relation(&self) -> &'a str {
        if self.is_logical {
            self.arguments()
        } else {
            self.title
        }
    }

    pub(crate) fn text(&self, key: &str) -> Option<&'a str> {
        Some(self.fields.get(key)?.text)
    }

    pub(crate) fn list(&self, key: &str) -> Option<List<'a>> {
        let Field { text, count } = *self.fields.get(key)?;
        let list = List::parse(text)?;
        let count = count.filter(|_| !list.is_cut);
        Some(List { count, ..list })
    }

    pub(crate) fn arguments(&self) -> &'a str {
        self.text("Arguments").unwrap_or_default()
    }

    /// Those of its arguments that are lists.
    pub(crate) fn argument_lists(&self) -> Vec<List<'a>> {
        let arguments = syntax::split(self.arguments()).into_iter();
        arguments.filter_map(List::parse).collect()
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = &'a str> {
        self.fields.values().map(|field| field.text)
    }

    fn set(&mut self, key: &'a str, text: &'a str) {
        self.fields.insert(key, Field { text, count: None });
    }
}
