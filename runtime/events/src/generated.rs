//! Generated from `wit/` by `cargo xtask generate`. Do not edit.

#[cfg(feature = "component")]
use wasmtime::component::{ComponentType, Lower};

use crate::data::event_kinds;
use crate::json::{json_enum, json_record};
use crate::packed::packed;

event_kinds! {
    /// The application started. Executors can be added before it.
    ApplicationStart = ["SparkListenerApplicationStart"],
    /// The application ended. A few events can still follow.
    ApplicationEnd = ["SparkListenerApplicationEnd"],
    /// The configuration is known, or a file or jar was added.
    EnvironmentUpdate = ["SparkListenerEnvironmentUpdate"],
    /// A job started.
    JobStart = ["SparkListenerJobStart"],
    /// A job ended.
    JobEnd = ["SparkListenerJobEnd"],
    /// A stage attempt was submitted. A skipped stage never is.
    StageSubmitted = ["SparkListenerStageSubmitted"],
    /// A stage attempt succeeded or failed.
    StageCompleted = ["SparkListenerStageCompleted"],
    /// An executor's peaks during a stage. Only in event logs, when enabled.
    StageExecutorMetrics = ["SparkListenerStageExecutorMetrics"],
    /// Exclusions left a stage with no executor to run on. Never in event logs.
    UnschedulableTaskSetAdded = ["org.apache.spark.scheduler.SparkListenerUnschedulableTaskSetAdded"],
    /// Such a stage can run again. Never in event logs.
    UnschedulableTaskSetRemoved = ["org.apache.spark.scheduler.SparkListenerUnschedulableTaskSetRemoved"],
    /// A task attempt started.
    TaskStart = ["SparkListenerTaskStart"],
    /// The driver began to fetch a task's large result.
    TaskGettingResult = ["SparkListenerTaskGettingResult"],
    /// A task attempt ended, possibly after its stage and job.
    TaskEnd = ["SparkListenerTaskEnd"],
    /// A speculative copy of a task was submitted. Never in event logs.
    SpeculativeTaskSubmitted = ["org.apache.spark.scheduler.SparkListenerSpeculativeTaskSubmitted"],
    /// An executor registered with the driver.
    ExecutorAdded = ["SparkListenerExecutorAdded"],
    /// An executor is gone.
    ExecutorRemoved = ["SparkListenerExecutorRemoved"],
    /// An executor's heartbeat. Event logs hold only the driver's, when enabled.
    ExecutorMetricsUpdate = ["SparkListenerExecutorMetricsUpdate"],
    /// A resource profile was defined.
    ResourceProfileAdded = ["SparkListenerResourceProfileAdded"],
    /// An executor was excluded for the whole application.
    ExecutorExcluded = ["org.apache.spark.scheduler.SparkListenerExecutorExcluded", "org.apache.spark.scheduler.SparkListenerExecutorBlacklisted"],
    /// An executor was excluded for one stage.
    ExecutorExcludedForStage = ["org.apache.spark.scheduler.SparkListenerExecutorExcludedForStage", "org.apache.spark.scheduler.SparkListenerExecutorBlacklistedForStage"],
    /// An executor may be used again.
    ExecutorUnexcluded = ["org.apache.spark.scheduler.SparkListenerExecutorUnexcluded", "org.apache.spark.scheduler.SparkListenerExecutorUnblacklisted"],
    /// A host was excluded for the whole application.
    NodeExcluded = ["org.apache.spark.scheduler.SparkListenerNodeExcluded", "org.apache.spark.scheduler.SparkListenerNodeBlacklisted"],
    /// A host was excluded for one stage.
    NodeExcludedForStage = ["org.apache.spark.scheduler.SparkListenerNodeExcludedForStage", "org.apache.spark.scheduler.SparkListenerNodeBlacklistedForStage"],
    /// A host may be used again.
    NodeUnexcluded = ["org.apache.spark.scheduler.SparkListenerNodeUnexcluded", "org.apache.spark.scheduler.SparkListenerNodeUnblacklisted"],
    /// A block manager registered.
    BlockManagerAdded = ["SparkListenerBlockManagerAdded"],
    /// A block manager is gone.
    BlockManagerRemoved = ["SparkListenerBlockManagerRemoved"],
    /// A block was stored, moved or dropped. In event logs only when enabled.
    BlockUpdated = ["SparkListenerBlockUpdated"],
    /// An RDD was unpersisted.
    UnpersistRdd = ["SparkListenerUnpersistRDD"],
    /// A SQL execution started.
    SqlExecutionStart = ["org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart"],
    /// A SQL execution ended.
    SqlExecutionEnd = ["org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd"],
    /// Adaptive execution changed a query's plan.
    SqlAdaptiveExecutionUpdate = ["org.apache.spark.sql.execution.ui.SparkListenerSQLAdaptiveExecutionUpdate"],
    /// Adaptive execution added metrics to a query.
    SqlAdaptiveMetricUpdates = ["org.apache.spark.sql.execution.ui.SparkListenerSQLAdaptiveSQLMetricUpdates"],
    /// The driver updated SQL metrics.
    DriverAccumUpdates = ["org.apache.spark.sql.execution.ui.SparkListenerDriverAccumUpdates"],
    /// A streaming query started.
    QueryStarted = ["org.apache.spark.sql.streaming.StreamingQueryListener$QueryStartedEvent"],
    /// A streaming query finished a batch.
    QueryProgress = ["org.apache.spark.sql.streaming.StreamingQueryListener$QueryProgressEvent"],
    /// A streaming query is waiting for data.
    QueryIdle = ["org.apache.spark.sql.streaming.StreamingQueryListener$QueryIdleEvent"],
    /// A streaming query stopped.
    QueryTerminated = ["org.apache.spark.sql.streaming.StreamingQueryListener$QueryTerminatedEvent"],
}

impl EventData {
    /// The record's `time`, if it has such a field.
    pub(crate) fn time_field(&self) -> Option<i64> {
        match self {
            Self::ApplicationStart(record) => Some(record.time),
            Self::ApplicationEnd(record) => Some(record.time),
            Self::ExecutorAdded(record) => Some(record.time),
            Self::ExecutorRemoved(record) => Some(record.time),
            Self::ExecutorExcluded(record) => Some(record.time),
            Self::ExecutorExcludedForStage(record) => Some(record.time),
            Self::ExecutorUnexcluded(record) => Some(record.time),
            Self::NodeExcluded(record) => Some(record.time),
            Self::NodeExcludedForStage(record) => Some(record.time),
            Self::NodeUnexcluded(record) => Some(record.time),
            Self::SqlExecutionStart(record) => Some(record.time),
            Self::SqlExecutionEnd(record) => Some(record.time),
            Self::BlockManagerAdded(record) => Some(record.time),
            Self::BlockManagerRemoved(record) => Some(record.time),
            Self::JobStart(record) => Some(record.time),
            Self::JobEnd(record) => Some(record.time),
            _ => None,
        }
    }
}

/// How close a task ran to its data.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(enum))]
#[repr(u8)]
pub enum TaskLocality {
    /// In the same executor.
    #[cfg_attr(feature = "component", component(name = "process-local"))]
    ProcessLocal,
    /// On the same host.
    #[cfg_attr(feature = "component", component(name = "node-local"))]
    NodeLocal,
    /// Its data had no place.
    #[cfg_attr(feature = "component", component(name = "no-pref"))]
    NoPref,
    /// In the same rack.
    #[cfg_attr(feature = "component", component(name = "rack-local"))]
    RackLocal,
    /// Anywhere else.
    #[cfg_attr(feature = "component", component(name = "any"))]
    Any,
    /// A value that only the event's JSON tells.
    #[default]
    #[cfg_attr(feature = "component", component(name = "other"))]
    Other,
}

json_enum! {
    TaskLocality:
    ProcessLocal = "PROCESS_LOCAL",
    NodeLocal = "NODE_LOCAL",
    NoPref = "NO_PREF",
    RackLocal = "RACK_LOCAL",
    Any = "ANY",
    Other = "OTHER",
}

/// What a task produces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(enum))]
#[repr(u8)]
pub enum TaskType {
    /// Shuffle output for a later stage.
    #[cfg_attr(feature = "component", component(name = "shuffle-map-task"))]
    ShuffleMapTask,
    /// A result for the driver.
    #[cfg_attr(feature = "component", component(name = "result-task"))]
    ResultTask,
    /// A value that only the event's JSON tells.
    #[default]
    #[cfg_attr(feature = "component", component(name = "other"))]
    Other,
}

json_enum! {
    TaskType:
    ShuffleMapTask = "ShuffleMapTask",
    ResultTask = "ResultTask",
    Other = "Other",
}

/// Any event. Its content is in its JSON.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct SparkEvent {
    /// The value of `Event` in its JSON, such as `SparkListenerLogStart`.
    pub name: String,
}

/// How many events were lost since the last such notice.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct EventsDropped {
    /// Events about single tasks, blocks and heartbeats, which are the first to go.
    #[cfg_attr(feature = "component", component(name = "task-events"))]
    pub task_events: u64,
    /// All other events.
    #[cfg_attr(feature = "component", component(name = "other-events"))]
    pub other_events: u64,
}

/// An accumulator's state. Task metrics and SQL metrics are accumulators too.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct Accumulable {
    /// The accumulator's id, which SQL plan metrics refer to.
    pub id: i64,
    /// Its name.
    pub name: Option<String>,
    /// What one task added, if it is a whole number. Spark writes SQL metrics as text; they
    /// are numbers here.
    pub update: Option<i64>,
    /// What one task added, if it is anything else.
    #[cfg_attr(feature = "component", component(name = "update-text"))]
    pub update_text: Option<String>,
    /// The total so far, if it is a whole number.
    pub value: Option<i64>,
    /// The total so far, if it is anything else.
    #[cfg_attr(feature = "component", component(name = "value-text"))]
    pub value_text: Option<String>,
    /// Whether Spark made it for its own use.
    pub internal: bool,
    /// Whether failed tasks add to it.
    #[cfg_attr(feature = "component", component(name = "count-failed-values"))]
    pub count_failed_values: bool,
    /// `sql` for a SQL metric.
    pub metadata: Option<String>,
}

/// The application started.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct ApplicationStart {
    /// The application's name.
    #[cfg_attr(feature = "component", component(name = "app-name"))]
    pub app_name: String,
    /// Its id.
    #[cfg_attr(feature = "component", component(name = "app-id"))]
    pub app_id: Option<String>,
    /// Its attempt, where the cluster manager retries applications.
    #[cfg_attr(feature = "component", component(name = "app-attempt-id"))]
    pub app_attempt_id: Option<String>,
    /// When it happened, in milliseconds since the Unix epoch.
    pub time: i64,
    /// The user that it runs as.
    #[cfg_attr(feature = "component", component(name = "spark-user"))]
    pub spark_user: String,
    /// The URLs of the driver's logs, by name.
    #[cfg_attr(feature = "component", component(name = "driver-logs"))]
    pub driver_logs: Vec<(String, String)>,
    /// What the cluster manager says of the driver.
    #[cfg_attr(feature = "component", component(name = "driver-attributes"))]
    pub driver_attributes: Vec<(String, String)>,
}

json_record! {
    ApplicationStart:
    app_name = "App Name",
    app_id = "App ID",
    app_attempt_id = "App Attempt ID",
    time = "Timestamp",
    spark_user = "User",
    driver_logs = "Driver Logs",
    driver_attributes = "Driver Attributes",
}

/// The application ended.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct ApplicationEnd {
    /// When it happened, in milliseconds since the Unix epoch.
    pub time: i64,
    /// Its exit code, from Spark 4.
    #[cfg_attr(feature = "component", component(name = "exit-code"))]
    pub exit_code: Option<i32>,
}

json_record! {
    ApplicationEnd:
    time = "Timestamp",
    exit_code = "ExitCode",
}

/// The application's environment. Its properties are parts.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct EnvironmentUpdate {
    /// The Java and Scala versions, and Java's home.
    #[cfg_attr(feature = "component", component(name = "jvm-information"))]
    pub jvm_information: Vec<(String, String)>,
}

json_record! {
    EnvironmentUpdate:
    jvm_information = "JVM Information",
}

impl EnvironmentUpdate {
    /// Spark's configuration.
    pub const SPARK_PROPERTIES: crate::Part<Vec<(String, String)>> =
        crate::Part::new(&["Spark Properties"], crate::json::read_at);
}

impl EnvironmentUpdate {
    /// Hadoop's configuration.
    pub const HADOOP_PROPERTIES: crate::Part<Vec<(String, String)>> =
        crate::Part::new(&["Hadoop Properties"], crate::json::read_at);
}

impl EnvironmentUpdate {
    /// The JVM's system properties.
    pub const SYSTEM_PROPERTIES: crate::Part<Vec<(String, String)>> =
        crate::Part::new(&["System Properties"], crate::json::read_at);
}

impl EnvironmentUpdate {
    /// The metrics system's configuration.
    pub const METRICS_PROPERTIES: crate::Part<Vec<(String, String)>> =
        crate::Part::new(&["Metrics Properties"], crate::json::read_at);
}

impl EnvironmentUpdate {
    /// Each entry of the class path, with where it came from.
    pub const CLASSPATH_ENTRIES: crate::Part<Vec<(String, String)>> =
        crate::Part::new(&["Classpath Entries"], crate::json::read_at);
}

/// The devices of one kind that an executor has.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct ResourceInformation {
    /// The kind, such as `gpu`.
    pub name: String,
    /// One address for each device.
    pub addresses: Vec<String>,
}

json_record! {
    ResourceInformation:
    name = "name",
    addresses = "addresses",
}

/// An executor.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct ExecutorInfo {
    /// Its host.
    pub host: String,
    /// How many cores it has.
    #[cfg_attr(feature = "component", component(name = "total-cores"))]
    pub total_cores: i32,
    /// The URLs of its logs, by name.
    #[cfg_attr(feature = "component", component(name = "log-urls"))]
    pub log_urls: Vec<(String, String)>,
    /// What the cluster manager says of it.
    pub attributes: Vec<(String, String)>,
    /// Its devices, by kind.
    pub resources: Vec<(String, ResourceInformation)>,
    /// Its resource profile.
    #[cfg_attr(feature = "component", component(name = "resource-profile-id"))]
    pub resource_profile_id: i32,
    /// When it registered, in milliseconds since the Unix epoch.
    #[cfg_attr(feature = "component", component(name = "registration-time"))]
    pub registration_time: Option<i64>,
    /// When it was asked for, in milliseconds since the Unix epoch.
    #[cfg_attr(feature = "component", component(name = "request-time"))]
    pub request_time: Option<i64>,
}

json_record! {
    ExecutorInfo:
    host = "Host",
    total_cores = "Total Cores",
    log_urls = "Log Urls",
    attributes = "Attributes",
    resources = "Resources",
    resource_profile_id = "Resource Profile Id" or 0,
    registration_time = "Registration Time",
    request_time = "Request Time",
}

/// An executor registered with the driver.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct ExecutorAdded {
    /// When it happened, in milliseconds since the Unix epoch.
    pub time: i64,
    /// The executor's id.
    #[cfg_attr(feature = "component", component(name = "executor-id"))]
    pub executor_id: String,
    /// The executor.
    #[cfg_attr(feature = "component", component(name = "executor-info"))]
    pub executor_info: ExecutorInfo,
}

json_record! {
    ExecutorAdded:
    time = "Timestamp",
    executor_id = "Executor ID",
    executor_info = "Executor Info",
}

/// An executor is gone.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct ExecutorRemoved {
    /// When it happened, in milliseconds since the Unix epoch.
    pub time: i64,
    /// The executor's id.
    #[cfg_attr(feature = "component", component(name = "executor-id"))]
    pub executor_id: String,
    /// Why.
    pub reason: String,
}

json_record! {
    ExecutorRemoved:
    time = "Timestamp",
    executor_id = "Executor ID",
    reason = "Removed Reason",
}

/// An executor's peaks for one stage since its last heartbeat.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct StagePeaks {
    /// The stage's id; -1 for the driver.
    #[cfg_attr(feature = "component", component(name = "stage-id"))]
    pub stage_id: i32,
    /// The stage's attempt, from 0; -1 for the driver.
    #[cfg_attr(feature = "component", component(name = "stage-attempt-id"))]
    pub stage_attempt_id: i32,
    /// Peaks by name: memory in bytes, times in milliseconds.
    #[cfg_attr(feature = "component", component(name = "executor-metrics"))]
    pub executor_metrics: Vec<(String, i64)>,
}

json_record! {
    StagePeaks:
    stage_id = "Stage ID",
    stage_attempt_id = "Stage Attempt ID" or 0,
    executor_metrics = "Executor Metrics",
}

/// The accumulators of a task that is still running.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct TaskAccumulables {
    /// The task attempt's id.
    #[cfg_attr(feature = "component", component(name = "task-id"))]
    pub task_id: i64,
    /// The stage's id.
    #[cfg_attr(feature = "component", component(name = "stage-id"))]
    pub stage_id: i32,
    /// The stage's attempt, from 0.
    #[cfg_attr(feature = "component", component(name = "stage-attempt-id"))]
    pub stage_attempt_id: i32,
    /// Its accumulators.
    pub accumulables: Vec<Accumulable>,
}

json_record! {
    TaskAccumulables:
    task_id = "Task ID",
    stage_id = "Stage ID",
    stage_attempt_id = "Stage Attempt ID" or 0,
    accumulables = "Accumulator Updates",
}

/// An executor's heartbeat.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct ExecutorMetricsUpdate {
    /// The executor's id.
    #[cfg_attr(feature = "component", component(name = "executor-id"))]
    pub executor_id: String,
    /// Its peaks, by stage.
    #[cfg_attr(feature = "component", component(name = "executor-updates"))]
    pub executor_updates: Vec<StagePeaks>,
}

json_record! {
    ExecutorMetricsUpdate:
    executor_id = "Executor ID",
    executor_updates = "Executor Metrics Updated",
}

impl ExecutorMetricsUpdate {
    /// The accumulators of the executor's running tasks.
    pub const TASK_UPDATES: crate::Part<Vec<TaskAccumulables>> =
        crate::Part::new(&["Metrics Updated"], crate::json::read_at);
}

/// What each executor asks for, of one resource.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct ExecutorResourceRequest {
    /// How much: mebibytes for memory, else a count.
    pub amount: i64,
    /// The script that finds the devices.
    #[cfg_attr(feature = "component", component(name = "discovery-script"))]
    pub discovery_script: String,
    /// The devices' vendor, on Kubernetes.
    pub vendor: String,
}

json_record! {
    ExecutorResourceRequest:
    amount = "Amount",
    discovery_script = "Discovery Script" or Default::default(),
    vendor = "Vendor" or Default::default(),
}

/// What each task asks for, of one resource.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct TaskResourceRequest {
    /// How many; a fraction when tasks share a device.
    pub amount: f64,
}

json_record! {
    TaskResourceRequest:
    amount = "Amount",
}

/// A resource profile was defined.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct ResourceProfileAdded {
    /// The profile's id.
    #[cfg_attr(feature = "component", component(name = "resource-profile-id"))]
    pub resource_profile_id: i32,
    /// What executors ask for, by resource.
    #[cfg_attr(feature = "component", component(name = "executor-resources"))]
    pub executor_resources: Vec<(String, ExecutorResourceRequest)>,
    /// What tasks ask for, by resource.
    #[cfg_attr(feature = "component", component(name = "task-resources"))]
    pub task_resources: Vec<(String, TaskResourceRequest)>,
}

json_record! {
    ResourceProfileAdded:
    resource_profile_id = "Resource Profile Id",
    executor_resources = "Executor Resource Requests",
    task_resources = "Task Resource Requests",
}

/// An executor was excluded for the whole application.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct ExecutorExcluded {
    /// When it happened, in milliseconds since the Unix epoch.
    pub time: i64,
    /// The executor's id.
    #[cfg_attr(feature = "component", component(name = "executor-id"))]
    pub executor_id: String,
    /// How many tasks failed on it.
    #[cfg_attr(feature = "component", component(name = "task-failures"))]
    pub task_failures: i32,
}

json_record! {
    ExecutorExcluded:
    time = "time",
    executor_id = "executorId",
    task_failures = "taskFailures" or 0,
}

/// An executor was excluded for one stage.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct ExecutorExcludedForStage {
    /// When it happened, in milliseconds since the Unix epoch.
    pub time: i64,
    /// The executor's id.
    #[cfg_attr(feature = "component", component(name = "executor-id"))]
    pub executor_id: String,
    /// How many tasks failed on it.
    #[cfg_attr(feature = "component", component(name = "task-failures"))]
    pub task_failures: i32,
    /// The stage's id.
    #[cfg_attr(feature = "component", component(name = "stage-id"))]
    pub stage_id: i32,
    /// The stage's attempt, from 0.
    #[cfg_attr(feature = "component", component(name = "stage-attempt-id"))]
    pub stage_attempt_id: i32,
}

json_record! {
    ExecutorExcludedForStage:
    time = "time",
    executor_id = "executorId",
    task_failures = "taskFailures" or 0,
    stage_id = "stageId",
    stage_attempt_id = "stageAttemptId" or 0,
}

/// An executor may be used again.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct ExecutorUnexcluded {
    /// When it happened, in milliseconds since the Unix epoch.
    pub time: i64,
    /// The executor's id.
    #[cfg_attr(feature = "component", component(name = "executor-id"))]
    pub executor_id: String,
}

json_record! {
    ExecutorUnexcluded:
    time = "time",
    executor_id = "executorId",
}

/// A host was excluded for the whole application.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct NodeExcluded {
    /// When it happened, in milliseconds since the Unix epoch.
    pub time: i64,
    /// The host's name.
    #[cfg_attr(feature = "component", component(name = "host-id"))]
    pub host_id: String,
    /// How many of its executors were excluded.
    #[cfg_attr(feature = "component", component(name = "executor-failures"))]
    pub executor_failures: i32,
}

json_record! {
    NodeExcluded:
    time = "time",
    host_id = "hostId",
    executor_failures = "executorFailures" or 0,
}

/// A host was excluded for one stage.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct NodeExcludedForStage {
    /// When it happened, in milliseconds since the Unix epoch.
    pub time: i64,
    /// The host's name.
    #[cfg_attr(feature = "component", component(name = "host-id"))]
    pub host_id: String,
    /// How many of its executors were excluded.
    #[cfg_attr(feature = "component", component(name = "executor-failures"))]
    pub executor_failures: i32,
    /// The stage's id.
    #[cfg_attr(feature = "component", component(name = "stage-id"))]
    pub stage_id: i32,
    /// The stage's attempt, from 0.
    #[cfg_attr(feature = "component", component(name = "stage-attempt-id"))]
    pub stage_attempt_id: i32,
}

json_record! {
    NodeExcludedForStage:
    time = "time",
    host_id = "hostId",
    executor_failures = "executorFailures" or 0,
    stage_id = "stageId",
    stage_attempt_id = "stageAttemptId" or 0,
}

/// A host may be used again.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct NodeUnexcluded {
    /// When it happened, in milliseconds since the Unix epoch.
    pub time: i64,
    /// The host's name.
    #[cfg_attr(feature = "component", component(name = "host-id"))]
    pub host_id: String,
}

json_record! {
    NodeUnexcluded:
    time = "time",
    host_id = "hostId",
}

/// A metric of an operator. Its values come as accumulators.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct PlanMetric {
    /// Its name, such as `number of output rows`.
    pub name: String,
    /// The accumulator that carries its values.
    #[cfg_attr(feature = "component", component(name = "accumulator-id"))]
    pub accumulator_id: i64,
    /// `sum` (a count), `size` (bytes), `timing` (milliseconds), `nsTiming` (nanoseconds),
    /// `average`, or a data source's own.
    #[cfg_attr(feature = "component", component(name = "metric-type"))]
    pub metric_type: String,
}

json_record! {
    PlanMetric:
    name = "name",
    accumulator_id = "accumulatorId",
    metric_type = "metricType" or Default::default(),
}

/// An operator of a physical plan. A plan is a list of them: the root comes first, and
/// each node comes before its children.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct PlanNode {
    /// The operator's name, such as `HashAggregate`.
    pub name: String,
    /// The operator in one line. Spark cuts long lists here.
    #[cfg_attr(feature = "component", component(name = "simple-string"))]
    pub simple_string: String,
    /// The positions of its children in the list.
    pub children: Vec<u32>,
    /// What a scan says of its source, such as `Location`.
    pub metadata: Vec<(String, String)>,
    /// Its metrics.
    pub metrics: Vec<PlanMetric>,
}

/// A SQL execution started.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct SqlExecutionStart {
    /// The SQL execution's id.
    #[cfg_attr(feature = "component", component(name = "execution-id"))]
    pub execution_id: i64,
    /// The outermost execution that it is part of; its own id if there is none, and before
    /// Spark 3.4.
    #[cfg_attr(feature = "component", component(name = "root-execution-id"))]
    pub root_execution_id: i64,
    /// When it happened, in milliseconds since the Unix epoch.
    pub time: i64,
    /// The job description, or else the short call site.
    pub description: String,
    /// The long call site, a stack trace.
    pub details: String,
    /// Its job group, from Spark 4.
    #[cfg_attr(feature = "component", component(name = "job-group-id"))]
    pub job_group_id: Option<String>,
    /// Its job tags.
    #[cfg_attr(feature = "component", component(name = "job-tags"))]
    pub job_tags: Vec<String>,
}

json_record! {
    SqlExecutionStart:
    execution_id = "executionId",
    root_execution_id = "rootExecutionId" or -1,
    time = "time",
    description = "description" or Default::default(),
    details = "details" or Default::default(),
    job_group_id = "jobGroupId",
    job_tags = "jobTags",
}

impl SqlExecutionStart {
    /// The physical plan's operators.
    pub const PLAN: crate::Part<Vec<PlanNode>> =
        crate::Part::new(&["sparkPlanInfo"], crate::json::read_plan_at);
}

impl SqlExecutionStart {
    /// The physical plan as `explain` prints it.
    pub const PLAN_DESCRIPTION: crate::Part<String> =
        crate::Part::new(&["physicalPlanDescription"], crate::json::read_at);
}

impl SqlExecutionStart {
    /// The settings that differ from the application's.
    pub const MODIFIED_CONFIGS: crate::Part<Vec<(String, String)>> =
        crate::Part::new(&["modifiedConfigs"], crate::json::read_at);
}

/// A SQL execution ended.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct SqlExecutionEnd {
    /// The SQL execution's id.
    #[cfg_attr(feature = "component", component(name = "execution-id"))]
    pub execution_id: i64,
    /// When it happened, in milliseconds since the Unix epoch.
    pub time: i64,
    /// Why it failed; empty if it succeeded; none before Spark 3.4.
    #[cfg_attr(feature = "component", component(name = "error-message"))]
    pub error_message: Option<String>,
}

json_record! {
    SqlExecutionEnd:
    execution_id = "executionId",
    time = "time",
    error_message = "errorMessage",
}

/// Adaptive execution changed a query's plan.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct SqlAdaptiveExecutionUpdate {
    /// The SQL execution's id.
    #[cfg_attr(feature = "component", component(name = "execution-id"))]
    pub execution_id: i64,
}

json_record! {
    SqlAdaptiveExecutionUpdate:
    execution_id = "executionId",
}

impl SqlAdaptiveExecutionUpdate {
    /// The physical plan's operators.
    pub const PLAN: crate::Part<Vec<PlanNode>> =
        crate::Part::new(&["sparkPlanInfo"], crate::json::read_plan_at);
}

impl SqlAdaptiveExecutionUpdate {
    /// The physical plan as `explain` prints it.
    pub const PLAN_DESCRIPTION: crate::Part<String> =
        crate::Part::new(&["physicalPlanDescription"], crate::json::read_at);
}

/// Adaptive execution added metrics to a query.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct SqlAdaptiveMetricUpdates {
    /// The SQL execution's id.
    #[cfg_attr(feature = "component", component(name = "execution-id"))]
    pub execution_id: i64,
    /// The new metrics.
    pub metrics: Vec<PlanMetric>,
}

json_record! {
    SqlAdaptiveMetricUpdates:
    execution_id = "executionId",
    metrics = "sqlPlanMetrics",
}

/// The driver updated SQL metrics.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct DriverAccumUpdates {
    /// The SQL execution's id.
    #[cfg_attr(feature = "component", component(name = "execution-id"))]
    pub execution_id: i64,
    /// Pairs of an accumulator's id and its value.
    #[cfg_attr(feature = "component", component(name = "accum-updates"))]
    pub accum_updates: Vec<(i64, i64)>,
}

json_record! {
    DriverAccumUpdates:
    execution_id = "executionId",
    accum_updates = "accumUpdates",
}

/// A SQL execution from start to end, as a `QueryExecutionListener` sees it.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct QueryExecution {
    /// The SQL execution's id.
    #[cfg_attr(feature = "component", component(name = "execution-id"))]
    pub execution_id: i64,
    /// The outermost execution that it is part of, or else its own id.
    #[cfg_attr(feature = "component", component(name = "root-execution-id"))]
    pub root_execution_id: i64,
    /// The job description, or else the short call site.
    pub description: String,
    /// The long call site, a stack trace.
    pub details: String,
    /// When it started, in milliseconds since the Unix epoch.
    #[cfg_attr(feature = "component", component(name = "start-time"))]
    pub start_time: i64,
    /// When it ended, in milliseconds since the Unix epoch.
    #[cfg_attr(feature = "component", component(name = "end-time"))]
    pub end_time: i64,
    /// How long it took, in nanoseconds. From a log, it is exact to the millisecond.
    #[cfg_attr(feature = "component", component(name = "duration-ns"))]
    pub duration_ns: i64,
    /// The action, such as `collect`. Only a live driver sends it.
    #[cfg_attr(feature = "component", component(name = "function-name"))]
    pub function_name: Option<String>,
    /// Why it failed, if it did.
    #[cfg_attr(feature = "component", component(name = "error-message"))]
    pub error_message: Option<String>,
    /// Whether success or failure was inferred from its jobs, as it must be before Spark
    /// 3.4.
    #[cfg_attr(feature = "component", component(name = "outcome-inferred"))]
    pub outcome_inferred: bool,
}

/// Names the block store of an executor or of the driver.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct BlockManagerId {
    /// The executor's id; `driver` for the driver, or `<driver>` in Spark 1.2.
    #[cfg_attr(feature = "component", component(name = "executor-id"))]
    pub executor_id: String,
    /// Its host.
    pub host: String,
    /// Its port.
    pub port: i32,
}

json_record! {
    BlockManagerId:
    executor_id = "Executor ID",
    host = "Host",
    port = "Port",
}

/// Where and how data is stored.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct StorageLevel {
    /// On disk.
    #[cfg_attr(feature = "component", component(name = "use-disk"))]
    pub use_disk: bool,
    /// In memory.
    #[cfg_attr(feature = "component", component(name = "use-memory"))]
    pub use_memory: bool,
    /// In memory outside the JVM's heap.
    #[cfg_attr(feature = "component", component(name = "use-off-heap"))]
    pub use_off_heap: bool,
    /// As objects, not bytes.
    pub deserialized: bool,
    /// In how many copies.
    pub replication: i32,
}

json_record! {
    StorageLevel:
    use_disk = "Use Disk",
    use_memory = "Use Memory",
    use_off_heap = "Use Off Heap" or false,
    deserialized = "Deserialized",
    replication = "Replication",
}

/// An RDD.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct RddInfo {
    /// The RDD's id.
    pub id: i32,
    /// Its name.
    pub name: String,
    /// The operation that made it, as JSON.
    pub scope: Option<String>,
    /// The place in the code that made it.
    #[cfg_attr(feature = "component", component(name = "call-site"))]
    pub call_site: String,
    /// The RDDs that it is computed from.
    #[cfg_attr(feature = "component", component(name = "parent-ids"))]
    pub parent_ids: Vec<i32>,
    /// How it is to be stored.
    #[cfg_attr(feature = "component", component(name = "storage-level"))]
    pub storage_level: StorageLevel,
    /// Whether it runs in barrier mode.
    pub barrier: bool,
    /// How many partitions it has.
    #[cfg_attr(feature = "component", component(name = "num-partitions"))]
    pub num_partitions: i32,
    /// How many of them are stored.
    #[cfg_attr(feature = "component", component(name = "num-cached-partitions"))]
    pub num_cached_partitions: i32,
    /// Bytes stored in memory.
    #[cfg_attr(feature = "component", component(name = "memory-size"))]
    pub memory_size: i64,
    /// Bytes stored on disk.
    #[cfg_attr(feature = "component", component(name = "disk-size"))]
    pub disk_size: i64,
}

json_record! {
    RddInfo:
    id = "RDD ID",
    name = "Name",
    scope = "Scope",
    call_site = "Callsite" or Default::default(),
    parent_ids = "Parent IDs",
    storage_level = "Storage Level",
    barrier = "Barrier" or false,
    num_partitions = "Number of Partitions",
    num_cached_partitions = "Number of Cached Partitions" or 0,
    memory_size = "Memory Size" or 0,
    disk_size = "Disk Size" or 0,
}

/// A block manager registered.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct BlockManagerAdded {
    /// When it happened, in milliseconds since the Unix epoch.
    pub time: i64,
    /// The block manager.
    #[cfg_attr(feature = "component", component(name = "block-manager-id"))]
    pub block_manager_id: Option<BlockManagerId>,
    /// Bytes of memory that it may use for storage.
    #[cfg_attr(feature = "component", component(name = "max-memory"))]
    pub max_memory: i64,
    /// Those on the JVM's heap, in bytes.
    #[cfg_attr(feature = "component", component(name = "max-on-heap-memory"))]
    pub max_on_heap_memory: Option<i64>,
    /// Those outside it, in bytes.
    #[cfg_attr(feature = "component", component(name = "max-off-heap-memory"))]
    pub max_off_heap_memory: Option<i64>,
}

json_record! {
    BlockManagerAdded:
    time = "Timestamp" or -1,
    block_manager_id = "Block Manager ID",
    max_memory = "Maximum Memory",
    max_on_heap_memory = "Maximum Onheap Memory",
    max_off_heap_memory = "Maximum Offheap Memory",
}

/// A block manager is gone.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct BlockManagerRemoved {
    /// When it happened, in milliseconds since the Unix epoch.
    pub time: i64,
    /// The block manager.
    #[cfg_attr(feature = "component", component(name = "block-manager-id"))]
    pub block_manager_id: Option<BlockManagerId>,
}

json_record! {
    BlockManagerRemoved:
    time = "Timestamp" or -1,
    block_manager_id = "Block Manager ID",
}

/// A block's new state.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct BlockUpdatedInfo {
    /// The block manager.
    #[cfg_attr(feature = "component", component(name = "block-manager-id"))]
    pub block_manager_id: Option<BlockManagerId>,
    /// The block, such as `rdd_4_0` or `broadcast_2_piece0`.
    #[cfg_attr(feature = "component", component(name = "block-id"))]
    pub block_id: String,
    /// How it is stored now; nowhere if it was dropped.
    #[cfg_attr(feature = "component", component(name = "storage-level"))]
    pub storage_level: StorageLevel,
    /// Its bytes in memory.
    #[cfg_attr(feature = "component", component(name = "memory-size"))]
    pub memory_size: i64,
    /// Its bytes on disk.
    #[cfg_attr(feature = "component", component(name = "disk-size"))]
    pub disk_size: i64,
}

json_record! {
    BlockUpdatedInfo:
    block_manager_id = "Block Manager ID",
    block_id = "Block ID",
    storage_level = "Storage Level",
    memory_size = "Memory Size",
    disk_size = "Disk Size",
}

/// A block was stored, moved or dropped.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct BlockUpdated {
    /// The block.
    #[cfg_attr(feature = "component", component(name = "block-updated-info"))]
    pub block_updated_info: BlockUpdatedInfo,
}

json_record! {
    BlockUpdated:
    block_updated_info = "Block Updated Info",
}

/// An RDD was unpersisted.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct UnpersistRdd {
    /// The RDD's id.
    #[cfg_attr(feature = "component", component(name = "rdd-id"))]
    pub rdd_id: i32,
}

json_record! {
    UnpersistRdd:
    rdd_id = "RDD ID",
}

/// One attempt of a stage.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct StageInfo {
    /// The stage's id.
    #[cfg_attr(feature = "component", component(name = "stage-id"))]
    pub stage_id: i32,
    /// The stage's attempt, from 0.
    #[cfg_attr(feature = "component", component(name = "stage-attempt-id"))]
    pub stage_attempt_id: i32,
    /// Its short call site, such as `count at job.py:12`.
    pub name: String,
    /// How many tasks it has.
    #[cfg_attr(feature = "component", component(name = "num-tasks"))]
    pub num_tasks: i32,
    /// The stages that it reads from.
    #[cfg_attr(feature = "component", component(name = "parent-ids"))]
    pub parent_ids: Vec<i32>,
    /// Its long call site, a stack trace.
    pub details: String,
    /// When it was submitted, in milliseconds since the Unix epoch.
    #[cfg_attr(feature = "component", component(name = "submission-time"))]
    pub submission_time: Option<i64>,
    /// When it ended, in milliseconds since the Unix epoch.
    #[cfg_attr(feature = "component", component(name = "completion-time"))]
    pub completion_time: Option<i64>,
    /// Why it failed, if it did.
    #[cfg_attr(feature = "component", component(name = "failure-reason"))]
    pub failure_reason: Option<String>,
    /// The resource profile that it runs under.
    #[cfg_attr(feature = "component", component(name = "resource-profile-id"))]
    pub resource_profile_id: i32,
    /// Whether it uses push-based shuffle.
    #[cfg_attr(feature = "component", component(name = "shuffle-push-enabled"))]
    pub shuffle_push_enabled: bool,
    /// How many mergers it pushes to.
    #[cfg_attr(feature = "component", component(name = "shuffle-push-mergers-count"))]
    pub shuffle_push_mergers_count: i32,
}

json_record! {
    StageInfo:
    stage_id = "Stage ID",
    stage_attempt_id = "Stage Attempt ID" or 0,
    name = "Stage Name",
    num_tasks = "Number of Tasks",
    parent_ids = "Parent IDs",
    details = "Details" or Default::default(),
    submission_time = "Submission Time",
    completion_time = "Completion Time",
    failure_reason = "Failure Reason",
    resource_profile_id = "Resource Profile Id" or 0,
    shuffle_push_enabled = "Shuffle Push Enabled" or false,
    shuffle_push_mergers_count = "Shuffle Push Mergers Count" or 0,
}

/// The RDDs of one of a job's stages.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct StageRdds {
    /// The stage's id.
    #[cfg_attr(feature = "component", component(name = "stage-id"))]
    pub stage_id: i32,
    /// Its RDDs.
    #[cfg_attr(feature = "component", component(name = "rdd-infos"))]
    pub rdd_infos: Vec<RddInfo>,
}

json_record! {
    StageRdds:
    stage_id = "Stage ID",
    rdd_infos = "RDD Info",
}

/// A job started.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct JobStart {
    /// The job's id.
    #[cfg_attr(feature = "component", component(name = "job-id"))]
    pub job_id: i32,
    /// When it was submitted, in milliseconds since the Unix epoch.
    pub time: i64,
    /// The ids of all its stages, with those that will be skipped.
    #[cfg_attr(feature = "component", component(name = "stage-ids"))]
    pub stage_ids: Vec<i32>,
    /// Those stages.
    #[cfg_attr(feature = "component", component(name = "stage-infos"))]
    pub stage_infos: Vec<StageInfo>,
}

json_record! {
    JobStart:
    job_id = "Job ID",
    time = "Submission Time" or -1,
    stage_ids = "Stage IDs",
    stage_infos = "Stage Infos",
}

impl JobStart {
    /// The job's properties, such as `spark.jobGroup.id`.
    pub const PROPERTIES: crate::Part<Vec<(String, String)>> =
        crate::Part::new(&["Properties"], crate::json::read_at);
}

impl JobStart {
    /// The RDDs of each of the job's stages.
    pub const STAGE_RDDS: crate::Part<Vec<StageRdds>> =
        crate::Part::new(&["Stage Infos"], crate::json::read_at);
}

/// How a job ended.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct JobResult {
    /// Whether it succeeded. A cancelled job did not.
    pub succeeded: bool,
    /// Why it failed, if it did.
    #[cfg_attr(feature = "component", component(name = "error-message"))]
    pub error_message: Option<String>,
}

/// A job ended.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct JobEnd {
    /// The job's id.
    #[cfg_attr(feature = "component", component(name = "job-id"))]
    pub job_id: i32,
    /// When it ended, in milliseconds since the Unix epoch.
    pub time: i64,
    /// How it ended.
    #[cfg_attr(feature = "component", component(name = "job-result"))]
    pub job_result: JobResult,
}

json_record! {
    JobEnd:
    job_id = "Job ID",
    time = "Completion Time" or -1,
    job_result = "Job Result",
}

/// A stage attempt was submitted.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct StageSubmitted {
    /// The stage.
    #[cfg_attr(feature = "component", component(name = "stage-info"))]
    pub stage_info: StageInfo,
}

json_record! {
    StageSubmitted:
    stage_info = "Stage Info",
}

impl StageSubmitted {
    /// The properties of the stage's job.
    pub const PROPERTIES: crate::Part<Vec<(String, String)>> =
        crate::Part::new(&["Properties"], crate::json::read_at);
}

impl StageSubmitted {
    /// The stage's RDDs.
    pub const RDD_INFOS: crate::Part<Vec<RddInfo>> =
        crate::Part::new(&["Stage Info", "RDD Info"], crate::json::read_at);
}

/// A stage attempt succeeded or failed.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct StageCompleted {
    /// The stage.
    #[cfg_attr(feature = "component", component(name = "stage-info"))]
    pub stage_info: StageInfo,
}

json_record! {
    StageCompleted:
    stage_info = "Stage Info",
}

impl StageCompleted {
    /// The stage's RDDs.
    pub const RDD_INFOS: crate::Part<Vec<RddInfo>> =
        crate::Part::new(&["Stage Info", "RDD Info"], crate::json::read_at);
}

impl StageCompleted {
    /// The stage's accumulators.
    pub const ACCUMULABLES: crate::Part<Vec<Accumulable>> =
        crate::Part::new(&["Stage Info", "Accumulables"], crate::json::read_at);
}

/// An executor's peaks during a stage.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct StageExecutorMetrics {
    /// The executor's id.
    #[cfg_attr(feature = "component", component(name = "executor-id"))]
    pub executor_id: String,
    /// The stage's id.
    #[cfg_attr(feature = "component", component(name = "stage-id"))]
    pub stage_id: i32,
    /// The stage's attempt, from 0.
    #[cfg_attr(feature = "component", component(name = "stage-attempt-id"))]
    pub stage_attempt_id: i32,
    /// Peaks by name: memory in bytes, times in milliseconds.
    #[cfg_attr(feature = "component", component(name = "executor-metrics"))]
    pub executor_metrics: Vec<(String, i64)>,
}

json_record! {
    StageExecutorMetrics:
    executor_id = "Executor ID",
    stage_id = "Stage ID",
    stage_attempt_id = "Stage Attempt ID" or 0,
    executor_metrics = "Executor Metrics",
}

/// Exclusions left a stage with no executor to run on.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct UnschedulableTaskSetAdded {
    /// The stage's id.
    #[cfg_attr(feature = "component", component(name = "stage-id"))]
    pub stage_id: i32,
    /// The stage's attempt, from 0.
    #[cfg_attr(feature = "component", component(name = "stage-attempt-id"))]
    pub stage_attempt_id: i32,
}

json_record! {
    UnschedulableTaskSetAdded:
    stage_id = "stageId",
    stage_attempt_id = "stageAttemptId" or 0,
}

/// A stage that had no executor to run on can run again.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct UnschedulableTaskSetRemoved {
    /// The stage's id.
    #[cfg_attr(feature = "component", component(name = "stage-id"))]
    pub stage_id: i32,
    /// The stage's attempt, from 0.
    #[cfg_attr(feature = "component", component(name = "stage-attempt-id"))]
    pub stage_attempt_id: i32,
}

json_record! {
    UnschedulableTaskSetRemoved:
    stage_id = "stageId",
    stage_attempt_id = "stageAttemptId" or 0,
}

/// What a stateful operator did in a batch.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct StateOperatorProgress {
    /// The operator.
    #[cfg_attr(feature = "component", component(name = "operator-name"))]
    pub operator_name: String,
    /// Rows in its state.
    #[cfg_attr(feature = "component", component(name = "num-rows-total"))]
    pub num_rows_total: i64,
    /// Rows that the batch updated.
    #[cfg_attr(feature = "component", component(name = "num-rows-updated"))]
    pub num_rows_updated: i64,
    /// Rows that the batch removed.
    #[cfg_attr(feature = "component", component(name = "num-rows-removed"))]
    pub num_rows_removed: i64,
    /// Rows that came too late.
    #[cfg_attr(
        feature = "component",
        component(name = "num-rows-dropped-by-watermark")
    )]
    pub num_rows_dropped_by_watermark: i64,
    /// Bytes of memory that its state takes.
    #[cfg_attr(feature = "component", component(name = "memory-used-bytes"))]
    pub memory_used_bytes: i64,
    /// Milliseconds spent committing its state.
    #[cfg_attr(feature = "component", component(name = "commit-time"))]
    pub commit_time: i64,
    /// The state store's own metrics.
    #[cfg_attr(feature = "component", component(name = "custom-metrics"))]
    pub custom_metrics: Vec<(String, i64)>,
}

json_record! {
    StateOperatorProgress:
    operator_name = "operatorName" or Default::default(),
    num_rows_total = "numRowsTotal" or 0,
    num_rows_updated = "numRowsUpdated" or 0,
    num_rows_removed = "numRowsRemoved" or 0,
    num_rows_dropped_by_watermark = "numRowsDroppedByWatermark" or 0,
    memory_used_bytes = "memoryUsedBytes" or 0,
    commit_time = "commitTimeMs" or 0,
    custom_metrics = "customMetrics",
}

/// What a batch read from one source.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct SourceProgress {
    /// The source.
    pub description: String,
    /// Where the batch began, as JSON.
    #[cfg_attr(feature = "component", component(name = "start-offset"))]
    pub start_offset: Option<String>,
    /// Where it ended, as JSON.
    #[cfg_attr(feature = "component", component(name = "end-offset"))]
    pub end_offset: Option<String>,
    /// The newest offset available, as JSON.
    #[cfg_attr(feature = "component", component(name = "latest-offset"))]
    pub latest_offset: Option<String>,
    /// Rows read.
    #[cfg_attr(feature = "component", component(name = "num-input-rows"))]
    pub num_input_rows: i64,
    /// How fast rows arrived; NaN if unknown.
    #[cfg_attr(feature = "component", component(name = "input-rows-per-second"))]
    pub input_rows_per_second: f64,
    /// How fast they were processed; NaN if unknown.
    #[cfg_attr(feature = "component", component(name = "processed-rows-per-second"))]
    pub processed_rows_per_second: f64,
    /// The source's own metrics.
    pub metrics: Vec<(String, String)>,
}

json_record! {
    SourceProgress:
    description = "description" or Default::default(),
    start_offset = "startOffset",
    end_offset = "endOffset",
    latest_offset = "latestOffset",
    num_input_rows = "numInputRows" or 0,
    input_rows_per_second = "inputRowsPerSecond" or 0.0,
    processed_rows_per_second = "processedRowsPerSecond" or 0.0,
    metrics = "metrics",
}

/// What a batch wrote.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct SinkProgress {
    /// The sink.
    pub description: String,
    /// Rows written; -1 if unknown.
    #[cfg_attr(feature = "component", component(name = "num-output-rows"))]
    pub num_output_rows: i64,
    /// The sink's own metrics.
    pub metrics: Vec<(String, String)>,
}

json_record! {
    SinkProgress:
    description = "description" or Default::default(),
    num_output_rows = "numOutputRows" or -1,
    metrics = "metrics",
}

/// One batch of a streaming query.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct BatchProgress {
    /// The query's id, which survives restarts.
    pub id: String,
    /// The id of this run of the query.
    #[cfg_attr(feature = "component", component(name = "run-id"))]
    pub run_id: String,
    /// The query's name.
    pub name: Option<String>,
    /// When the batch began, in ISO 8601.
    pub timestamp: String,
    /// The batch's number.
    #[cfg_attr(feature = "component", component(name = "batch-id"))]
    pub batch_id: i64,
    /// Milliseconds that it took.
    #[cfg_attr(feature = "component", component(name = "batch-duration"))]
    pub batch_duration: i64,
    /// Milliseconds by phase, such as `addBatch`.
    pub durations: Vec<(String, i64)>,
    /// The `min`, `max`, `avg` and `watermark` of its rows' times, in ISO 8601.
    #[cfg_attr(feature = "component", component(name = "event-time"))]
    pub event_time: Vec<(String, String)>,
    /// Its stateful operators.
    #[cfg_attr(feature = "component", component(name = "state-operators"))]
    pub state_operators: Vec<StateOperatorProgress>,
    /// Its sources.
    pub sources: Vec<SourceProgress>,
    /// Its sink.
    pub sink: SinkProgress,
}

json_record! {
    BatchProgress:
    id = "id",
    run_id = "runId",
    name = "name",
    timestamp = "timestamp" or Default::default(),
    batch_id = "batchId",
    batch_duration = "batchDuration" or 0,
    durations = "durationMs",
    event_time = "eventTime",
    state_operators = "stateOperators",
    sources = "sources",
    sink = "sink",
}

/// A streaming query started.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct QueryStarted {
    /// The query's id, which survives restarts.
    pub id: String,
    /// The id of this run of the query.
    #[cfg_attr(feature = "component", component(name = "run-id"))]
    pub run_id: String,
    /// The query's name.
    pub name: Option<String>,
    /// When it started, in ISO 8601; from Spark 3.
    pub timestamp: Option<String>,
    /// Its job tags.
    #[cfg_attr(feature = "component", component(name = "job-tags"))]
    pub job_tags: Vec<String>,
}

json_record! {
    QueryStarted:
    id = "id",
    run_id = "runId",
    name = "name",
    timestamp = "timestamp",
    job_tags = "jobTags",
}

/// A streaming query finished a batch.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct QueryProgress {
    /// The batch.
    pub progress: BatchProgress,
}

json_record! {
    QueryProgress:
    progress = "progress",
}

impl QueryProgress {
    /// What `Dataset.observe` computed in the batch: by observation, a JSON object of its
    /// columns.
    pub const OBSERVED_METRICS: crate::Part<Vec<(String, String)>> =
        crate::Part::new(&["progress", "observedMetrics"], crate::json::read_rows_at);
}

/// A streaming query is waiting for data.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct QueryIdle {
    /// The query's id, which survives restarts.
    pub id: String,
    /// The id of this run of the query.
    #[cfg_attr(feature = "component", component(name = "run-id"))]
    pub run_id: String,
    /// When it looked, in ISO 8601.
    pub timestamp: String,
}

json_record! {
    QueryIdle:
    id = "id",
    run_id = "runId",
    timestamp = "timestamp" or Default::default(),
}

/// A streaming query stopped.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct QueryTerminated {
    /// The query's id, which survives restarts.
    pub id: String,
    /// The id of this run of the query.
    #[cfg_attr(feature = "component", component(name = "run-id"))]
    pub run_id: String,
    /// Why it failed, if it did.
    pub exception: Option<String>,
    /// Spark's class for that error, from Spark 3.5.
    #[cfg_attr(feature = "component", component(name = "error-class"))]
    pub error_class: Option<String>,
}

json_record! {
    QueryTerminated:
    id = "id",
    run_id = "runId",
    exception = "exception",
    error_class = "errorClassOnException",
}

/// One attempt of a task.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct TaskInfo {
    /// The attempt's id, unique in the application.
    #[cfg_attr(feature = "component", component(name = "task-id"))]
    pub task_id: i64,
    /// The task's position in its stage attempt.
    pub index: i32,
    /// The attempt, from 0.
    #[cfg_attr(feature = "component", component(name = "attempt-number"))]
    pub attempt_number: i32,
    /// The partition that it computes.
    #[cfg_attr(feature = "component", component(name = "partition-id"))]
    pub partition_id: i32,
    /// When it started, in milliseconds since the Unix epoch.
    #[cfg_attr(feature = "component", component(name = "launch-time"))]
    pub launch_time: i64,
    /// The executor that it runs on.
    #[cfg_attr(feature = "component", component(name = "executor-id"))]
    pub executor_id: String,
    /// That executor's host.
    pub host: String,
    /// How close it is to its data.
    pub locality: TaskLocality,
    /// Whether it is a speculative copy.
    pub speculative: bool,
    /// When the driver began to fetch its result, in milliseconds since the Unix epoch; 0
    /// if it never did.
    #[cfg_attr(feature = "component", component(name = "getting-result-time"))]
    pub getting_result_time: i64,
    /// When it ended, in milliseconds since the Unix epoch; 0 while it runs.
    #[cfg_attr(feature = "component", component(name = "finish-time"))]
    pub finish_time: i64,
    /// Whether it failed.
    pub failed: bool,
    /// Whether it was killed.
    pub killed: bool,
}

json_record! {
    TaskInfo:
    task_id = "Task ID",
    index = "Index",
    attempt_number = "Attempt" or 1,
    partition_id = "Partition ID" or -1,
    launch_time = "Launch Time",
    executor_id = "Executor ID",
    host = "Host",
    locality = "Locality",
    speculative = "Speculative" or false,
    getting_result_time = "Getting Result Time" or 0,
    finish_time = "Finish Time" or 0,
    failed = "Failed" or false,
    killed = "Killed" or false,
}

/// What a task read from shuffles.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct ShuffleReadMetrics {
    /// Blocks from other executors.
    #[cfg_attr(feature = "component", component(name = "remote-blocks-fetched"))]
    pub remote_blocks_fetched: i64,
    /// Blocks from its own executor or host.
    #[cfg_attr(feature = "component", component(name = "local-blocks-fetched"))]
    pub local_blocks_fetched: i64,
    /// Milliseconds spent waiting for blocks.
    #[cfg_attr(feature = "component", component(name = "fetch-wait-time"))]
    pub fetch_wait_time: i64,
    /// Bytes from other executors.
    #[cfg_attr(feature = "component", component(name = "remote-bytes-read"))]
    pub remote_bytes_read: i64,
    /// Those of them that went straight to disk, in bytes.
    #[cfg_attr(feature = "component", component(name = "remote-bytes-read-to-disk"))]
    pub remote_bytes_read_to_disk: i64,
    /// Bytes from its own executor or host.
    #[cfg_attr(feature = "component", component(name = "local-bytes-read"))]
    pub local_bytes_read: i64,
    /// Records in all.
    #[cfg_attr(feature = "component", component(name = "records-read"))]
    pub records_read: i64,
    /// Milliseconds that remote requests took.
    #[cfg_attr(feature = "component", component(name = "remote-requests-duration"))]
    pub remote_requests_duration: i64,
}

json_record! {
    ShuffleReadMetrics:
    remote_blocks_fetched = "Remote Blocks Fetched" or 0,
    local_blocks_fetched = "Local Blocks Fetched" or 0,
    fetch_wait_time = "Fetch Wait Time" or 0,
    remote_bytes_read = "Remote Bytes Read" or 0,
    remote_bytes_read_to_disk = "Remote Bytes Read To Disk" or 0,
    local_bytes_read = "Local Bytes Read" or 0,
    records_read = "Total Records Read" or 0,
    remote_requests_duration = "Remote Requests Duration" or 0,
}

/// What a task wrote to a shuffle.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct ShuffleWriteMetrics {
    /// Bytes.
    #[cfg_attr(feature = "component", component(name = "bytes-written"))]
    pub bytes_written: i64,
    /// Nanoseconds spent writing.
    #[cfg_attr(feature = "component", component(name = "write-time-ns"))]
    pub write_time_ns: i64,
    /// Records.
    #[cfg_attr(feature = "component", component(name = "records-written"))]
    pub records_written: i64,
}

json_record! {
    ShuffleWriteMetrics:
    bytes_written = "Shuffle Bytes Written" or 0,
    write_time_ns = "Shuffle Write Time" or 0,
    records_written = "Shuffle Records Written" or 0,
}

/// What a task read from a data source or a cache.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct InputMetrics {
    /// Bytes.
    #[cfg_attr(feature = "component", component(name = "bytes-read"))]
    pub bytes_read: i64,
    /// Records.
    #[cfg_attr(feature = "component", component(name = "records-read"))]
    pub records_read: i64,
}

json_record! {
    InputMetrics:
    bytes_read = "Bytes Read" or 0,
    records_read = "Records Read" or 0,
}

/// What a task wrote to a data sink.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct OutputMetrics {
    /// Bytes.
    #[cfg_attr(feature = "component", component(name = "bytes-written"))]
    pub bytes_written: i64,
    /// Records.
    #[cfg_attr(feature = "component", component(name = "records-written"))]
    pub records_written: i64,
}

json_record! {
    OutputMetrics:
    bytes_written = "Bytes Written" or 0,
    records_written = "Records Written" or 0,
}

/// What a task measured.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct TaskMetrics {
    /// Milliseconds spent deserializing the task.
    #[cfg_attr(feature = "component", component(name = "executor-deserialize-time"))]
    pub executor_deserialize_time: i64,
    /// Nanoseconds of CPU for that.
    #[cfg_attr(
        feature = "component",
        component(name = "executor-deserialize-cpu-time-ns")
    )]
    pub executor_deserialize_cpu_time_ns: i64,
    /// Milliseconds spent running it.
    #[cfg_attr(feature = "component", component(name = "executor-run-time"))]
    pub executor_run_time: i64,
    /// Nanoseconds of CPU for that.
    #[cfg_attr(feature = "component", component(name = "executor-cpu-time-ns"))]
    pub executor_cpu_time_ns: i64,
    /// Bytes sent back to the driver.
    #[cfg_attr(feature = "component", component(name = "result-size"))]
    pub result_size: i64,
    /// Milliseconds of garbage collection while it ran.
    #[cfg_attr(feature = "component", component(name = "jvm-gc-time"))]
    pub jvm_gc_time: i64,
    /// Milliseconds spent serializing its result.
    #[cfg_attr(feature = "component", component(name = "result-serialization-time"))]
    pub result_serialization_time: i64,
    /// Bytes that spilled data took in memory.
    #[cfg_attr(feature = "component", component(name = "memory-bytes-spilled"))]
    pub memory_bytes_spilled: i64,
    /// Bytes that spilled data took on disk.
    #[cfg_attr(feature = "component", component(name = "disk-bytes-spilled"))]
    pub disk_bytes_spilled: i64,
    /// Bytes that shuffles, joins and aggregations held at most.
    #[cfg_attr(feature = "component", component(name = "peak-execution-memory"))]
    pub peak_execution_memory: i64,
    /// What it read from shuffles.
    #[cfg_attr(feature = "component", component(name = "shuffle-read-metrics"))]
    pub shuffle_read_metrics: ShuffleReadMetrics,
    /// What it wrote to a shuffle.
    #[cfg_attr(feature = "component", component(name = "shuffle-write-metrics"))]
    pub shuffle_write_metrics: ShuffleWriteMetrics,
    /// What it read from sources.
    #[cfg_attr(feature = "component", component(name = "input-metrics"))]
    pub input_metrics: InputMetrics,
    /// What it wrote to sinks.
    #[cfg_attr(feature = "component", component(name = "output-metrics"))]
    pub output_metrics: OutputMetrics,
}

json_record! {
    TaskMetrics:
    executor_deserialize_time = "Executor Deserialize Time" or 0,
    executor_deserialize_cpu_time_ns = "Executor Deserialize CPU Time" or 0,
    executor_run_time = "Executor Run Time" or 0,
    executor_cpu_time_ns = "Executor CPU Time" or 0,
    result_size = "Result Size" or 0,
    jvm_gc_time = "JVM GC Time" or 0,
    result_serialization_time = "Result Serialization Time" or 0,
    memory_bytes_spilled = "Memory Bytes Spilled" or 0,
    disk_bytes_spilled = "Disk Bytes Spilled" or 0,
    peak_execution_memory = "Peak Execution Memory" or 0,
    shuffle_read_metrics = "Shuffle Read Metrics" or Default::default(),
    shuffle_write_metrics = "Shuffle Write Metrics" or Default::default(),
    input_metrics = "Input Metrics" or Default::default(),
    output_metrics = "Output Metrics" or Default::default(),
}

/// The most execution memory that a task held, by where it lies.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct ExecutionMemory {
    /// Bytes on the JVM's heap.
    #[cfg_attr(feature = "component", component(name = "on-heap"))]
    pub on_heap: i64,
    /// Bytes outside it.
    #[cfg_attr(feature = "component", component(name = "off-heap"))]
    pub off_heap: i64,
}

json_record! {
    ExecutionMemory:
    on_heap = "Peak On Heap Execution Memory" or 0,
    off_heap = "Peak Off Heap Execution Memory" or 0,
}

/// What a task read from the merged blocks of push-based shuffle.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct ShufflePushReadMetrics {
    /// Chunks that were corrupt.
    #[cfg_attr(feature = "component", component(name = "corrupt-merged-block-chunks"))]
    pub corrupt_merged_block_chunks: i64,
    /// How often it fetched the original blocks instead.
    #[cfg_attr(feature = "component", component(name = "merged-fetch-fallback-count"))]
    pub merged_fetch_fallback_count: i64,
    /// Blocks from other hosts.
    #[cfg_attr(
        feature = "component",
        component(name = "remote-merged-blocks-fetched")
    )]
    pub remote_merged_blocks_fetched: i64,
    /// Blocks from its own host.
    #[cfg_attr(feature = "component", component(name = "local-merged-blocks-fetched"))]
    pub local_merged_blocks_fetched: i64,
    /// Chunks from other hosts.
    #[cfg_attr(
        feature = "component",
        component(name = "remote-merged-chunks-fetched")
    )]
    pub remote_merged_chunks_fetched: i64,
    /// Chunks from its own host.
    #[cfg_attr(feature = "component", component(name = "local-merged-chunks-fetched"))]
    pub local_merged_chunks_fetched: i64,
    /// Bytes from other hosts.
    #[cfg_attr(feature = "component", component(name = "remote-merged-bytes-read"))]
    pub remote_merged_bytes_read: i64,
    /// Bytes from its own host.
    #[cfg_attr(feature = "component", component(name = "local-merged-bytes-read"))]
    pub local_merged_bytes_read: i64,
    /// Milliseconds that remote requests took.
    #[cfg_attr(
        feature = "component",
        component(name = "remote-merged-requests-duration")
    )]
    pub remote_merged_requests_duration: i64,
}

json_record! {
    ShufflePushReadMetrics:
    corrupt_merged_block_chunks = "Corrupt Merged Block Chunks" or 0,
    merged_fetch_fallback_count = "Merged Fetch Fallback Count" or 0,
    remote_merged_blocks_fetched = "Merged Remote Blocks Fetched" or 0,
    local_merged_blocks_fetched = "Merged Local Blocks Fetched" or 0,
    remote_merged_chunks_fetched = "Merged Remote Chunks Fetched" or 0,
    local_merged_chunks_fetched = "Merged Local Chunks Fetched" or 0,
    remote_merged_bytes_read = "Merged Remote Bytes Read" or 0,
    local_merged_bytes_read = "Merged Local Bytes Read" or 0,
    remote_merged_requests_duration = "Merged Remote Requests Duration" or 0,
}

/// The most used of an executor's peaks while a task ran. The part `executor-metrics`
/// has all.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct ExecutorPeaks {
    /// Bytes of the JVM's heap in use.
    #[cfg_attr(feature = "component", component(name = "jvm-heap-memory"))]
    pub jvm_heap_memory: i64,
    /// Milliseconds of garbage collection since the executor started.
    #[cfg_attr(feature = "component", component(name = "total-gc-time"))]
    pub total_gc_time: i64,
}

json_record! {
    ExecutorPeaks:
    jvm_heap_memory = "JVMHeapMemory" or 0,
    total_gc_time = "TotalGCTime" or 0,
}

/// Why a task attempt did not succeed. Each reason sets only its own fields.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct TaskFailure {
    /// `ExceptionFailure`, `FetchFailed`, `ExecutorLostFailure`, `TaskKilled`,
    /// `TaskCommitDenied`, `TaskResultLost`, `Resubmitted`, `UnknownReason`, or a vendor's
    /// own.
    pub reason: String,
    /// `ExceptionFailure`: the exception's class.
    #[cfg_attr(feature = "component", component(name = "class-name"))]
    pub class_name: Option<String>,
    /// `ExceptionFailure`: its message.
    pub description: Option<String>,
    /// `ExceptionFailure`: its stack trace, with its causes.
    #[cfg_attr(feature = "component", component(name = "full-stack-trace"))]
    pub full_stack_trace: Option<String>,
    /// `FetchFailed`: what went wrong.
    pub message: Option<String>,
    /// `FetchFailed`: where the block should have been.
    #[cfg_attr(feature = "component", component(name = "block-manager-address"))]
    pub block_manager_address: Option<BlockManagerId>,
    /// `FetchFailed`: the shuffle.
    #[cfg_attr(feature = "component", component(name = "shuffle-id"))]
    pub shuffle_id: Option<i32>,
    /// `ExecutorLostFailure`: the executor.
    #[cfg_attr(feature = "component", component(name = "executor-id"))]
    pub executor_id: Option<String>,
    /// `ExecutorLostFailure`: whether the application is to blame.
    #[cfg_attr(feature = "component", component(name = "exit-caused-by-app"))]
    pub exit_caused_by_app: Option<bool>,
    /// `ExecutorLostFailure`: what the cluster manager said.
    #[cfg_attr(feature = "component", component(name = "loss-reason"))]
    pub loss_reason: Option<String>,
    /// `TaskKilled`: why.
    #[cfg_attr(feature = "component", component(name = "kill-reason"))]
    pub kill_reason: Option<String>,
}

json_record! {
    TaskFailure:
    reason = "Reason",
    class_name = "Class Name",
    description = "Description",
    full_stack_trace = "Full Stack Trace",
    message = "Message",
    block_manager_address = "Block Manager Address",
    shuffle_id = "Shuffle ID",
    executor_id = "Executor ID",
    exit_caused_by_app = "Exit Caused By App",
    loss_reason = "Loss Reason",
    kill_reason = "Kill Reason",
}

/// A task attempt started.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct TaskStart {
    /// The stage's id.
    #[cfg_attr(feature = "component", component(name = "stage-id"))]
    pub stage_id: i32,
    /// The stage's attempt, from 0.
    #[cfg_attr(feature = "component", component(name = "stage-attempt-id"))]
    pub stage_attempt_id: i32,
    /// The task.
    #[cfg_attr(feature = "component", component(name = "task-info"))]
    pub task_info: TaskInfo,
}

json_record! {
    TaskStart:
    stage_id = "Stage ID",
    stage_attempt_id = "Stage Attempt ID" or 0,
    task_info = "Task Info",
}

/// The driver began to fetch a task's large result.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct TaskGettingResult {
    /// The task.
    #[cfg_attr(feature = "component", component(name = "task-info"))]
    pub task_info: TaskInfo,
}

json_record! {
    TaskGettingResult:
    task_info = "Task Info",
}

/// A task attempt ended.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct TaskEnd {
    /// The stage's id.
    #[cfg_attr(feature = "component", component(name = "stage-id"))]
    pub stage_id: i32,
    /// The stage's attempt, from 0.
    #[cfg_attr(feature = "component", component(name = "stage-attempt-id"))]
    pub stage_attempt_id: i32,
    /// What it produces.
    #[cfg_attr(feature = "component", component(name = "task-type"))]
    pub task_type: TaskType,
    /// Why it did not succeed; none if it did.
    pub failure: Option<TaskFailure>,
    /// The task.
    #[cfg_attr(feature = "component", component(name = "task-info"))]
    pub task_info: TaskInfo,
    /// What it measured.
    #[cfg_attr(feature = "component", component(name = "task-metrics"))]
    pub task_metrics: TaskMetrics,
    /// Its executor's peaks, if they were polled.
    #[cfg_attr(feature = "component", component(name = "executor-peaks"))]
    pub executor_peaks: ExecutorPeaks,
}

json_record! {
    TaskEnd:
    stage_id = "Stage ID",
    stage_attempt_id = "Stage Attempt ID" or 0,
    task_type = "Task Type",
    failure = "Task End Reason",
    task_info = "Task Info",
    task_metrics = "Task Metrics" or Default::default(),
    executor_peaks = "Task Executor Metrics" or Default::default(),
}

impl TaskEnd {
    /// The task's accumulators.
    pub const ACCUMULABLES: crate::Part<Vec<Accumulable>> =
        crate::Part::new(&["Task Info", "Accumulables"], crate::json::read_at);
}

impl TaskEnd {
    /// The executor's peaks while the task ran: memory in bytes, times in milliseconds.
    pub const EXECUTOR_METRICS: crate::Part<Vec<(String, i64)>> =
        crate::Part::new(&["Task Executor Metrics"], crate::json::read_at);
}

impl TaskEnd {
    /// The task's peaks of execution memory on and off the heap; zeros before Spark 4.
    pub const PEAK_MEMORY: crate::Part<ExecutionMemory> =
        crate::Part::new(&["Task Metrics"], crate::json::read_at);
}

impl TaskEnd {
    /// What the task read by push-based shuffle; zeros before Spark 3.4.
    pub const SHUFFLE_PUSH_READ_METRICS: crate::Part<ShufflePushReadMetrics> = crate::Part::new(
        &["Task Metrics", "Shuffle Read Metrics", "Push Based Shuffle"],
        crate::json::read_at,
    );
}

/// A speculative copy of a task was submitted.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "component", derive(ComponentType, Lower))]
#[cfg_attr(feature = "component", component(record))]
pub struct SpeculativeTaskSubmitted {
    /// The stage's id.
    #[cfg_attr(feature = "component", component(name = "stage-id"))]
    pub stage_id: i32,
    /// The stage's attempt, from 0.
    #[cfg_attr(feature = "component", component(name = "stage-attempt-id"))]
    pub stage_attempt_id: i32,
}

json_record! {
    SpeculativeTaskSubmitted:
    stage_id = "stageId",
    stage_attempt_id = "stageAttemptId" or 0,
}

packed! {
    record TaskStart:
        stage_id
        stage_attempt_id
        task_info;
    record TaskEnd:
        stage_id
        stage_attempt_id
        task_type
        failure
        task_info
        task_metrics
        executor_peaks;
    record TaskInfo:
        task_id
        index
        attempt_number
        partition_id
        launch_time
        executor_id
        host
        locality
        speculative
        getting_result_time
        finish_time
        failed
        killed;
    record TaskFailure:
        reason
        class_name
        description
        full_stack_trace
        message
        block_manager_address
        shuffle_id
        executor_id
        exit_caused_by_app
        loss_reason
        kill_reason;
    record TaskMetrics:
        executor_deserialize_time
        executor_deserialize_cpu_time_ns
        executor_run_time
        executor_cpu_time_ns
        result_size
        jvm_gc_time
        result_serialization_time
        memory_bytes_spilled
        disk_bytes_spilled
        peak_execution_memory
        shuffle_read_metrics
        shuffle_write_metrics
        input_metrics
        output_metrics;
    record ExecutorPeaks:
        jvm_heap_memory
        total_gc_time;
    record BlockManagerId:
        executor_id
        host
        port;
    record ShuffleReadMetrics:
        remote_blocks_fetched
        local_blocks_fetched
        fetch_wait_time
        remote_bytes_read
        remote_bytes_read_to_disk
        local_bytes_read
        records_read
        remote_requests_duration;
    record ShuffleWriteMetrics:
        bytes_written
        write_time_ns
        records_written;
    record InputMetrics:
        bytes_read
        records_read;
    record OutputMetrics:
        bytes_written
        records_written;
    enum TaskLocality: ProcessLocal NodeLocal NoPref RackLocal Any Other;
    enum TaskType: ShuffleMapTask ResultTask Other;
}
