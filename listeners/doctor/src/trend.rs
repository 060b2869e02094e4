//! Tells whether an amount keeps rising, in constant memory.

use serde::{Deserialize, Serialize};

use crate::timeline::between;

/// So five batches make a trend at the least.
const MIN_RISES: f64 = 4.0;

/// A rise lasts until the amount has lost half of what it gained.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Rise {
    pub(crate) first: Sample,
    pub(crate) latest: Sample,
    peak: f64,
    /// How many samples it spans, and how many of them were new peaks.
    pub(crate) samples: f64,
    rises: f64,
    /// What the latest sample added to the peak.
    pub(crate) step: f64,
    /// Of the batches after the first.
    pub(crate) rows: f64,
}

/// An amount at one batch.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sample {
    pub(crate) time: i64,
    pub(crate) amount: f64,
    /// The batch's input.
    pub(crate) rows: f64,
}

impl Rise {
    pub(crate) fn add(&mut self, sample: Sample) {
        if self.samples == 0.0 || sample.amount <= self.first.amount.midpoint(self.peak) {
            return self.restart(sample);
        }
        self.step = (sample.amount - self.peak).max(0.0);
        self.peak += self.step;
        self.rises += f64::from(self.step > 0.0);
        self.samples += 1.0;
        self.rows += sample.rows;
        self.latest = sample;
    }

    pub(crate) fn restart(&mut self, sample: Sample) {
        *self = Self {
            first: sample,
            latest: sample,
            peak: sample.amount,
            samples: 1.0,
            ..Self::default()
        };
    }

    pub(crate) fn elapsed_ms(&self) -> f64 {
        between(self.first.time, self.latest.time)
    }

    pub(crate) fn gain(&self) -> f64 {
        self.latest.amount - self.first.amount
    }

    pub(crate) fn has_lasted(&self, millis: f64) -> bool {
        self.rises >= MIN_RISES && self.elapsed_ms() >= millis
    }
}
