//! An `error`: a stream ends with an exception, other than that Spark was shut down. The title has the
//! root cause.

use emberbus_sdk::events::QueryTerminated;

use crate::cause::{Cause, is_shutdown};
use crate::finding::{Occurrence, Severity};
use crate::stream::Stream;

const RULE: &str = "stream-died";
const STOPPED: &[&str] = &[
    "on a stopped SparkContext",
    "SparkContext has been shutdown",
];

pub(crate) fn check(stream: &Stream, event: &QueryTerminated) -> Option<Occurrence> {
    let error = event.exception.as_deref()?;
    if is_shutdown(error) || STOPPED.iter().any(|it| error.contains(it)) {
        return None;
    }
    let cause = Cause::of_error(error);
    let advice = if cause.message.to_lowercase().contains("checkpoint") {
        "The query no longer fits its checkpoint, or cannot read it. Undo the change to its sources \
         or its state, or start it from a new checkpoint."
    } else {
        "Fix what this error names, and start the stream again. The driver's log has the whole \
         stack trace."
    };
    let occurrence = stream.occurrence(RULE, 0.0, &format!("died: {}", cause.describe()));
    let subject = format!("{} {}", occurrence.subject, cause.signature());
    Some(
        occurrence
            .about(subject)
            .at_least(Severity::Error)
            .advise(advice),
    )
}
