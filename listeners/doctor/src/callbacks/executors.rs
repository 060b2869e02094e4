//! Executors that come and go, and their memory.

use emberbus_sdk::events::{ExecutorAdded, ExecutorRemoved};
use emberbus_sdk::{Context, Result};

use crate::Doctor;
use crate::cause::{Cause, is_planned_removal};
use crate::conf::{Session, keys};
use crate::finding::Origin;
use crate::rules::executor_lost;
use crate::timeline::between;

impl Doctor {
    pub(super) fn executor_added(&mut self, event: &ExecutorAdded) {
        let time = event.time;
        self.advance(time);
        let conf = self.properties.with(Session::UNCHANGED);
        let (is_local, is_dynamic) = (conf.is_local(), conf.is_on(keys::DYNAMIC_ALLOCATION));
        let peak_before = self.cluster.peak_slots;
        self.cluster.add(event);
        // On YARN the context waits for its place in the queue before any job can start.
        if peak_before == 0.0 && self.totals.last_activity == 0 && !is_local {
            self.usage
                .wait(self.timeline.elapsed_ms(time), &Origin::default());
            self.pauses.begin(time);
        }
        let asked_ms = match event.executor_info.request_time {
            Some(asked) => between(asked, time),
            None if is_dynamic => 0.0,
            None => f64::MAX,
        };
        (self.usage).slots_came(self.cluster.peak_slots - peak_before, asked_ms);
    }

    pub(super) fn executor_removed(&mut self, event: &ExecutorRemoved, cx: &mut Context) -> Result {
        self.advance(event.time);
        let id = &event.executor_id;
        let Some(executor) = self.cluster.remove(id) else {
            return Ok(());
        };
        let is_planned = is_planned_removal(&event.reason) && executor.lost_tasks == 0.0;
        if is_planned || self.timeline.has_ended() {
            return Ok(());
        }
        let cause = Cause::of_loss(id, &event.reason);
        let loss = executor_lost::check(id, executor, &cause, &self.facts(Session::UNCHANGED));
        self.cluster.remember(cause);
        self.findings.add(loss, cx.event_time());
        self.publish(cx)
    }

    /// `heap` is 0 where Spark took no sample.
    pub(super) fn heap_sampled(&mut self, executor_id: &str, heap: i64) {
        if heap <= 0 {
            return;
        }
        let memory = &mut self.memory;
        if self.cluster.host_of(executor_id).is_some() {
            memory.samples += u64::from(self.cluster.is_new_sample(executor_id, heap));
            memory.peak_heap = memory.peak_heap.max(heap);
        } else if executor_id == "driver" {
            memory.driver_peak_heap = memory.driver_peak_heap.max(heap);
        }
    }
}
