//! A shell, notebook or server on a cluster holds its executors for `idle-time` between stages, and
//! keeps under a tenth of their cores busy.
//!
//! At stake: that time, which is paid for though nobody waits for it. Settings: dynamic allocation.

use crate::Doctor;
use crate::breakdown::Breakdown;
use crate::conf::{Conf, Session, keys};
use crate::finding::{Advice, Occurrence, Origin};
use crate::words::{counted, duration};

const RULE: &str = "idle-executors";
const BUSY_SHARE: f64 = 0.1;

pub(super) fn check(doctor: &Doctor, whole: Breakdown) -> Option<Occurrence> {
    let (usage, cluster) = (&doctor.usage, &doctor.cluster);
    let conf = doctor.properties.with(Session::UNCHANGED);
    let held_ms = (usage.held_ms - usage.offered_ms) / cluster.peak_slots.max(1.0);
    let idle_ms = held_ms.min(whole.driver_ms - doctor.findings.claimed().driver_ms);
    let share = usage.task_ms / usage.held_ms.max(1.0);
    if !doctor.totals.is_interactive
        || doctor.totals.has_streams
        || conf.is_local()
        || idle_ms < doctor.thresholds.idle_time
        || share >= BUSY_SHARE
    {
        return None;
    }
    let title = format!(
        "{} stood idle for {} between commands, and were busy for {:.1}% of their time",
        counted(cluster.cores(cluster.peak_slots), "core"),
        duration(idle_ms),
        100.0 * share
    );
    let mut occurrence = Occurrence::new(RULE, &Origin::default(), idle_ms, title)
        .with("taskTimeMs", usage.task_ms)
        .with("heldTaskTimeMs", usage.held_ms)
        .advise(release(conf).or(
            "Ask for fewer executors, or end the session sooner. An executor that holds cached \
             data is not given back.",
        ));
    occurrence.claim.driver_ms = idle_ms;
    Some(occurrence)
}

fn release(conf: Conf<'_>) -> Advice {
    let has_service = conf.is_on(keys::SHUFFLE_SERVICE);
    // Shuffle data must outlive an executor, or be tracked.
    if conf.is_databricks() || !(has_service || conf.has(keys::SHUFFLE_TRACKING)) {
        return Advice::default();
    }
    let settings = [
        conf.turn_on(keys::DYNAMIC_ALLOCATION),
        conf.turn_on(keys::SHUFFLE_TRACKING)
            .filter(|_| !has_service),
        conf.lower(keys::MIN_EXECUTORS, 0.0),
    ];
    Advice::new("Let Spark give idle executors back.", settings)
}
