//! The rules, a file each. `cargo xtask generate` makes `docs/doctor-rules.md` from the comment
//! at the top of each, in the order and under the headings given here.

// ## Failures
pub(crate) mod executor_lost;
mod failed_tasks;
pub(crate) mod job_failed;
pub(crate) mod out_of_memory;
pub(crate) mod query_failed;

// ## Uneven tasks, and too few
mod data_skew;
mod few_tasks;
pub(crate) mod hung_task;
mod oversized_partitions;
mod slow_host;
mod straggler;
mod unpartitioned_window;
mod unsplittable_file;

// ## Waste in tasks
pub(crate) mod gc_pressure;
pub(crate) mod repeated_scan;
pub(crate) mod spill;
mod tiny_tasks;

// ## Files and joins
mod exploding_join;
mod large_broadcast;
mod missed_broadcast;
mod nested_loop_join;
mod small_files_read;
mod small_files_written;

// ## Streams
mod late_rows;
mod state_growth;
mod stream_behind;
pub(crate) mod stream_died;
pub(crate) mod stream_stalled;
mod stuck_watermark;

// ## The application as a whole
mod driver_time;
mod idle_cores;
mod idle_executors;
pub(crate) mod waiting_for_executors;

use crate::Doctor;
use crate::breakdown::Breakdown;
use crate::cluster::Cluster;
use crate::conf::Conf;
use crate::finding::Occurrence;
use crate::job::Job;
use crate::query::Query;
use crate::stage::Stage;
use crate::stream::Stream;
use crate::thresholds::Thresholds;

/// What a rule knows besides its subject.
pub(crate) struct Facts<'a> {
    pub(crate) thresholds: &'a Thresholds,
    pub(crate) conf: Conf<'a>,
    pub(crate) cluster: &'a Cluster,
}

/// On something that lasts.
pub(crate) enum Verdict {
    Holds(Occurrence),
    /// If it was reported, this is the last word.
    Over(Occurrence),
    Unchanged,
}

pub(crate) const OF_STREAM: [fn(&Stream, &Thresholds) -> Verdict; 4] = [
    stream_behind::check,
    state_growth::check,
    late_rows::check,
    stuck_watermark::check,
];

/// Each gets the application's whole time, and sees what the earlier ones have claimed.
pub(crate) const OF_APPLICATION: [fn(&Doctor, Breakdown) -> Option<Occurrence>; 4] = [
    waiting_for_executors::check,
    driver_time::check,
    idle_cores::check,
    idle_executors::check,
];

/// Why a stage left slots idle. The first rule that fits is the most specific.
pub(crate) fn of_unevenness(stage: &Stage, facts: &Facts<'_>) -> Option<Occurrence> {
    let rules = [
        unpartitioned_window::check,
        unsplittable_file::check,
        data_skew::check,
        oversized_partitions::check,
        few_tasks::check,
        slow_host::check,
        straggler::check,
    ];
    rules.into_iter().find_map(|rule| rule(stage, facts))
}

pub(crate) fn of_waste(stage: &Stage, facts: &Facts<'_>) -> Vec<Occurrence> {
    let rules = [spill::check, gc_pressure::check, tiny_tasks::check];
    let rules = rules.into_iter();
    rules.filter_map(|rule| rule(stage, facts)).collect()
}

pub(crate) fn of_operators(query: &Query, facts: &Facts<'_>) -> Vec<Occurrence> {
    let rules = [
        small_files_read::check,
        small_files_written::check,
        large_broadcast::check,
        exploding_join::check,
        nested_loop_join::check,
        missed_broadcast::check,
    ];
    let first_fit = |operator| rules.iter().find_map(|rule| rule(query, operator, facts));
    query.operators.iter().filter_map(first_fit).collect()
}

/// The failed attempts of a job that they did not end.
pub(crate) fn of_retries(job: &Job, facts: &Facts<'_>) -> Vec<Occurrence> {
    let groups = job.own_failures(facts.cluster);
    let occurrences = groups.map(|group| failed_tasks::check(job, group, facts));
    occurrences.collect()
}
