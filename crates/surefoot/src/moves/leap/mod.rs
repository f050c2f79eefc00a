//! Jumps and drops.

mod areas;
mod clearance;
mod design;
mod detour;
mod finder;
mod findings;
mod flight;
mod ledges;
mod perform;

pub(crate) use design::Leaper;
pub(crate) use finder::{LinkFinder, are_sought};
pub(crate) use flight::flight_time;
pub(crate) use perform::Flight;
