//! The edges of the navmesh that a body might leap from or onto, and the ground in front of them.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashSet;

use super::design::Leaper;
use crate::geometry::{Bounds, flat};
use crate::navmesh::{NavMesh, PolygonId, Spot};
use crate::store::digest;
use crate::work;

/// In body radii: the longest stretch of an edge that has one link, and the least distance between two stretches
/// that face the same way.
const LONGEST: f32 = 10.0;
const CLOSEST: f32 = 4.0;
/// The cosine of the angle within which two edges face the same way.
const SAME_WAY: f32 = 0.85;
/// The cosine of the widest angle between a leap and the normal of its ledge.
const WIDEST: f32 = 0.5;
/// The work of looking at one wall, and at one polygon in front of a ledge.
const WALL_WORK: usize = 20;
const POLYGON_WORK: usize = 25;

/// A stretch of the navmesh's rim with open air beyond it.
pub(super) struct Ledge {
    /// A hash of where it is, and of whether the navmesh is the unrestricted one.
    pub key: u64,
    pub middle: Spot,
    ends: [Vec2; 2],
    outward: Vec2,
}

/// The nearest points of a ledge and of a polygon in front of it.
pub(super) struct Pairing {
    pub on_ledge: Spot,
    pub across: Spot,
    pub length: f32,
}

impl Pairing {
    /// Where a leap would start and end.
    pub fn ends(&self, is_upward: bool) -> [Spot; 2] {
        if is_upward { [self.across, self.on_ledge] } else { [self.on_ledge, self.across] }
    }

    /// Holds the body on any arc between its ends.
    pub fn airspace(&self, leaper: &Leaper) -> Bounds {
        let ends = Bounds::around(self.ends(false).map(|end| end.position));
        Bounds { max: ends.max + Vec3::Y * (leaper.jump_height + leaper.mesh.metrics.height), ..ends }
    }

    /// Holds all the ground that a proof of it, or of one `beside` it, may read.
    pub fn surroundings(&self, leaper: &Leaper) -> Bounds {
        let aside = leaper.run_length + LONGEST * leaper.mesh.metrics.radius;
        self.airspace(leaper).grown(Vec3::splat(aside).with_y(leaper.run_length))
    }
}

/// The pairings that lie side by side with one, along the same two rims, the nearest first.
pub(super) fn beside<'a>(mesh: &'a NavMesh, pairing: &'a Pairing) -> impl Iterator<Item = Pairing> + 'a {
    /// In body radii, like `LONGEST`, half of which they cover on each side.
    const SHIFTS: [f32; 8] = [1.25, -1.25, 2.5, -2.5, 3.75, -3.75, 5.0, -5.0];
    let (radius, heading) =
        (mesh.metrics.radius, (pairing.across.position - pairing.on_ledge.position).xz().normalize_or_zero());
    SHIFTS.into_iter().filter_map(move |shift| {
        let rim = |end: Spot, outward: Vec2| {
            let near = end.position + flat::at_height((heading.perp() * shift + outward) * radius, 0.0);
            mesh.nearest(near, 3.0 * radius, |_| true).map(|spot| mesh.inset(spot.polygon, spot.position.xz()))
        };
        let (on_ledge, across) = (rim(pairing.on_ledge, heading)?, rim(pairing.across, -heading)?);
        Some(Pairing { on_ledge, across, length: on_ledge.position.distance(across.position) })
    })
}

/// `known` has the keys of the tile's ledges, if an earlier bake has found them.
pub(super) async fn find(leaper: &Leaper<'_>, slot: u32, known: Option<&FxHashSet<u64>>, ledges: &mut Vec<Ledge>) {
    let (mesh, radius) = (leaper.mesh, leaper.mesh.metrics.radius);
    let tile = &mesh.tiles[slot as usize];
    let mut walls: Vec<(PolygonId, Vec2, Vec2)> = Vec::new();
    for (index, polygon) in (0..).zip(&tile.polygons) {
        let id = PolygonId { tile: slot, index };
        let rim = flat::ring(tile.edges_of(polygon)).filter(|&(edge, _)| mesh.passage(id, edge).is_none());
        walls.extend(rim.filter(|_| mesh.is_open(id)).map(|(edge, next)| (id, edge.start, next.start)));
    }
    // A long edge says more about the shape of the ground than the short ones round a corner.
    walls.sort_by(|a, b| b.1.distance_squared(b.2).total_cmp(&a.1.distance_squared(a.2)));
    ledges.clear();
    for (polygon, start, end) in walls {
        work::count(WALL_WORK + if known.is_some() { 0 } else { ledges.len() / 4 });
        work::pause().await;
        let (along, length) = (end - start).normalize_and_length();
        let parts = (length / (LONGEST * radius)).ceil();
        for part in 0..parts as u32 {
            let ends = [part, part + 1].map(|i| start.lerp(end, i as f32 / parts));
            let middle = mesh.spot(polygon, ends[0].midpoint(ends[1]));
            let key = digest(|writer| writer.put(&(ends, middle.position, mesh.costs().is_empty())));
            let ledge = Ledge { key, middle, ends, outward: -along.perp() };
            let counts = || !ledges.iter().any(|other| other.stands_for(&ledge, mesh)) && ledge.is_open(leaper);
            if known.map_or_else(counts, |keys| keys.contains(&key)) {
                ledges.push(ledge);
            }
        }
    }
}

impl Ledge {
    fn stands_for(&self, other: &Self, mesh: &NavMesh) -> bool {
        let offset = self.middle.position - other.middle.position;
        offset.xz().length() < CLOSEST * mesh.metrics.radius
            && self.outward.dot(other.outward) > SAME_WAY
            && offset.y.abs() < mesh.metrics.storey_gap()
            && self.middle.polygon.tile == other.middle.polygon.tile
            && mesh.polygon(self.middle.polygon).island == mesh.polygon(other.middle.polygon).island
    }

    /// Whether what ends the ground here is a drop, or is low enough to jump.
    fn is_open(&self, leaper: &Leaper) -> bool {
        let body = &leaper.mesh.metrics;
        let outward = flat::at_height(self.outward * 1.5 * body.radius, 0.0);
        [body.hip, body.hip + leaper.jump_height].iter().any(|&height| {
            let origin = self.middle.position + Vec3::Y * height;
            !leaper.mesh.level.solid_index().is_blocked(origin, origin + outward)
        })
    }

    /// Lists the pairings, shortest first, and gives the box that it looked in.
    pub fn pair(&self, leaper: &Leaper, pairings: &mut Vec<Pairing>) -> Bounds {
        let (mesh, body) = (leaper.mesh, &leaper.mesh.metrics);
        // Over open ground, a body comes down no nearer than this.
        let overhang = self.outward * (body.ledge_margin + 1.25 * body.radius);
        let height = self.middle.position.y;
        let (ahead, aside) =
            (self.outward * leaper.reach, self.outward.perp() * leaper.reach * (1.0 - WIDEST * WIDEST).sqrt());
        let fan = self
            .ends
            .iter()
            .flat_map(|&end| [end, end + ahead * WIDEST + aside, end + ahead * WIDEST - aside, end + ahead]);
        let mut around = Bounds::around(fan.map(|corner| flat::at_height(corner, height)));
        around.min.y -= body.max_drop.max(leaper.jump_height) + body.step;
        around.max.y += body.step;
        pairings.clear();
        mesh.polygons_in(&around, |id| {
            work::count(POLYGON_WORK);
            let (tile, polygon) = (&mesh.tiles[id.tile as usize], mesh.polygon(id));
            let nearest = tile.clamp(polygon, self.middle.position.xz() + overhang);
            let near = flat::nearest_on_segment(nearest, self.ends[0], self.ends[1]);
            let far = tile.clamp(polygon, near + overhang);
            let (heading, distance) = (far - near).normalize_and_length();
            if mesh.is_open(id)
                && heading.dot(self.outward) >= WIDEST
                && distance > body.ledge_margin.min(body.radius)
                && distance <= leaper.reach
            {
                let (on_ledge, across) = (mesh.inset(self.middle.polygon, near), mesh.inset(id, far));
                pairings.push(Pairing { on_ledge, across, length: on_ledge.position.distance(across.position) });
            }
        });
        // Ties go by place, not by id, so that a rebake gives the same links as a fresh bake.
        pairings.sort_unstable_by_key(|pairing| {
            (pairing.length.to_bits(), pairing.across.position.to_array().map(f32::to_bits))
        });
        around
    }
}
