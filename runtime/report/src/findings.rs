//! The view of a topic with the role `finding` or `alert`.

use std::cmp::Reverse;

use emberbus_records::{Key, Record, Severity};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::canvas::{Canvas, INDENT, Text, spaces};
use super::human;
use super::location::Location;
use super::setting::Setting;

/// More than `doctor` holds at a time.
const MAX_KEPT: usize = 1000;
/// Of each list.
const MAX_SHOWN: usize = 15;
const MAX_TEXT_LENGTH: usize = 2000;
/// The width of `warning` and a gap.
const MARGIN: usize = INDENT + 9;

/// The gravest findings of one topic.
#[derive(Default)]
pub(super) struct Findings {
    /// In order of first appearance.
    kept: Vec<(Option<Key>, Finding)>,
    left_out: u64,
}

/// A finding or an alert, with texts of bounded length.
#[derive(Debug)]
pub struct Finding {
    /// What `doctor`'s diagnosis calls it.
    pub(crate) id: Option<u64>,
    /// How grave it is.
    pub severity: Severity,
    /// What kind of problem it is.
    pub rule: Option<String>,
    /// What it may have cost.
    pub time_at_stake_ms: Option<i64>,
    /// What is wrong.
    pub title: String,
    /// Where, in words. It may be empty.
    pub place: String,
    /// What to try. It may be empty.
    pub advice: String,
    /// The values to try.
    pub settings: Vec<Setting>,
    /// How often it was seen.
    pub occurrences: u64,
}

impl Findings {
    /// Adds a finding, or replaces the one with its key. Returns whether the record is a finding.
    pub(super) fn add(&mut self, record: Record<'_>) -> bool {
        let key = record.key();
        let earlier = key.and_then(|_| self.kept.iter().position(|(it, _)| *it == key));
        let finding = Finding::parse(record.json);
        let is_finding = finding.is_some();
        match (earlier, finding) {
            (Some(index), Some(finding)) => self.kept[index].1 = finding,
            (Some(index), None) => _ = self.kept.remove(index),
            (None, Some(finding)) => self.kept.push((key, finding)),
            (None, None) => {}
        }
        if self.kept.len() > MAX_KEPT
            && let Some(least) = (0..self.kept.len())
                .rev()
                .min_by_key(|&it| self.kept[it].1.weight())
        {
            self.kept.remove(least);
            self.left_out += 1;
        }
        is_finding
    }

    pub(super) fn into_vec(self) -> Vec<Finding> {
        self.kept.into_iter().map(|(_, it)| it).collect()
    }

    /// Draws them under a heading, the gravest first. Without any it draws nothing.
    pub(super) fn draw(self, title: &str, canvas: &mut Canvas) {
        let more = if self.left_out > 0 { "over " } else { "" };
        let mut findings = self.into_vec();
        if findings.is_empty() {
            return;
        }
        findings.sort_by_key(|it| Reverse(it.weight()));
        let count = human::count(findings.len() as u64);
        canvas.heading(title, &format!("{more}{count}, by severity"));
        draw_list(&findings, canvas);
    }
}

pub(super) fn draw_list(findings: &[Finding], canvas: &mut Canvas) {
    for finding in findings.iter().take(MAX_SHOWN) {
        finding.draw(canvas);
    }
    if findings.len() > MAX_SHOWN {
        canvas.remark(&format!(
            "The first {MAX_SHOWN} are shown; --format json has all."
        ));
    }
}

impl Finding {
    /// One with nothing more to say.
    pub fn new(severity: Severity, title: &str) -> Self {
        Self {
            id: None,
            severity,
            rule: None,
            time_at_stake_ms: None,
            title: human::abridged(title, MAX_TEXT_LENGTH),
            place: String::new(),
            advice: String::new(),
            settings: Vec::new(),
            occurrences: 1,
        }
    }

    /// None for a record that lacks a severity or a title.
    pub fn parse(json: &str) -> Option<Self> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Data<'a> {
            severity: Severity,
            title: String,
            #[serde(borrow)]
            rule: Option<&'a RawValue>,
            id: Option<&'a RawValue>,
            place: Option<&'a RawValue>,
            advice: Option<&'a RawValue>,
            settings: Option<&'a RawValue>,
            occurrences: Option<&'a RawValue>,
            time_at_stake_ms: Option<&'a RawValue>,
        }

        /// A listener may use one of these names for something else, which is then not shown.
        fn optional<T: DeserializeOwned>(field: Option<&RawValue>) -> Option<T> {
            serde_json::from_str(field?.get()).ok()
        }

        let data: Data<'_> = serde_json::from_str(json).ok()?;
        let bounded = |text: String| human::abridged(&text, MAX_TEXT_LENGTH);
        let place = optional(data.place).map(|it: Location| it.describe());
        let settings: Vec<_> = optional(data.settings).unwrap_or_default();
        Some(Self {
            id: optional(data.id),
            severity: data.severity,
            rule: optional(data.rule).map(bounded),
            time_at_stake_ms: optional(data.time_at_stake_ms).map(|it: f64| it as i64),
            title: bounded(data.title),
            place: place.map(bounded).unwrap_or_default(),
            advice: optional(data.advice).map(bounded).unwrap_or_default(),
            settings: Setting::bounded(&settings),
            occurrences: optional(data.occurrences).unwrap_or(1),
        })
    }

    fn weight(&self) -> (Severity, i64) {
        (self.severity, self.time_at_stake_ms.unwrap_or(0))
    }

    /// Such as `skew, 4.0 s over 2 occurrences, such as`.
    fn headline(&self) -> Option<String> {
        let parts = [
            self.rule.clone(),
            (self.time_at_stake_ms.filter(|&it| it != 0)).map(human::duration),
        ];
        let lead = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let count = human::count(self.occurrences);
        match (lead.is_empty(), self.occurrences) {
            (true, ..=1) => None,
            (true, _) => Some(format!("{count} occurrences, such as")),
            (false, ..=1) => Some(lead),
            (false, _) => Some(format!("{lead} over {count} occurrences, such as")),
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let severity = match self.severity {
            Severity::Info => Text::from("info"),
            Severity::Warning => Text::from("warning").bold(),
            Severity::Error => Text::from("error").bold().alarming_if(true),
        };
        let padding = spaces(MARGIN - INDENT - severity.width());
        let label = vec![spaces(INDENT), severity, padding];
        if let Some(headline) = self.headline() {
            canvas.paragraph(label, Text::from(headline).bold());
            canvas.paragraph(vec![spaces(MARGIN)], Text::from(&self.title));
        } else {
            canvas.paragraph(label, Text::from(&self.title).bold());
        }
        let details = [
            ("At:  ", self.place.clone()),
            ("Try: ", self.advice.clone()),
        ];
        let settings = self.settings.iter().map(|it| ("Set: ", it.to_string()));
        for (label, text) in details.into_iter().chain(settings) {
            if !text.is_empty() {
                canvas.paragraph(vec![spaces(MARGIN), Text::from(label).dim()], text.into());
            }
        }
        canvas.gap();
    }
}
