//! The best of the places near a start, by the cost of getting there, and the way to it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{Vec3, Vec3Swizzles};
use rustc_hash::FxHashSet;

use super::Plan;
use super::plan::Transition;
use crate::geometry::flat;
use crate::navmesh::{NavMesh, Portal, Spot};

/// Bounds the work.
const MAX_POLYGONS: usize = 200;
/// What a link costs on top of its length, in metres. A walk is preferred.
const LINK_TOLL: f32 = 20.0;

struct FloodEntry {
    entry: Spot,
    /// The visit before, and what lies between.
    way: Option<(usize, Transition)>,
}

impl NavMesh {
    /// `choose` gives the best place in a polygon that is entered at a spot, with a cost for that place. `toll` is
    /// added for each straight move. Even if it `takes_links`, it takes none from which there is no way back.
    pub(crate) fn best_near(
        &self,
        start: Spot,
        takes_links: bool,
        toll: impl Fn(Vec3, Vec3) -> f32,
        choose: impl Fn(Spot) -> Option<(Spot, f32)>,
    ) -> Option<Plan> {
        let mut visits = vec![FloodEntry { entry: start, way: None }];
        let (mut queue, mut seen) = (BinaryHeap::from([Reverse((0, 0))]), FxHashSet::default());
        let mut best: Option<(usize, Spot, f32)> = None;
        while let Some(Reverse((bits, visit))) = queue.pop() {
            let (cost, entry) = (f32::from_bits(bits), visits[visit].entry);
            if best.is_some_and(|best| best.2 <= cost) || seen.len() == MAX_POLYGONS {
                break;
            }
            if !seen.insert(entry.polygon.bits()) {
                continue;
            }
            if let Some((place, extra)) = choose(entry).filter(|place| best.is_none_or(|best| cost + place.1 < best.2))
            {
                best = Some((visit, place, cost + extra));
            }
            let cost_to =
                |exit: Spot| cost + entry.position.distance(exit.position) + toll(entry.position, exit.position);
            let mut offer = |entry: Spot, transition: Transition, cost: f32| {
                queue.push(Reverse((cost.to_bits(), visits.len())));
                visits.push(FloodEntry { entry, way: Some((visit, transition)) });
            };
            for (edge, next) in flat::ring(self.edges(entry.polygon)) {
                if let Some(across) = self.passage(entry.polygon, edge).filter(|across| !seen.contains(&across.bits()))
                {
                    let exit = self.spot(across, flat::nearest_on_segment(entry.position.xz(), edge.start, next.start));
                    offer(
                        exit,
                        Transition::Portal(Portal { polygon: across, left: next.start, right: edge.start }),
                        cost_to(exit),
                    );
                }
            }
            for (index, link) in self.links_at(entry.polygon, false) {
                if takes_links
                    && link.technique.machine_time().is_none()
                    && self.reach_from(link.to.polygon).holds(start.polygon)
                {
                    let flight = self.link_factor(index) * link.length() + toll(link.start(), link.end());
                    offer(link.to, Transition::Link(index), cost_to(link.from) + flight + LINK_TOLL);
                }
            }
        }
        let (last, end, cost) = best?;
        let ways = std::iter::successors(visits[last].way, |way| visits[way.0].way);
        Some(Plan::new(self, &ways.map(|way| way.1).collect::<Vec<_>>(), [start, end], cost, true))
    }
}
