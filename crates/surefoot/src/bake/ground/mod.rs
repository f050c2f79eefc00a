//! Bakes the ground of one tile, with exact outlines and no grid.
//!
//! Each walkable triangle is carved by what stands near it, grown by the body's radius. The convex pieces that are
//! left are sorted into sheets that do not overlap themselves. Each sheet is fused into outlines, and those are cut
//! into convex polygons.

mod areas;
mod assemble;
mod blocker;
mod carve;
mod convex;
mod coverage;
mod detail;
mod floor;
mod fragments;
mod fuse;
mod input;
mod lift;
mod partition;
mod postures;
mod profile;
mod rims;
mod rules;
mod sheets;

pub(crate) use rules::Rules;

use crate::level::Level;
use crate::navmesh::{Square, Tile};
use crate::work;

/// The work of fusing and assembling, for each piece.
const PIECE_WORK: usize = 220;
/// The work of opening portals, within a tile and then to the tiles beside it, for each polygon.
const POLYGON_WORK: usize = 250;

/// Holds the buffers of every stage, to reuse from tile to tile.
#[derive(Default)]
pub(super) struct TileBaker {
    input: input::TileInput,
    rims: rims::Rims,
    carver: carve::Carver,
    fuser: fuse::Fuser,
    partitioner: partition::Partitioner,
}

impl TileBaker {
    pub async fn bake(&mut self, level: &Level, rules: &Rules, square: Square) -> Tile {
        let Self { input, rims, carver, fuser, partitioner } = self;
        input.gather(level, rules, square).await;
        if input.faces.is_empty() {
            return Tile::default();
        }
        rims.find(input, rules).await;
        carver.carve(input, rims, rules).await;
        if let Some(crouched) = rules.crouched() {
            rims.find(input, &crouched).await;
            carver.carve_low(input, rims, &crouched, rules).await;
        }
        let ground = carver.ground();
        postures::part_deep_ground(ground, level, input, rules);
        let mut assembly = assemble::Assembly::new(level, rules, input, ground.next_line);
        for sheet in sheets::sort(ground, input, rules).await {
            work::reserve(PIECE_WORK * sheet.pieces.len()).await;
            for shape in fuser.fuse(ground, &sheet) {
                assembly.add(partitioner.partition(&shape), ground, &sheet);
            }
        }
        work::reserve(POLYGON_WORK * assembly.polygon_count()).await;
        assembly.finish()
    }
}
