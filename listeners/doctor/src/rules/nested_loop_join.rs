//! A join without an equal key compares `join-rows` pairs of rows, and its smaller side has a hundred
//! or more.
//!
//! At stake: its stage's task time, over the width. This is an upper bound. Only the code can help.

use super::Facts;
use crate::finding::Occurrence;
use crate::plan::{Algorithm, Operator, Role};
use crate::query::Query;
use crate::words::count;

const RULE: &str = "nested-loop-join";
/// With fewer rows on one side, it costs about what a filter does.
const LEAST_ROWS: f64 = 100.0;

pub(super) fn check(query: &Query, operator: &Operator, facts: &Facts<'_>) -> Option<Occurrence> {
    let Role::Join(join) = &operator.role else {
        return None;
    };
    let [left, right] = join.sides.each_ref().map(|it| query.sum(&it.rows));
    let (left, right) = (left?, right?);
    if join.algorithm != Algorithm::NestedLoop
        || left.min(right) < LEAST_ROWS
        || left * right < facts.thresholds.join_rows
    {
        return None;
    }
    // A join that puts out no row reports nothing.
    let mut inputs = join.sides.iter().flat_map(|it| &it.rows);
    let runs = inputs.by_ref().filter_map(|&it| query.run_of(it));
    let costliest = runs.max_by(|a, b| a.task_ms.total_cmp(&b.task_ms));
    let run = query.run_of(join.rows).or(costliest)?;
    let title = format!(
        "A join without an equal key compared each of {} rows with each of {}",
        count(left),
        count(right)
    );
    let origin = query.origin_of(operator, Some(run));
    let occurrence = Occurrence::new(RULE, &origin, run.task_ms / run.width, title)
        .part_of(run.unclaimed)
        .with("leftRows", left)
        .with("rightRows", right)
        .advise(
            "Add an equality to the condition: for a range, on a bucket such as the day. Turn an \
             OR into a union of joins, and NOT IN into NOT EXISTS.",
        );
    Some(occurrence)
}
