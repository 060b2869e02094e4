//! `--watch`: the same replay again, after each save.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, SystemTime};
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};
use emberbus_author::Language;

use super::inputs::Input;
use crate::cache;
use crate::exit::{Exit, usage};
use crate::options::{ListenerSource, Options};

const POLL_INTERVAL: Duration = Duration::from_millis(100);

type Stamps = BTreeMap<PathBuf, (u64, SystemTime)>;

struct Watched {
    files: Vec<PathBuf>,
    /// Any script in these counts, since a new one may be a module that was missing.
    folders: BTreeSet<PathBuf>,
}

/// Returns only with an error. Each run is a process, and so exactly like one without the flag.
pub(super) fn run(paths: Vec<PathBuf>, options: &Options) -> Result<Exit> {
    let is_pipe = |input: &Input| matches!(input, Input::Stdin | Input::Pipe(_));
    ensure!(
        !Input::list(paths)?.iter().any(is_pipe),
        usage!(
            "--watch reads the log again and again, which a pipe cannot give; save it as a file"
        )
    );
    let mut watched = Watched::of(options);
    ensure!(
        !watched.files.is_empty(),
        usage!("--watch has no file to watch; name a listener of your own with -l, or --config")
    );
    let program = env::current_exe()?;
    let mut arguments: Vec<_> = env::args_os().skip(1).collect();
    if let Some(flag) = arguments.iter().position(|it| it == "--watch") {
        arguments.remove(flag);
    }
    loop {
        watched.add_folders();
        let before = watched.stamps();
        (Command::new(&program).args(&arguments).status()).context("cannot start the replay")?;
        log::info!("waiting for a change; Ctrl-C ends");
        watched.wait_for_change(&before);
    }
}

impl Watched {
    fn of(options: &Options) -> Self {
        let listeners = options.listeners.iter().filter_map(|it| match &it.source {
            ListenerSource::File(path) => Some(path),
            ListenerSource::Stock(_) => None,
        });
        Self {
            files: listeners.chain(&options.config).cloned().collect(),
            folders: BTreeSet::new(),
        }
    }

    /// The replay reports whatever is wrong with a script.
    fn add_folders(&mut self) {
        for script in self.files.iter().filter(|it| Language::is_script(it)) {
            let found = cache::folder().and_then(|it| emberbus_author::source_folders(script, &it));
            self.folders.extend(found.into_iter().flatten());
        }
    }

    /// An editor saves in several steps, so the files must also have come to rest.
    fn wait_for_change(&self, before: &Stamps) {
        let mut latest = self.stamps();
        loop {
            thread::sleep(POLL_INTERVAL);
            let now = self.stamps();
            if now == latest && now != *before {
                return;
            }
            latest = now;
        }
    }

    fn stamps(&self) -> Stamps {
        let entries = self
            .folders
            .iter()
            .flat_map(fs::read_dir)
            .flatten()
            .flatten();
        let scripts = entries
            .map(|it| it.path())
            .filter(|it| Language::is_script(it));
        let stamp = |file: PathBuf| {
            let metadata = file.metadata().ok()?;
            Some((file, (metadata.len(), metadata.modified().ok()?)))
        };
        scripts
            .chain(self.files.clone())
            .filter_map(stamp)
            .collect()
    }
}
