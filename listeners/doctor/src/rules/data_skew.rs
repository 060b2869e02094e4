//! A stage's slowest task takes `skew-ratio` times the median, and reads over twice the median's
//! bytes or records. Or adaptive execution merged a shuffle into one or two tasks, one of which is far
//! over the advisory size.
//!
//! At stake: the stage's time beyond that of an even spread. Settings: for a join, those that keep
//! adaptive execution from splitting the partition. Nothing splits one key of a window or a group.

use super::{Facts, straggler};
use crate::conf::{Conf, keys};
use crate::finding::{Advice, Occurrence};
use crate::partitioning::{Partitioning, Shuffled};
use crate::plan::Format;
use crate::stage::{MIN_TASKS, Stage};
use crate::words::{count, duration, size};

const RULE: &str = "data-skew";
const KEYS: &str = "Find the most frequent keys, often null, and filter or salt them.";

pub(super) fn check(stage: &Stage, facts: &Facts<'_>) -> Option<Occurrence> {
    let work = stage.slowest.work;
    let occurrence = if is_one_partition(stage, facts.conf) {
        let title = format!(
            "One shuffle partition held {}, nearly all of the data, and its task took {}",
            size(work.bytes),
            duration(work.run_ms)
        );
        Occurrence::new(
            RULE,
            &stage.slowest_origin(),
            stage.gain_ms(stage.slots),
            title,
        )
        .idling()
        .with("slowestTaskBytes", work.bytes)
    } else if stage.is_outsized(work) {
        straggler::slowest_task(RULE, stage, &format!("and read {}", excess(stage)), facts)?
    } else {
        return None;
    };
    Some(
        occurrence.advise(match &stage.partitioning {
            Partitioning::Shuffle(shuffled) if shuffled.feeds_join => {
                split_join(stage, *shuffled, facts.conf)
                    .or(Advice::from("Or broadcast the small side.").after(KEYS))
            }
            Partitioning::Source(Format::Jdbc) => {
                "Choose a partitionColumn whose values are spread \
            evenly between lowerBound and upperBound."
                    .into()
            }
            _ if stage.shuffle_bytes > 0.0 => {
                Advice::from("More partitions cannot split one key.").after(KEYS)
            }
            _ => "Even out the input: split large files, or repartition before the costly step."
                .into(),
        }),
    )
}

/// Adaptive execution merges partitions only up to the advisory size.
pub(super) fn is_one_partition(stage: &Stage, conf: Conf<'_>) -> bool {
    let Partitioning::Shuffle(shuffled) = stage.partitioning else {
        return false;
    };
    let advisory = conf.amount(keys::ADVISORY_SIZE).unwrap_or(f64::MAX);
    stage.tasks < MIN_TASKS
        && shuffled.partitions >= 4.0 * stage.planned_tasks
        && stage.slowest.work.bytes > (2.0 * advisory).max(0.8 * stage.bytes.sum())
}

/// What the slowest task read beside the median.
pub(super) fn excess(stage: &Stage) -> String {
    let work = stage.slowest.work;
    let (bytes, records) = (stage.bytes.median(), stage.records.median());
    if work.bytes > 2.0 * bytes {
        format!("{} against {}", size(work.bytes), size(bytes))
    } else {
        format!("{} records against {}", count(work.records), count(records))
    }
}

fn split_join(stage: &Stage, shuffled: Shuffled, conf: Conf<'_>) -> Advice {
    let is_off = !shuffled.is_adaptive && !conf.is_on(keys::ADAPTIVE);
    if conf.is_stream() || !(shuffled.is_adaptive || is_off) {
        return Advice::default();
    }
    let (largest, median) = (stage.slowest.work.bytes, stage.bytes.median());
    let times_median = largest / median.max(1.0);
    // The task read both sides, and Spark looks at each alone: hence the margins.
    let is_over = |key, limit: f64| conf.amount(key).is_some_and(|it| it > limit);
    let lower = |key, limit: f64, amount| conf.lower(key, amount).filter(|_| is_over(key, limit));
    let settings = [
        conf.turn_on(keys::ADAPTIVE).filter(|_| is_off),
        conf.turn_on(keys::SKEW_JOIN),
        lower(keys::SKEW_THRESHOLD, largest / 2.0, largest / 4.0),
        lower(
            keys::ADVISORY_SIZE,
            largest / 4.0,
            largest / (2.0 * stage.slots).max(4.0),
        ),
        lower(keys::SKEW_FACTOR, times_median, 2.0).filter(|_| stage.tasks >= MIN_TASKS),
        (conf.turn_on(keys::FORCE_SKEW_JOIN)).filter(|_| shuffled.keeps_partitioning),
    ];
    Advice::new(
        "Have adaptive execution split that partition of the join.",
        settings,
    )
}
