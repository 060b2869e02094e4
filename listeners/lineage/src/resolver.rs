//! Walks a plan from its leaves up, and gives each operator to its rule.

use std::collections::BTreeMap;
use std::mem;
use std::rc::Rc;

use emberbus_sdk::events::PlanNode;

use crate::checkpoints::Checkpoints;
use crate::dataset::Dataset;
use crate::driver::Details;
use crate::names::Catalogs;
use crate::origin::{Origin, Role};
use crate::plan::{Operator, OperatorId, Plan};
use crate::query::QueryResult;
use crate::relation::{Globals, Relation, Scope};
use crate::rules::{self, Step};
use crate::syntax::attribute::tags;

/// Keeps the walk within the stack. Spark's own planner overflows at about this depth.
const MAX_DEPTH: usize = 1000;

/// What a plan is read in the light of.
#[derive(Clone, Copy)]
pub(crate) struct PlanContext<'s> {
    pub(crate) catalogs: &'s Catalogs,
    /// Spark's other account of the plan, which alone has all the paths of a scan.
    pub(crate) nodes: &'s [PlanNode],
    /// Of the queries that the same statement ran before.
    pub(crate) previous_results: &'s [QueryResult],
    /// Whether the statement is a stream's batch, whose rows are the first of those results.
    pub(crate) is_batch: bool,
    pub(crate) root_id: i64,
    pub(crate) checkpoints: &'s Checkpoints,
    pub(crate) details: &'s Details,
}

/// What rules find besides columns.
#[derive(Default)]
pub(crate) struct Effects {
    pub(crate) inputs: Vec<Dataset>,
    /// What decides which rows there are, and their order.
    pub(crate) influences: Origin,
    /// Conditions of the form `isnotnull(x)`, which the optimizer also adds for each join key.
    pub(crate) null_checks: Origin,
    /// Why `inputs` may lack some.
    pub(crate) problems: Vec<String>,
}

impl Effects {
    pub(crate) fn take_influences(&mut self) -> Origin {
        let mut influences = mem::take(&mut self.influences);
        for (source, role) in mem::take(&mut self.null_checks).sources {
            if !influences.sources.contains(&(source.clone(), Role::Join)) {
                influences.sources.insert((source, role));
            }
        }
        influences
    }
}

pub(crate) struct Resolver<'s, 'a> {
    plan: &'s Plan<'a>,
    context: PlanContext<'s>,
    globals: Globals<'a>,
    /// The roots of scalar subqueries, by id. Those that only prune partitions are left out,
    /// and of one that is printed twice only the first is whole.
    subqueries: BTreeMap<u64, OperatorId>,
    outputs: Vec<Option<Rc<Relation<'a>>>>,
    pub(crate) effects: Effects,
}

impl<'s, 'a> Resolver<'s, 'a> {
    pub(crate) fn new(plan: &'s Plan<'a>, context: PlanContext<'s>) -> Self {
        let inputs = (plan.operators.iter()).filter_map(|it| it.list("Input")?.attributes());
        let scalar = |&(expression, root): &(&str, OperatorId)| {
            let is_scalar = expression
                .trim_start_matches("Reused")
                .starts_with("Subquery");
            Some((tags(expression).next().filter(|_| is_scalar)?.id, root))
        };
        Self {
            plan,
            context,
            globals: Globals {
                declared_names: inputs.flatten().map(|it| (it.id, it.name)).collect(),
                subqueries: BTreeMap::new(),
            },
            subqueries: plan.subqueries.iter().rev().filter_map(scalar).collect(),
            outputs: vec![None; plan.operators.len()],
            effects: Effects::default(),
        }
    }

    /// What `operator` takes from its one child, in the order that it lists.
    pub(crate) fn input_of(&mut self, operator: &Operator<'a>) -> Relation<'a> {
        let children = self.children_of(operator, MAX_DEPTH);
        let mut input = input(operator, &children);
        self.settle_grouping(&mut input);
        input
    }

    pub(crate) fn output_of(&mut self, id: OperatorId) -> Relation<'a> {
        let mut output = Rc::unwrap_or_clone(self.resolve(id, MAX_DEPTH));
        self.settle_grouping(&mut output);
        output
    }

    fn resolve(&mut self, id: OperatorId, depth_left: usize) -> Rc<Relation<'a>> {
        const TOO_DEEP: &str = "the plan is too deep";
        if let Some(output) = &self.outputs[id] {
            return Rc::clone(output);
        }
        // It also ends a walk that damaged text leads in a circle.
        let fallback = Rc::new(Relation::opaque(TOO_DEEP));
        self.outputs[id] = Some(Rc::clone(&fallback));
        let Some(depth_left) = depth_left.checked_sub(1) else {
            self.effects.problems.push(TOO_DEEP.to_owned());
            return fallback;
        };
        let operator = &self.plan.operators[id];
        let children = self.children_of(operator, depth_left);
        self.resolve_subqueries(operator, depth_left);
        let output = self.apply_rule(id, &children);
        self.outputs[id] = Some(Rc::clone(&output));
        output
    }

    fn children_of(&mut self, operator: &Operator, depth_left: usize) -> Vec<Rc<Relation<'a>>> {
        let children = match operator.kind() {
            // The last is the initial plan. A later one may have lost inputs that came out empty.
            "AdaptiveSparkPlan" => operator.children.last_chunk::<1>().map_or(&[][..], |it| it),
            // Below these is what an earlier execution ran, or what none will.
            "CommandResult" | "EmptyRelation" => &[],
            _ => &operator.children,
        };
        children
            .iter()
            .map(|&it| self.resolve(it, depth_left))
            .collect()
    }

    fn resolve_subqueries(&mut self, operator: &Operator, depth_left: usize) {
        for text in operator.texts().filter(|it| it.contains("subquery#")) {
            for tag in tags(text).filter(|it| text[..it.start].ends_with("subquery")) {
                if let Some(root) = self.subqueries.remove(&tag.id) {
                    let value = self.resolve(root, depth_left).at(0);
                    self.globals.subqueries.insert(tag.id, value);
                }
            }
        }
    }

    /// Apart from the walk, whose frames must stay small.
    #[inline(never)]
    fn apply_rule(&mut self, id: OperatorId, children: &[Rc<Relation<'a>>]) -> Rc<Relation<'a>> {
        let operator = &self.plan.operators[id];
        let kind = operator.kind();
        let mut input = input(operator, children);
        if !kind.ends_with("Aggregate") && !kind.ends_with("Exchange") && kind != "Sort" {
            for child in children {
                self.effects
                    .influences
                    .add(&child.tentative_keys, Role::GroupBy);
            }
            input.tentative_keys = Origin::default();
        }
        Rc::new(rules::apply(&mut Step {
            operator,
            // A tree lists an operator just before its first child.
            consumer: (self.plan.operators[..id].last()).filter(|it| it.children == [id]),
            children,
            scope: Scope::new(&input, &self.globals),
            context: self.context,
            effects: &mut self.effects,
        }))
    }

    fn settle_grouping(&mut self, relation: &mut Relation) {
        let keys = mem::take(&mut relation.tentative_keys);
        self.effects.influences.add(&keys, Role::GroupBy);
    }
}

/// The children's columns together. An operator that lists its input restores the order and the
/// names that a cut or opaque child lost.
fn input<'a>(operator: &Operator<'a>, children: &[Rc<Relation<'a>>]) -> Relation<'a> {
    let [child] = children else {
        let columns = children.iter().flat_map(|it| it.columns.iter().cloned());
        return Relation {
            gap: children.iter().find_map(|it| it.gap.clone()),
            ..Relation::of(columns.collect())
        };
    };
    let mut input = (**child).clone();
    let listed = operator.list("Input").and_then(|it| it.attributes());
    // A command lists no input if it has `WriteFiles` below it.
    if let Some(attributes) = listed.filter(|it| !it.is_empty()) {
        input.columns = child.select(&attributes);
        input.gap = None;
    }
    input
}
