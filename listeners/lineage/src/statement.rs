//! A statement that is running. The driver's details come with the ends of its executions, so a
//! live one keeps their plans, and is worked out again at its own end.

use std::collections::BTreeMap;
use std::mem;

use emberbus_sdk::events::PlanNode;
use serde::{Deserialize, Serialize};

use crate::checkpoints::Checkpoints;
use crate::driver::Details;
use crate::names::Catalogs;
use crate::plan::{self, Plan};
use crate::query::Query;
use crate::resolver::PlanContext;
use crate::run::Run;
use crate::stream;

/// Of the plans that one statement keeps.
const MAX_BYTES: usize = 4 << 20;

/// What the statements of an application share.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Session {
    pub(crate) catalogs: Catalogs,
    pub(crate) checkpoints: Checkpoints,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Execution {
    pub(crate) id: i64,
    pub(crate) description: String,
    pub(crate) plan: String,
    pub(crate) nodes: Vec<PlanNode>,
}

#[derive(Debug, Serialize, Deserialize)]
enum Change {
    Begin(Execution),
    End(i64),
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Statement {
    pub(crate) run: Run,
    /// Whether it is a call of `checkpoint`, and the RDD that its last stage made.
    pub(crate) is_checkpoint: bool,
    pub(crate) rdd_id: Option<i32>,
    changes: Vec<Change>,
    kept_bytes: usize,
    /// By execution.
    details: BTreeMap<i64, Details>,
}

impl Statement {
    pub(crate) fn new(run: Run, is_checkpoint: bool) -> Self {
        Self {
            run,
            is_checkpoint,
            ..Self::default()
        }
    }

    pub(crate) fn begin(&mut self, mut execution: Execution, session: &Session) {
        add(&mut self.run, &execution, Details::NONE, session);
        self.replan(&execution.nodes, session);
        self.kept_bytes = self.kept_bytes.saturating_add(execution.plan.len());
        if self.run.awaits_details && self.kept_bytes <= MAX_BYTES {
            execution
                .nodes
                .iter_mut()
                .for_each(|it| it.metrics = Vec::new());
            self.changes.push(Change::Begin(execution));
        }
    }

    pub(crate) fn replan(&mut self, nodes: &[PlanNode], session: &Session) {
        let mut meters = mem::take(&mut self.run.meters);
        meters.watch(context(&self.run, nodes, Details::NONE, session));
        self.run.meters = meters;
    }

    pub(crate) fn end(&mut self, id: i64, details: Option<Details>) {
        self.run.end(id);
        if self.run.awaits_details && self.kept_bytes <= MAX_BYTES {
            self.changes.push(Change::End(id));
            self.details.extend(details.map(|it| (id, it)));
        }
    }

    /// Kafka's bootstrap servers, by subscription.
    pub(crate) fn servers(&self) -> BTreeMap<String, String> {
        let pairs = self.details.values().flat_map(Details::subscriptions);
        pairs
            .map(|(topics, servers)| (topics.to_owned(), servers.to_owned()))
            .collect()
    }

    pub(crate) fn finish(self, session: &Session) -> Run {
        let mut planned = self.run;
        planned.awaits_details = false;
        if self.details.is_empty() || self.kept_bytes > MAX_BYTES {
            return planned;
        }
        let mut run = Run::new(
            planned.execution_id,
            &planned.description,
            planned.start_time,
        );
        (run.meters, run.job_name) = (planned.meters, planned.job_name);
        for change in &self.changes {
            match change {
                Change::Begin(execution) => {
                    let details = self.details.get(&execution.id);
                    add(
                        &mut run,
                        execution,
                        details.unwrap_or(Details::NONE),
                        session,
                    );
                }
                Change::End(id) => run.end(*id),
            }
        }
        run
    }
}

fn add(run: &mut Run, execution: &Execution, details: &Details, session: &Session) {
    let text = details.restore(&execution.plan);
    let text = plan::with_titles_on_one_line(&text, &execution.nodes);
    let context = context(run, &execution.nodes, details, session);
    let query = Query::of(&Plan::parse(&text, &execution.nodes), context);
    run.add(execution.id, &execution.description, query);
}

fn context<'a>(
    run: &'a Run,
    nodes: &'a [PlanNode],
    details: &'a Details,
    session: &'a Session,
) -> PlanContext<'a> {
    PlanContext {
        catalogs: &session.catalogs,
        nodes,
        previous_results: &run.results,
        is_batch: stream::run_id(&run.description).is_some(),
        root_id: run.execution_id,
        checkpoints: &session.checkpoints,
        details,
    }
}
