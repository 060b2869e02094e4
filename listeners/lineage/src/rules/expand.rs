//! `Expand` makes several rows of each, for rollups, cubes, unpivots and distinct aggregates:
//! `[[a#1, null, 1], [null, b#2, 2]], [a#5, b#6, spark_grouping_id#4L]`.

use std::rc::Rc;

use super::Step;
use crate::expression::{Expression, Part};
use crate::origin::{CUT, Origin, UNREADABLE};
use crate::relation::{Column, Relation};
use crate::syntax::attribute::Attribute;
use crate::syntax::list::List;
use crate::syntax::split;

const GROUPING_ID: &str = "spark_grouping_id";

pub(super) fn expand<'a>(step: &mut Step<'_, 'a>) -> Option<Relation<'a>> {
    let [rows, output] = step.operator.argument_lists()[..] else {
        return None;
    };
    let shown = output.attributes()?;
    // The next operator's input is never cut.
    let whole = step.consumer.and_then(|it| it.list("Input")?.attributes());
    let whole = whole.filter(|it| output.is_cut && it.starts_with(&shown));
    let attributes = whole.as_ref().unwrap_or(&shown);
    let grouping_id = attributes.iter().position(|it| it.name == GROUPING_ID);

    let alternatives = alternatives(step, rows, output, shown.len())?;
    let column = |(position, attribute): (usize, &Attribute<'a>)| {
        let Some(values) = alternatives.get(position) else {
            let known = grouping_id.and_then(|_| hidden_in_grouping(step, attribute));
            return Column::new(
                *attribute,
                known.unwrap_or_else(|| Origin::unknown(CUT).into()),
            );
        };
        let mut origin = Origin::any_of(values);
        // In grouping sets a column is one value or null, so one row that has it tells all.
        if rows.is_cut && (grouping_id.is_none() || origin.sources.is_empty()) {
            origin.unknown = Some(CUT.into());
        }
        Column::new(*attribute, origin)
    };
    let mut columns: Vec<_> = attributes.iter().enumerate().map(column).collect();
    if let Some(position) = grouping_id {
        let before = columns[..position].iter();
        let keys = before.filter(|it| step.scope.column(it.attribute.id).is_none());
        let keys = keys.map(|it| Rc::clone(&it.origin)).collect();
        columns[position].origin = Origin::of_grouping_id(keys).into();
    }
    let expanded = Relation::of(columns);
    Some(if output.is_cut && whole.is_none() {
        expanded.with_gap(CUT)
    } else {
        expanded
    })
}

/// The values of each of the first `width` columns.
fn alternatives(
    step: &Step<'_, '_>,
    rows: List<'_>,
    output: List<'_>,
    width: usize,
) -> Option<Vec<Vec<Rc<Origin>>>> {
    let mut alternatives = vec![Vec::new(); width];
    for row in split(rows.text) {
        // Older versions print `List(a#1, null)`.
        let older = || row.strip_suffix(')')?.split_once('(').map(|it| it.1);
        let values = List::parse(row).map(|it| it.text).or_else(older)?;
        let expression = Expression::new(values, &step.scope);
        let values = expression.whole().items();
        let fits = values.len() == width || (output.is_cut && values.len() > width);
        for (position, column) in alternatives.iter_mut().enumerate() {
            let value = values.get(position).filter(|_| fits);
            column.push(value.map_or_else(|| Origin::unknown(UNREADABLE).into(), Part::origin));
        }
    }
    Some(alternatives)
}

/// Grouping sets pass their measures on under the same ids, and their keys under the same names.
fn hidden_in_grouping(step: &Step<'_, '_>, attribute: &Attribute<'_>) -> Option<Rc<Origin>> {
    let by_name = || {
        let input = Some(step.input()).filter(|it| it.gap.is_none())?;
        let mut named = input
            .columns
            .iter()
            .filter(|it| it.attribute.name == attribute.name);
        let first = named.next()?;
        // A key that is a measure too is there twice.
        named
            .all(|it| Rc::ptr_eq(&it.origin, &first.origin))
            .then_some(first)
    };
    let column = step.scope.column(attribute.id).or_else(by_name)?;
    Some(Rc::clone(&column.origin))
}
