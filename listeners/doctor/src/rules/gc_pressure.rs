//! Garbage collection takes `gc-share` of a stage's run time.
//!
//! At stake: that time, over the width. Settings: twice the heap.

use super::Facts;
use crate::finding::Occurrence;
use crate::remedies;
use crate::stage::Stage;
use crate::words::percent;

pub(crate) const RULE: &str = "gc-pressure";

pub(super) fn check(stage: &Stage, facts: &Facts<'_>) -> Option<Occurrence> {
    let run_ms = stage.run_ms.sum();
    let share = stage.gc_ms / run_ms.max(1.0);
    if share < facts.thresholds.gc_share {
        return None;
    }
    let title = format!(
        "Garbage collection took {} of the tasks' time",
        percent(share)
    );
    let occurrence = Occurrence::new(RULE, &stage.origin, stage.on_the_clock(stage.gc_ms), title)
        .part_of(stage.time)
        .with("gcTimeMs", stage.gc_ms)
        .with("runTimeMs", run_ms)
        .advise(remedies::more_heap(2.0, facts.conf).after(
            "Cache less or in serialized form, and avoid building large collections in a task.",
        ));
    Some(occurrence)
}
