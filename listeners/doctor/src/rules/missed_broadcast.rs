//! A join shuffles both sides, although one that could be broadcast is under a quarter of
//! `broadcast-size` and a tenth of the other.
//!
//! At stake: half a microsecond for each row of the large side, and at most the stage's task time, over
//! the width. Spark times little of a shuffle. Settings: a threshold of twice the small side.

use super::Facts;
use crate::conf::{MIB, keys};
use crate::finding::{Advice, Occurrence};
use crate::plan::{Algorithm, Operator, Role};
use crate::query::Query;
use crate::words::size;

const RULE: &str = "missed-broadcast";
/// To write a narrow row to a shuffle, read it back and sort it.
const ROW_MS: f64 = 0.0005;

pub(super) fn check(query: &Query, operator: &Operator, facts: &Facts<'_>) -> Option<Occurrence> {
    let Role::Join(join) = &operator.role else {
        return None;
    };
    let [left, right] = join
        .sides
        .each_ref()
        .map(|it| Some((query.value(it.bytes)?, it)));
    let mut sides = [left?, right?];
    sides.sort_by(|a, b| a.0.total_cmp(&b.0));
    let [(small_bytes, small), (large_bytes, large)] = sides;
    if join.algorithm != Algorithm::Shuffled
        || !small.can_be_broadcast
        || small_bytes > (facts.thresholds.broadcast_size / 4.0).min(large_bytes / 10.0)
    {
        return None;
    }
    let run = query.run_of(join.rows)?;
    let stake_ms = (query.sum(&large.rows)? * ROW_MS).min(run.task_ms) / run.width;
    let title = format!(
        "A join shuffled {} to meet {}, which it could have broadcast",
        size(large_bytes),
        size(small_bytes)
    );
    let conf = facts.conf;
    let has_own = query.is_adaptive && conf.get(keys::ADAPTIVE_BROADCAST_THRESHOLD).is_some();
    let key = if has_own {
        keys::ADAPTIVE_BROADCAST_THRESHOLD
    } else {
        keys::BROADCAST_THRESHOLD
    };
    let settings = [
        (conf.raise(key, (2.0 * small_bytes).max(10.0 * MIB)))
            .filter(|_| conf.amount(key) < Some(small_bytes)),
        // Without it the planner goes by its estimate, which may be far too high.
        (conf.turn_on(keys::ADAPTIVE)).filter(|_| !query.is_adaptive && !conf.is_stream()),
    ];
    let occurrence = Occurrence::new(RULE, &query.origin_of(operator, Some(run)), stake_ms, title)
        .part_of(run.unclaimed)
        .with("smallSideBytes", small_bytes)
        .with("largeSideBytes", large_bytes)
        .advise(
            Advice::new(
                "Let Spark broadcast the small side, or mark it with broadcast().",
                settings,
            )
            .or("Mark the small side with broadcast(), and drop any other hint."),
        );
    Some(occurrence)
}
