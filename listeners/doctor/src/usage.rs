//! How the task slots were used, summed over the application's time.

use serde::{Deserialize, Serialize};

use crate::bounded::Bounded;
use crate::finding::Origin;
use crate::timeline::between;

/// With this share of the slots in use, tasks were probably waiting for one.
const SATURATED: f64 = 0.9;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Usage {
    counted_until: Option<i64>,
    counted_task_ms: f64,
    /// Of the attempts that have ended, or were given up with their stage.
    pub(crate) task_ms: f64,
    /// What those that were given up have added to it, by task. Their ends may yet come.
    abandoned: Bounded<i64, f64, 1000>,
    /// The task time that the executors had room for.
    pub(crate) held_ms: f64,
    /// Time with a stage running and an executor there.
    pub(crate) active_ms: f64,
    /// The part of `held_ms` in that time.
    pub(crate) offered_ms: f64,
    /// Task time over the slots that there were.
    pub(crate) work_ms: f64,
    /// The idle time that falls to a stage which runs throughout. Stages share it equally.
    pub(crate) idle_ms_per_stage: f64,
    /// Time in which tasks waited for a slot.
    saturated_ms: f64,
    /// The task time that executors which came late could have taken on.
    pub(crate) missed_ms: f64,
    /// Time in which a stage had no executor at all.
    pub(crate) waiting_ms: f64,
    /// The longest such wait, and its stage.
    pub(crate) longest_wait: Option<(f64, Origin)>,
    current_wait_ms: f64,
}

/// How things have stood since the last change of executors or stages.
pub(crate) struct Load<'a> {
    pub(crate) slots: f64,
    pub(crate) stages: f64,
    /// Of those stages, ended or not.
    pub(crate) tasks: f64,
    /// The time so far of the tasks that are running.
    pub(crate) running_ms: f64,
    /// A stage for which no task has started.
    pub(crate) waiting_stage: Option<&'a Origin>,
}

impl Usage {
    /// Accounts for the time up to `now`.
    pub(crate) fn advance(&mut self, now: i64, load: &Load<'_>) {
        let since = self.counted_until.unwrap_or(now);
        self.counted_until = Some(since.max(now));
        let millis = between(since, now);
        let all_task_ms = self.task_ms + load.running_ms;
        let task_ms = all_task_ms - std::mem::replace(&mut self.counted_task_ms, all_task_ms);
        if load.slots == 0.0 {
            // Old logs name no executors, so it takes a lack of tasks too.
            if let Some(origin) = load.waiting_stage.filter(|_| task_ms <= 0.0) {
                self.wait(millis, origin);
            }
            return;
        }
        self.current_wait_ms = 0.0;
        let work_ms = task_ms / load.slots;
        self.held_ms += millis * load.slots;
        self.work_ms += work_ms;
        if load.stages > 0.0 {
            self.active_ms += millis;
            self.offered_ms += millis * load.slots;
            self.idle_ms_per_stage += (millis - work_ms) / load.stages;
        }
        if load.tasks > load.slots && work_ms >= SATURATED * millis {
            self.saturated_ms += millis;
        }
    }

    pub(crate) fn wait(&mut self, millis: f64, origin: &Origin) {
        self.waiting_ms += millis;
        self.current_wait_ms += millis;
        if (self.longest_wait.as_ref()).is_none_or(|it| self.current_wait_ms > it.0) {
            self.longest_wait = Some((self.current_wait_ms, origin.clone()));
        }
    }

    /// Notes slots that the application never had before, and asked for `asked_ms` ago.
    pub(crate) fn slots_came(&mut self, slots: f64, asked_ms: f64) {
        self.missed_ms += slots * self.saturated_ms.min(asked_ms);
    }

    pub(crate) fn task_ended(&mut self, id: i64, millis: f64) {
        self.task_ms += millis - self.abandoned.remove(&id).unwrap_or(0.0);
    }

    pub(crate) fn task_abandoned(&mut self, id: i64, millis: f64) {
        self.task_ms += millis;
        self.abandoned.insert(id, millis);
    }
}
