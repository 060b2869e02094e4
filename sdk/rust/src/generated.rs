//! Generated from `wit/` by `cargo xtask generate`. Do not edit.

#![expect(clippy::derivable_impls, reason = "wit-bindgen defines the types")]

use std::collections::BTreeMap;

use self::records::*;
use crate::event::{Event, parts};
use crate::listener::callbacks;
use crate::packed::packed;

/// The records of events, and the types of their fields and parts.
pub mod records {
    pub use crate::bindings::emberbus::listener::application::ApplicationEnd;
    pub use crate::bindings::emberbus::listener::application::ApplicationStart;
    pub use crate::bindings::emberbus::listener::application::EnvironmentUpdate;
    pub use crate::bindings::emberbus::listener::common::Accumulable;
    pub use crate::bindings::emberbus::listener::common::EventsDropped;
    pub use crate::bindings::emberbus::listener::common::SparkEvent;
    pub use crate::bindings::emberbus::listener::executors::ExecutorAdded;
    pub use crate::bindings::emberbus::listener::executors::ExecutorExcluded;
    pub use crate::bindings::emberbus::listener::executors::ExecutorExcludedForStage;
    pub use crate::bindings::emberbus::listener::executors::ExecutorInfo;
    pub use crate::bindings::emberbus::listener::executors::ExecutorMetricsUpdate;
    pub use crate::bindings::emberbus::listener::executors::ExecutorRemoved;
    pub use crate::bindings::emberbus::listener::executors::ExecutorResourceRequest;
    pub use crate::bindings::emberbus::listener::executors::ExecutorUnexcluded;
    pub use crate::bindings::emberbus::listener::executors::NodeExcluded;
    pub use crate::bindings::emberbus::listener::executors::NodeExcludedForStage;
    pub use crate::bindings::emberbus::listener::executors::NodeUnexcluded;
    pub use crate::bindings::emberbus::listener::executors::ResourceInformation;
    pub use crate::bindings::emberbus::listener::executors::ResourceProfileAdded;
    pub use crate::bindings::emberbus::listener::executors::StagePeaks;
    pub use crate::bindings::emberbus::listener::executors::TaskAccumulables;
    pub use crate::bindings::emberbus::listener::executors::TaskResourceRequest;
    pub use crate::bindings::emberbus::listener::jobs::JobEnd;
    pub use crate::bindings::emberbus::listener::jobs::JobResult;
    pub use crate::bindings::emberbus::listener::jobs::JobStart;
    pub use crate::bindings::emberbus::listener::jobs::StageCompleted;
    pub use crate::bindings::emberbus::listener::jobs::StageExecutorMetrics;
    pub use crate::bindings::emberbus::listener::jobs::StageInfo;
    pub use crate::bindings::emberbus::listener::jobs::StageRdds;
    pub use crate::bindings::emberbus::listener::jobs::StageSubmitted;
    pub use crate::bindings::emberbus::listener::jobs::UnschedulableTaskSetAdded;
    pub use crate::bindings::emberbus::listener::jobs::UnschedulableTaskSetRemoved;
    pub use crate::bindings::emberbus::listener::sql::DriverAccumUpdates;
    pub use crate::bindings::emberbus::listener::sql::PlanMetric;
    pub use crate::bindings::emberbus::listener::sql::PlanNode;
    pub use crate::bindings::emberbus::listener::sql::QueryExecution;
    pub use crate::bindings::emberbus::listener::sql::SqlAdaptiveExecutionUpdate;
    pub use crate::bindings::emberbus::listener::sql::SqlAdaptiveMetricUpdates;
    pub use crate::bindings::emberbus::listener::sql::SqlExecutionEnd;
    pub use crate::bindings::emberbus::listener::sql::SqlExecutionStart;
    pub use crate::bindings::emberbus::listener::storage::BlockManagerAdded;
    pub use crate::bindings::emberbus::listener::storage::BlockManagerId;
    pub use crate::bindings::emberbus::listener::storage::BlockManagerRemoved;
    pub use crate::bindings::emberbus::listener::storage::BlockUpdated;
    pub use crate::bindings::emberbus::listener::storage::BlockUpdatedInfo;
    pub use crate::bindings::emberbus::listener::storage::RddInfo;
    pub use crate::bindings::emberbus::listener::storage::StorageLevel;
    pub use crate::bindings::emberbus::listener::storage::UnpersistRdd;
    pub use crate::bindings::emberbus::listener::streaming::BatchProgress;
    pub use crate::bindings::emberbus::listener::streaming::QueryIdle;
    pub use crate::bindings::emberbus::listener::streaming::QueryProgress;
    pub use crate::bindings::emberbus::listener::streaming::QueryStarted;
    pub use crate::bindings::emberbus::listener::streaming::QueryTerminated;
    pub use crate::bindings::emberbus::listener::streaming::SinkProgress;
    pub use crate::bindings::emberbus::listener::streaming::SourceProgress;
    pub use crate::bindings::emberbus::listener::streaming::StateOperatorProgress;
    pub use crate::bindings::emberbus::listener::tasks::ExecutionMemory;
    pub use crate::bindings::emberbus::listener::tasks::ExecutorPeaks;
    pub use crate::bindings::emberbus::listener::tasks::InputMetrics;
    pub use crate::bindings::emberbus::listener::tasks::OutputMetrics;
    pub use crate::bindings::emberbus::listener::tasks::ShufflePushReadMetrics;
    pub use crate::bindings::emberbus::listener::tasks::ShuffleReadMetrics;
    pub use crate::bindings::emberbus::listener::tasks::ShuffleWriteMetrics;
    pub use crate::bindings::emberbus::listener::tasks::SpeculativeTaskSubmitted;
    pub use crate::bindings::emberbus::listener::tasks::TaskEnd;
    pub use crate::bindings::emberbus::listener::tasks::TaskFailure;
    pub use crate::bindings::emberbus::listener::tasks::TaskGettingResult;
    pub use crate::bindings::emberbus::listener::tasks::TaskInfo;
    pub use crate::bindings::emberbus::listener::tasks::TaskLocality;
    pub use crate::bindings::emberbus::listener::tasks::TaskMetrics;
    pub use crate::bindings::emberbus::listener::tasks::TaskStart;
    pub use crate::bindings::emberbus::listener::tasks::TaskType;
}

callbacks! {
    /// Every event, before its own callback.
    on_event(SparkEvent) = "on-event",
    /// An event that has no callback in this version, or that does not fit its record.
    on_other_event(SparkEvent) = "on-other-event",
    /// The application started. Executors can be added before it.
    on_application_start(ApplicationStart) = "on-application-start",
    /// The application ended. A few events can still follow.
    on_application_end(ApplicationEnd) = "on-application-end",
    /// The configuration is known, or a file or jar was added.
    on_environment_update(EnvironmentUpdate) = "on-environment-update",
    /// A job started.
    on_job_start(JobStart) = "on-job-start",
    /// A job ended.
    on_job_end(JobEnd) = "on-job-end",
    /// A stage attempt was submitted. A skipped stage never is.
    on_stage_submitted(StageSubmitted) = "on-stage-submitted",
    /// A stage attempt succeeded or failed.
    on_stage_completed(StageCompleted) = "on-stage-completed",
    /// An executor's peaks during a stage. Only in event logs, when enabled.
    on_stage_executor_metrics(StageExecutorMetrics) = "on-stage-executor-metrics",
    /// Exclusions left a stage with no executor to run on. Never in event logs.
    on_unschedulable_task_set_added(UnschedulableTaskSetAdded) = "on-unschedulable-task-set-added",
    /// Such a stage can run again. Never in event logs.
    on_unschedulable_task_set_removed(UnschedulableTaskSetRemoved) = "on-unschedulable-task-set-removed",
    /// A task attempt started.
    on_task_start(TaskStart) = "on-task-start",
    /// The driver began to fetch a task's large result.
    on_task_getting_result(TaskGettingResult) = "on-task-getting-result",
    /// A task attempt ended, possibly after its stage and job.
    on_task_end(TaskEnd) = "on-task-end",
    /// A speculative copy of a task was submitted. Never in event logs.
    on_speculative_task_submitted(SpeculativeTaskSubmitted) = "on-speculative-task-submitted",
    /// An executor registered with the driver.
    on_executor_added(ExecutorAdded) = "on-executor-added",
    /// An executor is gone.
    on_executor_removed(ExecutorRemoved) = "on-executor-removed",
    /// An executor's heartbeat. Event logs hold only the driver's, when enabled.
    on_executor_metrics_update(ExecutorMetricsUpdate) = "on-executor-metrics-update",
    /// A resource profile was defined.
    on_resource_profile_added(ResourceProfileAdded) = "on-resource-profile-added",
    /// An executor was excluded for the whole application.
    on_executor_excluded(ExecutorExcluded) = "on-executor-excluded",
    /// An executor was excluded for one stage.
    on_executor_excluded_for_stage(ExecutorExcludedForStage) = "on-executor-excluded-for-stage",
    /// An executor may be used again.
    on_executor_unexcluded(ExecutorUnexcluded) = "on-executor-unexcluded",
    /// A host was excluded for the whole application.
    on_node_excluded(NodeExcluded) = "on-node-excluded",
    /// A host was excluded for one stage.
    on_node_excluded_for_stage(NodeExcludedForStage) = "on-node-excluded-for-stage",
    /// A host may be used again.
    on_node_unexcluded(NodeUnexcluded) = "on-node-unexcluded",
    /// A block manager registered.
    on_block_manager_added(BlockManagerAdded) = "on-block-manager-added",
    /// A block manager is gone.
    on_block_manager_removed(BlockManagerRemoved) = "on-block-manager-removed",
    /// A block was stored, moved or dropped. In event logs only when enabled.
    on_block_updated(BlockUpdated) = "on-block-updated",
    /// An RDD was unpersisted.
    on_unpersist_rdd(UnpersistRdd) = "on-unpersist-rdd",
    /// A SQL execution started.
    on_sql_execution_start(SqlExecutionStart) = "on-sql-execution-start",
    /// A SQL execution ended.
    on_sql_execution_end(SqlExecutionEnd) = "on-sql-execution-end",
    /// Adaptive execution changed a query's plan.
    on_sql_adaptive_execution_update(SqlAdaptiveExecutionUpdate) = "on-sql-adaptive-execution-update",
    /// Adaptive execution added metrics to a query.
    on_sql_adaptive_metric_updates(SqlAdaptiveMetricUpdates) = "on-sql-adaptive-metric-updates",
    /// The driver updated SQL metrics.
    on_driver_accum_updates(DriverAccumUpdates) = "on-driver-accum-updates",
    /// A streaming query started.
    on_query_started(QueryStarted) = "on-query-started",
    /// A streaming query finished a batch.
    on_query_progress(QueryProgress) = "on-query-progress",
    /// A streaming query is waiting for data.
    on_query_idle(QueryIdle) = "on-query-idle",
    /// A streaming query stopped.
    on_query_terminated(QueryTerminated) = "on-query-terminated",
    /// A SQL execution whose start this listener was there for has succeeded.
    on_query_success(QueryExecution) = "on-query-success",
    /// A SQL execution whose start this listener was there for has failed.
    on_query_failure(QueryExecution) = "on-query-failure",
}

impl Default for SparkEvent {
    fn default() -> Self {
        Self {
            name: Default::default(),
        }
    }
}

impl Default for EventsDropped {
    fn default() -> Self {
        Self {
            task_events: Default::default(),
            other_events: Default::default(),
        }
    }
}

impl Default for Accumulable {
    fn default() -> Self {
        Self {
            id: Default::default(),
            name: Default::default(),
            update: Default::default(),
            update_text: Default::default(),
            value: Default::default(),
            value_text: Default::default(),
            internal: Default::default(),
            count_failed_values: Default::default(),
            metadata: Default::default(),
        }
    }
}

impl Default for ApplicationStart {
    fn default() -> Self {
        Self {
            app_name: Default::default(),
            app_id: Default::default(),
            app_attempt_id: Default::default(),
            time: Default::default(),
            spark_user: Default::default(),
            driver_logs: Default::default(),
            driver_attributes: Default::default(),
        }
    }
}

impl Default for ApplicationEnd {
    fn default() -> Self {
        Self {
            time: Default::default(),
            exit_code: Default::default(),
        }
    }
}

impl Event<EnvironmentUpdate> {
    parts! {
            /// Spark's configuration.
            spark_properties, with_spark_properties: BTreeMap<String, String> = environment_update_spark_properties => BTreeMap::from_iter;
            /// Hadoop's configuration.
            hadoop_properties, with_hadoop_properties: BTreeMap<String, String> = environment_update_hadoop_properties => BTreeMap::from_iter;
            /// The JVM's system properties.
            system_properties, with_system_properties: BTreeMap<String, String> = environment_update_system_properties => BTreeMap::from_iter;
            /// The metrics system's configuration.
            metrics_properties, with_metrics_properties: BTreeMap<String, String> = environment_update_metrics_properties => BTreeMap::from_iter;
            /// Each entry of the class path, with where it came from.
            classpath_entries, with_classpath_entries: BTreeMap<String, String> = environment_update_classpath_entries => BTreeMap::from_iter;
    }
}

impl Default for EnvironmentUpdate {
    fn default() -> Self {
        Self {
            jvm_information: Default::default(),
        }
    }
}

impl Default for ResourceInformation {
    fn default() -> Self {
        Self {
            name: Default::default(),
            addresses: Default::default(),
        }
    }
}

impl Default for ExecutorInfo {
    fn default() -> Self {
        Self {
            host: Default::default(),
            total_cores: Default::default(),
            log_urls: Default::default(),
            attributes: Default::default(),
            resources: Default::default(),
            resource_profile_id: Default::default(),
            registration_time: Default::default(),
            request_time: Default::default(),
        }
    }
}

impl Default for ExecutorAdded {
    fn default() -> Self {
        Self {
            time: Default::default(),
            executor_id: Default::default(),
            executor_info: Default::default(),
        }
    }
}

impl Default for ExecutorRemoved {
    fn default() -> Self {
        Self {
            time: Default::default(),
            executor_id: Default::default(),
            reason: Default::default(),
        }
    }
}

impl Default for StagePeaks {
    fn default() -> Self {
        Self {
            stage_id: Default::default(),
            stage_attempt_id: Default::default(),
            executor_metrics: Default::default(),
        }
    }
}

impl Default for TaskAccumulables {
    fn default() -> Self {
        Self {
            task_id: Default::default(),
            stage_id: Default::default(),
            stage_attempt_id: Default::default(),
            accumulables: Default::default(),
        }
    }
}

impl Event<ExecutorMetricsUpdate> {
    parts! {
            /// The accumulators of the executor's running tasks.
            task_updates, with_task_updates: Vec<TaskAccumulables> = executor_metrics_update_task_updates;
    }
}

impl Default for ExecutorMetricsUpdate {
    fn default() -> Self {
        Self {
            executor_id: Default::default(),
            executor_updates: Default::default(),
        }
    }
}

impl Default for ExecutorResourceRequest {
    fn default() -> Self {
        Self {
            amount: Default::default(),
            discovery_script: Default::default(),
            vendor: Default::default(),
        }
    }
}

impl Default for TaskResourceRequest {
    fn default() -> Self {
        Self {
            amount: Default::default(),
        }
    }
}

impl Default for ResourceProfileAdded {
    fn default() -> Self {
        Self {
            resource_profile_id: Default::default(),
            executor_resources: Default::default(),
            task_resources: Default::default(),
        }
    }
}

impl Default for ExecutorExcluded {
    fn default() -> Self {
        Self {
            time: Default::default(),
            executor_id: Default::default(),
            task_failures: Default::default(),
        }
    }
}

impl Default for ExecutorExcludedForStage {
    fn default() -> Self {
        Self {
            time: Default::default(),
            executor_id: Default::default(),
            task_failures: Default::default(),
            stage_id: Default::default(),
            stage_attempt_id: Default::default(),
        }
    }
}

impl Default for ExecutorUnexcluded {
    fn default() -> Self {
        Self {
            time: Default::default(),
            executor_id: Default::default(),
        }
    }
}

impl Default for NodeExcluded {
    fn default() -> Self {
        Self {
            time: Default::default(),
            host_id: Default::default(),
            executor_failures: Default::default(),
        }
    }
}

impl Default for NodeExcludedForStage {
    fn default() -> Self {
        Self {
            time: Default::default(),
            host_id: Default::default(),
            executor_failures: Default::default(),
            stage_id: Default::default(),
            stage_attempt_id: Default::default(),
        }
    }
}

impl Default for NodeUnexcluded {
    fn default() -> Self {
        Self {
            time: Default::default(),
            host_id: Default::default(),
        }
    }
}

impl Default for PlanMetric {
    fn default() -> Self {
        Self {
            name: Default::default(),
            accumulator_id: Default::default(),
            metric_type: Default::default(),
        }
    }
}

impl Default for PlanNode {
    fn default() -> Self {
        Self {
            name: Default::default(),
            simple_string: Default::default(),
            children: Default::default(),
            metadata: Default::default(),
            metrics: Default::default(),
        }
    }
}

impl Event<SqlExecutionStart> {
    parts! {
            /// The physical plan's operators.
            plan, with_plan: Vec<PlanNode> = sql_execution_start_plan;
            /// The physical plan as `explain` prints it.
            plan_description, with_plan_description: String = sql_execution_start_plan_description;
            /// The settings that differ from the application's.
            modified_configs, with_modified_configs: BTreeMap<String, String> = sql_execution_start_modified_configs => BTreeMap::from_iter;
    }
}

impl Default for SqlExecutionStart {
    fn default() -> Self {
        Self {
            execution_id: Default::default(),
            root_execution_id: Default::default(),
            time: Default::default(),
            description: Default::default(),
            details: Default::default(),
            job_group_id: Default::default(),
            job_tags: Default::default(),
        }
    }
}

impl Default for SqlExecutionEnd {
    fn default() -> Self {
        Self {
            execution_id: Default::default(),
            time: Default::default(),
            error_message: Default::default(),
        }
    }
}

impl Event<SqlAdaptiveExecutionUpdate> {
    parts! {
            /// The physical plan's operators.
            plan, with_plan: Vec<PlanNode> = sql_adaptive_execution_update_plan;
            /// The physical plan as `explain` prints it.
            plan_description, with_plan_description: String = sql_adaptive_execution_update_plan_description;
    }
}

impl Default for SqlAdaptiveExecutionUpdate {
    fn default() -> Self {
        Self {
            execution_id: Default::default(),
        }
    }
}

impl Default for SqlAdaptiveMetricUpdates {
    fn default() -> Self {
        Self {
            execution_id: Default::default(),
            metrics: Default::default(),
        }
    }
}

impl Default for DriverAccumUpdates {
    fn default() -> Self {
        Self {
            execution_id: Default::default(),
            accum_updates: Default::default(),
        }
    }
}

impl Event<QueryExecution> {
    parts! {
            /// The operators of the physical plan that the query started with.
            plan, with_plan: Vec<PlanNode> = query_execution_plan;
            /// That plan as `explain` prints it.
            plan_description, with_plan_description: String = query_execution_plan_description;
            /// The logical plan as Spark's JSON, if a live driver sent it.
            logical_plan_json, with_logical_plan_json: Option<String> = query_execution_logical_plan_json;
            /// The analyzed plan as Spark's JSON, if a live driver sent it.
            analyzed_plan_json, with_analyzed_plan_json: Option<String> = query_execution_analyzed_plan_json;
            /// The executed plan as Spark's JSON, if a live driver sent it.
            executed_plan_json, with_executed_plan_json: Option<String> = query_execution_executed_plan_json;
            /// What `Dataset.observe` computed, if a live driver sent it: by observation, a
            /// JSON object of its columns.
            observed_metrics, with_observed_metrics: BTreeMap<String, String> = query_execution_observed_metrics => BTreeMap::from_iter;
    }
}

impl Default for QueryExecution {
    fn default() -> Self {
        Self {
            execution_id: Default::default(),
            root_execution_id: Default::default(),
            description: Default::default(),
            details: Default::default(),
            start_time: Default::default(),
            end_time: Default::default(),
            duration_ns: Default::default(),
            function_name: Default::default(),
            error_message: Default::default(),
            outcome_inferred: Default::default(),
        }
    }
}

impl Default for BlockManagerId {
    fn default() -> Self {
        Self {
            executor_id: Default::default(),
            host: Default::default(),
            port: Default::default(),
        }
    }
}

impl Default for StorageLevel {
    fn default() -> Self {
        Self {
            use_disk: Default::default(),
            use_memory: Default::default(),
            use_off_heap: Default::default(),
            deserialized: Default::default(),
            replication: Default::default(),
        }
    }
}

impl Default for RddInfo {
    fn default() -> Self {
        Self {
            id: Default::default(),
            name: Default::default(),
            scope: Default::default(),
            call_site: Default::default(),
            parent_ids: Default::default(),
            storage_level: Default::default(),
            barrier: Default::default(),
            num_partitions: Default::default(),
            num_cached_partitions: Default::default(),
            memory_size: Default::default(),
            disk_size: Default::default(),
        }
    }
}

impl Default for BlockManagerAdded {
    fn default() -> Self {
        Self {
            time: Default::default(),
            block_manager_id: Default::default(),
            max_memory: Default::default(),
            max_on_heap_memory: Default::default(),
            max_off_heap_memory: Default::default(),
        }
    }
}

impl Default for BlockManagerRemoved {
    fn default() -> Self {
        Self {
            time: Default::default(),
            block_manager_id: Default::default(),
        }
    }
}

impl Default for BlockUpdatedInfo {
    fn default() -> Self {
        Self {
            block_manager_id: Default::default(),
            block_id: Default::default(),
            storage_level: Default::default(),
            memory_size: Default::default(),
            disk_size: Default::default(),
        }
    }
}

impl Default for BlockUpdated {
    fn default() -> Self {
        Self {
            block_updated_info: Default::default(),
        }
    }
}

impl Default for UnpersistRdd {
    fn default() -> Self {
        Self {
            rdd_id: Default::default(),
        }
    }
}

impl Default for StageInfo {
    fn default() -> Self {
        Self {
            stage_id: Default::default(),
            stage_attempt_id: Default::default(),
            name: Default::default(),
            num_tasks: Default::default(),
            parent_ids: Default::default(),
            details: Default::default(),
            submission_time: Default::default(),
            completion_time: Default::default(),
            failure_reason: Default::default(),
            resource_profile_id: Default::default(),
            shuffle_push_enabled: Default::default(),
            shuffle_push_mergers_count: Default::default(),
        }
    }
}

impl Default for StageRdds {
    fn default() -> Self {
        Self {
            stage_id: Default::default(),
            rdd_infos: Default::default(),
        }
    }
}

impl Event<JobStart> {
    parts! {
            /// The job's properties, such as `spark.jobGroup.id`.
            properties, with_properties: BTreeMap<String, String> = job_start_properties => BTreeMap::from_iter;
            /// The RDDs of each of the job's stages.
            stage_rdds, with_stage_rdds: Vec<StageRdds> = job_start_stage_rdds;
    }
}

impl Default for JobStart {
    fn default() -> Self {
        Self {
            job_id: Default::default(),
            time: Default::default(),
            stage_ids: Default::default(),
            stage_infos: Default::default(),
        }
    }
}

impl Default for JobResult {
    fn default() -> Self {
        Self {
            succeeded: Default::default(),
            error_message: Default::default(),
        }
    }
}

impl Default for JobEnd {
    fn default() -> Self {
        Self {
            job_id: Default::default(),
            time: Default::default(),
            job_result: Default::default(),
        }
    }
}

impl Event<StageSubmitted> {
    parts! {
            /// The properties of the stage's job.
            properties, with_properties: BTreeMap<String, String> = stage_submitted_properties => BTreeMap::from_iter;
            /// The stage's RDDs.
            rdd_infos, with_rdd_infos: Vec<RddInfo> = stage_submitted_rdd_infos;
    }
}

impl Default for StageSubmitted {
    fn default() -> Self {
        Self {
            stage_info: Default::default(),
        }
    }
}

impl Event<StageCompleted> {
    parts! {
            /// The stage's RDDs.
            rdd_infos, with_rdd_infos: Vec<RddInfo> = stage_completed_rdd_infos;
            /// The stage's accumulators.
            accumulables, with_accumulables: Vec<Accumulable> = stage_completed_accumulables;
    }
}

impl Default for StageCompleted {
    fn default() -> Self {
        Self {
            stage_info: Default::default(),
        }
    }
}

impl Default for StageExecutorMetrics {
    fn default() -> Self {
        Self {
            executor_id: Default::default(),
            stage_id: Default::default(),
            stage_attempt_id: Default::default(),
            executor_metrics: Default::default(),
        }
    }
}

impl Default for UnschedulableTaskSetAdded {
    fn default() -> Self {
        Self {
            stage_id: Default::default(),
            stage_attempt_id: Default::default(),
        }
    }
}

impl Default for UnschedulableTaskSetRemoved {
    fn default() -> Self {
        Self {
            stage_id: Default::default(),
            stage_attempt_id: Default::default(),
        }
    }
}

impl Default for StateOperatorProgress {
    fn default() -> Self {
        Self {
            operator_name: Default::default(),
            num_rows_total: Default::default(),
            num_rows_updated: Default::default(),
            num_rows_removed: Default::default(),
            num_rows_dropped_by_watermark: Default::default(),
            memory_used_bytes: Default::default(),
            commit_time: Default::default(),
            custom_metrics: Default::default(),
        }
    }
}

impl Default for SourceProgress {
    fn default() -> Self {
        Self {
            description: Default::default(),
            start_offset: Default::default(),
            end_offset: Default::default(),
            latest_offset: Default::default(),
            num_input_rows: Default::default(),
            input_rows_per_second: Default::default(),
            processed_rows_per_second: Default::default(),
            metrics: Default::default(),
        }
    }
}

impl Default for SinkProgress {
    fn default() -> Self {
        Self {
            description: Default::default(),
            num_output_rows: Default::default(),
            metrics: Default::default(),
        }
    }
}

impl Default for BatchProgress {
    fn default() -> Self {
        Self {
            id: Default::default(),
            run_id: Default::default(),
            name: Default::default(),
            timestamp: Default::default(),
            batch_id: Default::default(),
            batch_duration: Default::default(),
            durations: Default::default(),
            event_time: Default::default(),
            state_operators: Default::default(),
            sources: Default::default(),
            sink: Default::default(),
        }
    }
}

impl Default for QueryStarted {
    fn default() -> Self {
        Self {
            id: Default::default(),
            run_id: Default::default(),
            name: Default::default(),
            timestamp: Default::default(),
            job_tags: Default::default(),
        }
    }
}

impl Event<QueryProgress> {
    parts! {
            /// What `Dataset.observe` computed in the batch: by observation, a JSON object
            /// of its columns.
            observed_metrics, with_observed_metrics: BTreeMap<String, String> = query_progress_observed_metrics => BTreeMap::from_iter;
    }
}

impl Default for QueryProgress {
    fn default() -> Self {
        Self {
            progress: Default::default(),
        }
    }
}

impl Default for QueryIdle {
    fn default() -> Self {
        Self {
            id: Default::default(),
            run_id: Default::default(),
            timestamp: Default::default(),
        }
    }
}

impl Default for QueryTerminated {
    fn default() -> Self {
        Self {
            id: Default::default(),
            run_id: Default::default(),
            exception: Default::default(),
            error_class: Default::default(),
        }
    }
}

impl Default for TaskInfo {
    fn default() -> Self {
        Self {
            task_id: Default::default(),
            index: Default::default(),
            attempt_number: Default::default(),
            partition_id: Default::default(),
            launch_time: Default::default(),
            executor_id: Default::default(),
            host: Default::default(),
            locality: Default::default(),
            speculative: Default::default(),
            getting_result_time: Default::default(),
            finish_time: Default::default(),
            failed: Default::default(),
            killed: Default::default(),
        }
    }
}

impl Default for ShuffleReadMetrics {
    fn default() -> Self {
        Self {
            remote_blocks_fetched: Default::default(),
            local_blocks_fetched: Default::default(),
            fetch_wait_time: Default::default(),
            remote_bytes_read: Default::default(),
            remote_bytes_read_to_disk: Default::default(),
            local_bytes_read: Default::default(),
            records_read: Default::default(),
            remote_requests_duration: Default::default(),
        }
    }
}

impl Default for ShuffleWriteMetrics {
    fn default() -> Self {
        Self {
            bytes_written: Default::default(),
            write_time_ns: Default::default(),
            records_written: Default::default(),
        }
    }
}

impl Default for InputMetrics {
    fn default() -> Self {
        Self {
            bytes_read: Default::default(),
            records_read: Default::default(),
        }
    }
}

impl Default for OutputMetrics {
    fn default() -> Self {
        Self {
            bytes_written: Default::default(),
            records_written: Default::default(),
        }
    }
}

impl Default for TaskMetrics {
    fn default() -> Self {
        Self {
            executor_deserialize_time: Default::default(),
            executor_deserialize_cpu_time_ns: Default::default(),
            executor_run_time: Default::default(),
            executor_cpu_time_ns: Default::default(),
            result_size: Default::default(),
            jvm_gc_time: Default::default(),
            result_serialization_time: Default::default(),
            memory_bytes_spilled: Default::default(),
            disk_bytes_spilled: Default::default(),
            peak_execution_memory: Default::default(),
            shuffle_read_metrics: Default::default(),
            shuffle_write_metrics: Default::default(),
            input_metrics: Default::default(),
            output_metrics: Default::default(),
        }
    }
}

impl Default for ExecutionMemory {
    fn default() -> Self {
        Self {
            on_heap: Default::default(),
            off_heap: Default::default(),
        }
    }
}

impl Default for ShufflePushReadMetrics {
    fn default() -> Self {
        Self {
            corrupt_merged_block_chunks: Default::default(),
            merged_fetch_fallback_count: Default::default(),
            remote_merged_blocks_fetched: Default::default(),
            local_merged_blocks_fetched: Default::default(),
            remote_merged_chunks_fetched: Default::default(),
            local_merged_chunks_fetched: Default::default(),
            remote_merged_bytes_read: Default::default(),
            local_merged_bytes_read: Default::default(),
            remote_merged_requests_duration: Default::default(),
        }
    }
}

impl Default for ExecutorPeaks {
    fn default() -> Self {
        Self {
            jvm_heap_memory: Default::default(),
            total_gc_time: Default::default(),
        }
    }
}

impl Default for TaskFailure {
    fn default() -> Self {
        Self {
            reason: Default::default(),
            class_name: Default::default(),
            description: Default::default(),
            full_stack_trace: Default::default(),
            message: Default::default(),
            block_manager_address: Default::default(),
            shuffle_id: Default::default(),
            executor_id: Default::default(),
            exit_caused_by_app: Default::default(),
            loss_reason: Default::default(),
            kill_reason: Default::default(),
        }
    }
}

impl Default for TaskStart {
    fn default() -> Self {
        Self {
            stage_id: Default::default(),
            stage_attempt_id: Default::default(),
            task_info: Default::default(),
        }
    }
}

impl Default for TaskGettingResult {
    fn default() -> Self {
        Self {
            task_info: Default::default(),
        }
    }
}

impl Event<TaskEnd> {
    parts! {
            /// The task's accumulators.
            accumulables, with_accumulables: Vec<Accumulable> = task_end_accumulables;
            /// The executor's peaks while the task ran: memory in bytes, times in
            /// milliseconds.
            executor_metrics, with_executor_metrics: BTreeMap<String, i64> = task_end_executor_metrics => BTreeMap::from_iter;
            /// The task's peaks of execution memory on and off the heap; zeros before Spark
            /// 4.
            peak_memory, with_peak_memory: ExecutionMemory = task_end_peak_memory;
            /// What the task read by push-based shuffle; zeros before Spark 3.4.
            shuffle_push_read_metrics, with_shuffle_push_read_metrics: ShufflePushReadMetrics = task_end_shuffle_push_read_metrics;
    }
}

impl Default for TaskEnd {
    fn default() -> Self {
        Self {
            stage_id: Default::default(),
            stage_attempt_id: Default::default(),
            task_type: Default::default(),
            failure: Default::default(),
            task_info: Default::default(),
            task_metrics: Default::default(),
            executor_peaks: Default::default(),
        }
    }
}

impl Default for SpeculativeTaskSubmitted {
    fn default() -> Self {
        Self {
            stage_id: Default::default(),
            stage_attempt_id: Default::default(),
        }
    }
}

impl Default for TaskLocality {
    fn default() -> Self {
        Self::Other
    }
}

impl Default for TaskType {
    fn default() -> Self {
        Self::Other
    }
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
