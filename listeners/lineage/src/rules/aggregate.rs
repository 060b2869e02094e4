//! Aggregates. Spark runs one as a chain of operators, of which only the first names the functions'
//! arguments and filters, and only the last their results. Functions keep their positions.

use std::rc::Rc;

use super::{Step, columns_in};
use crate::expression::{Expression, evaluate};
use crate::origin::{CUT, Origin, Role, UNREADABLE};
use crate::relation::{Column, Relation, Scope};
use crate::syntax::attribute::tags;
use crate::syntax::list::List;

const PARTIAL: &str = "partial_";
const MERGE: &str = "merge_";

pub(super) fn aggregate<'a>(step: &mut Step<'_, 'a>) -> Option<Relation<'a>> {
    let key_list = step.operator.list("Keys")?;
    let keys = step.columns(key_list)?;
    let Some(functions) = step.operator.list("Functions") else {
        note_grouping(step, &keys);
        let reason = "the plan is not in the explain mode `formatted`";
        return Some(Relation::of(keys).with_gap(reason));
    };

    // `count(distinct x)` is planned as a grouping by x, without functions, below the real one.
    if !functions.text.contains("(distinct ") && !functions.text.is_empty() {
        let earlier = &step.scope.input.tentative_keys;
        step.effects.influences.add(earlier, Role::GroupBy);
    }
    if let Some(stages) = unfinished_functions(functions) {
        let results = stages.iter().enumerate().map(|(position, function)| {
            if function.starts_with(PARTIAL) {
                evaluate(function, &step.scope)
                    .used_as(Role::Aggregation)
                    .into()
            } else {
                partial_result(step, position)
            }
        });
        let results: Vec<_> = results.collect();
        let is_whole = functions.count == Some(results.len());
        let mut output = Relation::of(keys);
        output.partial_results = if is_whole {
            results
        } else {
            vec![unreadable(); functions.count?]
        };
        return Some(output);
    }

    let attributes = step.operator.list("Aggregate Attributes")?.attributes()?;
    let results = finished_results(step, functions);
    let results = attributes
        .into_iter()
        .zip(results)
        .map(|(it, origin)| Column::new(it, origin));
    let visible = Relation::of(keys.iter().cloned().chain(results).collect());
    let scope = Scope::new(&visible, step.scope.globals);
    let list = step.operator.list("Results")?;
    let mut output = Relation::of(columns_in(&scope, list, |it| evaluate(it, &scope))?);

    // Several distinct aggregates are planned as a grouping by all their arguments and `gid`.
    let is_planners = keys.iter().any(|it| it.attribute.name == "gid");
    if functions.text.is_empty() {
        output.tentative_keys = step.input().tentative_keys.clone();
        for key in keys.iter().filter(|_| !is_planners) {
            output.tentative_keys.add(&key.origin, Role::GroupBy);
        }
    } else if !is_planners {
        note_grouping(step, &keys);
    }
    Some(output)
}

/// `[keys], [results]`. Whatever is no key can only be within an aggregate function.
pub(super) fn logical<'a>(step: &mut Step<'_, 'a>) -> Option<Relation<'a>> {
    let mut lists = step.operator.argument_lists();
    let (results, keys) = (lists.pop()?, lists.pop().unwrap_or_default());
    step.influence(keys.text, Role::GroupBy);
    let key_ids: Vec<_> = tags(keys.text).map(|it| it.id).collect();
    let mut visible = step.input().clone();
    for column in visible
        .columns
        .iter_mut()
        .filter(|it| !key_ids.contains(&it.attribute.id))
    {
        column.origin = column.origin.used_as(Role::Aggregation).into();
    }
    let scope = Scope::new(&visible, step.scope.globals);
    let output = Relation::of(columns_in(&scope, results, |it| evaluate(it, &scope))?);
    Some(if results.is_cut {
        output.with_gap(CUT)
    } else {
        output
    })
}

pub(super) fn note_grouping(step: &mut Step, keys: &[Column]) {
    for key in keys {
        step.effects.influences.add(&key.origin, Role::GroupBy);
    }
}

/// Splits `partial_sum(a#1), merge_max(b#2)`. Returns `None` at the end of the chain.
fn unfinished_functions(list: List<'_>) -> Option<Vec<&str>> {
    let is_function = |text: &str| text.starts_with(PARTIAL) || text.starts_with(MERGE);
    let text = Some(list.text).filter(|it| is_function(it))?;
    let (mut functions, mut start) = (Vec::new(), 0);
    for (at, _) in text.match_indices(", ") {
        let rest = &text[at + 2..];
        let is_call = rest
            .split(['#', ','])
            .next()
            .is_some_and(|it| it.contains('('));
        if is_function(rest) && is_call {
            functions.push(&text[start..at]);
            start = at + 2;
        }
    }
    functions.push(&text[start..]);
    Some(functions)
}

fn finished_results(step: &Step, functions: List) -> Vec<Rc<Origin>> {
    let count = functions.count.unwrap_or(0);
    if !step.input().partial_results.is_empty() {
        return (0..count)
            .map(|position| partial_result(step, position))
            .collect();
    }
    // The chain is this one operator, or else its start is hidden and the arguments are not here.
    let visible = step
        .input()
        .clone()
        .with_gap("the plan hides the start of an aggregate");
    let expression = Expression::new(functions.text, &Scope::new(&visible, step.scope.globals));
    let calls = expression.whole().items();
    if calls.len() != count {
        return vec![unreadable(); count];
    }
    calls
        .iter()
        .map(|it| it.origin().used_as(Role::Aggregation).into())
        .collect()
}

fn partial_result(step: &Step, position: usize) -> Rc<Origin> {
    let result = step.input().partial_results.get(position);
    result.cloned().unwrap_or_else(unreadable)
}

fn unreadable() -> Rc<Origin> {
    Origin::unknown(UNREADABLE).into()
}
