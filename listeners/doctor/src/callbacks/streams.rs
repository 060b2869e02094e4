//! Structured Streaming. Its events do not move the clock, so each is timed by its own timestamp.

use emberbus_sdk::events::{BatchProgress, QueryIdle, QueryStarted, QueryTerminated};

use crate::rules::{Verdict, stream_died, stream_stalled};
use crate::stream::{Stream, duration_of, parse_time};
use crate::{Doctor, rules};

impl Doctor {
    pub(super) fn stream_started(&mut self, event: &QueryStarted, now: i64) {
        let time = event.timestamp.as_deref().and_then(parse_time);
        let time = time.unwrap_or(now);
        self.totals.has_streams = true;
        self.note_activity(time);
        let stream = Stream::new(&event.id, event.name.as_deref(), time);
        self.streams.insert(event.run_id.clone(), stream);
    }

    pub(super) fn stream_progressed(&mut self, batch: &BatchProgress, now: i64) {
        let start = parse_time(&batch.timestamp).unwrap_or(now);
        self.totals.has_streams = true;
        if !self.streams.contains_key(&batch.run_id) {
            let stream = Stream::new(&batch.id, batch.name.as_deref(), start);
            self.streams.insert(batch.run_id.clone(), stream);
        }
        self.hear(&batch.run_id, start.saturating_add(duration_of(batch)));
        let Some(stream) = self.streams.get_mut(&batch.run_id) else {
            return;
        };
        stream.add(batch, start);
        for rule in rules::OF_STREAM {
            match rule(stream, &self.thresholds) {
                Verdict::Holds(occurrence) => self.findings.update(occurrence, now),
                Verdict::Over(occurrence) => self.findings.close(occurrence, None, now),
                Verdict::Unchanged => {}
            }
        }
    }

    pub(super) fn stream_idled(&mut self, event: &QueryIdle, now: i64) {
        self.hear(&event.run_id, parse_time(&event.timestamp).unwrap_or(now));
    }

    pub(super) fn stream_ended(&mut self, event: &QueryTerminated, now: i64) {
        let stream = self.streams.remove(&event.run_id);
        let stream = stream.unwrap_or_else(|| Stream::new(&event.id, None, now));
        if let Some(stall) = stream_stalled::check(&stream, now, &self.thresholds) {
            self.findings.update(stall, now);
        }
        if let Some(death) = stream_died::check(&stream, event) {
            self.findings.add(death, now);
        }
    }

    fn hear(&mut self, run_id: &str, time: i64) {
        self.note_activity(time);
        if let Some(stream) = self.streams.get_mut(run_id) {
            if let Some(stall) = stream_stalled::over(stream, time, &self.thresholds) {
                self.findings.close(stall, None, time);
            }
            stream.hear(time);
        }
    }
}
