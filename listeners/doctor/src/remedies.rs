//! Advice that several rules give: more tasks, fewer tasks, more memory, speculation.

use crate::cause::{Cause, Kind};
use crate::conf::{Conf, Key, MIB, Setting, keys};
use crate::finding::Advice;
use crate::partitioning::{Partitioning, Shuffled};
use crate::plan::Format;
use crate::rules::Facts;
use crate::stage::Stage;
use crate::words::count;

/// What advice aims a partition or a file at: Spark's own default for files.
pub(crate) const GOOD_PARTITION_BYTES: f64 = 128.0 * MIB;
/// The part of the heap that Spark keeps for itself.
pub(crate) const RESERVED_HEAP: f64 = 300.0 * MIB;
const LEAST_OVERHEAD: f64 = 384.0 * MIB;

/// The setting that gives a shuffle its number of partitions.
pub(crate) fn partitions_key(conf: Conf<'_>, is_adaptive: bool) -> Key {
    let merges = is_adaptive && conf.is_on(keys::COALESCE);
    if merges && conf.get(keys::INITIAL_PARTITIONS).is_some() {
        keys::INITIAL_PARTITIONS
    } else {
        keys::SHUFFLE_PARTITIONS
    }
}

/// How to give a stage about `wanted` tasks, where it has fewer.
pub(crate) fn more_tasks(stage: &Stage, wanted: f64, conf: Conf<'_>) -> Advice {
    let (tasks, bytes_each) = (count(wanted), stage.bytes.sum() / wanted);
    let repartition = format!("Call repartition({wanted:.0}) before the costly step.");
    let splits = |bytes| {
        let text = format!("Read the input in smaller splits, for about {tasks} tasks.");
        Advice::new(&text, [conf.lower(keys::MAX_PARTITION_BYTES, bytes)]).or(&*repartition)
    };
    let text = match &stage.partitioning {
        Partitioning::Shuffle(shuffled) => {
            let text = format!("Divide the shuffle among about {tasks} tasks.");
            let settings = more_partitions(stage, *shuffled, wanted, conf);
            return Advice::new(&text, settings).or(&*repartition);
        }
        Partitioning::Source(Format::Text) => return splits(bytes_each),
        // A split that is smaller than a row group gets no rows.
        Partitioning::Source(Format::Blocks)
            if stage.bytes.median() > 2.0 * GOOD_PARTITION_BYTES =>
        {
            return splits(bytes_each.max(GOOD_PARTITION_BYTES));
        }
        Partitioning::Single { is_window: true } => "Give the window a PARTITION BY. To number \
            all rows, sort them and use zipWithIndex. For a total, aggregate and join it back."
            .into(),
        Partitioning::Single { .. } => "A limit or an aggregate without keys takes all rows to \
            one task. Do the costly step before it, or repartition after it."
            .into(),
        Partitioning::Given { call } => {
            format!("The code asks for it, with {call}. Ask for about {tasks}, or drop the call.")
        }
        Partitioning::State => format!(
            "The stream's checkpoint fixes its number of partitions. Start from a new checkpoint \
             with about {tasks} shuffle partitions."
        ),
        Partitioning::Unsplittable { .. } => "Write the input as several files, or in a format \
            that can be split, such as Parquet or bzip2. Failing that, repartition straight \
            after the read."
            .into(),
        Partitioning::Source(Format::Jdbc) => format!(
            "Read over about {tasks} connections, with the options partitionColumn, lowerBound, \
             upperBound and numPartitions."
        ),
        Partitioning::Source(Format::Iceberg) => format!(
            "Lower the table's read.split.target-size or the read option split-size. \
             {repartition}"
        ),
        Partitioning::Source(_) | Partitioning::Unknown => repartition,
    };
    text.as_str().into()
}

fn more_partitions(
    stage: &Stage,
    shuffled: Shuffled,
    wanted: f64,
    conf: Conf<'_>,
) -> Vec<Option<Setting>> {
    let mut settings = vec![conf.raise(partitions_key(conf, shuffled.is_adaptive), wanted)];
    if shuffled.is_adaptive && conf.is_on(keys::COALESCE) {
        // Adaptive execution would merge them again.
        let bytes_each = stage.bytes.sum() / wanted;
        settings.push(conf.lower(keys::MIN_PARTITION_SIZE, bytes_each));
        if wanted > 2.0 * stage.slots {
            settings.push(conf.lower(keys::ADVISORY_SIZE, bytes_each.max(64.0 * MIB)));
        } else {
            settings.push(conf.turn_on(keys::PARALLELISM_FIRST));
        }
    }
    settings
}

/// How to give a stage about `wanted` tasks, where it has more.
pub(crate) fn fewer_tasks(partitioning: &Partitioning, wanted: f64, conf: Conf<'_>) -> Advice {
    let tasks = count(wanted);
    let coalesce = format!("Use about {tasks} partitions, with coalesce({wanted:.0}).");
    let text = match partitioning {
        Partitioning::Shuffle(shuffled) => {
            let can_adapt = conf.has(keys::ADAPTIVE) && !conf.is_stream();
            // If it is on and this query is not adaptive, Spark cannot make it so.
            let applies = shuffled.is_adaptive || (can_adapt && !conf.is_on(keys::ADAPTIVE));
            let switches = [keys::ADAPTIVE, keys::COALESCE].into_iter();
            let switches = switches
                .skip(shuffled.is_adaptive.into())
                .filter(|_| applies);
            let key = partitions_key(conf, shuffled.is_adaptive);
            let text = format!("Use about {tasks} shuffle partitions.");
            return Advice::new(
                "Let adaptive execution merge the small shuffle partitions.",
                switches.map(|key| conf.turn_on(key)),
            )
            .or(Advice::new(&text, [conf.lower(key, wanted)]).or(&*coalesce));
        }
        Partitioning::Source(Format::Text | Format::Blocks) => {
            let settings = [
                conf.raise(keys::MAX_PARTITION_BYTES, GOOD_PARTITION_BYTES),
                conf.lower(keys::OPEN_COST, 4.0 * MIB),
            ];
            return Advice::new("Give each task more of the input.", settings).or(&*coalesce);
        }
        Partitioning::Given { call } => {
            format!("The code asks for them, with {call}. Ask for about {tasks}.")
        }
        Partitioning::State => format!(
            "The stream's checkpoint fixes its number of partitions. Start from a new checkpoint \
             with about {tasks} shuffle partitions."
        ),
        _ => coalesce,
    };
    text.as_str().into()
}

/// Multiplies the heap that tasks run in.
pub(crate) fn more_heap(factor: f64, conf: Conf<'_>) -> Advice {
    let key = conf.heap_key();
    let heap = conf.amount(key).filter(|_| !conf.is_databricks());
    let setting = heap.and_then(|it| conf.raise(key, it * factor));
    Advice::new("Give the tasks more heap.", [setting])
        .or("Use machines with more memory for each core.")
}

/// Nothing where speculation cannot help: Spark starts a copy only on another host.
pub(crate) fn speculation(facts: &Facts<'_>) -> Advice {
    if facts.conf.is_on(keys::SPECULATION) {
        "Speculation is on already, and did not get around it.".into()
    } else if facts.cluster.has_several_hosts() {
        let text = "If the host is to blame, a speculative copy elsewhere ends sooner. That is \
                    safe only if the task can run twice.";
        Advice::new(text, [facts.conf.turn_on(keys::SPECULATION)])
    } else {
        Advice::default()
    }
}

pub(crate) fn of_cause(cause: &Cause, conf: Conf<'_>) -> Advice {
    match cause.kind {
        Kind::Exception if cause.message.contains(keys::MAX_RESULT_SIZE.name) => {
            let limit = conf.amount(keys::MAX_RESULT_SIZE);
            let setting = limit.and_then(|it| conf.raise(keys::MAX_RESULT_SIZE, 2.0 * it));
            let text = "Write the result out rather than collect it, or let the driver take more.";
            Advice::new(text, [setting])
        }
        Kind::Exception => "Fix the code or the data that this error names. The stage's failed \
            tasks have the whole stack trace."
            .into(),
        Kind::OutOfMemory if cause.is_heap() => more_heap(2.0, conf)
            .after("Give each task less data: more partitions, and no huge rows or groups."),
        Kind::OutOfMemory => Advice::new(
            "The memory outside the heap ran out, which Python workers use too. Allow more of it.",
            [more_overhead(conf)],
        )
        .or(
            "The memory outside the heap ran out, which Python workers use too. Give each task \
             less data, or leave more of the machine's memory free.",
        ),
        Kind::ExecutorLost => {
            let switches = [
                keys::DECOMMISSION,
                keys::DECOMMISSION_STORAGE,
                keys::DECOMMISSION_SHUFFLE,
            ];
            let switches = switches.into_iter().filter(|_| cause.is_preemption());
            let text = "Have Spark move data off a machine that is about to be taken away.";
            Advice::new(text, switches.map(|key| conf.turn_on(key))).or(
                "Read the end of that executor's log, and its host's, for a crash, a kill or a \
                 preemption.",
            )
        }
        Kind::FetchFailed => Advice::new(
            "Check the executor that held the data for long GC pauses or a full disk.",
            [conf.raise(keys::FETCH_RETRIES, 10.0)],
        ),
    }
}

/// Only YARN and Kubernetes set a limit by it.
fn more_overhead(conf: Conf<'_>) -> Option<Setting> {
    let master = conf.get(keys::MASTER)?;
    if !master.starts_with("yarn") && !master.starts_with("k8s") {
        return None;
    }
    let factors = [
        keys::OVERHEAD_FACTOR,
        keys::YARN_OVERHEAD_FACTOR,
        keys::KUBERNETES_OVERHEAD_FACTOR,
    ];
    let factors = factors.into_iter().filter_map(|key| conf.amount(key));
    let by_factor = conf.amount(keys::EXECUTOR_MEMORY)? * factors.fold(0.1, f64::max);
    let current = conf.amount(keys::MEMORY_OVERHEAD);
    let current = current.unwrap_or(by_factor.max(LEAST_OVERHEAD));
    conf.raise(keys::MEMORY_OVERHEAD, (2.0 * current).max(1024.0 * MIB))
}
