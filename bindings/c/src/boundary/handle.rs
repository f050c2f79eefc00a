//! The opaque handle, and all that is owned through it.

use std::collections::HashMap;
use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::sync::{Mutex, PoisonError, RwLock};

use surefoot::{ChunkIndex, Level, Progress, World};

use super::failure::Failure;
use super::{Outcome, SurefootResult, attempt, give, required};

pub struct SurefootWorldData {
    world: RwLock<World>,
    labels: Labels,
    /// Outside the lock, so that it can be read during a bake.
    progress: Progress,
    index: Option<ChunkIndex>,
}

/// A level with characters in it. Any thread may use it: calls that only read run side by side, and the others wait.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct SurefootWorld(*mut SurefootWorldData);

/// The labels that C has been given pointers to.
#[derive(Default)]
pub struct Labels(Mutex<HashMap<String, CString>>);

impl Labels {
    /// The same pointer for the same label, for as long as the world lives.
    pub fn pointer_to(&self, label: &str) -> *const c_char {
        if label.is_empty() {
            return c"".as_ptr();
        }
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !known.contains_key(label) {
            known.insert(label.to_owned(), CString::new(label).unwrap_or_default());
        }
        known[label].as_ptr()
    }
}

impl SurefootWorld {
    /// With an index, its level is streamed.
    pub fn new(index: Option<ChunkIndex>) -> Self {
        let world = RwLock::new(World::new(index.as_ref().map_or_else(Level::new, Level::streamed)));
        let data = SurefootWorldData { world, labels: Labels::default(), progress: Progress::default(), index };
        Self(Box::into_raw(Box::new(data)))
    }

    pub fn progress(&self) -> Outcome<&Progress> {
        Ok(&self.data()?.progress)
    }

    pub fn index(&self) -> Outcome<&ChunkIndex> {
        self.data()?.index.as_ref().ok_or_else(|| SurefootResult::InvalidValue.because("the world is not streamed"))
    }

    fn data(&self) -> Outcome<&SurefootWorldData> {
        // SAFETY: only `new` makes a handle, and C does not use one that it has destroyed.
        required("world", unsafe { self.0.as_ref() })
    }

    pub fn read(self, call: impl FnOnce(&World) -> Outcome) -> SurefootResult {
        self.read_with_labels(|world, _| call(world))
    }

    pub fn read_with_labels(self, call: impl FnOnce(&World, &Labels) -> Outcome) -> SurefootResult {
        attempt(|| {
            let data = self.data()?;
            call(&*data.world.read().map_err(broken)?, &data.labels)
        })
    }

    pub fn change(self, call: impl FnOnce(&mut World) -> Outcome) -> SurefootResult {
        attempt(|| call(&mut *self.data()?.world.write().map_err(broken)?))
    }
}

pub(super) fn broken<Guard>(_: PoisonError<Guard>) -> Failure {
    SurefootResult::Internal.because("an earlier bug in Surefoot has left this half changed")
}

/// Makes a world with an empty level. Build the level, then add bodies, then spawn.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_world_create(world: Option<&mut MaybeUninit<SurefootWorld>>) -> SurefootResult {
    attempt(|| give("world", world, || Ok(SurefootWorld::new(None))))
}

/// Frees a world, which no thread may be using. `world` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world_destroy(world: SurefootWorld) {
    if !world.0.is_null() {
        // SAFETY: it came from `Box::into_raw`, and C gives it up.
        drop(unsafe { Box::from_raw(world.0) });
    }
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::super::failure::surefoot_last_error;
    use super::*;

    #[test]
    fn a_panic_becomes_an_error_and_closes_a_world_that_it_was_changing() {
        let mut world = MaybeUninit::uninit();
        assert_eq!(surefoot_world_create(Some(&mut world)), SurefootResult::Ok);
        let world = unsafe { world.assume_init() };

        assert_eq!(world.read(|_| panic!("in a query")), SurefootResult::Internal);
        assert_eq!(unsafe { CStr::from_ptr(surefoot_last_error()) }, c"a bug in Surefoot: in a query");
        assert_eq!(world.change(|_| Ok(())), SurefootResult::Ok);

        assert_eq!(world.change(|_| panic!("in a step")), SurefootResult::Internal);
        assert_eq!(world.read(|_| Ok(())), SurefootResult::Internal);
        assert_eq!(world.change(|_| Ok(())), SurefootResult::Internal);
        unsafe { surefoot_world_destroy(world) };
    }
}
