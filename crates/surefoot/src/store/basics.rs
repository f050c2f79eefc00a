//! Numbers, text and collections, in postcard's wire format.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::{Read, Reader, Stored, Writer, require};
use crate::error::Refusal;

/// A number under this is one byte.
const SMALL: u8 = 128;

/// Most numbers are small, and take a short cut. `to_byte` and `from_byte` say what such a byte stands for.
macro_rules! by_postcard {
    ($($type:ty: $to_byte:expr, $from_byte:expr;)+) => {$(
        impl Stored for $type {
            #[inline(always)]
            fn write(&self, writer: &mut Writer) {
                #[inline(never)]
                fn in_full(value: &$type, writer: &mut Writer) {
                    postcard::to_io(value, &mut writer.bytes).expect("a vector takes any bytes");
                }
                match Some(self).and_then($to_byte).filter(|&byte: &u8| byte < SMALL) {
                    Some(byte) => writer.bytes.push(byte),
                    None => in_full(self, writer),
                }
            }

            #[inline(always)]
            fn read(reader: &mut Reader) -> Read<Self> {
                #[inline(never)]
                fn in_full(bytes: &[u8]) -> Read<($type, &[u8])> {
                    postcard::take_from_bytes(bytes).map_err(|_| Refusal::Damaged)
                }
                let small = reader.rest.first().copied().filter(|&byte| byte < SMALL).and_then($from_byte);
                let (value, rest) = small.map_or_else(|| in_full(reader.rest), |value| Ok((value, &reader.rest[1..])))?;
                reader.rest = rest;
                Ok(value)
            }
        }
    )+};
}

by_postcard! {
    bool: |&flag| Some(flag.into()), |byte| (byte <= 1).then_some(byte == 1);
    u16: |&number| number.try_into().ok(), |byte| Some(byte.into());
    u32: |&number| number.try_into().ok(), |byte| Some(byte.into());
    u64: |&number| number.try_into().ok(), |byte| Some(byte.into());
    usize: |&number| number.try_into().ok(), |byte| Some(byte.into());
    i32: |_| None, |_| None;
    String: |_| None, |_| None;
}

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

macro_rules! by_floats {
    ($($type:ty: $count:literal),+) => {$(
        impl Stored for $type {
            #[inline]
            fn write(&self, writer: &mut Writer) {
                writer.put_bytes(self.to_array().map(f32::to_le_bytes).as_flattened());
            }

            #[inline]
            fn read(reader: &mut Reader) -> Read<Self> {
                let (floats, _) = reader.take_bytes($count * size_of::<f32>())?.as_chunks();
                Ok(Self::from_array(std::array::from_fn(|i| f32::from_le_bytes(floats[i]))))
            }
        }
    )+};
}

by_floats!(Vec2: 2, Vec3: 3);

impl Stored for Arc<str> {
    fn write(&self, writer: &mut Writer) {
        writer.put(&self.to_string());
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        reader.take::<String>().map(Self::from)
    }
}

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
            #[inline]
            fn write(&self, writer: &mut Writer) {
                $(writer.put(&self.$place);)+
            }

            #[inline]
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

impl<T: Stored> Stored for Box<T> {
    fn write(&self, writer: &mut Writer) {
        writer.put::<T>(self);
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        reader.take().map(Self::new)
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
