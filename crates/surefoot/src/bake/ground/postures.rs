//! Tells apart the ground on which a body is upright, crouched, afloat or out of its depth.
//!
//! Each piece knows its own stance. Polygons are fused from all of them, and then cut along the outline of each stance.

use glam::{Vec3, Vec3Swizzles};

use super::Rules;
use super::areas::{AreaPart, split_by_coverage};
use super::carve::{Ground, Piece};
use super::convex::{self, Cutter, Fit, Line, Vertex};
use super::coverage::Underfoot;
use super::floor::Floor;
use super::input::TileInput;
use super::rules::FLUSH;
use crate::geometry::{Bounds, flat};
use crate::level::{Area, Level, Water};
use crate::navmesh::{CROUCH, DEEP_WATER, SWIM};
use crate::work;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Stance {
    Upright,
    /// Such a piece also covers the ground of its floor on which the body could stand upright.
    Crouched,
    Afloat,
    /// Under water that is too deep for a body that cannot swim.
    Sunk,
}

impl Stance {
    /// On a face that is carved by `rules`, before the depth of the water over it is known.
    pub fn on(face: u32, input: &TileInput, rules: &Rules) -> Self {
        match () {
            () if face as usize >= input.first_swim_plane => Self::Afloat,
            () if rules.metrics.is_crouched() => Self::Crouched,
            () => Self::Upright,
        }
    }
}

/// Whether anything near a `crouched` body's floor could keep the `upright` one off it, and not that one too.
pub(super) fn may_be_low(crouched: &Floor, input: &TileInput, upright: &Rules) -> bool {
    let floor = Floor::new(crouched.plane, crouched.bounds, crouched.slack, crouched.strip, upright);
    let (lowest, [_, highest]) = (crouched.rules.metrics.hip, floor.heights());
    work::count(30);
    input.tree.any_overlapping(&floor.surroundings(&floor.bounds, upright.reach(), [lowest, highest]), |index| {
        let face = &input.faces[index];
        floor
            .neighbour(index, face)
            .is_some_and(|near| near.highest > lowest && (!face.is_upright || near.lowest > lowest))
    })
}

/// Cuts the pieces along the depth at which the body floats. A swimmer has no use for what is deeper.
pub(super) fn part_deep_ground(ground: &mut Ground, level: &Level, input: &TileInput, rules: &Rules) {
    let (body, column) = (&rules.metrics, input.square.column(0.0));
    let mut waters = Vec::from_iter(level.waters_in(&column).filter(|water| water.plane(body.draught).is_some()));
    // The order of the cuts must not depend on how the level was put together.
    waters.sort_by_key(|water| water.outline(water.surface()).map(|corner| corner.to_array().map(f32::to_bits)));
    let mut cutter = Cutter::default();
    for water in waters {
        work::count(10 * ground.pieces.len());
        for piece in std::mem::take(&mut ground.pieces) {
            let lines = deep_part(&piece, water, body.draught, input.origin).filter(|_| piece.stance != Stance::Sunk);
            let Some(lines) = lines.filter(|lines| cutter.intersect(ground.corners_of(&piece), lines.iter().copied()))
            else {
                ground.pieces.push(piece);
                continue;
            };
            cutter.load(ground.corners_of(&piece));
            for line in lines {
                if convex::fit(&cutter.corners, &line) == Fit::Astride {
                    let (line, mut shallow) = (Line { id: ground.new_line(), ..line }, Vec::new());
                    convex::push_inside(&cutter.corners, &line.opposite(), &mut shallow);
                    ground.add(&shallow, &piece);
                    cutter.keep(&line);
                }
            }
            if body.swim_speed == 0.0 && piece.stance == Stance::Upright {
                ground.add(&cutter.corners, &Piece { stance: Stance::Sunk, ..piece });
            }
        }
    }
}

/// The lines within which a piece is in `water`, and more than `draught` under its surface.
fn deep_part(piece: &Piece, water: &Water, draught: f32, origin: Vec3) -> Option<Vec<Line>> {
    let (bottom, top) = (water.bounds.min.y - Area::REACH, water.surface() - draught - FLUSH);
    if piece.bounds.min.y >= top || piece.bounds.max.y < bottom {
        return None;
    }
    let outline = water.outline(0.0).map(|corner| (corner - origin).xz());
    let mut lines = Vec::from_iter(flat::ring(&outline).map(|(a, b)| Line::left_of(a, b, 0)));
    let (uphill, grade) = piece.plane.gradient.as_dvec2().normalize_and_length();
    let under = |y: f32| Line { normal: uphill, offset: f64::from(y - piece.plane.height) / grade, id: 0 };
    lines.extend((piece.bounds.max.y > top).then(|| under(top)));
    lines.extend((piece.bounds.min.y < bottom).then(|| under(bottom).opposite()));
    Some(lines)
}

/// Splits a polygon into convex parts, each with the name of its stance.
pub(super) fn split(polygon: Vec<Vertex>, underfoot: &Underfoot, next_line: &mut u32) -> Vec<AreaPart> {
    let mut parts = vec![(polygon, Vec::new())];
    for (stance, name) in [(Stance::Crouched, CROUCH), (Stance::Afloat, SWIM), (Stance::Sunk, DEEP_WATER)] {
        if underfoot.pieces.iter().any(|piece| piece.stance == stance) {
            let overrules = |piece: &Piece| stance == Stance::Crouched && piece.stance != stance;
            let coverage = underfoot.coverage_by(|piece| piece.stance == stance, overrules);
            parts = split_by_coverage(parts, &name.into(), &coverage, next_line);
        }
    }
    parts
}

/// Of the `pieces` under a part, those that give the height of the feet there.
pub(super) fn bearing<'a>((_, names): &AreaPart, mut pieces: Vec<&'a Piece>) -> Vec<&'a Piece> {
    let is_crouched = |piece: &&Piece| piece.stance == Stance::Crouched;
    if !names.iter().any(|name| &**name == CROUCH) && !pieces.iter().all(is_crouched) {
        pieces.retain(|piece| !is_crouched(piece));
    }
    pieces
}

/// Whether these pieces are of a swim plane that runs on under the shore, with a body's chest at `chest`.
pub(super) fn is_under_terrain(pieces: &[&Piece], level: &Level, chest: Vec3) -> bool {
    let (solid_index, mut is_covered) = (level.solid_index(), false);
    if pieces.iter().all(|piece| piece.stance == Stance::Afloat) && solid_index.floor_under(chest).is_none() {
        let above = Bounds { min: chest, max: chest.with_y(f32::MAX) };
        solid_index.terrain_in(&above, |floor| is_covered |= floor.height_at(chest.xz()).is_some_and(|y| y > chest.y));
    }
    is_covered
}
