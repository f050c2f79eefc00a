//! Ladders.

pub(crate) mod bars;
pub(crate) mod landings;
