//! A dataset that was written, with the origins of its columns.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::dataset::Dataset;
use crate::kafka::WRITTEN_COLUMNS;
use crate::origin::{Origin, Role};
use crate::query::{QueryResult, ResultColumn};
use crate::target::Target;

/// What row-level commands pass to a table format beside the table's own columns.
const BOOKKEEPING: [&str; 5] = ["__row_operation", "_file", "_partition", "_pos", "_spec_id"];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Output {
    pub(crate) dataset: Dataset,
    pub(crate) rows: QueryResult,
}

impl Output {
    pub(crate) fn new(target: Target, mut rows: QueryResult) -> Self {
        let named = |name: String, origin: Origin| ResultColumn {
            name,
            id: None,
            data_type: None,
            origin: Rc::new(origin),
        };
        if let Some(gap) = &rows.gap {
            let names = target.columns.into_iter();
            rows.columns = names.map(|it| named(it, Origin::unknown(gap))).collect();
        } else if target.columns.len() == rows.columns.len() {
            // The query may spell them in another case than the table does.
            for (column, name) in rows.columns.iter_mut().zip(target.columns) {
                column.name = name;
            }
        }
        let is_topic = target.dataset.name.namespace.starts_with("kafka");
        rows.columns.retain(|column| {
            let (name, origin) = (column.name.as_str(), &column.origin);
            let has_value =
                origin.sources.iter().any(|it| it.1.is_direct()) || origin.unknown.is_some();
            let is_ignored = is_topic && !WRITTEN_COLUMNS.contains(&&*name.to_ascii_lowercase());
            !is_ignored && (has_value || !BOOKKEEPING.contains(&name))
        });
        let constants = target.constants.into_iter();
        rows.columns
            .extend(constants.map(|it| named(it, Origin::default())));

        let mut dataset = target.dataset;
        let fields = rows
            .columns
            .iter()
            .map(|it| (it.name.clone(), it.data_type.clone()));
        dataset.fields = fields.collect();
        Self { dataset, rows }
    }

    pub(crate) fn unexplained(target: Target) -> Self {
        let rows = QueryResult {
            gap: Some("the log has no plan for the written rows".into()),
            ..QueryResult::default()
        };
        Self::new(target, rows)
    }

    /// Adds it to `outputs`, or its sources to the one of its name.
    pub(crate) fn merge_into(self, outputs: &mut Vec<Self>) {
        let Some(known) = outputs
            .iter_mut()
            .find(|it| it.dataset.name == self.dataset.name)
        else {
            return outputs.push(self);
        };
        let QueryResult {
            columns,
            gap,
            influences,
        } = &mut known.rows;
        influences.add(&self.rows.influences, Role::Identity);
        *gap = gap.take().or(self.rows.gap);
        for column in self.rows.columns {
            match columns.iter_mut().find(|it| it.name == column.name) {
                Some(same) => {
                    same.origin = Origin::any_of(&[Rc::clone(&same.origin), column.origin]).into()
                }
                None => columns.push(column),
            }
        }
    }
}
