//! What a guest does during a step, held back until the step is known not to trap.

use std::collections::BTreeMap;

use emberbus_records::{Action, ActionKind, Declaration};
use log::Level;

use crate::callback::CallbackSet;
use crate::fault::Failure;
use crate::metrics::{Sample, Series};
use crate::step::Snapshot;
use crate::text::shortened;
use crate::timers::Changes;
use crate::{Cause, Limit, Limits};

/// Counted for each record and log message, so that a flood of empty ones reaches the limit too.
const OVERHEAD: usize = 64;

/// One piece of a listener's output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// Its position among the listener's records, from 0.
    pub seq: u64,
    /// 1 to 64 ASCII letters, digits, `_`, `-` or `.`.
    pub topic: String,
    /// One valid JSON value, on one line and at most 500 levels deep.
    pub json: String,
}

/// What a listener has for the engine, beside records.
#[derive(Debug)]
pub enum Notice {
    /// All of its declarations, by topic. They replace any before.
    Topics(BTreeMap<String, Declaration>),
    /// It asks for this.
    Action(Action),
    /// Its next timer is sooner than it was.
    EarlierTimer,
}

#[derive(Debug, Default)]
pub(crate) struct Effects {
    pub(crate) topics: BTreeMap<String, Declaration>,
    pub(crate) timers: Changes,
    pub(crate) timer_calls: usize,
    /// With their targets and reasons.
    pub(crate) actions: Vec<(ActionKind, String, String)>,
    /// Topics with their JSON.
    pub(crate) records: Vec<(String, String)>,
    pub(crate) messages: Vec<(Level, Vec<u8>)>,
    pub(crate) metrics: BTreeMap<Series, Sample>,
    /// How many of those series the listener did not have before.
    pub(crate) new_series: usize,
    pub(crate) errors: Vec<Failure>,
    pub(crate) snapshot: Option<Snapshot>,
    pub(crate) unsubscribed: CallbackSet,
    pub(crate) wants_removal: bool,
    emitted_bytes: u64,
    logged_bytes: u64,
}

impl Effects {
    pub(crate) fn is_empty(&self) -> bool {
        !self.bears_on_later_steps()
            && self.output_bytes() == 0
            && self.topics.is_empty()
            && self.actions.is_empty()
            && self.metrics.is_empty()
            && self.errors.is_empty()
    }

    /// Whether it must be committed before the next step can be planned and run.
    pub(crate) fn bears_on_later_steps(&self) -> bool {
        self.timer_calls > 0
            || self.new_series > 0
            || self.wants_removal
            || self.unsubscribed != CallbackSet::default()
    }

    pub(crate) fn output_bytes(&self) -> u64 {
        self.emitted_bytes.saturating_add(self.logged_bytes)
    }

    /// Takes room for a record before it is copied.
    pub(crate) fn reserve_record(&mut self, bytes: usize, limits: &Limits) -> Result<(), Cause> {
        spend(
            &mut self.emitted_bytes,
            bytes + OVERHEAD,
            limits.output,
            Limit::Output,
        )
    }

    /// Adds a whole message.
    pub(crate) fn log(
        &mut self,
        level: Level,
        message: &str,
        limits: &Limits,
    ) -> Result<(), Cause> {
        self.print(level, message.as_bytes(), limits)?;
        self.print(level, b"\n", limits)
    }

    /// Adds bytes of a stream, whose lines can come in pieces.
    pub(crate) fn print(
        &mut self,
        level: Level,
        bytes: &[u8],
        limits: &Limits,
    ) -> Result<(), Cause> {
        let lines = bytes.iter().filter(|&&byte| byte == b'\n').count();
        spend(
            &mut self.logged_bytes,
            bytes.len() + lines * OVERHEAD,
            limits.log,
            Limit::Log,
        )?;
        match self.messages.last_mut() {
            Some((last, text)) if *last == level => text.extend_from_slice(bytes),
            _ => {
                spend(&mut self.logged_bytes, OVERHEAD, limits.log, Limit::Log)?;
                self.messages.push((level, bytes.to_vec()));
            }
        }
        Ok(())
    }

    /// The last lines logged or printed. Many languages print why they are about to abort.
    pub(crate) fn log_tail(&self) -> String {
        const LINES: usize = 12;
        let text: String = self
            .messages
            .iter()
            .map(|(_, bytes)| String::from_utf8_lossy(bytes))
            .collect();
        let lines: Vec<_> = text.trim().lines().collect();
        shortened(&lines[lines.len().saturating_sub(LINES)..].join("\n"))
    }
}

fn spend(spent: &mut u64, bytes: usize, allowed: u64, limit: Limit) -> Result<(), Cause> {
    *spent = spent.saturating_add(bytes as u64);
    if *spent > allowed {
        Err(Cause::Limit(limit))
    } else {
        Ok(())
    }
}
