//! What `export_listener!` expands to. Not for direct use.

use std::cell::RefCell;
use std::error::Error;
use std::marker::PhantomData;
use std::thread::LocalKey;
use std::{iter, panic};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::bindings::emberbus::listener::host;
pub use crate::bindings::exports::emberbus::listener::spark_listener::Guest;
use crate::{Context, Listener, LogLevel, Result, Settings};

/// How deeply the values in a snapshot may be nested.
const MAX_DEPTH: usize = 1024;

/// Makes a [`Listener`] the one that this component exports.
#[macro_export]
macro_rules! export_listener {
    ($listener:ty) => {
        const _: () = {
            struct __Export;
            type __Component = $crate::export::Component<__Export>;

            impl $crate::export::Export for __Export {
                type Listener = $listener;

                fn instance() -> &'static ::std::thread::LocalKey<::std::cell::RefCell<$listener>> {
                    ::std::thread_local! {
                        static INSTANCE: ::std::cell::RefCell<$listener> =
                            ::std::default::Default::default();
                    }
                    &INSTANCE
                }

                fn codec() -> ::std::option::Option<$crate::export::Codec<$listener>> {
                    #[allow(unused_imports)]
                    use $crate::export::{WithSerde as _, WithoutSerde as _};
                    (&$crate::export::Probe::<$listener>(::std::marker::PhantomData)).codec()
                }
            }

            #[cfg(target_arch = "wasm32")]
    $crate::bindings::__export_bindings!(__Component with_types_in $crate::bindings);
            #[cfg(target_arch = "wasm32")]
    $crate::packed::bindings::__export_packed!(__Component with_types_in $crate::packed::bindings);

            // In a native build, this keeps the listener from counting as dead code.
            let _ = <__Component as $crate::export::Guest>::on_stop;
        };
    };
}

/// What only the macro can supply, as it knows the listener's concrete type.
pub trait Export {
    /// The listener.
    type Listener: Listener;
    /// Its one instance.
    fn instance() -> &'static LocalKey<RefCell<Self::Listener>>;
    /// Its snapshots, if it has them.
    fn codec() -> Option<Codec<Self::Listener>>;
}

/// Implements the component's exports for a listener.
#[derive(Debug)]
pub struct Component<E>(PhantomData<E>);

impl<E: Export> Component<E> {
    pub(crate) fn call<T>(
        callback: impl FnOnce(&mut E::Listener, &mut Context) -> Result<T>,
    ) -> std::result::Result<T, String> {
        E::instance()
            .with_borrow_mut(|listener| callback(listener, &mut Context::hosted()))
            .map_err(|error| with_causes(&*error))
    }

    pub(crate) fn start(settings: Settings) -> std::result::Result<(), String> {
        panic::set_hook(Box::new(|panic| host::abort(&panic.to_string())));
        Self::call(|listener, cx| {
            if E::codec().is_none() {
                cx.unsubscribe("snapshot");
            }
            listener.on_start(&settings, cx)?;
            for key in settings.unread() {
                cx.log(
                    LogLevel::Warn,
                    format_args!("the setting `{key}` is not used; check its spelling"),
                );
            }
            Ok(())
        })
    }

    pub(crate) fn save() -> std::result::Result<Vec<u8>, String> {
        Self::call(|listener, _| (Self::codec()?.save)(listener))
    }

    pub(crate) fn load(state: &[u8]) -> std::result::Result<(), String> {
        Self::call(|listener, _| (Self::codec()?.load)(state).map(|loaded| *listener = loaded))
    }

    fn codec() -> Result<Codec<E::Listener>> {
        E::codec().ok_or_else(|| "the listener does not derive Serialize and Deserialize".into())
    }
}

fn with_causes(error: &dyn Error) -> String {
    let chain = iter::successors(Some(error), |&error| error.source());
    chain
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(": ")
}

/// Turns a listener into a snapshot and back.
#[derive(Debug)]
pub struct Codec<L> {
    save: fn(&L) -> Result<Vec<u8>>,
    load: fn(&[u8]) -> Result<L>,
}

/// Finds out whether `L` implements serde's traits. Method lookup on `&Probe<L>` prefers
/// [`WithSerde`], which needs no further borrow, and falls back on [`WithoutSerde`].
#[derive(Debug)]
pub struct Probe<L>(pub PhantomData<L>);

/// See [`Probe`].
pub trait WithSerde<L> {
    /// The listener's codec.
    fn codec(&self) -> Option<Codec<L>>;
}

impl<L: Serialize + DeserializeOwned> WithSerde<L> for Probe<L> {
    // CBOR takes any map key and NaN, unlike JSON, and its decoder makes little code. It has the
    // fields' names, so a later version of the listener can take over the state.
    fn codec(&self) -> Option<Codec<L>> {
        Some(Codec {
            save: |listener| {
                let mut state = Vec::new();
                ciborium::into_writer(listener, &mut state)?;
                Ok(state)
            },
            load: |state| {
                Ok(ciborium::de::from_reader_with_recursion_limit(
                    state, MAX_DEPTH,
                )?)
            },
        })
    }
}

/// See [`Probe`].
pub trait WithoutSerde<L> {
    /// None.
    fn codec(&self) -> Option<Codec<L>> {
        None
    }
}

impl<L> WithoutSerde<L> for &Probe<L> {}
