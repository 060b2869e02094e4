//! The operators of a plan that rules look at, known by the names of their metrics.

mod join;
mod scan;
mod shuffle;

use emberbus_sdk::events::PlanNode;
use serde::{Deserialize, Serialize};

pub(crate) use self::join::{Algorithm, Join};
pub(crate) use self::scan::{Format, Scan};
pub(crate) use self::shuffle::{Partitions, Shuffle};
use crate::words::one_line;

const MAX_OPERATORS: usize = 1000;

// Where there are several names, they are Spark's, Photon's and Iceberg's.
const OUTPUT_ROWS: &[&str] = &["number of output rows", "rows output"];
const SHUFFLED_ROWS: &[&str] = &["shuffle records written"];
const DATA_SIZE: &[&str] = &["data size"];
const FILES_READ: &[&str] = &[
    "number of files read",
    "files read",
    "number of result data files",
    "number of file splits read",
];
const BYTES_READ: &[&str] = &["size of files read", "total data file size (bytes)"];
const FILES_WRITTEN: &[&str] = &["number of written files", "number of added data files"];
const BYTES_WRITTEN: &[&str] = &["written output", "total size of added files"];

/// The writes of V2 sources, most of which count no files.
const V2_WRITES: &[&str] = &[
    "AppendData",
    "OverwriteByExpression",
    "OverwritePartitionsDynamic",
    "ReplaceData",
    "WriteDelta",
];

/// The id of a metric's accumulator.
pub(crate) type Metric = i64;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Operator {
    pub(crate) name: String,
    pub(crate) role: Role,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Role {
    Scan(Scan),
    Write {
        files: Option<Metric>,
        bytes: Option<Metric>,
    },
    Broadcast {
        bytes: Metric,
        build_ms: Metric,
        send_ms: Metric,
    },
    Join(Join),
    Shuffle(Shuffle),
}

/// Whether a rule may ask for a metric of this name that tasks report.
pub(crate) fn is_wanted(name: &str) -> bool {
    let mut lists = [OUTPUT_ROWS, SHUFFLED_ROWS, DATA_SIZE, FILES_READ].into_iter();
    lists.any(|names| names.contains(&name))
}

pub(crate) fn operators(plan: &[PlanNode]) -> Vec<Operator> {
    let mut parents = vec![None; plan.len()];
    let mut operators = Vec::new();
    for (position, node) in plan.iter().enumerate() {
        for &child in node.children.iter().filter(|it| **it as usize > position) {
            if let Some(parent) = parents.get_mut(child as usize) {
                *parent = Some(position);
            }
        }
        let above = std::iter::successors(parents[position], |&it| parents[it]);
        let Some(role) = role(node, plan, above.map(|it| &plan[it])) else {
            continue;
        };
        let name = one_line(&node.name);
        let operator = Operator { name, role };
        // A reused exchange repeats its part of the plan.
        if operators.len() < MAX_OPERATORS && !operators.contains(&operator) {
            operators.push(operator);
        }
    }
    operators
}

fn role<'a>(
    node: &PlanNode,
    plan: &[PlanNode],
    above: impl Iterator<Item = &'a PlanNode>,
) -> Option<Role> {
    let named = |names| metric(node, names);
    let files = named(FILES_WRITTEN);
    if files.is_some() || V2_WRITES.contains(&node.name.as_str()) {
        let bytes = named(BYTES_WRITTEN);
        Some(Role::Write { files, bytes })
    } else if let Some(send_ms) = named(&["time to broadcast"]) {
        Some(Role::Broadcast {
            bytes: named(DATA_SIZE)?,
            build_ms: named(&["time to build"])?,
            send_ms,
        })
    } else {
        (Scan::of(node).map(Role::Scan))
            .or_else(|| Join::of(node, plan).map(Role::Join))
            .or_else(|| Shuffle::of(node, above).map(Role::Shuffle))
    }
}

/// The metric with the first of these names that the node has.
fn metric(node: &PlanNode, names: &[&str]) -> Option<Metric> {
    let named = |name: &&str| node.metrics.iter().find(|it| it.name == *name);
    names.iter().find_map(named).map(|it| it.accumulator_id)
}
