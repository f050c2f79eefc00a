//! Ladders.

mod bars;
mod landings;
mod perform;
pub(crate) mod stick;

pub(crate) use bars::{detect_ladders, have_same_bars};
pub(crate) use landings::attach_ladder;
pub(super) use landings::landing_reach;
