//! A window without PARTITION BY takes all rows to one task.
//!
//! At stake: what using the idle slots would save. Only the code can help.

use super::Facts;
use crate::finding::Occurrence;
use crate::partitioning::Partitioning;
use crate::remedies;
use crate::stage::Stage;
use crate::words::{counted, duration};

const RULE: &str = "unpartitioned-window";

pub(super) fn check(stage: &Stage, facts: &Facts<'_>) -> Option<Occurrence> {
    let Partitioning::Single { is_window: true } = stage.partitioning else {
        return None;
    };
    let work = stage.slowest.work;
    let title = format!(
        "A window with no PARTITION BY put all {} in one task, which took {}",
        counted(work.records, "row"),
        duration(work.run_ms)
    );
    let mut origin = stage.origin.clone();
    origin.place.operator = Some("Window".to_owned());
    let occurrence = Occurrence::new(RULE, &origin, stage.gain_ms(stage.slots), title)
        .idling()
        .with("rows", work.records)
        .with("taskMs", work.run_ms)
        .with("taskSlots", stage.slots)
        .advise(remedies::more_tasks(stage, stage.slots, facts.conf));
    Some(occurrence)
}
