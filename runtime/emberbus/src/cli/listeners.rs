//! Turns the listeners that the user named into components.

use std::borrow::Cow;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use emberbus::ListenerConfig;
use emberbus::sandbox::{Cause, Component, Limits, Runtime};
use emberbus_author::{Interpreted, Language};

use crate::cache;
use crate::options::{ListenerSource, ListenerSpec};

/// What becomes of a script that can run without a build.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Scripts {
    /// It is ready at once.
    Interpreted,
    /// Its instances start sooner, and share more of their memory.
    Built,
}

pub(crate) fn config(
    spec: &ListenerSpec,
    scripts: Scripts,
    runtime: &Runtime,
) -> Result<ListenerConfig> {
    let name = &spec.name;
    let config = match &spec.source {
        ListenerSource::Stock(stock) => ListenerConfig::from(*stock).name(name),
        ListenerSource::File(path) if !path.is_dir() && !Language::is_script(path) => {
            ListenerConfig::from_file(name, path)
        }
        ListenerSource::File(path) => {
            let interpreted = match scripts {
                Scripts::Interpreted if path.is_file() => interpret(spec, path, runtime),
                _ => Ok(None),
            };
            let build = || Ok(ListenerConfig::from_bytes(name, read(&spec.source)?));
            (interpreted.transpose().unwrap_or_else(build))
                .with_context(|| format!("cannot load the listener `{name}`"))?
        }
    };
    let config = config.queue(spec.queue()).limits(spec.limits.clone());
    let config = spec
        .allowed
        .iter()
        .copied()
        .fold(config, ListenerConfig::allow);
    Ok((spec.settings.iter()).fold(config, |config, (key, value)| config.setting(key, value)))
}

/// None if the script needs a build, in which its top-level code has files and no limits.
fn interpret(
    spec: &ListenerSpec,
    path: &Path,
    runtime: &Runtime,
) -> Result<Option<ListenerConfig>> {
    let Some(Interpreted {
        interpreter,
        script,
    }) = emberbus_author::interpret(path, &cache::folder()?)?
    else {
        return Ok(None);
    };
    let component = runtime.load(&interpreter, &spec.limits)?;
    let mut settings = spec.settings.clone();
    settings.insert(Interpreted::SETTING.to_owned(), script.clone());
    if let Err(fault) = component.try_start(&spec.name, &settings) {
        let Cause::Error(message) = fault.cause() else {
            log::info!("{path:?} cannot start without a build: {}", fault.cause());
            return Ok(None);
        };
        if let Some(mistake) = message.strip_prefix(Interpreted::LOAD_ERROR) {
            bail!("{mistake}");
        }
    }
    let config = ListenerConfig::from_component(&spec.name, component);
    Ok(Some(config.setting(Interpreted::SETTING, script)))
}

pub(crate) fn compile(
    runtime: &Runtime,
    source: &ListenerSource,
    limits: &Limits,
) -> Result<Component> {
    Ok(match source {
        ListenerSource::File(path) if !path.is_dir() && !Language::is_script(path) => runtime
            .load_file(path, limits)
            .with_context(|| path.display().to_string())?,
        _ => runtime.load(&read(source)?, limits)?,
    })
}

/// The component's bytes. A script is built first, unless the cache has it.
pub(crate) fn read(source: &ListenerSource) -> Result<Cow<'static, [u8]>> {
    Ok(match source {
        ListenerSource::Stock(stock) => stock.bytes().into(),
        ListenerSource::File(path) if path.is_dir() => {
            bail!(
                "{path:?} is a folder; name the script in it, or the .wasm that `emberbus build` makes of it"
            )
        }
        ListenerSource::File(path) if Language::is_script(path) => {
            emberbus_author::build(path, None, &cache::folder()?)?.into()
        }
        ListenerSource::File(path) => {
            (fs::read(path).with_context(|| format!("cannot read {path:?}"))?).into()
        }
    })
}
