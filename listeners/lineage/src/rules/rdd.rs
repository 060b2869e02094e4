//! A scan of an RDD, which hides what the rows were made from unless an earlier query made them.

use std::rc::Rc;

use super::Step;
use crate::origin::{Origin, Role};
use crate::query::{QueryResult, ResultColumn};
use crate::relation::{Column, Relation};
use crate::syntax::attribute::Attribute;

const REASON: &str = "it comes from an RDD or the driver's own data";

pub(super) fn existing<'a>(step: &mut Step<'_, 'a>) -> Option<Relation<'a>> {
    let list = step.operator.list("Output");
    let attributes = list.and_then(|it| it.attributes()).unwrap_or_default();
    let known = (!attributes.is_empty()).then(|| {
        (of_checkpoint(step, &attributes))
            .or_else(|| of_batch(step, &attributes))
            .or_else(|| of_same_statement(step, &attributes))
    });
    if let Some(columns) = known.flatten() {
        return Some(Relation::of(columns));
    }
    let unknown = |attribute: &Attribute<'a>| Column::new(*attribute, Origin::unknown(REASON));
    let output = Relation::of(attributes.iter().map(unknown).collect());
    Some(match list {
        Some(list) if !list.is_cut && !attributes.is_empty() => output,
        _ => output.with_gap(REASON),
    })
}

fn of_checkpoint<'a>(
    step: &mut Step<'_, 'a>,
    attributes: &[Attribute<'a>],
) -> Option<Vec<Column<'a>>> {
    let (_, rdd) = step.operator.arguments().split_once("], ")?;
    let checkpoint = step.context.checkpoints.find(rdd, attributes)?;
    for input in &checkpoint.inputs {
        input.clone().merge_into(&mut step.effects.inputs);
    }
    step.effects
        .problems
        .extend_from_slice(&checkpoint.problems);
    Some(by_position(step, &checkpoint.rows, attributes))
}

/// `foreachBatch` gets the batch's columns under the ids that they had when the stream was defined.
/// A frame that the function makes from an RDD has newer ones.
fn of_batch<'a>(step: &mut Step<'_, 'a>, attributes: &[Attribute<'a>]) -> Option<Vec<Column<'a>>> {
    let batch = step
        .context
        .previous_results
        .first()
        .filter(|_| step.context.is_batch)?;
    let is_of_query =
        step.operator.is_logical || step.operator.arguments().contains("SQLExecutionRDD[");
    let is_same = |(column, attribute): (&ResultColumn, &Attribute<'_>)| {
        column.name.eq_ignore_ascii_case(attribute.name) && column.id >= Some(attribute.id)
    };
    let fits = batch.columns.len() == attributes.len()
        && batch.columns.iter().zip(attributes).all(is_same);
    (is_of_query && fits).then(|| by_position(step, batch, attributes))
}

/// Such an RDD has the attributes of the query that made it.
fn of_same_statement<'a>(
    step: &mut Step<'_, 'a>,
    attributes: &[Attribute<'a>],
) -> Option<Vec<Column<'a>>> {
    step.context.previous_results.iter().find_map(|result| {
        let column = |attribute: &Attribute<'a>| {
            let mut columns = result.columns.iter();
            let column = columns.find(|it| it.id == Some(attribute.id))?;
            Some(Column::new(*attribute, Rc::clone(&column.origin)))
        };
        let columns = attributes.iter().map(column).collect::<Option<_>>()?;
        step.effects
            .influences
            .add(&result.influences, Role::Identity);
        Some(columns)
    })
}

fn by_position<'a>(
    step: &mut Step<'_, 'a>,
    rows: &QueryResult,
    attributes: &[Attribute<'a>],
) -> Vec<Column<'a>> {
    step.effects
        .influences
        .add(&rows.influences, Role::Identity);
    let pairs = attributes.iter().zip(&rows.columns);
    pairs
        .map(|(attribute, it)| Column::new(*attribute, Rc::clone(&it.origin)))
        .collect()
}
