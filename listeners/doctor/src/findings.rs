//! Groups occurrences into findings, rates them, and decides when each is worth a record.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use emberbus_sdk::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::breakdown::Breakdown;
use crate::conf::Setting;
use crate::finding::{Location, Occurrence, Severity};
use crate::thresholds::Thresholds;
use crate::timeline::between;

pub(crate) const MAX_GROUPS: usize = 200;
/// Less than this at one occurrence is the jitter of any cluster, and is not added up.
pub(crate) const JITTER_MS: f64 = 500.0;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Findings {
    groups: Vec<Group>,
    next_id: u64,
    /// Occurrences that found no room among the groups.
    left_out: u64,
    /// Whether a group has changed since they were last published.
    has_news: bool,
}

#[derive(Debug, Serialize, Deserialize)]
struct Group {
    /// Of a failure the first occurrence, and else the worst.
    example: Occurrence,
    occurrences: u64,
    stake_ms: f64,
    claim: Breakdown,
    last_seen: i64,
    published: Option<Published>,
    /// Whether the last record says that something goes on which is over, or the other way round.
    is_outdated: bool,
    /// Whether the example is a later one than the last record's.
    is_changed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Published {
    id: u64,
    severity: Severity,
    occurrences: u64,
    stake_ms: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Record<'a> {
    id: u64,
    rule: &'a str,
    severity: Severity,
    title: &'a str,
    place: &'a Location,
    evidence: &'a BTreeMap<String, i64>,
    occurrences: u64,
    time_at_stake_ms: i64,
    advice: &'a str,
    settings: &'a [Setting],
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Moment {
    /// Only news is worth a record: a new finding, a graver one, or one that has doubled.
    Meanwhile,
    End,
}

impl Findings {
    /// Adds an occurrence to the earlier ones like it.
    pub(crate) fn add(&mut self, occurrence: Occurrence, now: i64) {
        if occurrence.least_severity.is_none() && occurrence.stake_ms < JITTER_MS {
            return;
        }
        match self.group_of(&occurrence) {
            Some(group) => group.add(occurrence, now),
            None => self.open(Group::new(occurrence, now)),
        }
    }

    /// Takes the latest word on something that lasts, in place of the earlier ones.
    pub(crate) fn update(&mut self, occurrence: Occurrence, now: i64) {
        match self.group_of(&occurrence) {
            Some(group) => group.replace(occurrence, now),
            None => self.add(occurrence, now),
        }
    }

    /// Takes the word that something is over. If `successor` explains it and is news, that takes
    /// the finding's place.
    pub(crate) fn close(&mut self, over: Occurrence, successor: Option<Occurrence>, now: i64) {
        let is_news = (successor.as_ref()).is_some_and(|it| self.group_of(it).is_none());
        match (self.group_of(&over), successor) {
            (Some(group), Some(successor)) if is_news => group.replace(successor, now),
            (group, successor) => {
                if let Some(group) = group {
                    group.replace(over, now);
                }
                if let Some(successor) = successor {
                    self.add(successor, now);
                }
            }
        }
    }

    fn group_of(&mut self, occurrence: &Occurrence) -> Option<&mut Group> {
        let mut groups = self.groups.iter_mut();
        let group = groups.find(|it| it.is_like(occurrence));
        self.has_news |= group.is_some();
        group
    }

    fn open(&mut self, group: Group) {
        self.has_news = true;
        self.groups.push(group);
        if self.groups.len() > MAX_GROUPS {
            // Of equals the newest goes, so that the first failures stay.
            let groups = self.groups.iter().enumerate().rev();
            let least = groups.min_by_key(|(_, it)| it.importance());
            if let Some((index, _)) = least {
                self.left_out += self.groups.remove(index).occurrences;
            }
        }
    }

    pub(crate) fn has_news(&self) -> bool {
        self.has_news
    }

    /// `elapsed_ms` is the application's age.
    pub(crate) fn publish(
        &mut self,
        moment: Moment,
        elapsed_ms: f64,
        thresholds: &Thresholds,
        cx: &mut Context,
    ) -> Result {
        self.has_news = false;
        for group in &mut self.groups {
            let Some(severity) = group.severity(elapsed_ms, thresholds) else {
                continue;
            };
            let current = Published {
                id: group.published.map_or(self.next_id, |it| it.id),
                severity,
                occurrences: group.occurrences,
                stake_ms: group.stake_ms,
            };
            let is_outdated = std::mem::take(&mut group.is_outdated);
            let is_due = is_outdated
                || group.published.is_none_or(|last| match moment {
                    Moment::Meanwhile => {
                        severity > last.severity
                            || current.occurrences >= last.occurrences * 2
                            || current.stake_ms > last.stake_ms * 2.0
                    }
                    Moment::End => current != last || group.is_changed,
                });
            if is_due {
                self.next_id += u64::from(group.published.is_none());
                group.published = Some(current);
                group.is_changed = false;
                cx.emit("finding", &group.record(current))?;
            }
        }
        Ok(())
    }

    /// The published findings, by time at stake.
    fn ranked(&self) -> Vec<(Published, &Group)> {
        let groups = self.groups.iter();
        let mut ranked: Vec<_> = groups.filter_map(|it| Some((it.published?, it))).collect();
        ranked.sort_by_key(|(it, _)| (Reverse(it.stake_ms.round() as i64), it.id));
        ranked
    }

    pub(crate) fn ranking(&self) -> Vec<u64> {
        self.ranked().iter().map(|(it, _)| it.id).collect()
    }

    /// The settings of each finding that still counts at the end, the gravest first.
    pub(crate) fn settings(&self, elapsed_ms: f64, thresholds: &Thresholds) -> Vec<&[Setting]> {
        let mut ranked = self.ranked();
        ranked.retain(|(_, it)| it.own_severity(elapsed_ms, thresholds).is_some());
        ranked.sort_by_key(|(it, _)| Reverse(it.severity));
        let groups = ranked.into_iter().map(|(_, group)| group);
        groups.map(|it| &it.example.advice.settings[..]).collect()
    }

    /// Takes each published finding's part out of `time`, and returns the parts by id. Those on
    /// the application as a whole come last, and get what is left.
    pub(crate) fn account(&self, time: &mut Breakdown) -> Vec<(u64, f64)> {
        let part = |group: &Group| Some((group.published?.id, time.take(group.claim).total_ms()));
        self.groups.iter().filter_map(part).collect()
    }

    /// The time that occurrences have claimed, published or not.
    pub(crate) fn claimed(&self) -> Breakdown {
        let mut sum = Breakdown::NONE;
        self.groups.iter().for_each(|it| sum += it.claim);
        sum
    }

    pub(crate) fn has_published(&self, rules: &[&str]) -> bool {
        let mut groups = self.groups.iter();
        groups.any(|it| it.published.is_some() && rules.contains(&it.example.rule.as_str()))
    }

    pub(crate) fn left_out(&self) -> u64 {
        self.left_out
    }
}

impl Group {
    fn new(occurrence: Occurrence, now: i64) -> Self {
        Self {
            stake_ms: occurrence.stake_ms,
            claim: occurrence.claim,
            example: occurrence,
            occurrences: 1,
            last_seen: now,
            published: None,
            is_outdated: false,
            is_changed: false,
        }
    }

    fn replace(&mut self, occurrence: Occurrence, now: i64) {
        *self = Self {
            published: self.published,
            is_outdated: self.is_outdated
                || self.example.least_severity != occurrence.least_severity,
            is_changed: self.is_changed || self.example.title != occurrence.title,
            ..Self::new(occurrence, now)
        };
    }

    fn is_like(&self, occurrence: &Occurrence) -> bool {
        self.example.rule == occurrence.rule && self.example.subject == occurrence.subject
    }

    fn add(&mut self, occurrence: Occurrence, now: i64) {
        // Occurrences that overlap in time share the clock, so their sum is bounded by it.
        let since_last = between(self.last_seen, now);
        self.stake_ms =
            (self.stake_ms + occurrence.stake_ms.min(since_last)).max(occurrence.stake_ms);
        self.claim += occurrence.claim;
        self.last_seen = now;
        self.occurrences += 1;
        let is_failure = occurrence.least_severity >= Some(Severity::Warning);
        if occurrence.is_summary || (!is_failure && occurrence.stake_ms > self.example.stake_ms) {
            self.example = occurrence;
        }
    }

    fn importance(&self) -> (Option<Severity>, bool, i64) {
        let severity = self.example.least_severity;
        let stake_ms = if severity.is_some() {
            0
        } else {
            self.stake_ms as i64
        };
        (severity, self.published.is_some(), stake_ms)
    }

    /// None while it is too small to mention. What was mentioned stays.
    fn severity(&self, elapsed_ms: f64, thresholds: &Thresholds) -> Option<Severity> {
        let mentioned = self.published.map(|_| Severity::Info);
        self.own_severity(elapsed_ms, thresholds).or(mentioned)
    }

    fn own_severity(&self, elapsed_ms: f64, thresholds: &Thresholds) -> Option<Severity> {
        let reaches = |time: f64, share: f64| self.stake_ms >= time.max(share * elapsed_ms);
        let by_time = if reaches(thresholds.warning_time, thresholds.warning_share) {
            Some(Severity::Warning)
        } else if reaches(thresholds.min_time, thresholds.min_share) {
            Some(Severity::Info)
        } else {
            None
        };
        by_time.max(self.example.least_severity)
    }

    fn record(&self, published: Published) -> Record<'_> {
        Record {
            id: published.id,
            rule: &self.example.rule,
            severity: published.severity,
            title: &self.example.title,
            place: &self.example.place,
            evidence: &self.example.evidence,
            occurrences: self.occurrences,
            time_at_stake_ms: self.stake_ms.round() as i64,
            advice: &self.example.advice.text,
            settings: &self.example.advice.settings,
        }
    }
}
