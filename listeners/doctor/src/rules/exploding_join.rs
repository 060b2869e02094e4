//! A join puts out `join-ratio` times the rows of both its inputs, or twice their rows and `join-rows`
//! more.
//!
//! At stake: its stage's task time × the share of rows that are new, over the width. This is an upper
//! bound. Only the code can help.

use super::Facts;
use crate::finding::Occurrence;
use crate::plan::{Operator, Role};
use crate::query::Query;
use crate::words::count;

const RULE: &str = "exploding-join";

pub(super) fn check(query: &Query, operator: &Operator, facts: &Facts<'_>) -> Option<Occurrence> {
    let Role::Join(join) = &operator.role else {
        return None;
    };
    let [left, right] = join.sides.each_ref().map(|it| query.sum(&it.rows));
    let (left, right) = (left?, right?);
    let (run, rows) = (query.run_of(join.rows)?, query.value(join.rows)?);
    let growth = rows / (left + right).max(1.0);
    let is_huge = growth >= 2.0 && rows - left - right >= facts.thresholds.join_rows;
    if growth < facts.thresholds.join_ratio.max(1.0) && !is_huge {
        return None;
    }
    let stake_ms = run.task_ms / run.width * (1.0 - 1.0 / growth);
    let title = format!(
        "A join made {} rows out of {} and {}",
        count(rows),
        count(left),
        count(right)
    );
    let occurrence = Occurrence::new(RULE, &query.origin_of(operator, Some(run)), stake_ms, title)
        .part_of(run.unclaimed)
        .with("outputRows", rows)
        .with("leftRows", left)
        .with("rightRows", right)
        .advise(
            "Keys repeat on both sides. Check the condition for a missing column, or deduplicate, \
             aggregate or filter one side first.",
        );
    Some(occurrence)
}
