//! Plays the run's tasks on other numbers of task slots.
//!
//! Stages that overlap in time are played together when the last of them ends, and forgotten. Each
//! waits for those that had ended when it was submitted. The time between them stays as it was.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::{Deserialize, Serialize};

use crate::histogram::Histogram;
use crate::timeline::between;

/// Multiples of the most slots that the application had.
const FACTORS: [f64; 7] = [0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 4.0];
/// Of a stage's tasks, these are played in their order. The rest go by length.
const ORDERED_TASKS: usize = 1000;
/// Stages that overlap without end are played so many at a time.
const MAX_STAGES: usize = 32;

/// How long a stage's tasks held their slots.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Durations {
    by_index: Vec<u32>,
    others: Histogram,
}

impl Durations {
    pub(crate) fn add(&mut self, index: i32, millis: f64) {
        let index = usize::try_from(index).unwrap_or(usize::MAX);
        if (self.by_index.len()..ORDERED_TASKS).contains(&index) {
            self.by_index.resize(index + 1, 0);
        }
        match self.by_index.get_mut(index) {
            Some(first @ 0) => *first = millis as u32,
            _ => self.others.add(millis),
        }
    }

    /// Each is a number of tasks and their length.
    fn groups(&self) -> impl Iterator<Item = (u64, f64)> {
        let ordered = self.by_index.iter().map(|&millis| (1, millis.into()));
        ordered.chain(self.others.groups())
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct EndedStage {
    pub(crate) submitted: i64,
    pub(crate) completed: i64,
    pub(crate) slots: f64,
    pub(crate) durations: Durations,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Simulation {
    stages: Vec<EndedStage>,
    played_until: i64,
    /// Numbers of slots, rising, and how much longer the run would have been on each.
    changes: Vec<(f64, f64)>,
}

impl Simulation {
    pub(crate) fn add(&mut self, stage: EndedStage, is_last: bool, peak_slots: f64) {
        self.stages.push(stage);
        if is_last || self.stages.len() >= MAX_STAGES {
            self.play_stages(peak_slots);
        }
    }

    pub(crate) fn finish(&mut self, peak_slots: f64) -> &[(f64, f64)] {
        self.play_stages(peak_slots);
        &self.changes
    }

    fn play_stages(&mut self, peak_slots: f64) {
        let mut stages = std::mem::take(&mut self.stages);
        stages.sort_by_key(|it| it.submitted);
        self.rescale(peak_slots);
        let own_slots = stages.iter().map(|it| it.slots).fold(0.0, f64::max);
        let end = stages.iter().map(|it| it.completed).max();
        let (Some(first), Some(end), true) = (stages.first(), end, own_slots > 0.0) else {
            return;
        };
        let start = first.submitted.max(self.played_until);
        self.played_until = end;
        let (real_ms, own_ms) = (between(start, end), play(&stages, start, own_slots));
        for (slots, change_ms) in &mut self.changes {
            let played_ms = play(&stages, start, *slots);
            // What the model leaves out, such as scheduling, is taken to stay the same.
            *change_ms += if own_ms <= real_ms {
                played_ms - own_ms
            } else {
                (played_ms / own_ms - 1.0) * real_ms
            };
        }
    }

    /// Follows the cluster as it grows. Between two known sizes, time goes with their inverse.
    fn rescale(&mut self, peak_slots: f64) {
        let mut sizes = FACTORS
            .map(|it| (peak_slots * it).round().max(1.0))
            .to_vec();
        sizes.dedup();
        let change_at = |slots: f64| {
            let above = self.changes.partition_point(|it| it.0 < slots);
            match (self.changes[..above].last(), self.changes.get(above)) {
                (Some(low), Some(high)) => {
                    let along = (1.0 / low.0 - 1.0 / slots) / (1.0 / low.0 - 1.0 / high.0);
                    low.1 + along * (high.1 - low.1)
                }
                (low, high) => low.or(high).map_or(0.0, |it| it.1),
            }
        };
        self.changes = sizes.into_iter().map(|it| (it, change_at(it))).collect();
    }
}

/// The time from `start` until the last stage ends.
fn play(stages: &[EndedStage], start: i64, slots: f64) -> f64 {
    let mut slots = Slots::new(slots as u64);
    let mut ends: Vec<i64> = Vec::with_capacity(stages.len());
    for stage in stages {
        let earlier = stages.iter().zip(&ends);
        let earlier = earlier.filter(|(it, _)| it.completed <= stage.submitted);
        let (real, played) = earlier.fold((start, 0), |latest, (it, &end)| {
            (latest.0.max(it.completed), latest.1.max(end))
        });
        let ready = played.saturating_add(between(real, stage.submitted) as i64);
        let groups = stage.durations.groups();
        let group_ends = groups.map(|(tasks, millis)| slots.run(ready, tasks, millis as i64));
        ends.push(group_ends.max().unwrap_or(ready));
    }
    ends.into_iter().max().unwrap_or(0) as f64
}

/// When slots become free, and how many at each time.
struct Slots(BinaryHeap<Reverse<(i64, u64)>>);

impl Slots {
    fn new(count: u64) -> Self {
        Self([Reverse((0, count.max(1)))].into())
    }

    /// Gives each task the slot that is free first, and returns when the last ends.
    fn run(&mut self, ready: i64, mut tasks: u64, millis: i64) -> i64 {
        let mut end = ready;
        while tasks > 0
            && let Some(Reverse((free, count))) = self.0.pop()
        {
            let used = count.min(tasks);
            tasks -= used;
            end = free.max(ready).saturating_add(millis);
            self.0.push(Reverse((end, used)));
            if used < count {
                self.0.push(Reverse((free, count - used)));
            }
        }
        end
    }
}
