//! Takes task events in the packed form of `packed.wit`.

use std::cell::RefCell;

use self::bindings::emberbus::packed::source;
pub use self::bindings::exports::emberbus::packed::sink::Guest;
use crate::events::{TaskEnd, TaskStart};
use crate::export::{Component, Export};
use crate::{Event, Listener};

#[allow(unsafe_code, missing_docs, clippy::all)]
pub mod bindings {
    wit_bindgen::generate!({
        path: "packed.wit",
        world: "packed",
        pub_export_macro: true,
        export_macro_name: "__export_packed",
    });
}

thread_local! {
    /// Each event is unpacked over the one before, whose strings are most often the same.
    static LATEST: RefCell<(Event<TaskStart>, Event<TaskEnd>)> = RefCell::default();
}

impl<E: Export> Guest for Component<E> {
    fn drain() {
        while deliver_next::<E>() {}
    }
}

// Inlined, the first round of the loop could take other fuel than the rest.
#[inline(never)]
fn deliver_next<E: Export>() -> bool {
    let (id, packed) = source::next();
    let Some((&kind, record)) = packed.split_first() else {
        return false;
    };
    let returned = LATEST.with_borrow_mut(|(start, end)| match kind {
        0 => (unpack_over(start, id, record))
            .map(|start| Component::<E>::call(|listener, cx| listener.on_task_start(start, cx))),
        1 => (unpack_over(end, id, record))
            .map(|end| Component::<E>::call(|listener, cx| listener.on_task_end(end, cx))),
        _ => None,
    });
    match returned {
        Some(Ok(())) => {}
        Some(Err(message)) => source::fail(&message),
        None => source::fail("the host's packed event does not fit this SDK"),
    }
    true
}

fn unpack_over<'a, T: Unpack>(
    event: &'a mut Event<T>,
    id: u64,
    mut bytes: &[u8],
) -> Option<&'a Event<T>> {
    event.reuse(id).unpack(&mut bytes)?;
    Some(event)
}

pub(crate) trait Unpack {
    /// Replaces the value by the one that `bytes` start with, and moves past that.
    fn unpack(&mut self, bytes: &mut &[u8]) -> Option<()>;
}

/// Implements [`Unpack`] from the generated lists of fields and cases.
macro_rules! packed {
    ($(record $record:ident: $($field:ident)*;)* $(enum $enum:ident: $($case:ident)*;)*) => {
        $(impl $crate::packed::Unpack for $record {
            #[inline(always)]
            fn unpack(&mut self, bytes: &mut &[u8]) -> Option<()> {
                $(self.$field.unpack(bytes)?;)*
                Some(())
            }
        })*

        $(impl $crate::packed::Unpack for $enum {
            #[inline(always)]
            fn unpack(&mut self, bytes: &mut &[u8]) -> Option<()> {
                let [case] = $crate::packed::take(bytes)?;
                *self = *[$(Self::$case),*].get(usize::from(case))?;
                Some(())
            }
        })*
    };
}
pub(crate) use packed;

// Listeners are built for size, and with fuel a call costs more than reading a field does.
#[inline(always)]
pub(crate) fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    let (first, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(*first)
}

impl Unpack for i32 {
    #[inline(always)]
    fn unpack(&mut self, bytes: &mut &[u8]) -> Option<()> {
        *self = Self::from_le_bytes(take(bytes)?);
        Some(())
    }
}

impl Unpack for i64 {
    #[inline(always)]
    fn unpack(&mut self, bytes: &mut &[u8]) -> Option<()> {
        *self = Self::from_le_bytes(take(bytes)?);
        Some(())
    }
}

impl Unpack for bool {
    #[inline(always)]
    fn unpack(&mut self, bytes: &mut &[u8]) -> Option<()> {
        *self = take(bytes)? == [1];
        Some(())
    }
}

impl Unpack for String {
    #[inline(always)]
    fn unpack(&mut self, bytes: &mut &[u8]) -> Option<()> {
        let length = u32::from_le_bytes(take(bytes)?);
        let (text, rest) = bytes.split_at_checked(length as usize)?;
        *bytes = rest;
        if self.as_bytes() != text {
            std::str::from_utf8(text).ok()?.clone_into(self);
        }
        Some(())
    }
}

impl<T: Unpack + Default> Unpack for Option<T> {
    #[inline(always)]
    fn unpack(&mut self, bytes: &mut &[u8]) -> Option<()> {
        if take(bytes)? == [1] {
            return self.get_or_insert_default().unpack(bytes);
        }
        *self = None;
        Some(())
    }
}
