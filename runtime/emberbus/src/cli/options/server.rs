//! The flags that only `serve` has, and the `[server]` table.
//!
//! The table is read by the flags' own parser, so the two cannot differ in names or checks.

use std::error::Error;
use std::ffi::OsString;
use std::net::{SocketAddr, ToSocketAddrs};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use clap::{Arg, Args, Command, FromArgMatches, ValueHint};
use emberbus_remote::Location;
use toml::{Table, Value};

use super::parse_size;
use crate::exit::usage;
use crate::tokens::TokenFlags;

// No flag has a default of clap's, which would hide the table's value.
#[derive(Debug, Default, Args)]
pub(crate) struct ServerFlags {
    /// Where to listen; anything but loopback needs a token [default: 127.0.0.1:4747]
    #[arg(long, value_name = "HOST:PORT", value_parser = address)]
    pub(crate) listen: Option<SocketAddr>,

    /// Keep each application as an event log there, so that it survives a restart
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    pub(crate) event_log_dir: Option<PathBuf>,

    /// Keep changes to the listeners there, so that they survive a restart
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    pub(crate) listener_dir: Option<PathBuf>,

    /// Take the event logs that appear in this folder, or at this s3://, gs:// or abfss:// URL; needs --history
    #[arg(long, value_name = "LOCATION", value_hint = ValueHint::DirPath)]
    pub(crate) watch: Option<PathBuf>,

    /// Close an application that has not been heard from for this long [default: 5m]
    #[arg(long, value_name = "TIME", value_parser = time)]
    pub(crate) idle_timeout: Option<Duration>,

    /// How many applications may be open at once [default: 200]
    #[arg(long, value_name = "N", value_parser = count)]
    pub(crate) max_applications: Option<usize>,

    /// The largest batch of events, as sent and decompressed [default: 64MiB, or a 64th of --max-memory]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub(crate) max_batch: Option<usize>,

    /// The memory of the whole server; near it, senders wait [default: no limit]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    pub(crate) max_memory: Option<u64>,

    #[command(flatten)]
    pub(crate) tokens: TokenFlags,
}

/// Keys that are known, with values that are not yet checked: an address may only resolve on the
/// server's machine, and `replay` and `run` read the same file.
#[derive(Debug, Default)]
pub(super) struct ServerTable(Vec<(String, OsString)>);

impl ServerFlags {
    /// Takes from `other` what is not given here.
    pub(super) fn or(self, other: Self) -> Self {
        Self {
            listen: self.listen.or(other.listen),
            watch: self.watch.or(other.watch),
            event_log_dir: self.event_log_dir.or(other.event_log_dir),
            listener_dir: self.listener_dir.or(other.listener_dir),
            idle_timeout: self.idle_timeout.or(other.idle_timeout),
            max_applications: self.max_applications.or(other.max_applications),
            max_batch: self.max_batch.or(other.max_batch),
            max_memory: self.max_memory.or(other.max_memory),
            tokens: self.tokens.or(other.tokens),
        }
    }

    fn parser() -> Command {
        Self::augment_args(Command::new("server").no_binary_name(true))
    }
}

impl ServerTable {
    /// Paths are taken from `folder`.
    pub(super) fn new(table: Table, folder: &Path) -> Result<Self> {
        let parser = ServerFlags::parser();
        let mut entries = Vec::new();
        for (key, value) in table {
            let mut flags = parser.get_arguments();
            let Some(flag) = flags.find(|it| it.get_long() == Some(&key)) else {
                let keys: Vec<_> = parser.get_arguments().filter_map(Arg::get_long).collect();
                let keys = keys.join(", ");
                bail!(usage!("[server] has no key {key:?}; its keys are {keys}"));
            };
            let hint = flag.get_value_hint();
            let is_path = matches!(hint, ValueHint::DirPath | ValueHint::FilePath);
            let value = match value {
                Value::String(text) if text.is_empty() => {
                    bail!(usage!(
                        "[server] {key} is empty; give a value, or remove it"
                    ))
                }
                Value::String(text) if is_path && Location::parse(&text).is_none() => {
                    folder.join(text).into()
                }
                Value::String(text) => text.into(),
                Value::Integer(number) if !is_path => number.to_string().into(),
                _ => bail!(usage!(
                    "[server] {key}: write the value of --{key} in quotes"
                )),
            };
            entries.push((key, value));
        }
        Ok(Self(entries))
    }

    pub(super) fn parse(&self) -> Result<ServerFlags> {
        let mut flags = ServerFlags::default();
        for (key, value) in &self.0 {
            let mut argument = OsString::from(format!("--{key}="));
            argument.push(value);
            let matches = ServerFlags::parser().try_get_matches_from([argument]);
            let parsed = matches.and_then(|it| ServerFlags::from_arg_matches(&it));
            flags = flags.or(parsed.map_err(|error| {
                let cause = error.source().unwrap_or(&error);
                usage!("[server] {key} = {value:?}: {cause}")
            })?);
        }
        Ok(flags)
    }
}

fn count(text: &str) -> Result<usize, &'static str> {
    let count = text.parse().map(NonZeroUsize::get);
    count.map_err(|_| "give a whole number above zero, such as 500")
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let found = text.to_socket_addrs().ok().and_then(|mut all| all.next());
    found.ok_or("give a host and a port, such as 127.0.0.1:4747 or [::]:4747")
}

fn time(text: &str) -> Result<Duration, &'static str> {
    let time = humantime::parse_duration(text).ok();
    (time.filter(|it| !it.is_zero())).ok_or("give a time above zero, such as 90s or 10m")
}

fn size(text: &str) -> Result<usize, &'static str> {
    let bytes = parse_size(text);
    let bytes = bytes.filter(|bytes| (1..=1 << 30).contains(bytes));
    (bytes.map(|bytes| bytes as usize)).ok_or("give a size of up to 1GiB, such as 128MiB")
}

fn memory(text: &str) -> Result<u64, &'static str> {
    let bytes = parse_size(text).filter(|&bytes| bytes >= 256 << 20);
    bytes.ok_or("give a size of at least 256MiB, such as 2GiB")
}
