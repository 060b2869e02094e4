//! A listener, before and after it is compiled.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::PathBuf;

use emberbus_bus::SHARED_QUEUE;
use emberbus_records::{ActionKind, HOST_NAME, ViewKind, is_name};
use emberbus_sandbox::{Component, Limits, Runtime};

use crate::Error;

/// A WebAssembly listener, with its name, queue, settings and limits.
#[derive(Clone)]
#[must_use]
pub struct ListenerConfig {
    pub(crate) name: String,
    source: Source,
    queue: String,
    settings: BTreeMap<String, String>,
    limits: Limits,
    allowed: BTreeSet<ActionKind>,
    pub(crate) view: ViewKind,
}

#[derive(Clone)]
enum Source {
    File(PathBuf),
    Bytes(Cow<'static, [u8]>),
    Compiled(Component),
}

impl ListenerConfig {
    /// The component in a file, as `emberbus build` makes it.
    pub fn from_file(name: impl Into<String>, path: impl Into<PathBuf>) -> Self {
        Self::new(name.into(), Source::File(path.into()))
    }

    /// A component in memory.
    pub fn from_bytes(name: impl Into<String>, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        Self::new(name.into(), Source::Bytes(bytes.into()))
    }

    /// It keeps the limits that it was loaded with.
    #[doc(hidden)]
    pub fn from_component(name: impl Into<String>, component: Component) -> Self {
        Self::new(name.into(), Source::Compiled(component))
    }

    fn new(name: String, source: Source) -> Self {
        Self {
            name,
            source,
            queue: SHARED_QUEUE.to_owned(),
            settings: BTreeMap::new(),
            limits: Limits::default(),
            allowed: BTreeSet::new(),
            view: ViewKind::default(),
        }
    }

    /// Sets the name that its records carry.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.name = name.into();
        self
    }

    /// Puts it on another queue than `shared`. Each queue has a thread.
    pub fn queue(mut self, queue: impl Into<String>) -> Self {
        self.queue = queue.into();
        self
    }

    /// Adds a setting for its `on-start`.
    pub fn setting(mut self, key: impl Into<String>, value: impl Into<String>) -> Self {
        self.settings.insert(key.into(), value.into());
        self
    }

    /// Replaces the default limits.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Grants it a kind of action. By default it has none.
    pub fn allow(mut self, kind: ActionKind) -> Self {
        self.allowed.insert(kind);
        self
    }

    #[doc(hidden)]
    pub fn view(self, view: ViewKind) -> Self {
        Self { view, ..self }
    }

    /// Compiles it, without running any of it.
    #[doc(hidden)]
    pub fn load(&self, runtime: &Runtime) -> Result<LoadedListener, Error> {
        check_name(&self.name, &self.queue)?;
        let (component, path) = match &self.source {
            Source::File(path) => (runtime.load_file(path, &self.limits), Some(path)),
            Source::Bytes(bytes) => (runtime.load(bytes, &self.limits), None),
            Source::Compiled(component) => (Ok(component.clone()), None),
        };
        Ok(LoadedListener {
            name: self.name.clone(),
            queue: self.queue.clone(),
            settings: self.settings.clone(),
            allowed: self.allowed.clone(),
            view: self.view,
            component: component.map_err(|source| Error::Load {
                listener: self.name.clone(),
                path: path.cloned(),
                source,
            })?,
        })
    }
}

/// Settings are left out, as they may hold secrets.
impl fmt::Debug for ListenerConfig {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("ListenerConfig")
            .field("name", &self.name)
            .field("queue", &self.queue)
            .finish_non_exhaustive()
    }
}

/// A compiled listener, ready to be given to any number of applications.
#[derive(Clone, Debug)]
pub struct LoadedListener {
    /// Unique in an application.
    pub name: String,
    /// The queue whose thread calls it.
    pub queue: String,
    /// For its `on-start`.
    pub settings: BTreeMap<String, String>,
    /// The actions that it is granted.
    pub allowed: BTreeSet<ActionKind>,
    /// How its records are shown.
    pub view: ViewKind,
    /// Its code and limits.
    pub component: Component,
}

/// Refuses what cannot name a listener and its queue.
pub fn check_name(listener: &str, queue: &str) -> Result<(), Error> {
    match [listener, queue].into_iter().find(|it| !is_name(it)) {
        Some(name) => Err(Error::InvalidName(name.to_owned())),
        None if listener == HOST_NAME => Err(Error::ReservedName),
        None => Ok(()),
    }
}
