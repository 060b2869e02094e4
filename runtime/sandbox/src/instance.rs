//! One living copy of a listener. After a trap it can never be entered again.

mod limited;
pub(crate) mod packed;

use std::collections::VecDeque;
use std::sync::Arc;
use std::{iter, mem};

use emberbus_events::SparkEvent;
use wasmtime::component::TypedFunc;
use wasmtime::{AsContextMut, Store};

use self::limited::{Started, check_deadline, fuel_for, with_stack};
pub(crate) use self::packed::Call;
use crate::callback::{CALLBACK_COUNT, Callback, Export};
use crate::effects::Effects;
use crate::fault::Failure;
use crate::host::Host;
use crate::stats::SharedRecorder;
use crate::step::{Input, Moment, Snapshot, Step};
use crate::{Component, ProcessMemory};

/// How a step's calls count in the statistics.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Metering {
    /// By callback.
    #[default]
    Counted,
    /// By callback, with the time that they take.
    Timed,
    /// Only in the total of fuel, as they were made before.
    Repeated,
}

impl Metering {
    /// Whether a call with these effects counts for its callback. An SDK's default does not.
    fn counts(self, callback: Callback, effects: &Effects) -> bool {
        self != Self::Repeated && !effects.unsubscribed.contains(callback)
    }
}

impl Call {
    /// Counts it, and gives its result.
    pub(crate) fn commit(self, recorder: &SharedRecorder) -> Result<Effects, Failure> {
        recorder.lock().record_call(self.callback, self.usage);
        self.result.map_or_else(|| Ok(Effects::default()), |it| *it)
    }
}

pub(crate) struct Instance {
    store: Store<Host>,
    /// By callback.
    exports: [Option<Export>; CALLBACK_COUNT],
    /// Takes packed events, if its SDK has that.
    drain: Option<TypedFunc<(), ()>>,
}

impl Instance {
    /// What its start functions do comes out with the first step.
    pub(crate) fn new(
        component: &Component,
        recorder: &SharedRecorder,
        moment: Moment,
    ) -> Result<Box<Self>, Failure> {
        let compiled = &component.0;
        let host = Host::new(
            compiled.limits.clone(),
            Arc::clone(&compiled.watchdog),
            SharedRecorder::clone(recorder),
            moment,
        );
        let mut store = Store::new(compiled.watchdog.engine(), host);
        store.limiter(|host| &mut host.memory);
        store.epoch_deadline_callback(check_deadline);
        // Lists can share their bytes, so that a small guest could make the host copy far more.
        store.set_hostcall_fuel(usize::try_from(compiled.limits.memory).unwrap_or(usize::MAX));

        let mut exports = [const { None }; CALLBACK_COUNT];
        let drain = enter(
            &mut store,
            None,
            compiled.limits.fuel,
            Metering::Repeated,
            |store| {
                let instance = compiled.linked.instantiate(&mut *store)?;
                for (callback, index) in &compiled.exports {
                    let function = instance.get_func(&mut *store, index);
                    exports[*callback as usize] = function
                        .map(|function| callback.bind(function, &*store))
                        .transpose()?;
                }
                let drain = compiled.drain.as_ref();
                drain
                    .map(|it| instance.get_typed_func(store, it))
                    .transpose()
            },
        )?;
        Ok(Box::new(Self {
            store,
            exports,
            drain,
        }))
    }

    /// Not at once: a state that is being rebuilt only takes back the memory that it had.
    pub(crate) fn share_memory(&mut self, process: Option<Arc<ProcessMemory>>) {
        self.store.data_mut().memory.share(process);
    }

    pub(crate) fn memory(&self) -> u64 {
        self.store.data().memory.used()
    }

    pub(crate) fn takes_packed(&self) -> bool {
        self.drain.is_some()
    }

    /// Runs the first of these [packed](Step::is_packed) steps, and as many more as it can.
    /// `calls` must be empty, and gets one for each.
    pub(crate) fn run_packed(
        &mut self,
        steps: impl Iterator<Item = Step>,
        metering: Metering,
        calls: &mut VecDeque<Call>,
    ) {
        if let Some(drain) = &self.drain {
            packed::run(&mut self.store, drain, steps, metering, calls);
        }
    }

    /// Makes a step's calls. After an error from this, the instance must be dropped.
    pub(crate) fn run(&mut self, step: &Step, metering: Metering) -> Result<Effects, Failure> {
        // Also when it comes alone, so that an event takes the same fuel on a quiet bus.
        if step.is_packed() {
            let mut calls = VecDeque::new();
            self.run_packed(iter::once(step.clone()), metering, &mut calls);
            if let Some(call) = calls.pop_front() {
                return call.commit(&self.store.data().recorder);
            }
        }

        self.store.data_mut().begin(step.clone());
        for callback in step.callbacks() {
            let Some(export) = &self.exports[callback as usize] else {
                continue;
            };
            let fuel = fuel_for(step, self.store.data());
            let returned = enter(&mut self.store, Some(callback), fuel, metering, |store| {
                call(export, store, step)
            })?;
            if let Err(message) = returned {
                self.store
                    .data_mut()
                    .effects
                    .errors
                    .push(Failure::error(callback, &message));
            }
        }

        let host = self.store.data_mut();
        host.step = None;
        Ok(mem::take(&mut host.effects))
    }
}

fn call(
    export: &Export,
    store: &mut Store<Host>,
    step: &Step,
) -> wasmtime::Result<Result<(), String>> {
    let id = step.moment.id;
    let (returned,) = match (export, &step.input) {
        (
            Export::OnEvent(function) | Export::OnOtherEvent(function),
            Input::Event { event, .. },
        ) => function.call(
            store,
            (
                id,
                &SparkEvent {
                    name: event.name().to_owned(),
                },
            ),
        )?,
        (
            Export::OnQuerySuccess(function) | Export::OnQueryFailure(function),
            Input::Event {
                query: Some(query), ..
            },
        ) => function.call(store, (id, &query.execution))?,
        (_, Input::Event { event, .. }) => export.call_with_record(store, id, event.data())?,
        (Export::OnStart(function), Input::Start(settings)) => function.call(store, (settings,))?,
        (Export::OnEventsDropped(function), Input::Dropped(dropped)) => {
            function.call(store, (dropped,))?
        }
        (Export::OnTimer(function), Input::Timer(name)) => {
            function.call(store, (name, step.moment.time))?
        }
        (Export::OnStop(function), _) => function.call(store, ())?,
        (Export::Restore(function), Input::Restore(snapshot)) => {
            function.call(store, (&snapshot.state,))?
        }
        (Export::Snapshot(function), _) => {
            let (state,) = function.call(&mut *store, ())?;
            let host = store.data_mut();
            let clock = host.wasi.monotonic;
            (state.map(|state| host.effects.snapshot = Some(Snapshot { state, clock })),)
        }
        _ => wasmtime::bail!("the host gave a callback another's input"),
    };
    Ok(returned)
}

/// Makes one call of the guest, and records what it used.
fn enter<T>(
    store: &mut Store<Host>,
    callback: Option<Callback>,
    fuel: u64,
    metering: Metering,
    guest: impl FnOnce(&mut Store<Host>) -> wasmtime::Result<T>,
) -> Result<T, Failure> {
    let started = Started::now(&mut store.as_context_mut(), callback, fuel, metering);
    let result = started.and_then(|started| {
        let result = with_stack(store, guest);
        let usage = started.usage(&store.as_context_mut());
        let host = store.data();
        let counted = callback.filter(|&it| metering.counts(it, &host.effects));
        host.recorder.lock().record_call(counted, usage);
        result
    });
    result.map_err(|error| Failure::trap(callback, &error, store.data().effects.log_tail()))
}
