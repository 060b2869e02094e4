//! Runs listeners on live Spark applications, many at once.
//!
//! Senders post batches of events over HTTP, and the engine runs each application. This crate adds
//! the routes, batch numbers, idle timeouts and storage. `docs/server.md` describes the routes.

mod admission;
mod application;
mod batch;
mod clock;
mod driver;
mod error;
mod figures;
mod http;
mod listener_folder;
mod listener_set;
mod registry;
mod server;
mod settings;
mod store;
mod totals;
mod watch;

pub use error::StartError;
pub use server::{Drained, Reserved, Server};
pub use settings::{Settings, Token};
pub use watch::Location;
