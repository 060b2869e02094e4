//! Runs a script without a build, in a component that all scripts share.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::value::RawValue;

use super::{Files, componentize, files_of, own};
use crate::cache::Cache;

/// A Python script, and a component that loads it at its start.
#[derive(Debug)]
pub struct Interpreted {
    /// The same for all scripts, so it is compiled once.
    pub interpreter: Vec<u8>,
    /// The script and its modules, as the value of [`SETTING`](Self::SETTING).
    pub script: String,
}

impl Interpreted {
    /// The setting that takes the script. The listener does not see it.
    pub const SETTING: &str = "emberbus:script";
    /// What an error of `on-start` begins with if it is one that a build would have met too.
    /// If `on-start` traps, the script may still work when it is built.
    pub const LOAD_ERROR: &str = "in the script: ";

    /// None if the script imports installed packages, which need files while they load.
    pub(crate) fn of(script: &Path, cache: &Cache) -> Result<Option<Self>> {
        let files = files_of(script, cache)?;
        if files.keys().any(|path| path.starts_with("packages")) {
            return Ok(None);
        }
        let plan = files.get(Path::new("plan.json")).context("no plan")?;
        let plan: &RawValue = serde_json::from_slice(plan)?;
        let sources: BTreeMap<_, _> = own(&files)
            .map(|(path, bytes)| (path, encoding_rs::mem::decode_latin1(bytes)))
            .collect();
        Ok(Some(Self {
            interpreter: componentize(&Files::new(), "the Python interpreter, once", cache)?,
            script: serde_json::to_string(&(plan, sources))?,
        }))
    }
}
