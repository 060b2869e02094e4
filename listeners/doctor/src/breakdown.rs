//! Wall-clock time by what it went to. Findings take their parts out of it, so none counts twice.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Breakdown {
    /// While tasks ran, the share of the slots that they held.
    pub(crate) work_ms: f64,
    /// The rest of that time.
    pub(crate) idle_ms: f64,
    pub(crate) driver_ms: f64,
    /// Without an executor to run on.
    pub(crate) waiting_ms: f64,
}

impl Breakdown {
    pub(crate) const NONE: Self = Self {
        work_ms: 0.0,
        idle_ms: 0.0,
        driver_ms: 0.0,
        waiting_ms: 0.0,
    };

    pub(crate) fn total_ms(self) -> f64 {
        self.work_ms + self.idle_ms + self.driver_ms + self.waiting_ms
    }

    /// A part of this length, in the same proportions. Shorter tasks leave slots idle less long too.
    pub(crate) fn portion(self, millis: f64) -> Self {
        let share = (millis / self.total_ms().max(1.0)).min(1.0);
        self.zip(self, |part, _| part * share)
    }

    /// Takes out as much of `claim` as is left, and returns that.
    pub(crate) fn take(&mut self, claim: Self) -> Self {
        let taken = self.zip(claim, |left, wanted| wanted.min(left).max(0.0));
        *self = self.zip(taken, |left, taken| left - taken);
        taken
    }

    fn zip(self, other: Self, combine: impl Fn(f64, f64) -> f64) -> Self {
        Self {
            work_ms: combine(self.work_ms, other.work_ms),
            idle_ms: combine(self.idle_ms, other.idle_ms),
            driver_ms: combine(self.driver_ms, other.driver_ms),
            waiting_ms: combine(self.waiting_ms, other.waiting_ms),
        }
    }
}

impl AddAssign for Breakdown {
    fn add_assign(&mut self, other: Self) {
        *self = self.zip(other, |left, right| left + right);
    }
}
