//! All topics of one application, within a bound on memory.

use std::cell::OnceCell;

use emberbus_records::{Record, ViewKind};

use crate::feed::TableUpdate;
use crate::finding::Findings;
use crate::table::Table;

/// Of one listener. The records of any further topics are only counted.
pub(crate) const MAX_TOPICS: usize = 50;
const FURTHER_TOPICS: &str = "(further topics)";

/// The rows that the page shows of one application.
#[derive(Debug, Default)]
pub struct Tables {
    tables: Vec<Table>,
    /// How many records it has taken.
    version: u64,
    /// Every listing asks for it, and findings are rare.
    findings: OnceCell<Findings>,
}

impl Tables {
    /// For the open applications together, for the finished ones together, and for a stored one.
    pub const MAX_BYTES: usize = 64 << 20;

    /// Takes a record, and then shrinks the largest tables until all fit into `budget` bytes.
    pub fn add(&mut self, record: Record<'_>, kind: ViewKind, budget: usize) {
        self.version += 1;
        let version = self.version;
        let table = self.table_for(record.listener, record.topic, kind);
        if table.topic != record.topic {
            return table.refuse();
        }
        let had_findings = table.has_findings();
        table.put(record, version);
        if had_findings || table.has_findings() {
            self.findings.take();
        }
        self.shrink_to(budget);
    }

    pub(crate) fn shrink_to(&mut self, budget: usize) {
        while self.bytes() > budget
            && let Some(largest) = self.tables.iter_mut().max_by_key(|table| table.bytes())
        {
            largest.drop_oldest();
            if largest.has_findings() {
                self.findings.take();
            }
        }
    }

    /// Every table, with the rows that have changed since it had taken this many records.
    pub fn changes_after(&self, version: u64) -> Vec<TableUpdate> {
        let tables = self.tables.iter();
        tables.map(|it| it.changes_after(version)).collect()
    }

    pub(crate) fn version(&self) -> u64 {
        self.version
    }

    pub(crate) fn bytes(&self) -> usize {
        self.tables.iter().map(Table::bytes).sum()
    }

    pub(crate) fn findings(&self) -> &Findings {
        self.findings.get_or_init(|| {
            let tables = self.tables.iter().filter(|it| it.has_findings());
            tables.flat_map(Table::rows).collect()
        })
    }

    fn table_for(&mut self, listener: &str, topic: &str, kind: ViewKind) -> &mut Table {
        let own = || (self.tables.iter().enumerate()).filter(|(_, it)| it.listener == listener);
        let find = |topic| own().find_map(|(index, it)| (it.topic == topic).then_some(index));
        let (topic, found) = match find(topic) {
            None if own().count() >= MAX_TOPICS => (FURTHER_TOPICS, find(FURTHER_TOPICS)),
            found => (topic, found),
        };
        let index = found.unwrap_or_else(|| {
            self.tables.push(Table::new(listener, topic, kind));
            self.tables.len() - 1
        });
        &mut self.tables[index]
    }
}
