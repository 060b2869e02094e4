//! A compiled listener, checked against the interface.

use std::fmt;
use std::sync::Arc;

use wasmparser::Parser;
use wasmtime::component::types::ComponentItem;
use wasmtime::component::{ComponentExportIndex, InstancePre, Linker};

use crate::callback::{Callback, CallbackSet, INTERFACE_MINOR};
use crate::host::Host;
use crate::instance::packed;
use crate::text::one_line;
use crate::watchdog::Watchdog;
use crate::{Limits, LoadError, imports, wasi};

const INTERFACE: &str = "emberbus:listener/spark-listener";

/// A compiled listener with its limits. Cloning it is cheap, and sandboxes share its code.
#[derive(Clone)]
pub struct Component(pub(crate) Arc<Compiled>);

pub(crate) struct Compiled {
    pub(crate) linked: InstancePre<Host>,
    pub(crate) exports: Vec<(Callback, ComponentExportIndex)>,
    /// The export that takes packed events.
    pub(crate) drain: Option<ComponentExportIndex>,
    pub(crate) version: String,
    /// The minor version of the interface that it was built against.
    pub(crate) minor: u64,
    pub(crate) size: usize,
    pub(crate) limits: Limits,
    pub(crate) watchdog: Arc<Watchdog>,
}

impl Component {
    /// The limits that it was loaded with.
    pub fn limits(&self) -> &Limits {
        &self.0.limits
    }

    pub(crate) fn compile(
        watchdog: Arc<Watchdog>,
        bytes: &[u8],
        limits: Limits,
    ) -> Result<Self, LoadError> {
        check_binary(bytes)?;
        let component = wasmtime::component::Component::from_binary(watchdog.engine(), bytes)
            .map_err(|error| LoadError::Invalid(explain(&error)))?;
        let (version, minor) = version_of(&component)?;
        let exports = find_callbacks(&component, &format!("{INTERFACE}@{version}"))?;
        let linked = link(&component).map_err(|error| LoadError::MissingImport(explain(&error)))?;
        let size = bytes.len();
        Ok(Self(Arc::new(Compiled {
            linked,
            exports,
            drain: (component.get_export_index(None, packed::SINK))
                .and_then(|sink| component.get_export_index(Some(&sink), packed::DRAIN)),
            version,
            minor,
            size,
            limits,
            watchdog,
        })))
    }

    /// The calls that a new instance gets until it unsubscribes from them.
    pub(crate) fn subscriptions(&self) -> CallbackSet {
        let mut exported = CallbackSet::default();
        self.0
            .exports
            .iter()
            .for_each(|&(callback, _)| exported.insert(callback));
        if !exported.contains(Callback::Restore) {
            exported.remove(Callback::Snapshot);
        }
        exported
    }
}

impl fmt::Debug for Component {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Component")
            .field("size", &self.0.size)
            .field("limits", self.limits())
            .finish_non_exhaustive()
    }
}

fn explain(error: &wasmtime::Error) -> String {
    one_line(&format!("{error:#}"))
}

fn check_binary(bytes: &[u8]) -> Result<(), LoadError> {
    if Parser::is_core_wasm(bytes) {
        return Err(LoadError::CoreModule);
    }
    if !Parser::is_component(bytes) {
        return Err(LoadError::NotWasm);
    }
    Ok(())
}

fn version_of(component: &wasmtime::component::Component) -> Result<(String, u64), LoadError> {
    let ty = component.component_type();
    let exports: Vec<_> = ty
        .exports(component.engine())
        .map(|(name, _)| one_line(name))
        .collect();
    let prefix = format!("{INTERFACE}@");
    let Some(version) = exports.iter().find_map(|name| name.strip_prefix(&prefix)) else {
        return Err(LoadError::NotAListener(exports));
    };
    let minor = version
        .strip_prefix("1.")
        .and_then(|rest| rest.split('.').next()?.parse().ok());
    match minor {
        Some(minor) if (0..=INTERFACE_MINOR).contains(&minor) => Ok((version.to_owned(), minor)),
        _ => Err(LoadError::UnknownVersion(version.to_owned())),
    }
}

fn find_callbacks(
    component: &wasmtime::component::Component,
    interface: &str,
) -> Result<Vec<(Callback, ComponentExportIndex)>, LoadError> {
    let wrong = |name: &str, detail: String| LoadError::WrongExport {
        name: one_line(name),
        detail,
    };
    let Some((ComponentItem::ComponentInstance(instance), parent)) =
        component.get_export(None, interface)
    else {
        return Err(wrong(interface, "it is not an interface".to_owned()));
    };
    let mut callbacks = Vec::new();
    for (name, _) in instance.exports(component.engine()) {
        match (
            Callback::named(name),
            component.get_export(Some(&parent), name),
        ) {
            (Some(callback), Some((ComponentItem::ComponentFunc(function), index))) => {
                callback
                    .check(&function, &component.component_type())
                    .map_err(|error| wrong(name, explain(&error)))?;
                callbacks.push((callback, index));
            }
            // Most likely a misspelt callback, which would silently never be called.
            (None, Some((ComponentItem::ComponentFunc(_), _))) => {
                return Err(wrong(name, "there is no such callback".to_owned()));
            }
            _ => {}
        }
    }
    Ok(callbacks)
}

fn link(component: &wasmtime::component::Component) -> wasmtime::Result<InstancePre<Host>> {
    let mut linker = Linker::new(component.engine());
    imports::add_to_linker(&mut linker)?;
    packed::add_to_linker(&mut linker)?;
    wasi::add_to_linker(&mut linker, component)?;
    linker.instantiate_pre(component)
}
