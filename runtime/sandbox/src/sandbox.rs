//! A WebAssembly listener, as the bus and the embedding program see it.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use emberbus_bus::{Entry, Handled, Listener, ListenerError, Outcome};
use emberbus_events::{Event, EventsDropped};
use parking_lot::Mutex;

use crate::callback::Callback;
use crate::instance::Metering;
use crate::reporter::Reporter;
use crate::stats::{Recorder, SharedRecorder};
use crate::supervisor::Supervisor;
use crate::{Component, Fault, Notice, ProcessMemory, Record, ReloadError, Stats};

/// Events that come in floods and have no time, so that only their own callbacks would miss them.
const OPTIONAL_EVENTS: [(&str, Callback); 2] = [
    ("SparkListenerBlockUpdated", Callback::OnBlockUpdated),
    (
        "SparkListenerExecutorMetricsUpdate",
        Callback::OnExecutorMetricsUpdate,
    ),
];

/// One running copy of a [`Component`], for one application.
///
/// It is a handle: give a clone to the bus, and keep one for [`stats`](Self::stats) and
/// [`reload`](Self::reload).
#[derive(Clone)]
pub struct Sandbox {
    supervisor: Arc<Mutex<Supervisor>>,
    recorder: SharedRecorder,
}

impl Sandbox {
    /// Its figures so far. This never waits for the guest.
    pub fn stats(&self) -> Stats {
        self.recorder.lock().read()
    }

    /// The event time of its next timer, if it has one. This never waits for the guest.
    pub fn next_timer(&self) -> Option<i64> {
        self.recorder.lock().next_timer
    }

    /// The names of the events that a source may leave out. This never waits for the guest.
    #[doc(hidden)]
    pub fn unwanted_events(&self) -> Vec<&'static str> {
        let wanted = self.recorder.lock().subscriptions;
        let is_wanted = |callback| wanted.contains(callback) || wanted.contains(Callback::OnEvent);
        let unwanted = OPTIONAL_EVENTS.iter().filter(|it| !is_wanted(it.1));
        unwanted.map(|it| it.0).collect()
    }

    /// Fires the timers that are due before this event time, as a later event would.
    pub fn advance_time(&self, time: i64) {
        self.supervisor.lock().advance_time(time);
    }

    /// Swaps in another component between two events, which meanwhile wait in their queue.
    ///
    /// The new one gets the old one's snapshot, or else the journal's events with output muted.
    /// A reload also ends a quarantine. Do not call this from the sandbox's own handlers.
    pub fn reload(&self, component: &Component) -> Result<(), ReloadError> {
        self.supervisor.lock().reload(component)
    }
}

/// It reports its own faults, so it never returns an error.
impl Listener for Sandbox {
    fn on_start(&mut self) -> Result<Outcome, ListenerError> {
        Ok(self.supervisor.lock().start())
    }

    fn on_event(&mut self, event: &Event, number: u64) -> Result<Outcome, ListenerError> {
        Ok(self.supervisor.lock().event(event, number))
    }

    fn reads_ahead(&self) -> bool {
        self.supervisor.lock().reads_ahead()
    }

    fn on_silent_events(&mut self, entries: &[Entry]) -> Handled {
        self.supervisor.lock().silent_events(entries)
    }

    fn on_events_dropped(&mut self, dropped: &EventsDropped) -> Result<Outcome, ListenerError> {
        Ok(self.supervisor.lock().dropped(dropped))
    }

    fn on_stop(&mut self) -> Result<(), ListenerError> {
        self.supervisor.lock().stop();
        Ok(())
    }
}

impl fmt::Debug for Sandbox {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Sandbox")
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}

impl Component {
    /// Begins a new instance of the listener, under the name that its messages will carry.
    pub fn sandbox(&self, name: impl Into<String>) -> SandboxBuilder {
        SandboxBuilder::new(name.into(), self.clone())
    }
}

/// Sets up a [`Sandbox`]. By default it has no settings, and its records go nowhere.
///
/// Handlers run on the queue's thread, and are dropped when the listener stops.
#[must_use]
pub struct SandboxBuilder {
    component: Component,
    settings: BTreeMap<String, String>,
    metering: Metering,
    process: Option<Arc<ProcessMemory>>,
    reporter: Reporter,
}

impl SandboxBuilder {
    fn new(name: String, component: Component) -> Self {
        let recorder = Recorder::shared(component.subscriptions());
        Self {
            component,
            settings: BTreeMap::new(),
            metering: Metering::Counted,
            process: None,
            reporter: Reporter::new(name, recorder),
        }
    }

    /// Adds a setting for the listener's `on-start`.
    pub fn setting(mut self, key: impl Into<String>, value: impl Into<String>) -> Self {
        self.settings.insert(key.into(), value.into());
        self
    }

    /// Receives each record, once and in order.
    pub fn on_record(mut self, handler: impl FnMut(Record) + Send + 'static) -> Self {
        self.reporter.on_record = Box::new(handler);
        self
    }

    /// Receives every fault, also the repeats that the log leaves out.
    pub fn on_fault(mut self, handler: impl FnMut(&Fault) + Send + 'static) -> Self {
        self.reporter.on_fault = Box::new(handler);
        self
    }

    #[doc(hidden)]
    pub fn on_notice(mut self, handler: impl FnMut(Notice) + Send + 'static) -> Self {
        self.reporter.on_notice = Box::new(handler);
        self
    }

    #[doc(hidden)]
    pub fn sharing(self, process: Option<Arc<ProcessMemory>>) -> Self {
        Self { process, ..self }
    }

    /// Whether to time each call, at the cost of two clock reads.
    pub fn timed(mut self, timed: bool) -> Self {
        self.metering = if timed {
            Metering::Timed
        } else {
            Metering::Counted
        };
        self
    }

    /// The sandbox. The guest first runs when it is added to a bus.
    pub fn build(self) -> Sandbox {
        let recorder = SharedRecorder::clone(&self.reporter.recorder);
        let settings = self.settings.into_iter().collect();
        let supervisor = Supervisor::new(
            self.component,
            settings,
            self.metering,
            self.process,
            self.reporter,
        );
        Sandbox {
            supervisor: Arc::new(Mutex::new(supervisor)),
            recorder,
        }
    }
}

impl fmt::Debug for SandboxBuilder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("SandboxBuilder")
            .field("name", &self.reporter.name)
            .finish_non_exhaustive()
    }
}
