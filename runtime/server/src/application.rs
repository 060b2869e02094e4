//! A live application: takes its batches in order, each once, and stored before any listener has it.

use std::error::Error;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::{Duration, Instant};

use emberbus_bus::BusError;
use emberbus_engine::{Application, PostError, State};
use emberbus_events::Event;
use emberbus_records::{AppId, Summary};
use parking_lot::{Condvar, Mutex};
use serde::Serialize;

use crate::batch::Batch;
use crate::clock::DriverClock;
use crate::driver::DriverLink;
use crate::error::{Reason, Refusal, describe};
use crate::figures::Figures;
use crate::store::{LogFile, Paths, Store, Trailer};

/// How long a batch waits for room before its sender is told to try again.
pub(crate) const ACCEPT_TIMEOUT: Duration = Duration::from_secs(1);
/// How long listeners may take over their backlog and `on-stop`, unless the server is draining.
const STOP_TIMEOUT: Duration = Duration::from_secs(600);
/// At a close, how long the driver has to tell the outcomes of the last actions.
const LAST_ANSWER_TIMEOUT: Duration = Duration::from_secs(2);
const LAST_ANSWER_INTERVAL: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Rebuilding,
    Open,
    Closing(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// Its sender said so.
    Ended,
    /// Its sender was not heard from.
    Silent,
    /// The server is shutting down.
    Interrupted,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Accepted {
    pub(crate) accepted: usize,
    pub(crate) repeated: bool,
}

impl Accepted {
    pub(crate) const REPEATED: Self = Self {
        accepted: 0,
        repeated: true,
    };
}

pub(crate) struct LiveApplication {
    pub(crate) application: Application,
    pub(crate) sender: Option<String>,
    pub(crate) driver: Arc<DriverLink>,
    pub(crate) figures: Mutex<Figures>,
    storage: Option<(Arc<Store>, Paths)>,
    /// Held for as long as a batch takes, so readers of the state must not need it.
    intake: Mutex<Intake>,
    /// Changed only under `intake`.
    phase: Mutex<Phase>,
    phase_changed: Condvar,
}

struct Intake {
    next_batch: u64,
    heard_at: Instant,
    has_last_batch: bool,
    log: Option<LogFile>,
    clock: DriverClock,
}

impl LiveApplication {
    /// If it is stored and has no new log, it must be [rebuilt](Self::rebuild) from its old one.
    pub(crate) fn new(
        application: Application,
        sender: Option<&str>,
        driver: Arc<DriverLink>,
        storage: Option<(Arc<Store>, Paths)>,
        log: Option<LogFile>,
    ) -> Self {
        let is_resumed = storage.is_some() && log.is_none();
        if !is_resumed {
            driver.open(&application);
        }
        Self {
            application,
            sender: sender.map(str::to_owned),
            driver,
            figures: Mutex::default(),
            storage,
            intake: Mutex::new(Intake {
                next_batch: 0,
                heard_at: Instant::now(),
                has_last_batch: false,
                log,
                clock: DriverClock::new(),
            }),
            phase: Mutex::new(if is_resumed {
                Phase::Rebuilding
            } else {
                Phase::Open
            }),
            phase_changed: Condvar::new(),
        }
    }

    pub(crate) fn id(&self) -> &AppId {
        self.application.id()
    }

    pub(crate) fn phase(&self) -> Phase {
        *self.phase.lock()
    }

    pub(crate) fn next_batch(&self) -> u64 {
        self.intake.lock().next_batch
    }

    pub(crate) fn accept(&self, mut batch: Batch) -> Result<Accepted, Refusal> {
        let mut intake = (self.intake.try_lock_for(ACCEPT_TIMEOUT))
            .ok_or_else(|| self.busy("it takes one batch at a time"))?;
        let is_rebuilding = |_: &mut Intake| self.phase() == Phase::Rebuilding;
        (self.phase_changed).wait_while_for(&mut intake, is_rebuilding, ACCEPT_TIMEOUT);
        intake.heard_at = Instant::now();
        self.driver.set_allowed(std::mem::take(&mut batch.allowed));
        let event_time = batch.events.iter().filter_map(Event::time).max();
        intake.clock.observe(batch.sender_time, event_time);
        self.driver.wake_thread();
        let is_repeat = batch.number.is_some_and(|it| it < intake.next_batch);
        match self.phase() {
            _ if batch.is_heartbeat() => Ok(Accepted::default()),
            Phase::Rebuilding => Err(self.busy("it is being rebuilt from its log")),
            _ if is_repeat => Ok(Accepted::REPEATED),
            Phase::Closing(Ending::Ended) => Err(Refusal::ended(self.id())),
            Phase::Closing(_) => Err(self.busy("it is being closed")),
            Phase::Open => {
                let accepted = batch.count();
                (self.post(&mut intake, batch, ACCEPT_TIMEOUT))
                    .inspect_err(|_| intake.clock.expect_backlog())?;
                if intake.has_last_batch {
                    self.set_phase(&intake, Phase::Closing(Ending::Ended));
                }
                Ok(Accepted {
                    accepted,
                    repeated: false,
                })
            }
        }
    }

    /// Notes that the sender is alive, and has events that were not taken.
    pub(crate) fn put_off(&self) {
        if let Some(mut intake) = self.intake.try_lock() {
            intake.heard_at = Instant::now();
            intake.clock.expect_backlog();
        }
    }

    fn post(&self, intake: &mut Intake, batch: Batch, timeout: Duration) -> Result<(), Refusal> {
        let (has_loss, damaged) = (batch.has_loss(), batch.damaged_events);
        let (count, clock) = (batch.count() as u64, intake.clock.offset());
        let Batch {
            events,
            lost,
            number,
            is_last,
            ..
        } = batch;
        let mut store = |events: &[Event]| {
            let Some(((store, _), log)) = self.storage.as_ref().zip(intake.log.as_mut()) else {
                return Ok(());
            };
            let loss = has_loss.then(|| lost.to_json());
            let lines = loss
                .as_deref()
                .into_iter()
                .chain(events.iter().map(Event::json));
            let lines: String = lines.flat_map(|line| [line, "\n"]).collect();
            let trailer = Trailer {
                batch: number,
                end: is_last,
                events: count + damaged,
                clock,
            };
            store.append(log, lines.as_bytes(), trailer)
        };
        let accept = |events: &[Event]| store(events).map(|()| self.figures.lock().add(events));
        let mut posted = self.application.post_batch(&lost, events, timeout, accept);
        if posted.is_ok() && damaged > 0 {
            posted = self.application.skip(damaged).map_err(PostError::Bus);
        }
        posted.map_err(|error| self.explain(error))?;

        intake.has_last_batch = is_last;
        if let Some(number) = number {
            if number > intake.next_batch && self.application.note_gap() {
                log::warn!(
                    "the results of {} are incomplete: batch {number} came when {} was due",
                    describe(self.id()),
                    intake.next_batch,
                );
            }
            intake.next_batch = number.saturating_add(1);
        }
        Ok(())
    }

    /// Posts the stored events again, for as long as `may_go_on` says so, and then lets batches in.
    /// Its listeners had emitted records for `known_events` events.
    pub(crate) fn rebuild(
        &self,
        known_events: u64,
        may_go_on: impl Fn() -> bool,
    ) -> Result<(), Box<dyn Error>> {
        let (_, paths) = self.storage.as_ref().ok_or("it has no log")?;
        let mut failure: Box<dyn Error> = "the server is shutting down".into();
        let log = LogFile::reopen(
            paths.log().ok_or("its log is gone")?,
            &paths.damaged,
            |lines, trailer| {
                self.intake.lock().clock.resume(trailer.clock);
                let posted = Batch::stored(lines, trailer)
                    .and_then(|batch| self.post(&mut self.intake.lock(), batch, Duration::MAX));
                match posted {
                    Ok(()) if may_go_on() => return ControlFlow::Continue(()),
                    Ok(()) => {}
                    Err(error) => failure = error.into(),
                }
                ControlFlow::Break(())
            },
        );
        let log = log?.ok_or(failure)?;
        // Old events must lead to no action.
        self.application.wait_until_idle(Duration::MAX)?;
        self.driver.open(&self.application);
        let mut intake = self.intake.lock();
        intake.log = Some(log);
        // A log that was cut lacks events that nothing counts. New ones must not pass for those.
        let missing = known_events.saturating_sub(self.application.events());
        if missing > 0 && !intake.has_last_batch {
            self.post(&mut intake, Batch::damaged(missing), Duration::MAX)?;
        }
        intake.heard_at = Instant::now();
        let phase = match intake.has_last_batch {
            true => Phase::Closing(Ending::Ended),
            false => Phase::Open,
        };
        self.set_phase(&intake, phase);
        Ok(())
    }

    /// Has it closed, unless that has begun or it is still being rebuilt.
    pub(crate) fn interrupt(&self) {
        let intake = self.intake.lock();
        if self.phase() == Phase::Open {
            self.set_phase(&intake, Phase::Closing(Ending::Interrupted));
        }
    }

    /// Fires timers, samples metrics and gives up on actions as time passes, until it has to be closed.
    pub(crate) fn run(&self, idle_timeout: Option<Duration>, wakes: &Receiver<()>) -> Ending {
        let sample_interval = self.application.sample_interval();
        let next_sample = || sample_interval.map(|it| Instant::now() + it);
        let has_come = |time: Option<Instant>| time.is_some_and(|it| it <= Instant::now());
        let mut sample_due = next_sample();
        loop {
            if has_come(sample_due) {
                self.application.sample();
                sample_due = next_sample();
            }
            let action_due = self.driver.expire(&self.application);
            let mut intake = self.intake.lock();
            if let Phase::Closing(ending) = self.phase() {
                return ending;
            }
            let silent_at = idle_timeout.and_then(|it| intake.heard_at.checked_add(it));
            let tick_due = (self.application.next_timer()).and_then(|it| intake.clock.tick_due(it));
            if has_come(tick_due) && !has_come(silent_at) {
                // One that is refused, as on a full disk, is followed by the next.
                let tick = intake.clock.tick().map(Batch::tick);
                drop(tick.map(|tick| self.post(&mut intake, tick, Duration::ZERO)));
            } else if has_come(silent_at) {
                self.set_phase(&intake, Phase::Closing(Ending::Silent));
            } else {
                drop(intake);
                let next = [silent_at, tick_due, action_due, sample_due]
                    .into_iter()
                    .flatten()
                    .min();
                let wait = next.map_or(Duration::MAX, |it| {
                    it.saturating_duration_since(Instant::now())
                });
                let _ = wakes.recv_timeout(wait);
            }
        }
    }

    /// Stops the listeners, and writes the summary.
    pub(crate) fn close(&self, ending: Ending) -> Summary {
        let name = describe(self.id());
        if ending == Ending::Silent {
            log::warn!("closing {name}: nothing has been heard from it within --idle-timeout");
        }
        let state = match ending {
            Ending::Ended => State::Finished,
            Ending::Silent | Ending::Interrupted => State::Suspended,
        };
        self.driver.close();
        if let Err(error) = self.application.stop(state, STOP_TIMEOUT) {
            log::error!("closing {name} {error}");
        }
        if let (Some((_, paths)), State::Finished) = (&self.storage, state)
            && let Err(error) = paths.mark_ended()
        {
            log::warn!("the log of {name} keeps its .inprogress name: {error}");
        }
        let deadline = Instant::now() + LAST_ANSWER_TIMEOUT;
        while !self.application.pending_actions().is_empty() && Instant::now() < deadline {
            thread::sleep(LAST_ANSWER_INTERVAL);
        }
        self.application.write_summary(state)
    }

    /// Stops waiting for the listeners. One that is stored is left for the next server to finish;
    /// in any other, what they have not finished counts as dropped.
    pub(crate) fn give_up(&self) {
        if self.storage.is_some() {
            self.application.abandon();
        }
        // `close` reports those that are late.
        drop(self.application.stop(State::Suspended, Duration::ZERO));
    }

    fn set_phase(&self, _held: &Intake, phase: Phase) {
        *self.phase.lock() = phase;
        self.phase_changed.notify_all();
        self.driver.wake_thread();
    }

    fn busy(&self, why: &str) -> Refusal {
        let application = describe(self.id());
        Reason::Busy.because(format!("{application} must wait, as {why}; try again"))
    }

    fn explain(&self, error: PostError<String>) -> Refusal {
        let (reason, cause) = match error {
            PostError::Store(error) => (
                Reason::NotStored,
                format!("events cannot be stored ({error})"),
            ),
            PostError::Bus(BusError::Full { queue, .. }) => {
                (Reason::Full, format!("the queue `{queue}` is full"))
            }
            PostError::Bus(BusError::TimedOut { listeners, .. }) => (
                Reason::Full,
                format!("{} must catch up", listeners.join(", ")),
            ),
            PostError::Bus(_) => return self.busy("it is being closed"),
        };
        reason.because(format!(
            "{cause}, so nothing of the batch was accepted; post it again"
        ))
    }
}
