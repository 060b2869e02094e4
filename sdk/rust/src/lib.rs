//! Write [Spark listeners](Listener) in Rust, for Emberbus to run in its sandbox.
//!
//! ```
//! use emberbus_sdk::events::JobEnd;
//! use emberbus_sdk::{Context, Event, Listener, Result, export_listener};
//! use serde::{Deserialize, Serialize};
//!
//! // With the two serde derives, the count survives a trap and a reload.
//! #[derive(Default, Serialize, Deserialize)]
//! struct Jobs {
//!     count: u64,
//! }
//!
//! impl Listener for Jobs {
//!     fn on_job_end(&mut self, _: &Event<JobEnd>, _: &mut Context) -> Result {
//!         self.count += 1;
//!         Ok(())
//!     }
//!
//!     fn on_stop(&mut self, cx: &mut Context) -> Result {
//!         cx.emit("jobs", self)
//!     }
//! }
//!
//! export_listener!(Jobs);
//!
//! // A unit test needs no WebAssembly: a default context keeps what the listener does.
//! let (mut jobs, mut cx) = (Jobs::default(), Context::default());
//! jobs.on_job_end(&JobEnd::default().into(), &mut cx)?;
//! jobs.on_stop(&mut cx)?;
//! assert_eq!(cx.emitted("jobs"), [serde_json::json!({"count": 1})]);
//! # Result::Ok(())
//! ```

mod context;
mod event;
#[doc(hidden)]
pub mod export;
mod generated;
mod listener;
#[doc(hidden)]
pub mod packed;
mod settings;
mod topic;

#[doc(hidden)]
#[allow(unsafe_code, missing_docs, clippy::all)]
pub mod bindings {
    wit_bindgen::generate!({
        world: "listener",
        additional_derives: [PartialEq, serde::Serialize, serde::Deserialize],
        generate_unused_types: true,
        pub_export_macro: true,
        export_macro_name: "__export_bindings",
    });
}

pub use bindings::emberbus::listener::host::LogLevel;
pub use context::Context;
pub use event::Event;
pub use generated::{Listener, records as events};
pub use settings::Settings;
pub use topic::{Role, Topic, Unit};

/// What callbacks return. The host counts and logs an error, and the listener goes on.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
