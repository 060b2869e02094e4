//! Writes task events in the packed form of `sdk/rust/packed.wit`.

use std::sync::Arc;

use crate::EventData;

/// More than a task that succeeded needs.
const USUAL_BYTES: usize = 512;

/// Empty for the kinds of event that have no packed form.
pub(crate) fn pack(data: &EventData) -> Arc<[u8]> {
    let mut out = Vec::with_capacity(USUAL_BYTES);
    match data {
        EventData::TaskStart(record) => {
            out.push(0);
            record.pack(&mut out);
        }
        EventData::TaskEnd(record) => {
            out.push(1);
            record.pack(&mut out);
        }
        _ => {}
    }
    out.into()
}

pub(crate) trait Pack {
    fn pack(&self, out: &mut Vec<u8>);
}

/// Implements [`Pack`] from the generated lists of fields and cases.
macro_rules! packed {
    ($(record $record:ident: $($field:ident)*;)* $(enum $enum:ident: $($case:ident)*;)*) => {
        $(impl $crate::packed::Pack for $record {
            fn pack(&self, out: &mut Vec<u8>) {
                $(self.$field.pack(out);)*
            }
        })*

        $(impl $crate::packed::Pack for $enum {
            fn pack(&self, out: &mut Vec<u8>) {
                out.push(*self as u8);
            }
        })*
    };
}
pub(crate) use packed;

impl Pack for i32 {
    fn pack(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.to_le_bytes());
    }
}

impl Pack for i64 {
    fn pack(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.to_le_bytes());
    }
}

impl Pack for bool {
    fn pack(&self, out: &mut Vec<u8>) {
        out.push((*self).into());
    }
}

impl Pack for String {
    fn pack(&self, out: &mut Vec<u8>) {
        // A longer one fits into no guest's memory.
        out.extend_from_slice(&(self.len() as u32).to_le_bytes());
        out.extend_from_slice(self.as_bytes());
    }
}

impl<T: Pack> Pack for Option<T> {
    fn pack(&self, out: &mut Vec<u8>) {
        self.is_some().pack(out);
        if let Some(value) = self {
            value.pack(out);
        }
    }
}
