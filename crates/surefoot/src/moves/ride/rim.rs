//! The places on the edge of a deck from which a body may get off.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::geometry::flat;
use crate::navmesh::{NavMesh, Spot};

/// In radii: between two bodies side by side, and from a place to the edge of the navmesh.
pub(super) const ABREAST: f32 = 2.3;
pub(super) const INSET: f32 = 0.2;
/// Bounds the work on a large deck, whose places then lie further apart.
const MAX_PLACES: f32 = 256.0;

#[derive(Clone, Copy)]
pub(super) struct RimPlace {
    pub spot: Spot,
    /// Of unit length.
    pub outward: Vec2,
}

pub(super) fn places(deck: &NavMesh) -> Vec<RimPlace> {
    let (body, edges) = (&deck.metrics, straight_edges(deck));
    let spacing = (ABREAST * body.radius).max(edges.iter().map(|[a, b]| a.distance(*b)).sum::<f32>() / MAX_PLACES);
    let mut places: Vec<RimPlace> = Vec::new();
    for [start, end] in edges {
        let ((along, length), middle) = ((end - start).normalize_and_length(), start.midpoint(end));
        let (outward, gaps) = (-along.xz().normalize_or_zero().perp(), (length / spacing).floor());
        let (waist, out) = (Vec3::Y * body.storey_gap(), flat::at_height(outward, 0.0));
        for index in 0..=gaps as u32 {
            let point = middle + along * spacing * (index as f32 - gaps / 2.0) - out * INSET * body.radius;
            let is_known = |known: &RimPlace| {
                known.spot.position.distance(point) < spacing / 2.0 && known.outward.dot(outward) > 0.5
            };
            let beyond = point + out * (body.ledge_margin + 2.0 * body.radius);
            if !places.iter().any(is_known) && !deck.level.solid_index().is_blocked(point + waist, beyond + waist) {
                places.extend(deck.nearest(point, body.storey_gap(), |_| true).map(|spot| RimPlace { spot, outward }));
            }
        }
    }
    places
}

/// The edges where the deck ends, with those in one line joined. The deck is on their left.
fn straight_edges(deck: &NavMesh) -> Vec<[Vec3; 2]> {
    /// In metres.
    const SAME: f32 = 0.01;
    let mut edges: Vec<[Vec3; 2]> = Vec::new();
    for id in deck.polygon_ids() {
        for (edge, next) in flat::ring(deck.edges(id)).filter(|&(edge, _)| deck.passage(id, edge).is_none()) {
            let mut new = [edge.start, next.start].map(|corner| deck.spot(id, corner).position);
            let joined = |[a, b]: [Vec3; 2], [c, d]: [Vec3; 2]| {
                let off_line = flat::nearest_on_segment(b.xz(), a.xz(), d.xz()).distance(b.xz());
                (b.distance(c) < SAME && off_line < SAME).then_some([a, d])
            };
            let partner = |edges: &[[Vec3; 2]], new| {
                edges.iter().enumerate().find_map(|(index, &old)| Some((index, joined(old, new).or(joined(new, old))?)))
            };
            while let Some((index, both)) = partner(&edges, new) {
                edges.swap_remove(index);
                new = both;
            }
            edges.push(new);
        }
    }
    edges
}
