//! The user's own renaming, for mounts and aliases.

use std::cmp::Reverse;

use emberbus_sdk::Result;
use serde::{Deserialize, Serialize};

use crate::dataset::DatasetName;

/// What a name starts with, and what takes its place. The longest comes first.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Prefixes(Vec<(String, String)>);

impl Prefixes {
    /// Reads `FROM=TO,FROM=TO`.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let entries = text.split([',', '\n']).map(str::trim);
        let pair = |entry: &str| {
            let (from, to) = entry.split_once('=')?;
            Some((spelled(from.trim())?, spelled(to.trim())?))
        };
        let pairs = entries.filter(|it| !it.is_empty()).map(|entry| {
            pair(entry).ok_or_else(|| {
                format!(
                    "the setting `prefixes` cannot have {entry:?}; write it like \
                     dbfs:/mnt/raw=s3://raw-bucket,hdfs://old:8020=hdfs://new:8020"
                )
            })
        });
        let mut pairs: Vec<_> = pairs.collect::<std::result::Result<_, _>>()?;
        pairs.sort_by_key(|(from, _)| Reverse(from.len()));
        Ok(Self(pairs))
    }

    /// None if no prefix fits.
    pub(super) fn apply(&self, name: &DatasetName) -> Option<DatasetName> {
        let uri = name.to_uri();
        self.0.iter().find_map(|(from, to)| {
            let rest = uri.strip_prefix(from).filter(|it| !it.starts_with("//"))?;
            let is_whole = rest.is_empty() || rest.starts_with(['/', '.']) || from.ends_with('.');
            // A dot separates the parts of a table's name, and is part of a file's.
            if !is_whole || (rest.starts_with('.') && name.is_location()) {
                return None;
            }
            let rest = if to.ends_with('.') {
                rest.trim_start_matches('/')
            } else {
                rest
            };
            let renamed = format!("{to}{rest}");
            if name.is_location() {
                return DatasetName::of_uri(&renamed);
            }
            // A table's namespace may have a path, and Glue's tables have slashes in their names.
            let glue = renamed.find("/table/").filter(|_| to.starts_with("arn:"));
            let (namespace, table) = renamed.split_at(glue.or_else(|| renamed.rfind('/'))?);
            Some(DatasetName::new(namespace, &table[1..]))
        })
    }
}

/// As [`DatasetName::to_uri`] spells it, so that `s3a://` finds `s3://`.
fn spelled(prefix: &str) -> Option<String> {
    let local = prefix.starts_with('/').then(|| format!("file:{prefix}"));
    let prefix = local.as_deref().unwrap_or(prefix);
    let uri = match DatasetName::of_uri(prefix) {
        Some(name) => name.to_uri(),
        None if prefix.is_empty() => return None,
        None if prefix.contains(':') => prefix.to_owned(),
        None => format!("{prefix}:"),
    };
    Some(uri.trim_end_matches('/').to_owned())
}
