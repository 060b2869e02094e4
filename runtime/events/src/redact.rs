//! Masks secret settings before any listener sees them.

mod rules;

use std::borrow::Cow;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{PoisonError, RwLock};

use fancy_regex::Regex;
use serde_json::Value;

use crate::{Event, json};

const MASK: &str = "*********(redacted)";
const RULE_KEY: &str = "spark.redaction.regex";

/// Properties that hold SQL text or a stack trace, which is not judged as one value.
const FREE_TEXT: [&str; 3] = ["spark.job.description", "callSite.short", "callSite.long"];

/// Properties that tie a job to its query. They hold a number that Spark chose.
const QUERY_IDS: [&str; 2] = ["spark.sql.execution.id", "spark.sql.execution.root.id"];

/// Masks the settings whose key or value matches Spark's or Hadoop's rules for secrets, or the
/// application's own `spark.redaction.regex` once an event has told it. It finds them in
/// configuration maps, and where Spark writes them into a call site or a plan.
///
/// Use one for each application.
#[derive(Debug, Default)]
pub struct Redactor {
    own_rule: RwLock<OwnRule>,
}

#[derive(Debug, Default)]
enum OwnRule {
    #[default]
    None,
    Pattern(Box<Regex>),
    /// Nobody can tell what the application wants hidden, so everything is.
    Unreadable,
}

impl Redactor {
    /// Returns the event with its secrets masked, in its record and in its JSON alike.
    pub fn redact(&self, event: Event) -> Event {
        // These come in floods, and hold no settings.
        if event.is_task_level() {
            return event;
        }
        // By name, so that an event that does not fit its record is covered too.
        let maps: &[&str] = match event.name() {
            "SparkListenerEnvironmentUpdate" => {
                self.learn_rule(&event);
                &[
                    "JVM Information",
                    "Spark Properties",
                    "Hadoop Properties",
                    "System Properties",
                    "Metrics Properties",
                ]
            }
            "SparkListenerJobStart" | "SparkListenerStageSubmitted" => &["Properties"],
            "org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart" => {
                &["modifiedConfigs"]
            }
            "org.apache.spark.sql.execution.ui.SparkListenerEffectiveSQLConf" => {
                &["effectiveSQLConf"]
            }
            _ => &[],
        };
        let rule = self.own_rule.read().unwrap_or_else(PoisonError::into_inner);
        let event = edit(event, |json| rule.edits_of_maps(json, maps));
        edit(event, |json| rule.edits_of_texts(json))
    }

    fn learn_rule(&self, environment: &Event) {
        let pattern = match json::find(environment.json(), &["Spark Properties", RULE_KEY]) {
            // In an event log the rule has usually masked itself.
            Ok(Some(pattern)) if json::text_of(pattern) != MASK => json::text_of(pattern),
            _ => return,
        };
        let rule = match Regex::new(&pattern) {
            Ok(rule) => OwnRule::Pattern(Box::new(rule)),
            Err(error) => {
                log::warn!(
                    "every configuration value is masked, as {RULE_KEY} cannot be read ({}); \
                     simplify that pattern, or turn redaction off",
                    error.to_string().escape_debug()
                );
                OwnRule::Unreadable
            }
        };
        *self
            .own_rule
            .write()
            .unwrap_or_else(PoisonError::into_inner) = rule;
    }
}

/// A stretch of a text, and what takes its place.
type Edit = (Range<usize>, String);

impl OwnRule {
    fn is_secret(&self, key: &str, value: &str) -> bool {
        let matches_either = |rule| matches(rule, key) || matches(rule, value);
        let is_own_secret = match self {
            Self::None => false,
            Self::Pattern(rule) => matches_either(rule),
            Self::Unreadable => true,
        };
        is_own_secret
            || matches_either(&rules::KEY_OR_VALUE)
            || (matches(&rules::KEY, key) && !matches(&rules::KEY_EXCEPTION, key))
    }

    fn edits_of_maps(&self, event: &str, maps: &[&str]) -> Vec<Edit> {
        let mut edits = Vec::new();
        if maps.is_empty() {
            return edits;
        }
        let sections = json::entries(event).unwrap_or_default();
        for (_, map) in sections.iter().filter(|(key, _)| maps.contains(&&**key)) {
            // What is not a map is judged as a whole.
            let entries = json::entries(map).unwrap_or_else(|_| vec![("".into(), *map)]);
            for (key, value) in entries {
                let text = json::text_of(value);
                if text != MASK
                    && value != "null"
                    && !FREE_TEXT.contains(&&*key)
                    && !QUERY_IDS.contains(&&*key)
                    && self.is_secret(&key, &text)
                {
                    edits.push(replace_value(event, value, MASK));
                }
            }
        }
        edits
    }

    /// Looks at every string, as Spark copies a call site into many fields of many events.
    fn edits_of_texts(&self, event: &str) -> Vec<Edit> {
        let edit_of = |string| {
            let text = json::text_of(string);
            let mut masked = Cow::from(&*text);
            for form in rules::SETTINGS_IN_TEXT.iter() {
                let edits = self.edits_of_settings(&masked, form);
                if !edits.is_empty() {
                    masked = apply(&masked, &edits).into();
                }
            }
            (masked != text).then(|| replace_value(event, string, &masked))
        };
        let sign_from = |start| match rules::SIGN_OF_SETTING.find_from_pos(event, start) {
            Ok(found) => found.map(|it| it.start()),
            Err(_) => Some(start),
        };
        let (mut strings, mut edits, mut end) = (json::strings(event), Vec::new(), 0);
        while let Some(sign) = sign_from(end)
            && let Some(string) = strings.find(|it| range_in(event, it).end > sign)
        {
            edits.extend(edit_of(string));
            end = range_in(event, string).end;
        }
        edits
    }

    fn edits_of_settings(&self, text: &str, form: &Regex) -> Vec<Edit> {
        // Cheaper than looking for groups, and most strings have none.
        if !matches(form, text) {
            return Vec::new();
        }
        let settings = form.captures_iter(text).flatten();
        let secrets = settings.filter_map(|setting| {
            let (key, value) = (setting.get(1)?, setting.get(2)?);
            let is_masked = text[value.start()..].starts_with(MASK);
            (!is_masked && self.is_secret(key.as_str(), value.as_str())).then(|| value.range())
        });
        secrets.map(|secret| (secret, MASK.to_owned())).collect()
    }
}

/// A rule that gives up on a text has not cleared it. Nor has one that makes the matcher panic,
/// as rare patterns have.
fn matches(rule: &Regex, text: &str) -> bool {
    let outcome = catch_unwind(AssertUnwindSafe(|| rule.is_match(text)));
    !matches!(outcome, Ok(Ok(false)))
}

/// `value` is a slice of `event`.
fn range_in(event: &str, value: &str) -> Range<usize> {
    let start = value.as_ptr().addr() - event.as_ptr().addr();
    start..start + value.len()
}

fn replace_value(event: &str, value: &str, text: &str) -> Edit {
    (range_in(event, value), Value::from(text).to_string())
}

fn edit(event: Event, find_edits: impl FnOnce(&str) -> Vec<Edit>) -> Event {
    let edits = find_edits(event.json());
    if edits.is_empty() {
        return event;
    }
    Event::from_json(apply(event.json(), &edits))
        .expect("replacing values by a string leaves an event valid")
}

/// The edits must be in order.
fn apply(text: &str, edits: &[Edit]) -> String {
    let mut edited = String::with_capacity(text.len());
    let mut copied = 0;
    for (stretch, replacement) in edits {
        edited.push_str(&text[copied..stretch.start]);
        edited.push_str(replacement);
        copied = stretch.end;
    }
    edited + &text[copied..]
}
