//! `emberbus:listener/parts`: the heavy parts of the event being delivered.

mod generated;

use emberbus_events::{Event, EventData, Part, Query, SqlExecutionStart};
use wasmtime::component::{LinkerInstance, Lower};

use crate::host::{COPY_FUEL, Caller, Host, PARSE_FUEL, charge};
use crate::step::Input;

/// Defines `add_json_parts` from the generated table of parts.
macro_rules! json_parts {
    ($($name:literal = $record:ident::$part:ident,)*) => {
        pub(super) fn add_json_parts(
            interface: &mut wasmtime::component::LinkerInstance<'_, super::Host>,
        ) -> wasmtime::Result<()> {
            $(super::add_json_part(interface, $name, $record::$part, |data| {
                matches!(data, EventData::$record(_))
            })?;)*
            Ok(())
        }
    };
}
use json_parts;

pub(super) fn add(interface: &mut LinkerInstance<'_, Host>) -> wasmtime::Result<()> {
    generated::add_json_parts(interface)?;

    let query_start = |_: &Event, query: Option<&Query>| query.map(|query| query.start.clone());
    add_part(
        interface,
        "query-execution-plan",
        SqlExecutionStart::PLAN,
        query_start,
    )?;
    add_part(
        interface,
        "query-execution-plan-description",
        SqlExecutionStart::PLAN_DESCRIPTION,
        query_start,
    )?;
    for (name, part) in [
        (
            "query-execution-logical-plan-json",
            Query::LOGICAL_PLAN_JSON,
        ),
        (
            "query-execution-analyzed-plan-json",
            Query::ANALYZED_PLAN_JSON,
        ),
        (
            "query-execution-executed-plan-json",
            Query::EXECUTED_PLAN_JSON,
        ),
    ] {
        add_part(interface, name, part, |end, query| {
            query.map(|_| end.clone())
        })?;
    }

    add_part(
        interface,
        "query-execution-observed-metrics",
        Query::OBSERVED_METRICS,
        |end, query| query.map(|_| end.clone()),
    )?;

    interface.func_wrap("event-json", |mut caller, (id,): (u64,)| {
        let event = source(&mut caller, "event-json", id, COPY_FUEL, |event, _| {
            Some(event.clone())
        })?;
        Ok((event.map(|event| event.json().to_owned()),))
    })
}

fn add_json_part<T: Lower + 'static>(
    interface: &mut LinkerInstance<'_, Host>,
    name: &'static str,
    part: Part<T>,
    has_part: fn(&EventData) -> bool,
) -> wasmtime::Result<()> {
    add_part(interface, name, part, move |event, _| {
        has_part(event.data()).then(|| event.clone())
    })
}

/// `select` picks the event that holds the part, from the current one and the query it ends.
fn add_part<T: Lower + 'static>(
    interface: &mut LinkerInstance<'_, Host>,
    name: &'static str,
    part: Part<T>,
    select: impl Fn(&Event, Option<&Query>) -> Option<Event> + Send + Sync + 'static,
) -> wasmtime::Result<()> {
    interface.func_wrap(name, move |mut caller, (id,): (u64,)| {
        let event = source(&mut caller, name, id, PARSE_FUEL, &select)?;
        Ok((event.and_then(|event| event.part(part).map_err(|error| error.to_string())),))
    })
}

/// Finds the event that a part is read from, and takes the fuel for reading it.
fn source(
    caller: &mut Caller<'_>,
    name: &str,
    id: u64,
    fuel_per_byte: u64,
    select: impl Fn(&Event, Option<&Query>) -> Option<Event>,
) -> wasmtime::Result<Result<Event, String>> {
    let host = caller.data();
    let event = match host.input() {
        Some(Input::Event { event, query, .. }) if host.moment.id == id => {
            select(event, query.as_deref())
                .ok_or_else(|| format!("`{name}` is not a part of this event"))
        }
        _ => Err(format!(
            "`{name}` was read after its event's callback had returned; read it during the \
             callback, and keep the value"
        )),
    };
    charge(
        caller,
        event.as_ref().map_or(0, |event| event.json().len()),
        fuel_per_byte,
    )?;
    Ok(event)
}
