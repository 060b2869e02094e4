//! A digest of a running stage attempt: its successful tasks, and those that have not ended.

use std::collections::BTreeMap;

use emberbus_sdk::events::{TaskEnd, TaskInfo};
use serde::{Deserialize, Serialize};

use crate::bounded::Bounded;
use crate::breakdown::Breakdown;
use crate::conf::Session;
use crate::finding::Origin;
use crate::histogram::Histogram;
use crate::partitioning::Partitioning;
use crate::simulation::Durations;
use crate::timeline::between;
use crate::words::one_line;

const MAX_HOSTS: usize = 1000;
/// Fewer tasks than this, in a stage or on a host, have no typical one.
pub(crate) const MIN_TASKS: f64 = 3.0;
/// A task with this many times the typical data is slow because of it.
const DATA_RATIO: f64 = 2.0;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stage {
    pub(crate) origin: Origin,
    pub(crate) session: Session,
    pub(crate) submitted: i64,
    pub(crate) planned_tasks: f64,
    /// By task id.
    pub(crate) running: Bounded<i64, Running, 100_000>,
    /// Whether one of them has been reported as hung.
    pub(crate) was_hung: bool,
    /// [`Usage::idle_ms_per_stage`](crate::usage::Usage) when it was submitted.
    pub(crate) idle_ms_before: f64,
    /// Its part of the application's time. Known when it ends, as `partitioning` is.
    pub(crate) time: Breakdown,
    pub(crate) partitioning: Partitioning,
    pub(crate) durations: Durations,
    /// The first launch and the last finish.
    span: Option<(i64, i64)>,
    pub(crate) tasks: f64,
    /// From launch to finish, which is how long the tasks held their cores.
    pub(crate) task_ms: f64,
    /// The most tasks that the cluster had room for.
    pub(crate) slots: f64,
    pub(crate) run_ms: Histogram,
    pub(crate) bytes: Histogram,
    pub(crate) records: Histogram,
    pub(crate) gc_ms: f64,
    pub(crate) disk_spill: f64,
    pub(crate) memory_spill: f64,
    /// Those that spilled to disk.
    pub(crate) spilling: Work,
    pub(crate) peak_memory: f64,
    pub(crate) shuffle_bytes: f64,
    pub(crate) input: Work,
    pub(crate) output: Work,
    pub(crate) slowest: Slowest,
    pub(crate) hosts: BTreeMap<String, Work>,
}

/// What one task or several did.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Work {
    pub(crate) tasks: f64,
    pub(crate) run_ms: f64,
    pub(crate) bytes: f64,
    pub(crate) records: f64,
}

impl Work {
    fn add(&mut self, other: Self) {
        self.tasks += other.tasks;
        self.run_ms += other.run_ms;
        self.bytes += other.bytes;
        self.records += other.records;
    }

    pub(crate) fn without(self, part: Self) -> Self {
        Self {
            tasks: self.tasks - part.tasks,
            run_ms: self.run_ms - part.run_ms,
            bytes: self.bytes - part.bytes,
            records: self.records - part.records,
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Running {
    pub(crate) index: i32,
    pub(crate) launch: i64,
    pub(crate) executor_id: String,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Slowest {
    pub(crate) work: Work,
    pub(crate) index: i32,
    pub(crate) executor_id: String,
    pub(crate) host: String,
}

impl Stage {
    pub(crate) fn new(origin: Origin, submitted: i64) -> Self {
        Self {
            origin,
            submitted,
            ..Self::default()
        }
    }

    pub(crate) fn start(&mut self, task: &TaskInfo) {
        let running = Running {
            index: task.index,
            launch: task.launch_time,
            executor_id: task.executor_id.clone(),
        };
        self.running.insert(task.task_id, running);
    }

    /// The time so far of the tasks that have not ended.
    pub(crate) fn running_ms(&self, now: i64) -> f64 {
        let running = self.running.values();
        running.map(|it| between(it.launch, now)).sum()
    }

    pub(crate) fn add(&mut self, task: &TaskEnd, slots: f64) {
        let amount = |metric: i64| metric.max(0) as f64;
        let (info, metrics) = (&task.task_info, &task.task_metrics);
        let (input, shuffle) = (&metrics.input_metrics, &metrics.shuffle_read_metrics);
        let shuffle_bytes = amount(shuffle.local_bytes_read) + amount(shuffle.remote_bytes_read);
        let work = Work {
            tasks: 1.0,
            run_ms: amount(metrics.executor_run_time),
            bytes: amount(input.bytes_read) + shuffle_bytes,
            records: amount(input.records_read) + amount(shuffle.records_read),
        };

        let (launch, finish) = (info.launch_time, info.finish_time);
        let (first, last) = self.span.unwrap_or((launch, finish));
        self.span = Some((first.min(launch), last.max(finish)));
        self.tasks += 1.0;
        self.task_ms += between(launch, finish);
        self.slots = self.slots.max(slots);
        self.run_ms.add(work.run_ms);
        self.bytes.add(work.bytes);
        self.records.add(work.records);
        self.gc_ms += amount(metrics.jvm_gc_time).min(work.run_ms);
        self.disk_spill += amount(metrics.disk_bytes_spilled);
        self.memory_spill += amount(metrics.memory_bytes_spilled);
        if metrics.disk_bytes_spilled > 0 {
            self.spilling.add(work);
        }
        self.peak_memory = self.peak_memory.max(amount(metrics.peak_execution_memory));
        self.shuffle_bytes += shuffle_bytes;
        let transfer = |bytes: i64, records: i64| Work {
            tasks: f64::from(bytes > 0 || records > 0),
            run_ms: work.run_ms,
            bytes: amount(bytes),
            records: amount(records),
        };
        let output = &metrics.output_metrics;
        self.input
            .add(transfer(input.bytes_read, input.records_read));
        self.output
            .add(transfer(output.bytes_written, output.records_written));
        self.durations.add(info.index, between(launch, finish));
        if work.run_ms > self.slowest.work.run_ms {
            self.slowest = Slowest {
                work,
                index: info.index,
                executor_id: one_line(&info.executor_id),
                host: one_line(&info.host),
            };
        }
        if let Some(host) = self.hosts.get_mut(&info.host) {
            host.add(work);
        } else if self.hosts.len() < MAX_HOSTS {
            self.hosts.insert(info.host.clone(), work);
        }
    }

    /// From the first launch to the last finish, which leaves out waiting for a turn.
    pub(crate) fn span_ms(&self) -> f64 {
        self.span.map_or(0.0, |(first, last)| between(first, last))
    }

    /// How many of its tasks could run at once.
    pub(crate) fn width(&self) -> f64 {
        // Old logs name no executors, but what was seen to run at once had room.
        let seen = self.task_ms / self.span_ms().max(1.0);
        self.slots.max(seen).min(self.tasks).max(1.0)
    }

    /// Whether work has far more data than a typical task.
    pub(crate) fn is_outsized(&self, work: Work) -> bool {
        self.tasks >= MIN_TASKS
            && (work.bytes > DATA_RATIO * self.bytes.median() * work.tasks
                || work.records > DATA_RATIO * self.records.median() * work.tasks)
    }

    /// Its time beyond that of an even spread, and at most the slowest task's lead over the median.
    pub(crate) fn tail_ms(&self) -> f64 {
        let median_ms = self.run_ms.median();
        let even_ms = (self.task_ms / self.width()).max(median_ms);
        (self.slowest.work.run_ms - median_ms).min(self.span_ms() - even_ms)
    }

    /// What spreading its work evenly over so many tasks would save, of the time that was idle.
    pub(crate) fn gain_ms(&self, tasks: f64) -> f64 {
        let spread_ms = self.task_ms / tasks.min(self.slots).max(self.width());
        (self.span_ms() - spread_ms).min(self.time.idle_ms)
    }

    /// The place of its slowest task.
    pub(crate) fn slowest_origin(&self) -> Origin {
        (self.origin.clone()).on_executor(&self.slowest.executor_id, &self.slowest.host)
    }

    /// What an amount of its tasks' time comes to on the clock.
    pub(crate) fn on_the_clock(&self, task_ms: f64) -> f64 {
        (task_ms / self.width()).min(self.span_ms())
    }
}
