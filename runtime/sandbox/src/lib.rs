//! Runs WebAssembly listeners under limits, and keeps their state when they trap.
//!
//! `emberbus::sandbox` names the part that is public, and shows how to use it.

mod callback;
mod clock;
mod component;
mod effects;
mod fault;
mod host;
mod imports;
mod inspect;
mod instance;
mod journal;
mod limits;
mod load_error;
mod memory;
mod metrics;
mod process_memory;
mod reload_error;
mod reporter;
mod runtime;
mod sandbox;
mod stats;
mod step;
mod supervisor;
mod text;
mod timeline;
mod timers;
mod wasi;
mod watchdog;

pub use component::Component;
pub use effects::{Notice, Record};
pub use fault::{Cause, Fault};
pub use inspect::Inspection;
pub use limits::{Limit, LimitError, Limits};
pub use load_error::LoadError;
pub use metrics::{Metric, MetricKind};
pub use process_memory::{Pressure, ProcessMemory};
pub use reload_error::ReloadError;
pub use runtime::Runtime;
pub use sandbox::{Sandbox, SandboxBuilder};
pub use stats::{CallbackStats, Stats};
