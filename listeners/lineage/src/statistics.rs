//! How many rows, bytes and files a run read and wrote, from its operators' metrics.

use std::collections::BTreeMap;

use emberbus_sdk::events::{Accumulable, PlanNode};
use serde::{Deserialize, Serialize};

use crate::dataset::{Dataset, DatasetName};
use crate::plan::Operator;
use crate::resolver::PlanContext;
use crate::{source, target};

const MAX_METERS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Quantity {
    RowCount,
    Size,
    FileCount,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Direction {
    Read,
    Written,
}

pub(crate) type Statistics = BTreeMap<Quantity, i64>;

#[derive(Debug, Serialize, Deserialize)]
struct Meter {
    dataset: DatasetName,
    direction: Direction,
    quantity: Quantity,
    value: Option<i64>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Meters {
    by_accumulator: BTreeMap<i64, Meter>,
    /// What the tasks wrote, to whichever dataset.
    task_output: Statistics,
}

impl Meters {
    /// Each version of a plan can bring new accumulators.
    pub(crate) fn watch(&mut self, context: PlanContext<'_>) {
        for node in context.nodes {
            let Some((dataset, direction)) = metered(node, context) else {
                continue;
            };
            for metric in &node.metrics {
                let quantity = match metric.name.as_str() {
                    "number of output rows" => Quantity::RowCount,
                    "size of files read" | "written output" => Quantity::Size,
                    "number of files read" | "number of written files" => Quantity::FileCount,
                    _ => continue,
                };
                if self.by_accumulator.len() < MAX_METERS {
                    self.by_accumulator
                        .entry(metric.accumulator_id)
                        .or_insert(Meter {
                            dataset: dataset.table_or_location().clone(),
                            direction,
                            quantity,
                            value: None,
                        });
                }
            }
        }
    }

    /// Takes an accumulator's total so far.
    pub(crate) fn set(&mut self, accumulator: i64, total: i64) {
        if let Some(meter) = self.by_accumulator.get_mut(&accumulator) {
            meter.value = meter.value.max(Some(total));
        }
    }

    pub(crate) fn add_stage(&mut self, accumulables: &[Accumulable]) {
        for accumulable in accumulables {
            let Some(value) = accumulable.value else {
                continue;
            };
            self.set(accumulable.id, value);
            let quantity = match accumulable.name.as_deref() {
                Some("internal.metrics.output.recordsWritten") => Quantity::RowCount,
                Some("internal.metrics.output.bytesWritten") => Quantity::Size,
                _ => continue,
            };
            add(&mut self.task_output, quantity, value);
        }
    }

    pub(crate) fn of(&self, dataset: &Dataset, direction: Direction) -> Statistics {
        let names = [&*dataset.name, dataset.planned_name()];
        let mut statistics = Statistics::new();
        for meter in self.by_accumulator.values() {
            if let Some(value) = meter.value
                && meter.direction == direction
                && names.contains(&&meter.dataset)
            {
                add(&mut statistics, meter.quantity, value);
            }
        }
        statistics
    }

    pub(crate) fn task_output(&self) -> &Statistics {
        &self.task_output
    }
}

fn add(statistics: &mut Statistics, quantity: Quantity, value: i64) {
    let total = statistics.entry(quantity).or_default();
    *total = total.saturating_add(value);
}

/// The one dataset that an operator reads or writes.
fn metered(node: &PlanNode, context: PlanContext<'_>) -> Option<(Dataset, Direction)> {
    if node.name.starts_with("Execute ") {
        let target = target::recognise(&Operator::of_node(node), context)?;
        return Some((target.dataset, Direction::Written));
    }
    if !node.children.is_empty() && !node.name.starts_with("Scan ") {
        return None;
    }
    let scanned = source::identify(&Operator::of_node(node), context);
    let [dataset] = scanned.datasets.try_into().ok()?;
    scanned.gap.is_none().then_some((dataset, Direction::Read))
}
