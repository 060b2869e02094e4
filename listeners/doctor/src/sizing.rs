//! The `sizing` topic: the memory and the cores that the run needed.

use serde::{Deserialize, Serialize};

use crate::Doctor;
use crate::conf::{MIB, Session, Setting, keys};
use crate::remedies::RESERVED_HEAP;
use crate::rules::{gc_pressure, out_of_memory, spill};

const MIN_SAMPLES: u64 = 10;
/// Samples miss some peaks.
const HEADROOM: f64 = 1.25;
const LEAST_HEAP: f64 = 1024.0 * MIB;
const HEAP_STEP: f64 = 256.0 * MIB;
/// A smaller saving is not worth the risk.
const WORTH_LOWERING: f64 = 0.75;
/// The cores that were needed are the fewest that take no more than this times as long.
const TOLERATED_SLOWDOWN: f64 = 1.1;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Memory {
    pub(crate) samples: u64,
    pub(crate) peak_heap: i64,
    pub(crate) driver_peak_heap: i64,
    /// The most that one task took for sorts, joins and aggregations.
    pub(crate) peak_per_task: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Sizing {
    cores: Option<i64>,
    needed_cores: Option<i64>,
    what_if: Vec<WhatIf>,
    memory_bytes: Option<i64>,
    peak_heap_bytes: Option<i64>,
    driver_peak_heap_bytes: Option<i64>,
    memory_samples: u64,
    needed_memory_bytes: Option<i64>,
    memory_note: Option<&'static str>,
    pub(crate) settings: Vec<Setting>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct WhatIf {
    cores: i64,
    duration_ms: i64,
    core_ms: i64,
}

impl Doctor {
    /// `can_play` says whether the run's length follows from tasks that are all known.
    pub(crate) fn sizing(&mut self, duration_ms: f64, can_play: bool) -> Sizing {
        let cluster = &self.cluster;
        let changes = self.simulation.finish(cluster.peak_slots).iter();
        let what_if =
            changes.filter(|_| can_play && cluster.peak_slots > 0.0 && self.usage.task_ms > 0.0);
        let what_if: Vec<_> = what_if
            .map(|&(slots, change_ms)| {
                let cores = cluster.cores(slots) as i64;
                let duration_ms = (duration_ms + change_ms).max(0.0).round() as i64;
                WhatIf {
                    cores,
                    duration_ms,
                    core_ms: cores.saturating_mul(duration_ms),
                }
            })
            .collect();
        let mut rows = what_if.iter();
        let enough = rows.find(|it| it.duration_ms as f64 <= duration_ms * TOLERATED_SLOWDOWN);

        let conf = self.properties.with(Session::UNCHANGED);
        let heap = conf.amount(conf.heap_key());
        let needed = self.needed_heap();
        let lower = needed.ok().filter(|it| Some(it / WORTH_LOWERING) <= heap);
        let lower = lower.filter(|_| !conf.is_databricks());
        let known = |amount: i64| Some(amount).filter(|it| *it > 0);
        Sizing {
            cores: known(cluster.cores(cluster.peak_slots) as i64),
            needed_cores: enough.map(|it| it.cores),
            what_if,
            memory_bytes: heap.map(|it| it as i64),
            peak_heap_bytes: known(self.memory.peak_heap),
            driver_peak_heap_bytes: known(self.memory.driver_peak_heap),
            memory_samples: self.memory.samples,
            needed_memory_bytes: needed.ok().map(|it| it as i64),
            memory_note: needed.err(),
            settings: Vec::from_iter(lower.and_then(|it| conf.lower(conf.heap_key(), it))),
        }
    }

    /// Or why it is not known.
    fn needed_heap(&self) -> Result<f64, &'static str> {
        let shortages = [spill::RULE, gc_pressure::RULE, out_of_memory::RULE];
        if self.findings.has_published(&shortages) {
            return Err("Tasks were short of memory, so the peak shows no more than the limit.");
        }
        if self.memory.samples < MIN_SAMPLES {
            return Err(
                "The log has too few samples to size memory by. For more, set \
                        spark.executor.metrics.pollingInterval=1s (Spark 3.0 and later).",
            );
        }
        let conf = self.properties.with(Session::UNCHANGED);
        let fraction = conf.amount(keys::MEMORY_FRACTION).unwrap_or(1.0).max(0.1);
        let for_tasks = self.memory.peak_per_task * self.cluster.slots_per_executor;
        let needed = (self.memory.peak_heap as f64 * HEADROOM)
            .max(for_tasks / fraction + RESERVED_HEAP)
            .max(LEAST_HEAP);
        // It ran well in what it had, and a heap fills with garbage however large it is.
        let heap = conf.amount(conf.heap_key()).unwrap_or(f64::MAX);
        Ok(((needed / HEAP_STEP).ceil() * HEAP_STEP).min(heap))
    }
}
