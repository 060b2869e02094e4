//! The view of the stock listener `doctor`.

mod conf;
mod diagnosis;
mod sizing;
mod time;

use std::cmp::Reverse;

use emberbus_records::{Record, Severity};

use self::diagnosis::Diagnosis;
use self::sizing::Sizing;
use super::View;
use super::canvas::{Canvas, Text};
use super::findings::{self, Finding, Findings};
use super::human;
use super::topics::Topics;

/// A healthy run that is shorter is not worth sizing.
const SHORT_RUN_MS: i64 = 60_000;
/// What these put at risk is not time.
const NEVER_MINOR: [&str; 2] = ["large-broadcast", "late-rows"];

#[derive(Default)]
pub(super) struct Doctor {
    findings: Findings,
    sizing: Option<Sizing>,
    diagnosis: Option<Diagnosis>,
    /// Records that this view does not understand.
    others: Topics,
}

impl View for Doctor {
    fn add(&mut self, record: Record<'_>) {
        let Record { topic, json, .. } = record;
        let understood = match topic {
            "finding" => self.findings.add(record),
            "sizing" => (serde_json::from_str(json).map(|it| self.sizing = Some(it))).is_ok(),
            "diagnosis" => (serde_json::from_str(json).map(|it| self.diagnosis = Some(it))).is_ok(),
            _ => false,
        };
        if !understood {
            self.others.add(record);
        }
    }

    fn draw(self: Box<Self>, canvas: &mut Canvas) {
        let mut findings = self.findings.into_vec();
        findings.sort_by_key(|it| (!is_failure(it), Reverse(it.time_at_stake_ms)));
        let duration_ms = self.diagnosis.as_ref().map_or(0, |it| it.duration_ms);
        let minor = findings
            .extract_if(.., |it| is_minor(it, duration_ms))
            .count() as u64;
        let has_findings = !findings.is_empty();
        let (failures, others) = findings.split_at(findings.partition_point(is_failure));

        draw_findings("Failures", failures, canvas);
        draw_findings("Findings", others, canvas);
        if !has_findings {
            canvas.line(0, [Text::from("No problems found.").bold()]);
        }
        if minor > 0 {
            let minor = human::counted(minor, "minor finding");
            canvas.remark(&format!(
                "Left out, with under 1% of the time at stake: {minor}."
            ));
        }
        if let Some(diagnosis) = &self.diagnosis {
            diagnosis.draw(&findings, canvas);
        }
        if let Some(sizing) = self.sizing {
            sizing.draw(has_findings || duration_ms >= SHORT_RUN_MS, canvas);
        }
        Box::new(self.others).draw(canvas);
        if let Some(diagnosis) = self.diagnosis {
            conf::draw(&diagnosis.settings, canvas);
        }
    }
}

fn draw_findings(title: &str, findings: &[Finding], canvas: &mut Canvas) {
    if !findings.is_empty() {
        canvas.heading(title, &format!("{}, by time at stake", findings.len()));
        findings::draw_list(findings, canvas);
    }
}

fn is_failure(finding: &Finding) -> bool {
    finding.severity == Severity::Error
}

/// Such a one was found while the application was young, and has not grown with it.
fn is_minor(finding: &Finding, duration_ms: i64) -> bool {
    finding.severity == Severity::Info
        && !NEVER_MINOR.contains(&finding.rule.as_deref().unwrap_or_default())
        && finding.time_at_stake_ms.unwrap_or(0) < duration_ms / 100
}
