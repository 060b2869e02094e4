//! A join and its two inputs.

use emberbus_sdk::events::PlanNode;
use serde::{Deserialize, Serialize};

use super::{DATA_SIZE, Metric, OUTPUT_ROWS, SHUFFLED_ROWS, metric};

/// Of unions within unions.
const MAX_DEPTH: usize = 8;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Join {
    pub(crate) rows: Metric,
    pub(crate) algorithm: Algorithm,
    pub(crate) sides: [Side; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Algorithm {
    /// Both sides are shuffled by key.
    Shuffled,
    /// Every row is compared with every other.
    NestedLoop,
    Other,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Side {
    /// Their sum is its rows.
    pub(crate) rows: Vec<Metric>,
    /// Whether the type of join lets this side be the one that is broadcast.
    pub(crate) can_be_broadcast: bool,
    /// Of the shuffle that leads straight into the join.
    pub(crate) bytes: Option<Metric>,
}

impl Join {
    pub(super) fn of(node: &PlanNode, plan: &[PlanNode]) -> Option<Self> {
        let algorithm = match node.name.as_str() {
            "SortMergeJoin" | "ShuffledHashJoin" => Algorithm::Shuffled,
            "CartesianProduct" => Algorithm::NestedLoop,
            name if name.contains("NestedLoopJoin") => Algorithm::NestedLoop,
            name if name.contains("Join") => Algorithm::Other,
            _ => return None,
        };
        // Subqueries come after the inputs.
        let [left, right, ..] = node.children[..] else {
            return None;
        };
        let is = |types: &[&str]| types.iter().any(|it| node.simple_string.contains(it));
        let sides = [
            (left, is(&["], Inner", "], RightOuter"])),
            (right, is(&["], Inner", "], Left"])),
        ];
        Some(Self {
            rows: metric(node, OUTPUT_ROWS)?,
            algorithm,
            sides: sides.map(|(position, can_be_broadcast)| Side {
                rows: rows_from(position, plan, MAX_DEPTH).unwrap_or_default(),
                can_be_broadcast,
                bytes: shuffled_bytes(position, plan),
            }),
        })
    }
}

/// A node, its only child, and so on down.
fn chain(position: u32, plan: &[PlanNode]) -> impl Iterator<Item = &PlanNode> {
    let next = |&position: &u32| match plan.get(position as usize)?.children[..] {
        [only] if only > position => Some(only),
        _ => None,
    };
    std::iter::successors(Some(position), next).filter_map(|it| plan.get(it as usize))
}

/// The metrics that count a node's rows: its own, or those of the nearest nodes that feed it.
fn rows_from(position: u32, plan: &[PlanNode], depth: usize) -> Option<Vec<Metric>> {
    let own = |node| metric(node, OUTPUT_ROWS).or_else(|| metric(node, SHUFFLED_ROWS));
    if let Some(rows) = chain(position, plan).find_map(own) {
        return Some(vec![rows]);
    }
    let union = chain(position, plan)
        .last()
        .filter(|it| it.name == "Union")?;
    let depth = depth.checked_sub(1)?;
    let inputs = union.children.iter().map(|&it| rows_from(it, plan, depth));
    Some(inputs.collect::<Option<Vec<_>>>()?.concat())
}

fn shuffled_bytes(position: u32, plan: &[PlanNode]) -> Option<Metric> {
    let mut nodes = chain(position, plan).take_while(|it| metric(it, OUTPUT_ROWS).is_none());
    metric(
        nodes.find(|it| metric(it, SHUFFLED_ROWS).is_some())?,
        DATA_SIZE,
    )
}
