//! Datasets, named by OpenLineage's conventions.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

/// Stands in a namespace in place of a host, before what tells it from other unknown ones.
pub(crate) const ANONYMOUS: &str = "://unknown-";
/// Their names are keys, which have no leading slash.
const OBJECT_STORES: [&str; 3] = ["s3", "gs", "wasbs"];

/// A column's name, and its type if that is known.
pub(crate) type Field = (String, Option<String>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct DatasetName {
    pub(crate) namespace: String,
    pub(crate) name: String,
}

impl DatasetName {
    pub(crate) fn new(namespace: impl Into<String>, name: impl Into<String>) -> Self {
        Self {
            namespace: namespace.into(),
            name: name.into(),
        }
    }

    /// Stands for a stream's source, which only the batch's progress will name.
    pub(crate) fn unnamed_stream() -> Self {
        Self::new("", "stream")
    }

    /// Returns `None` for a path with no scheme.
    pub(crate) fn of_uri(uri: &str) -> Option<Self> {
        let (scheme, rest) = uri.split_once(":/").filter(|it| !it.0.contains('/'))?;
        let (authority, path) = match rest.strip_prefix('/') {
            Some(rest) => rest.split_once('/').unwrap_or((rest, "")),
            None => ("", rest),
        };
        let path = path.trim_matches('/');
        let scheme = scheme.to_ascii_lowercase();
        let scheme = match scheme.as_str() {
            "s3a" | "s3n" => "s3",
            "abfs" => "abfss",
            "wasb" => "wasbs",
            other => other,
        };
        // In Azure, what stands before the `@` is the container. Elsewhere it may be a key.
        let is_azure = matches!(scheme, "abfss" | "wasbs");
        let authority = match authority.rsplit_once('@') {
            Some((_, host)) if !is_azure => host,
            _ => authority,
        };
        let namespace = match authority {
            "" => scheme.to_owned(),
            _ => format!("{scheme}://{authority}"),
        };
        let is_object_key = OBJECT_STORES.contains(&scheme) && !path.is_empty();
        let root = if is_object_key { "" } else { "/" };
        Some(Self::new(namespace, format!("{root}{path}")))
    }

    /// The namespace and the name in one.
    pub(crate) fn to_uri(&self) -> String {
        let colon = if self.namespace.contains(':') {
            ""
        } else {
            ":"
        };
        format!(
            "{}{colon}/{}",
            self.namespace,
            self.name.trim_start_matches('/')
        )
    }

    /// Whether it names files, rather than a table or a topic.
    pub(crate) fn is_location(&self) -> bool {
        let store = self.namespace.split_once("://");
        let is_bucket =
            |(scheme, rest): (&str, &str)| OBJECT_STORES.contains(&scheme) && !rest.contains('/');
        self.name.starts_with('/') || store.is_some_and(is_bucket)
    }

    /// Whether the system that holds it is not known.
    pub(crate) fn is_anonymous(&self) -> bool {
        self.namespace.contains(ANONYMOUS)
    }

    /// Whether `other` is this path, or lies below it.
    pub(crate) fn contains(&self, other: &Self) -> bool {
        let rest = other.name.strip_prefix(&self.name);
        self.namespace == other.namespace
            && rest.is_some_and(|it| it.is_empty() || it.starts_with('/'))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Dataset {
    pub(crate) name: Rc<DatasetName>,
    /// The table that it is, if it is named by its location.
    pub(crate) symlink: Option<DatasetName>,
    /// The columns that were read or written.
    pub(crate) fields: Vec<Field>,
    /// All its columns, if the driver told them.
    pub(crate) schema: Vec<Field>,
    /// What the plan alone calls it, if the driver told more.
    pub(crate) planned: Option<DatasetName>,
}

impl Dataset {
    pub(crate) fn new(location: Option<DatasetName>, table: Option<DatasetName>) -> Option<Self> {
        let (name, symlink) = match location {
            Some(location) => (location, table),
            None => (table?, None),
        };
        Some(Self {
            symlink,
            ..name.into()
        })
    }

    pub(crate) fn named(name: Rc<DatasetName>) -> Self {
        Self {
            name,
            symlink: None,
            fields: Vec::new(),
            schema: Vec::new(),
            planned: None,
        }
    }

    /// The name that it has live and from a log alike.
    pub(crate) fn planned_name(&self) -> &DatasetName {
        self.planned.as_ref().unwrap_or(self.table_or_location())
    }

    /// Its name as a table, if it has one, or else its location.
    pub(crate) fn table_or_location(&self) -> &DatasetName {
        self.symlink.as_ref().unwrap_or(&self.name)
    }

    /// Adds it to `datasets`, or adds what it knows to the one of its name.
    pub(crate) fn merge_into(self, datasets: &mut Vec<Self>) {
        let position = datasets.iter().position(|it| it.name == self.name);
        let position = position.unwrap_or_else(|| {
            datasets.push(Self::named(Rc::clone(&self.name)));
            datasets.len() - 1
        });
        let known = &mut datasets[position];
        known.symlink = known.symlink.take().or(self.symlink);
        known.planned = known.planned.take().or(self.planned);
        if known.schema.is_empty() {
            known.schema = self.schema;
        }
        for field in self.fields {
            if known.fields.iter().all(|(name, _)| *name != field.0) {
                known.fields.push(field);
            }
        }
    }
}

impl From<DatasetName> for Dataset {
    fn from(name: DatasetName) -> Self {
        Self::named(name.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_follow_the_conventions() {
        for (uri, namespace, name) in [
            ("file:/tmp/a b/", "file", "/tmp/a b"),
            ("file:///tmp/a", "file", "/tmp/a"),
            ("hdfs://node:8020/data/x", "hdfs://node:8020", "/data/x"),
            ("s3a://key:secret@bucket/raw/x", "s3://bucket", "raw/x"),
            ("gs://bucket", "gs://bucket", "/"),
            (
                "abfs://box@store.example/x",
                "abfss://box@store.example",
                "/x",
            ),
            (
                "wasb://box@store.example/x",
                "wasbs://box@store.example",
                "x",
            ),
        ] {
            let expected = DatasetName::new(namespace, name);
            assert_eq!(DatasetName::of_uri(uri), Some(expected));
        }
        assert_eq!(DatasetName::of_uri("/tmp/a:/b"), None);
    }
}
