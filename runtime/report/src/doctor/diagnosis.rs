//! The run as a whole: its time, its slowest parts, and what the doctor could not see.

use serde::Deserialize;

use super::time::Time;
use crate::canvas::Canvas;
use crate::findings::Finding;
use crate::human;
use crate::location::Location;
use crate::setting::Setting;
use crate::table::Table;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Diagnosis {
    pub(super) duration_ms: i64,
    driver_time_ms: i64,
    task_core_ms: i64,
    idle_core_ms: i64,
    failed_core_ms: i64,
    cancelled_jobs: u64,
    slowest_queries: Vec<Timed>,
    slowest_stages: Vec<Timed>,
    occurrences_left_out: u64,
    incomplete: bool,
    /// Records in an older history lack this and the settings.
    #[serde(default)]
    time: Time,
    #[serde(default)]
    pub(super) settings: Vec<Setting>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Timed {
    duration_ms: i64,
    place: Location,
}

impl Diagnosis {
    pub(super) fn draw(&self, findings: &[Finding], canvas: &mut Canvas) {
        let mut time = format!(
            "{}, with no task running for {}. Cores spent {} on tasks",
            human::duration(self.duration_ms),
            human::duration(self.driver_time_ms),
            core_time(self.task_core_ms),
        );
        if self.failed_core_ms > 0 {
            time += &format!(" ({} on failed ones)", core_time(self.failed_core_ms));
        }
        if self.idle_core_ms > 0 {
            time += &format!(" and {} idle during stages", core_time(self.idle_core_ms));
        }
        canvas.heading("Time", &(time + "."));
        self.time.draw(self.duration_ms, findings, canvas);
        if !findings.is_empty() {
            let query = |place: &Location| Some(place.query_id?.to_string());
            draw_slowest("Slowest queries", &self.slowest_queries, query, canvas);
            draw_slowest(
                "Slowest stages",
                &self.slowest_stages,
                Location::stage,
                canvas,
            );
            canvas.gap();
        }
        if self.cancelled_jobs > 0 {
            let jobs = human::counted(self.cancelled_jobs, "job");
            canvas.remark(&format!("Cancelled, and not counted as failed: {jobs}."));
        }
        if self.occurrences_left_out > 0 {
            let lost = human::counted(self.occurrences_left_out, "occurrence");
            canvas.remark(&format!("There was no room for {lost} of lesser problems."));
        }
        if self.incomplete {
            canvas
                .remark("The application's end or other events are missing, so there may be more.");
        }
    }
}

fn draw_slowest(
    title: &str,
    rows: &[Timed],
    id: fn(&Location) -> Option<String>,
    canvas: &mut Canvas,
) {
    if rows.is_empty() {
        return;
    }
    canvas.heading(title, "");
    Table::default()
        .numbers(
            "Id",
            rows.iter().map(|it| id(&it.place).unwrap_or_default()),
        )
        .numbers(
            "Duration",
            rows.iter().map(|it| human::duration(it.duration_ms)),
        )
        .text("Name", rows.iter().map(|it| it.place.name()))
        .draw(canvas);
}

/// Clusters are paid for in core-hours.
fn core_time(millis: i64) -> String {
    match millis {
        ..3_600_000 => human::duration(millis),
        _ => format!("{:.1} core-hours", millis as f64 / 3_600_000.0),
    }
}
