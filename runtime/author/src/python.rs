//! Listeners in Python, which componentize-py builds together with an interpreter.

mod imports;
mod interpreter;
mod modules;
mod toolchain;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use include_dir::{Dir, include_dir};

pub use self::interpreter::Interpreted;
use crate::cache::{Cache, Fingerprint};
use crate::embedded::{self, WIT};
use crate::project::Project;

static SDK: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../sdk/python/emberbus");
static GUEST: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../sdk/python/emberbus_guest");
static PACKER: &str = include_str!("../../../sdk/python/emberbus_guest/pack_stdlib.py");
static TEMPLATE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../sdk/templates/python");

/// `emberbus.spark` fits only the program of its own wheel, so a copy of the SDK leads there.
const WAY_TO_THE_WHEEL: &[u8] = br#"
# This copy hides the installed package, which has `emberbus.spark`.
__path__ = __import__("pkgutil").extend_path(__path__, __name__)
"#;

/// The project gets a copy of the SDK for editors and unit tests. Builds use the embedded one.
pub(crate) fn scaffold(project: &Project) -> Result<()> {
    project.write_template(&TEMPLATE)?;
    for (path, content) in embedded::files(&SDK) {
        let copy = project.folder.join("emberbus").join(path);
        if path == "__init__.py" {
            embedded::write(&copy, [content, WAY_TO_THE_WHEEL].concat())?;
        } else if !path.starts_with("spark") {
            embedded::write(&copy, content)?;
        }
    }
    Ok(())
}

/// The content of a build's folder, by path.
type Files = BTreeMap<PathBuf, Vec<u8>>;

pub(crate) fn build(source: &Path, cache: &Cache) -> Result<Vec<u8>> {
    let script = if source.is_dir() {
        source.join("listener.py")
    } else {
        source.to_owned()
    };
    let purpose = format!("{} with componentize-py", script.display());
    componentize(&files_of(&script, cache)?, &purpose, cache)
}

/// The script and the modules of its author's, by their paths from its folder.
pub(crate) fn own_files(script: &Path, cache: &Cache) -> Result<Vec<PathBuf>> {
    let files = files_of(script, cache)?;
    Ok(own(&files).map(|(path, _)| path.to_owned()).collect())
}

/// Imports are followed anew each time, so the cache also notices a module that hides another.
fn files_of(script: &Path, cache: &Cache) -> Result<Files> {
    let library = standard_library(cache)?;
    let names = library.split(|&byte| byte == b'\n').next();
    let names = str::from_utf8(names.unwrap_or_default())?;
    modules::collect(script, names.split(' ').collect())
}

fn own(files: &Files) -> impl Iterator<Item = (&Path, &[u8])> {
    (files.iter()).filter_map(|(path, content)| Some((path.strip_prefix("own").ok()?, &**content)))
}

fn componentize(modules: &Files, purpose: &str, cache: &Cache) -> Result<Vec<u8>> {
    let mut inputs = Fingerprint::default();
    inputs.add(toolchain::VERSION);
    for embedded in [&WIT, &SDK, &GUEST] {
        inputs.add_files(&embedded::files(embedded));
    }
    for (path, content) in modules {
        inputs.add_files(&[(path, content)]);
    }

    cache.component(&inputs, || {
        let toolchain = toolchain::find_or_fetch(cache)?;
        log::info!("building {purpose}");
        let scratch = tempfile::tempdir()?;
        let app = scratch.path().join("app");
        embedded::extract(&SDK, &app.join("emberbus"))?;
        embedded::extract(&GUEST, &app.join("emberbus_guest"))?;
        embedded::write(&app.join("stdlib"), standard_library(cache)?)?;
        for (path, content) in modules {
            embedded::write(&app.join(path), content)?;
        }

        let sources = own(modules).map(|(path, _)| path);
        let sources = sources.filter(|path| path.extension().is_some_and(|it| it == "py"));
        toolchain::warn_of_syntax_errors(&app.join("own"), sources);

        let built = toolchain::componentize(&toolchain, scratch.path(), "emberbus_guest.app");
        for line in report(&app.join("printed.txt")).unwrap_or_default().lines() {
            log::info!("{line}");
        }
        match (built, report(&app.join("error.txt"))) {
            (Err(_), Some(error)) => bail!("{error}"),
            (built, _) => built,
        }
    })
}

/// The standard library as bytecode, after a line with the names of its modules.
///
/// It has a run of its own, where no script can alter what all later builds get.
fn standard_library(cache: &Cache) -> Result<Vec<u8>> {
    let mut inputs = Fingerprint::default();
    cache.component(inputs.add(toolchain::VERSION).add(PACKER), || {
        let toolchain = toolchain::find_or_fetch(cache)?;
        log::info!("compiling Python's standard library, once");
        let scratch = tempfile::tempdir()?;
        embedded::write(&scratch.path().join("app/packer.py"), PACKER)?;
        // The packer ends the build by failing, so only its file tells whether it worked.
        let ended = toolchain::componentize(&toolchain, scratch.path(), "packer");
        fs::read(scratch.path().join("app/stdlib"))
            .map_err(|missing| ended.err().unwrap_or(missing.into()))
            .context("cannot compile Python's standard library")
    })
}

/// A text that the build left. The script could have put a link to some other file there.
fn report(file: &Path) -> Option<String> {
    let is_plain = file.symlink_metadata().ok()?.is_file();
    let content = is_plain.then(|| fs::read(file).ok())??;
    Some(String::from_utf8_lossy(&content).into_owned())
}
