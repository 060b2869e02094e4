//! A scan reads `small-file-count` files, with a mean under `small-file-size`. Spark's own file scans
//! count their files, as Iceberg's and Photon's do.
//!
//! At stake: `file-time` for each, and at most the stage's task time, over the width. Only the data
//! can help.

use super::Facts;
use crate::finding::{Occurrence, Origin};
use crate::plan::{Format, Operator, Role};
use crate::query::{Query, Run};
use crate::words::{counted, size};

const RULE: &str = "small-files-read";

pub(super) fn check(query: &Query, operator: &Operator, facts: &Facts<'_>) -> Option<Occurrence> {
    let Role::Scan(scan) = &operator.role else {
        return None;
    };
    let run = query.run_of(scan.rows)?;
    let bytes = query.value(scan.bytes).unwrap_or(run.input.bytes);
    let origin = query.origin_of(operator, Some(run));
    let files = (query.value(scan.files)?, bytes);
    let occurrence = small_files(RULE, "Read", files, &origin, run, facts)?;
    Some(occurrence.advise(if scan.format == Format::Iceberg {
        "Compact the table with the procedure rewrite_data_files, or partition it by fewer columns."
    } else {
        "Compact the source into files of 128 MiB or more, or partition it by fewer columns."
    }))
}

/// Describes a number of files and their bytes, if they are many and small.
pub(super) fn small_files(
    rule: &str,
    verb: &str,
    (files, bytes): (f64, f64),
    origin: &Origin,
    run: &Run,
    facts: &Facts<'_>,
) -> Option<Occurrence> {
    let (mean, thresholds) = (bytes / files.max(1.0), facts.thresholds);
    if files < thresholds.small_file_count || mean >= thresholds.small_file_size {
        return None;
    }
    let stake_ms = (files * thresholds.file_time).min(run.task_ms) / run.width;
    let title = format!(
        "{verb} {} of {} on average",
        counted(files, "file"),
        size(mean)
    );
    let occurrence = Occurrence::new(rule, origin, stake_ms, title).part_of(run.unclaimed);
    Some(occurrence.with("files", files).with("bytes", bytes))
}
