//! A change to a Spark setting, as a finding proposes it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::human;

/// Of one finding.
const MAX_KEPT: usize = 10;
const MAX_TEXT_LENGTH: usize = 200;

/// A proposed value for one setting.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Setting {
    pub(crate) key: String,
    current: Option<String>,
    pub(crate) proposed: String,
    /// The application set it as it ran, which overrides `--conf`.
    #[serde(default)]
    pub(crate) set_in_code: bool,
}

impl Setting {
    /// The first few, with texts of bounded length.
    pub(crate) fn bounded(settings: &[Self]) -> Vec<Self> {
        let bounded = |text: String| human::abridged(&text, MAX_TEXT_LENGTH);
        let kept = settings.iter().take(MAX_KEPT).cloned().map(|it| Self {
            key: bounded(it.key),
            current: it.current.map(bounded),
            proposed: bounded(it.proposed),
            ..it
        });
        kept.collect()
    }
}

/// Such as `spark.executor.memory=8g (now 4g)`.
impl fmt::Display for Setting {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}={}", self.key, self.proposed)?;
        match (&self.current, self.set_in_code) {
            (Some(current), true) => write!(formatter, " (now {current}, set in the code)"),
            (Some(current), false) => write!(formatter, " (now {current})"),
            (None, true) => write!(formatter, " (set in the code)"),
            (None, false) => Ok(()),
        }
    }
}
