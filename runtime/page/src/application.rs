//! What the page shows of one application.

use emberbus_records::{AppId, Record, Summary, Usage, ViewKind};

use crate::Tables;
use crate::feed::{Health, Json, Overview, Update};

#[derive(Debug)]
pub(crate) struct ApplicationData {
    id: AppId,
    key: String,
    /// Tells this one's cursors from those of an earlier one with the same key.
    edition: String,
    kinds: Vec<(String, ViewKind)>,
    tables: Tables,
    ending: Option<Ending>,
}

#[derive(Debug)]
struct Ending {
    incomplete: bool,
    usage: Usage,
    health: Option<Json>,
}

impl ApplicationData {
    pub(crate) fn new(
        id: AppId,
        key: String,
        edition: String,
        kinds: Vec<(String, ViewKind)>,
    ) -> Self {
        Self {
            id,
            key,
            edition,
            kinds,
            tables: Tables::default(),
            ending: None,
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.tables.bytes()
    }

    /// Afterwards its tables fit into `budget` bytes.
    pub(crate) fn add(&mut self, record: Record<'_>, budget: usize) {
        let known = self.kinds.iter().find(|(name, _)| name == record.listener);
        let kind = known.map_or(ViewKind::Tables, |(_, kind)| *kind);
        self.tables.add(record, kind, budget);
    }

    pub(crate) fn shrink_to(&mut self, budget: usize) {
        self.tables.shrink_to(budget);
    }

    /// With no summary, the application was given up on.
    pub(crate) fn close(&mut self, summary: Option<&Summary>) {
        self.ending = Some(Ending {
            incomplete: summary.is_none_or(|it| it.incomplete),
            usage: summary.map(|it| it.usage.clone()).unwrap_or_default(),
            health: summary.and_then(health_of),
        });
    }

    /// Whether more records may come.
    pub(crate) fn is_open(&self) -> bool {
        self.ending.is_none()
    }

    /// `so_far` has the figures of an open application.
    pub(crate) fn overview(&self, so_far: Option<&Summary>) -> Overview {
        let unknown = Usage::default();
        let (incomplete, usage) = match (&self.ending, so_far) {
            (Some(ending), _) => (ending.incomplete, &ending.usage),
            (None, Some(summary)) => (summary.incomplete, &summary.usage),
            (None, None) => (false, &unknown),
        };
        Overview {
            key: self.key.clone(),
            app: self.id.app.clone(),
            attempt: self.id.attempt.clone(),
            open: self.ending.is_none(),
            incomplete,
            name: usage.name.clone(),
            user: usage.user.clone(),
            status: usage.status(self.ending.is_none()).name().to_owned(),
            start_time: usage.start_time,
            duration_ms: usage.duration(),
            core_ms: usage.core_time(),
            exit_code: usage.exit_code,
            findings: self.tables.findings().clone(),
            job: None,
            previous: None,
        }
    }

    /// Gives everything if the cursor is not one of this one's.
    pub(crate) fn update(&self, cursor: &str, so_far: Option<&Summary>) -> Update {
        let version = cursor.strip_prefix(&self.edition);
        let seen = version.and_then(|it| it.strip_prefix('.')?.parse().ok());
        Update {
            overview: self.overview(so_far),
            cursor: format!("{}.{}", self.edition, self.tables.version()),
            whole: seen.is_none(),
            tables: self.tables.changes_after(seen.unwrap_or(0)),
            health: match &self.ending {
                Some(ending) => ending.health.clone(),
                None => so_far.and_then(health_of),
            },
        }
    }
}

fn health_of(summary: &Summary) -> Option<Json> {
    let json = serde_json::value::to_raw_value(&Health::from(summary));
    json.ok().map(|it| Json(it.into()))
}
