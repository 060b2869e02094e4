//! What a sender posts: events, and where they stand in its stream.

use std::collections::BTreeSet;

use emberbus_events::{Event, EventData, EventsDropped};
use emberbus_records::ActionKind;

use crate::error::{Reason, Refusal};
use crate::store::Trailer;

const RESERVATION_BYTES: usize = 64 << 10;

/// Events that are accepted together or not at all.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    pub(crate) events: Vec<Event>,
    /// What the sender lost since its last batch.
    pub(crate) lost: EventsDropped,
    /// Its place among the sender's batches, from 0. Without one, a repeat cannot be told.
    pub(crate) number: Option<u64>,
    /// Whether the application closes after it.
    pub(crate) is_last: bool,
    /// Events that it was once stored with, and that could not be read back.
    pub(crate) damaged_events: u64,
    /// The sender's clock, if it says.
    pub(crate) sender_time: Option<i64>,
    /// The actions that the sender carries out.
    pub(crate) allowed: BTreeSet<ActionKind>,
    memory: usize,
}

impl Batch {
    /// Reads JSON lines. The batch is the last if it holds the application's end.
    ///
    /// `max_memory` is for floods of tiny events, which take many times their text.
    /// `reserve` is asked for that memory as it is taken.
    pub(crate) fn parse(
        lines: &[u8],
        max_memory: usize,
        mut reserve: impl FnMut(usize) -> bool,
    ) -> Result<Self, Refusal> {
        let mut batch = Self::default();
        let (mut start, mut reserved) = (0, 0);
        for (end, line_number) in (memchr::memchr_iter(b'\n', lines).chain([lines.len()])).zip(1..)
        {
            let line = lines[start..end].trim_ascii();
            start = end + 1;
            if !line.is_empty() {
                batch.add(line).map_err(|problem| {
                    Reason::BadEvent.because(format!(
                        "line {line_number} is no event ({problem}), so nothing of the batch was \
                         accepted; post one Spark event a line, as in an uncompressed event log"
                    ))
                })?;
            }
            if batch.memory > max_memory {
                return Err(Reason::TooLarge.because(format!(
                    "the batch has too many events to hold at once; post fewer than {line_number}"
                )));
            }
            if batch.memory - reserved >= RESERVATION_BYTES {
                if !reserve(batch.memory - reserved) {
                    return Err(Refusal::crowded());
                }
                reserved = batch.memory;
            }
        }
        Ok(batch)
    }

    /// A batch as it is read back from a log.
    pub(crate) fn stored(lines: &[u8], trailer: Trailer) -> Result<Self, Refusal> {
        let mut batch = Self::parse(lines, usize::MAX, |_| true)?;
        (batch.number, batch.is_last) = (trailer.batch, trailer.end);
        batch.damaged_events = trailer.events.saturating_sub(batch.count() as u64);
        Ok(batch)
    }

    /// Stands for events that are gone from a log.
    pub(crate) fn damaged(events: u64) -> Self {
        let mut batch = Self::default();
        (batch.damaged_events, batch.lost.other_events) = (events, events);
        batch
    }

    pub(crate) fn tick(time: i64) -> Self {
        Self {
            events: vec![Event::tick(time)],
            ..Self::default()
        }
    }

    /// Its events, without the ticks that a stored log has among them.
    pub(crate) fn count(&self) -> usize {
        self.events
            .iter()
            .filter(|it| it.as_tick().is_none())
            .count()
    }

    pub(crate) fn has_loss(&self) -> bool {
        self.lost != EventsDropped::default()
    }

    /// Whether it only shows that the sender is alive.
    pub(crate) fn is_heartbeat(&self) -> bool {
        self.events.is_empty() && !self.has_loss() && self.number.is_none() && !self.is_last
    }

    fn add(&mut self, line: &[u8]) -> Result<(), Box<dyn std::error::Error>> {
        let event = Event::from_json(str::from_utf8(line)?.to_owned())?;
        if let Some(lost) = EventsDropped::from_event(&event) {
            self.lost.task_events = self.lost.task_events.saturating_add(lost.task_events);
            self.lost.other_events = self.lost.other_events.saturating_add(lost.other_events);
        } else {
            self.is_last |= matches!(event.data(), EventData::ApplicationEnd(_));
            self.memory += event.size();
            self.events.push(event);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn losses_are_summed_and_are_no_events() {
        let lost = r#"{"Event":"emberbus.EventsLost","taskEvents":2,"otherEvents":1}"#;
        let lines = format!("{lost}\r\n\n{{\"Event\":\"a\"}}\n{lost}");
        let batch = Batch::parse(lines.as_bytes(), usize::MAX, |_| true).unwrap();
        assert_eq!(batch.events.len(), 1);
        assert_eq!((batch.lost.task_events, batch.lost.other_events), (4, 2));
        assert!(!batch.is_last);
    }

    #[test]
    fn a_bad_line_is_named() {
        for bad in [&b"{"[..], b"[]", b"\xff"] {
            let lines = [b"{\"Event\":\"a\"}\n\n", bad].concat();
            let refusal = Batch::parse(&lines, usize::MAX, |_| true).unwrap_err();
            assert!(refusal.to_string().starts_with("line 3 "), "{refusal}");
        }
    }
}
