//! The Spark settings that advice reads or proposes, with each version's default.

use super::{Key, Unit};

macro_rules! keys {
    ($($constant:ident = $name:literal, $unit:ident, [$($since:expr => $default:expr),+];)*) => {
        $(pub(crate) const $constant: Key = Key {
            name: $name,
            unit: Unit::$unit,
            defaults: &[$(($since, $default)),+],
        };)*

        pub(super) const ALL: &[Key] = &[$($constant),*];
    };
}

// The first version is the one that has the setting. "" stands for no fixed default.
keys! {
    MASTER = "spark.master", Text, [(0, 0) => ""];
    DATABRICKS_CLUSTER = "spark.databricks.clusterSource", Text, [(0, 0) => ""];
    DATABRICKS_VERSION = "spark.databricks.clusterUsageTags.sparkVersion", Text, [(0, 0) => ""];
    TASK_CPUS = "spark.task.cpus", Count, [(0, 0) => "1"];
    SPECULATION = "spark.speculation", Text, [(0, 0) => "false"];
    DECOMMISSION = "spark.decommission.enabled", Text, [(3, 1) => "false"];
    DECOMMISSION_STORAGE = "spark.storage.decommission.enabled", Text, [(3, 1) => "false"];
    DECOMMISSION_SHUFFLE = "spark.storage.decommission.shuffleBlocks.enabled", Text,
        [(3, 1) => "false", (3, 4) => "true"];
    FETCH_RETRIES = "spark.shuffle.io.maxRetries", Count, [(1, 2) => "3"];

    DRIVER_MEMORY = "spark.driver.memory", Memory, [(0, 0) => "512m", (1, 5) => "1g"];
    EXECUTOR_MEMORY = "spark.executor.memory", Memory, [(0, 0) => "512m", (1, 5) => "1g"];
    MEMORY_OVERHEAD = "spark.executor.memoryOverhead", Memory, [(2, 3) => ""];
    OVERHEAD_FACTOR = "spark.executor.memoryOverheadFactor", Count, [(3, 3) => "0.1"];
    YARN_OVERHEAD_FACTOR = "spark.yarn.executor.memoryOverheadFactor", Count, [(0, 0) => ""];
    KUBERNETES_OVERHEAD_FACTOR = "spark.kubernetes.memoryOverheadFactor", Count, [(2, 4) => ""];
    MEMORY_FRACTION = "spark.memory.fraction", Count, [(1, 6) => "0.75", (2, 0) => "0.6"];
    MAX_RESULT_SIZE = "spark.driver.maxResultSize", Memory, [(1, 2) => "1g"];

    DYNAMIC_ALLOCATION = "spark.dynamicAllocation.enabled", Text, [(1, 2) => "false"];
    MIN_EXECUTORS = "spark.dynamicAllocation.minExecutors", Count, [(1, 3) => "0"];
    SHUFFLE_TRACKING = "spark.dynamicAllocation.shuffleTracking.enabled", Text,
        [(3, 0) => "false", (3, 4) => "true"];
    SHUFFLE_SERVICE = "spark.shuffle.service.enabled", Text, [(1, 2) => "false"];

    SHUFFLE_PARTITIONS = "spark.sql.shuffle.partitions", Count, [(1, 1) => "200"];
    BROADCAST_THRESHOLD = "spark.sql.autoBroadcastJoinThreshold", Bytes, [(1, 1) => "10m"];
    MAX_PARTITION_BYTES = "spark.sql.files.maxPartitionBytes", Bytes, [(2, 0) => "128m"];
    OPEN_COST = "spark.sql.files.openCostInBytes", Bytes, [(2, 0) => "4m"];
    MAX_RECORDS_PER_FILE = "spark.sql.files.maxRecordsPerFile", Count, [(2, 2) => "0"];

    ADAPTIVE = "spark.sql.adaptive.enabled", Text, [(3, 0) => "false", (3, 2) => "true"];
    ADVISORY_SIZE = "spark.sql.adaptive.advisoryPartitionSizeInBytes", Bytes, [(3, 0) => "64m"];
    COALESCE = "spark.sql.adaptive.coalescePartitions.enabled", Text, [(3, 0) => "true"];
    INITIAL_PARTITIONS = "spark.sql.adaptive.coalescePartitions.initialPartitionNum", Count,
        [(3, 0) => ""];
    MIN_PARTITION_SIZE = "spark.sql.adaptive.coalescePartitions.minPartitionSize", Bytes,
        [(3, 2) => "1m"];
    PARALLELISM_FIRST = "spark.sql.adaptive.coalescePartitions.parallelismFirst", Text,
        [(3, 2) => "true"];
    ADAPTIVE_BROADCAST_THRESHOLD = "spark.sql.adaptive.autoBroadcastJoinThreshold", Bytes,
        [(3, 2) => ""];
    SKEW_JOIN = "spark.sql.adaptive.skewJoin.enabled", Text, [(3, 0) => "true"];
    SKEW_THRESHOLD = "spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes", Bytes,
        [(3, 0) => "256m"];
    SKEW_FACTOR = "spark.sql.adaptive.skewJoin.skewedPartitionFactor", Count, [(3, 0) => "5"];
    FORCE_SKEW_JOIN = "spark.sql.adaptive.forceOptimizeSkewedJoin", Text, [(3, 3) => "false"];
}
