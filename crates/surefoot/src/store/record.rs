//! Records: structs whose fields are stored under tags, so that a later release can add some and retire others.
//!
//! In the durable part a record is its fields in the order of their tags, and then a zero. A field is its tag, its
//! length in bytes and its value. Elsewhere a record is only its values, as any other struct is.

use super::stream::Part;
use super::{Read, Reader, Stored, Writer, require};
use crate::error::Refusal;

/// Stands where the next field's tag would.
pub(super) const END: u8 = 0;

/// How many bytes are left after a field, if it has a length.
struct FieldEnd(Option<usize>);

impl Writer {
    #[inline]
    pub fn field<T: Stored>(&mut self, tag: u8, value: &T) {
        if self.is_durable() {
            self.put(&tag);
            self.with_length(|writer| writer.put(value));
        } else {
            self.put(value);
        }
    }

    /// A field that the durable part leaves out while it has its `usual` value. That must not be a float's zero,
    /// which would lose its sign.
    #[inline]
    pub fn field_unless<T: Stored + PartialEq>(&mut self, tag: u8, value: &T, usual: T) {
        if !self.is_durable() || *value != usual {
            self.field(tag, value);
        }
    }

    #[inline]
    pub fn end_record(&mut self) {
        if self.is_durable() {
            self.put(&END);
        }
    }
}

impl Reader<'_> {
    #[inline(always)]
    pub fn field<T: Stored>(&mut self, tag: u8) -> Read<T> {
        let end = self.enter_field(tag)?.ok_or(Refusal::Damaged)?;
        self.take_until(end)
    }

    #[inline(always)]
    pub fn field_or<T: Stored>(&mut self, tag: u8, usual: T) -> Read<T> {
        self.enter_field(tag)?.map_or(Ok(usual), |end| self.take_until(end))
    }

    #[inline]
    pub fn end_record(&mut self) -> Read<()> {
        if matches!(self.part, Part::Positional) {
            return Ok(());
        }
        self.skip_fields_before(u8::MAX)?;
        require(self.take::<u8>()? == END)
    }

    /// Goes to the value of a field, if that is there.
    #[inline(always)]
    fn enter_field(&mut self, tag: u8) -> Read<Option<FieldEnd>> {
        if matches!(self.part, Part::Positional) { Ok(Some(FieldEnd(None))) } else { self.enter_tagged_field(tag) }
    }

    fn enter_tagged_field(&mut self, tag: u8) -> Read<Option<FieldEnd>> {
        if self.skip_fields_before(tag)? != tag {
            return Ok(None);
        }
        let (_, length): (u8, usize) = self.take()?;
        Ok(Some(FieldEnd(Some(self.rest.len().checked_sub(length).ok_or(Refusal::Damaged)?))))
    }

    #[inline(always)]
    fn take_until<T: Stored>(&mut self, FieldEnd(left): FieldEnd) -> Read<T> {
        let value = self.take()?;
        require(left.is_none_or(|left| left == self.rest.len()))?;
        Ok(value)
    }

    /// Skips retired fields, and gives the tag that comes next.
    #[inline]
    fn skip_fields_before(&mut self, tag: u8) -> Read<u8> {
        loop {
            let next = *self.rest.first().ok_or(Refusal::Damaged)?;
            if next == END || next >= tag {
                return Ok(next);
            }
            let (_, length): (u8, usize) = self.take()?;
            self.take_bytes(length)?;
        }
    }
}

/// Implements [`Stored`] for a struct that every later release must read.
///
/// `record!(Type { 1 => a, 2 => b = 1; replay c; scratch d } if test)`
///
/// - Tags rise, and are never given to another field.
/// - `b` is left out while it is 1, and is 1 where it is missing. That value is part of the format, and never changes.
///   A new field needs one, for older files.
/// - `c` goes to the replay part, and has its default where that cannot be read. `d` always starts from its default.
/// - A value that fails the test is refused.
macro_rules! record {
    (@write $writer:ident $tag:literal $value:expr) => { $writer.field($tag, $value) };
    (@write $writer:ident $tag:literal $value:expr, $usual:expr) => { $writer.field_unless($tag, $value, $usual) };
    (@read $reader:ident $tag:literal) => { $reader.field($tag) };
    (@read $reader:ident $tag:literal $usual:expr) => { $reader.field_or($tag, $usual) };
    ($name:ident {
        $($tag:literal => $field:ident $(= $usual:expr)?),* $(,)?
        $(; replay $($replay:ident),+)?
        $(; scratch $($scratch:ident),+)?
    } $(if $is_sound:expr)?) => {
        impl $crate::store::Stored for $name {
            fn write(&self, writer: &mut $crate::store::Writer) {
                $($crate::store::record!(@write writer $tag &self.$field $(, $usual)?);)*
                writer.end_record();
                $(writer.replay(|writer| { $(writer.put(&self.$replay);)+ });)?
            }

            fn read(reader: &mut $crate::store::Reader) -> $crate::store::Read<Self> {
                $(let $field = $crate::store::record!(@read reader $tag $($usual)?)?;)*
                reader.end_record()?;
                $($(let $replay = reader.replay(|reader| reader.take())?.unwrap_or_default();)+)?
                let value = Self { $($field,)* $($($replay,)+)? $($($scratch: Default::default(),)+)? };
                $($crate::store::require(Some(&value).is_some_and($is_sound))?;)?
                Ok(value)
            }
        }
    };
}

pub(crate) use record;
