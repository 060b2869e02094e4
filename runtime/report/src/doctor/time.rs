//! Where the run's time went.

use std::cmp::Reverse;

use serde::Deserialize;

use crate::canvas::Canvas;
use crate::findings::Finding;
use crate::human;
use crate::table::Table;

/// Parts that add up to the run's duration.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Time {
    work_ms: i64,
    waiting_for_executors_ms: i64,
    driver_ms: i64,
    idle_slots_ms: i64,
    findings: Vec<FindingTime>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct FindingTime {
    id: u64,
    duration_ms: i64,
}

impl Time {
    /// The time of findings that are not among `listed` goes into one row.
    pub(super) fn draw(&self, duration_ms: i64, listed: &[Finding], canvas: &mut Canvas) {
        let mut parts = vec![
            ("Useful work".to_owned(), self.work_ms),
            (
                "Waiting for executors".to_owned(),
                self.waiting_for_executors_ms,
            ),
            ("Driver".to_owned(), self.driver_ms),
            ("Idle slots".to_owned(), self.idle_slots_ms),
        ];
        parts.extend(self.by_rule(listed).into_iter().map(|(rule, millis)| {
            let name = rule.map_or("Minor findings".to_owned(), |it| format!("Finding: {it}"));
            (name, millis)
        }));
        parts.retain(|&(_, millis)| millis > 0);
        let times = || parts.iter().map(|&(_, millis)| millis);
        Table::default()
            .text("Spent on", parts.iter().map(|(name, _)| name))
            .numbers("Duration", times().map(human::duration))
            .numbers("Share", times().map(|it| share(it, duration_ms)))
            .draw(canvas);
    }

    /// The longest first, and the unlisted last.
    fn by_rule<'a>(&self, listed: &'a [Finding]) -> Vec<(Option<&'a str>, i64)> {
        let mut sums: Vec<(Option<&str>, i64)> = Vec::new();
        for part in &self.findings {
            let finding = listed.iter().find(|it| it.id == Some(part.id));
            let rule = finding.and_then(|it| it.rule.as_deref());
            match sums.iter_mut().find(|(it, _)| *it == rule) {
                Some((_, sum)) => *sum = sum.saturating_add(part.duration_ms),
                None => sums.push((rule, part.duration_ms)),
            }
        }
        sums.sort_by_key(|&(rule, millis)| (rule.is_none(), Reverse(millis)));
        sums
    }
}

fn share(part: i64, whole: i64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(part) as f64)
}
