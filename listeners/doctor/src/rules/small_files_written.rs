//! A write makes `small-file-count` files, with a mean under `small-file-size`. Where a V2 source such
//! as Iceberg counts no files, each task that wrote counts as one.
//!
//! At stake: as for `small-files-read`. Settings: more records to a file where that limit cut them,
//! or fewer tasks where each wrote a file or two.

use super::Facts;
use super::small_files_read::small_files;
use crate::conf::keys;
use crate::finding::{Advice, Occurrence};
use crate::plan::{Operator, Role};
use crate::query::Query;
use crate::remedies::{self, GOOD_PARTITION_BYTES};

const RULE: &str = "small-files-written";

pub(super) fn check(query: &Query, operator: &Operator, facts: &Facts<'_>) -> Option<Occurrence> {
    let Role::Write { files, bytes } = operator.role else {
        return None;
    };
    let (run, conf) = (query.last_run()?, facts.conf);
    let files = query.value(files).unwrap_or(run.output.tasks);
    let bytes = query.value(bytes).unwrap_or(run.output.bytes);
    // A write to a database or a queue has rows, and no bytes.
    if bytes == 0.0 {
        return None;
    }
    let origin = query.origin_of(operator, Some(run));
    let occurrence = small_files(RULE, "Wrote", (files, bytes), &origin, run, facts)?;

    let rows_each = run.output.records / files;
    let limit = conf.amount(keys::MAX_RECORDS_PER_FILE).unwrap_or(0.0);
    let advice = if limit > 0.0 && rows_each * 2.0 >= limit {
        let setting = conf.lower(keys::MAX_RECORDS_PER_FILE, 0.0);
        Advice::new("Lift the limit on a file's records.", [setting])
    } else if files <= 2.0 * run.output.tasks {
        let wanted = (run.bytes / GOOD_PARTITION_BYTES).max(run.width);
        remedies::fewer_tasks(&run.partitioning, wanted.ceil(), conf)
    } else {
        "Before the write, repartition by the partition columns or add a REBALANCE hint. \
         Partition by fewer columns, and check the option maxRecordsPerFile."
            .into()
    };
    Some(occurrence.advise(advice))
}
