//! What the generators of Rust code share.

use std::io::Write;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use heck::{ToSnakeCase, ToUpperCamelCase};

use super::put;
use crate::model::{Model, Shape};

/// The records that have a packed form.
const PACKED: [&str; 2] = ["task-start", "task-end"];

pub(super) fn type_of(shape: &Shape) -> String {
    match shape {
        Shape::Bool => "bool".into(),
        Shape::S32 => "i32".into(),
        Shape::S64 => "i64".into(),
        Shape::U32 => "u32".into(),
        Shape::U64 => "u64".into(),
        Shape::F64 => "f64".into(),
        Shape::String => "String".into(),
        Shape::Option(inner) => format!("Option<{}>", type_of(inner)),
        Shape::List(item) => format!("Vec<{}>", type_of(item)),
        Shape::Map(value) => format!("Vec<(String, {})>", type_of(value)),
        Shape::Pair(first, second) => format!("({}, {})", type_of(first), type_of(second)),
        Shape::Record(name) | Shape::Enum(name) => name.to_upper_camel_case(),
    }
}

/// The call of `packed!`, with the fields and cases of all that the packed records hold.
pub(super) fn packed(model: &Model) -> String {
    let mut out = String::from("packed! {\n");
    let mut needed = Vec::from(PACKED);
    let mut visited = 0;
    while let Some(&name) = needed.get(visited) {
        visited += 1;
        let Some(record) = model.records.iter().find(|it| it.name == name) else {
            continue;
        };
        put!(out, "    record {}:", name.to_upper_camel_case());
        for field in &record.fields {
            put!(out, "        {}", field.name.to_snake_case());
            let shape = match &field.shape {
                Shape::Option(inner) => inner,
                shape => shape,
            };
            if let Shape::Record(inner) | Shape::Enum(inner) = shape
                && !needed.contains(&inner.as_str())
            {
                needed.push(inner);
            }
        }
        out.insert(out.len() - 1, ';');
    }
    for definition in (model.enums.iter()).filter(|it| needed.contains(&it.name.as_str())) {
        let cases = definition.cases.iter().map(|it| it.0.to_upper_camel_case());
        let name = definition.name.to_upper_camel_case();
        put!(out, "    enum {name}: {};", Vec::from_iter(cases).join(" "));
    }
    out + "}\n"
}

pub(super) fn format(source: &str) -> Result<String> {
    let mut rustfmt = Command::new("rustfmt")
        .args(["--edition", "2024"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .context("cannot run rustfmt")?;
    // rustfmt reads all of its input before it writes, so this cannot deadlock.
    rustfmt
        .stdin
        .take()
        .context("rustfmt has no input")?
        .write_all(source.as_bytes())?;
    let output = rustfmt.wait_with_output()?;
    ensure!(
        output.status.success(),
        "rustfmt refused the generated code"
    );
    Ok(String::from_utf8(output.stdout)?)
}
