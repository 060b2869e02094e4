//! Text files that cannot be split leave slots idle. They are known by an ending such as `.gz`, or
//! because a task read more than a split holds.
//!
//! At stake: what using the idle slots would save. No setting can help.

use super::Facts;
use crate::finding::Occurrence;
use crate::partitioning::Partitioning;
use crate::remedies;
use crate::stage::Stage;
use crate::words::{counted, duration, size};

const RULE: &str = "unsplittable-file";

pub(super) fn check(stage: &Stage, facts: &Facts<'_>) -> Option<Occurrence> {
    let Partitioning::Unsplittable { source, codec } = &stage.partitioning else {
        return None;
    };
    let work = stage.slowest.work;
    if stage.tasks >= stage.slots && !stage.is_outsized(work) {
        return None;
    }
    let reason = match codec {
        Some(codec) => format!("{codec} cannot be split"),
        None => {
            "a file that is compressed, as with gzip, or read as multiLine cannot be split".into()
        }
    };
    let mut title = format!(
        "One task read {} of {} for {}, because {reason}",
        size(work.bytes),
        source.as_deref().unwrap_or("the input"),
        duration(work.run_ms),
    );
    if stage.tasks > 1.0 {
        title += &format!("; the stage had {}", counted(stage.tasks, "task"));
    }
    let occurrence = Occurrence::new(RULE, &stage.origin, stage.gain_ms(stage.slots), title)
        .about(source.clone().unwrap_or_default())
        .idling()
        .with("tasks", stage.tasks)
        .with("taskSlots", stage.slots)
        .with("slowestTaskBytes", work.bytes)
        .with("slowestTaskMs", work.run_ms)
        .advise(remedies::more_tasks(stage, stage.slots, facts.conf));
    Some(occurrence)
}
