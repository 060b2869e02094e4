//! Finds values in JSON without parsing them, at any depth and without recursion.

use std::borrow::Cow;
use std::{fmt, iter};

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::Scanner;

/// The text of a JSON string, or else the JSON itself.
///
/// The JVM can write half of a surrogate pair, which becomes a replacement character.
pub(crate) fn text_of(json: &str) -> Cow<'_, str> {
    match json
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
    {
        Some(text) if !text.contains('\\') => text.into(),
        Some(text) => match serde_json::from_str::<Key<'_>>(json) {
            Ok(Key(bytes)) => replace_surrogates(&bytes).into(),
            Err(_) => text.into(),
        },
        None => json.into(),
    }
}

fn replace_surrogates(bytes: &[u8]) -> String {
    // A surrogate is three invalid bytes, of which this is the first.
    const LEAD: u8 = 0xed;
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        if chunk.invalid().starts_with(&[LEAD]) {
            text.push(char::REPLACEMENT_CHARACTER);
        }
    }
    text
}

/// The keys of an object within an event, each with its value as a slice of `object`.
pub(crate) fn entries(object: &str) -> serde_json::Result<Vec<(Cow<'_, str>, &str)>> {
    struct Entries;

    impl<'de> Visitor<'de> for Entries {
        type Value = Vec<(Cow<'de, str>, &'de str)>;

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let mut entries = Vec::new();
            while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
                entries.push((text_of(key.get()), value.get()));
            }
            Ok(entries)
        }
    }

    match Scanner::entries(object) {
        Some(entries) => Ok(entries),
        None => serde_json::Deserializer::from_str(object).deserialize_map(Entries),
    }
}

/// All strings in valid JSON, keys too, each with its quotes and as a slice of `json`.
pub(crate) fn strings(mut json: &str) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        json = &json[json.bytes().position(|byte| byte == b'"')?..];
        let mut end = 1;
        loop {
            end += memchr::memchr2(b'"', b'\\', json.as_bytes().get(end..)?)?;
            if json.as_bytes()[end] == b'"' {
                break;
            }
            end += 2;
        }
        let string;
        (string, json) = json.split_at(end + 1);
        Some(string)
    })
}

/// The JSON at a path of keys; none if it is absent or `null`.
pub(crate) fn find<'a>(mut json: &'a str, path: &[&str]) -> serde_json::Result<Option<&'a str>> {
    for step in path {
        match entries(json)?.into_iter().rfind(|(key, _)| key == step) {
            None | Some((_, "null")) => return Ok(None),
            Some((_, value)) => json = value,
        }
    }
    Ok(Some(json))
}

/// A string, unescaped but not checked to be UTF-8, and borrowed where possible.
pub(crate) struct Key<'de>(Cow<'de, [u8]>);

impl Key<'_> {
    pub(crate) fn is(&self, key: &str) -> bool {
        *self.0 == *key.as_bytes()
    }
}

impl<'de> Deserialize<'de> for Key<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Bytes;

        impl<'de> Visitor<'de> for Bytes {
            type Value = Key<'de>;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("a string")
            }

            fn visit_borrowed_bytes<E>(self, bytes: &'de [u8]) -> Result<Key<'de>, E> {
                Ok(Key(bytes.into()))
            }

            fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Key<'de>, E> {
                Ok(Key(bytes.to_vec().into()))
            }
        }

        deserializer.deserialize_bytes(Bytes)
    }
}
