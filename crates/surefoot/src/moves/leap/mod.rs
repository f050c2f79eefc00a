//! Jumps and drops.

mod design;
mod detour;
mod finder;
mod ledges;

pub(crate) use design::{Leaper, TOP_SHARE};
pub(crate) use finder::{LinkFinder, are_sought};
