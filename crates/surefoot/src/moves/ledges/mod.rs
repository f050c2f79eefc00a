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

/// How far from a ledge the search reads the ground, for links of `length` with `run` metres before and after.
pub(super) fn margin(mesh: &crate::navmesh::NavMesh, length: f32, run: f32) -> f32 {
    detour::longest_rival(mesh, length).max(length + run) + pairing::LONGEST * mesh.metrics.radius
}
