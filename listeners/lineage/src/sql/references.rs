//! Finds the columns in a database's expression, and the role of each.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::rc::Rc;

use sqlparser::ast::{
    Expr, Function, FunctionArg, FunctionArgExpr, FunctionArguments, Query, Visit, Visitor,
    WindowType,
};

use super::scope::Scope;
use super::{Analyser, parts};
use crate::origin::{Origin, Role};

const AGGREGATES: &[&str] = &[
    "array_agg",
    "avg",
    "bool_and",
    "bool_or",
    "count",
    "count_big",
    "group_concat",
    "listagg",
    "max",
    "median",
    "min",
    "stddev",
    "string_agg",
    "sum",
    "variance",
];
/// Their first argument is a word such as `day`.
const TAKING_A_UNIT: &[&str] = &[
    "dateadd",
    "datediff",
    "datename",
    "datepart",
    "datetrunc",
    "timestampadd",
    "timestampdiff",
];
/// Written like columns.
const VALUES: &[&str] = &["rowid", "rownum", "sysdate", "systimestamp"];

/// None if `value` is more than a column's name.
pub(super) fn column(value: &Expr, scope: &Scope<'_>) -> Option<Rc<Origin>> {
    match value {
        Expr::Identifier(name) if is_among(&name.value, VALUES) || name.value.starts_with('@') => {
            Some(Rc::default())
        }
        Expr::Identifier(name) => Some(scope.column(None, &name.value)),
        Expr::CompoundIdentifier(names) => {
            let [.., table, name] = &names[..] else {
                return None;
            };
            Some(scope.column(Some(&table.value), &name.value))
        }
        _ => None,
    }
}

pub(super) fn collect(
    clause: &impl Visit,
    analyser: &mut Analyser<'_>,
    scope: &Scope<'_>,
) -> Origin {
    let mut collector = Collector {
        analyser,
        scope,
        origin: Origin::default(),
        roles: Vec::new(),
        marks: Vec::new(),
        subqueries: 0,
    };
    let ControlFlow::Continue(()) = clause.visit(&mut collector);
    collector.origin
}

struct Collector<'c, 'a> {
    analyser: &'c mut Analyser<'a>,
    scope: &'c Scope<'c>,
    origin: Origin,
    /// Of each expression around the one at hand. None within what is no column.
    roles: Vec<Option<Role>>,
    /// The parts that their parents have given a role, by address.
    marks: Vec<(*const Expr, Option<Role>)>,
    /// How many are open. The analyser has seen to the outermost.
    subqueries: usize,
}

impl Collector<'_, '_> {
    fn role(&self) -> Option<Role> {
        self.roles
            .last()
            .copied()
            .unwrap_or(Some(Role::Transformation))
    }

    fn mark<'e>(&mut self, parts: impl IntoIterator<Item = &'e Expr>, role: Option<Role>) {
        let marks = parts.into_iter().map(|it| (std::ptr::from_ref(it), role));
        self.marks.extend(marks);
    }

    /// Returns the role of its arguments.
    fn call(&mut self, function: &Function) -> Role {
        let name = parts(&function.name).pop().unwrap_or_default();
        self.mark(function.filter.as_deref(), Some(Role::Conditional));
        if let Some(WindowType::WindowSpec(window)) = &function.over {
            let order = window.order_by.iter().map(|it| &it.expr);
            self.mark(window.partition_by.iter().chain(order), Some(Role::Window));
        }
        if let FunctionArguments::List(list) = &function.args
            && let [FunctionArg::Unnamed(FunctionArgExpr::Expr(unit)), _, ..] = &list.args[..]
            && is_among(name, TAKING_A_UNIT)
            && (list.args.len() > 2 || !name.eq_ignore_ascii_case("datediff"))
        {
            self.mark([unit], None);
        }
        if is_among(name, AGGREGATES) {
            Role::Aggregation
        } else {
            Role::Transformation
        }
    }
}

impl Visitor for Collector<'_, '_> {
    type Break = Infallible;

    fn pre_visit_query(&mut self, query: &Query) -> ControlFlow<Infallible> {
        if let (0, Some(role)) = (self.subqueries, self.role()) {
            let rows = self.analyser.query(query, self.scope);
            self.origin.add(&rows.all(), role);
        }
        self.subqueries += 1;
        ControlFlow::Continue(())
    }

    fn post_visit_query(&mut self, _: &Query) -> ControlFlow<Infallible> {
        self.subqueries -= 1;
        ControlFlow::Continue(())
    }

    fn pre_visit_expr(&mut self, value: &Expr) -> ControlFlow<Infallible> {
        let mut marks = self.marks.iter();
        let mark = marks.find(|it| std::ptr::eq(it.0, value)).map(|it| it.1);
        let mut role = mark.unwrap_or(self.role()).filter(|_| self.subqueries == 0);
        match (value, role) {
            (_, None) => {}
            (Expr::Function(function), _) => role = role.max(Some(self.call(function))),
            (
                Expr::Case {
                    operand,
                    conditions,
                    ..
                },
                _,
            ) => {
                let conditions = conditions.iter().map(|it| &it.condition);
                self.mark(
                    conditions.chain(operand.as_deref()),
                    Some(Role::Conditional),
                );
            }
            (_, Some(role)) => {
                if let Some(origin) = column(value, self.scope) {
                    self.origin.add(&origin, role);
                }
            }
        }
        self.roles.push(role);
        ControlFlow::Continue(())
    }

    fn post_visit_expr(&mut self, _: &Expr) -> ControlFlow<Infallible> {
        self.roles.pop();
        ControlFlow::Continue(())
    }
}

fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|it| it.eq_ignore_ascii_case(name))
}
