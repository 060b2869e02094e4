//! The parts of an OpenLineage event that the host reads.

#![expect(
    missing_docs,
    reason = "the names are those of OpenLineage's specification"
)]

use std::collections::BTreeMap;

use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RunEvent {
    pub event_type: String,
    pub inputs: Vec<Dataset>,
    pub outputs: Vec<Dataset>,
}

#[derive(Debug, Deserialize)]
pub struct Dataset {
    #[serde(flatten)]
    pub id: DatasetId,
    pub facets: Facets,
    #[serde(default, rename = "inputFacets")]
    pub input_facets: InputFacets,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct InputFacets {
    /// The columns that were read.
    pub emberbus_columns: Schema,
}

#[derive(Debug, PartialEq, Deserialize)]
pub struct DatasetId {
    pub namespace: String,
    pub name: String,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Facets {
    pub symlinks: Symlinks,
    pub schema: Schema,
    pub column_lineage: ColumnLineage,
}

#[derive(Debug, Default, Deserialize)]
pub struct Symlinks {
    pub identifiers: Vec<DatasetId>,
}

#[derive(Debug, Default, Deserialize)]
pub struct Schema {
    pub fields: Vec<SchemaField>,
}

#[derive(Debug, Deserialize)]
pub struct SchemaField {
    pub name: String,
}

#[derive(Debug, Default, Deserialize)]
pub struct ColumnLineage {
    pub fields: BTreeMap<String, Column>,
    pub dataset: Vec<Source>,
    pub unknown: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Column {
    pub input_fields: Vec<Source>,
    pub unknown: Option<String>,
}

#[derive(Debug, Deserialize)]
pub struct Source {
    #[serde(flatten)]
    pub dataset: DatasetId,
    pub field: String,
    pub transformations: Vec<Transformation>,
}

#[derive(Debug, Deserialize)]
pub struct Transformation {
    pub subtype: String,
}
