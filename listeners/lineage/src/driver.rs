//! What the bridge adds to the end of a query, because the plan's text leaves it out.
//! `docs/bridge.md` has the format.

use std::borrow::Cow;
use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::dataset::Field;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Details {
    sources: Vec<Described>,
    pub(crate) target: Option<Described>,
    /// In the explain mode `formatted`, if the start of the query had another.
    plan: Option<String>,
    /// Each text that Spark cut, and the whole of it.
    texts: Vec<(String, String)>,
}

/// A dataset as the driver knows it.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Described {
    /// Of a source's attributes.
    ids: Vec<u64>,
    /// Its name in a catalog, or over JDBC a table or a query.
    pub(crate) table: Option<String>,
    pub(crate) paths: Vec<String>,
    pub(crate) jdbc: Option<String>,
    /// The bootstrap servers.
    pub(crate) kafka: Option<String>,
    /// A sink's topic, or a source's subscription.
    pub(crate) topics: Option<String>,
    pub(crate) bigquery: Option<String>,
    pub(crate) schema: Vec<Field>,
}

impl Details {
    pub(crate) const NONE: &Self = &Self {
        sources: Vec::new(),
        target: None,
        plan: None,
        texts: Vec::new(),
    };

    /// None if the event is from a log, or from a bridge that sends none.
    pub(crate) fn of_event(json: &str) -> Option<Self> {
        #[derive(Deserialize)]
        struct Event {
            emberbus: Extra,
        }
        #[derive(Deserialize)]
        struct Extra {
            lineage: Details,
        }

        let mut details = serde_json::from_str::<Event>(json).ok()?.emberbus.lineage;
        // One may hold another.
        details.texts.sort_by_key(|(cut, _)| Reverse(cut.len()));
        Some(details)
    }

    /// The source that has this attribute. A scan for `count(*)` has none, and must be the only one.
    pub(crate) fn source(&self, id: Option<u64>) -> Option<&Described> {
        match (id, &self.sources[..]) {
            (Some(id), sources) => sources.iter().find(|it| it.ids.contains(&id)),
            (None, [only]) => Some(only),
            (None, _) => None,
        }
    }

    /// The bootstrap servers of the sources, by their subscriptions.
    pub(crate) fn subscriptions(&self) -> impl Iterator<Item = (&str, &str)> {
        let sources = self.sources.iter();
        sources.filter_map(|it| it.topics.as_deref().zip(it.kafka.as_deref()))
    }

    pub(crate) fn restore<'a>(&'a self, plan: &'a str) -> Cow<'a, str> {
        let plan = self.plan.as_deref().unwrap_or(plan);
        let texts = self.texts.iter().filter(|(cut, _)| !cut.is_empty());
        texts.fold(plan.into(), |plan, (cut, whole)| {
            plan.replace(cut, whole).into()
        })
    }
}
