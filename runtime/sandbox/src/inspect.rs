//! Tries a component out: whether it starts, and which callbacks it really implements.

use std::collections::BTreeMap;
use std::sync::Arc;

use emberbus_events::{
    ApplicationEnd, EventsDropped, QueryTracker, SqlExecutionEnd, SqlExecutionStart,
};

use crate::callback::Callback;
use crate::effects::Effects;
use crate::fault::Failure;
use crate::instance::{Instance, Metering};
use crate::stats::Recorder;
use crate::step::{Input, Moment, Step};
use crate::{Component, Fault};

/// What [`Component::inspect`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inspection {
    /// The version of the interface that it was built against.
    pub interface_version: String,
    /// The callbacks that it handles, from `on-event` to `on-stop`.
    pub callbacks: Vec<&'static str>,
    /// The interfaces whose functions it imports.
    pub imports: Vec<String>,
    /// Whether it has snapshots.
    pub snapshots: bool,
    /// Its size in bytes.
    pub size: usize,
}

impl Component {
    /// Finds out what the listener implements.
    ///
    /// SDKs export every callback, so this runs it, in scratch sandboxes, to see which of them
    /// are defaults. It fails if the listener cannot be instantiated.
    #[doc(hidden)]
    pub fn inspect(&self) -> Result<Inspection, Fault> {
        let mut wanted = self.subscriptions();
        let mut live = None;
        for &callback in Callback::ALL {
            let mut instance = match live.take() {
                Some(instance) => instance,
                None => {
                    // An error from `on-start` is no obstacle: it may only miss its settings.
                    let (instance, effects) = start(self, &BTreeMap::new())
                        .map_err(|it| Fault::new("listener", self.limits(), it, None))?;
                    wanted.remove_all(effects.unsubscribed);
                    instance
                }
            };
            if let Some(input) = blank_input(callback).filter(|_| wanted.contains(callback)) {
                // A default never traps, so a callback that does is the author's.
                let Ok(effects) = instance.run(
                    &Step::single(input, Moment::default(), callback),
                    Metering::Repeated,
                ) else {
                    continue;
                };
                wanted.remove_all(effects.unsubscribed);
            }
            live = Some(instance);
        }

        let is_listed = |callback: &&Callback| {
            wanted.contains(**callback)
                && !matches!(
                    callback,
                    Callback::OnStart | Callback::Snapshot | Callback::Restore
                )
        };
        Ok(Inspection {
            interface_version: self.0.version.clone(),
            callbacks: Callback::ALL
                .iter()
                .filter(is_listed)
                .map(|callback| callback.name())
                .collect(),
            imports: imports_of(self),
            snapshots: wanted.contains(Callback::Snapshot),
            size: self.0.size,
        })
    }

    /// Calls `on-start` in a scratch sandbox, whose output is discarded.
    #[doc(hidden)]
    pub fn try_start(&self, name: &str, settings: &BTreeMap<String, String>) -> Result<(), Fault> {
        let fault = |failure| Fault::new(name, self.limits(), failure, None);
        let (_, effects) = start(self, settings).map_err(fault)?;
        effects.errors.into_iter().map(fault).try_for_each(Err)
    }
}

fn start(
    component: &Component,
    settings: &BTreeMap<String, String>,
) -> Result<(Box<Instance>, Effects), Failure> {
    let recorder = Recorder::shared(component.subscriptions());
    let mut instance = Instance::new(component, &recorder, Moment::default())?;
    let input = Input::Start(settings.clone().into_iter().collect());
    let step = Step::single(input, Moment::default(), Callback::OnStart);
    let effects = instance.run(&step, Metering::Repeated)?;
    Ok((instance, effects))
}

fn blank_input(callback: Callback) -> Option<Input> {
    let event = |event, query| {
        Some(Input::Event {
            event,
            number: 0,
            query,
        })
    };
    match callback {
        Callback::OnStart | Callback::Restore => None,
        Callback::OnEventsDropped => Some(Input::Dropped(EventsDropped::default())),
        Callback::OnTimer => Some(Input::Timer("timer".into())),
        Callback::OnStop => Some(Input::Stop),
        Callback::Snapshot => Some(Input::Snapshot),
        Callback::OnEvent | Callback::OnOtherEvent => event(ApplicationEnd::default().into(), None),
        Callback::OnQuerySuccess | Callback::OnQueryFailure => {
            let (mut queries, end) = (QueryTracker::default(), SqlExecutionEnd::default().into());
            queries.observe(&SqlExecutionStart::default().into());
            let query = queries.ended_by(&end).map(Arc::new);
            event(end, query)
        }
        _ => event(callback.blank_event()?, None),
    }
}

fn imports_of(component: &Component) -> Vec<String> {
    use wasmtime::component::types::ComponentItem::{ComponentFunc, ComponentInstance};

    let (engine, ty) = (
        component.0.watchdog.engine(),
        component.0.linked.component().component_type(),
    );
    let with_functions = ty.imports(engine).filter(|(_, import)| match &import.ty {
        ComponentInstance(interface) => interface
            .exports(engine)
            .any(|(_, item)| matches!(item.ty, ComponentFunc(_))),
        _ => false,
    });
    with_functions.map(|(name, _)| name.to_owned()).collect()
}
