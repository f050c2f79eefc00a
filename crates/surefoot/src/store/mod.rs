//! Turns values into bytes and back, for baked navmeshes and snapshots.
//!
//! Each type lists what it stores beside its definition, in one of two ways:
//!
//! - With [`record!`] if later releases must read it. Its fields have tags, and make up the *durable part* of a file.
//! - With [`stored!`] if not. Its fields go by position, and may change freely. In a snapshot they make up the *replay
//!   part*, which only the release that wrote it reads; in a navmesh file they belong to one revision of the bake.

mod basics;
mod envelope;
mod record;
mod shared;
mod stream;
pub(crate) mod version_1;

pub(crate) use envelope::{Format, Opened};
pub(crate) use record::record;
pub(crate) use shared::{Catalogue, Known, Object, Root, Shared};
pub(crate) use stream::{Reader, Writer, digest};

use crate::error::Refusal;

pub(crate) type Read<T> = Result<T, Refusal>;

pub(crate) trait Stored: Sized {
    fn write(&self, writer: &mut Writer);

    fn read(reader: &mut Reader) -> Read<Self>;
}

/// Refuses what no release would have written.
pub(crate) fn require(holds: bool) -> Read<()> {
    if holds { Ok(()) } else { Err(Refusal::Damaged) }
}

/// Implements [`Stored`].
///
/// - `stored!(Type { a, b; c })` stores `a` and then `b`. `c` is scratch space, and starts from its default.
/// - `stored!(enum Type { 0 => A, 1 => B(x), 2 => C { y } })` stores the number of the variant, and then its fields.
///   In the durable part, a variant keeps its number and its fields for good.
/// - `stored!(fixed Type { a, b })` is for a plain value that never changes, and so may be in the durable part.
/// - A closing `if test` refuses a value that fails the test.
macro_rules! stored {
    (enum $name:ident {
        $($tag:literal => $variant:ident $(($($item:ident),+))? $({ $($field:ident),+ })?),+ $(,)?
    } $(if $is_sound:expr)?) => {
        impl $crate::store::Stored for $name {
            fn write(&self, writer: &mut $crate::store::Writer) {
                match self {$(
                    Self::$variant $(($($item),+))? $({ $($field),+ })? => {
                        writer.put::<u8>(&$tag);
                        $($(writer.put($item);)+)?
                        $($(writer.put($field);)+)?
                    }
                )+}
            }

            fn read(reader: &mut $crate::store::Reader) -> $crate::store::Read<Self> {
                let value = match reader.take::<u8>()? {
                    $($tag => {
                        $($(let $item = reader.take()?;)+)?
                        Self::$variant $(($($item),+))? $({ $($field: reader.take()?),+ })?
                    })+
                    _ => return Err($crate::error::Refusal::Damaged),
                };
                $($crate::store::require(Some(&value).is_some_and($is_sound))?;)?
                Ok(value)
            }
        }
    };
    (fixed $name:ident $fields:tt $(if $is_sound:expr)?) => {
        $crate::store::stored!(@struct true $name $fields $(if $is_sound)?);
    };
    ($name:ident $fields:tt $(if $is_sound:expr)?) => {
        $crate::store::stored!(@struct false $name $fields $(if $is_sound)?);
    };
    (@struct $is_fixed:literal $name:ident {
        $($field:tt),+ $(,)? $(; $($scratch:ident),+)?
    } $(if $is_sound:expr)?) => {
        impl $crate::store::Stored for $name {
            #[inline]
            fn write(&self, writer: &mut $crate::store::Writer) {
                debug_assert!($is_fixed || !writer.is_durable(), "the durable part takes only records");
                $(writer.put(&self.$field);)+
            }

            #[inline]
            fn read(reader: &mut $crate::store::Reader) -> $crate::store::Read<Self> {
                let value = Self { $($field: reader.take()?,)+ $($($scratch: Default::default(),)+)? };
                $($crate::store::require(Some(&value).is_some_and($is_sound))?;)?
                Ok(value)
            }
        }
    };
}

pub(crate) use stored;
