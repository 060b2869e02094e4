//! Kafka's topics, from how Spark describes a subscription.

use std::collections::{BTreeMap, BTreeSet};

use serde::de::IgnoredAny;

use crate::syntax::between;

/// What Kafka's sink takes of a row. It ignores any other column.
pub(crate) const WRITTEN_COLUMNS: [&str; 5] = ["key", "value", "headers", "partition", "topic"];

/// Reads `Subscribe[a, b]` or `Assign[a-0, a-1]`. None for a pattern, which names no topic.
pub(crate) fn subscribed(description: &str) -> Option<BTreeSet<&str>> {
    if let Some(topics) = between(description, "Subscribe[", &[']']) {
        return Some(topics.split(", ").collect());
    }
    let partitions = between(description, "Assign[", &[']'])?.split(", ");
    partitions.map(|it| Some(it.rsplit_once('-')?.0)).collect()
}

/// Reads `{"topic":{"0":17}}`.
pub(crate) fn with_offsets(offsets: &str) -> Option<BTreeSet<&str>> {
    let topics: BTreeMap<&str, IgnoredAny> = serde_json::from_str(offsets).ok()?;
    Some(topics.into_keys().collect())
}
