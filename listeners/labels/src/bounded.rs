//! A map that cannot grow for ever when the events that would empty it are lost.

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::ops::Deref;

use serde::{Deserialize, Serialize};

/// Holds at most `CAPACITY` entries. Spark's ids count up, so the least key is the oldest, and goes.
#[derive(Debug, Serialize, Deserialize)]
pub struct Bounded<K: Ord, V, const CAPACITY: usize> {
    entries: BTreeMap<K, V>,
    has_overflowed: bool,
}

impl<K: Ord, V, const CAPACITY: usize> Bounded<K, V, CAPACITY> {
    /// Adds or replaces an entry.
    pub fn insert(&mut self, key: K, value: V) {
        if self.entries.len() >= CAPACITY && !self.entries.contains_key(&key) {
            self.entries.pop_first();
            self.has_overflowed = true;
        }
        self.entries.insert(key, value);
    }

    /// The value of a key.
    pub fn get_mut<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<&mut V>
    where
        K: Borrow<Q>,
    {
        self.entries.get_mut(key)
    }

    /// The values, the oldest first.
    pub fn values_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut V> {
        self.entries.values_mut()
    }

    /// Takes an entry out.
    pub fn remove<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        self.entries.remove(key)
    }

    /// Takes the oldest entry out.
    pub fn pop_first(&mut self) -> Option<(K, V)> {
        self.entries.pop_first()
    }

    /// Whether an entry ever had to make room.
    pub fn has_overflowed(&self) -> bool {
        self.has_overflowed
    }
}

impl<K: Ord, V, const CAPACITY: usize> Default for Bounded<K, V, CAPACITY> {
    fn default() -> Self {
        Self {
            entries: BTreeMap::new(),
            has_overflowed: false,
        }
    }
}

impl<K: Ord, V, const CAPACITY: usize> Deref for Bounded<K, V, CAPACITY> {
    type Target = BTreeMap<K, V>;

    fn deref(&self) -> &Self::Target {
        &self.entries
    }
}
