//! The host's records, their mapping to Spark's JSON, and the sandbox's tables.

use heck::{ToSnakeCase, ToUpperCamelCase};

use super::rust::{packed, type_of};
use super::{NOTICE, comment, put};
use crate::model::{Enum, Field, Model, Record, Shape};

const DERIVE_COMPONENT: &str = "#[cfg_attr(feature = \"component\", derive(ComponentType, Lower))]";

fn component(argument: &str) -> String {
    format!("#[cfg_attr(feature = \"component\", component({argument}))]")
}

pub(super) fn events(model: &Model) -> String {
    let mut out = format!("//! {NOTICE}\n\n");
    put!(
        out,
        "#[cfg(feature = \"component\")] use wasmtime::component::{{ComponentType, Lower}};\n"
    );
    put!(
        out,
        "use crate::data::event_kinds; use crate::json::{{json_enum, json_record}}; use crate::packed::packed;\n"
    );

    put!(out, "event_kinds! {{");
    for callback in model.spark_events() {
        let kind = callback.record.to_upper_camel_case();
        put!(out, "{}", comment("    ///", &callback.doc.text));
        put!(out, "    {kind} = {:?},", callback.doc.keys);
    }
    put!(out, "}}\n");

    put!(out, "impl EventData {{");
    put!(out, "/// The record's `time`, if it has such a field.");
    put!(
        out,
        "pub(crate) fn time_field(&self) -> Option<i64> {{ match self {{"
    );
    for record in &model.records {
        if record.fields.iter().any(|field| field.name == "time") {
            put!(
                out,
                "Self::{}(record) => Some(record.time),",
                record.name.to_upper_camel_case()
            );
        }
    }
    put!(out, "_ => None, }} }} }}\n");

    model
        .enums
        .iter()
        .for_each(|definition| enumeration(&mut out, definition));
    for definition in &model.records {
        record(&mut out, definition);
        parts(&mut out, model, definition);
    }
    out + &packed(model)
}

fn enumeration(out: &mut String, definition: &Enum) {
    let name = definition.name.to_upper_camel_case();
    put!(out, "{}", comment("///", &definition.doc.text));
    put!(
        out,
        "#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]"
    );
    put!(
        out,
        "{DERIVE_COMPONENT} {} #[repr(u8)] pub enum {name} {{",
        component("enum")
    );
    for (case, doc) in &definition.cases {
        put!(out, "{}", comment("///", &doc.text));
        let default = if case == "other" { "#[default]" } else { "" };
        let rename = component(&format!("name = {case:?}"));
        put!(out, "{default} {rename} {},", case.to_upper_camel_case());
    }
    put!(out, "}}\n\njson_enum! {{\n    {name}:");
    for (case, doc) in &definition.cases {
        put!(
            out,
            "    {} = {:?},",
            case.to_upper_camel_case(),
            doc.keys.concat()
        );
    }
    put!(out, "}}\n");
}

fn record(out: &mut String, definition: &Record) {
    let name = definition.name.to_upper_camel_case();
    put!(out, "{}", comment("///", &definition.doc.text));
    put!(out, "#[derive(Clone, Debug, Default, PartialEq)]");
    put!(
        out,
        "{DERIVE_COMPONENT} {} pub struct {name} {{",
        component("record")
    );
    for field in &definition.fields {
        put!(out, "{}", comment("///", &field.doc.text));
        if field.name.contains('-') {
            put!(out, "{}", component(&format!("name = {:?}", field.name)));
        }
        put!(
            out,
            "pub {}: {},",
            field.name.to_snake_case(),
            type_of(&field.shape)
        );
    }
    put!(out, "}}\n");

    // A record without keys is made by the host, or read by hand.
    if definition
        .fields
        .iter()
        .all(|field| !field.doc.keys.is_empty())
    {
        put!(out, "json_record! {{\n    {name}:");
        for field in &definition.fields {
            let key = field.doc.keys.concat();
            put!(
                out,
                "    {} = {key:?}{},",
                field.name.to_snake_case(),
                default_of(field)
            );
        }
        put!(out, "}}\n");
    }
}

fn default_of(field: &Field) -> String {
    match (field.doc.default.as_deref(), &field.shape) {
        (None, _) => String::new(),
        (Some("empty" | "zeros"), _) => " or Default::default()".into(),
        (Some(value), Shape::F64) => format!(" or {value}.0"),
        (Some(value), _) => format!(" or {value}"),
    }
}

fn parts(out: &mut String, model: &Model, definition: &Record) {
    for part in model
        .parts_of(&definition.name)
        .filter(|part| !part.doc.keys.is_empty())
    {
        put!(out, "impl {} {{", definition.name.to_upper_camel_case());
        put!(out, "{}", comment("///", &part.doc.text));
        let reader = match part.name.as_str() {
            "plan" => "read_plan_at",
            "observed-metrics" => "read_rows_at",
            _ => "read_at",
        };
        put!(
            out,
            "pub const {}: crate::Part<{}> = crate::Part::new(&{:?}, crate::json::{reader}); }}\n",
            part.name.to_snake_case().to_uppercase(),
            type_of(&part.shape),
            part.doc.keys,
        );
    }
}

pub(super) fn sandbox_callbacks(model: &Model) -> String {
    let mut out = format!("//! {NOTICE}\n\n");
    put!(out, "use emberbus_events::*;\n");
    put!(out, "use super::event_callbacks;\n");

    put!(
        out,
        "pub(crate) const INTERFACE_MINOR: u64 = {};\n",
        model.minor
    );
    put!(out, "event_callbacks! {{\n    spark:");
    let row = |callback: &crate::model::Callback| {
        let variant = callback.name.to_upper_camel_case();
        let record = callback.record.to_upper_camel_case();
        format!(
            "    {variant}({record}) = {:?} since {},",
            callback.name, callback.since
        )
    };
    model
        .spark_events()
        .for_each(|callback| put!(out, "{}", row(callback)));
    put!(out, "    ; host:");
    for callback in model
        .callbacks
        .iter()
        .filter(|callback| callback.doc.keys.is_empty())
    {
        put!(out, "{}", row(callback));
    }
    put!(out, "}}");
    out
}

pub(super) fn sandbox_parts(model: &Model) -> String {
    let mut out = format!("//! {NOTICE}\n\n");
    put!(out, "use emberbus_events::*;\n");
    put!(out, "use super::json_parts;\n");

    put!(out, "json_parts! {{");
    for part in model.parts.iter().filter(|part| !part.doc.keys.is_empty()) {
        let record = part
            .record
            .as_deref()
            .unwrap_or_default()
            .to_upper_camel_case();
        put!(
            out,
            "    {:?} = {record}::{},",
            part.function,
            part.name.to_snake_case().to_uppercase()
        );
    }
    put!(out, "}}");
    out
}
