//! On the driver: checks and builds the listeners, and lists the logs.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use emberbus::eventlog::{Discovery, EventLog, Problem, Severity};
use emberbus_eventlog::remote;
use serde::{Deserialize, Serialize};

use super::super::inputs::Input;
use super::super::period::Period;
use super::super::problems::Problems;
use super::{Listed, Unreadable};
use crate::exit::usage;
use crate::listeners::Scripts;
use crate::options::location_of;
use crate::options::{ListenerSource, ListenerSpec, Options};
use crate::{cache, listeners};

#[derive(Deserialize)]
pub(super) struct Request {
    paths: Vec<PathBuf>,
    /// Takes the components that are not stock ones, as `NAME.wasm`.
    folder: PathBuf,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Line<'a> {
    /// With ages turned into times, so that every task and every retry has the same period.
    Flags(Vec<String>),
    Listener {
        name: &'a str,
        queue: &'a str,
        stock: Option<&'a str>,
    },
    Log(Listed),
    Unreadable(Unreadable),
}

pub(super) fn run(request: Request, options: &Options, period: Period) -> Result<()> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    let mut answer = |line: Line<'_>| -> Result<()> {
        serde_json::to_writer(&mut stdout, &line)?;
        Ok(writeln!(stdout)?)
    };
    answer(Line::Flags(period.flags()))?;

    let runtime = cache::runtime();
    for spec in &options.listeners {
        listeners::config(spec, Scripts::Built, &runtime)?.load(&runtime)?;
        answer(export(spec, &request.folder)?)?;
    }

    for input in Input::list(request.paths)? {
        let name = input.name();
        ensure!(
            !matches!(input, Input::Stdin | Input::Pipe(_)),
            usage!(
                "{name:?} is a pipe or a device, which executors cannot read; save it as a file"
            )
        );
        let Discovery { logs, problems, .. } = input.discover();
        let mut search = Problems::new(&name);
        for problem in &problems {
            search.report(problem);
            if problem.severity() == Severity::Fatal {
                answer(Line::Unreadable(problem.into()))?;
            }
        }
        search.finish();
        for log in &logs {
            if !log.modified().is_some_and(|it| period.is_after(it)) {
                answer(Line::Log(log.into()))?;
            }
        }
    }
    Ok(stdout.flush()?)
}

fn export<'a>(spec: &'a ListenerSpec, folder: &Path) -> Result<Line<'a>> {
    let stock = match &spec.source {
        ListenerSource::Stock(stock) => Some(stock.name()),
        ListenerSource::File(_) => {
            let file = folder.join(format!("{}.wasm", spec.name));
            fs::write(&file, listeners::read(&spec.source)?)
                .with_context(|| format!("cannot write {file:?}"))?;
            None
        }
    };
    Ok(Line::Listener {
        name: &spec.name,
        queue: spec.queue(),
        stock,
    })
}

impl From<&EventLog> for Listed {
    fn from(log: &EventLog) -> Self {
        let source = Path::new(log.source());
        // Through its zip, so that a task reads the zip's index once for all its entries.
        let container = match location_of(source) {
            Some(_) => remote::container_of(log.source()).map(Path::new),
            None => source.ancestors().find(|path| path.is_file()),
        };
        Self {
            source: log.source().to_owned(),
            name: log.name().to_owned(),
            path: container.unwrap_or(source).to_owned(),
            size: log.size(),
        }
    }
}

impl From<&Problem> for Unreadable {
    fn from(problem: &Problem) -> Self {
        let source = problem.file();
        let name = source.rsplit('/').find(|step| !step.is_empty());
        Self {
            source: source.to_owned(),
            name: name.unwrap_or(source).to_owned(),
            message: problem.to_string(),
        }
    }
}
