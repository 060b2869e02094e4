//! A partition's folder is a part of its dataset, and no dataset of its own.

use crate::syntax::is_word_character;

/// Cuts a path before the folders like `dt=2026-01-01` that it ends in, and any file in those.
pub(super) fn dataset_root(path: &str) -> &str {
    let mut root = path;
    if let Some((folder, last)) = path.rsplit_once('/')
        && !is_partition(last)
        && (last == "*" || (last.contains('.') && is_partition(last_name(folder))))
    {
        root = folder;
    }
    while is_partition(last_name(root)) {
        root = root.rsplit_once('/').map_or("", |it| it.0);
    }
    if root.is_empty() { "/" } else { root }
}

fn last_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn is_partition(name: &str) -> bool {
    let column = name.split_once('=').map_or("", |it| it.0);
    !column.is_empty() && column.chars().all(|it| is_word_character(it) || it == '-')
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_partitions_at_the_end_are_cut() {
        for (path, root) in [
            ("/web/clicks/dt=2026-01-01/hour=7", "/web/clicks"),
            ("web/clicks/dt=2026-01-*", "web/clicks"),
            ("/web/clicks/dt=1/part-0.parquet", "/web/clicks"),
            ("/web/clicks/dt=1/*", "/web/clicks"),
            ("/lake/env=prod/orders", "/lake/env=prod/orders"),
            ("/web/clicks.csv", "/web/clicks.csv"),
            ("dt=1", "/"),
        ] {
            assert_eq!(super::dataset_root(path), root);
        }
    }
}
