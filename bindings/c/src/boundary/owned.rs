//! The handles of what lives beside a world.

use std::sync::{Mutex, MutexGuard};

use surefoot::{ChunkLoader, Mover};

use super::handle::broken;
use super::{Outcome, required};

pub struct SurefootMoverData(Mutex<Mover>);

/// A capsule that walks, slides, falls and jumps through a world's level: a character controller. Agents do not meet
/// it.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct SurefootMover(*mut SurefootMoverData);

pub struct SurefootLoaderData(Mutex<ChunkLoader>);

/// Keeps the chunks round chosen agents or markers loaded, and no others. You do the reading.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct SurefootLoader(*mut SurefootLoaderData);

macro_rules! handle {
    ($name:literal: $handle:ident($data:ident($value:ty))) => {
        impl $handle {
            pub fn new(value: $value) -> Self {
                Self(Box::into_raw(Box::new($data(Mutex::new(value)))))
            }

            /// Where a call takes a world too, it locks that first.
            pub fn lock(&self) -> Outcome<MutexGuard<'_, $value>> {
                // SAFETY: only `new` makes a handle, and C does not use one that it has destroyed.
                required($name, unsafe { self.0.as_ref() })?.0.lock().map_err(broken)
            }

            /// # Safety
            /// Nothing uses it afterwards.
            pub unsafe fn free(self) {
                if !self.0.is_null() {
                    // SAFETY: it came from `Box::into_raw`, and C gives it up.
                    drop(unsafe { Box::from_raw(self.0) });
                }
            }
        }
    };
}

handle!("mover": SurefootMover(SurefootMoverData(Mover)));
handle!("loader": SurefootLoader(SurefootLoaderData(ChunkLoader)));
