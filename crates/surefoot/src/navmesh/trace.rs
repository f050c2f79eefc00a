//! Straight lines along the ground, from polygon to polygon.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Edge, NavMesh, PolygonId, Spot};
use crate::error::{Result, check_point, is_near_bounds};
use crate::geometry::flat;
use crate::store::stored;

/// A line that ends less than this far past an edge, in metres, does not cross it.
const GRAZE: f32 = 1e-4;
/// A line that passes less than this far beyond the end of an edge, in metres, may still leave by it.
const CORNER_SLACK: f32 = 0.02;

/// Where a straight walk ends.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct GroundRay {
    /// As far as the body gets: over or under the target if nothing is in the way.
    pub end: Vec3,
    /// The horizontal unit normal of the wall or ledge that stops it, if one does.
    pub wall_normal: Option<Vec3>,
}

/// A portal as seen by one who passes it, and the polygon that it leads into.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Portal {
    pub polygon: PolygonId,
    pub left: Vec2,
    pub right: Vec2,
}

stored!(Portal { polygon, left, right } if |portal| {
    [portal.left, portal.right].into_iter().all(|end| is_near_bounds(flat::at_height(end, 0.0)))
});

pub(crate) struct Traced {
    pub polygon: PolygonId,
    /// How much of the line was travelled.
    pub share: f32,
    /// The unit direction of the edge that stopped it, with the ground on its left.
    pub wall: Option<Vec2>,
}

impl NavMesh {
    /// Walks straight from `from` toward `to`, up and down with the ground, until a wall or ledge is in the way.
    /// The height of `to` is ignored. `None` if `from` is on no walkable ground.
    pub fn ground_ray(&self, from: Vec3, to: Vec3) -> Result<Option<GroundRay>> {
        check_point("from", from)?;
        check_point("to", to)?;
        Ok(self.locate(from).map(|start| {
            let (origin, travel) = (start.position.xz(), (to - start.position).xz());
            let traced = self.trace(start.polygon, origin, travel, |_, _| true);
            GroundRay {
                end: self.spot(traced.polygon, origin + travel * traced.share).position,
                wall_normal: traced.wall.map(|wall| flat::at_height(wall.perp(), 0.0)),
            }
        }))
    }

    /// Where a straight walk from `start` ends, and how far it gets.
    pub(crate) fn slide(&self, start: Spot, travel: Vec2) -> (Spot, f32) {
        if travel == Vec2::ZERO {
            return (start, 0.0);
        }
        let traced = self.trace(start.polygon, start.position.xz(), travel, |_, _| true);
        (self.spot(traced.polygon, start.position.xz() + travel * traced.share), travel.length() * traced.share)
    }

    /// Where a walk from `start` ends that slides along the walls that it meets, and enters no dearer ground.
    /// `passed` is told each portal, and the polygon before it.
    pub(crate) fn glide(&self, start: Spot, mut travel: Vec2, mut passed: impl FnMut(Portal, PolygonId)) -> Spot {
        /// A curved rim has many short edges.
        const MAX_SLIDES: usize = 8;
        let (mut polygon, mut point, onward) = (start.polygon, start.position.xz(), travel);
        for _ in 0..MAX_SLIDES {
            let traced = self.trace(polygon, point, travel, |portal, _| {
                let may_pass = self.cost(portal.polygon) <= self.cost(start.polygon);
                if may_pass {
                    passed(portal, std::mem::replace(&mut polygon, portal.polygon));
                }
                may_pass
            });
            point += travel * traced.share;
            let Some(wall) = traced.wall else { break };
            travel = wall * wall.dot(travel) * (1.0 - traced.share);
            if travel.dot(onward) <= 0.0 {
                break;
            }
        }
        self.nearest_in(polygon, point)
    }

    /// The spot at `point`, moved a little toward the middle of `polygon`, so that a line from it starts cleanly.
    pub(crate) fn inset(&self, polygon: PolygonId, point: Vec2) -> Spot {
        /// In metres.
        const INSET: f32 = 0.005;
        let edges = self.edges(polygon);
        let inward = edges.iter().map(|edge| edge.start - point).sum::<Vec2>() / edges.len() as f32;
        self.spot(polygon, point + inward.clamp_length_max(INSET))
    }

    /// Follows a line until it ends, meets a wall, or `may_pass` refuses a portal at some share of it.
    pub(crate) fn trace(
        &self,
        start: PolygonId,
        origin: Vec2,
        travel: Vec2,
        mut may_pass: impl FnMut(Portal, f32) -> bool,
    ) -> Traced {
        /// Rounding could send a line that hits a corner round that corner for ever.
        const MAX_PORTALS_ON_ONE_SPOT: u32 = 32;
        let mut traced = Traced { polygon: start, share: 0.0, wall: None };
        let mut stalled = 0;
        loop {
            let edges = self.edges(traced.polygon);
            let Some((index, share)) = exit(edges, origin, travel) else { return Traced { share: 1.0, ..traced } };
            stalled = if share > traced.share { 0 } else { stalled + 1 };
            traced.share = traced.share.max(share);
            let edge = edges[index];
            let (left, right) = (edges[(index + 1) % edges.len()].start, edge.start);
            let portal = self.passage(traced.polygon, edge).map(|polygon| Portal { polygon, left, right });
            match portal.filter(|&portal| stalled <= MAX_PORTALS_ON_ONE_SPOT && may_pass(portal, traced.share)) {
                Some(portal) => traced.polygon = portal.polygon,
                None => return Traced { wall: Some((left - right).normalize_or(travel.perp())), ..traced },
            }
        }
    }
}

/// The edge by which a line leaves a polygon, and the share of the line at which it does.
#[inline]
fn exit(edges: &[Edge], origin: Vec2, travel: Vec2) -> Option<(usize, f32)> {
    let corner = |i: usize| edges[if i == edges.len() { 0 } else { i }].start - origin;
    let mut first: Option<(usize, f32)> = None;
    for i in 0..edges.len() {
        let along = corner(i + 1) - corner(i);
        let (room, outward) = (corner(i).perp_dot(along), travel.perp_dot(along));
        let beyond = outward - room.max(0.0);
        if beyond > 0.0 && beyond * beyond > GRAZE * GRAZE * along.length_squared() {
            let share = room.max(0.0) / outward;
            // Rounding bends a straight side a little, so the line of one edge may cut across another.
            let length = along.length();
            let is_on_edge =
                (-CORNER_SLACK..=length + CORNER_SLACK).contains(&((travel * share - corner(i)).dot(along) / length));
            if is_on_edge && first.is_none_or(|(_, least)| share < least) {
                first = Some((i, share));
            }
        }
    }
    // Near a corner both edges may give the same share: take the one that holds the point of exit.
    let (mut index, share) = first?;
    let past_corner = |at: usize, edge: usize| (travel * share - corner(at)).dot(corner(edge + 1) - corner(edge));
    let faces_travel = |i: usize| travel.perp_dot(corner(i + 1) - corner(i)) > 0.0;
    let (previous, next) = (|i: usize| (i + edges.len() - 1) % edges.len(), |i: usize| (i + 1) % edges.len());
    while past_corner(index, index) < 0.0 && faces_travel(previous(index)) {
        index = previous(index);
    }
    while past_corner(index + 1, index) > 0.0 && faces_travel(next(index)) {
        index = next(index);
    }
    Some((index, share))
}
