//! The Rust SDK's table of callbacks, its parts, and defaults for its records.

use heck::{ToSnakeCase, ToUpperCamelCase};

use super::rust::{packed, type_of};
use super::{NOTICE, comment, put};
use crate::model::{Model, Part, Shape};

pub(super) fn generate(model: &Model) -> String {
    let mut out = format!("//! {NOTICE}\n\n");
    put!(
        out,
        "#![expect(clippy::derivable_impls, reason = \"wit-bindgen defines the types\")]\n"
    );
    put!(out, "use std::collections::BTreeMap;\n");
    put!(
        out,
        "use self::records::*; use crate::event::{{Event, parts}}; use crate::listener::callbacks; use crate::packed::packed;\n"
    );

    put!(
        out,
        "/// The records of events, and the types of their fields and parts."
    );
    put!(out, "pub mod records {{");
    let records = model
        .records
        .iter()
        .map(|record| (&record.interface, &record.name));
    let enums = model
        .enums
        .iter()
        .map(|definition| (&definition.interface, &definition.name));
    for (interface, name) in records.chain(enums) {
        put!(
            out,
            "pub use crate::bindings::emberbus::listener::{interface}::{};",
            name.to_upper_camel_case()
        );
    }
    put!(out, "}}\n\ncallbacks! {{");
    for callback in &model.callbacks {
        put!(out, "{}", comment("    ///", &callback.doc.text));
        let (method, record) = (
            callback.name.to_snake_case(),
            callback.record.to_upper_camel_case(),
        );
        put!(out, "    {method}({record}) = {:?},", callback.name);
    }
    put!(out, "}}\n");

    for record in &model.records {
        let name = record.name.to_upper_camel_case();
        let parts: String = model.parts_of(&record.name).map(part).collect();
        if !parts.is_empty() {
            put!(out, "impl Event<{name}> {{ parts! {{\n{parts}}} }}\n");
        }
        put!(
            out,
            "impl Default for {name} {{ fn default() -> Self {{ Self {{"
        );
        for field in &record.fields {
            put!(out, "{}: Default::default(),", field.name.to_snake_case());
        }
        put!(out, "}} }} }}\n");
    }
    for definition in &model.enums {
        let name = definition.name.to_upper_camel_case();
        put!(
            out,
            "impl Default for {name} {{ fn default() -> Self {{ Self::Other }} }}\n"
        );
    }
    out + &packed(model)
}

fn part(part: &Part) -> String {
    let (ty, conversion) = match &part.shape {
        Shape::Map(value) => (
            format!("BTreeMap<String, {}>", type_of(value)),
            " => BTreeMap::from_iter",
        ),
        shape => (type_of(shape), ""),
    };
    let (name, function) = (part.name.to_snake_case(), part.function.to_snake_case());
    let doc = comment("        ///", &part.doc.text);
    format!("{doc}\n        {name}, with_{name}: {ty} = {function}{conversion};\n")
}
