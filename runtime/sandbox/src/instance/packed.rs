//! Delivers many steps in one call of the guest, which asks for each: see `sdk/rust/packed.wit`.
//!
//! Fuel, the deadline and the effects are each step's own, so nothing depends on where a batch
//! begins and ends.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;

use wasmtime::component::{Linker, TypedFunc};
use wasmtime::{AsContextMut, Store};

use super::Metering;
use super::limited::{Started, fuel_for, with_stack};
use crate::callback::Callback;
use crate::effects::Effects;
use crate::fault::Failure;
use crate::host::{COPY_FUEL, Caller, Host, charge};
use crate::stats::Usage;
use crate::step::{Input, Step};

pub(crate) const SINK: &str = "emberbus:packed/sink@1.0.0";
pub(crate) const DRAIN: &str = "drain";
const SOURCE: &str = "emberbus:packed/source@1.0.0";
/// A batch ends once its steps have emitted and logged this much, which all waits in memory.
const MAX_OUTPUT_BYTES: u64 = 256 << 10;

/// A step that the guest has run, and that has yet to be committed.
pub(crate) struct Call {
    pub(crate) step: Step,
    /// What it counts under in the statistics.
    pub(crate) callback: Option<Callback>,
    pub(crate) usage: Usage,
    /// None if it changed nothing but the guest's own state, as most do.
    pub(crate) result: Option<Box<Result<Effects, Failure>>>,
}

#[derive(Default)]
pub(crate) struct Batch {
    waiting: VecDeque<Step>,
    /// Of the step in [`Host::step`].
    started: Option<Started>,
    done: VecDeque<Call>,
    metering: Metering,
    output_bytes: u64,
}

/// Runs at least the first step, and appends a call for each that it ran. Only the last can have
/// trapped, or have an effect on how later events are delivered.
pub(super) fn run(
    store: &mut Store<Host>,
    drain: &TypedFunc<(), ()>,
    steps: impl Iterator<Item = Step>,
    metering: Metering,
    calls: &mut VecDeque<Call>,
) {
    let batch = &mut store.data_mut().batch;
    batch.waiting.extend(steps);
    (batch.metering, batch.output_bytes) = (metering, 0);
    let host = store.data();
    let Some(fuel) = host.batch.waiting.front().map(|it| fuel_for(it, host)) else {
        return;
    };
    mem::swap(&mut store.data_mut().batch.done, calls);
    let result = Started::now(&mut store.as_context_mut(), None, fuel, Metering::Repeated)
        .and_then(|_| with_stack(store, |store| drain.call(store, ())));

    let store = &mut store.as_context_mut();
    let result = if store.data().step.is_none() && store.data().batch.done.is_empty() {
        let unasked = || wasmtime::format_err!("its `{DRAIN}` returned without calling `next`");
        begin_step(store).and(result).and_then(|()| Err(unasked()))
    } else {
        result
    };
    let printed = (result.is_err()).then(|| store.data().effects.log_tail());
    end_step(store);

    let host = store.data_mut();
    host.batch.waiting.clear();
    mem::swap(&mut host.batch.done, calls);
    if let (Err(error), Some(last)) = (result, calls.back_mut()) {
        let callback = last.step.callbacks().next();
        let failure = Failure::trap(callback, &error, printed.unwrap_or_default());
        last.result = Some(Box::new(Err(failure)));
    }
    // What it did after its last event belongs to none.
    if !host.effects.is_empty() {
        host.effects = Effects::default();
    }
}

pub(crate) fn add_to_linker(linker: &mut Linker<Host>) -> wasmtime::Result<()> {
    let mut source = linker.instance(SOURCE)?;
    source.func_wrap("next", |mut caller, ()| Ok((next(&mut caller)?,)))?;
    source.func_wrap("fail", |mut caller, (message,): (String,)| {
        charge(&mut caller, message.len(), COPY_FUEL)?;
        let host = caller.data_mut();
        let callback = host.step.as_ref().and_then(|step| step.callbacks().next());
        if let (Some(callback), Some(_)) = (callback, host.batch.started) {
            host.effects.errors = vec![Failure::error(callback, &message)];
        }
        Ok(())
    })
}

fn next(caller: &mut Caller<'_>) -> wasmtime::Result<(u64, Arc<[u8]>)> {
    end_step(caller);
    if caller.data().batch.waiting.is_empty() {
        charge(caller, 0, 0)?;
        return Ok((0, Arc::default()));
    }
    begin_step(caller)?;
    let host = caller.data();
    let bytes = match host.input() {
        Some(Input::Event { event, .. }) => Arc::clone(event.packed()),
        _ => Arc::default(),
    };
    Ok((host.moment.id, bytes))
}

fn begin_step(store: &mut Caller<'_>) -> wasmtime::Result<()> {
    let host = store.data_mut();
    let Some(step) = host.batch.waiting.pop_front() else {
        return Ok(());
    };
    let (callback, fuel) = (step.callbacks().next(), fuel_for(&step, host));
    let metering = host.batch.metering;
    host.begin(step);
    store.data_mut().batch.started = Some(Started::now(store, callback, fuel, metering)?);
    Ok(())
}

fn end_step(store: &mut Caller<'_>) {
    let Some(started) = store.data_mut().batch.started.take() else {
        return;
    };
    let usage = started.usage(store);
    let host = store.data_mut();
    let Some(step) = host.step.take() else {
        return;
    };
    let batch = &mut host.batch;
    let callback = (step.callbacks().next()).filter(|&it| batch.metering.counts(it, &host.effects));
    let effects = (!host.effects.is_empty()).then(|| mem::take(&mut host.effects));
    batch.output_bytes += effects.as_ref().map_or(0, Effects::output_bytes);
    // After a tick of the watchdog, the first steps' records have waited long enough.
    if effects.as_ref().is_some_and(Effects::bears_on_later_steps)
        || batch.output_bytes > MAX_OUTPUT_BYTES
        || host.first_tick.is_some()
    {
        batch.waiting.clear();
    }
    batch.done.push_back(Call {
        step,
        callback,
        usage,
        result: effects.map(|effects| Box::new(Ok(effects))),
    });
}
