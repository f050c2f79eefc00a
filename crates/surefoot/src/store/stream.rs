//! The writer and the reader, and the two parts that they keep apart.

use std::mem::{replace, swap};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use twox_hash::XxHash3_64;

use super::shared::Object;
use super::{Catalogue, Read, Stored, require};
use crate::error::Refusal;

#[derive(Default)]
pub(crate) struct Writer {
    pub(super) bytes: Vec<u8>,
    /// The replay part so far, while `bytes` is the durable part.
    replay: Option<Vec<u8>>,
    /// What the reader will have already.
    pub(super) known: Vec<Arc<Catalogue>>,
    /// The number of each shared object so far, by its address.
    pub(super) written: FxHashMap<usize, u32>,
}

impl Writer {
    #[inline]
    pub fn put<T: Stored>(&mut self, value: &T) {
        value.write(self);
    }

    /// As a `Vec` is stored.
    pub fn put_all<'a, T: Stored + 'a>(&mut self, items: impl ExactSizeIterator<Item = &'a T>) {
        self.put(&items.len());
        items.for_each(|item| self.put(item));
    }

    #[inline]
    pub fn put_bytes(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    /// Writes a durable part with its length, and gives the replay part that goes with it.
    pub fn durable(&mut self, write: impl FnOnce(&mut Self)) -> Vec<u8> {
        self.replay = Some(Vec::with_capacity(self.bytes.capacity()));
        self.with_length(write);
        self.replay.take().unwrap_or_default()
    }

    #[inline]
    pub fn is_durable(&self) -> bool {
        self.replay.is_some()
    }

    /// Writes what only this release will read.
    #[inline]
    pub fn replay(&mut self, write: impl FnOnce(&mut Self)) {
        let mut other = self.replay.take();
        other.iter_mut().for_each(|other| swap(other, &mut self.bytes));
        write(self);
        other.iter_mut().for_each(|other| swap(other, &mut self.bytes));
        self.replay = other;
    }

    #[inline]
    pub(super) fn with_length(&mut self, write: impl FnOnce(&mut Self)) {
        /// The longest length that takes one byte.
        const SHORT: usize = 127;
        /// The most bytes that a length takes.
        const LONGEST: usize = 10;
        let start = self.bytes.len();
        self.bytes.push(0);
        write(self);
        let length = self.bytes.len() - start - 1;
        if length <= SHORT {
            self.bytes[start] = length as u8;
        } else {
            let mut buffer = [0; LONGEST];
            let digits = postcard::to_slice(&length, &mut buffer).expect("the buffer holds any length");
            self.bytes.splice(start..=start, digits.iter().copied());
        }
    }
}

/// What a reader is in the middle of.
pub(super) enum Part<'a> {
    Positional,
    /// With what is left of the replay part, if this release can read that.
    Durable(Option<&'a [u8]>),
}

pub(crate) struct Reader<'a> {
    pub(super) rest: &'a [u8],
    pub(super) part: Part<'a>,
    pub(super) known: Vec<Arc<Catalogue>>,
    /// The shared objects so far.
    pub(super) objects: Vec<Object>,
    /// What has been built from the bytes, in triangles. A few bytes can place a large shape once more.
    pub built: usize,
    /// What the bytes only name, and the one who reads them has: the chunks of a streamed level.
    pub at_hand: Option<Object>,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, part: Part::Positional, known: Vec::new(), objects: Vec::new(), built: 0, at_hand: None }
    }

    pub fn durable(bytes: &'a [u8], replay: Option<&'a [u8]>) -> Self {
        Self { part: Part::Durable(replay), ..Self::new(bytes) }
    }

    #[inline]
    pub fn take<T: Stored>(&mut self) -> Read<T> {
        T::read(self)
    }

    #[inline]
    pub(super) fn take_bytes(&mut self, count: usize) -> Read<&'a [u8]> {
        self.rest.split_off(..count).ok_or(Refusal::Damaged)
    }

    /// The bytes of what [`Writer::durable`] wrote.
    pub fn take_durable(&mut self) -> Read<&'a [u8]> {
        let length = self.take()?;
        self.take_bytes(length)
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// Reads what [`Writer::replay`] wrote. `None` if that was another release's writer.
    #[inline]
    pub fn replay<T>(&mut self, read: impl FnOnce(&mut Self) -> Read<T>) -> Read<Option<T>> {
        let durable = match self.part {
            Part::Durable(None) => return Ok(None),
            Part::Durable(Some(replay)) => Some(replace(&mut self.rest, replay)),
            Part::Positional => None,
        };
        self.part = Part::Positional;
        let value = read(self)?;
        if let Some(durable) = durable {
            self.part = Part::Durable(Some(replace(&mut self.rest, durable)));
        }
        Ok(Some(value))
    }

    /// Refuses bytes that are left over.
    pub fn finish(&self) -> Read<()> {
        require(self.rest.is_empty())
    }
}

/// A hash of what `write` writes.
pub(crate) fn digest(write: impl FnOnce(&mut Writer)) -> u64 {
    let mut writer = Writer::default();
    write(&mut writer);
    XxHash3_64::oneshot(&writer.bytes)
}
