//! The applications that the page can show, within a bound on memory.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::SystemTime;

use emberbus_records::{AppId, Observer, Record, Summary, ViewKind};
use parking_lot::Mutex;

use crate::application::ApplicationData;
use crate::feed::{Listing, Update};

pub(crate) const MAX_BYTES: usize = crate::Tables::MAX_BYTES;
/// However many are open.
const MIN_BYTES_EACH: usize = 2 << 20;
/// When the process is short of memory.
const SHRUNK_BYTES_EACH: usize = 128 << 10;
pub(crate) const MAX_FINISHED: usize = 100;

/// What the page shows. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct PageData(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    applications: Mutex<Applications>,
    /// Read for every record, so not behind the lock.
    open_count: AtomicUsize,
    is_live: bool,
}

#[derive(Debug, Default)]
struct Applications {
    open: Vec<Entry>,
    /// With their sizes, oldest first.
    finished: VecDeque<(Entry, usize)>,
    forgotten: u64,
}

#[derive(Clone, Debug)]
struct Entry {
    id: AppId,
    key: String,
    data: Arc<Mutex<ApplicationData>>,
}

impl Applications {
    /// The open ones, and then the finished ones, each latest first.
    fn all(&self) -> impl Iterator<Item = &Entry> {
        let finished = self.finished.iter().map(|(entry, _)| entry);
        self.open.iter().rev().chain(finished.rev())
    }

    /// The application's id, with a number if an earlier one has it too.
    fn free_key(&self, id: &AppId) -> String {
        let name = id.page_key();
        let (mut key, mut number) = (name.clone(), 1);
        while self.all().any(|entry| entry.key == key) {
            number += 1;
            key = format!("{name} ({number})");
        }
        key
    }
}

impl PageData {
    /// For a server, where an id is one application: one that resumes takes its own place.
    pub fn live() -> Self {
        Self(Arc::new(Shared {
            is_live: true,
            ..Shared::default()
        }))
    }

    /// Whether more records may come for the application with this key.
    pub fn is_open(&self, key: &str) -> bool {
        (self.0.applications.lock().open.iter()).any(|it| it.key == key)
    }

    /// Adds an application. A listener that `kinds` does not name is shown as tables.
    pub fn observer(&self, id: &AppId, kinds: Vec<(String, ViewKind)>) -> impl Observer + use<> {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let mut applications = self.0.applications.lock();
        if self.0.is_live {
            applications.open.retain(|it| it.id != *id);
            applications.finished.retain(|(it, _)| it.id != *id);
        }
        let key = applications.free_key(id);
        let data = ApplicationData::new(id.clone(), key.clone(), now.as_nanos().to_string(), kinds);
        let data = Arc::new(Mutex::new(data));
        let entry = Entry {
            id: id.clone(),
            key,
            data,
        };
        applications.open.push(entry.clone());
        (self.0.open_count).store(applications.open.len(), Ordering::Relaxed);
        Recorder {
            page: self.clone(),
            entry: Some(entry),
        }
    }

    /// All applications. `so_far` gives the figures of one that is open.
    pub fn listing(&self, so_far: impl Fn(&AppId) -> Option<Summary>) -> Listing {
        let (all, forgotten) = self.all();
        let applications = all.iter().map(|entry| {
            let summary = entry.ask(&so_far);
            entry.data.lock().overview(summary.as_ref())
        });
        Listing {
            applications: applications.collect(),
            forgotten,
        }
    }

    /// What has changed in an application since an earlier update's `cursor`, or all of it.
    pub fn update(
        &self,
        key: &str,
        cursor: &str,
        so_far: impl Fn(&AppId) -> Option<Summary>,
    ) -> Option<Update> {
        let entry = self
            .0
            .applications
            .lock()
            .all()
            .find(|it| it.key == key)?
            .clone();
        let summary = entry.ask(so_far);
        Some(entry.data.lock().update(cursor, summary.as_ref()))
    }

    /// Frees memory: each application keeps only its latest rows.
    pub fn shrink(&self) {
        for entry in self.all().0 {
            entry.data.lock().shrink_to(SHRUNK_BYTES_EACH);
        }
    }

    /// Every application in full, and the count of those that are gone.
    pub(crate) fn everything(&self) -> (Vec<Update>, u64) {
        let (all, forgotten) = self.all();
        let updates = all.iter().map(|it| it.data.lock().update("", None));
        (updates.collect(), forgotten)
    }

    fn all(&self) -> (Vec<Entry>, u64) {
        let applications = self.0.applications.lock();
        (
            applications.all().cloned().collect(),
            applications.forgotten,
        )
    }

    fn retire(&self, entry: Entry) {
        let bytes = entry.data.lock().bytes();
        let mut applications = self.0.applications.lock();
        let is_it = |it: &Entry| Arc::ptr_eq(&it.data, &entry.data);
        let Some(index) = applications.open.iter().position(is_it) else {
            return;
        };
        applications.open.remove(index);
        (self.0.open_count).store(applications.open.len(), Ordering::Relaxed);
        applications.finished.push_back((entry, bytes));
        while applications.finished.len() > MAX_FINISHED
            || (applications.finished.iter().map(|(_, bytes)| bytes)).sum::<usize>() > MAX_BYTES
        {
            applications.finished.pop_front();
            applications.forgotten += 1;
        }
    }
}

impl Entry {
    /// Holds no lock meanwhile: the answer takes locks that are held while records are added.
    fn ask(&self, so_far: impl Fn(&AppId) -> Option<Summary>) -> Option<Summary> {
        let is_open = self.data.lock().is_open();
        is_open.then(|| so_far(&self.id))?
    }
}

/// Writes one application's records for the page.
struct Recorder {
    page: PageData,
    /// Until the application is closed.
    entry: Option<Entry>,
}

impl Recorder {
    fn close(&mut self, summary: Option<&Summary>) {
        if let Some(entry) = self.entry.take() {
            entry.data.lock().close(summary);
            self.page.retire(entry);
        }
    }
}

impl Observer for Recorder {
    fn record(&mut self, record: Record<'_>) {
        let open = self.page.0.open_count.load(Ordering::Relaxed);
        let budget = (MAX_BYTES / open.max(1)).max(MIN_BYTES_EACH);
        if let Some(entry) = self.entry.as_ref().filter(|_| !record.is_summary()) {
            entry.data.lock().add(record, budget);
        }
    }

    fn finish(&mut self, summary: &Summary) {
        self.close(Some(summary));
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.close(None);
    }
}
