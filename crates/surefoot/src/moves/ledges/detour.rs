//! Tells whether a link would be worth having: floods outward from a ledge, on foot and by the links found so far,
//! only as far as each question needs.
//!
//! Any agent may find an area dear, or forbid it. So a way through an area is no match for a link, unless the link
//! starts or ends in that area too.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use glam::{Vec2, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::Pairing;
use crate::geometry::{Bounds, flat};
use crate::navmesh::{Connection, NavMesh, PolygonId, Spot};
use crate::work;

/// A link is needless if another way is at most this many times as long, plus this many body radii.
const DETOUR_FACTOR: f32 = 1.4;
const DETOUR_RADII: f32 = 8.0;
/// Bounds the work on ground that is cut very finely.
const MAX_VISITS: usize = 1000;
const VISIT_WORK: usize = 13;

/// Another way of at most this many metres makes a link of `length` needless.
pub(super) fn longest_rival(mesh: &NavMesh, length: f32) -> f32 {
    DETOUR_FACTOR * length + DETOUR_RADII * mesh.metrics.radius
}

#[derive(Default)]
pub(crate) struct Detours {
    origin: Vec2,
    origin_polygon: PolygonId,
    /// It measures the ways to the ledge, rather than from it.
    is_inward: bool,
    /// A polygon, where it is entered, and the cost to there.
    visits: Vec<(PolygonId, Vec2, f32)>,
    /// The bits of a cost, and a visit.
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    best: FxHashMap<u64, u32>,
    /// Links before this one do not count.
    first_rival: usize,
    /// For each of the links that do, the polygon in which the flood would take it.
    link_polygons: Vec<u64>,
    /// Holds every polygon that it has read.
    pub surveyed: Bounds,
}

impl Detours {
    pub fn begin(&mut self, origin: Spot, is_inward: bool, first_rival: usize) {
        self.visits.clear();
        self.queue.clear();
        self.best.clear();
        self.link_polygons.clear();
        (self.origin, self.is_inward, self.surveyed) = (origin.position.xz(), is_inward, Bounds::EMPTY);
        (self.origin_polygon, self.first_rival) = (origin.polygon, first_rival);
        self.offer(origin.polygon, self.origin, 0.0);
    }

    /// Takes in a link that was just made of `pairing`, as if it ended there.
    pub fn admit(&mut self, pairing: &Pairing) {
        let cost = self.origin.distance(pairing.on_ledge.position.xz()) + pairing.length;
        self.offer(pairing.across.polygon, pairing.across.position.xz(), cost);
    }

    pub fn is_needless(&mut self, mesh: &NavMesh, links: &[Arc<Connection>], pairing: &Pairing) -> bool {
        let limit = longest_rival(mesh, pairing.length);
        let (target, key) = (pairing.across.position.xz(), pairing.across.polygon.bits());
        loop {
            let known = self.best.get(&key).map(|&visit| self.visits[visit as usize]);
            if known.is_some_and(|(_, entry, cost)| cost + entry.distance(target) <= limit) {
                return true;
            }
            match self.queue.peek() {
                Some(&Reverse((cost, visit))) if f32::from_bits(cost) < limit && self.visits.len() < MAX_VISITS => {
                    self.queue.pop();
                    self.spread(mesh, &links[self.first_rival..], visit);
                }
                _ => return false,
            }
        }
    }

    fn spread(&mut self, mesh: &NavMesh, links: &[Arc<Connection>], visit: u32) {
        let (id, entry, cost) = self.visits[visit as usize];
        if self.best[&id.bits()] != visit {
            return;
        }
        work::count(VISIT_WORK + links.len() / 32);
        let polygon = mesh.polygon(id);
        self.surveyed = self.surveyed.union(polygon.bounds);
        let (areas, home) = (mesh.areas_of(id), mesh.areas_of(self.origin_polygon));
        let may_go_on =
            |to: &PolygonId| areas.iter().all(|name| home.contains(name) || mesh.areas_of(*to).contains(name));
        for (edge, next) in flat::ring(mesh.edges(id)) {
            if let Some(across) = mesh.passage(id, edge).filter(may_go_on) {
                let exit = flat::nearest_on_segment(entry, edge.start, next.start);
                self.offer(across, exit, cost + entry.distance(exit));
            }
        }
        let is_inward = self.is_inward;
        let ends = |link: &Arc<Connection>| if is_inward { (link.to, link.from) } else { (link.from, link.to) };
        self.link_polygons.extend(links[self.link_polygons.len()..].iter().map(|link| ends(link).0.polygon.bits()));
        if !self.link_polygons.contains(&id.bits()) {
            return;
        }
        for link in links {
            let (near, far) = ends(link);
            if near.polygon != id {
                continue;
            }
            self.surveyed = self.surveyed.union(mesh.polygon(far.polygon).bounds);
            if may_go_on(&far.polygon) {
                self.offer(far.polygon, far.position.xz(), cost + entry.distance(near.position.xz()) + link.length());
            }
        }
    }

    fn offer(&mut self, polygon: PolygonId, entry: Vec2, cost: f32) {
        let visit = self.visits.len() as u32;
        let best = self.best.entry(polygon.bits()).or_insert(visit);
        if *best == visit || cost < self.visits[*best as usize].2 {
            *best = visit;
            self.visits.push((polygon, entry, cost));
            self.queue.push(Reverse((cost.to_bits(), visit)));
        }
    }
}
