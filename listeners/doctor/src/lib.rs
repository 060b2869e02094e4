//! Finds why an application failed, where its time went, and which settings would help.
//!
//! `callbacks` keeps a digest of what is running: [`Stage`]s, [`Job`]s, [`Query`]s and
//! [`Stream`]s. When one of them ends, or a timer finds it overdue, the `rules` look at it. What
//! they see is grouped in [`Findings`]. `docs/doctor.md` has the records.

mod breakdown;
mod callbacks;
mod cause;
mod cluster;
mod conf;
mod diagnosis;
mod finding;
mod findings;
mod histogram;
mod job;
mod partitioning;
mod pauses;
mod plan;
mod proposals;
mod query;
mod reads;
mod remedies;
mod rules;
mod simulation;
mod sizing;
mod stage;
mod stream;
#[cfg(test)]
mod tests;
mod thresholds;
mod timeline;
mod trend;
mod usage;

use emberbus_labels::{bounded, words};
use emberbus_sdk::export_listener;
use serde::{Deserialize, Serialize};

use crate::bounded::Bounded;
use crate::cluster::Cluster;
use crate::conf::{Properties, Session};
use crate::diagnosis::Totals;
use crate::findings::Findings;
use crate::job::Job;
use crate::pauses::Pauses;
use crate::query::Query;
use crate::reads::Reads;
use crate::rules::Facts;
use crate::simulation::Simulation;
use crate::sizing::Memory;
use crate::stage::Stage;
use crate::stream::Stream;
use crate::thresholds::Thresholds;
use crate::timeline::Timeline;
use crate::usage::Usage;

#[derive(Debug, Default, Serialize, Deserialize)]
struct Doctor {
    thresholds: Thresholds,
    properties: Properties,
    /// By id and attempt.
    stages: Bounded<(i32, i32), Stage, 1000>,
    jobs: Bounded<i32, Job, 1000>,
    queries: Bounded<i64, Query, 500>,
    /// By the id of their run.
    streams: Bounded<String, Stream, 200>,
    cluster: Cluster,
    timeline: Timeline,
    pauses: Pauses,
    usage: Usage,
    reads: Reads,
    memory: Memory,
    simulation: Simulation,
    totals: Totals,
    findings: Findings,
    is_timer_set: bool,
}

impl Doctor {
    fn facts<'a>(&'a self, session: &'a Session) -> Facts<'a> {
        Facts {
            thresholds: &self.thresholds,
            conf: self.properties.with(session),
            cluster: &self.cluster,
        }
    }
}

export_listener!(Doctor);
