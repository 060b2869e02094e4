//! `emberbus serve`.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;
use emberbus_server::{Location, Settings, StartError};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use crate::engine;
use crate::exit::{Exit, usage};
use crate::live::{DRAIN_TIMEOUT, Live, MAX_APPLICATIONS, MAX_BATCH};
use crate::options::{Flags, Options, ServerFlags, is_same_file, local, location_of};
use crate::signals::stop_signals;

const PORT: u16 = 4747;
const IDLE_TIMEOUT: Duration = Duration::from_secs(5 * 60);
const EXIT_MARGIN: Duration = Duration::from_secs(10);

const AFTER_HELP: &str = "\
Examples:
  emberbus serve --format json --output results.jsonl --event-log-dir logs
  emberbus serve --history history.db --watch /var/log/spark-events
  curl --data-binary @events.jsonl http://127.0.0.1:4747/api/v1/applications/my-app/events

SIGTERM, SIGHUP or Ctrl-C closes the open applications and then exits. A second SIGTERM or Ctrl-C
exits at once.";

/// Run listeners on many live applications
#[derive(Debug, Args)]
#[command(after_help = AFTER_HELP, mut_arg("fail_on", |flag| flag.hide(true)))]
pub(crate) struct Serve {
    #[command(flatten)]
    flags: Flags,

    #[command(flatten, next_help_heading = "Server")]
    server: ServerFlags,
}

impl Serve {
    pub(crate) fn run(self) -> Result<Exit> {
        #[cfg(target_os = "linux")]
        avoid_huge_pages();
        // The limit goes by resident memory, so what is freed must not stay resident.
        mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
        let options = self.flags.resolve()?;
        ensure!(
            options.fail_on.is_none(),
            usage!(
                "--fail-on, or `fail-on` in the configuration, is for `replay` and `run`, as a server \
                 outlives its applications; send the findings somewhere with --output doctor.finding=URL"
            )
        );
        let server = options.complete(self.server)?;
        let tokens = server.tokens;
        options.check_outputs(|output| tokens.files().any(|it| is_same_file(it, output)))?;
        ensure!(
            server.watch.is_none() || options.history.is_some(),
            usage!("--watch needs --history FILE, which remembers the logs that have been read")
        );
        let largest_batch = server
            .max_memory
            .map_or(usize::MAX, Settings::largest_batch);
        let settings = Settings {
            address: (server.listen).unwrap_or(SocketAddr::from((Ipv4Addr::LOCALHOST, PORT))),
            driver_token: tokens.driver()?,
            admin_token: tokens.admin()?,
            read_token: tokens.read_only()?,
            event_log_dir: server.event_log_dir,
            listener_dir: server.listener_dir,
            watch: server.watch.map(|it| watched(it, &options)).transpose()?,
            history: engine::history(&options)?,
            idle_timeout: Some(server.idle_timeout.unwrap_or(IDLE_TIMEOUT)),
            max_applications: server.max_applications.unwrap_or(MAX_APPLICATIONS),
            max_batch: server.max_batch.unwrap_or(MAX_BATCH.min(largest_batch)),
            max_memory: server.max_memory,
        };
        let mut signals = catch_signals().context("cannot catch signals")?;
        let live = Live::shared(&options, settings).map_err(as_usage)?;
        log::info!("listening on {}", live.url());
        signals.forever().next();
        live.engine().begin_stopping();
        let timeouts = options.outputs.iter().map(|output| output.time_limit());
        exit_after(DRAIN_TIMEOUT + timeouts.max().unwrap_or_default() + EXIT_MARGIN);
        log::info!("closing the open applications");
        Ok(live.finish()?.exit)
    }
}

/// A folder must be there, since a mistyped one would be watched for ever.
fn watched(given: PathBuf, options: &Options) -> Result<Location> {
    let path = local(given);
    if let Some(url) = location_of(&path) {
        let (name, is_remote) = (url.to_string(), true);
        return Ok(Location {
            path,
            name,
            is_remote,
        });
    }
    let cannot = || format!("cannot watch {path:?}; name the folder of spark.eventLog.dir");
    path.read_dir().with_context(cannot)?;
    // So that its logs have the same names from any working folder.
    let path = path.canonicalize().with_context(cannot)?;
    // A search opens every file, and closing the history's would cost SQLite its locks.
    for (flag, file) in options.files() {
        let file = std::path::absolute(file)?;
        let real = file.ancestors().find_map(|it| it.canonicalize().ok());
        ensure!(
            !real.is_some_and(|it| it.starts_with(&path)),
            usage!(
                "{flag} {file:?} is in the watched folder, and would be taken for a log; move it"
            )
        );
    }
    let (name, is_remote) = (path.display().to_string(), false);
    Ok(Location {
        path,
        name,
        is_remote,
    })
}

/// Each application has threads of its own, whose heaps are mostly untouched. In huge pages, all of
/// that would be resident. Child processes inherit the setting, so `run` leaves it alone.
#[cfg(target_os = "linux")]
fn avoid_huge_pages() {
    if let Err(error) = rustix::thread::disable_transparent_huge_pages(true) {
        log::debug!("cannot turn off transparent huge pages: {error}");
    }
}

/// The first signal is handed over. A second one ends the process, unless it is SIGHUP, of which
/// a closing terminal sends two.
fn catch_signals() -> std::io::Result<Signals> {
    let has_had_one = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_default(signal, Arc::clone(&has_had_one))?;
        signal_hook::flag::register(signal, Arc::clone(&has_had_one))?;
    }
    Signals::new(stop_signals())
}

/// For what no timeout covers, such as a message to a standard error that nobody reads.
fn exit_after(time: Duration) {
    let exit = move || {
        thread::sleep(time);
        signal_hook::low_level::exit(1)
    };
    // Without the thread, a second signal still ends the process.
    drop(thread::Builder::new().spawn::<_, ()>(exit));
}

fn as_usage(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref() {
        Some(
            StartError::NeedsToken(_)
            | StartError::SameTokens
            | StartError::LoneReadToken
            | StartError::BatchTooLarge,
        ) => {
            usage!("{error}")
        }
        _ => error,
    }
}
