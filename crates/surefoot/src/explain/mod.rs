//! Why a body cannot get somewhere.

mod cause;
mod probe;

pub use cause::Cause;
use glam::{Vec3, Vec3Swizzles};

use crate::error::{Result, check_point};
use crate::geometry::flat;
use crate::navmesh::{NavMesh, PolygonId, Spot};

/// Metres between the places on a rim from which it looks across, and how far it looks.
const SPACING: f32 = 1.0;
const REACH: f32 = 30.0;
/// Bounds the work: only this many such places count, those nearest to the goal.
const MAX_PLACES: usize = 4000;
/// Misses within this factor of the nearest count as equal, since the probes are no finer.
const AS_NEAR: f32 = 1.01;

/// Where a body comes nearest to getting through, and what stops it there.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Miss {
    /// On ground that the body can reach.
    pub from: Vec3,
    /// On ground from which it can reach the goal, or else the goal itself.
    pub to: Vec3,
    /// It prints as a sentence, with the measures that would cure it.
    pub cause: Cause,
}

impl NavMesh {
    /// Why the [`path`](Self::path) from `from` to `to` is partial. `None` if it is not. It takes milliseconds.
    ///
    /// Of all places where the two sides are near, it names the one that takes the least change to the body.
    pub fn explain(&self, from: Vec3, to: Vec3) -> Result<Option<Miss>> {
        check_point("from", from)?;
        check_point("to", to)?;
        let Some(start) = self.locate(from) else { return Ok(None) };
        let reach = self.reach_from(start.polygon);
        let nearest = || self.nearest(to, f32::INFINITY, |id| reach.holds(id)).unwrap_or(start).position;
        let Some(goal) = self.locate(to) else {
            return Ok(Some(Miss { from: nearest(), to, cause: probe::at_goal(self, to) }));
        };
        if reach.holds(goal.polygon) {
            return Ok(None);
        }
        let leads_there = self.regions_leading_to(goal.polygon);
        let is_near_side = |id: PolygonId| reach.holds(id);
        let is_far_side = |id: PolygonId| leads_there[self.region(id) as usize];
        let [near, far] = [self.rim(is_near_side, to), self.rim(is_far_side, to)];
        // The shorter rim finds all that the longer would.
        let pairs: Vec<[Vec3; 2]> = if near.len() < far.len() {
            near.iter().filter_map(|&a| Some([a, self.nearest(a, REACH, is_far_side)?.position])).collect()
        } else {
            far.iter().filter_map(|&b| Some([self.nearest(b, REACH, is_near_side)?.position, b])).collect()
        };
        let misses = pairs.into_iter().chain([[nearest(), goal.position]]);
        let mut misses: Vec<Miss> =
            misses.map(|[from, to]| Miss { from, to, cause: probe::between(self, from, to) }).collect();
        let least = misses.iter().map(|miss| miss.cause.shortfall()).fold(f32::INFINITY, f32::min);
        misses.retain(|miss| miss.cause.shortfall() <= least * AS_NEAR);
        // Of those, the shorter and then the first, which is the nearer to the goal.
        Ok(misses.into_iter().min_by_key(|miss| (10.0 * miss.from.distance(miss.to)).round() as u32))
    }

    fn rim(&self, is_wanted: impl Fn(PolygonId) -> bool, goal: Vec3) -> Vec<Vec3> {
        /// Of one edge, which may be kilometres long.
        const MAX_PARTS: f32 = 64.0;
        let mut places: Vec<Spot> = Vec::new();
        for id in self.polygon_ids().filter(|&id| is_wanted(id)) {
            for (edge, next) in flat::ring(self.edges(id)).filter(|&(edge, _)| self.passage(id, edge).is_none()) {
                let parts = (edge.start.distance(next.start) / SPACING).ceil().min(MAX_PARTS);
                let points = (0..parts as u32).map(|part| edge.start.lerp(next.start, part as f32 / parts));
                let nearest = flat::nearest_on_segment(goal.xz(), edge.start, next.start);
                places.extend(points.chain((parts > 1.0).then_some(nearest)).map(|point| self.spot(id, point)));
            }
        }
        places.sort_by_key(|place| place.position.distance_squared(goal).to_bits());
        places.iter().take(MAX_PLACES).map(|place| place.position).collect()
    }
}
