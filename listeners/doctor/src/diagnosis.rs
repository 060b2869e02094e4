//! The `diagnosis` topic: the application as a whole, once it has ended.

use emberbus_sdk::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::breakdown::Breakdown;
use crate::conf::Setting;
use crate::finding::{Location, Origin};
use crate::findings::Moment;
use crate::proposals::{self, Largest};
use crate::stage::Stage;
use crate::timeline::between;
use crate::{Doctor, rules};

const SLOWEST_KEPT: usize = 5;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Totals {
    /// Of attempts that failed, or whose output was lost.
    pub(crate) failed_task_ms: f64,
    pub(crate) failed_jobs: u64,
    pub(crate) cancelled_jobs: u64,
    pub(crate) slowest_queries: Slowest,
    pub(crate) slowest_stages: Slowest,
    /// The stage that left the most room unused: for how long, and with how many tasks.
    pub(crate) narrowest_stage: Option<(f64, f64, Origin)>,
    pub(crate) largest: Largest,
    /// Whether it waits for people, as shells, notebooks and servers do.
    pub(crate) is_interactive: bool,
    pub(crate) has_streams: bool,
    pub(crate) has_lost_events: bool,
    /// The time of the latest sign of life from a stage or a stream.
    pub(crate) last_activity: i64,
}

impl Totals {
    pub(crate) fn stage_ended(&mut self, stage: &Stage, time: i64) {
        let duration_ms = between(stage.submitted, time);
        self.slowest_stages.offer(duration_ms, &stage.origin.place);
        self.largest.add(stage);
        let unused_ms = stage.span_ms() * (1.0 - stage.tasks / stage.slots.max(1.0));
        if unused_ms > self.narrowest_stage.as_ref().map_or(0.0, |it| it.0) {
            self.narrowest_stage = Some((unused_ms, stage.tasks, stage.origin.clone()));
        }
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Slowest(Vec<Timed>);

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Timed {
    duration_ms: i64,
    place: Location,
}

impl Slowest {
    pub(crate) fn offer(&mut self, millis: f64, place: &Location) {
        let duration_ms = millis as i64;
        let rank = self.0.partition_point(|it| it.duration_ms >= duration_ms);
        if rank < SLOWEST_KEPT {
            let place = place.clone();
            self.0.insert(rank, Timed { duration_ms, place });
            self.0.truncate(SLOWEST_KEPT);
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Diagnosis<'a> {
    ranking: Vec<u64>,
    duration_ms: i64,
    driver_time_ms: i64,
    task_core_ms: i64,
    idle_core_ms: i64,
    failed_core_ms: i64,
    failed_jobs: u64,
    cancelled_jobs: u64,
    slowest_queries: &'a Slowest,
    slowest_stages: &'a Slowest,
    occurrences_left_out: u64,
    incomplete: bool,
    time: Time,
    settings: Vec<Setting>,
}

/// Parts that add up to the duration.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Time {
    work_ms: i64,
    waiting_for_executors_ms: i64,
    driver_ms: i64,
    idle_slots_ms: i64,
    findings: Vec<FindingTime>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FindingTime {
    id: u64,
    duration_ms: i64,
}

impl Doctor {
    pub(crate) fn conclude(&mut self, cx: &mut Context) -> Result {
        let now = self.timeline.until(cx.event_time());
        self.end_what_runs(now);
        let whole = self.breakdown(now);
        let duration_ms = self.timeline.elapsed_ms(now);
        // Tasks whose events were lost would look like idle time.
        let has_gaps = self.has_gaps();
        if !has_gaps {
            for rule in rules::OF_APPLICATION {
                if let Some(occurrence) = rule(self, whole) {
                    self.findings.update(occurrence, now);
                }
            }
        }
        (self.findings).publish(Moment::End, duration_ms, &self.thresholds, cx)?;
        let sizing = self.sizing(duration_ms, !has_gaps && !self.totals.has_streams);
        cx.emit("sizing", &sizing)?;

        let (totals, usage) = (&self.totals, &self.usage);
        let mut settings = self.findings.settings(duration_ms, &self.thresholds);
        settings.push(&sizing.settings);
        let in_cores = |task_ms: f64| self.cluster.cores(task_ms.max(0.0)) as i64;
        let diagnosis = Diagnosis {
            ranking: self.findings.ranking(),
            duration_ms: duration_ms as i64,
            driver_time_ms: (whole.driver_ms + whole.waiting_ms) as i64,
            task_core_ms: in_cores(usage.task_ms),
            idle_core_ms: in_cores(usage.offered_ms - usage.task_ms),
            failed_core_ms: in_cores(totals.failed_task_ms),
            failed_jobs: totals.failed_jobs,
            cancelled_jobs: totals.cancelled_jobs,
            slowest_queries: &totals.slowest_queries,
            slowest_stages: &totals.slowest_stages,
            occurrences_left_out: self.findings.left_out(),
            incomplete: has_gaps || !self.timeline.has_ended(),
            time: self.account(whole, duration_ms),
            settings: proposals::merge(&settings, &totals.largest, &self.thresholds),
        };
        cx.emit("diagnosis", &diagnosis)
    }

    pub(crate) fn has_gaps(&self) -> bool {
        self.totals.has_lost_events
            || self.stages.has_overflowed()
            || self.jobs.has_overflowed()
            || self.queries.has_overflowed()
    }

    fn breakdown(&self, now: i64) -> Breakdown {
        let duration_ms = self.timeline.elapsed_ms(now);
        let busy_ms = self.timeline.busy_ms().min(duration_ms);
        let waiting_ms = self.usage.waiting_ms.min(duration_ms - busy_ms);
        // Old logs name no executors, so no slot is known to have been idle.
        let work_ms = if self.cluster.peak_slots > 0.0 {
            self.usage.work_ms.clamp(0.0, busy_ms)
        } else {
            busy_ms
        };
        Breakdown {
            work_ms,
            idle_ms: busy_ms - work_ms,
            driver_ms: duration_ms - busy_ms - waiting_ms,
            waiting_ms,
        }
    }

    fn account(&self, mut rest: Breakdown, duration_ms: f64) -> Time {
        let parts = self.findings.account(&mut rest).into_iter();
        let mut findings: Vec<_> = parts
            .map(|(id, millis)| FindingTime {
                id,
                duration_ms: millis as i64,
            })
            .filter(|it| it.duration_ms > 0)
            .collect();
        findings.sort_by_key(|it| -it.duration_ms);
        let others = [rest.waiting_ms, rest.driver_ms, rest.idle_ms].map(|it| it as i64);
        let in_findings: i64 = findings.iter().map(|it| it.duration_ms).sum();
        Time {
            // It takes what rounding leaves over.
            work_ms: duration_ms as i64 - in_findings - others.iter().sum::<i64>(),
            waiting_for_executors_ms: others[0],
            driver_ms: others[1],
            idle_slots_ms: others[2],
            findings,
        }
    }
}
