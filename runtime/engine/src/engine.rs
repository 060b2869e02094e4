//! What applications share: compiled listeners, and open outputs.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use emberbus_eventlog::EventLog;
use emberbus_output::{OutputCounts, Sink};
use emberbus_page::PageData;
use emberbus_records::{Action, ActionOutcome, AppId, Record, Summary};
use emberbus_sandbox::{ProcessMemory, Runtime};

use crate::outbox::Direct;
use crate::outputs::Outputs;
use crate::{
    Application, Driver, EngineBuilder, Error, LoadedListener, Message, Outbox, Progress, Replay,
    Setup, Spool, replay,
};

pub(crate) type ActionHandler = Arc<dyn Fn(&AppId, &Action) -> ActionOutcome + Send + Sync>;

/// Runs applications through a set of listeners, and takes their records to its outputs.
///
/// Clones are the same engine. Applications may run side by side, on any threads.
#[derive(Clone)]
pub struct Engine {
    runtime: Runtime,
    listeners: Arc<[LoadedListener]>,
    pub(crate) outputs: Arc<Outputs>,
    pub(crate) is_timed: bool,
    pub(crate) memory: Option<Arc<ProcessMemory>>,
    on_action: Option<ActionHandler>,
    /// Takes the messages in place of the sinks.
    spool: Option<Spool>,
}

impl Engine {
    /// Starts to set one up.
    pub fn builder() -> EngineBuilder {
        EngineBuilder::default()
    }

    pub(crate) fn new(
        runtime: Runtime,
        listeners: Vec<LoadedListener>,
        outputs: Outputs,
        is_timed: bool,
        on_action: Option<ActionHandler>,
    ) -> Self {
        Self {
            runtime,
            listeners: listeners.into(),
            outputs: Arc::new(outputs),
            is_timed,
            on_action,
            memory: None,
            spool: None,
        }
    }

    /// Starts an application, with fresh instances of the listeners.
    pub fn open(&self, id: impl Into<AppId>) -> Result<Application, Error> {
        let id = id.into();
        let driver = self.on_action.clone().map(|handler| {
            let id = id.clone();
            Arc::new(move |action: &Action| handler(&id, action)) as Arc<dyn Driver>
        });
        self.start(id, "api", driver)
    }

    pub(crate) fn start(
        &self,
        id: AppId,
        source: &str,
        driver: Option<Arc<dyn Driver>>,
    ) -> Result<Application, Error> {
        let setup = Setup {
            id,
            source: source.to_owned(),
            listeners: &self.listeners,
            progress: Progress::default(),
            outbox: None,
            driver,
        };
        Application::open(self, setup)
    }

    /// Starts the application of a log whose events the caller reads and posts.
    pub fn open_log(&self, log: &EventLog) -> Replay {
        Replay::new(self.clone(), log)
    }

    /// Replays the logs at a location, one as each item is asked for.
    ///
    /// That is a file, a folder or a zip; or, with the feature `remote`, a URL of an object store
    /// or a History Server. A log that cannot be read is an error, and the others follow it.
    /// Damage is logged, and counted in the summary.
    pub fn replay(
        &self,
        location: impl AsRef<Path>,
    ) -> impl Iterator<Item = Result<Summary, Error>> {
        replay::all(self.clone(), location.as_ref())
    }

    /// Each output's account so far.
    pub fn output_counts(&self) -> Vec<OutputCounts> {
        self.outputs.sinks.iter().map(Sink::counts).collect()
    }

    /// Whether every output has failed for good, as when the reader of a pipe has gone. Listeners
    /// then get no more events.
    pub fn is_closed(&self) -> bool {
        self.outputs.have_failed()
    }

    /// Waits for the outputs, saves the page, and says if anything was lost. Finish the
    /// applications first.
    ///
    /// Dropping the last clone and application does the same, but can only log an error.
    pub fn close(self) -> Result<(), Error> {
        self.outputs.close()
    }
}

/// For the server and the command's fleets.
#[doc(hidden)]
impl Engine {
    /// The same engine, whose listeners take less as this memory runs short.
    pub fn sharing(mut self, memory: Arc<ProcessMemory>) -> Self {
        self.memory = Some(memory);
        self
    }

    /// The same engine, with the messages of its applications held back in a spool.
    pub fn spooled(&self) -> (Self, Spool) {
        let spool = Spool::new(Arc::clone(&self.outputs));
        let mut engine = self.clone();
        engine.spool = Some(spool.clone());
        (engine, spool)
    }

    /// Where an application's messages go, unless it is set up with an outbox of its own.
    pub fn outbox(&self) -> Box<dyn Outbox> {
        match &self.spool {
            Some(spool) => Box::new(spool.clone()),
            None => Box::new(Direct(Arc::clone(&self.outputs))),
        }
    }

    /// Writes a record of the host's, outside any application's numbering.
    pub fn write(&self, record: Record<'_>) {
        let messages = (self.outputs.results().iter().enumerate()).filter_map(|(sink, it)| {
            let text = it
                .formatter(record.app, [].into_iter(), false)
                .record(record)?;
            Some(Message { sink, text })
        });
        self.outbox().push(messages.collect(), &Progress::default());
    }

    /// From now on, a reader that has stopped reading is not waited for beyond its timeout.
    pub fn begin_stopping(&self) {
        self.sinks().iter().for_each(Sink::begin_stopping);
    }

    pub fn runtime(&self) -> &Runtime {
        &self.runtime
    }

    pub fn listeners(&self) -> &[LoadedListener] {
        &self.listeners
    }

    pub fn sinks(&self) -> &[Sink] {
        &self.outputs.sinks
    }

    pub fn page(&self) -> &PageData {
        &self.outputs.page
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let listeners: Vec<_> = self.listeners.iter().map(|it| &it.name).collect();
        formatter
            .debug_struct("Engine")
            .field("listeners", &listeners)
            .finish_non_exhaustive()
    }
}
