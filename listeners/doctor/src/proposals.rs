//! Merges the findings' settings into one list in which none contradicts another.

use serde::{Deserialize, Serialize};

use crate::conf::{Setting, keys};
use crate::stage::Stage;
use crate::thresholds::Thresholds;

/// A setting may cut the largest stage into no more tasks than this.
const MAX_TASKS: f64 = 20_000.0;

/// The most that one stage read. A setting that suits a small stage applies to that one too.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Largest {
    input_bytes: f64,
    shuffle_bytes: f64,
}

impl Largest {
    pub(crate) fn add(&mut self, stage: &Stage) {
        self.input_bytes = self.input_bytes.max(stage.input.bytes);
        self.shuffle_bytes = self.shuffle_bytes.max(stage.shuffle_bytes);
    }

    fn is_harmed_by(&self, setting: &Setting, thresholds: &Thresholds) -> bool {
        let (Some(current), Some(proposed)) = setting.amounts() else {
            return false;
        };
        let is = |key: crate::conf::Key| setting.key == key.name;
        let is_count = is(keys::SHUFFLE_PARTITIONS) || is(keys::INITIAL_PARTITIONS);
        proposed < current
            && ((is(keys::MAX_PARTITION_BYTES) && self.input_bytes / proposed > MAX_TASKS)
                || (is_count && self.shuffle_bytes / proposed > thresholds.partition_size))
    }
}

/// `findings` has the settings of each, the gravest first. A finding's are taken all or none.
pub(crate) fn merge(
    findings: &[&[Setting]],
    largest: &Largest,
    thresholds: &Thresholds,
) -> Vec<Setting> {
    let mut merged: Vec<Setting> = Vec::new();
    for settings in findings {
        let is_unfit = |new: &Setting| {
            let is_opposed = |old: &Setting| old.key == new.key && rises(old) != rises(new);
            merged.iter().any(is_opposed) || largest.is_harmed_by(new, thresholds)
        };
        if settings.iter().any(is_unfit) {
            continue;
        }
        for new in *settings {
            match merged.iter_mut().find(|old| old.key == new.key) {
                // The larger value serves both needs to raise it, and is the milder of two cuts.
                Some(old) if new.amounts().1 > old.amounts().1 => *old = new.clone(),
                Some(_) => {}
                None => merged.push(new.clone()),
            }
        }
    }
    merged
}

fn rises(setting: &Setting) -> bool {
    let (current, proposed) = setting.amounts();
    proposed >= current
}
