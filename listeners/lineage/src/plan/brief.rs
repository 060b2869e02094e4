//! Reads Spark's one-line summaries of operators, which are all that there is before Spark 3.1 or
//! in another explain mode. Their lists are cut, and aggregates do not show their results.

use emberbus_sdk::events::PlanNode;

use super::{Operator, Plan};
use crate::syntax::split;

pub(super) fn parse(nodes: &[PlanNode]) -> Plan<'_> {
    let mut plan = Plan::default();
    for node in nodes {
        let mut operator = operator(node);
        for &child in &node.children {
            let child = child as usize;
            match nodes.get(child) {
                Some(it) if it.name.contains("Subquery") && !node.name.contains("Subquery") => {
                    plan.subqueries.push((&it.simple_string, child));
                }
                Some(_) => operator.children.push(child),
                None => {}
            }
        }
        plan.operators.push(operator);
    }
    plan
}

/// Gives the summary's parts the keys that they have in the formatted mode.
pub(super) fn operator(node: &PlanNode) -> Operator<'_> {
    let mut operator = Operator {
        title: node.name.trim_end(),
        ..Operator::default()
    };
    let (kind, line) = (operator.kind(), node.simple_string.as_str());
    let after_kind = line.split_once(kind).map_or(line, |(_, rest)| rest);
    // Spark 2 names a command twice.
    let arguments = after_kind.trim_start();
    let arguments = arguments
        .strip_prefix(kind)
        .unwrap_or(arguments)
        .trim_start();
    operator.set("Arguments", arguments);
    for (key, value) in &node.metadata {
        operator.set(key, value);
    }

    let labelled = |label| list_at(line.split_once(label)?.1);
    let parts = split(arguments);
    let fields = match kind {
        "Project" | "ReusedExchange" => vec![("Output", parts.first().copied())],
        "Filter" => vec![("Condition", Some(arguments))],
        "Range" | "LocalTableScan" | "InMemoryTableScan" => vec![("Output", list_at(line))],
        "Scan" | "FileScan" | "BatchScan" | "HiveTableScan" => {
            let location = line.split_once("Location: ");
            let location = location.and_then(|(_, rest)| rest.split_inclusive(']').next());
            vec![
                ("Output", attributes_in(line)),
                ("Location", operator.text("Location").or(location)),
            ]
        }
        "TakeOrderedAndProject" => vec![("Order", labelled("orderBy="))],
        _ if kind.ends_with("Aggregate") => vec![("Keys", labelled("keys=").or(labelled("key=")))],
        _ if kind.ends_with("Join") || kind == "CartesianProduct" => vec![
            ("Join condition", Some(arguments)),
            ("Join type", parts.iter().copied().find(is_join_type)),
        ],
        _ => Vec::new(),
    };
    for (key, text) in fields {
        if let Some(text) = text {
            operator.set(key, text);
        }
    }
    operator
}

fn is_join_type(text: &&str) -> bool {
    let types = ["Inner", "Cross", "Left", "Right", "Full", "ExistenceJoin"];
    types.iter().any(|it| text.starts_with(it))
}

/// The first list in `text`.
fn list_at(text: &str) -> Option<&str> {
    let text = &text[text.find('[')?..];
    let mut depth = 0;
    let end = text.bytes().position(|byte| {
        depth += isize::from(byte == b'[') - isize::from(byte == b']');
        depth == 0
    })?;
    Some(&text[..=end])
}

/// The first list that is empty or has an attribute, unlike `[numPartitions=1]`.
fn attributes_in(text: &str) -> Option<&str> {
    let mut lists = text
        .match_indices('[')
        .filter_map(|(at, _)| list_at(&text[at..]));
    lists.find(|list| *list == "[]" || list.contains('#'))
}
