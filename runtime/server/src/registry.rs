//! The applications that a server has: admits them, finds them, and lets them go.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::{Instant, SystemTime};

use emberbus_engine::{Application, Engine, LoadedListener, Outbox, Progress, Setup};
use emberbus_output::OutputCounts;
use emberbus_page::PageData;
use emberbus_records::{AppId, ListenerSummary, Summary};
use parking_lot::{Condvar, Mutex};

use crate::Settings;
use crate::admission::Admission;
use crate::application::{Accepted, Ending, LiveApplication, Phase};
use crate::batch::Batch;
use crate::driver::DriverLink;
use crate::error::{Reason, Refusal, check_sender, describe};
use crate::store::Store;
use crate::totals::Totals;

/// The source of an application that is posted.
pub(crate) const LIVE_SOURCE: &str = "live";

/// How many closed applications are remembered, to be listed and to know their repeats.
const REMEMBERED: usize = 1_000;
/// After a restart, how many applications are rebuilt at once before their senders ask for it.
const BACKGROUND_REBUILDS: usize = 4;

pub(crate) struct Registry {
    pub(crate) settings: Settings,
    pub(crate) engine: Engine,
    pub(crate) store: Option<Arc<Store>>,
    /// What each new application starts with. It is held while one is admitted, so that no
    /// application misses a change. Take it before `state`.
    pub(crate) listeners: Mutex<Vec<LoadedListener>>,
    admission: Admission,
    state: Mutex<State>,
    /// When an application has been rebuilt or released.
    changed: Condvar,
}

#[derive(Default)]
struct State {
    open: BTreeMap<AppId, Arc<LiveApplication>>,
    /// Oldest first.
    closed: VecDeque<Arc<Closed>>,
    /// Of those that are no longer open.
    totals: Totals,
    is_draining: bool,
    /// When a web page last asked for news.
    viewed_at: Option<Instant>,
}

/// What is left of an application.
pub(crate) struct Closed {
    pub(crate) ending: Ending,
    pub(crate) summary: Summary,
    sender: Option<String>,
    next_batch: u64,
}

/// All applications at one moment.
pub(crate) struct Listing {
    pub(crate) open: Vec<Arc<LiveApplication>>,
    pub(crate) closed: Vec<Arc<Closed>>,
    pub(crate) closed_totals: Totals,
}

enum Found {
    Open(Arc<LiveApplication>),
    Answered(Accepted),
    Absent { was_closed: bool },
}

impl Registry {
    pub(crate) fn new(settings: Settings, engine: Engine, store: Option<Store>) -> Arc<Self> {
        let admission = Admission::new(settings.max_memory);
        let engine = engine.sharing(Arc::clone(&admission.memory));
        Arc::new(Self {
            settings,
            admission,
            listeners: Mutex::new(engine.listeners().to_vec()),
            engine,
            store: store.map(Arc::new),
            state: Mutex::default(),
            changed: Condvar::new(),
        })
    }

    /// Takes up the applications that an earlier server left running, a few at a time. This blocks.
    pub(crate) fn resume_interrupted(self: &Arc<Self>) {
        let interrupted = self.store.iter().flat_map(|store| {
            store.interrupted().unwrap_or_else(|error| {
                log::error!("applications are only rebuilt when their senders return: {error}");
                Vec::new()
            })
        });
        let must_wait = |state: &mut State| {
            let rebuilding = state
                .open
                .values()
                .filter(|it| it.phase() == Phase::Rebuilding);
            !state.is_draining
                && (state.open.len() >= self.settings.max_applications
                    || self.admission.check_application(state.open.len()).is_err()
                    || rebuilding.count() >= BACKGROUND_REBUILDS)
        };
        for row in interrupted {
            self.changed.wait_while(&mut self.state.lock(), must_wait);
            let listeners = self.listeners.lock();
            let state = self.state.lock();
            if state.is_draining {
                return;
            }
            let is_known = state.open.contains_key(&row.id) || state.find_closed(&row.id).is_some();
            drop(state);
            if !is_known
                && let Err(refusal) = self.admit(&listeners, &row.id, row.sender.as_deref(), true)
                && refusal.reason != Reason::Ended
            {
                log::error!("cannot rebuild {}: {refusal}", describe(&row.id));
            }
        }
    }

    /// Gives a batch to its application, which it opens if need be. This blocks.
    pub(crate) fn deliver(
        self: &Arc<Self>,
        id: &AppId,
        sender: Option<&str>,
        batch: Batch,
    ) -> Result<Accepted, Refusal> {
        let mut listeners = None;
        let application = loop {
            match (self.find(id, sender, &batch)?, &listeners) {
                (Found::Open(application), _) => break application,
                (Found::Answered(answer), _) => return Ok(answer),
                // Look again under the lock: another request may be admitting it.
                (Found::Absent { .. }, None) => listeners = Some(self.listeners.lock()),
                (Found::Absent { was_closed }, Some(listeners)) => {
                    let has_begun = was_closed || batch.number > Some(0);
                    break self.admit(listeners, id, sender, has_begun)?;
                }
            }
        };
        drop(listeners);
        if !batch.events.is_empty() {
            (self.admission.wait_for_room(self, &application))
                .inspect_err(|_| application.put_off())?;
        }
        application.accept(batch)
    }

    pub(crate) fn list(&self) -> Listing {
        let state = self.state.lock();
        Listing {
            open: state.open.values().cloned().collect(),
            closed: state.closed.iter().cloned().collect(),
            closed_totals: state.totals.clone(),
        }
    }

    /// An application that is open, for its own sender.
    pub(crate) fn get(
        &self,
        id: &AppId,
        sender: Option<&str>,
    ) -> Result<Arc<LiveApplication>, Refusal> {
        let state = self.state.lock();
        match (state.open.get(id), state.find_closed(id)) {
            (Some(live), _) => {
                check_sender(id, live.sender.as_deref(), sender).map(|()| Arc::clone(live))
            }
            (_, Some(closed)) if closed.ending == Ending::Ended => Err(Refusal::ended(id)),
            _ => {
                Err(Reason::Busy
                    .because("the application is not open; try again after its next batch"))
            }
        }
    }

    pub(crate) fn summary_so_far(&self, id: &AppId) -> Option<Summary> {
        let live = Arc::clone(self.state.lock().open.get(id)?);
        Some(live.application.summary_so_far())
    }

    /// What an application's sender may leave out. A stored log is for later listeners too.
    pub(crate) fn unwanted_events(&self, id: &AppId) -> Vec<&'static str> {
        let live = self.state.lock().open.get(id).cloned();
        let live = live.filter(|_| self.store.is_none());
        live.map_or_else(Vec::new, |it| it.application.unwanted_events())
    }

    pub(crate) fn open_count(&self) -> usize {
        self.state.lock().open.len()
    }

    pub(crate) fn is_open(&self, id: &AppId) -> bool {
        self.state.lock().open.contains_key(id)
    }

    /// For an application whose events are kept elsewhere. Its records go the way of all others.
    pub(crate) fn outbox_without_log(&self) -> Box<dyn Outbox> {
        (self.store.as_ref()).map_or_else(|| self.engine.outbox(), |it| it.outbox_without_log())
    }

    pub(crate) fn output_counts(&self) -> Vec<OutputCounts> {
        let mut counts = self.engine.output_counts();
        self.store.iter().for_each(|it| it.add_waiting(&mut counts));
        counts
    }

    /// For a web page that is looking at it now.
    pub(crate) fn viewed_page(&self) -> &PageData {
        self.state.lock().viewed_at = Some(Instant::now());
        self.engine.page()
    }

    pub(crate) fn viewed_at(&self) -> Option<Instant> {
        self.state.lock().viewed_at
    }

    /// Keeps in the totals an instance that its application no longer lists.
    pub(crate) fn keep_account(&self, listener: &ListenerSummary) {
        self.state.lock().totals.add_listener(listener);
    }

    pub(crate) fn is_draining(&self) -> bool {
        self.state.lock().is_draining
    }

    /// Admits no more applications, and has the open ones closed.
    pub(crate) fn drain(&self) {
        let listeners = self.listeners.lock();
        self.state.lock().is_draining = true;
        drop(listeners);
        self.changed.notify_all();
        self.list().open.iter().for_each(|it| it.interrupt());
    }

    /// Returns whether all applications were released in time.
    pub(crate) fn wait_until_idle(&self, deadline: Instant) -> bool {
        let mut state = self.state.lock();
        (self.changed).wait_while_until(&mut state, |it| !it.open.is_empty(), deadline);
        state.open.is_empty()
    }

    fn find(&self, id: &AppId, sender: Option<&str>, batch: &Batch) -> Result<Found, Refusal> {
        let state = self.state.lock();
        if let Some(application) = state.open.get(id) {
            check_sender(id, application.sender.as_deref(), sender)?;
            return Ok(Found::Open(Arc::clone(application)));
        }
        if batch.is_heartbeat() {
            return Ok(Found::Answered(Accepted::default()));
        }
        let closed = state.find_closed(id);
        if let Some(closed) = closed {
            check_sender(id, closed.sender.as_deref(), sender)?;
            if batch.number.is_some_and(|it| it < closed.next_batch) {
                return Ok(Found::Answered(Accepted::REPEATED));
            }
            if closed.ending == Ending::Ended {
                return Err(Refusal::ended(id));
            }
        }
        let limit = self.settings.max_applications;
        if state.is_draining {
            Err(Refusal::draining())
        } else if state.open.len() >= limit {
            Err(Reason::TooManyApplications.because(format!(
                "the server has its {limit} applications; try again when one has ended, or raise \
                 --max-applications"
            )))
        } else {
            self.admission.check_application(state.open.len())?;
            let was_closed = closed.is_some();
            Ok(Found::Absent { was_closed })
        }
    }

    /// `has_begun` says that the application has had events before, here or elsewhere.
    fn admit(
        self: &Arc<Self>,
        listeners: &[LoadedListener],
        id: &AppId,
        sender: Option<&str>,
        has_begun: bool,
    ) -> Result<Arc<LiveApplication>, Refusal> {
        let cannot_open = |error: &dyn std::error::Error| {
            log::error!("cannot open {}: {error}", describe(id));
            Reason::Full.because(format!("the server cannot open the application: {error}"))
        };
        let fresh = || fresh_progress(id, has_begun);
        let (progress, outbox, storage, log) = match &self.store {
            None => (fresh(), None, None, None),
            Some(store) => {
                let stored = store.open_application(id, sender, fresh)?;
                let storage = (Arc::clone(store), stored.paths);
                (
                    stored.progress,
                    Some(stored.outbox),
                    Some(storage),
                    stored.new_log,
                )
            }
        };
        let known_events = progress.events();
        let (driver, wakes) = DriverLink::new();
        let driver = Arc::new(driver);
        let setup = Setup {
            id: id.clone(),
            source: LIVE_SOURCE.to_owned(),
            listeners,
            progress,
            outbox,
            driver: Some(driver.clone()),
        };
        let application = Application::open(&self.engine, setup).map_err(|it| cannot_open(&it))?;
        let live = Arc::new(LiveApplication::new(
            application,
            sender,
            driver,
            storage,
            log,
        ));

        let (registry, supervised) = (Arc::clone(self), Arc::clone(&live));
        // Held, so that the thread cannot release the application before it is listed.
        let mut state = self.state.lock();
        let thread = thread::Builder::new().name("emberbus-app".to_owned());
        if let Err(error) =
            thread.spawn(move || registry.supervise(&supervised, known_events, &wakes))
        {
            live.application.abandon();
            return Err(cannot_open(&error));
        }
        state.closed.retain(|closed| closed.summary.app != *id);
        state.open.insert(id.clone(), Arc::clone(&live));
        Ok(live)
    }

    /// Sees one application from its start to its release.
    fn supervise(&self, live: &LiveApplication, known_events: u64, wakes: &Receiver<()>) {
        let name = describe(live.id());
        if live.phase() == Phase::Rebuilding {
            if let Err(error) = live.rebuild(known_events, || !self.is_draining()) {
                log::error!("cannot rebuild {name}: {error}");
                live.give_up();
                return self.release(live.id(), None);
            }
            log::info!(
                "rebuilt {name} from {} stored events",
                live.application.events()
            );
            if self.is_draining() {
                live.interrupt();
            }
            self.changed.notify_all();
        }
        let ending = live.run(self.settings.idle_timeout, wakes);
        let mut summary = live.close(ending);
        // They can be large, and only the page and the history have a use for them.
        (summary.health, summary.usage) = Default::default();
        let (sender, next_batch) = (live.sender.clone(), live.next_batch());
        self.release(
            live.id(),
            Some(Closed {
                ending,
                summary,
                sender,
                next_batch,
            }),
        );
    }

    fn release(&self, id: &AppId, closed: Option<Closed>) {
        let mut state = self.state.lock();
        let live = state.open.remove(id);
        if let Some((closed, live)) = closed.zip(live.as_ref()) {
            state.totals.work.add(&live.figures.lock().work);
            state.totals.add(&closed.summary);
            if state.closed.len() == REMEMBERED {
                state.closed.pop_front();
            }
            state.closed.push_back(Arc::new(closed));
        }
        self.changed.notify_all();
    }
}

impl State {
    fn find_closed(&self, id: &AppId) -> Option<&Closed> {
        let found = self.closed.iter().find(|closed| closed.summary.app == *id);
        found.map(|closed| &**closed)
    }
}

/// For an application of which the server has nothing.
fn fresh_progress(id: &AppId, has_begun: bool) -> Progress {
    if !has_begun {
        return Progress::default();
    }
    log::warn!(
        "the results of {} are incomplete, as this server does not have its start; with \
         --event-log-dir, an application survives a restart or a long silence",
        describe(id)
    );
    // Above any `seq` that the forgotten part can have used, so that receivers do not take new
    // records for repeats: the time in microseconds, which JSON still holds exactly.
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    Progress::starting_at(u64::try_from(now.as_micros()).unwrap_or(u64::MAX / 2))
}
