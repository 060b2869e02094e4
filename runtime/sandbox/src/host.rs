//! The host's side of an instance: what its imports work on.

mod wasi_ctx;

use std::sync::Arc;
use std::time::Instant;

use wasmtime::{StoreContextMut, Trap};

use self::wasi_ctx::WasiCtx;
use crate::Limits;
use crate::effects::Effects;
use crate::instance::packed::Batch;
use crate::memory::MemoryBudget;
use crate::stats::SharedRecorder;
use crate::step::{Input, Moment, Step};
use crate::watchdog::Watchdog;

/// The fuel that any host call costs, about the time that it takes in a guest's instructions.
const CALL_FUEL: u64 = 500;
/// Fuel for each byte that a host call copies.
pub(crate) const COPY_FUEL: u64 = 2;
/// Fuel for each byte that a host call parses, checks or makes up.
pub(crate) const PARSE_FUEL: u64 = 20;

pub(crate) type Caller<'a> = StoreContextMut<'a, Host>;
/// The outer error traps; the inner one is the guest's to handle.
pub(crate) type Reply = wasmtime::Result<(Result<(), String>,)>;

pub(crate) struct Host {
    pub(crate) limits: Limits,
    pub(crate) watchdog: Arc<Watchdog>,
    pub(crate) recorder: SharedRecorder,
    pub(crate) memory: MemoryBudget,
    pub(crate) wasi: WasiCtx,
    pub(crate) moment: Moment,
    /// What is being delivered.
    pub(crate) step: Option<Step>,
    pub(crate) batch: Batch,
    pub(crate) effects: Effects,
    /// When the watchdog first interrupted the current call.
    pub(crate) first_tick: Option<Instant>,
}

impl Host {
    pub(crate) fn new(
        limits: Limits,
        watchdog: Arc<Watchdog>,
        recorder: SharedRecorder,
        moment: Moment,
    ) -> Self {
        Self {
            memory: MemoryBudget::new(limits.memory),
            limits,
            watchdog,
            recorder,
            wasi: WasiCtx::default(),
            moment,
            step: None,
            batch: Batch::default(),
            effects: Effects::default(),
            first_tick: None,
        }
    }

    /// Sets the guest's world to that of a step.
    pub(crate) fn begin(&mut self, step: Step) {
        self.moment = step.moment;
        match &step.input {
            // Not to the present: the steps since the snapshot are yet to be repeated.
            Input::Restore(snapshot) => self.wasi.monotonic.catch_up_with(snapshot.clock),
            _ => self.wasi.monotonic.advance_to(step.moment.time),
        }
        self.step = Some(step);
    }

    pub(crate) fn input(&self) -> Option<&Input> {
        self.step.as_ref().map(|step| &step.input)
    }

    pub(crate) fn effects_and_limits(&mut self) -> (&mut Effects, &Limits) {
        (&mut self.effects, &self.limits)
    }
}

/// Takes the fuel for a host call that works on `bytes` bytes, or traps.
pub(crate) fn charge(caller: &mut Caller<'_>, bytes: usize, per_byte: u64) -> wasmtime::Result<()> {
    let cost = (bytes as u64)
        .saturating_mul(per_byte)
        .saturating_add(CALL_FUEL);
    let left = caller.get_fuel()?.checked_sub(cost);
    caller.set_fuel(left.unwrap_or(0))?;
    left.map(drop).ok_or_else(|| Trap::OutOfFuel.into())
}
