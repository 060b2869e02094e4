//! What a listener has used, and how it has fared.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use crate::Metric;
use crate::callback::{Callback, CallbackSet};
use crate::metrics::{Sample, Series};

/// A sandbox's figures so far.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// Events and lifecycle calls that ended in an error.
    pub errors: u64,
    /// Events and lifecycle calls that trapped.
    pub traps: u64,
    /// Fuel in all, that of recoveries included. The same input always takes the same fuel.
    pub fuel: u64,
    /// The most bytes of memory that an instance has had.
    pub peak_memory: u64,
    /// Events delivered again, with output muted, to rebuild the state.
    pub redelivered: u64,
    /// Whether the listener gets no more calls, until it is reloaded.
    pub quarantined: bool,
    /// Whether it has missed events, or lost state, other than an event that it trapped on.
    pub incomplete: bool,
    /// The callbacks that it has handled, without re-deliveries.
    pub callbacks: Vec<CallbackStats>,
    /// Its own counters and gauges.
    pub metrics: Vec<Metric>,
    /// The reports of its first few faults in each callback, as they were logged.
    pub faults: Vec<String>,
}

/// What one callback has used.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CallbackStats {
    /// Its name in the interface.
    pub name: &'static str,
    /// How often it was called.
    pub calls: u64,
    /// Fuel in all.
    pub fuel: u64,
    /// The most fuel that one call took.
    pub peak_fuel: u64,
    /// The fuel that that call was allowed.
    pub peak_fuel_limit: u64,
    /// Time in all; zero unless the sandbox is [timed](crate::SandboxBuilder::timed).
    pub time: Duration,
    /// The longest call, likewise.
    pub peak_time: Duration,
}

/// What one call used.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Usage {
    pub(crate) fuel: u64,
    pub(crate) fuel_limit: u64,
    pub(crate) time: Duration,
    pub(crate) memory: u64,
}

/// Has a lock of its own, so that reading it never waits for a guest.
pub(crate) type SharedRecorder = Arc<Mutex<Recorder>>;

#[derive(Debug)]
pub(crate) struct Recorder {
    /// Its `callbacks` are all there are, in their order, and its `metrics` are unused.
    pub(crate) stats: Stats,
    pub(crate) metrics: BTreeMap<Series, Sample>,
    pub(crate) next_timer: Option<i64>,
    pub(crate) subscriptions: CallbackSet,
}

impl Recorder {
    pub(crate) fn shared(subscriptions: CallbackSet) -> SharedRecorder {
        let unused = |callback: &Callback| CallbackStats {
            name: callback.name(),
            ..CallbackStats::default()
        };
        let stats = Stats {
            callbacks: Callback::ALL.iter().map(unused).collect(),
            ..Stats::default()
        };
        Arc::new(Mutex::new(Self {
            stats,
            metrics: BTreeMap::new(),
            next_timer: None,
            subscriptions,
        }))
    }

    /// Records a call; under its callback too, if one is given.
    pub(crate) fn record_call(&mut self, callback: Option<Callback>, usage: Usage) {
        self.stats.fuel = self.stats.fuel.saturating_add(usage.fuel);
        self.stats.peak_memory = self.stats.peak_memory.max(usage.memory);
        if let Some(callback) = callback {
            let stats = &mut self.stats.callbacks[callback as usize];
            stats.calls += 1;
            stats.fuel = stats.fuel.saturating_add(usage.fuel);
            stats.time += usage.time;
            stats.peak_time = stats.peak_time.max(usage.time);
            if usage.fuel >= stats.peak_fuel {
                (stats.peak_fuel, stats.peak_fuel_limit) = (usage.fuel, usage.fuel_limit);
            }
        }
    }

    pub(crate) fn read(&self) -> Stats {
        let mut stats = self.stats.clone();
        stats.callbacks.retain(|callback| callback.calls > 0);
        stats
            .metrics
            .extend(self.metrics.iter().map(|(series, sample)| Metric {
                name: series.name.clone(),
                labels: series.labels.clone(),
                kind: sample.kind,
                value: sample.value,
            }));
        stats
    }
}
