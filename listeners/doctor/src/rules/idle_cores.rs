//! Slots stand idle while stages run, for `idle-time` and `idle-share` of that time, beyond what other
//! findings explain. The place is the stage that left the most slots unused.
//!
//! At stake: that time × the share of idle slots. [Sizing](doctor.md#sizing) says what fewer cores would
//! cost.

use crate::Doctor;
use crate::breakdown::Breakdown;
use crate::finding::Occurrence;
use crate::words::{counted, percent};

const RULE: &str = "idle-cores";

pub(super) fn check(doctor: &Doctor, _: Breakdown) -> Option<Occurrence> {
    let (usage, thresholds) = (&doctor.usage, &doctor.thresholds);
    let share = 1.0 - usage.task_ms / usage.offered_ms.max(1.0);
    let stake_ms = usage.active_ms * share - doctor.findings.claimed().idle_ms;
    let (narrow_ms, tasks, mut origin) = doctor.totals.narrowest_stage.clone().unwrap_or_default();
    if usage.offered_ms == 0.0
        || stake_ms < thresholds.idle_time
        || stake_ms < thresholds.idle_share * usage.active_ms
    {
        return None;
    }
    let mut title = format!(
        "{} of the cores stood idle while stages ran",
        percent(share)
    );
    if narrow_ms >= stake_ms / 10.0 {
        title += &format!("; this stage had only {}", counted(tasks, "task"));
    } else {
        origin = Default::default();
    }
    let occurrence = Occurrence::new(RULE, &origin, stake_ms, title)
        .idling()
        .with("taskTimeMs", usage.task_ms)
        .with("availableTaskTimeMs", usage.offered_ms)
        .with("stageTimeMs", usage.active_ms)
        .advise(
            "Give long stages at least as many partitions as there are cores, run independent jobs \
             from several threads, or ask for fewer executors.",
        );
    Some(occurrence)
}
