//! Counts of events, split as a drop notice splits them.

use std::ops::{AddAssign, Sub};

use emberbus_events::{Event, EventsDropped};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct EventCounts {
    task: u64,
    other: u64,
}

impl EventCounts {
    pub(crate) fn of(event: &Event) -> Self {
        let task = u64::from(event.is_task_level());
        Self {
            task,
            other: 1 - task,
        }
    }

    pub(crate) fn task_level(task: u64) -> Self {
        Self { task, other: 0 }
    }

    pub(crate) fn total(self) -> u64 {
        self.task.saturating_add(self.other)
    }
}

// Saturates, because a source may report any number of lost events.
impl AddAssign for EventCounts {
    fn add_assign(&mut self, more: Self) {
        self.task = self.task.saturating_add(more.task);
        self.other = self.other.saturating_add(more.other);
    }
}

impl Sub for EventCounts {
    type Output = Self;

    fn sub(self, part: Self) -> Self {
        Self {
            task: self.task - part.task,
            other: self.other - part.other,
        }
    }
}

impl From<&EventsDropped> for EventCounts {
    fn from(dropped: &EventsDropped) -> Self {
        Self {
            task: dropped.task_events,
            other: dropped.other_events,
        }
    }
}

impl From<EventCounts> for EventsDropped {
    fn from(counts: EventCounts) -> Self {
        Self {
            task_events: counts.task,
            other_events: counts.other,
        }
    }
}
