//! What decided a stage's number of tasks. Advice that changes something else cannot help.

use emberbus_sdk::events::{Accumulable, RddInfo};
use serde::{Deserialize, Serialize};

use crate::conf::{Conf, keys};
use crate::plan::{Format, Partitions, Role, Scan, Shuffle};
use crate::query::Query;
use crate::stage::Stage;
use crate::words::one_line;

/// The endings of text files that cannot be split, and their codecs.
const CODECS: &[(&str, &str)] = &[
    (".gz", "gzip"),
    (".gzip", "gzip"),
    (".zst", "zstd"),
    (".zstd", "zstd"),
    (".lz4", "LZ4"),
    (".snappy", "Snappy"),
    (".deflate", "deflate"),
];
/// A task may read a little past its split.
const SPLIT_SLACK: f64 = 1.1;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) enum Partitioning {
    /// An operator needs all rows in one task.
    Single { is_window: bool },
    /// The code called `repartition` with a number, or `coalesce`.
    Given { call: String },
    /// The settings for shuffles.
    Shuffle(Shuffled),
    /// The checkpoint of a stream's state.
    State,
    /// The source's splits.
    Source(Format),
    /// A text file to a task.
    Unsplittable {
        source: Option<String>,
        codec: Option<String>,
    },
    #[default]
    Unknown,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Shuffled {
    /// Before adaptive execution merged or split any.
    pub(crate) partitions: f64,
    pub(crate) is_adaptive: bool,
    pub(crate) feeds_join: bool,
    pub(crate) keeps_partitioning: bool,
}

/// What a stage ran.
pub(crate) struct Contents<'a> {
    pub(crate) rdds: &'a [RddInfo],
    pub(crate) scans: Vec<&'a Scan>,
    shuffles: Vec<Shuffle>,
    query: Option<&'a Query>,
}

impl<'a> Contents<'a> {
    /// An operator ran in the stage that has its metrics.
    pub(crate) fn new(
        query: Option<&'a Query>,
        totals: &[Accumulable],
        rdds: &'a [RddInfo],
    ) -> Self {
        let mut ids: Vec<_> = totals.iter().map(|it| it.id).collect();
        ids.sort_unstable();
        let has = |metric| ids.binary_search(&metric).is_ok();
        let (mut scans, mut shuffles) = (Vec::new(), Vec::new());
        for operator in query.iter().flat_map(|it| &it.operators) {
            match &operator.role {
                Role::Scan(scan) if has(scan.rows) => scans.push(scan),
                Role::Shuffle(shuffle) if has(shuffle.records_read) => shuffles.push(*shuffle),
                _ => {}
            }
        }
        Self {
            rdds,
            scans,
            shuffles,
            query,
        }
    }

    /// The names of the operators or calls that made its RDDs.
    fn scopes(&self) -> impl Iterator<Item = &'a str> {
        let scopes = self.rdds.iter().filter_map(|it| it.scope.as_deref());
        scopes.filter_map(|json| json.split_once("\"name\":\"")?.1.split('"').next())
    }

    fn has_rdd(&self, name: &str) -> bool {
        self.rdds.iter().any(|it| it.name == name)
    }

    pub(crate) fn has_cache(&self) -> bool {
        let mut levels = self.rdds.iter().map(|it| it.storage_level);
        levels.any(|it| it.use_memory || it.use_disk)
    }

    /// What it reads, by the plan or else by the name that `textFile` gives its RDD.
    pub(crate) fn source(&self) -> Option<String> {
        let mut rdds = self.rdds.iter();
        match self.scans[..] {
            [scan, ref others @ ..] => {
                let is_alone = others.iter().all(|it| it.source == scan.source);
                is_alone.then(|| scan.source.clone())
            }
            [] => (rdds.find(|it| it.parent_ids.is_empty() && it.name.contains('/')))
                .map(|it| one_line(&it.name)),
        }
    }

    pub(crate) fn partitioning(&self, stage: &Stage, conf: Conf<'_>) -> Partitioning {
        let is_rdd_repartition = self.scopes().any(|it| it == "repartition");
        if self.has_rdd("CoalescedRDD") {
            let call = if is_rdd_repartition {
                "repartition"
            } else {
                "coalesce"
            };
            given(call, stage.planned_tasks)
        } else if stage.shuffle_bytes > 0.0 {
            self.of_shuffle(stage, conf)
        } else if self.has_cache() && self.scans.is_empty() {
            Partitioning::Unknown
        } else {
            self.of_source(stage, conf)
        }
    }

    fn of_shuffle(&self, stage: &Stage, conf: Conf<'_>) -> Partitioning {
        let is_adaptive = self.query.is_some_and(|it| it.is_adaptive);
        let configured = conf.amount(crate::remedies::partitions_key(conf, is_adaptive));
        let shuffle = self.shuffles.first();
        let is_window = self.shuffles.iter().any(|it| it.feeds_window);
        let partitions = match shuffle.map(|it| it.partitions) {
            Some(Partitions::Single) => return Partitioning::Single { is_window },
            _ if self.query.is_some_and(|it| it.has_state) => return Partitioning::State,
            Some(Partitions::Configured(it)) if configured.is_none_or(|set| set == it) => it,
            Some(Partitions::Configured(it) | Partitions::Given(it)) => {
                return given("repartition", it);
            }
            // Spark 2 and work outside a query have no metrics that tell.
            None if !self.has_rdd("ShuffledRowRDD") => return Partitioning::Unknown,
            None if configured == Some(stage.planned_tasks) => stage.planned_tasks,
            None if stage.planned_tasks == 1.0 && !conf.is_on(keys::ADAPTIVE) => {
                let is_window = self.scopes().any(|it| it.starts_with("Window"));
                return Partitioning::Single { is_window };
            }
            None => return Partitioning::Unknown,
        };
        Partitioning::Shuffle(Shuffled {
            partitions,
            is_adaptive,
            feeds_join: shuffle.is_some_and(|it| it.feeds_join),
            keeps_partitioning: shuffle.is_some_and(|it| it.keeps_partitioning),
        })
    }

    fn of_source(&self, stage: &Stage, conf: Conf<'_>) -> Partitioning {
        let planned = self.scans.first().map(|it| it.format);
        let format = planned.or_else(|| self.scopes().find_map(Format::of_name));
        let source = self.source();
        let ends_in = |ending: &str| {
            let mut paths = source.iter().flat_map(|it| it.split([',', ' ']));
            paths.any(|path| path.ends_with(ending))
        };
        let codec = CODECS.iter().find(|(ending, _)| ends_in(ending));
        let codec = codec.filter(|_| matches!(format, Some(Format::Text) | None));
        let split = conf.amount(keys::MAX_PARTITION_BYTES).unwrap_or(f64::MAX);
        let is_too_long = stage.slowest.work.bytes > SPLIT_SLACK * split + crate::conf::MIB;
        if codec.is_some() || (format == Some(Format::Text) && is_too_long) {
            let codec = codec.map(|(_, name)| (*name).to_owned());
            return Partitioning::Unsplittable { source, codec };
        }
        format.map_or(Partitioning::Unknown, Partitioning::Source)
    }
}

fn given(call: &str, partitions: f64) -> Partitioning {
    let call = format!("{call}({partitions})");
    Partitioning::Given { call }
}
