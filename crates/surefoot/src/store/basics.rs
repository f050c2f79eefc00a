//! Numbers, text and collections, in postcard's wire format.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::{Read, Reader, Stored, Writer, require};
use crate::error::Refusal;

macro_rules! by_postcard {
    ($($type:ty),+) => {$(
        impl Stored for $type {
            #[inline]
            fn write(&self, writer: &mut Writer) {
                postcard::to_io(self, &mut writer.bytes).expect("a vector takes any bytes");
            }

            #[inline]
            fn read(reader: &mut Reader) -> Read<Self> {
                let (value, rest) = postcard::take_from_bytes(reader.rest).map_err(|_| Refusal::Damaged)?;
                reader.rest = rest;
                Ok(value)
            }
        }
    )+};
}

by_postcard!(bool, u16, u32, u64, usize, i32, String);

/// Most of a snapshot is these. They are their own bytes in that format too, and copying them is much quicker.
macro_rules! by_bytes {
    ($($type:ty),+) => {$(
        impl Stored for $type {
            #[inline]
            fn write(&self, writer: &mut Writer) {
                writer.put_bytes(&self.to_le_bytes());
            }

            #[inline]
            fn read(reader: &mut Reader) -> Read<Self> {
                let (bytes, rest) = reader.rest.split_first_chunk().ok_or(Refusal::Damaged)?;
                reader.rest = rest;
                Ok(Self::from_le_bytes(*bytes))
            }
        }
    )+};
}

by_bytes!(u8, f32, f64);

macro_rules! by_way_of {
    ($($type:ty: $plain:ty = $flatten:expr),+) => {$(
        impl Stored for $type {
            #[inline]
            fn write(&self, writer: &mut Writer) {
                writer.put::<$plain>(&$flatten(self));
            }

            #[inline]
            fn read(reader: &mut Reader) -> Read<Self> {
                reader.take::<$plain>().map(Self::from)
            }
        }
    )+};
}

by_way_of!(Vec2: [f32; 2] = Vec2::to_array, Vec3: [f32; 3] = Vec3::to_array, Arc<str>: String = ToString::to_string);

impl<T: Stored + Copy + Default, const N: usize> Stored for [T; N] {
    #[inline]
    fn write(&self, writer: &mut Writer) {
        self.iter().for_each(|item| writer.put(item));
    }

    #[inline]
    fn read(reader: &mut Reader) -> Read<Self> {
        let mut items = [T::default(); N];
        for item in &mut items {
            *item = reader.take()?;
        }
        Ok(items)
    }
}

macro_rules! tuple {
    ($($place:tt: $type:ident),+) => {
        impl<$($type: Stored),+> Stored for ($($type,)+) {
            fn write(&self, writer: &mut Writer) {
                $(writer.put(&self.$place);)+
            }

            fn read(reader: &mut Reader) -> Read<Self> {
                Ok(($(reader.take::<$type>()?,)+))
            }
        }
    };
}

tuple!(0: A, 1: B);
tuple!(0: A, 1: B, 2: C);

impl<T: Stored> Stored for Option<T> {
    fn write(&self, writer: &mut Writer) {
        writer.put(&self.is_some());
        self.iter().for_each(|value| writer.put(value));
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        reader.take::<bool>()?.then(|| reader.take()).transpose()
    }
}

impl<T: Stored + Ord> Stored for Range<T> {
    fn write(&self, writer: &mut Writer) {
        writer.put(&self.start);
        writer.put(&self.end);
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        let (start, end) = reader.take()?;
        require(start <= end).map(|()| start..end)
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn write(&self, writer: &mut Writer) {
        writer.put_all(self.iter());
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        let count: usize = reader.take()?;
        // A count is believed only as far as there are bytes for it.
        let mut items = Self::with_capacity(count.min(reader.rest.len() / size_of::<T>()));
        for _ in 0..count {
            items.push(reader.take()?);
        }
        items.shrink_to_fit();
        Ok(items)
    }
}

macro_rules! as_vec {
    ($($type:ty),+) => {$(
        impl<T: Stored> Stored for $type {
            fn write(&self, writer: &mut Writer) {
                writer.put_all(self.iter());
            }

            fn read(reader: &mut Reader) -> Read<Self> {
                reader.take::<Vec<T>>().map(Self::from)
            }
        }
    )+};
}

as_vec!(Box<[T]>, VecDeque<T>);

impl<K: Stored + Ord, V: Stored> Stored for BTreeMap<K, V> {
    fn write(&self, writer: &mut Writer) {
        writer.put(&self.len());
        for (key, value) in self {
            writer.put(key);
            writer.put(value);
        }
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        reader.take::<Vec<(K, V)>>().map(Self::from_iter)
    }
}
