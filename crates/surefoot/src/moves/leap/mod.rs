//! Jumps and drops.

mod areas;
mod clearance;
mod design;
mod finder;
mod flight;
mod perform;

pub(crate) use design::Leaper;
pub(crate) use flight::{flight_time, is_checked};
pub(crate) use perform::Flight;
