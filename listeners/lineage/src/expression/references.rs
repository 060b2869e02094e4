//! Finds the columns and subqueries that an expression refers to.

use std::ops::Range;
use std::rc::Rc;

use crate::origin::Origin;
use crate::relation::Scope;
use crate::syntax::attribute::{Tag, tags};
use crate::syntax::{before_name, is_word_character};

pub(super) struct Reference {
    pub(super) range: Range<usize>,
    pub(super) origin: Rc<Origin>,
}

/// Returns them in order, and none within another.
pub(super) fn find(text: &str, scope: &Scope) -> Vec<Reference> {
    let mut found: Vec<Reference> = Vec::new();
    for tag in tags(text) {
        if found.last().is_some_and(|it| tag.start < it.range.end) {
            continue;
        }
        let reference = column(text, tag, scope)
            .or_else(|| subquery(text, tag, scope))
            .or_else(|| lost_column(text, tag, scope));
        if let Some(mut reference) = reference {
            // An aggregate's result is named after its call, as in `sum(amount#62)#70`.
            while (found.pop_if(|it| it.range.end > reference.range.start)).is_some() {}
            take_members(text, &mut reference);
            take_grouping_bit(text, &mut reference);
            found.push(reference);
        }
    }
    found
}

fn column(text: &str, tag: Tag, scope: &Scope) -> Option<Reference> {
    let column = scope.column(tag.id)?;
    let before = before_name(&text[..tag.start], column.attribute.name)?;
    (!before.ends_with(is_word_character)).then(|| Reference {
        range: before.len()..tag.end,
        origin: Rc::clone(&column.origin),
    })
}

/// Such as `ReusedSubquery Subquery scalar-subquery#5, [id=#47]`.
fn subquery(text: &str, tag: Tag, scope: &Scope) -> Option<Reference> {
    let before = text[..tag.start].strip_suffix("subquery")?;
    let before = before
        .trim_end_matches("scalar-")
        .strip_suffix("Subquery ")?;
    let rest = &text[tag.end..];
    let plan_id = rest
        .strip_prefix(", [id=#")
        .and_then(|it| it.split_once(']'));
    let end = text.len() - plan_id.map_or(rest, |(_, after)| after).len();
    let hidden = || Origin::unknown("the plan does not show a subquery").into();
    Some(Reference {
        range: before.trim_end_matches("ReusedSubquery ").len()..end,
        origin: (scope.globals.subqueries.get(&tag.id).cloned()).unwrap_or_else(hidden),
    })
}

/// Where some inputs have no known name, any other tag may be one of them.
fn lost_column(text: &str, tag: Tag, scope: &Scope) -> Option<Reference> {
    let is_plan_id = text[..tag.start].ends_with("id=");
    (scope.input.gap.is_some() && !is_plan_id).then(|| Reference {
        range: tag.start..tag.end,
        origin: scope.input.missing().into(),
    })
}

/// Extends a reference over what follows it in `address#3.city` or `items#4[0].price`.
fn take_members(text: &str, reference: &mut Reference) {
    loop {
        let rest = &text[reference.range.end..];
        let element = || {
            let (index, _) = rest.strip_prefix('[')?.split_once(']')?;
            index.parse::<u32>().ok()?;
            Some((reference.origin.repacked().into(), index.len() + 1))
        };
        let member = || reference.origin.member(rest.strip_prefix('.')?);
        let Some((origin, length)) = member().or_else(element) else {
            return;
        };
        reference.origin = origin;
        reference.range.end += 1 + length;
    }
}

/// Narrows a grouping id to one key in `(shiftright(id, 1) & 1)` or `((id >> 1) & 1)`.
fn take_grouping_bit(text: &str, reference: &mut Reference) {
    let rest = &text[reference.range.end..];
    let is_call = text[..reference.range.start].ends_with("shiftright(");
    let shift = rest.strip_prefix(if is_call { ", " } else { " >> " });
    let shift = shift.map(|it| it.split_at(it.bytes().take_while(u8::is_ascii_digit).count()));
    let bit = shift
        .filter(|it| it.1.starts_with(") & 1)"))
        .and_then(|it| it.0.parse().ok());
    if let Some(key) = bit.and_then(|it| reference.origin.grouping_bit(it)) {
        reference.origin = key.into();
    }
}
