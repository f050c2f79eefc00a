//! Large things behind an `Arc` are stored once, and not at all if the reader has them. So a snapshot holds only the
//! solids and tiles that have changed.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::{Read, Reader, Stored, Writer};
use crate::error::Refusal;

pub(crate) type Object = Arc<dyn Any + Send + Sync>;

/// What comes first: the object itself follows, or the number of an earlier one, or its number in a catalogue.
const INLINE: usize = 0;
const EARLIER: usize = 1;
const FIRST_CATALOGUE: usize = 2;

pub(crate) trait Shared: Stored + Any + Send + Sync {}

fn address<T>(object: &Arc<T>) -> usize {
    Arc::as_ptr(object).addr()
}

impl<T: Shared> Stored for Arc<T> {
    fn write(&self, writer: &mut Writer) {
        let lists = (FIRST_CATALOGUE..).zip(writer.known.iter().map(|catalogue| &catalogue.numbers));
        let reference = lists
            .chain([(EARLIER, &writer.written)])
            .find_map(|(list, numbers)| Some((list, *numbers.get(&address(self))?)));
        if let Some(reference) = reference {
            return writer.put(&reference);
        }
        writer.put(&INLINE);
        writer.put::<T>(self);
        writer.written.insert(address(self), writer.written.len() as u32);
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        let list = reader.take()?;
        if list == INLINE {
            let object = Self::new(reader.take()?);
            reader.objects.push(object.clone());
            return Ok(object);
        }
        let number: usize = reader.take()?;
        let object = match list {
            EARLIER => reader.objects.get(number),
            _ => reader.known.get(list - FIRST_CATALOGUE).and_then(|catalogue| catalogue.objects.get(number)),
        };
        object.and_then(|object| Arc::clone(object).downcast().ok()).ok_or(Refusal::Damaged)
    }
}

/// The shared objects of something that writer and reader both have, numbered alike for both.
#[derive(Debug, Default)]
pub(crate) struct Catalogue {
    objects: Vec<Object>,
    /// By address.
    numbers: FxHashMap<usize, u32>,
}

impl Catalogue {
    pub fn add<T: Shared>(&mut self, object: &Arc<T>) {
        self.numbers.entry(address(object)).or_insert(self.objects.len() as u32);
        self.objects.push(object.clone());
    }
}

/// Something whose parts a snapshot may refer to.
pub(crate) trait Root: Shared {
    /// Those with one identity must list equal parts, in the same order.
    fn identity(&self) -> u64;

    fn list_parts(&self, catalogue: &mut Catalogue);
}

/// A root with its identity and its catalogue, which are worked out when they are first needed.
#[derive(Debug)]
pub(crate) struct Known<T> {
    pub root: Arc<T>,
    index: OnceLock<(u64, Arc<Catalogue>)>,
}

impl<T: Root> Known<T> {
    pub fn new(root: &Arc<T>) -> Arc<Self> {
        Arc::new(Self { root: Arc::clone(root), index: OnceLock::new() })
    }

    pub fn identity(&self) -> u64 {
        self.index().0
    }

    fn index(&self) -> &(u64, Arc<Catalogue>) {
        self.index.get_or_init(|| {
            let mut catalogue = Catalogue::default();
            catalogue.add(&self.root);
            self.root.list_parts(&mut catalogue);
            (self.root.identity(), Arc::new(catalogue))
        })
    }
}

impl Writer {
    /// From here on, refers to what `known` has. The reader must do the same at the same place.
    pub fn refer_to<T: Root>(&mut self, known: &Known<T>) {
        self.known.push(Arc::clone(&known.index().1));
    }
}

impl Reader<'_> {
    pub fn refer_to<T: Root>(&mut self, known: &Known<T>) {
        self.known.push(Arc::clone(&known.index().1));
    }
}
