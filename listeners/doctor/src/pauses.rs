//! The stretches in which no stage runs, and where in the application they fall.

use serde::{Deserialize, Serialize};

use crate::finding::Origin;
use crate::timeline::between;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Pauses {
    since: Option<i64>,
    pub(crate) longest: Option<Pause>,
    /// Of those within a query, where nobody can be waiting for a person.
    pub(crate) longest_in_query: Option<Pause>,
    pub(crate) in_queries_ms: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pause {
    pub(crate) millis: f64,
    pub(crate) next: Next,
    pub(crate) origin: Origin,
}

/// What ended a pause.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Next {
    Stage,
    QueryStart,
    QueryEnd,
    ApplicationEnd,
}

impl Pauses {
    pub(crate) fn begin(&mut self, time: i64) {
        self.since = Some(time);
    }

    /// Ends the pause, if there is one. Unless a stage starts, the next pause does.
    pub(crate) fn end(&mut self, time: i64, next: Next, origin: &Origin) {
        let Some(since) = self.since else { return };
        self.since = (next != Next::Stage).then_some(since.max(time));
        let millis = between(since, time);
        let keep = |longest: &mut Option<Pause>| {
            if longest.as_ref().is_none_or(|it| millis > it.millis) {
                let origin = origin.clone();
                *longest = Some(Pause {
                    millis,
                    next,
                    origin,
                });
            }
        };
        keep(&mut self.longest);
        if next != Next::QueryStart && origin.place.query_id.is_some() {
            keep(&mut self.longest_in_query);
            self.in_queries_ms += millis;
        }
    }
}
