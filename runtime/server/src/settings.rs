//! What a server is started with.

use std::collections::HashSet;
use std::fmt;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use emberbus_history::History;

use crate::{Location, StartError};

const USUAL_REQUEST_BYTES: usize = 256 << 20;

/// Where a server listens, whom it admits, and how much.
#[derive(Debug)]
pub struct Settings {
    /// Anything but a loopback address needs a driver token.
    pub address: SocketAddr,
    /// Lets a client post events and read the server's state.
    pub driver_token: Option<Token>,
    /// Lets a client change the listeners too.
    pub admin_token: Option<Token>,
    /// Lets a client only read the server's state.
    pub read_token: Option<Token>,
    /// Where each application is kept as an event log.
    pub event_log_dir: Option<PathBuf>,
    /// Where changes to the listeners are kept.
    pub listener_dir: Option<PathBuf>,
    /// Where the page finds applications that have ended. The engine must be set up to fill it.
    pub history: Option<History>,
    /// Where to take logs from. It needs a history.
    pub watch: Option<Location>,
    /// How long an application may be silent before it is closed. `None` is for ever.
    pub idle_timeout: Option<Duration>,
    /// How many applications may be open at once.
    pub max_applications: usize,
    /// The bytes of one batch of events, both as sent and decompressed.
    pub max_batch: usize,
    /// The bytes of the whole process.
    pub max_memory: Option<u64>,
}

impl Settings {
    /// The largest batch that suits a limit on memory.
    pub fn largest_batch(max_memory: u64) -> usize {
        usize::try_from(max_memory / 64).unwrap_or(usize::MAX)
    }

    /// For the bodies that are being read, and as much again for the events decoded from them.
    pub(crate) fn request_bytes(&self) -> usize {
        let usual = (self.max_memory).map_or(USUAL_REQUEST_BYTES, |it| 4 * Self::largest_batch(it));
        (self.max_batch.saturating_mul(4)).max(usual.min(USUAL_REQUEST_BYTES))
    }

    pub(crate) fn check(&self) -> Result<(), StartError> {
        if (self.max_memory).is_some_and(|it| self.max_batch > Self::largest_batch(it)) {
            return Err(StartError::BatchTooLarge);
        }
        if self.driver_token.is_none() && !self.address.ip().to_canonical().is_loopback() {
            return Err(StartError::NeedsToken(self.address));
        }
        if self.driver_token.is_none() && self.read_token.is_some() {
            return Err(StartError::LoneReadToken);
        }
        let tokens = [&self.read_token, &self.driver_token, &self.admin_token];
        let mut seen = HashSet::new();
        let are_distinct = tokens.into_iter().flatten().all(|it| seen.insert(&it.0));
        are_distinct.then_some(()).ok_or(StartError::SameTokens)
    }
}

/// A secret that clients send as `Authorization: Bearer`.
#[derive(Clone)]
pub struct Token(String);

impl Token {
    /// Returns `None` if the text is empty, or has more than the visible ASCII that a header takes.
    pub fn new(text: &str) -> Option<Self> {
        let fits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic());
        fits.then(|| Self(text.to_owned()))
    }

    /// The secret itself.
    pub fn reveal(&self) -> &str {
        &self.0
    }

    pub(crate) fn matches(&self, offered: &str) -> bool {
        constant_time_eq::constant_time_eq(self.0.as_bytes(), offered.as_bytes())
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Token(..)")
    }
}
