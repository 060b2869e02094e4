//! Spark's listener events, decoded from their JSON.
//!
//! `emberbus::events` names the part that is public, and shows how to use it.

mod data;
mod decode;
mod event;
mod exclusions;
mod generated;
mod json;
mod loss;
mod packed;
mod part;
mod queries;
mod quirks;
mod redact;
mod tick;

pub use decode::DecodeError;
pub use event::Event;
pub use exclusions::ExclusionTwins;
pub use generated::*;
pub use part::{Part, PartError};
pub use queries::{Query, QueryTracker};
pub use redact::Redactor;

/// The records of the interface, and nothing else.
pub mod records {
    pub use crate::generated::*;
}
