//! What one SQL execution reads and writes, by its plan.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::dataset::Dataset;
use crate::origin::Origin;
use crate::plan::{Operator, OperatorId, Plan};
use crate::relation::Relation;
use crate::resolver::{PlanContext, Resolver};
use crate::source;
use crate::target::{self, Feed, Target};

const UNNAMED_TOPIC: &str = "it writes to Kafka, and the plan does not name the topic";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ResultColumn {
    pub(crate) name: String,
    pub(crate) id: Option<u64>,
    pub(crate) data_type: Option<String>,
    pub(crate) origin: Rc<Origin>,
}

/// The rows that a query gives.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct QueryResult {
    pub(crate) columns: Vec<ResultColumn>,
    /// Why the columns are not known.
    pub(crate) gap: Option<Rc<str>>,
    pub(crate) influences: Origin,
}

#[derive(Debug, Default)]
pub(crate) struct Query {
    pub(crate) inputs: Vec<Dataset>,
    /// With no result, a command leaves the work to nested executions.
    pub(crate) writes: Vec<(Target, Option<QueryResult>)>,
    /// By the logical plan of a command, for want of a nested query with a physical one.
    pub(crate) fallback: Option<Fallback>,
    /// What it gives, if it writes to no known target.
    pub(crate) result: Option<QueryResult>,
    /// Whether it hands its rows to code outside the plan.
    pub(crate) gives_objects: bool,
    /// Why `inputs` may lack some.
    pub(crate) problems: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Fallback {
    pub(crate) rows: QueryResult,
    pub(crate) inputs: Vec<Dataset>,
    pub(crate) problems: Vec<String>,
}

impl Query {
    pub(crate) fn of(plan: &Plan, context: PlanContext) -> Self {
        let mut resolver = Resolver::new(plan, context);
        let mut query = Self::default();
        for id in tops(plan) {
            let operator = &plan.operators[id];
            let own = own_description(plan, operator);
            let has_query = own.is_none() && !operator.children.is_empty();
            let command = own.unwrap_or(operator);
            let target = target::recognise(command, context)
                .or_else(|| changed_table(command, plan, context));
            if target.is_none() && command.arguments().contains(".kafka010.") {
                resolver.effects.problems.push(UNNAMED_TOPIC.to_owned());
            }
            if target
                .as_ref()
                .is_none_or(|it| it.feed == Feed::NestedWrite)
            {
                query.fallback = Fallback::of(command, plan, context);
            }
            let gives_objects = operator.kind() == "DeserializeToObject";
            let takes_rows =
                target.is_some() || gives_objects || target::is_v2_write(operator.kind());
            let rows = if takes_rows && has_query {
                Some(resolver.input_of(operator))
            } else {
                (!takes_rows && own.is_none()).then(|| resolver.output_of(id))
            };
            let result = rows.map(|it| QueryResult::new(&it, resolver.effects.take_influences()));
            match target {
                Some(target) => query.writes.push((target, result)),
                None => query.result = result,
            }
            query.gives_objects = gives_objects;
        }
        query.inputs = resolver.effects.inputs;
        query.problems = resolver.effects.problems;
        query
    }
}

impl Fallback {
    fn of(command: &Operator<'_>, plan: &Plan<'_>, context: PlanContext<'_>) -> Option<Self> {
        let root = command
            .children
            .first()
            .filter(|it| plan.operators[**it].is_logical)?;
        let mut resolver = Resolver::new(plan, context);
        let rows = resolver.output_of(*root);
        Some(Self {
            rows: QueryResult::new(&rows, resolver.effects.take_influences()),
            inputs: resolver.effects.inputs,
            problems: resolver.effects.problems,
        })
    }
}

/// `WriteDelta` does not name its table, but it marks rows by the positions that a scan of it gives.
fn changed_table(
    command: &Operator<'_>,
    plan: &Plan<'_>,
    context: PlanContext<'_>,
) -> Option<Target> {
    let gives_positions = |scan: &&Operator<'_>| {
        let output = scan
            .list("Output")
            .and_then(|it| it.attributes())
            .unwrap_or_default();
        scan.kind() == "BatchScan" && output.iter().any(|it| it.name == "_pos")
    };
    let scans = plan
        .operators
        .iter()
        .filter(|_| command.kind() == "WriteDelta");
    let mut tables = scans
        .filter(gives_positions)
        .flat_map(|it| source::identify(it, context).datasets);
    let table = tables.next()?;
    tables
        .all(|it| it.name == table.name)
        .then(|| Target::of(table))
}

impl QueryResult {
    fn new(rows: &Relation, influences: Origin) -> Self {
        let columns = rows
            .columns
            .iter()
            .filter(|_| rows.gap.is_none())
            .map(|column| {
                let long = column.attribute.is_long.then_some("bigint");
                ResultColumn {
                    name: column.attribute.name.to_owned(),
                    id: Some(column.attribute.id),
                    data_type: long.or(column.origin.data_type()).map(str::to_owned),
                    origin: Rc::clone(&column.origin),
                }
            });
        Self {
            columns: columns.collect(),
            gap: rows.gap.clone(),
            influences,
        }
    }
}

/// The root below any wrappers, or each of the commands of a statement with several `INSERT`s.
fn tops(plan: &Plan) -> Vec<OperatorId> {
    let mut id = 0;
    while let Some(operator) = plan.operators.get(id) {
        let is_command = |&child: &OperatorId| plan.operators[child].title.starts_with("Execute ");
        match (operator.kind(), operator.children.last()) {
            ("AdaptiveSparkPlan" | "WholeStageCodegen", Some(&child)) if child > id => id = child,
            ("Union", Some(_)) if operator.children.iter().all(is_command) => {
                return operator.children.clone();
            }
            _ => return vec![id],
        }
    }
    Vec::new()
}

/// A command that runs on the driver has its arguments in a child of its own name. What is below
/// that is a logical plan.
fn own_description<'p, 'a>(plan: &'p Plan<'a>, command: &Operator) -> Option<&'p Operator<'a>> {
    let child = &plan.operators[*command.children.first()?];
    (command.title.starts_with("Execute ") && child.kind() == command.kind()).then_some(child)
}
