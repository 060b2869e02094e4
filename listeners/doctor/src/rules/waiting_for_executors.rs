//! The application loses `wait-time` to executors that are not there: before the first comes, while
//! a stage has none, or while tasks queue and those that were asked for come late. A timer reports it
//! meanwhile.
//!
//! At stake: that time. No setting can be proposed, as the log does not say what the cluster has free.

use crate::Doctor;
use crate::breakdown::Breakdown;
use crate::finding::Occurrence;
use crate::words::{duration, percent};

const RULE: &str = "waiting-for-executors";

pub(super) fn check(doctor: &Doctor, whole: Breakdown) -> Option<Occurrence> {
    let mut occurrence = so_far(doctor)?;
    let share = percent(occurrence.stake_ms / whole.total_ms().max(occurrence.stake_ms));
    occurrence.title += &format!(", {share} of the application's time");
    Some(occurrence.with("durationMs", whole.total_ms()))
}

pub(crate) fn so_far(doctor: &Doctor) -> Option<Occurrence> {
    let usage = &doctor.usage;
    let (waiting_ms, late_ms) = (
        usage.waiting_ms,
        usage.missed_ms / doctor.cluster.peak_slots.max(1.0),
    );
    if waiting_ms + late_ms < doctor.thresholds.wait_time {
        return None;
    }
    let longest = usage.longest_wait.clone().filter(|_| waiting_ms >= late_ms);
    let (longest_ms, origin) = longest.unwrap_or_default();
    let (waited, lost) = (duration(waiting_ms), duration(waiting_ms + late_ms));
    let title = match origin.place.stage_id {
        _ if waiting_ms < late_ms => {
            format!("Tasks queued for executors that came late, which cost {lost}")
        }
        Some(id) if longest_ms >= 0.9 * waiting_ms => {
            format!("Stage {id} waited with no executor for {waited}")
        }
        _ => format!("The application waited with no executor for {waited}"),
    };
    let occurrence = Occurrence::new(RULE, &origin, waiting_ms + late_ms, title)
        .about(String::new())
        .claiming(Breakdown {
            waiting_ms,
            work_ms: late_ms,
            ..Breakdown::NONE
        })
        .with("waitingMs", waiting_ms)
        .with("lateMs", late_ms)
        .advise(
            "Look at the cluster's queue and quota, and at how fast it adds machines. Smaller \
             executors find room sooner.",
        );
    Some(occurrence)
}
