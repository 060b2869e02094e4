//! What each operator does to columns. A rule gives an operator's output from its input.
//!
//! A rule returns `None` if it cannot read the operator's text.

mod aggregate;
mod combine;
mod expand;
mod generate;
mod project;
mod python;
mod rdd;
mod rows;
mod scan;
mod window;

use std::rc::Rc;

use crate::expression::evaluate;
use crate::origin::{CUT, Origin, Role, UNREADABLE};
use crate::plan::Operator;
use crate::relation::{Column, Relation, Scope};
use crate::resolver::{Effects, PlanContext};
use crate::syntax::list::List;

type Rule = for<'a> fn(&mut Step<'_, 'a>) -> Option<Relation<'a>>;

/// One operator, with all that its rule may use.
pub(crate) struct Step<'s, 'a> {
    pub(crate) operator: &'s Operator<'a>,
    /// The operator that takes its output, if it takes no other.
    pub(crate) consumer: Option<&'s Operator<'a>>,
    pub(crate) children: &'s [Rc<Relation<'a>>],
    /// The columns of all the children.
    pub(crate) scope: Scope<'s, 'a>,
    pub(crate) context: PlanContext<'s>,
    pub(crate) effects: &'s mut Effects,
}

pub(crate) fn apply<'a>(step: &mut Step<'_, 'a>) -> Relation<'a> {
    let operator = step.operator;
    let rule = if operator.is_logical {
        logical_rule_for(operator.kind())
    } else if operator.title.starts_with("Scan In-memory table") {
        combine::cache_scan
    } else {
        rule_for(operator.kind(), step.children.len())
    };
    rule(step).unwrap_or_else(|| step.unexplained(UNREADABLE))
}

fn rule_for(kind: &str, children: usize) -> Rule {
    match kind {
        "Range" | "LocalTableScan" | "EmptyRelation" | "OneRowRelation" => scan::constants,
        "InMemoryRelation" => combine::cached_plan,
        "InMemoryTableScan" => combine::cache_scan,
        "ReusedExchange" => combine::reused_exchange,
        "Union" => combine::union,
        "Project" => project::project,
        "Expand" => expand::expand,
        "MergeRows" => project::merge_rows,
        "TakeOrderedAndProject" => project::take_ordered,
        "Filter" => rows::filter,
        "Sort" => rows::sort,
        "StreamingDeduplicate" | "StreamingDeduplicateWithinWatermark" => rows::deduplicate,
        "HashAggregate" | "ObjectHashAggregate" | "SortAggregate" => aggregate::aggregate,
        "Window" | "WindowInPandas" | "ArrowWindowPython" => window::window,
        "Generate" => generate::generate,
        "BatchEvalPython" | "ArrowEvalPython" => python::scalar_functions,
        "BatchEvalPythonUDTF" | "ArrowEvalPythonUDTF" => generate::generate,
        "AggregateInPandas" | "ArrowAggregatePython" => python::aggregate,
        _ if rows::keeps_columns(kind) => rows::pass_on,
        _ if kind.ends_with("Join") || kind == "CartesianProduct" => combine::join,
        _ if kind.ends_with("Scan") && children == 0 => scan::scan,
        _ => unknown_operator,
    }
}

fn logical_rule_for(kind: &str) -> Rule {
    match kind {
        "Project" | "Filter" | "Sort" | "Union" | "Window" | "Join" | "Range" => rule_for(kind, 1),
        "Aggregate" => aggregate::logical,
        "LocalRelation" => scan::constants,
        "LogicalRDD" => rdd::existing,
        "SubqueryAlias"
        | "View"
        | "ResolvedHint"
        | "Repartition"
        | "RepartitionByExpression"
        | "GlobalLimit"
        | "LocalLimit"
        | "Deduplicate"
        | "Distinct"
        | "Sample" => rows::pass_on,
        _ if kind.contains("Relation") && kind != "CTERelationRef" && kind != "CTERelationDef" => {
            scan::scan
        }
        _ => unknown_operator,
    }
}

fn unknown_operator<'a>(step: &mut Step<'_, 'a>) -> Option<Relation<'a>> {
    let kind = step.operator.kind();
    Some(step.unexplained(&format!("the operator {kind} is opaque")))
}

impl<'a> Step<'_, 'a> {
    /// An attribute keeps its value through any operator, except one that merges several inputs.
    fn unexplained(&self, reason: &str) -> Relation<'a> {
        match self.children.len() {
            1 => Relation::of(self.input().columns.clone()).with_gap(reason),
            _ => Relation::opaque(reason),
        }
    }

    fn input(&self) -> &Relation<'a> {
        self.scope.input
    }

    /// Notes that the expressions in `text` bear on which rows there are, or on their order.
    fn influence(&mut self, text: &str, role: Role) {
        let origin = evaluate(text, &self.scope);
        self.effects.influences.add(&origin, role);
    }

    /// Evaluates a list of named expressions.
    fn columns(&self, list: List<'a>) -> Option<Vec<Column<'a>>> {
        columns_in(&self.scope, list, |definition| {
            evaluate(definition, &self.scope)
        })
    }

    /// An output of `columns` alone, or if their list is cut, of them and any of the input.
    fn output(&self, columns: Vec<Column<'a>>, list: List) -> Relation<'a> {
        if list.is_cut {
            self.extended(columns, list)
        } else {
            Relation::of(columns)
        }
    }

    /// The input, and then `columns`.
    fn extended(&self, columns: Vec<Column<'a>>, list: List) -> Relation<'a> {
        let input = self.input();
        let mut output = Relation::of([input.columns.clone(), columns].concat());
        output.gap = input.gap.clone().or(list.is_cut.then(|| CUT.into()));
        output
    }
}

fn columns_in<'a>(
    scope: &Scope<'_, 'a>,
    list: List<'a>,
    define: impl Fn(&str) -> Rc<Origin>,
) -> Option<Vec<Column<'a>>> {
    let columns = list.named(scope)?.into_iter().map(|item| {
        let origin = match (item.definition, scope.column(item.attribute.id)) {
            (Some(definition), _) => define(definition),
            (None, Some(column)) => Rc::clone(&column.origin),
            (None, None) => scope.input.missing().into(),
        };
        Column::new(item.attribute, origin)
    });
    Some(columns.collect())
}
