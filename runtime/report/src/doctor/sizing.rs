//! The cores and the memory that the run needed.

use serde::Deserialize;

use crate::canvas::{Canvas, INDENT, spaces};
use crate::human;
use crate::table::Table;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Sizing {
    cores: Option<u64>,
    needed_cores: Option<u64>,
    what_if: Vec<WhatIf>,
    memory_bytes: Option<i64>,
    peak_heap_bytes: Option<i64>,
    needed_memory_bytes: Option<i64>,
    memory_note: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct WhatIf {
    cores: u64,
    duration_ms: i64,
    core_ms: i64,
}

impl Sizing {
    pub(super) fn draw(&self, with_table: bool, canvas: &mut Canvas) {
        let memory = self.memory();
        if with_table && !self.what_if.is_empty() {
            canvas.heading("Sizing", "estimated for other numbers of cores");
            self.table().draw(canvas);
            if let Some(memory) = memory {
                canvas.paragraph(vec![spaces(INDENT)], memory.into());
            }
        } else if let Some(memory) = memory {
            canvas.heading("Sizing", &memory);
        }
    }

    fn table(&self) -> Table {
        let rows = || self.what_if.iter();
        let mark = |cores| match (cores == self.cores, cores == self.needed_cores) {
            (true, true) => "this run, needed",
            (true, false) => "this run",
            (false, true) => "needed",
            (false, false) => "",
        };
        Table::default()
            .numbers("Cores", rows().map(|it| human::count(it.cores)))
            .numbers("Time", rows().map(|it| human::duration(it.duration_ms)))
            .numbers(
                "Core time (cost)",
                rows().map(|it| human::duration(it.core_ms)),
            )
            .text("", rows().map(|it| mark(Some(it.cores))))
    }

    fn memory(&self) -> Option<String> {
        let Some(needed) = self.needed_memory_bytes else {
            return self.memory_note.clone();
        };
        let peak = self.peak_heap_bytes.map(human::size);
        let used = match (peak, self.memory_bytes.map(human::size)) {
            (Some(peak), Some(heap)) => format!("The heap peaked at {peak} of {heap}"),
            (Some(peak), None) => format!("The heap peaked at {peak}"),
            (None, Some(heap)) => format!("The heap was {heap}"),
            (None, None) => "The heap's size is not known".to_owned(),
        };
        Some(match self.memory_bytes {
            Some(heap) if needed >= heap => format!("{used}; keep that size."),
            _ => format!("{used}; {} would do.", human::size(needed)),
        })
    }
}
