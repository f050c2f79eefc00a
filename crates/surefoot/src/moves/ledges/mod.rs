//! What the searches for leaps and for mantles share: the ledges of a tile, the ground in front of them, the ways that
//! are known already, and what an earlier bake has found.

mod detour;
mod findings;
mod openings;
mod pairing;

pub(super) use detour::Detours;
pub(super) use findings::Findings;
pub(super) use openings::Scope;
pub(super) use pairing::{Ledge, Pairing, beside, find};
