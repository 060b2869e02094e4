//! The executors: how many tasks they can run, and which were lost.

use std::collections::VecDeque;

use emberbus_sdk::events::ExecutorAdded;
use serde::{Deserialize, Serialize};

use crate::bounded::Bounded;
use crate::cause::{Cause, Kind};
use crate::finding::Origin;
use crate::words::one_line;

const REMEMBERED_LOSSES: usize = 100;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Cluster {
    executors: Bounded<String, Executor, 20_000>,
    slots: f64,
    /// The most that there were at one time. 0 until the first executor comes.
    pub(crate) peak_slots: f64,
    /// Of the executor that came last.
    pub(crate) slots_per_executor: f64,
    /// `spark.task.cpus`.
    pub(crate) cores_per_task: f64,
    losses: VecDeque<Cause>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Executor {
    pub(crate) host: String,
    slots: f64,
    /// Its latest sample of heap use.
    heap: i64,
    /// Tasks that died with it, or whose output did. Spark reports them before the removal.
    pub(crate) lost_tasks: f64,
    pub(crate) lost_task_ms: f64,
    /// The stage of the first of them.
    pub(crate) origin: Option<Origin>,
}

impl Cluster {
    /// How many tasks can run at once; 0 also if the events do not tell.
    pub(crate) fn slots(&self) -> f64 {
        self.slots
    }

    pub(crate) fn cores(&self, slots: f64) -> f64 {
        slots * self.cores_per_task.max(1.0)
    }

    pub(crate) fn host_of(&self, executor_id: &str) -> Option<&str> {
        Some(&self.executors.get(executor_id)?.host)
    }

    pub(crate) fn has_several_hosts(&self) -> bool {
        let mut hosts = self.executors.values().map(|it| &it.host);
        let first = hosts.next();
        hosts.any(|host| Some(host) != first)
    }

    pub(crate) fn add(&mut self, event: &ExecutorAdded) {
        self.remove(&event.executor_id);
        let cores = f64::from(event.executor_info.total_cores.max(0));
        let executor = Executor {
            host: one_line(&event.executor_info.host),
            slots: (cores / self.cores_per_task.max(1.0)).floor(),
            ..Executor::default()
        };
        self.slots += executor.slots;
        self.peak_slots = self.peak_slots.max(self.slots);
        self.slots_per_executor = executor.slots;
        self.executors.insert(event.executor_id.clone(), executor);
    }

    /// In local mode the executor comes before the settings do.
    pub(crate) fn set_cores_per_task(&mut self, cores: f64) {
        let scale = self.cores_per_task.max(1.0) / cores.max(1.0);
        self.cores_per_task = cores;
        if scale != 1.0 {
            for executor in self.executors.values_mut() {
                executor.slots = (executor.slots * scale).floor();
                self.slots_per_executor = executor.slots;
            }
            self.slots = self.executors.values().map(|it| it.slots).sum();
            self.peak_slots = self.slots;
        }
    }

    pub(crate) fn remove(&mut self, id: &str) -> Option<Executor> {
        let executor = self.executors.remove(id)?;
        self.slots -= executor.slots;
        Some(executor)
    }

    /// Whether a sample differs from the executor's last. All its running tasks report each one.
    pub(crate) fn is_new_sample(&mut self, id: &str, heap: i64) -> bool {
        let executor = self.executors.get_mut(id);
        executor.is_some_and(|it| std::mem::replace(&mut it.heap, heap) != heap)
    }

    pub(crate) fn task_lost(&mut self, id: &str, millis: f64, origin: &Origin) {
        if let Some(executor) = self.executors.get_mut(id) {
            executor.lost_tasks += 1.0;
            executor.lost_task_ms += millis;
            executor.origin.get_or_insert_with(|| origin.clone());
        }
    }

    pub(crate) fn remember(&mut self, loss: Cause) {
        self.losses.push_front(loss);
        self.losses.truncate(REMEMBERED_LOSSES);
    }

    /// A fetch from an executor that was lost is only a symptom of that loss.
    pub(crate) fn root_of<'a>(&'a self, cause: &'a Cause) -> &'a Cause {
        let mut losses = self.losses.iter();
        let loss = losses.find(|loss| loss.executor_id == cause.executor_id);
        loss.filter(|_| cause.kind == Kind::FetchFailed)
            .unwrap_or(cause)
    }

    /// How long it takes to run tasks again, side by side.
    pub(crate) fn time_to_redo(&self, task_ms: f64, tasks: f64) -> f64 {
        let slots = Some(self.slots).filter(|slots| *slots > 0.0);
        task_ms / slots.unwrap_or(tasks).min(tasks).max(1.0)
    }
}
