//! How a shuffle divides its rows, and what reads them.

use emberbus_sdk::events::PlanNode;
use serde::{Deserialize, Serialize};

use super::{Metric, metric};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shuffle {
    pub(crate) partitions: Partitions,
    /// The stage that reads the shuffle reports this one.
    pub(crate) records_read: Metric,
    pub(crate) feeds_window: bool,
    /// A join whose skewed partitions adaptive execution can split.
    pub(crate) feeds_join: bool,
    /// Whether what follows that join relies on its partitioning, which a split would undo.
    pub(crate) keeps_partitioning: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Partitions {
    /// An operator needs all rows in one place.
    Single,
    /// The code gave this number.
    Given(f64),
    /// The settings did, as far as the plan tells.
    Configured(f64),
}

impl Shuffle {
    /// `above` has the node's ancestors, the nearest first.
    pub(super) fn of<'a>(
        node: &PlanNode,
        above: impl Iterator<Item = &'a PlanNode>,
    ) -> Option<Self> {
        let records_read = metric(node, &["records read"])?;
        let text = &node.simple_string;
        let is_given = text.contains("_NUM") || text.contains("), false");
        let partitions = if text.contains("SinglePartition") {
            if is_given {
                Partitions::Given(1.0)
            } else {
                Partitions::Single
            }
        } else {
            let number = text.rsplit_once(')')?.0.rsplit([' ', '(']).next()?;
            let number = number.parse::<u32>().ok()?.into();
            if is_given {
                Partitions::Given(number)
            } else {
                Partitions::Configured(number)
            }
        };
        let readers: Vec<_> = above
            .take_while(|it| !it.name.contains("Exchange"))
            .collect();
        let count = |word: &str| readers.iter().filter(|it| it.name.contains(word)).count();
        let can_split = |it: &&PlanNode| {
            matches!(it.name.as_str(), "SortMergeJoin" | "ShuffledHashJoin")
                && !it.simple_string.contains("FullOuter")
                && !it.simple_string.contains("skew=true")
        };
        Some(Self {
            partitions,
            records_read,
            feeds_window: count("Window") > 0,
            feeds_join: readers.iter().any(can_split),
            // One aggregate is the partial one, which takes rows as they come.
            keeps_partitioning: count("Window") > 0 || count("Aggregate") > 1,
        })
    }
}
