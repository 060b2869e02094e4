//! The run's own Spark settings, and proposals to change them.

pub(crate) mod keys;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::words::one_line;

pub(crate) const MIB: f64 = (1 << 20) as f64;

/// Major and minor.
type Version = (u32, u32);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Key {
    pub(crate) name: &'static str,
    unit: Unit,
    defaults: &'static [(Version, &'static str)],
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Unit {
    Text,
    Count,
    Bytes,
    /// A size whose bare number means mebibytes.
    Memory,
}

/// What the application started with.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Properties {
    version: Option<Version>,
    values: BTreeMap<String, String>,
}

/// What held for one job beyond that.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Session {
    changed: BTreeMap<String, String>,
    pub(crate) is_stream: bool,
}

impl Session {
    pub(crate) const UNCHANGED: &Self = &Self {
        changed: BTreeMap::new(),
        is_stream: false,
    };
}

/// A change to one setting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Setting {
    pub(crate) key: String,
    pub(crate) current: Option<String>,
    pub(crate) proposed: String,
    /// The application changed it as it ran, which overrides `--conf`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) set_in_code: bool,
}

impl Setting {
    /// The current and the proposed amount, of a setting that has one.
    pub(crate) fn amounts(&self) -> (Option<f64>, Option<f64>) {
        let key = keys::ALL.iter().find(|key| key.name == self.key);
        let amount = |text: &str| key?.unit.parse(text);
        let current = self.current.as_deref().and_then(amount);
        (current, amount(&self.proposed))
    }
}

impl Properties {
    /// Reads one such as `3.5.1-amzn-0`.
    pub(crate) fn set_version(&mut self, text: &str) {
        let mut numbers = text.split('.').map(|it| it.parse().ok());
        self.version = numbers.next().flatten().zip(numbers.next().flatten());
    }

    /// Spark posts its environment again when a jar or a file is added.
    pub(crate) fn update(&mut self, properties: &BTreeMap<String, String>) {
        self.values = known(properties).collect();
    }

    /// A job's properties hold the SQL settings of its session.
    pub(crate) fn session(&self, properties: &BTreeMap<String, String>) -> Session {
        let is_changed = |(name, value): &(String, String)| {
            name.starts_with("spark.sql.") && self.values.get(name) != Some(value)
        };
        Session {
            changed: known(properties).filter(is_changed).collect(),
            is_stream: properties.contains_key("sql.streaming.queryId"),
        }
    }

    pub(crate) fn with<'a>(&'a self, session: &'a Session) -> Conf<'a> {
        Conf {
            properties: self,
            session,
        }
    }
}

fn known(properties: &BTreeMap<String, String>) -> impl Iterator<Item = (String, String)> {
    let entry = |key: &Key| Some((key.name.to_owned(), one_line(properties.get(key.name)?)));
    keys::ALL.iter().filter_map(entry)
}

/// The settings in effect. Each proposal is None if Spark lacks the setting or it is set already.
#[derive(Clone, Copy)]
pub(crate) struct Conf<'a> {
    properties: &'a Properties,
    session: &'a Session,
}

impl<'a> Conf<'a> {
    /// Whether this version of Spark has it. Only the oldest logs name no version.
    pub(crate) fn has(self, key: Key) -> bool {
        self.default_of(key).is_some()
    }

    pub(crate) fn get(self, key: Key) -> Option<&'a str> {
        let sources = [&self.session.changed, &self.properties.values];
        let set = sources.into_iter().find_map(|it| it.get(key.name));
        let value = set.map(String::as_str).or(self.default_of(key));
        value.filter(|it| !it.is_empty())
    }

    pub(crate) fn is_on(self, key: Key) -> bool {
        self.get(key)
            .is_some_and(|it| it.eq_ignore_ascii_case("true"))
    }

    /// A count, or a size in bytes.
    pub(crate) fn amount(self, key: Key) -> Option<f64> {
        key.unit.parse(self.get(key)?)
    }

    pub(crate) fn is_stream(self) -> bool {
        self.session.is_stream
    }

    pub(crate) fn is_local(self) -> bool {
        let master = self.get(keys::MASTER).unwrap_or_default();
        master == "local" || master.starts_with("local[")
    }

    /// There, the type of machine decides the memory, and the cluster scales in its own way.
    pub(crate) fn is_databricks(self) -> bool {
        let marks = [keys::DATABRICKS_CLUSTER, keys::DATABRICKS_VERSION];
        marks.into_iter().any(|key| self.get(key).is_some())
    }

    /// The setting for the heap that tasks run in.
    pub(crate) fn heap_key(self) -> Key {
        if self.is_local() {
            keys::DRIVER_MEMORY
        } else {
            keys::EXECUTOR_MEMORY
        }
    }

    pub(crate) fn turn_on(self, key: Key) -> Option<Setting> {
        self.propose(key, "true".into())
            .filter(|_| !self.is_on(key))
    }

    /// None also for a value that is no amount, such as `auto`.
    pub(crate) fn raise(self, key: Key, amount: f64) -> Option<Setting> {
        let setting = self.propose(key, key.unit.write(amount, f64::ceil))?;
        let (current, proposed) = setting.amounts();
        (current.is_some() == setting.current.is_some() && current < proposed).then_some(setting)
    }

    pub(crate) fn lower(self, key: Key, amount: f64) -> Option<Setting> {
        let setting = self.propose(key, key.unit.write(amount, f64::floor))?;
        let (current, proposed) = setting.amounts();
        (current > proposed).then_some(setting)
    }

    fn propose(self, key: Key, proposed: String) -> Option<Setting> {
        self.has(key).then(|| Setting {
            key: key.name.to_owned(),
            current: self.get(key).map(str::to_owned),
            proposed,
            set_in_code: self.session.changed.contains_key(key.name),
        })
    }

    fn default_of(self, key: Key) -> Option<&'static str> {
        let version = self.properties.version.unwrap_or_default();
        let mut defaults = key.defaults.iter();
        Some(defaults.rfind(|(since, _)| *since <= version)?.1)
    }
}

impl Unit {
    fn parse(self, text: &str) -> Option<f64> {
        let number = text.parse().ok().filter(|it: &f64| it.is_finite());
        let size = || Some(crate::thresholds::size(text.trim_start_matches('-'))? * sign(text));
        match self {
            Self::Text => None,
            Self::Count => number,
            Self::Bytes => number.or_else(size),
            Self::Memory => number.map(|it| it * MIB).or_else(size),
        }
    }

    /// Sizes are rounded to two digits or so of their unit.
    fn write(self, amount: f64, round: fn(f64) -> f64) -> String {
        if matches!(self, Self::Text | Self::Count) {
            return format!("{:.0}", round(amount));
        }
        let units = [("g", 1024.0 * MIB), ("m", MIB), ("k", 1024.0)];
        let fits = |&(_, size): &(_, f64)| amount >= size * 8.0 || amount % size == 0.0;
        let (suffix, size) = units.into_iter().find(fits).unwrap_or(("b", 1.0));
        format!("{:.0}{suffix}", round(amount / size).max(1.0))
    }
}

fn sign(text: &str) -> f64 {
    if text.starts_with('-') { -1.0 } else { 1.0 }
}
