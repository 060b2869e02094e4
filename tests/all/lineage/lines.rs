//! Lineage as lines of text, to compare with what a test spells out.

use std::collections::BTreeSet;

use serde_json::Value;

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// Such as `kafka://?/web`, where the mark stands for a system without a name.
fn name(dataset: &Value) -> String {
    let [namespace, name] = ["namespace", "name"].map(|it| dataset[it].as_str().unwrap());
    match namespace.split_once("unknown-") {
        _ if namespace == "file" => name.to_owned(),
        Some((scheme, _)) => format!("{scheme}?/{name}"),
        None => format!("{namespace}/{name}"),
    }
}

fn sources(fields: &Value) -> impl Iterator<Item = String> {
    list(fields).flat_map(|source| {
        let field = format!("{}.{}", name(source), source["field"].as_str().unwrap());
        let ways = list(&source["transformations"]);
        ways.map(move |it| format!("{field} {}", it["subtype"].as_str().unwrap()))
    })
}

/// For each run `OUTPUTS <- INPUTS`, for each column `OUTPUT.COLUMN <- SOURCES`, and for what
/// chooses the rows `OUTPUT.* <- SOURCES`. `folder` is left out of all names.
pub(crate) struct Lines(BTreeSet<String>);

impl Lines {
    pub(crate) fn of(events: &[Value], folder: &str) -> Self {
        let mut lines = Vec::new();
        for event in events.iter().filter(|it| it["eventType"] != "START") {
            let [outputs, inputs] = ["outputs", "inputs"]
                .map(|it| Vec::from_iter(list(&event[it]).map(name).collect::<BTreeSet<_>>()));
            lines.push(format!("{} <- {}", outputs.join(", "), inputs.join(", ")));
            let problems = list(&event["run"]["facets"]["extractionError"]["errors"]);
            lines.extend(problems.map(|it| format!("! {}", it["errorMessage"].as_str().unwrap())));
            for output in list(&event["outputs"]) {
                let lineage = &output["facets"]["columnLineage"];
                let columns = lineage["fields"].as_object().unwrap().iter();
                let columns = columns.map(|(name, it)| (name.as_str(), it, &it["inputFields"]));
                for (column, entry, fields) in columns.chain([("*", lineage, &lineage["dataset"])])
                {
                    let unknown = entry.get("unknown").map(|_| "unknown".to_owned());
                    let sources: Vec<_> = sources(fields).chain(unknown).collect();
                    lines.push(format!(
                        "{}.{column} <- {}",
                        name(output),
                        sources.join(", ")
                    ));
                }
            }
        }
        Self(
            lines
                .iter()
                .map(|it| it.replace(folder, "").trim().to_owned())
                .collect(),
        )
    }

    #[track_caller]
    pub(crate) fn has(&self, expected: &[&str]) -> &Self {
        let missing: Vec<_> = expected
            .iter()
            .filter(|it| !self.0.contains(**it))
            .collect();
        assert!(missing.is_empty(), "no {missing:#?} in {:#?}", self.0);
        self
    }

    #[track_caller]
    pub(crate) fn lacks(&self, part: &str) -> &Self {
        let found: Vec<_> = self.0.iter().filter(|it| it.contains(part)).collect();
        assert!(found.is_empty(), "{found:#?}");
        self
    }
}
