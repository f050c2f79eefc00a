//! Values by id. Unlike `slotmap`'s maps, these are stored with their order and with the ids that they will give out
//! next, which a restored world needs to go on bit for bit.

mod dense;
mod id;

use std::convert::Infallible;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

pub(crate) use dense::DenseArena;
pub(crate) use id::{Id, Key, ids};

use crate::store::{Read, Reader, Stored, Writer, require};

/// It iterates in the order of its ids.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Arena<I, T> {
    /// Each with the generation of its last occupant.
    slots: Vec<(u32, Option<T>)>,
    /// Places in `slots`. The last is filled first.
    free: Vec<u32>,
    id: PhantomData<I>,
}

impl<I, T> Default for Arena<I, T> {
    fn default() -> Self {
        Self { slots: Vec::new(), free: Vec::new(), id: PhantomData }
    }
}

fn place(key: Key) -> usize {
    key.slot.wrapping_sub(1) as usize
}

impl<I: Id, T> Arena<I, T> {
    pub fn insert(&mut self, value: T) -> I {
        let place = self.free.pop().unwrap_or_else(|| {
            self.slots.push((0, None));
            self.slots.len() as u32 - 1
        });
        let slot = &mut self.slots[place as usize];
        *slot = (slot.0 + 1, Some(value));
        I::new(Key { slot: place + 1, generation: slot.0 })
    }

    /// Whether it has never held anything.
    pub fn is_unused(&self) -> bool {
        self.slots.is_empty()
    }

    pub fn remove(&mut self, id: I) -> Option<T> {
        let key = id.key();
        let value = self.slots.get_mut(place(key)).filter(|slot| slot.0 == key.generation)?.1.take()?;
        self.free.extend((key.generation < Key::LAST_GENERATION).then_some(key.slot - 1));
        Some(value)
    }

    #[inline]
    pub fn get(&self, id: I) -> Option<&T> {
        self.slots.get(place(id.key())).filter(|slot| slot.0 == id.key().generation)?.1.as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, id: I) -> Option<&mut T> {
        self.slots.get_mut(place(id.key())).filter(|slot| slot.0 == id.key().generation)?.1.as_mut()
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> + Clone {
        let slots = (1..).zip(&self.slots);
        slots.filter_map(|(slot, &(generation, ref value))| Some((I::new(Key { slot, generation }), value.as_ref()?)))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (I, &mut T)> {
        let slots = (1..).zip(&mut self.slots);
        slots.filter_map(|(slot, &mut (generation, ref mut value))| {
            Some((I::new(Key { slot, generation }), value.as_mut()?))
        })
    }

    pub fn values(&self) -> impl Iterator<Item = &T> + Clone {
        self.iter().map(|(_, value)| value)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.iter_mut().map(|(_, value)| value)
    }

    /// Other values, under the same ids.
    pub fn map<U>(&self, mut change: impl FnMut(&T) -> U) -> Arena<I, U> {
        let Ok(mapped) = self.try_map(|value| Ok::<U, Infallible>(change(value)));
        mapped
    }

    pub fn try_map<U, E>(&self, mut change: impl FnMut(&T) -> Result<U, E>) -> Result<Arena<I, U>, E> {
        let slots = self
            .slots
            .iter()
            .map(|(generation, value)| Ok((*generation, value.as_ref().map(&mut change).transpose()?)));
        Ok(Arena { slots: slots.collect::<Result<_, E>>()?, free: self.free.clone(), id: PhantomData })
    }
}

impl<I: Id, T> Index<I> for Arena<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        self.get(id).expect("the id is live")
    }
}

impl<I: Id, T> IndexMut<I> for Arena<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        self.get_mut(id).expect("the id is live")
    }
}

impl<I, T: Stored> Stored for Arena<I, T> {
    fn write(&self, writer: &mut Writer) {
        writer.put(&self.slots);
        writer.put(&self.free);
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        let arena = Self { slots: reader.take()?, free: reader.take()?, id: PhantomData };
        require(arena.slots.iter().all(|slot| (1..=Key::LAST_GENERATION).contains(&slot.0)))?;
        let mut listed = arena.free.clone();
        listed.sort_unstable();
        let vacant = (0..).zip(&arena.slots).filter(|(_, slot)| slot.1.is_none() && slot.0 < Key::LAST_GENERATION);
        require(vacant.map(|(place, _)| place).eq(listed)).map(|()| arena)
    }
}
