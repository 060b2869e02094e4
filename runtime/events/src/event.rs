//! The shared, immutable event.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::{DecodeError, EventData, Part, PartError, decode, packed, quirks};

/// One of Spark's listener events. Cloning it is cheap.
///
/// Make one from a line of an event log with [`Event::from_json`], or from a record with
/// [`From`]. Two events are equal if their JSON is the same text.
#[derive(Clone)]
pub struct Event(Arc<Decoded>);

pub(crate) struct Decoded {
    pub(crate) name: Cow<'static, str>,
    pub(crate) json: Box<str>,
    pub(crate) data: EventData,
    pub(crate) misfit: Option<String>,
    pub(crate) packed: OnceLock<Arc<[u8]>>,
}

impl Event {
    /// Decodes a JSON object with a string `Event`, in any key order and from any Spark version.
    ///
    /// An unknown event is no error, nor is one that does not fit its record: both have
    /// [`EventData::Other`], and the second also a [`misfit`](Self::misfit). A bare `NaN`,
    /// `Infinity` or `-Infinity` is taken for the string that Spark would have written.
    pub fn from_json(json: String) -> Result<Self, DecodeError> {
        decode::decode(json).map(|decoded| Self(Arc::new(decoded)))
    }

    pub(crate) fn from_record(name: &'static str, json: String, data: EventData) -> Self {
        let json = quirks::after_writing(json, &data).into();
        Self(Arc::new(Decoded {
            name: name.into(),
            json,
            data,
            misfit: None,
            packed: OnceLock::new(),
        }))
    }

    /// The value of `Event` in its JSON, such as `SparkListenerTaskEnd`.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Its JSON, on one line.
    pub fn json(&self) -> &str {
        &self.0.json
    }

    /// Its typed record.
    pub fn data(&self) -> &EventData {
        &self.0.data
    }

    /// A task's start or end in the packed form, which is made once for all listeners.
    #[doc(hidden)]
    pub fn packed(&self) -> &Arc<[u8]> {
        self.0.packed.get_or_init(|| packed::pack(self.data()))
    }

    /// Parses one of its heavy parts. A part that the event lacks is empty.
    pub fn part<T>(&self, part: Part<T>) -> Result<T, PartError> {
        part.read(self)
    }

    /// Why it does not fit the record that its name calls for, if it does not.
    pub fn misfit(&self) -> Option<&str> {
        self.0.misfit.as_deref()
    }

    /// When it happened, in milliseconds since the Unix epoch, if it says.
    pub fn time(&self) -> Option<i64> {
        let time = match self.data() {
            EventData::StageSubmitted(event) => event.stage_info.submission_time,
            EventData::StageCompleted(event) => event.stage_info.completion_time,
            EventData::TaskStart(event) => Some(event.task_info.launch_time),
            EventData::TaskGettingResult(event) => Some(event.task_info.getting_result_time),
            EventData::TaskEnd(event) => Some(event.task_info.finish_time),
            data => data.time_field(),
        };
        time.filter(|&time| time > 0)
    }

    /// Whether it is about a single task, block or heartbeat. Such events come in floods, and
    /// are the first to be dropped.
    pub fn is_task_level(&self) -> bool {
        matches!(
            self.data(),
            EventData::TaskStart(_)
                | EventData::TaskGettingResult(_)
                | EventData::TaskEnd(_)
                | EventData::SpeculativeTaskSubmitted(_)
                | EventData::ExecutorMetricsUpdate(_)
                | EventData::BlockUpdated(_)
        )
    }

    /// The bytes that it counts for in a bounded buffer: its JSON and its record's fixed size.
    pub fn size(&self) -> usize {
        self.0.json.len() + size_of::<Decoded>()
    }
}

// Not by record: one that holds a NaN differs from itself.
impl PartialEq for Event {
    fn eq(&self, other: &Self) -> bool {
        self.json() == other.json()
    }
}

impl fmt::Debug for Event {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Event")
            .field("name", &self.name())
            .field("data", self.data())
            .finish_non_exhaustive()
    }
}
