//! Operators that compute each output row from one input row.

use std::rc::Rc;

use super::Step;
use crate::expression::Expression;
use crate::origin::{Origin, Role};
use crate::relation::{Column, Relation};

pub(super) fn project<'a>(step: &mut Step<'_, 'a>) -> Option<Relation<'a>> {
    let list = step.operator.list("Output")?;
    Some(step.output(step.columns(list)?, list))
}

/// `ORDER BY` with `LIMIT`: `3, [order], [output]`.
pub(super) fn take_ordered<'a>(step: &mut Step<'_, 'a>) -> Option<Relation<'a>> {
    if let Some(order) = step.operator.text("Order") {
        step.influence(order, Role::Sort);
        return Some(step.unexplained("the plan is not in the explain mode `formatted`"));
    }
    let lists = step.operator.argument_lists();
    step.influence(lists.first()?.text, Role::Sort);
    let list = *lists.get(1)?;
    Some(step.output(step.columns(list)?, list))
}

/// The clauses of `MERGE`, in lists such as `[keep(condition, value, value)]`, and then the output.
pub(super) fn merge_rows<'a>(step: &mut Step<'_, 'a>) -> Option<Relation<'a>> {
    let mut lists = step.operator.argument_lists();
    let attributes = lists.pop().filter(|it| !it.is_cut)?.attributes()?;
    let mut origins = vec![Origin::default(); attributes.len()];
    for clauses in lists {
        let expression = Expression::new(clauses.text, &step.scope);
        for clause in expression.whole().items() {
            let (arguments, rows) = match (clause.inside("keep"), clause.inside("split")) {
                (Some(arguments), _) => (arguments.items(), 1),
                (_, Some(arguments)) => (arguments.items(), 2),
                _ => {
                    step.effects.influences.add(&clause.origin(), Role::Filter);
                    continue;
                }
            };
            let first_value = arguments.len().checked_sub(rows * attributes.len())?;
            let (conditions, values) = arguments.split_at(first_value);
            for (value, position) in values.iter().zip((0..attributes.len()).cycle()) {
                origins[position].add(&value.origin(), Role::Identity);
                for condition in conditions {
                    origins[position].add(&condition.origin(), Role::Conditional);
                }
            }
        }
    }
    let columns = attributes.into_iter().zip(origins);
    Some(Relation::of(
        columns
            .map(|(it, origin)| Column::new(it, Rc::new(origin)))
            .collect(),
    ))
}
