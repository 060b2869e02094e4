//! Decides which calls an event makes, from the events that came before it.

use std::sync::Arc;

use emberbus_events::{Event, EventData, ExclusionTwins, QueryTracker};
use twox_hash::XxHash64;

use crate::callback::{Callback, CallbackSet};
use crate::step::{Input, Moment, Step};

/// Planning a step changes nothing, so that an event that traps can be left out entirely.
#[derive(Debug)]
pub(crate) struct Timeline {
    origin: Moment,
    now: Moment,
    twins: ExclusionTwins,
    queries: QueryTracker,
}

impl Timeline {
    pub(crate) fn new(listener: &str) -> Self {
        let origin = Moment {
            seed: XxHash64::oneshot(0, listener.as_bytes()),
            ..Moment::default()
        };
        Self {
            origin,
            now: origin,
            twins: ExclusionTwins::default(),
            queries: QueryTracker::default(),
        }
    }

    /// The moment before the first event, at which every instance starts.
    pub(crate) fn origin(&self) -> Moment {
        self.origin
    }

    pub(crate) fn now(&self) -> Moment {
        self.now
    }

    pub(crate) fn forgotten_queries(&self) -> u64 {
        self.queries.forgotten()
    }

    /// The step for an event; none if the listener wants no part of it. `minor` is the version
    /// of the interface that the listener was built against.
    pub(crate) fn plan(
        &self,
        event: &Event,
        number: u64,
        wanted: CallbackSet,
        minor: u64,
    ) -> Option<Step> {
        let own = match Callback::of(event.data()).filter(|callback| callback.since() <= minor) {
            Some(_) if self.twins.is_repeat(event) => None,
            Some(callback) => Some(callback),
            None => Some(Callback::OnOtherEvent),
        };
        let query = self
            .queries
            .ended_by(event)
            .map(|query| match query.execution.error_message {
                None => (Callback::OnQuerySuccess, query),
                Some(_) => (Callback::OnQueryFailure, query),
            });
        let (outcome, query) = query
            .filter(|&(callback, _)| wanted.contains(callback))
            .unzip();

        let callbacks = [Some(Callback::OnEvent), own, outcome]
            .map(|callback| callback.filter(|&callback| wanted.contains(callback)));
        callbacks.iter().any(Option::is_some).then(|| {
            let input = Input::Event {
                event: event.clone(),
                number,
                query: query.map(Arc::new),
            };
            Step::new(input, self.moment_of(event), callbacks)
        })
    }

    pub(crate) fn advance(&mut self, event: &Event) {
        self.now = self.moment_of(event);
        self.twins.observe(event);
        self.queries.observe(event);
    }

    /// The clock while an event is delivered.
    pub(crate) fn time_of(&self, event: &Event) -> i64 {
        self.now.next(event).time
    }

    /// The moment at which a timer fires.
    pub(crate) fn moment_at(&self, due: i64) -> Moment {
        Moment {
            id: self.now.id + 1,
            time: self.now.time.max(due),
            ..self.now
        }
    }

    pub(crate) fn enter(&mut self, moment: Moment) {
        self.now = moment;
    }

    pub(crate) fn pass_to(&mut self, time: i64) {
        self.now.time = self.now.time.max(time);
    }

    fn moment_of(&self, event: &Event) -> Moment {
        let seed = match event.data() {
            EventData::ApplicationStart(start) => [&start.app_id, &start.app_attempt_id]
                .into_iter()
                .flatten()
                .fold(self.origin.seed, |seed, id| {
                    XxHash64::oneshot(seed, id.as_bytes())
                }),
            _ => self.now.seed,
        };
        Moment {
            seed,
            ..self.now.next(event)
        }
    }
}
