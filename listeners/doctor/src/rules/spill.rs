//! A stage spills `spill-size` to disk, by Spark's count or Photon's. If only tasks with far more
//! data than the others spill, it is put down to the skew.
//!
//! At stake: writing and reading it at `spill-speed`, and at most half the task time, over the width.
//! Spark does not time spills. Settings: enough partitions for each to fit in memory or, where no
//! setting gives more, a larger heap.

use super::{Facts, data_skew};
use crate::conf::keys;
use crate::finding::{Advice, Occurrence};
use crate::remedies::{self, RESERVED_HEAP};
use crate::stage::Stage;
use crate::thresholds::Thresholds;
use crate::words::{count, counted, size};

pub(crate) const RULE: &str = "spill";
/// More than this many times the heap is no advice that anyone can take.
const MAX_HEAP_FACTOR: f64 = 4.0;

pub(super) fn check(stage: &Stage, facts: &Facts<'_>) -> Option<Occurrence> {
    if stage.disk_spill < facts.thresholds.spill_size {
        return None;
    }
    let (spilling, tasks) = (stage.spilling, counted(stage.tasks, "task"));
    let disk = size(stage.disk_spill);
    let mut title = if spilling.tasks > 0.0 && spilling.tasks < stage.tasks {
        format!(
            "{} of {tasks} spilled {disk} to disk",
            count(spilling.tasks)
        )
    } else {
        format!("{tasks} spilled {disk} to disk")
    };
    // Photon does not say which tasks spilled.
    let suspects = if spilling.tasks > 0.0 {
        spilling
    } else {
        stage.slowest.work
    };
    let is_outsized = stage.is_outsized(suspects);
    let advice = if is_outsized || data_skew::is_one_partition(stage, facts.conf) {
        title += ", because of the skew";
        if is_outsized {
            title += &format!(
                ": task {} read {}",
                stage.slowest.index,
                data_skew::excess(stage)
            );
        }
        "Cure the skew, and the spill goes with it. More partitions cannot split one key.".into()
    } else {
        if stage.memory_spill > 0.0 {
            title += &format!(", from {} in memory", size(stage.memory_spill));
        }
        less_per_task(stage, facts)
    };
    let occurrence = Occurrence::new(
        RULE,
        &stage.origin,
        spill_ms(stage, facts.thresholds),
        title,
    )
    .part_of(stage.time)
    .with("tasks", stage.tasks)
    .with("spillingTasks", spilling.tasks)
    .with("diskBytesSpilled", stage.disk_spill)
    .with("memoryBytesSpilled", stage.memory_spill)
    .advise(advice);
    Some(occurrence)
}

/// Each byte is written and read back, in at most half of the time.
pub(super) fn spill_ms(stage: &Stage, thresholds: &Thresholds) -> f64 {
    let task_ms = 2.0 * stage.disk_spill / thresholds.spill_speed.max(1.0) * 1000.0;
    stage.on_the_clock(task_ms.min(stage.task_ms / 2.0))
}

fn less_per_task(stage: &Stage, facts: &Facts<'_>) -> Advice {
    let conf = facts.conf;
    let heap = conf.amount(conf.heap_key()).unwrap_or(0.0);
    let fraction = conf.amount(keys::MEMORY_FRACTION).unwrap_or(1.0);
    let at_once = facts.cluster.slots_per_executor.min(stage.tasks).max(1.0);
    let room = ((heap - RESERVED_HEAP) * fraction / at_once).max(1.0);
    let spilled = stage.memory_spill.max(stage.disk_spill) / stage.spilling.tasks.max(1.0);
    // A task keeps a last roomful in memory, and sorting takes room of its own.
    let factor = (1.5 * (spilled / room + 1.0)).ceil().min(1000.0);
    let advice = remedies::more_tasks(stage, factor * stage.tasks, conf);
    if advice.settings.is_empty() && factor <= MAX_HEAP_FACTOR {
        let text = format!(
            "{} If that cannot be done, it takes more memory.",
            advice.text
        );
        return remedies::more_heap(factor, conf).after(&text);
    }
    advice
}
