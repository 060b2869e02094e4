//! Follows executions and streams from start to end, in bounded memory, and reports their runs.

use std::collections::BTreeMap;

use emberbus_labels::Label;
use emberbus_sdk::events::{BatchProgress, PlanNode, QueryExecution, SqlExecutionStart};
use emberbus_sdk::{Context, LogLevel, Result};
use serde::{Deserialize, Serialize};

use crate::checkpoints::{self, Checkpoint};
use crate::driver::Details;
use crate::openlineage::{Application, Transition};
use crate::run::Run;
use crate::statement::{Execution, Session, Statement};
use crate::stream::{self, Ends};

pub(crate) const TOPIC: &str = "openlineage";
/// For executions, stages and streams. It is reached only if their ends are lost.
pub(crate) const MAX_OPEN: usize = 1000;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Lineage {
    pub(crate) application: Application,
    pub(crate) session: Session,
    /// Whether the bridge adds details to the ends of queries.
    pub(crate) has_details: bool,
    /// By root execution.
    runs: BTreeMap<i64, Statement>,
    /// The root of each execution that is running.
    roots: BTreeMap<i64, i64>,
    /// The execution of each stage that is running.
    stages: BTreeMap<i32, i64>,
    /// By run id.
    streams: BTreeMap<String, Stream>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
struct Stream {
    ends: Ends,
    /// Kafka's bootstrap servers, by subscription.
    servers: BTreeMap<String, String>,
    /// A batch that has succeeded, with its end time, and waits for its progress event.
    waiting: Option<(Run, i64)>,
}

impl Lineage {
    pub(crate) fn begin(
        &mut self,
        start: &SqlExecutionStart,
        plan: String,
        nodes: Vec<PlanNode>,
        cx: &mut Context,
    ) -> Result {
        if is_bookkeeping(&nodes) {
            return Ok(());
        }
        let (id, root) = (start.execution_id, start.root_execution_id);
        let root = if self.runs.contains_key(&root) {
            root
        } else {
            id
        };
        if let Some((lost, _)) = make_room(&mut self.runs) {
            cx.log(
                LogLevel::Warn,
                format_args!("query {lost} never ended, so its lineage is given up"),
            );
        }
        make_room(&mut self.roots);
        self.roots.insert(id, root);
        let statement = self.runs.entry(root).or_insert_with(|| {
            let description = Label::of_query(start).description;
            let mut run = Run::new(
                id,
                description.as_ref().unwrap_or(&start.description),
                start.time,
            );
            run.awaits_details = self.has_details;
            let is_checkpoint =
                [&start.description, &start.details].map(|it| checkpoints::is_call(it));
            Statement::new(run, is_checkpoint.contains(&true))
        });
        let description = start.description.clone();
        statement.begin(
            Execution {
                id,
                description,
                plan,
                nodes,
            },
            &self.session,
        );
        if stream::run_id(&statement.run.description).is_none() {
            announce(&self.application, &mut statement.run, cx)?;
        }
        Ok(())
    }

    pub(crate) fn replan(&mut self, execution: i64, nodes: &[PlanNode]) {
        if let Some(statement) = (self.roots.get(&execution)).and_then(|it| self.runs.get_mut(it)) {
            statement.replan(nodes, &self.session);
        }
    }

    pub(crate) fn statement_of(&mut self, execution: i64) -> Option<&mut Statement> {
        self.runs.get_mut(self.roots.get(&execution)?)
    }

    pub(crate) fn begin_stage(&mut self, stage: i32, execution: i64) {
        make_room(&mut self.stages);
        self.stages.insert(stage, execution);
    }

    pub(crate) fn end_stage(&mut self, stage: i32) -> Option<&mut Statement> {
        let execution = self.stages.remove(&stage)?;
        self.statement_of(execution)
    }

    pub(crate) fn end(
        &mut self,
        query: &QueryExecution,
        details: Option<Details>,
        error: Option<&str>,
        cx: &mut Context,
    ) -> Result {
        let (id, time) = (query.execution_id, query.end_time);
        if let Some(statement) = self.runs.get_mut(&self.roots.remove(&id).unwrap_or(id)) {
            statement.end(id, details);
        }
        let Some(statement) = self.runs.remove(&id) else {
            return Ok(());
        };
        let is_checkpoint = statement.is_checkpoint
            || (query.function_name.as_ref()).is_some_and(|it| it.ends_with("heckpoint"));
        let (rdd_id, servers) = (statement.rdd_id, statement.servers());
        let mut run = statement.finish(&self.session);
        if let Some(rows) = run.results.first().filter(|_| is_checkpoint) {
            self.session.checkpoints.add(Checkpoint {
                rdd_id,
                rows: rows.clone(),
                inputs: run.inputs.clone(),
                problems: run.problems.clone(),
            });
        }
        let ending = match error {
            Some(error) => Transition::Fail { time, error },
            None => Transition::Complete { time },
        };
        let Some(stream) = stream::run_id(&run.description).map(str::to_owned) else {
            return report(&self.application, &mut run, ending, cx);
        };
        if let Some((_, mut forgotten)) = make_room(&mut self.streams) {
            forgotten.flush(&self.application, cx)?;
        }
        let stream = self.streams.entry(stream).or_default();
        stream.servers = servers;
        stream.flush(&self.application, cx)?;
        if error.is_none() {
            stream.waiting = Some((run, time));
            return Ok(());
        }
        stream.ends.complete(&mut run);
        report(&self.application, &mut run, ending, cx)
    }

    pub(crate) fn progress(&mut self, progress: &BatchProgress, cx: &mut Context) -> Result {
        let Some(stream) = self.streams.get_mut(&progress.run_id) else {
            return Ok(());
        };
        stream.ends = Ends::of(progress, &stream.servers, &self.session.catalogs);
        stream.flush(&self.application, cx)
    }

    pub(crate) fn end_stream(&mut self, run_id: &str, cx: &mut Context) -> Result {
        let stream = self.streams.remove(run_id);
        stream.map_or(Ok(()), |mut it| it.flush(&self.application, cx))
    }

    pub(crate) fn stop(&mut self, cx: &mut Context) -> Result {
        (self.streams.values_mut()).try_for_each(|it| it.flush(&self.application, cx))
    }
}

impl Stream {
    fn flush(&mut self, application: &Application, cx: &mut Context) -> Result {
        let Some((mut run, time)) = self.waiting.take() else {
            return Ok(());
        };
        self.ends.complete(&mut run);
        report(application, &mut run, Transition::Complete { time }, cx)
    }
}

/// Delta reads its own transaction log with queries, and Kafka's source converts its rows with one.
fn is_bookkeeping(nodes: &[PlanNode]) -> bool {
    nodes.iter().any(|node| {
        let mut texts = node.metadata.iter().map(|(_, it)| it).chain([&node.name]);
        texts.any(|it| it.contains("/_delta_log") || it.starts_with("DeltaLogFileIndex"))
            || node.name == "Scan ExistingRDD kafka"
    })
}

/// Emits `START`, unless it is too early or has been done.
fn announce(application: &Application, run: &mut Run, cx: &mut Context) -> Result {
    if run.job_name.is_none() && run.is_revealed() {
        run.job_name = Some(application.job_name(run));
        cx.emit(TOPIC, &application.event(run, Transition::Start))?;
    }
    Ok(())
}

fn report(
    application: &Application,
    run: &mut Run,
    ending: Transition,
    cx: &mut Context,
) -> Result {
    announce(application, run, cx)?;
    if run.job_name.is_some() {
        cx.emit(TOPIC, &application.event(run, ending))?;
    }
    Ok(())
}

/// Returns the entry that had to go.
fn make_room<K: Ord, V>(open: &mut BTreeMap<K, V>) -> Option<(K, V)> {
    (open.len() >= MAX_OPEN).then(|| open.pop_first())?
}
