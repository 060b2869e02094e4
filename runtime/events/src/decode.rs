//! Turns a line of JSON into an event, or says why it is none.

use std::sync::OnceLock;
use std::{iter, mem};

use serde::de::IgnoredAny;

use crate::event::Decoded;
use crate::json::{self, Scanner};
use crate::{EventData, quirks};

/// A real plan with 20 joins is 382 deep.
const MAX_DEPTH: usize = 10_000;

/// Why some text is not an event.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// It is not valid JSON.
    #[error("invalid JSON: {message}")]
    #[non_exhaustive]
    Syntax {
        /// What is wrong, and at which column.
        message: String,
    },
    /// It is JSON, but not an object with a string `Event`.
    #[error("not a Spark event, which is a JSON object with a string \"Event\"")]
    NotAnEvent,
    /// It is nested too deeply.
    #[error("JSON nested more than {MAX_DEPTH} levels deep")]
    TooDeep,
}

impl From<serde_json::Error> for DecodeError {
    fn from(error: serde_json::Error) -> Self {
        Self::Syntax {
            message: json::describe(&error),
        }
    }
}

pub(crate) fn decode(mut json: String) -> Result<Decoded, DecodeError> {
    if let Some((name, data)) = scan_task_event(&json) {
        return Ok(Decoded {
            name: name.into(),
            json: json.into(),
            data,
            misfit: None,
            packed: OnceLock::new(),
        });
    }
    if is_too_deep(json.as_bytes()) {
        return Err(DecodeError::TooDeep);
    }
    read(&mut json).or_else(|error| match quote_non_finite_numbers(&json) {
        Some(mut quoted) => read(&mut quoted),
        None => Err(error),
    })
}

/// Nearly all lines of a long log are of these two kinds, and plain enough for a shortcut.
fn scan_task_event(json: &str) -> Option<(&'static str, EventData)> {
    const START: &str = "SparkListenerTaskStart";
    const END: &str = "SparkListenerTaskEnd";
    let (name, data) = match leading_name(json)? {
        START => (START, EventData::TaskStart(Scanner::read(json)?)),
        END => (END, EventData::TaskEnd(Scanner::read(json)?)),
        _ => return None,
    };
    Some((name, quirks::after_reading(data).ok()?))
}

/// Takes the text out of `json` if it is an event.
fn read(json: &mut String) -> Result<Decoded, DecodeError> {
    // Reading a record does not notice a control character in a key.
    if has_control_characters(json) {
        serde_json::from_str::<IgnoredAny>(json)?;
        // In valid JSON a line break can only be white space.
        *json = json.replace(['\n', '\r'], " ");
    }
    let name = name_of(json)?;
    let record = EventData::read(&name, json).map(|read| match read {
        Ok(data) => quirks::after_reading(data),
        Err(error) => Err(json::describe(&error)),
    });
    let (data, misfit) = match record {
        Some(Ok(data)) => (data, None),
        unread => {
            // Only a record that was read to its end proves that the JSON is valid.
            serde_json::from_str::<IgnoredAny>(json)?;
            (EventData::Other, unread.and_then(Result::err))
        }
    };
    Ok(Decoded {
        name: name.into(),
        json: mem::take(json).into(),
        data,
        misfit,
        packed: OnceLock::new(),
    })
}

fn has_control_characters(json: &str) -> bool {
    // With no early exit, the loop is vectorised.
    json.bytes().fold(u8::MAX, u8::min) < b' '
}

/// Spark writes the name first, which spares a pass over the line.
fn leading_name(json: &str) -> Option<&str> {
    let (name, _) = json.strip_prefix(r#"{"Event":""#)?.split_once('"')?;
    (!name.contains('\\')).then_some(name)
}

fn name_of(json: &str) -> Result<String, DecodeError> {
    if let Some(name) = leading_name(json) {
        return Ok(name.to_owned());
    }
    serde_json::from_str::<IgnoredAny>(json)?;
    match json::find(json, &["Event"]) {
        Ok(Some(name)) if name.starts_with('"') => Ok(json::text_of(name).into_owned()),
        _ => Err(DecodeError::NotAnEvent),
    }
}

fn is_too_deep(json: &[u8]) -> bool {
    if json.len() <= MAX_DEPTH
        || memchr::memchr2_iter(b'{', b'[', json)
            .nth(MAX_DEPTH)
            .is_none()
    {
        return false;
    }
    let mut depth = 0_usize;
    for (_, byte) in outside_strings(json) {
        match byte {
            b'{' | b'[' if depth == MAX_DEPTH => return true,
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    false
}

/// Python and some vendors write `NaN` and the infinities bare, which is not JSON. This quotes
/// them, as Spark does; none if there are none.
fn quote_non_finite_numbers(json: &str) -> Option<String> {
    let mut quoted = String::new();
    let mut copied = 0;
    for (start, byte) in outside_strings(json.as_bytes()) {
        let word = match byte {
            b'N' => "NaN",
            b'I' => "Infinity",
            b'-' => "-Infinity",
            _ => continue,
        };
        let is_value = |rest: &str| rest.trim_ascii_start().starts_with([',', ']', '}']);
        if start >= copied && json[start..].strip_prefix(word).is_some_and(is_value) {
            quoted.extend([&json[copied..start], "\"", word, "\""]);
            copied = start + word.len();
        }
    }
    (copied > 0).then(|| quoted + &json[copied..])
}

/// The bytes that are not part of a string, with their positions.
fn outside_strings(json: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    let mut bytes = json.iter().copied().enumerate();
    let mut in_string = false;
    iter::from_fn(move || {
        loop {
            match bytes.next()? {
                (_, b'"') => in_string = !in_string,
                (_, b'\\') if in_string => _ = bytes.next(),
                _ if in_string => {}
                outside => return Some(outside),
            }
        }
    })
}
