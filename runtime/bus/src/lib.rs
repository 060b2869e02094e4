//! A listener bus with named, bounded queues: Spark's `LiveListenerBus` as a Rust library.
//!
//! `emberbus::bus` names the part that is public, and shows how to use it.

// Locks are taken in this order: the bus's state, a backlog's inbox, a listener's tracker.
// None is held while a listener or the logger runs.

mod backlog;
mod bus;
mod config;
mod counts;
mod dispatcher;
mod error;
mod faults;
mod listener;
mod load;
mod metrics;
mod post;
mod queue;
mod shared;
mod state;
mod stopwatch;
mod subscription;
mod tracker;
mod worker;

pub use backlog::Entry;
pub use bus::Bus;
pub use config::{BusConfig, Capacity};
pub use error::BusError;
pub use listener::{Handled, Listener, ListenerError, Outcome};
pub use metrics::{BusMetrics, ListenerMetrics, ListenerState, QueueMetrics};
pub use subscription::{Received, Subscription};

/// The queue that [`Bus::add`] uses, as Spark does for users' listeners.
pub const SHARED_QUEUE: &str = "shared";
/// Spark's queue for the listeners behind its UI.
pub const APP_STATUS_QUEUE: &str = "appStatus";
/// Spark's queue for the listeners that manage executors.
pub const EXECUTOR_MANAGEMENT_QUEUE: &str = "executorManagement";
/// Spark's queue for the event log's writer.
pub const EVENT_LOG_QUEUE: &str = "eventLog";
