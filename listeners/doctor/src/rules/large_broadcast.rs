//! At least an `info`: a broadcast reaches `broadcast-size`.
//!
//! At stake: the time to build and send it. Settings: the default threshold, if a raised one let it
//! through.

use super::Facts;
use crate::conf::{MIB, keys};
use crate::finding::{Advice, Occurrence, Severity};
use crate::plan::{Operator, Role};
use crate::query::Query;
use crate::words::size;

const RULE: &str = "large-broadcast";
/// The planner goes by the size of compressed files, which can be this many times less.
const COMPRESSION: f64 = 10.0;

pub(super) fn check(query: &Query, operator: &Operator, facts: &Facts<'_>) -> Option<Occurrence> {
    let Role::Broadcast {
        bytes,
        build_ms,
        send_ms,
    } = operator.role
    else {
        return None;
    };
    let bytes = query.value(bytes)?;
    if bytes < facts.thresholds.broadcast_size {
        return None;
    }
    let (build_ms, send_ms) = (query.value(build_ms)?, query.value(send_ms)?);
    let title = format!(
        "Broadcast {}, which the driver and each executor must hold",
        size(bytes)
    );
    let threshold = facts.conf.amount(keys::BROADCAST_THRESHOLD);
    let setting = facts.conf.lower(keys::BROADCAST_THRESHOLD, 10.0 * MIB);
    let origin = query.origin_of(operator, None);
    let mut occurrence = Occurrence::new(RULE, &origin, build_ms + send_ms, title)
        .at_least(Severity::Info)
        .with("bytes", bytes)
        .with("buildTimeMs", build_ms)
        .with("broadcastTimeMs", send_ms)
        .advise(Advice::new(
            "Select fewer columns and rows before the join, or let it shuffle. Drop the broadcast \
             hint if there is one.",
            [setting.filter(|_| threshold >= Some(bytes / COMPRESSION))],
        ));
    occurrence.claim.driver_ms = occurrence.stake_ms;
    Some(occurrence)
}
