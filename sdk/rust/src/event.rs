//! An event's record, with the way to its heavy parts.

use std::any::Any;
use std::ops::Deref;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::Result;

/// An event. It dereferences to its record, which can be cloned, kept and snapshotted.
///
/// Its methods fetch the heavy parts from the host. They work only during the event's callback,
/// and return an error after it.
///
/// For a test, make one from a record, and give it parts with the `with_` methods.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Event<T> {
    record: T,
    /// None for an event that a test made.
    id: Option<u64>,
    #[serde(skip)]
    given_parts: Vec<(&'static str, Rc<dyn Any>)>,
}

/// Defines a method that reads each part, and one that supplies it in a test.
macro_rules! parts {
    ($($(#[$doc:meta])* $name:ident, $with:ident: $part:ty = $import:ident $(=> $convert:path)?;)*) => {$(
        $(#[$doc])*
        pub fn $name(&self) -> $crate::Result<$part> {
            self.part(stringify!($name), |id| {
                $crate::bindings::emberbus::listener::parts::$import(id)$(.map($convert))?
            })
        }

        #[doc = concat!("Sets what [`Self::", stringify!($name), "`] returns, for a test.")]
        #[must_use]
        pub fn $with(self, part: $part) -> Self {
            self.with_part(stringify!($name), part)
        }
    )*};
}
pub(crate) use parts;

impl<T> Event<T> {
    pub(crate) fn delivered(id: u64, record: T) -> Self {
        Self {
            id: Some(id),
            ..record.into()
        }
    }

    /// Makes it stand for a later event, whose record the caller fills in.
    pub(crate) fn reuse(&mut self, id: u64) -> &mut T {
        self.id = Some(id);
        &mut self.record
    }

    parts! {
        /// The whole event as Spark's JSON, which reaches any field that the record lacks.
        json, with_json: String = event_json;
    }

    pub(crate) fn part<P: Clone + Default + 'static>(
        &self,
        name: &str,
        fetch: impl FnOnce(u64) -> std::result::Result<P, String>,
    ) -> Result<P> {
        let given = self.given_parts.iter().rfind(|(given, _)| *given == name);
        match (
            given.and_then(|(_, part)| part.downcast_ref::<P>()),
            self.id,
        ) {
            (Some(part), _) => Ok(part.clone()),
            (None, Some(id)) => Ok(fetch(id)?),
            (None, None) => Ok(P::default()),
        }
    }

    pub(crate) fn with_part(mut self, name: &'static str, part: impl Any) -> Self {
        self.given_parts.push((name, Rc::new(part)));
        self
    }
}

impl<T> From<T> for Event<T> {
    fn from(record: T) -> Self {
        Self {
            record,
            id: None,
            given_parts: Vec::new(),
        }
    }
}

impl<T> Deref for Event<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.record
    }
}
