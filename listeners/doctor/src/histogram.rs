//! The median of any number of amounts, in bounded memory.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Of a float's mantissa. That makes eight buckets for each power of two.
const KEPT_BITS: u32 = 3;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Histogram {
    /// The count and the sum of the amounts that start with the same bits.
    buckets: BTreeMap<u16, (u64, f64)>,
}

impl Histogram {
    /// `amount` is not negative.
    pub(crate) fn add(&mut self, amount: f64) {
        let key = amount.to_bits() >> (f64::MANTISSA_DIGITS - 1 - KEPT_BITS);
        let (count, sum) = self.buckets.entry(key as u16).or_default();
        *count += 1;
        *sum += amount;
    }

    pub(crate) fn sum(&self) -> f64 {
        self.buckets.values().map(|(_, sum)| sum).sum()
    }

    /// Each bucket's count and mean, the least first.
    pub(crate) fn groups(&self) -> impl Iterator<Item = (u64, f64)> {
        let buckets = self.buckets.values();
        buckets.map(|&(count, sum)| (count, sum / count as f64))
    }

    /// The lower median, to within an eighth.
    pub(crate) fn median(&self) -> f64 {
        let total: u64 = self.buckets.values().map(|(count, _)| count).sum();
        let mut seen = 0;
        let middle = self.groups().find(|(count, _)| {
            seen += count;
            seen * 2 >= total
        });
        middle.map_or(0.0, |(_, mean)| mean)
    }
}
