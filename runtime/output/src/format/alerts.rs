//! Chooses what people are told: each problem once, and again only if it gets graver.

use emberbus_records::{ACTION_TOPIC, Action, ActionOutcome, HOST_NAME, Key, Record, Severity};
use emberbus_report::{Finding, Setting};
use indexmap::IndexMap;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use reqwest::Url;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::AppInfo;
use crate::Output;

/// Sent even without a role.
const ALERT_TOPIC: &str = "alert";
/// Of one application. Further problems are sent too, but each time that they come.
const MAX_PROBLEMS: usize = 10_000;

/// A message in the queue, and an item of the `webhook` format.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Alert {
    pub(crate) app: String,
    pub(crate) attempt: Option<String>,
    pub(crate) app_name: Option<String>,
    pub(crate) listener: String,
    pub(crate) severity: Severity,
    pub(crate) rule: Option<String>,
    pub(crate) title: String,
    pub(crate) place: Option<String>,
    pub(crate) occurrences: u64,
    pub(crate) time_at_stake_ms: Option<i64>,
    pub(crate) advice: Option<String>,
    /// A message that an older version queued has none.
    #[serde(default)]
    pub(crate) settings: Vec<Setting>,
    pub(crate) url: Option<String>,
}

#[derive(Debug)]
pub(crate) struct Alerts {
    threshold: Severity,
    page: Option<Url>,
    /// Whether they wait for the end of the log, which has each problem's final figures.
    are_held: bool,
    problems: IndexMap<Problem, Seen>,
}

/// By listener, topic and key.
type Problem = (String, String, Key);

#[derive(Debug)]
enum Seen {
    Sent(Severity),
    Held(String),
}

impl Alerts {
    pub(crate) fn new(output: &Output, are_held: bool) -> Self {
        Self {
            threshold: output.severity,
            page: output.page.clone(),
            are_held,
            problems: IndexMap::new(),
        }
    }

    pub(super) fn add(&mut self, record: Record<'_>, app: &AppInfo) -> Option<String> {
        let (listener, finding) = match (record.listener, record.topic) {
            (HOST_NAME, ACTION_TOPIC) => of_action(record.json)?,
            (listener, ALERT_TOPIC) => (listener.to_owned(), of_any(record.json)),
            (listener, _) if record.role().is_some() || record.is_finding() => {
                (listener.to_owned(), Finding::parse(record.json)?)
            }
            _ => return None,
        };
        let key = (record.finding_key()).unwrap_or_else(|| Key::of_text(&finding.title));
        let problem = (listener.clone(), record.topic.to_owned(), key);
        let severity = finding.severity;
        let seen = self.problems.get(&problem);
        if matches!(seen, Some(&Seen::Sent(sent)) if sent >= severity) {
            return None;
        }
        if severity < self.threshold {
            self.problems.swap_remove(&problem);
            return None;
        }
        let has_room = seen.is_some() || self.problems.len() < MAX_PROBLEMS;
        let message = self.message(listener, finding, app);
        if has_room && self.are_held {
            self.problems.insert(problem, Seen::Held(message));
            return None;
        }
        if has_room {
            self.problems.insert(problem, Seen::Sent(severity));
        }
        Some(message)
    }

    pub(super) fn finish(self) -> Vec<String> {
        let held = self.problems.into_values().filter_map(|seen| match seen {
            Seen::Held(message) => Some(message),
            Seen::Sent(_) => None,
        });
        held.collect()
    }

    fn message(&self, listener: String, finding: Finding, app: &AppInfo) -> String {
        let link = |mut url: Url| {
            let key = app.id.page_key();
            let key = utf8_percent_encode(&key, NON_ALPHANUMERIC).to_string();
            url.set_fragment(Some(&format!("/app/{}", key.replace("%2D", "-"))));
            url.into()
        };
        let filled = |text: String| (!text.is_empty()).then_some(text);
        let alert = Alert {
            app: app.id.app.clone(),
            attempt: app.id.attempt.clone(),
            app_name: app.name().map(str::to_owned),
            listener,
            severity: finding.severity,
            rule: finding.rule,
            title: finding.title,
            place: filled(finding.place),
            occurrences: finding.occurrences,
            time_at_stake_ms: finding.time_at_stake_ms,
            advice: filled(finding.advice),
            settings: finding.settings,
            url: self.page.clone().map(link),
        };
        serde_json::to_string(&alert).expect("strings and numbers always serialize") + "\n"
    }
}

/// Whatever is emitted on the topic `alert` is meant to be read, in any shape.
fn of_any(json: &str) -> Finding {
    Finding::parse(json).unwrap_or_else(|| {
        let data: Value = serde_json::from_str(json).unwrap_or_default();
        let titles = [&data, &data["title"], &data["message"]];
        let severity = data["severity"].as_str().and_then(Severity::named);
        Finding::new(
            severity.unwrap_or(Severity::Warning),
            titles.into_iter().find_map(Value::as_str).unwrap_or(json),
        )
    })
}

/// With the listener that asked for it.
fn of_action(json: &str) -> Option<(String, Finding)> {
    #[derive(Deserialize)]
    struct Data {
        #[serde(flatten)]
        action: Action,
        outcome: ActionOutcome,
        detail: Option<String>,
    }

    let data: Data = serde_json::from_str(json).ok()?;
    let (severity, outcome) = match data.outcome {
        ActionOutcome::Done => (Severity::Error, "Carried out"),
        ActionOutcome::Denied => (Severity::Warning, "Denied"),
        ActionOutcome::DryRun => (Severity::Info, "Dry run of"),
        ActionOutcome::TooLate => (Severity::Info, "Too late for"),
        _ => (Severity::Error, "Could not carry out"),
    };
    let Action { kind, target, .. } = &data.action;
    let request = format!("{outcome} {kind} {target}");
    let detail = data.detail.map(|it| format!(" ({it})")).unwrap_or_default();
    let title = format!("{}: {}{detail}", request.trim_end(), data.action.reason);
    Some((data.action.listener, Finding::new(severity, &title)))
}
