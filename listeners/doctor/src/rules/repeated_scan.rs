//! Several queries or jobs read the same data, and none caches it. That means one source with the same
//! bytes or, in a columnar format or over JDBC, with the same rows and a column in common. Outside SQL
//! it means as many tasks and bytes.
//!
//! At stake: for each further read, the time of the cheapest. Only the code can help.

use crate::finding::Occurrence;
use crate::reads::Read;
use crate::stage::Stage;
use crate::words::{count, counted, size};

const RULE: &str = "repeated-scan";

pub(crate) fn check(stage: &Stage, read: &Read) -> Occurrence {
    let mut data = if read.input.bytes > 0.0 {
        size(read.input.bytes)
    } else {
        counted(read.input.records, "row")
    };
    if let Some(source) = &read.source {
        data += &format!(" of {source}");
    }
    let title = format!("The same {data} were read {} times", count(read.times));
    let stake_ms = stage
        .on_the_clock(read.least_task_ms)
        .min(stage.time.total_ms());
    Occurrence::new(RULE, &stage.origin, stake_ms, title)
        .about(format!("{} {}", read.input.bytes, read.input.records))
        .summing_up()
        .part_of(stage.time)
        .with("reads", read.times)
        .with("bytes", read.input.bytes)
        .advise(
            "Cache the rows that are needed, after their filter, or write them once as Parquet. \
             Give CSV and JSON a schema, since inferring one reads them too.",
        )
}
