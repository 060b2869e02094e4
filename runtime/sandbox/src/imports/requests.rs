//! The host calls by which a listener declares topics, sets timers and asks for actions.

use emberbus_records::{ActionKind, Declaration};

use super::record::check_topic;
use crate::host::{COPY_FUEL, Caller, PARSE_FUEL, Reply, charge};
use crate::step::Input;
use crate::text::shortened;

const MAX_TOPICS: usize = 100;
const MAX_DECLARATION_BYTES: usize = 16 << 10;
const MAX_NAME_BYTES: usize = 256;
const MAX_TARGET_BYTES: usize = 1_024;
/// A longer reason is cut: refusing it would let runaway work go on.
const MAX_REASON_BYTES: usize = 1_024;

pub(super) fn declare_topic(mut caller: Caller<'_>, (topic, json): (String, String)) -> Reply {
    charge(&mut caller, topic.len() + json.len(), PARSE_FUEL)?;
    let host = caller.data_mut();
    let declared = check_topic(&topic).and_then(|()| {
        let refuse = |problem: &str| format!("cannot declare the topic {topic}: {problem}");
        if !matches!(host.input(), Some(Input::Start(_))) {
            return Err(refuse("do that in on-start"));
        }
        if json.len() > MAX_DECLARATION_BYTES || host.effects.topics.len() >= MAX_TOPICS {
            return Err(refuse(
                "a listener has up to 100 declarations, of 16 KiB each",
            ));
        }
        serde_json::from_str::<Declaration>(&json).map_err(|error| refuse(&error.to_string()))
    });
    Ok((declared.map(|it| drop(host.effects.topics.insert(topic, it))),))
}

pub(super) fn set_timer(mut caller: Caller<'_>, (name, time): (String, i64)) -> Reply {
    if !(1..=MAX_NAME_BYTES).contains(&name.len()) {
        charge(&mut caller, name.len(), COPY_FUEL)?;
        return Ok((Err(format!(
            "a timer's name has 1 to {MAX_NAME_BYTES} bytes"
        )),));
    }
    change_timer(caller, name, Some(time)).map(|()| (Ok(()),))
}

pub(super) fn cancel_timer(caller: Caller<'_>, (name,): (String,)) -> wasmtime::Result<()> {
    change_timer(caller, name, None)
}

fn change_timer(mut caller: Caller<'_>, name: String, time: Option<i64>) -> wasmtime::Result<()> {
    charge(&mut caller, name.len(), PARSE_FUEL)?;
    let (effects, limits) = caller.data_mut().effects_and_limits();
    effects.reserve_record(name.len(), limits)?;
    effects.timer_calls += 1;
    (effects.timers).insert(name.into(), (effects.timer_calls, time));
    Ok(())
}

pub(super) fn request_action(
    mut caller: Caller<'_>,
    (kind, target, mut reason): (String, String, String),
) -> Reply {
    let bytes = kind.len() + target.len() + reason.len();
    charge(&mut caller, bytes, COPY_FUEL)?;
    let (effects, limits) = caller.data_mut().effects_and_limits();
    effects.reserve_record(bytes, limits)?;
    reason.truncate(reason.floor_char_boundary(MAX_REASON_BYTES));
    let checked = check_action(&kind, &target);
    Ok((checked.map(|kind| effects.actions.push((kind, target, reason))),))
}

fn check_action(kind: &str, target: &str) -> Result<ActionKind, String> {
    let kind = kind.parse::<ActionKind>().map_err(|it| it.to_string())?;
    let (fits, expected) = match kind {
        ActionKind::CancelJob | ActionKind::CancelStage => (
            target.parse::<i32>().is_ok_and(|id| id >= 0),
            "an id, such as 7",
        ),
        ActionKind::KillTask => (
            target.parse::<i64>().is_ok_and(|id| id >= 0),
            "a task's id, such as 7",
        ),
        ActionKind::StopApplication => (target.is_empty(), "an empty one"),
        _ => (
            (1..=MAX_TARGET_BYTES).contains(&target.len()),
            "an id of 1 to 1,024 bytes",
        ),
    };
    match fits {
        true => Ok(kind),
        false => Err(format!(
            "{:?} cannot be the target of {kind}; give {expected}",
            shortened(target)
        )),
    }
}
