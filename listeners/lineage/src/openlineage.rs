//! Writes a run as OpenLineage events.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use time::UtcDateTime;
use uuid::{Builder, Uuid};

use crate::dataset::{Dataset, Field};
use crate::origin::Origin;
use crate::output::Output;
use crate::run::Run;
use crate::statistics::{Direction, Statistics};
use crate::stream;

const PRODUCER: &str = "urn:emberbus:lineage";
const SPECIFICATION: &str = "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs";
const MAX_ERROR: usize = 8000;

/// The application, which is the parent of every run.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Application {
    pub(crate) namespace: String,
    pub(crate) name: String,
    /// Its id and attempt.
    pub(crate) id: String,
    pub(crate) start_time: i64,
}

#[derive(Clone, Copy)]
pub(crate) enum Transition<'a> {
    Start,
    Complete { time: i64 },
    Fail { time: i64, error: &'a str },
}

impl Application {
    /// The same for the same statement in every run of the application, so that a backend shows
    /// them as runs of one job.
    pub(crate) fn job_name(&self, run: &Run) -> String {
        let first_of = |verb, dataset: &Dataset| {
            format!(
                "{verb}.{}",
                dataset.planned_name().name.trim_start_matches('/')
            )
        };
        let work = (stream::name(&run.description).map(|it| format!("stream.{it}")))
            .or_else(|| Some(first_of("write", &run.outputs.first()?.dataset)))
            .or_else(|| Some(first_of("read", run.inputs.first()?)));
        format!("{}.{}", self.name, work.unwrap_or_default())
    }

    pub(crate) fn event(&self, run: &Run, transition: Transition) -> Value {
        let (event_type, time) = match transition {
            Transition::Start => ("START", run.start_time),
            Transition::Complete { time } => ("COMPLETE", time),
            Transition::Fail { time, .. } => ("FAIL", time),
        };
        let has_ended = !matches!(transition, Transition::Start);
        // A name that the details may yet change would stay in a backend as a dataset of its own.
        let is_final = |it: &Dataset| has_ended || !run.awaits_details || it.name.is_location();
        let inputs = run.inputs.iter().filter(|it| is_final(it));
        let inputs = inputs.map(|it| input(it, run, has_ended));
        let outputs = run.outputs.iter().filter(|it| is_final(&it.dataset));
        let outputs = outputs.map(|it| output(it, run, has_ended));
        let is_stream = stream::run_id(&run.description).is_some();
        let job_type = json!({
            "processingType": if is_stream { "STREAMING" } else { "BATCH" },
            "integration": "SPARK",
            "jobType": "SQL_JOB",
        });
        json!({
            "eventType": event_type,
            "eventTime": timestamp(time),
            "producer": PRODUCER,
            "schemaURL": format!("{SPECIFICATION}/RunEvent"),
            "run": {
                "runId": self.run_id(run.start_time, Some(run.execution_id)).to_string(),
                "facets": self.run_facets(run, transition),
            },
            "job": {
                "namespace": self.namespace,
                "name": run.job_name,
                "facets": {"jobType": facet("JobTypeJobFacet", "2-0-4", job_type)},
            },
            "inputs": Value::from_iter(inputs),
            "outputs": Value::from_iter(outputs),
        })
    }

    fn run_facets(&self, run: &Run, transition: Transition) -> Value {
        let parent = json!({
            "run": {"runId": self.run_id(self.start_time, None).to_string()},
            "job": {"namespace": self.namespace, "name": self.name},
        });
        let mut facets = json!({
            "parent": facet("ParentRunFacet", "1-2-0", parent),
            "emberbus_query": {
                "_producer": PRODUCER,
                "_schemaURL": format!("{SPECIFICATION}/RunFacet"),
                "executionId": run.execution_id,
                "description": run.description,
            },
        });
        if let Transition::Fail { error, .. } = transition {
            let message = &error[..error.floor_char_boundary(MAX_ERROR)];
            let error = json!({"message": message, "programmingLanguage": "JAVA"});
            facets["errorMessage"] = facet("ErrorMessageRunFacet", "1-0-1", error);
        }
        if !run.problems.is_empty() {
            let errors = run.problems.iter().map(|it| json!({"errorMessage": it}));
            let errors = json!({
                "totalTasks": run.inputs.len() + run.problems.len(),
                "failedTasks": run.problems.len(),
                "errors": Value::from_iter(errors),
            });
            facets["extractionError"] = facet("ExtractionErrorRunFacet", "1-1-2", errors);
        }
        facets
    }

    /// Derived rather than drawn, so that replaying a log tells a backend nothing twice.
    fn run_id(&self, start_time: i64, execution_id: Option<i64>) -> Uuid {
        let seed = format!("{} {execution_id:?}", self.id);
        let [hash @ .., _, _, _, _, _, _, _, _, _, _] =
            sha1_smol::Sha1::from(seed).digest().bytes();
        Builder::from_unix_timestamp_millis(start_time.unsigned_abs(), &hash).into_uuid()
    }
}

fn input(dataset: &Dataset, run: &Run, has_ended: bool) -> Value {
    let mut input = described(dataset, &dataset.schema);
    if !dataset.fields.is_empty() {
        input["inputFacets"]["emberbus_columns"] = json!({
            "_producer": PRODUCER,
            "_schemaURL": format!("{SPECIFICATION}/InputDatasetFacet"),
            "fields": fields(&dataset.fields),
        });
    }
    let statistics = run.meters.of(dataset, Direction::Read);
    if has_ended && !statistics.is_empty() {
        let statistics = facet(
            "InputStatisticsInputDatasetFacet",
            "1-0-0",
            json!(statistics),
        );
        input["inputFacets"]["inputStatistics"] = statistics;
    }
    input
}

fn output(written: &Output, run: &Run, has_ended: bool) -> Value {
    let Dataset { schema, fields, .. } = &written.dataset;
    let mut output = described(
        &written.dataset,
        if schema.is_empty() { fields } else { schema },
    );
    if !has_ended {
        return output;
    }
    let fields = written.rows.columns.iter().map(|column| {
        let mut field = json!({"inputFields": input_fields(&column.origin)});
        if let Some(reason) = &column.origin.unknown {
            field["unknown"] = json!(reason);
        }
        (column.name.clone(), field)
    });
    let influences = &written.rows.influences;
    let mut lineage =
        json!({"fields": Map::from_iter(fields), "dataset": input_fields(influences)});
    if let Some(reason) = written.rows.gap.as_ref().or(influences.unknown.as_ref()) {
        lineage["unknown"] = json!(reason);
    }
    output["facets"]["columnLineage"] = facet("ColumnLineageDatasetFacet", "1-2-0", lineage);

    let statistics = written_statistics(&written.dataset, run);
    if !statistics.is_empty() {
        let statistics = facet(
            "OutputStatisticsOutputDatasetFacet",
            "1-0-2",
            json!(statistics),
        );
        output["outputFacets"] = json!({"outputStatistics": statistics});
    }
    output
}

fn written_statistics(dataset: &Dataset, run: &Run) -> Statistics {
    let own = run.meters.of(dataset, Direction::Written);
    if own.is_empty() && run.outputs.len() == 1 {
        run.meters.task_output().clone()
    } else {
        own
    }
}

fn fields(fields: &[Field]) -> Value {
    let fields = fields.iter().map(|(name, data_type)| match data_type {
        Some(data_type) => json!({"name": name, "type": data_type}),
        None => json!({"name": name}),
    });
    fields.collect()
}

fn described(dataset: &Dataset, schema: &[Field]) -> Value {
    let mut facets = json!({});
    if !schema.is_empty() {
        let schema = json!({"fields": fields(schema)});
        facets["schema"] = facet("SchemaDatasetFacet", "1-2-0", schema);
    }
    if let Some(table) = &dataset.symlink {
        let table = json!({"namespace": table.namespace, "name": table.name, "type": "TABLE"});
        facets["symlinks"] = facet(
            "SymlinksDatasetFacet",
            "1-0-1",
            json!({"identifiers": [table]}),
        );
    }
    json!({"namespace": dataset.name.namespace, "name": dataset.name.name, "facets": facets})
}

fn input_fields(origin: &Origin) -> Value {
    let mut by_source = BTreeMap::<_, Vec<_>>::new();
    for (source, role) in &origin.sources {
        let kind = if role.is_direct() {
            "DIRECT"
        } else {
            "INDIRECT"
        };
        by_source
            .entry(source)
            .or_default()
            .push(json!({"type": kind, "subtype": role}));
    }
    let fields = by_source.into_iter().map(|(source, transformations)| {
        json!({
            "namespace": source.dataset.namespace,
            "name": source.dataset.name,
            "field": source.field,
            "transformations": transformations,
        })
    });
    fields.collect()
}

fn facet(name: &str, version: &str, mut content: Value) -> Value {
    let schema = format!("https://openlineage.io/spec/facets/{version}/{name}.json#/$defs/{name}");
    content["_producer"] = PRODUCER.into();
    content["_schemaURL"] = schema.into();
    content
}

fn timestamp(millis: i64) -> String {
    let millis = millis.max(0);
    let time = UtcDateTime::from_unix_timestamp(millis / 1000).unwrap_or(UtcDateTime::MAX);
    let (hour, minute, second) = time.as_hms();
    let (year, month, day) = (time.year(), u8::from(time.month()), time.day());
    format!(
        "{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}.{:03}Z",
        millis % 1000
    )
}
