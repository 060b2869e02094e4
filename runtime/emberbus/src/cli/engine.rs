//! The engine that the options ask for.

use anyhow::{Result, ensure};
use emberbus::{Engine, EngineBuilder, Error, Output};
use emberbus_history::{DEFAULT_JOB_PROPERTY, History};

use crate::exit::Exit;
use crate::fail_on::FailOn;
use crate::listeners::Scripts;
use crate::options::Options;
use crate::{cache, console, listeners};

/// Opens or makes the history, if one is asked for.
pub(crate) fn history(options: &Options) -> Result<Option<History>> {
    Ok(options
        .history
        .as_deref()
        .map(History::create)
        .transpose()?)
}

/// Readies the scripts among the listeners. A shared server builds them, and adds to its files.
pub(crate) fn builder(
    options: &Options,
    is_shared: bool,
    history: Option<&History>,
) -> Result<(EngineBuilder, Option<FailOn>)> {
    let runtime = cache::runtime();
    let scripts = if is_shared {
        Scripts::Built
    } else {
        Scripts::Interpreted
    };
    let mut builder = Engine::builder().runtime(runtime.clone());
    for spec in &options.listeners {
        builder = builder.listener(listeners::config(spec, scripts, &runtime)?);
    }
    let prepare = |mut output: Output| {
        output.terminal_guard = |write| console::without_bar(write);
        if is_shared { output.append() } else { output }
    };
    for output in &options.outputs {
        builder = builder.output(prepare(output.clone()));
    }
    if let Some(path) = &options.dead_letters {
        builder = builder.dead_letters(prepare(Output::file(path)));
    }
    if let Some(path) = &options.html {
        builder = builder.html(path);
    }
    if let Some(history) = history.cloned() {
        let (views, property) = (builder.views(), options.job_property.clone());
        let property = property.unwrap_or_else(|| DEFAULT_JOB_PROPERTY.to_owned());
        builder = builder.observer(move |_| history.recorder(&views, &property));
    }
    let fail_on = options.fail_on.map(FailOn::new);
    if let Some(fail_on) = fail_on.clone() {
        builder = builder.observer(move |_| fail_on.observer());
    }
    Ok((builder, fail_on))
}

/// Records that an endpoint missed have been reported by now, and only change the exit code.
pub(crate) fn close(engine: Engine, history: Option<&History>) -> Result<Exit> {
    let exit = match engine.close() {
        Ok(()) => Exit::Clean,
        Err(Error::Undelivered(_)) => Exit::Flawed,
        Err(error) => return Err(error.into()),
    };
    let unsaved = history.map_or(0, History::unsaved);
    ensure!(
        unsaved == 0,
        "the history lacks {unsaved} of the applications"
    );
    Ok(exit)
}
