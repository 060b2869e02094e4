//! The leaves of a plan.

use std::rc::Rc;

use super::{Step, rdd, rows};
use crate::dataset::DatasetName;
use crate::origin::{CUT, Origin, Role};
use crate::relation::{Column, Relation};
use crate::source::{self, Scanned};
use crate::syntax::attribute::{Attribute, Tag, tags};
use crate::syntax::list::List;
use crate::syntax::{between, is_word_character, schema, split};

/// What a table format adds to rows for its own bookkeeping.
const METADATA_COLUMNS: [&str; 5] = ["_file", "_metadata", "_partition", "_pos", "_spec_id"];

pub(super) fn constants<'a>(step: &mut Step<'_, 'a>) -> Option<Relation<'a>> {
    let list = step.operator.list("Output").unwrap_or_default();
    let attributes = list.attributes()?.into_iter();
    let columns = attributes.map(|it| Column::new(it, Origin::default()));
    Some(step.output(columns.collect(), list))
}

pub(super) fn scan<'a>(step: &mut Step<'_, 'a>) -> Option<Relation<'a>> {
    let (operator, context) = (step.operator, step.context);
    if operator.title.ends_with("OneRowRelation") {
        return Some(Relation::default());
    }
    if operator.title.contains("ExistingRDD") {
        return rdd::existing(step);
    }
    let list = operator.list("Output");
    let attributes = list.and_then(|it| it.attributes());

    let Scanned {
        datasets,
        gap,
        computed,
    } = source::identify(operator, context);
    let names: Vec<_> = datasets.iter().map(|it| Rc::clone(&it.name)).collect();
    let origin_of = |name: &str, position, data_type| match &computed {
        Some(computed) => computed.origin(name, position).typed(data_type),
        None => {
            let mut origin = Origin::stored(&names, name, data_type);
            origin.unknown = gap.map(Into::into);
            origin
        }
    };
    let types = schema::fields(operator.text("ReadSchema").unwrap_or_default());
    let mut columns = Vec::new();
    for (position, &attribute) in attributes.iter().flatten().enumerate() {
        let Attribute { name, is_long, .. } = attribute;
        let stated = types.iter().find(|it| it.0 == name).map(|it| it.1);
        let is_stored = stated.is_some() || !METADATA_COLUMNS.contains(&name);
        let origin =
            is_stored.then(|| origin_of(name, position, stated.or(is_long.then_some("bigint"))));
        columns.push(Column::new(attribute, origin.unwrap_or_default()));
    }
    let influences = computed.as_ref().map(|it| &it.influences);
    for mut dataset in datasets {
        let origins = columns.iter().map(|it| &*it.origin).chain(influences);
        dataset.fields = origins.flat_map(|it| it.fields_of(&dataset.name)).collect();
        dataset.merge_into(&mut step.effects.inputs);
    }
    step.effects.problems.extend(gap.map(str::to_owned));

    if let Some(influences) = influences {
        step.effects.influences.add(influences, Role::Identity);
    }
    for column in columns_filtered_by_source(operator.text("PushedFilters").unwrap_or_default()) {
        let origin = origin_of(column, usize::MAX, None);
        step.effects.influences.add(&origin, Role::Filter);
    }
    note_hive_partition_filters(step, &names);
    let mut output = Relation::of(columns);
    if let Some(filters) = operator.list("PartitionFilters") {
        rows::note_conditions(filters.text, &output, step);
    }
    attributes?;
    if list?.is_cut {
        output = output.with_gap(CUT);
    }
    Some(output)
}

/// A source takes a filter over entirely, so that no operator shows it, if it has a star:
/// `[*GreaterThan(price,10)]`. Null checks are mostly the optimizer's own.
fn columns_filtered_by_source(filters: &str) -> impl Iterator<Item = &str> {
    let filters = split(filters.trim_start_matches('[').trim_end_matches(']')).into_iter();
    let starred = filters.filter(|it| it.starts_with('*') && !it.starts_with("*IsNotNull"));
    let columns = starred.filter_map(|it| between(it, "(", &[',', ')']));
    columns.filter(|it| !it.contains('('))
}

/// A Hive scan ends in its filters on partition columns, which need not be in its output:
/// `[a#1], HiveTableRelation [..., Partition Cols: [dt#2], ...], [(dt#2 = 1)]`.
fn note_hive_partition_filters(step: &mut Step<'_, '_>, names: &[Rc<DatasetName>]) -> Option<()> {
    let (_, relation) = step.operator.arguments().split_once("HiveTableRelation ")?;
    // Spark cuts the lists within it, so its brackets need not match.
    let filters = List::parse(&relation[relation.rfind("], [")? + "], ".len()..])?;
    let column = |tag: Tag| {
        let before = &filters.text[..tag.start];
        let name = before.rsplit(|it| !is_word_character(it)).next()?;
        Some(Column::new(
            tag.named(name),
            Origin::stored(names, name, None),
        ))
    };
    // Spark 2 ends the relation itself in a list, of the partition columns.
    let columns = tags(filters.text).filter(|_| filters.text.contains('('));
    rows::note_conditions(
        filters.text,
        &Relation::of(columns.filter_map(column).collect()),
        step,
    );
    Some(())
}
