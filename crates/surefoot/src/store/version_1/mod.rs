//! Opens version 1 of both formats, by rewriting its bytes as a durable part.
//!
//! That version lists every field by position. [`layouts`] says what those were, and under which tag each is kept
//! now. Nothing here names a type of the library, so those may change.

mod layouts;

use super::record::END;
use super::{Read, Reader, Writer};
use crate::error::Refusal;

/// The durable part of a snapshot.
pub(crate) fn snapshot(contents: &[u8]) -> Read<Vec<u8>> {
    rewrite(&layouts::SNAPSHOT, contents)
}

/// The header of a navmesh. Its ground is of no use to a later bake.
pub(crate) fn navmesh_header(contents: &[u8]) -> Read<Vec<u8>> {
    rewrite(&layouts::NAVMESH_HEADER, contents)
}

/// How a value lies in version 1.
enum Layout {
    /// This many bytes.
    Bytes(usize),
    /// A whole number of varying length.
    Number,
    Optional(&'static Layout),
    /// A count, and that many items.
    List(&'static Layout),
    Tuple(&'static [Layout]),
    /// A byte that picks one of these.
    Enum(&'static [Layout]),
    /// The same, where each variant now has the number that stands with it.
    Renumbered(&'static [(u8, Layout)]),
    /// The value itself, or a reference to an equal one.
    Shared(&'static Layout),
    Record(&'static [OldField]),
    /// It is read, and not written.
    Dropped(&'static Layout),
}

/// What becomes of a field of a struct.
enum OldField {
    /// It is kept under this tag.
    Keep(u8, Layout),
    Skip(Layout),
    /// It is a struct, whose fields join those of the record that holds it.
    Merge(&'static [OldField]),
}

fn rewrite(layout: &Layout, contents: &[u8]) -> Read<Vec<u8>> {
    let mut writer = Writer::default();
    layout.copy(&mut Reader::new(contents), &mut writer).map(|()| writer.bytes)
}

impl Layout {
    fn copy(&self, old: &mut Reader, new: &mut Writer) -> Read<()> {
        match *self {
            Self::Bytes(count) => new.put_bytes(old.take_bytes(count)?),
            Self::Number => _ = copy_number(old, new)?,
            Self::Optional(value) => Self::copy_variant(&[&Self::Bytes(0), value], old, new)?,
            Self::List(item) => (0..copy_number(old, new)?).try_for_each(|_| item.copy(old, new))?,
            Self::Tuple(items) => items.iter().try_for_each(|item| item.copy(old, new))?,
            Self::Enum(variants) => Self::copy_variant(&Vec::from_iter(variants), old, new)?,
            Self::Renumbered(variants) => {
                let (number, variant) = variants.get(usize::from(old.take::<u8>()?)).ok_or(Refusal::Damaged)?;
                new.put(number);
                variant.copy(old, new)?;
            }
            Self::Shared(value) => if copy_number(old, new)? == 0 { value } else { &Self::Number }.copy(old, new)?,
            Self::Record(fields) => {
                let mut kept = Vec::new();
                OldField::collect(fields, old, &mut kept)?;
                kept.sort_by_key(|&(tag, _)| tag);
                for (tag, bytes) in kept {
                    new.put(&(tag, bytes.len()));
                    new.put_bytes(&bytes);
                }
                new.put(&END);
            }
            Self::Dropped(value) => value.copy(old, &mut Writer::default())?,
        }
        Ok(())
    }

    fn copy_variant(variants: &[&Self], old: &mut Reader, new: &mut Writer) -> Read<()> {
        let number: u8 = old.take()?;
        new.put(&number);
        variants.get(usize::from(number)).ok_or(Refusal::Damaged)?.copy(old, new)
    }
}

impl OldField {
    fn collect(fields: &[Self], old: &mut Reader, kept: &mut Vec<(u8, Vec<u8>)>) -> Read<()> {
        for field in fields {
            let mut value = Writer::default();
            match field {
                Self::Keep(tag, layout) => layout.copy(old, &mut value).map(|()| kept.push((*tag, value.bytes)))?,
                Self::Skip(layout) => layout.copy(old, &mut value)?,
                Self::Merge(inner) => Self::collect(inner, old, kept)?,
            }
        }
        Ok(())
    }
}

fn copy_number(old: &mut Reader, new: &mut Writer) -> Read<u64> {
    old.take().inspect(|number| new.put(number))
}
