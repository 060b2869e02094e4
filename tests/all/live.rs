//! Live applications: real PySpark, through the bridge, to `emberbus run` and `emberbus serve`.

mod actions;
mod attached;
mod command;
mod doctor;
mod guard;
mod recorder;
mod results;
mod secrets;
mod served;
pub(crate) mod server;
pub(crate) mod spark;

use std::thread;
use std::time::{Duration, Instant};

/// Waits for what must come soon. The limit is only there so that a failure is no hang.
#[track_caller]
pub(crate) fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !has_happened() {
        assert!(Instant::now() < deadline, "waited in vain until {what}");
        thread::sleep(Duration::from_millis(50));
    }
}
