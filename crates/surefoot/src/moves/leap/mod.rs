//! Jumps and drops.

mod areas;
mod design;
mod detour;
mod finder;
mod flight;
mod ledges;
mod perform;

pub(crate) use design::Leaper;
pub(crate) use finder::{LinkFinder, are_sought};
pub(crate) use flight::{Phase, flight_time};
