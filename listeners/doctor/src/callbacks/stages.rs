//! Stages and their tasks.

use emberbus_labels::Label;
use emberbus_sdk::events::{Accumulable, StageCompleted, StageInfo, TaskEnd};
use emberbus_sdk::{Event, Result};

use crate::breakdown::Breakdown;
use crate::findings::JITTER_MS;
use crate::partitioning::Contents;
use crate::pauses::Next;
use crate::reads::Read;
use crate::rules::{hung_task, repeated_scan};
use crate::simulation::EndedStage;
use crate::stage::Stage;
use crate::timeline::between;
use crate::words::one_line;
use crate::{Doctor, rules};

/// Photon spills outside the JVM, and tells so only in a metric that ends like this.
const PHOTON_SPILL: &str = "bytes spilled to disk due to memory pressure";

impl Doctor {
    pub(super) fn stage_submitted(&mut self, info: &StageInfo, time: i64) {
        let key = key_of(info);
        let job = self.job_of(info.stage_id);
        let (origin, session) = job
            .map(|it| (it.origin.clone(), it.session.clone()))
            .unwrap_or_default();
        let mut origin = origin.in_stage(key);
        // Outside a query, each stage is named after its own line of code.
        if origin.place.query_id.is_none()
            && let Some(call_site) = Label::of_stage(info, None).call_site
        {
            origin.place.call_site = Some(one_line(&call_site));
        }
        self.timeline.begin(time);
        self.advance(time);
        self.note_activity(time);
        self.pauses.end(time, Next::Stage, &origin);
        let mut stage = Stage::new(origin, time);
        stage.session = session;
        stage.planned_tasks = info.num_tasks.into();
        stage.idle_ms_before = self.usage.idle_ms_per_stage;
        self.stages.insert(key, stage);
    }

    pub(super) fn task_ended(&mut self, event: &TaskEnd) {
        let info = &event.task_info;
        let task_ms = between(info.launch_time, info.finish_time);
        self.note_activity(info.finish_time);
        self.heap_sampled(&info.executor_id, event.executor_peaks.jvm_heap_memory);
        // A task whose output was lost ends a second time.
        if (event.failure.as_ref()).is_none_or(|it| it.reason != "Resubmitted") {
            self.timeline.add_busy(info.launch_time, info.finish_time);
            self.usage.task_ended(info.task_id, task_ms);
        }
        let key = (event.stage_id, event.stage_attempt_id);
        if let Some(stage) = self.stages.get_mut(&key) {
            stage.running.remove(&info.task_id);
            match event.failure {
                Some(_) => stage.durations.add(info.index, task_ms),
                None => stage.add(event, self.cluster.slots()),
            }
        }
        if let Some(failure) = &event.failure {
            self.task_failed(event, failure, task_ms);
        }
    }

    pub(super) fn stage_completed(&mut self, event: &Event<StageCompleted>, time: i64) -> Result {
        let (info, key) = (&event.stage_info, key_of(&event.stage_info));
        self.advance(time);
        let Some(mut stage) = self.stages.remove(&key) else {
            return Ok(());
        };
        if self.stages.is_empty() {
            self.pauses.begin(time);
        }
        let has_succeeded = info.failure_reason.is_none();
        // Spark drops events too, and says nothing of it in the log.
        self.totals.has_lost_events |=
            has_succeeded && info.stage_attempt_id == 0 && stage.tasks * 2.0 < stage.planned_tasks;
        self.totals.stage_ended(&stage, time);

        // The parts of an event are costly, and a short stage can have no finding of its own.
        let is_long = stage.span_ms() >= JITTER_MS;
        let query = (stage.origin.place.query_id).and_then(|id| self.queries.get_mut(&id));
        let mut totals = Vec::new();
        let query = query.filter(|it| !it.operators.is_empty());
        let query = match query {
            Some(query) => {
                totals = event.accumulables()?;
                query.tasks_reported(key, &totals);
                Some(&*query)
            }
            None => None,
        };
        let mut repeated = None;
        if is_long {
            stage.disk_spill = stage.disk_spill.max(photon_spill(&totals));
            let rdds = event.rdd_infos()?;
            let contents = Contents::new(query, &totals, &rdds);
            let conf = self.properties.with(&stage.session);
            stage.partitioning = contents.partitioning(&stage, conf);
            repeated = self.reads.add(&stage, &contents);
        }
        self.stage_ended(key, stage, has_succeeded, repeated, time);
        Ok(())
    }

    pub(super) fn stage_ended(
        &mut self,
        key: (i32, i32),
        mut stage: Stage,
        has_succeeded: bool,
        repeated: Option<Read>,
        now: i64,
    ) {
        let mut task_ms = stage.task_ms;
        if !has_succeeded {
            // The ends of its running tasks may never be logged.
            for (&id, task) in stage.running.iter() {
                self.timeline.add_busy(task.launch, now);
                self.usage.task_abandoned(id, between(task.launch, now));
                stage.durations.add(task.index, between(task.launch, now));
            }
            task_ms += stage.running_ms(now);
            stage.slots = stage.slots.max(self.cluster.slots());
        }
        stage.time = Breakdown {
            work_ms: task_ms / stage.slots.max(stage.width()),
            idle_ms: (self.usage.idle_ms_per_stage - stage.idle_ms_before).max(0.0),
            ..Breakdown::NONE
        };
        let unclaimed = self.check_stage(&stage, has_succeeded, repeated, now);

        self.memory.peak_per_task = self.memory.peak_per_task.max(stage.peak_memory);
        let ended = EndedStage {
            submitted: stage.submitted,
            completed: now,
            slots: stage.slots,
            durations: std::mem::take(&mut stage.durations),
        };
        (self.simulation).add(ended, self.stages.is_empty(), self.cluster.peak_slots);
        let query_id = stage.origin.place.query_id;
        if let Some(query) = query_id.and_then(|id| self.queries.get_mut(&id)) {
            query.stage_ended(key, stage, unclaimed);
        }
    }

    /// Returns the part of the stage's time that no finding claims.
    fn check_stage(
        &mut self,
        stage: &Stage,
        has_succeeded: bool,
        repeated: Option<Read>,
        now: i64,
    ) -> Breakdown {
        let facts = self.facts(&stage.session);
        let is_given_up = !has_succeeded && !self.has_gaps();
        let mut hung = is_given_up
            .then(|| hung_task::given_up(stage, now, &facts))
            .flatten();
        let mut uneven = rules::of_unevenness(stage, &facts);
        let mut others = rules::of_waste(stage, &facts);
        others.extend(repeated.map(|read| repeated_scan::check(stage, &read)));

        let mut unclaimed = stage.time;
        for occurrence in hung.iter_mut().chain(&mut uneven).chain(&mut others) {
            occurrence.claim = unclaimed.take(occurrence.claim);
        }
        match hung {
            Some(hung) => self.findings.update(hung, now),
            None if stage.was_hung => {
                (self.findings).close(hung_task::over(stage), uneven.take(), now);
            }
            None => {}
        }
        for occurrence in uneven.into_iter().chain(others) {
            self.findings.add(occurrence, now);
        }
        unclaimed
    }
}

fn photon_spill(totals: &[Accumulable]) -> f64 {
    let is_spill = |it: &&Accumulable| {
        it.name
            .as_ref()
            .is_some_and(|it| it.ends_with(PHOTON_SPILL))
    };
    let spills = totals.iter().filter(is_spill).filter_map(|it| it.value);
    spills.map(|it| it.max(0) as f64).sum()
}

fn key_of(info: &StageInfo) -> (i32, i32) {
    (info.stage_id, info.stage_attempt_id)
}
