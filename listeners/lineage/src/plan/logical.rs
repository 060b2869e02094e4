//! The logical plan below a command that runs its query out of sight, as Kafka's batch sink does.
//! Its operators have only arguments, which get the keys that their physical kin have.

use super::Plan;
use crate::syntax::split;

pub(super) fn mark(plan: &mut Plan<'_>) {
    let operators = plan.operators.iter();
    let commands = operators.filter(|it| it.title == "SaveIntoDataSourceCommand");
    let mut pending: Vec<_> = commands.flat_map(|it| it.children.clone()).collect();
    while let Some(id) = pending.pop() {
        let operator = &mut plan.operators[id];
        if std::mem::replace(&mut operator.is_logical, true) {
            continue;
        }
        pending.extend(&operator.children);
        let text = operator.arguments();
        let mut arguments = split(text).into_iter();
        let field = match operator.kind() {
            "Filter" => Some(("Condition", text)),
            "Join" => arguments.next().map(|it| ("Join type", it)),
            "Project" => Some(("Output", text)),
            _ if operator.children.is_empty() => {
                let output = arguments.find(|it| it.starts_with('[') && it.contains('#'));
                output.map(|it| ("Output", it))
            }
            _ => None,
        };
        if let Some((key, text)) = field {
            operator.set(key, text);
        }
    }
}
