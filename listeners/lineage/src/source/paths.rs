//! The paths of a file scan.

use emberbus_sdk::events::PlanNode;

use super::Scanned;
use crate::dataset::{Dataset, DatasetName};
use crate::names::Catalogs;
use crate::syntax::between;
use crate::syntax::list::List;

/// A scan of more paths than this is of the folder that holds them all.
const MAX_PATHS: usize = 20;

pub(super) struct Paths<'a> {
    pub(super) shown: Vec<&'a str>,
    is_cut: bool,
}

impl<'a> Paths<'a> {
    pub(super) fn whole(paths: &'a [String]) -> Self {
        Self {
            shown: paths.iter().map(String::as_str).collect(),
            is_cut: false,
        }
    }

    pub(super) fn parse(location: &'a str, nodes: &'a [PlanNode]) -> Self {
        let own = Self::of(location);
        let fuller = || {
            let more: usize = between(location, ", ... ", &[' '])?.parse().ok()?;
            let start = format!("({} paths)[{}", more + 1, own.shown.first()?);
            let entries = nodes.iter().flat_map(|node| &node.metadata);
            let mut matches = entries.filter(|(key, it)| key == "Location" && it.contains(&start));
            let (_, first) = matches.next()?;
            (matches.all(|(_, other)| other == first)).then(|| Self::of(first))
        };
        fuller().unwrap_or(own)
    }

    /// Reads `InMemoryFileIndex(2 paths)[file:/a, file:/b]`.
    fn of(location: &'a str) -> Self {
        let text = &location[location.find('[').unwrap_or(0)..];
        let list = List::parse(text);
        let text = list.map_or(text.trim_start_matches('['), |it| it.text);
        // A path may hold a comma, but the next one starts with a scheme.
        let is_start = |rest: &str| {
            let scheme = rest.split_once(":/").map(|it| it.0);
            rest.starts_with("...")
                || scheme.is_some_and(|it| it.chars().all(char::is_alphanumeric))
        };
        let (mut all, mut start) = (Vec::new(), 0);
        for (at, _) in text
            .match_indices(", ")
            .filter(|(at, _)| is_start(&text[at + 2..]))
        {
            all.push(&text[start..at]);
            start = at + 2;
        }
        all.push(&text[start..]);
        let is_whole = |path: &&str| !path.contains("...");
        Self {
            is_cut: list.is_none_or(|it| it.is_cut) || !all.iter().all(is_whole),
            shown: all
                .into_iter()
                .filter(is_whole)
                .filter(|it| !it.is_empty())
                .collect(),
        }
    }

    pub(super) fn into_scanned(self, catalogs: &Catalogs) -> Scanned {
        let mut names: Vec<_> = self.shown.iter().map(|it| catalogs.path(it)).collect();
        // The partitions of one dataset.
        names.dedup();
        let folder = common_folder(&names).filter(|_| names.len() > MAX_PATHS);
        let names = folder.map_or(names, |folder| vec![folder]);
        Scanned {
            datasets: names.into_iter().map(Dataset::from).collect(),
            gap: (self.is_cut)
                .then_some("Spark cut the list of paths; raise spark.sql.maxMetadataStringLength"),
            computed: None,
        }
    }
}

fn common_folder(paths: &[DatasetName]) -> Option<DatasetName> {
    let mut folder = paths.first()?.clone();
    while !paths.iter().all(|path| folder.contains(path)) {
        folder
            .name
            .truncate(folder.name.rfind('/').filter(|&at| at > 0)?);
    }
    Some(folder)
}
