//! One application: its bus, its instances of the listeners, and its output.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use emberbus_bus::{Bus, BusConfig, BusError, Capacity};
use emberbus_eventlog::Reader;
use emberbus_events::{Event, EventsDropped, Redactor};
use emberbus_output::{Pace, Sink};
use emberbus_records::{Action, AppId, Summary};
use emberbus_sandbox::Sandbox;
use parking_lot::Mutex;

use crate::delivery::Delivery;
use crate::merge::Merge;
use crate::meter::Meter;
use crate::runner::{Context, Runner};
use crate::summary::{Instance, Source};
use crate::ticks::Ticked;
use crate::{Driver, Engine, Error, LoadedListener, Outbox, Progress, Resolution, Snapshot, State};

/// A replay waits for room, so a longer queue would only take memory and spill out of the caches.
const REPLAY_QUEUE_BYTES: usize = 8 << 20;
/// Less than a lone bus has: there are many, and a sender holds what does not fit.
const LIVE_QUEUE_BYTES: usize = 16 << 20;

/// One application, with its own bus and its own instance of each listener.
///
/// Secrets in its events are masked before any listener sees them. It may be shared by threads.
pub struct Application {
    bus: Bus,
    /// In place of the bus's own, so that a batch can be stored before it is posted.
    redactor: Redactor,
    context: Arc<Context>,
    /// Those that were removed stay, for the summary.
    instances: Mutex<Vec<Instance>>,
    source: Mutex<Source>,
    meter: Mutex<Meter>,
}

/// All that an application can be opened with.
#[expect(missing_debug_implementations, reason = "it only carries arguments")]
pub struct Setup<'a> {
    /// What its records carry.
    pub id: AppId,
    /// For its summary.
    pub source: String,
    /// In the order of their records.
    pub listeners: &'a [LoadedListener],
    /// Where it was left, if it is resumed.
    pub progress: Progress,
    /// In place of the engine's.
    pub outbox: Option<Box<dyn Outbox>>,
    /// Without one, actions are dry runs.
    pub driver: Option<Arc<dyn Driver>>,
}

/// Why a batch was not posted.
#[derive(Debug)]
pub enum PostError<E> {
    /// There was no room in time, or the application has finished.
    Bus(BusError),
    /// It could not be stored.
    Store(E),
}

impl Application {
    /// What its records carry.
    pub fn id(&self) -> &AppId {
        &self.context.id
    }

    /// Posts an event, waiting for room rather than dropping any.
    pub fn post(&self, event: impl Into<Event>) -> Result<(), Error> {
        let event = event.into();
        match (EventsDropped::from_event(&event), event.as_tick()) {
            (Some(lost), _) => self.report_lost(&lost)?,
            (_, Some(time)) => self.tick(time)?,
            _ => {
                let event = self.redactor.redact(event);
                self.bus.post_blocking(event.clone())?;
                self.meter.lock().add(&event);
            }
        }
        Ok(())
    }

    /// Fires the timers that are due before this event time, as a later event would. It is for an
    /// application that is running and silent: call it once [`next_timer`](Self::next_timer) has
    /// passed.
    pub fn advance_time(&self, time: i64) -> Result<(), Error> {
        Ok(self.tick(time)?)
    }

    /// The event time of the first timer that a listener has set so far.
    pub fn next_timer(&self) -> Option<i64> {
        let instances = self.instances.lock();
        instances
            .iter()
            .filter_map(|it| it.sandbox.next_timer())
            .min()
    }

    /// Posts one line of an event log.
    pub fn post_json(&self, json: impl Into<String>) -> Result<(), Error> {
        self.post(Event::from_json(json.into())?)
    }

    /// Waits until the listeners have handled all that was posted.
    pub fn wait_until_idle(&self, timeout: Duration) -> Result<(), Error> {
        Ok(self.bus.wait_until_empty(timeout)?)
    }

    /// A listener's sandbox, to read its figures or reload it.
    pub fn sandbox(&self, listener: &str) -> Option<Sandbox> {
        let instances = self.instances.lock();
        let instance = instances.iter().find(|it| it.name == listener)?;
        Some(instance.sandbox.clone())
    }

    /// Gives the listeners their backlog and `on-stop`, and ends the output with the summary.
    ///
    /// The listeners' limits see to it that this returns. Calling it again only gives the summary.
    pub fn finish(&self) -> Result<Summary, Error> {
        self.stop(State::Finished, Duration::MAX)?;
        Ok(self.write_summary(State::Finished))
    }

    fn tick(&self, time: i64) -> Result<(), BusError> {
        if self.context.outputs.pace == Pace::Replay {
            self.bus.wait_until_empty(Duration::MAX)?;
        }
        let (posted, instances) = (self.bus.metrics().posted, self.instances.lock().clone());
        instances.iter().for_each(|it| it.runner.tick(posted, time));
        Ok(())
    }

    /// It waits for the listeners to catch up, as the bus would merge notices that they lag behind.
    fn report_lost(&self, lost: &EventsDropped) -> Result<(), BusError> {
        if *lost != EventsDropped::default() {
            self.bus.wait_until_empty(Duration::MAX)?;
            self.source.lock().has_lost_events = true;
            self.bus.report_lost(lost);
            // Or a tick could overtake the notice.
            self.bus.wait_until_empty(Duration::MAX)?;
        }
        Ok(())
    }
}

/// For the server.
#[doc(hidden)]
impl Application {
    pub fn open(engine: &Engine, setup: Setup<'_>) -> Result<Self, Error> {
        let Setup {
            id,
            source,
            listeners,
            progress,
            outbox,
            driver,
        } = setup;
        let (outputs, outbox) = (&engine.outputs, outbox.unwrap_or_else(|| engine.outbox()));
        let delivery = Delivery::new(
            &id,
            listeners,
            outputs,
            progress.clone(),
            outbox,
            driver.clone(),
        );
        let delivery = Arc::new(Mutex::new(Some(delivery)));
        let (queue_bytes, merge) = match outputs.pace {
            Pace::Replay => (
                REPLAY_QUEUE_BYTES,
                Some(Merge::new(listeners.len(), Arc::clone(&delivery))),
            ),
            Pace::Live => (LIVE_QUEUE_BYTES, None),
        };
        let capacity = Capacity::default().bytes(queue_bytes);
        let application = Self {
            bus: Bus::new(BusConfig::default().capacity(capacity).redaction(false)),
            redactor: Redactor::default(),
            context: Arc::new(Context {
                id,
                outputs: Arc::clone(outputs),
                delivery,
                driver,
                is_timed: engine.is_timed,
                memory: engine.memory.clone(),
                skipped_events: AtomicU64::new(0),
                has_ended: AtomicBool::new(false),
            }),
            instances: Mutex::default(),
            meter: Mutex::default(),
            source: Mutex::new(Source {
                name: source,
                has_gap: progress.has_lost_start(),
                ..Source::default()
            }),
        };
        let mut lanes = merge.iter().flat_map(Merge::lanes);
        for listener in listeners {
            let resumed_at = progress.position_of(&listener.name);
            let runner = Runner::new(listener, &application.context, lanes.next(), 0, resumed_at);
            let instance = application.start(listener, runner)?;
            application.instances.lock().push(instance);
        }
        application.bus.start()?;
        Ok(application)
    }

    fn start(&self, listener: &LoadedListener, runner: Runner) -> Result<Instance, BusError> {
        let (sandbox, runner) = (
            runner.sandbox.clone(),
            Ticked::new(runner, self.bus.metrics().posted),
        );
        let instance = Instance::new(listener, sandbox, runner.clone());
        (self.bus).add_to_queue(&listener.name, &listener.queue, runner)?;
        Ok(instance)
    }

    /// Posts a loss and then events, all or nothing. Once there is room for them, and before any
    /// listener has them, `store` gets the events as listeners will see them.
    pub fn post_batch<E>(
        &self,
        lost: &EventsDropped,
        events: Vec<Event>,
        timeout: Duration,
        store: impl FnOnce(&[Event]) -> Result<(), E>,
    ) -> Result<(), PostError<E>> {
        let events: Vec<_> = (events.into_iter().map(|it| self.redactor.redact(it))).collect();
        let room = match *lost == EventsDropped::default() {
            true => self.bus.wait_for_room(&events, timeout),
            false => self.bus.wait_until_empty(timeout),
        };
        room.map_err(PostError::Bus)?;
        store(&events).map_err(PostError::Store)?;
        self.report_lost(lost).map_err(PostError::Bus)?;
        let mut runs = events.split_inclusive(|event| event.as_tick().is_some());
        runs.try_for_each(|run| {
            let tick = run.last().and_then(Event::as_tick);
            let events = &run[..run.len() - usize::from(tick.is_some())];
            self.bus.post_batch(events.iter().cloned(), Duration::MAX)?;
            events.iter().for_each(|it| self.meter.lock().add(it));
            tick.map_or(Ok(()), |time| self.tick(time))
        })
        .map_err(PostError::Bus)
    }

    /// The bytes of the events that wait for its slowest listener.
    pub fn queued_bytes(&self) -> u64 {
        let queues = self.bus.metrics().queues;
        queues.iter().map(|it| it.bytes).max().unwrap_or(0)
    }

    /// The names of the events that none of its listeners would miss.
    pub fn unwanted_events(&self) -> Vec<&'static str> {
        let instances = self.instances.lock();
        let each = instances.iter().map(|it| it.sandbox.unwanted_events());
        let common = each.reduce(|mut common, next| {
            common.retain(|it| next.contains(it));
            common
        });
        common.unwrap_or_default()
    }

    /// With their ids, the actions that the driver has yet to answer.
    pub fn pending_actions(&self) -> Vec<(u64, Action)> {
        let delivery = self.context.delivery.lock();
        delivery
            .as_ref()
            .map(Delivery::pending_actions)
            .unwrap_or_default()
    }

    /// Puts a pending action on record.
    pub fn resolve_action(&self, id: u64, resolution: &Resolution) {
        if let Some(delivery) = &mut *self.context.delivery.lock() {
            delivery.resolve(id, resolution);
        }
    }

    /// How often an output wants a [`sample`](Self::sample), if one does.
    pub fn sample_interval(&self) -> Option<Duration> {
        let sinks = self.context.outputs.results().iter();
        sinks.filter_map(Sink::sample_interval).min()
    }

    /// Sends the listeners' counters and gauges as they are now.
    pub fn sample(&self) {
        let summary = self.snapshot().summary;
        if let Some(delivery) = &mut *self.context.delivery.lock() {
            delivery.sample(&summary);
        }
    }

    /// Counts events that were posted before the application was resumed, and cannot be again.
    pub fn skip(&self, events: u64) -> Result<(), BusError> {
        self.bus.wait_until_empty(Duration::MAX)?;
        (self.context.skipped_events).fetch_add(events, Ordering::Relaxed);
        Ok(())
    }

    /// The events so far, as [`Progress::events`] counts them.
    pub fn events(&self) -> u64 {
        self.bus.metrics().posted + self.context.skipped_events.load(Ordering::Relaxed)
    }

    /// Notes that events are missing which nobody could count. Returns whether that is news.
    pub fn note_gap(&self) -> bool {
        !std::mem::replace(&mut self.source.lock().has_gap, true)
    }

    /// Takes what the reader of its log has found wrong.
    pub fn note_damage(&self, reader: &Reader) {
        let mut source = self.source.lock();
        (source.skipped_lines, source.is_cut) = (reader.skipped_lines(), reader.is_incomplete());
    }

    /// Whether its source told of events that it had lost.
    pub fn has_lost_events(&self) -> bool {
        self.source.lock().has_lost_events
    }

    /// The listener gets the events from now on, and its records go out as they come. If it takes
    /// the name of one that was removed, it continues that one's `seq`, and replaces it in the
    /// summary.
    pub fn add(&self, listener: &LoadedListener) -> Result<(), BusError> {
        let mut instances = self.instances.lock();
        let runner = Runner::new(listener, &self.context, None, self.events(), None);
        let mut instance = self.start(listener, runner)?;
        instance.is_partial = true;
        instances.retain(|it| it.name != listener.name);
        instances.push(instance);
        Ok(())
    }

    /// The listener gets its backlog and `on-stop` first.
    pub fn remove(&self, name: &str, timeout: Duration) -> Result<(), BusError> {
        if let Some(instance) = self.instances.lock().iter_mut().find(|it| it.name == name) {
            instance.is_partial = true;
        }
        self.bus.remove(name, timeout).map(drop)
    }

    /// The first half of a close. What the listeners have not finished in time counts as dropped.
    pub fn stop(&self, state: State, timeout: Duration) -> Result<(), BusError> {
        if state == State::Finished {
            self.context.has_ended.store(true, Ordering::Relaxed);
        }
        self.bus.stop(timeout)
    }

    /// The second half of a close.
    pub fn write_summary(&self, state: State) -> Summary {
        self.source.lock().is_cut |= state != State::Finished;
        let mut summary = self.snapshot().summary;
        let delivery = self.context.delivery.lock().take();
        if let Some(delivery) = delivery {
            delivery.finish(&mut summary, state);
        }
        summary
    }

    /// Ends the output without a summary, so that the application can be resumed as it was.
    pub fn abandon(&self) {
        self.context.delivery.lock().take();
    }

    /// Its figures now. This waits neither for a listener nor for an output.
    pub fn snapshot(&self) -> Snapshot {
        let (instances, source) = (self.instances.lock().clone(), self.source.lock().clone());
        let mut snapshot = Snapshot::take(self.id(), source, self.bus.metrics(), &instances);
        snapshot.summary.usage = self.meter.lock().usage();
        snapshot
    }

    /// Its summary now, with the silence since its latest event counted as time that it has run.
    pub fn summary_so_far(&self) -> Summary {
        let mut summary = self.snapshot().summary;
        summary.usage = self.meter.lock().usage_now();
        summary
    }
}

impl fmt::Debug for Application {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Application")
            .field("id", self.id())
            .finish_non_exhaustive()
    }
}
