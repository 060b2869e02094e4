//! When tasks ran, worked out from their launches and ends.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

/// Older spans are only summed. A task that outlasts this many pauses of all others leaves the
/// pauses before them counted as driver time.
const MAX_SPANS: usize = 4096;

/// Milliseconds from one time to another, or 0 if the clock went back.
pub(crate) fn between(start: i64, end: i64) -> f64 {
    end.saturating_sub(start).max(0) as f64
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Timeline {
    start: Option<i64>,
    end: Option<i64>,
    /// Times with a task running: in order, and apart.
    spans: VecDeque<(i64, i64)>,
    folded_until: i64,
    folded_ms: f64,
}

impl Timeline {
    /// The first call counts: a log that has lost its beginning starts with its first stage.
    pub(crate) fn begin(&mut self, time: i64) {
        self.start.get_or_insert(time);
    }

    pub(crate) fn finish(&mut self, time: i64) {
        self.end = Some(time);
    }

    /// `now`, or the application's end if that is earlier.
    pub(crate) fn until(&self, now: i64) -> i64 {
        self.end.unwrap_or(now)
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.end.is_some()
    }

    pub(crate) fn elapsed_ms(&self, now: i64) -> f64 {
        (self.start).map_or(0.0, |start| between(start, self.until(now)))
    }

    pub(crate) fn busy_ms(&self) -> f64 {
        let spans = self.spans.iter().map(|&(start, end)| between(start, end));
        self.folded_ms + spans.sum::<f64>()
    }

    pub(crate) fn add_busy(&mut self, start: i64, end: i64) {
        let start = start.max(self.folded_until).max(self.start.unwrap_or(0));
        if start >= end {
            return;
        }
        let first = self.spans.partition_point(|span| span.1 < start);
        let after = self.spans.partition_point(|span| span.0 <= end);
        let touched = self.spans.drain(first..after);
        let merged = touched.fold((start, end), |all, it| (all.0.min(it.0), all.1.max(it.1)));
        self.spans.insert(first, merged);
        if self.spans.len() > MAX_SPANS
            && let Some((start, end)) = self.spans.pop_front()
        {
            self.folded_ms += between(start, end);
            self.folded_until = end;
        }
    }
}
