//! The driver works alone for `idle-time`: in one pause, or in all for `idle-share` of the application.
//! The place is that of the longest pause.
//!
//! Streams get no such finding. In shells, notebooks and SQL servers, which are known by their default
//! names, only the pauses within a query count. A Databricks job cluster is no notebook.
//!
//! At stake: that time. Only the code can help.

use crate::Doctor;
use crate::breakdown::Breakdown;
use crate::finding::Occurrence;
use crate::pauses::Next;
use crate::words::{duration, percent};

const RULE: &str = "driver-time";

pub(super) fn check(doctor: &Doctor, whole: Breakdown) -> Option<Occurrence> {
    let (pauses, thresholds) = (&doctor.pauses, &doctor.thresholds);
    let (driver_ms, pause) = if doctor.totals.is_interactive {
        let driver_ms = pauses.in_queries_ms.min(whole.driver_ms);
        (driver_ms, pauses.longest_in_query.clone()?)
    } else {
        (whole.driver_ms, pauses.longest.clone()?)
    };
    let share = driver_ms / whole.total_ms().max(1.0);
    let is_much = share >= thresholds.idle_share || pause.millis >= thresholds.idle_time;
    if doctor.totals.has_streams || driver_ms < thresholds.idle_time || !is_much {
        return None;
    }
    let mut title = format!(
        "No task ran for {}, {} of the application's time",
        duration(driver_ms),
        percent(share)
    );
    // A place is named only if it has a fair part in the whole.
    let named = Some(&pause).filter(|it| it.millis >= driver_ms / 10.0);
    let (place, suspects) = match named.map(|it| it.next) {
        Some(Next::QueryEnd) => (
            "at the end of this query",
            "a commit that renames or lists many files, as on an object store, and for calls to \
             the metastore",
        ),
        Some(Next::ApplicationEnd) => (
            "after the last job",
            "work on collected data, or a late spark.stop()",
        ),
        Some(Next::QueryStart) => ("just before this query", SUSPECTS),
        Some(Next::Stage) | None => ("just before this stage", SUSPECTS),
    };
    if let Some(pause) = named {
        title += &format!(", {} of it {place}", duration(pause.millis));
    }
    let origin = named.map(|it| it.origin.clone()).unwrap_or_default();
    let mut occurrence = Occurrence::new(RULE, &origin, driver_ms, title)
        .with("driverTimeMs", driver_ms)
        .with("durationMs", whole.total_ms())
        .with("longestPauseMs", pause.millis)
        .advise(&*format!(
            "Take thread dumps of the driver. Look for {suspects}."
        ));
    occurrence.claim.driver_ms = driver_ms;
    Some(occurrence)
}

const SUSPECTS: &str = "work on collected data, file listing, or the planning of huge queries";
