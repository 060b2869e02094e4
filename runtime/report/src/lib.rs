//! The text format: a report for a person, written when the application has ended.
//!
//! Each listener has a view, which keeps a bounded digest of its records. All text reaches the
//! page through [`canvas::Text`], which escapes control characters.

mod canvas;
mod columns;
mod digest;
mod doctor;
mod document;
mod fields;
mod findings;
mod guard;
pub mod human;
mod lineage;
mod location;
pub mod openlineage;
mod profile;
mod ranking;
mod rows;
mod setting;
mod status;
mod summary;
mod table;
mod topics;

use std::fmt;

use emberbus_records::{HOST_NAME, Record, Summary, ViewKind};

use self::canvas::{Canvas, Text};
pub use self::document::{Column, Document};
pub use self::findings::Finding;
pub use self::guard::Backtests;
pub use self::profile::{CallbackProfile, Profile, size};
pub use self::ranking::Ranking;
pub use self::setting::Setting;

/// What a report is laid out for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// In terminal columns.
    pub width: usize,
    /// Whether to use bold type and colours.
    pub is_styled: bool,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            width: 120,
            is_styled: false,
        }
    }
}

trait View: Send {
    fn add(&mut self, record: Record<'_>);

    fn draw(self: Box<Self>, canvas: &mut Canvas);

    /// Takes what came of an action that its listener asked for.
    fn add_action(&mut self, _: &guard::Resolved) {}
}

/// Collects an application's records, and writes them as one report.
pub struct Report {
    layout: Layout,
    sections: Vec<Section>,
}

struct Section {
    listener: String,
    title: String,
    view: Box<dyn View>,
    is_empty: bool,
}

impl Report {
    /// Starts a report with a section for each of these listeners, in this order.
    pub fn new<'a>(
        layout: Layout,
        listeners: impl IntoIterator<Item = (&'a str, ViewKind)>,
    ) -> Self {
        let sections = listeners.into_iter();
        Self {
            layout,
            sections: sections.map(|(it, kind)| Section::new(it, kind)).collect(),
        }
    }

    /// Takes the next record.
    pub fn add(&mut self, record: Record<'_>) {
        if let Some(action) = guard::Resolved::of(record) {
            let own = (self.sections.iter_mut()).filter(|it| it.listener == action.listener);
            own.for_each(|section| section.view.add_action(&action));
        }
        let title = match record.listener {
            HOST_NAME if record.is_finding() => "history",
            HOST_NAME => "actions",
            listener => listener,
        };
        let mut sections = self.sections.iter();
        let known = sections.position(|it| it.listener == record.listener && it.title == title);
        let index = known.unwrap_or_else(|| {
            let mut section = Section::new(record.listener, ViewKind::Tables);
            title.clone_into(&mut section.title);
            self.sections.push(section);
            self.sections.len() - 1
        });
        let section = &mut self.sections[index];
        section.view.add(record);
        section.is_empty = false;
    }

    /// The whole report.
    pub fn render(self, summary: &Summary) -> String {
        let mut canvas = Canvas::new(self.layout);
        canvas.rule('═', &summary.app.to_string());
        for section in self.sections {
            canvas.rule('─', &section.title);
            if section.is_empty {
                canvas.line(0, [Text::from("No records.").dim()]);
            } else {
                section.view.draw(&mut canvas);
            }
        }
        canvas.rule('─', "summary");
        summary::draw(summary, &mut canvas);
        canvas.finish()
    }
}

impl Section {
    fn new(listener: &str, kind: ViewKind) -> Self {
        Self {
            listener: listener.to_owned(),
            title: listener.to_owned(),
            view: match kind {
                ViewKind::Status => Box::<status::Status>::default(),
                ViewKind::Doctor => Box::<doctor::Doctor>::default(),
                ViewKind::Lineage => Box::<lineage::Lineage>::default(),
                ViewKind::Guard => Box::<guard::Guard>::default(),
                ViewKind::Tables => Box::<topics::Topics>::default(),
            },
            is_empty: true,
        }
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Report").finish_non_exhaustive()
    }
}
