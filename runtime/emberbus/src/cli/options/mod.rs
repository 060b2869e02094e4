//! Which listeners run and where their output goes: flags, over a configuration file.

mod config;
mod file_name;
mod listener;
mod location;
mod output;
mod output_flags;
mod selection;
mod server;
mod time;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, ValueHint};
use emberbus::stock::{self, StockListener};
use emberbus::{Format as OutputFormat, Output, Severity};
use emberbus_output::Target;
use serde::Deserialize;

use self::file_name::Content;
pub(crate) use self::listener::{Assignment, Grant, ListenerSource, ListenerSpec};
pub(crate) use self::location::{local, location_of};
use self::output::OutputTable;
use self::output_flags::{OutputFlag, OutputFlags};
pub(crate) use self::server::ServerFlags;
use self::server::ServerTable;
pub(crate) use self::time::parse_time;
use crate::exit::usage;

/// The stock listeners that run when none is named.
const DEFAULT_LISTENERS: [&str; 2] = ["status", "doctor"];
/// And this one too, for a page or a history.
const KEPT_LISTENER: &str = "lineage";

#[derive(Debug, Args)]
pub(crate) struct Flags {
    /// Run a listener: a stock name (status, doctor, lineage, guard, executors), a .wasm, or a .scala, .java, .jar, .py, .js or .ts file [default: status and doctor, and lineage with --html or --history]
    #[arg(
        short,
        long = "listener",
        value_name = "[NAME=]SOURCE[@QUEUE]",
        value_hint = ValueHint::FilePath
    )]
    listeners: Vec<ListenerSpec>,

    /// Give a listener a setting
    #[arg(long = "set", value_name = "NAME.KEY=VALUE")]
    settings: Vec<Assignment>,

    /// Change a listener's limit, as in cost.fuel=500000000 or cost.memory=512MiB
    #[arg(long = "limit", value_name = "NAME.KEY=VALUE")]
    limits: Vec<Assignment>,

    /// Let a listener act on a live application: cancel-job, cancel-stage, cancel-job-group, kill-task, stop-stream, stop-application
    #[arg(long = "allow", value_name = "NAME=KIND,...")]
    grants: Vec<Grant>,

    /// Read listeners and options from an emberbus.toml; flags override it
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    config: Option<PathBuf>,

    /// A report for a person, or JSON Lines [default: json for a .json, .jsonl or .ndjson file, else text]
    #[arg(long)]
    format: Option<Format>,

    #[command(flatten)]
    outputs: OutputFlags,

    /// Where people open the server's page, for the links in chat messages [default: the server's address]
    #[arg(long, value_name = "URL", value_hint = ValueHint::Url)]
    page_url: Option<String>,

    /// Also save the results as a web page, in one file that opens offline
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    html: Option<PathBuf>,

    /// Also keep each application's final results in this SQLite file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    history: Option<PathBuf>,

    /// The Spark property that names an application's job in the history [default: spark.emberbus.job]
    #[arg(long, value_name = "KEY")]
    job_property: Option<String>,

    /// Keep the events that listeners fail on, as a log that can be replayed
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    dead_letters: Option<PathBuf>,

    /// Exit with code 4 if a listener, such as doctor, has a finding of this severity or higher
    #[arg(long, value_name = "SEVERITY", value_parser = severity_parser())]
    fail_on: Option<Severity>,
}

fn severity_parser() -> impl TypedValueParser<Value = Severity> {
    PossibleValuesParser::new(Severity::NAMES).try_map(|it| Severity::named(&it).ok_or("unknown"))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Format {
    Text,
    Json,
}

/// Checked options. Nothing has been loaded or created yet.
#[derive(Debug, Default)]
pub(crate) struct Options {
    pub(crate) listeners: Vec<ListenerSpec>,
    /// For the files that name no format of their own.
    format: Option<Format>,
    /// At least one. Standard output is among them if it gets anything.
    pub(crate) outputs: Vec<Output>,
    pub(crate) html: Option<PathBuf>,
    pub(crate) history: Option<PathBuf>,
    pub(crate) job_property: Option<String>,
    pub(crate) dead_letters: Option<PathBuf>,
    pub(crate) fail_on: Option<Severity>,
    page_url: Option<String>,
    server: ServerTable,
    pub(crate) config: Option<PathBuf>,
}

impl Flags {
    pub(crate) fn resolve(self) -> Result<Options> {
        let (mut options, output_tables) = match &self.config {
            Some(path) => config::read(path)?,
            None => Default::default(),
        };
        options.format = self.format.or(options.format);
        options.page_url = self.page_url.or(options.page_url);
        options.html = self.html.or(options.html);
        options.history = self.history.or(options.history);
        options.job_property = self.job_property.or(options.job_property);
        ensure!(
            options.job_property.is_none() || options.history.is_some(),
            usage!("--job-property is for the history; add --history FILE")
        );
        options.dead_letters = self.dead_letters.or(options.dead_letters);
        for (flag, path) in options.side_files() {
            ensure!(
                path != "-",
                usage!("{flag} needs a file; standard output is for results")
            );
        }

        listener::check_unique(&self.listeners)?;
        for listener in self.listeners {
            options.add_listener(listener);
        }
        if options.listeners.is_empty() {
            let is_kept = options.html.is_some() || options.history.is_some();
            options.add_stock(
                DEFAULT_LISTENERS
                    .into_iter()
                    .chain(is_kept.then_some(KEPT_LISTENER)),
            )?;
        }
        for setting in self.settings {
            let listener = options.listener_for("--set", &setting.name)?;
            listener.settings.insert(setting.key, setting.value);
        }
        for limit in self.limits {
            let listener = options.listener_for("--limit", &limit.name)?;
            listener.set_limit(&limit.key, &limit.value)?;
        }
        for Grant { name, kinds } in self.grants {
            options
                .listener_for("--allow", &name)?
                .allowed
                .extend(kinds);
        }
        options.fail_on = self.fail_on.or(options.fail_on);
        ensure!(
            options.fail_on.is_none()
                || options.history.is_some()
                || options.may_have_topics_of(stock::DOCTOR)
                || options.may_have_topics_of(stock::GUARD),
            usage!(
                "--fail-on would never fail: none of these listeners has findings; add -l doctor"
            )
        );
        options.set_outputs(self.outputs.resolve()?, output_tables)?;
        options.check_file_names();
        options.check_sources();
        Ok(options)
    }
}

impl Options {
    /// The default listeners, and no output.
    pub(crate) fn of_comparison() -> Result<Self> {
        let mut options = Self::default();
        options.add_stock(DEFAULT_LISTENERS)?;
        Ok(options)
    }

    /// The names under which a stock listener runs.
    pub(crate) fn names_of(&self, wanted: StockListener) -> Vec<String> {
        let listeners = self.listeners.iter().filter(|listener| {
            matches!(&listener.source, ListenerSource::Stock(it) if it.name() == wanted.name())
        });
        listeners.map(|listener| listener.name.clone()).collect()
    }

    /// Takes what the flags leave out from the `[server]` table.
    pub(crate) fn complete(&self, flags: ServerFlags) -> Result<ServerFlags> {
        let Some(config) = &self.config else {
            return Ok(flags);
        };
        let configured = self.server.parse();
        Ok(flags.or(configured.with_context(|| config.display().to_string())?))
    }

    /// Refuses outputs that would overwrite an input, a listener, the configuration or each other.
    pub(crate) fn check_outputs(&self, is_input: impl Fn(&Path) -> bool) -> Result<()> {
        let components = self.listeners.iter().filter_map(ListenerSpec::file);
        let own_files: Vec<_> = components.chain(self.config.as_deref()).collect();
        let files: Vec<_> = self.files().collect();
        for (index, (flag, path)) in files.iter().enumerate() {
            ensure!(
                !is_input(path) && !own_files.iter().any(|own| is_same_file(own, path)),
                usage!("{flag} {path:?} would overwrite an input; name another file")
            );
            for (other_flag, other) in &files[..index] {
                ensure!(
                    !is_same_file(other, path),
                    usage!("{other_flag} and {flag} both name {other:?}; give each its own file")
                );
            }
        }
        Ok(())
    }

    /// Leaves the files and endpoints alone, for a command that will have no results.
    pub(crate) fn discard_outputs(&mut self) {
        self.outputs = vec![output::stdout(self.format)];
        (self.html, self.history, self.dead_letters) = (None, None, None);
    }

    /// All the files that are written, with their flags.
    pub(crate) fn files(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        let results = self.outputs.iter().filter_map(output::file_of);
        (results.map(|path| ("--output", path))).chain(self.side_files())
    }

    /// The files that are written beside the outputs, with their flags.
    fn side_files(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        let files = [
            ("--html", &self.html),
            ("--history", &self.history),
            ("--dead-letters", &self.dead_letters),
        ];
        (files.into_iter()).filter_map(|(flag, path)| Some((flag, path.as_deref()?)))
    }

    /// Whether standard output gets records for a program, rather than a report or nothing.
    pub(crate) fn prints_records(&self) -> bool {
        let mut printed = self
            .outputs
            .iter()
            .filter(|it| matches!(it.target, Target::Stdout));
        printed.any(|it| it.format != OutputFormat::Text)
    }

    /// Only a stock listener's topics are known beforehand.
    fn may_have_topics_of(&self, wanted: StockListener) -> bool {
        (self.listeners.iter()).any(|listener| match &listener.source {
            ListenerSource::Stock(stock) => stock.name() == wanted.name(),
            ListenerSource::File(_) => true,
        })
    }

    /// Any flag replaces all the tables.
    fn set_outputs(&mut self, flags: Vec<OutputFlag>, tables: Vec<OutputTable>) -> Result<()> {
        let names: Vec<_> = self.listeners.iter().map(|it| it.name.as_str()).collect();
        let check = |spec: Output| {
            selection::check(&spec.selection, &names)?;
            output::finish(spec, self.page_url.as_deref())
        };
        if let Some(config) = self.config.as_ref().filter(|_| flags.is_empty()) {
            let folder = config.parent().unwrap_or(Path::new(""));
            for (table, number) in tables.into_iter().zip(1..) {
                let spec = table.resolve(folder, self.format).and_then(check);
                let place = || format!("{}: output {number}", config.display());
                self.outputs.push(spec.with_context(place)?);
            }
        }
        for flag in flags {
            let spec = output::from_flag(flag, self.format).and_then(check);
            self.outputs.push(spec.context("--output")?);
        }
        ensure!(
            self.outputs
                .iter()
                .filter(|it| matches!(it.target, Target::Stdout))
                .count()
                <= 1,
            usage!("two outputs go to standard output; give `-` once")
        );

        // A person still wants the report when the records go to an endpoint.
        let is_remote = |spec: &Output| spec.target.is_remote();
        let wants_report = self.format != Some(Format::Json) && self.outputs.iter().all(is_remote);
        if self.outputs.is_empty() || wants_report {
            self.outputs.push(output::stdout(self.format));
        }
        Ok(())
    }

    /// Warns of an output that would stay empty.
    fn check_sources(&self) {
        let has =
            |format| (self.outputs.iter()).any(|it| it.format == format && !it.takes_metrics());
        if has(OutputFormat::OpenLineage) && !self.may_have_topics_of(stock::LINEAGE) {
            log::warn!("an output takes lineage, but these listeners give none; add -l lineage");
        }
        if has(OutputFormat::Otlp) && self.names_of(stock::STATUS).is_empty() {
            log::warn!("an output takes traces, which are made from `status`; add -l status");
        }
        if self.outputs.iter().any(|it| it.format.is_chat())
            && self.history.is_none()
            && !self.may_have_topics_of(stock::DOCTOR)
            && !self.may_have_topics_of(stock::GUARD)
        {
            log::warn!("an output takes alerts, but these listeners give none; add -l doctor");
        }
    }

    fn check_file_names(&self) {
        let results = self.outputs.iter().map(|output| match output.format {
            OutputFormat::Text => (output::file_of(output), Content::Report),
            OutputFormat::Csv => (output::file_of(output), Content::Csv),
            _ => (output::file_of(output), Content::Json),
        });
        let others = [
            (self.html.as_deref(), Content::Html),
            (self.dead_letters.as_deref(), Content::Json),
        ];
        for (path, content) in results.chain(others) {
            path.inspect(|path| content.check_name(path));
        }
    }

    fn add_stock(&mut self, names: impl IntoIterator<Item = &'static str>) -> Result<()> {
        names.into_iter().try_for_each(|name| {
            self.add_listener(name.parse()?);
            Ok(())
        })
    }

    /// One that the configuration file names too keeps its place, settings and limits.
    fn add_listener(&mut self, new: ListenerSpec) {
        match self.listeners.iter_mut().find(|old| old.name == new.name) {
            Some(old) => {
                old.source = new.source;
                old.queue = new.queue.or(old.queue.take());
            }
            None => self.listeners.push(new),
        }
    }

    fn listener_for(&mut self, flag: &str, name: &str) -> Result<&mut ListenerSpec> {
        let names: Vec<_> = self.listeners.iter().map(|it| it.name.as_str()).collect();
        let index = names.iter().position(|it| *it == name).ok_or_else(|| {
            usage!(
                "{flag}: no listener is named `{name}`; add it with -l, or name one \
                 that runs: {}",
                names.join(", ")
            )
        })?;
        Ok(&mut self.listeners[index])
    }
}

/// As in Spark, `512m` and `512MB` are `512MiB`.
pub(crate) fn parse_size(text: &str) -> Option<u64> {
    let binary = parse_size::Config::new().with_binary();
    binary.parse_size(text).ok()
}

/// Whether two paths lead to one regular file, or would once it is created.
pub(crate) fn is_same_file(left: &Path, right: &Path) -> bool {
    fn future_place(path: &Path) -> Option<PathBuf> {
        let path = std::path::absolute(path).ok().filter(|it| !it.exists())?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    }

    if left.is_file() && right.is_file() {
        same_file::is_same_file(left, right).unwrap_or(false)
    } else {
        future_place(left).is_some_and(|place| Some(place) == future_place(right))
    }
}
