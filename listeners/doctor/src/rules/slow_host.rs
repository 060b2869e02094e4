//! Three or more tasks on one host, besides the stage's slowest, average `slow-host-ratio` times the
//! other hosts', allowing for more data.
//!
//! At stake: their excess over the width or, if it is more and the slowest task is theirs, as for
//! `data-skew`. Settings: speculation.

use super::Facts;
use crate::finding::Occurrence;
use crate::remedies;
use crate::stage::{MIN_TASKS, Stage, Work};

const RULE: &str = "slow-host";

pub(super) fn check(stage: &Stage, facts: &Facts<'_>) -> Option<Occurrence> {
    let all = Work {
        tasks: stage.tasks,
        run_ms: stage.run_ms.sum(),
        bytes: stage.bytes.sum(),
        records: stage.records.sum(),
    };
    let hosts = stage.hosts.iter().filter_map(|(host, work)| {
        // One slow task does not make a slow host.
        let mut usual = *work;
        if *host == stage.slowest.host {
            usual = usual.without(stage.slowest.work);
        }
        let ratio = slowness(usual, all.without(*work))?;
        Some((host, work, ratio))
    });
    let (host, work, ratio) = hosts.max_by(|left, right| left.2.total_cmp(&right.2))?;
    if ratio < facts.thresholds.slow_host_ratio {
        return None;
    }
    let mut stake_ms = stage.on_the_clock(work.run_ms * (1.0 - 1.0 / ratio));
    if *host == stage.slowest.host {
        stake_ms = stake_ms.max(stage.tail_ms());
    }
    let mut origin = stage.origin.clone();
    origin.place.host = Some(host.clone());
    let title =
        format!("Tasks on {host} took {ratio:.1} times as long as elsewhere, for no more data");
    let others = all.without(*work);
    let occurrence = Occurrence::new(RULE, &origin, stake_ms, title)
        .about(host.clone())
        .part_of(stage.time)
        .with("hostTasks", work.tasks)
        .with("hostMeanTaskMs", work.run_ms / work.tasks)
        .with("otherTasks", others.tasks)
        .with("otherMeanTaskMs", others.run_ms / others.tasks)
        .advise(remedies::speculation(facts).after(
            "Check that host's disks, network and other tenants, or take it out of the cluster.",
        ));
    Some(occurrence)
}

/// How many times as long a host's tasks took as the others, allowing for any more data.
fn slowness(host: Work, others: Work) -> Option<f64> {
    if host.tasks.min(others.tasks) < MIN_TASKS {
        return None;
    }
    let ratio = |own: f64, other: f64| (own / host.tasks) / (other / others.tasks).max(1.0);
    let data = ratio(host.bytes, others.bytes).max(ratio(host.records, others.records));
    Some(ratio(host.run_ms, others.run_ms) / data.max(1.0))
}
