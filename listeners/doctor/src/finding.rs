//! What a rule says: the fields of the `finding` topic.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::breakdown::Breakdown;
use crate::conf::Setting;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Severity {
    Info,
    Warning,
    Error,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Location {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) query_id: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) job_id: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) stage_id: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) stage_attempt_id: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) executor_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) host: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) operator: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) call_site: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) description: Option<String>,
}

/// A place, and what tells its code from other code.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub(crate) place: Location,
    /// A hash of the query's operators. PySpark gives many queries the same call site.
    pub(crate) plan_shape: u64,
}

impl Origin {
    pub(crate) fn in_stage(mut self, (id, attempt): (i32, i32)) -> Self {
        self.place.stage_id = Some(id);
        self.place.stage_attempt_id = Some(attempt);
        self
    }

    pub(crate) fn on_executor(mut self, id: &str, host: &str) -> Self {
        self.place.executor_id = Some(id.to_owned());
        self.place.host = Some(host.to_owned());
        self
    }

    pub(crate) fn code(&self) -> String {
        let call_site = self.place.call_site.as_deref().unwrap_or_default();
        format!("{call_site} {}", self.plan_shape)
    }
}

/// What to try.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Advice {
    pub(crate) text: String,
    /// To be made together. None where only code or data can help.
    pub(crate) settings: Vec<Setting>,
}

impl Advice {
    pub(crate) fn new(text: &str, settings: impl IntoIterator<Item = Option<Setting>>) -> Self {
        Self {
            text: text.to_owned(),
            settings: settings.into_iter().flatten().collect(),
        }
    }

    /// Itself if it has a setting to propose, and else `other`.
    pub(crate) fn or(self, other: impl Into<Self>) -> Self {
        if self.settings.is_empty() {
            other.into()
        } else {
            self
        }
    }

    /// Puts a sentence first.
    pub(crate) fn after(self, text: &str) -> Self {
        let text = format!("{text} {}", self.text).trim_end().to_owned();
        Self { text, ..self }
    }
}

impl From<&str> for Advice {
    fn from(text: &str) -> Self {
        Self::new(text, [])
    }
}

/// A problem, as a rule saw it once.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Occurrence {
    pub(crate) rule: String,
    /// Occurrences of one rule and subject make one finding.
    pub(crate) subject: String,
    /// For what matters however little time is at stake.
    pub(crate) least_severity: Option<Severity>,
    /// Whether it sums up the earlier ones, and so stands for them.
    pub(crate) is_summary: bool,
    pub(crate) place: Location,
    pub(crate) title: String,
    pub(crate) evidence: BTreeMap<String, i64>,
    pub(crate) stake_ms: f64,
    /// The part of the application's time that it asks to have put down to it.
    pub(crate) claim: Breakdown,
    pub(crate) advice: Advice,
}

impl Occurrence {
    pub(crate) fn new(rule: &str, origin: &Origin, stake_ms: f64, title: String) -> Self {
        Self {
            rule: rule.to_owned(),
            subject: origin.code(),
            least_severity: None,
            is_summary: false,
            place: origin.place.clone(),
            title,
            evidence: BTreeMap::new(),
            stake_ms: stake_ms.max(0.0),
            claim: Breakdown::NONE,
            advice: Advice::default(),
        }
    }

    /// Groups it by this rather than by its code.
    pub(crate) fn about(self, subject: String) -> Self {
        Self { subject, ..self }
    }

    pub(crate) fn at_least(mut self, severity: Severity) -> Self {
        self.least_severity = Some(severity);
        self
    }

    pub(crate) fn summing_up(mut self) -> Self {
        self.is_summary = true;
        self
    }

    pub(crate) fn with(mut self, name: &str, amount: f64) -> Self {
        self.evidence.insert(name.to_owned(), amount.round() as i64);
        self
    }

    pub(crate) fn advise(mut self, advice: impl Into<Advice>) -> Self {
        self.advice = advice.into();
        self
    }

    pub(crate) fn claiming(self, claim: Breakdown) -> Self {
        Self { claim, ..self }
    }

    /// Its time at stake is a part of `whole`, which is a stage's time.
    pub(crate) fn part_of(self, whole: Breakdown) -> Self {
        let claim = whole.portion(self.stake_ms);
        self.claiming(claim)
    }

    /// Its time at stake is time in which slots stood idle.
    pub(crate) fn idling(mut self) -> Self {
        self.claim.idle_ms = self.stake_ms;
        self
    }

    /// It is about this much task time, on so many slots.
    pub(crate) fn wasting(mut self, task_ms: f64, slots: f64) -> Self {
        self.claim.work_ms = task_ms / slots.max(1.0);
        self
    }
}
