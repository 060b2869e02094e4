//! Runs guest code under all limits, and measures what it uses.

use std::time::{Duration, Instant};

use wasmtime::{Store, UpdateDeadline};

use super::Metering;
use crate::callback::Callback;
use crate::host::{Caller, Host};
use crate::stats::Usage;
use crate::step::{Input, Step};
use crate::{Cause, Limit};

/// The stack that host calls need on top of the guest's own.
const HOST_STACK: usize = 1 << 20;

/// A call that has been given its fuel and its deadline.
#[derive(Clone, Copy, Debug)]
pub(super) struct Started {
    fuel: u64,
    at: Option<Instant>,
}

impl Started {
    /// `callback` is none during instantiation.
    pub(super) fn now(
        store: &mut Caller<'_>,
        callback: Option<Callback>,
        fuel: u64,
        metering: Metering,
    ) -> wasmtime::Result<Self> {
        store.set_epoch_deadline(1);
        store.set_fuel(fuel)?;
        let host = store.data_mut();
        host.first_tick = None;
        host.wasi
            .begin_call(callback.map_or(u8::MAX, |callback| callback as u8));
        host.watchdog.request_ticks();
        let at = (metering == Metering::Timed).then(Instant::now);
        Ok(Self { fuel, at })
    }

    pub(super) fn usage(self, store: &Caller<'_>) -> Usage {
        Usage {
            fuel: self.fuel.saturating_sub(store.get_fuel().unwrap_or(0)),
            fuel_limit: self.fuel,
            time: self.at.map_or(Duration::ZERO, |at| at.elapsed()),
            memory: store.data().memory.used(),
        }
    }
}

pub(super) fn fuel_for(step: &Step, host: &Host) -> u64 {
    let (limits, memory) = (&host.limits, host.memory.used());
    match &step.input {
        Input::Start(_) | Input::Event { .. } | Input::Dropped(_) | Input::Timer(_) => {
            limits.fuel_for_event(step.event_bytes(), memory)
        }
        Input::Stop | Input::Snapshot => limits.fuel_for_state(0, memory),
        Input::Restore(snapshot) => limits.fuel_for_state(snapshot.state.len(), memory),
    }
}

/// The engine trusts the thread to have the stack that a guest may use. The bus's threads do,
/// unless the limit was raised; any other gets a new stack for the call.
pub(super) fn with_stack<T>(
    store: &mut Store<Host>,
    guest: impl FnOnce(&mut Store<Host>) -> T,
) -> T {
    let stack = store.data().limits.stack_size() + HOST_STACK;
    stacker::maybe_grow(stack, stack, || guest(store))
}

pub(super) fn check_deadline(mut caller: Caller<'_>) -> wasmtime::Result<UpdateDeadline> {
    let host = caller.data_mut();
    if host.first_tick.get_or_insert_with(Instant::now).elapsed() >= host.limits.deadline {
        return Err(Cause::Limit(Limit::Deadline).into());
    }
    host.watchdog.request_ticks();
    Ok(UpdateDeadline::Continue(1))
}
