//! Table and column lineage for each query, as OpenLineage run events on the topic `openlineage`.
//!
//! An execution's plan is parsed ([`plan`], [`syntax`]) and walked from its scans up ([`resolver`],
//! [`rules`], [`expression`]). The executions of one statement make a [`run`], which [`openlineage`]
//! writes out.

mod checkpoints;
mod dataset;
mod driver;
mod expression;
mod kafka;
mod names;
mod openlineage;
mod origin;
mod output;
mod plan;
mod query;
mod relation;
mod resolver;
mod rules;
mod run;
mod source;
mod sql;
mod statement;
mod statistics;
mod stream;
mod syntax;
mod target;
#[cfg(test)]
mod tests;
mod tracker;

use emberbus_sdk::events::{
    ApplicationStart, DriverAccumUpdates, EnvironmentUpdate, QueryExecution, QueryProgress,
    QueryTerminated, SparkEvent, SqlAdaptiveExecutionUpdate, SqlExecutionStart, StageCompleted,
    StageSubmitted,
};
use emberbus_sdk::{Context, Event, Listener, Result, Settings, Topic, export_listener};

use crate::driver::Details;
use crate::names::Prefixes;
use crate::tracker::{Lineage, TOPIC};

impl Listener for Lineage {
    fn on_start(&mut self, settings: &Settings, cx: &mut Context) -> Result {
        self.application.namespace = settings.get("namespace").unwrap_or("default").to_owned();
        self.application.name = "spark".to_owned();
        let catalogs = &mut self.session.catalogs;
        catalogs.prefixes = Prefixes::parse(settings.get("prefixes").unwrap_or_default())?;
        let own = |key: &str| Some((key.to_owned(), settings.get(key)?.to_owned()));
        catalogs.configure(["aws-account", "aws-region"].into_iter().filter_map(own));
        // No key: OpenLineage's events add to each other, even those of one run.
        let topic = Topic::default()
            .label("eventType", "Event")
            .label("eventTime", "Time")
            .label("run.runId", "Run")
            .label("job.name", "Job");
        cx.declare(TOPIC, topic)
    }

    fn on_other_event(&mut self, event: &Event<SparkEvent>, _: &mut Context) -> Result {
        if event.name == "SparkListenerLogStart" {
            self.has_details = Details::of_event(&event.json()?).is_some();
        }
        Ok(())
    }

    fn on_application_start(&mut self, event: &Event<ApplicationStart>, _: &mut Context) -> Result {
        self.application.name.clone_from(&event.app_name);
        self.application.id = format!("{:?} {:?}", event.app_id, event.app_attempt_id);
        (self.session.catalogs.application_id).clone_from(&self.application.id);
        self.application.start_time = event.time;
        Ok(())
    }

    fn on_environment_update(
        &mut self,
        event: &Event<EnvironmentUpdate>,
        _: &mut Context,
    ) -> Result {
        self.session.catalogs.configure(event.system_properties()?);
        self.session.catalogs.configure(event.hadoop_properties()?);
        self.session.catalogs.configure(event.spark_properties()?);
        Ok(())
    }

    fn on_sql_execution_start(
        &mut self,
        event: &Event<SqlExecutionStart>,
        cx: &mut Context,
    ) -> Result {
        self.session.catalogs.configure(event.modified_configs()?);
        self.begin(event, event.plan_description()?, event.plan()?, cx)
    }

    fn on_sql_adaptive_execution_update(
        &mut self,
        event: &Event<SqlAdaptiveExecutionUpdate>,
        _: &mut Context,
    ) -> Result {
        self.replan(event.execution_id, &event.plan()?);
        Ok(())
    }

    fn on_driver_accum_updates(
        &mut self,
        event: &Event<DriverAccumUpdates>,
        _: &mut Context,
    ) -> Result {
        if let Some(statement) = self.statement_of(event.execution_id) {
            for &(accumulator, total) in &event.accum_updates {
                statement.run.meters.set(accumulator, total);
            }
        }
        Ok(())
    }

    fn on_stage_submitted(&mut self, event: &Event<StageSubmitted>, _: &mut Context) -> Result {
        let properties = event.properties()?;
        let execution = properties.get("spark.sql.execution.id");
        if let Some(execution) = execution.and_then(|id| id.parse().ok()) {
            self.begin_stage(event.stage_info.stage_id, execution);
        }
        Ok(())
    }

    fn on_stage_completed(&mut self, event: &Event<StageCompleted>, _: &mut Context) -> Result {
        if let Some(statement) = self.end_stage(event.stage_info.stage_id) {
            statement.run.meters.add_stage(&event.accumulables()?);
            if statement.is_checkpoint {
                // Writing the checkpoint runs the same RDD again.
                statement.rdd_id = event.rdd_infos()?.iter().map(|it| it.id).max();
            }
        }
        Ok(())
    }

    fn on_query_success(&mut self, event: &Event<QueryExecution>, cx: &mut Context) -> Result {
        self.end(event, self.details_of(event)?, None, cx)
    }

    fn on_query_failure(&mut self, event: &Event<QueryExecution>, cx: &mut Context) -> Result {
        let error = event.error_message.as_deref().unwrap_or_default();
        self.end(event, self.details_of(event)?, Some(error), cx)
    }

    fn on_query_progress(&mut self, event: &Event<QueryProgress>, cx: &mut Context) -> Result {
        self.progress(&event.progress, cx)
    }

    fn on_query_terminated(&mut self, event: &Event<QueryTerminated>, cx: &mut Context) -> Result {
        self.end_stream(&event.run_id, cx)
    }

    fn on_stop(&mut self, cx: &mut Context) -> Result {
        self.stop(cx)
    }
}

impl Lineage {
    fn details_of(&self, end: &Event<QueryExecution>) -> Result<Option<Details>> {
        let json = self.has_details.then(|| end.json()).transpose()?;
        Ok(json.as_deref().and_then(Details::of_event))
    }
}

export_listener!(Lineage);
