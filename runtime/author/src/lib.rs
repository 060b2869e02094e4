//! Creates listener projects and builds them into components.
//!
//! The SDKs and templates are embedded, so both work anywhere, with no Emberbus package from
//! any registry. This crate serves the `emberbus` command alone, and its errors are for people.

mod c;
mod c_toolchain;
mod cache;
mod command;
mod component;
mod download;
mod dwarf;
mod embedded;
mod go;
mod javascript;
mod jvm;
mod language;
mod parallel;
mod project;
mod python;
mod rust;
mod zig;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::cache::Cache;
pub use crate::language::Language;
use crate::project::Project;
pub use crate::python::Interpreted;

/// Writes a small working project into a new or empty folder, whose name becomes the listener's.
pub fn new_project(folder: &Path, language: Language) -> Result<()> {
    let project = Project::create(folder)?;
    match language {
        Language::Rust => rust::scaffold(&project),
        Language::Python => python::scaffold(&project),
        Language::JavaScript => javascript::scaffold(&project),
        Language::C => c::scaffold(&project),
        Language::Go => go::scaffold(&project),
        Language::Scala => jvm::scaffold_scala(&project),
        Language::Java => jvm::scaffold_java(&project),
    }
}

/// Builds a project's folder, a source file or a jar into a component.
///
/// `class` names the listener among Scala's or Java's classes, which is needed if there are several.
/// Toolchains that are missing, and scripts that were built, are kept under `cache`.
pub fn build(source: &Path, class: Option<&str>, cache: &Path) -> Result<Vec<u8>> {
    let source = real_path(source)?;
    let cache = Cache::open(cache)?;
    let language = Language::of(&source)?;
    ensure!(
        class.is_none() || matches!(language, Language::Scala | Language::Java),
        "--class is for Scala and Java; leave it out"
    );
    match language {
        Language::Rust => rust::build(&source),
        Language::Python => python::build(&source, &cache),
        Language::JavaScript => javascript::build(&source, &cache),
        Language::C => c::build(&source, &cache),
        Language::Go => go::build(&source, &cache),
        Language::Scala | Language::Java => jvm::build(&source, class, &cache),
    }
}

/// A script in a form that needs no build, if it has one.
pub fn interpret(script: &Path, cache: &Path) -> Result<Option<Interpreted>> {
    let script = real_path(script)?;
    match Language::of(&script)? {
        Language::Python => Interpreted::of(&script, &Cache::open(cache)?),
        _ => Ok(None),
    }
}

/// The folder of a script, and for Python those of its author's modules too.
pub fn source_folders(script: &Path, cache: &Path) -> Result<BTreeSet<PathBuf>> {
    let script = real_path(script)?;
    let mut files = match Language::of(&script)? {
        Language::Python => python::own_files(&script, &Cache::open(cache)?)?,
        _ => Vec::new(),
    };
    files.push(script.clone());
    let folder_of = |file| Some(script.parent()?.join(file).parent()?.to_owned());
    Ok(files.into_iter().filter_map(folder_of).collect())
}

fn real_path(source: &Path) -> Result<PathBuf> {
    (source.canonicalize()).with_context(|| format!("cannot read {}", source.display()))
}
