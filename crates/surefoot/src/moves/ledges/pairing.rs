//! The edges of the navmesh that a body might leave or get onto, and the ground in front of them.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashSet;

use super::openings::{Scope, openings};
use crate::geometry::{Bounds, flat};
use crate::navmesh::{NavMesh, PolygonId, Spot};
use crate::store::digest;
use crate::work;

/// In body radii: the longest stretch of an edge that has one link, and the least distance between two stretches
/// that face the same way.
pub(super) const LONGEST: f32 = 10.0;
const CLOSEST: f32 = 4.0;
/// The cosine of the angle within which two edges face the same way.
const SAME_WAY: f32 = 0.85;
/// The cosine of the widest angle between a leap and the normal of its ledge.
const WIDEST: f32 = 0.5;
/// The work of looking at one wall, and at one polygon in front of a ledge.
const WALL_WORK: usize = 20;
const POLYGON_WORK: usize = 25;

/// A stretch of the navmesh's rim with open air beyond it.
pub(crate) struct Ledge {
    /// A hash of where it is, and of the search that it belongs to.
    pub key: u64,
    pub middle: Spot,
    ends: [Vec2; 2],
    outward: Vec2,
}

/// The nearest points of a ledge and of a polygon in front of it.
pub(crate) struct Pairing {
    pub on_ledge: Spot,
    pub across: Spot,
    pub length: f32,
}

impl Pairing {
    /// Where a leap would start and end.
    pub fn ends(&self, is_upward: bool) -> [Spot; 2] {
        if is_upward { [self.across, self.on_ledge] } else { [self.on_ledge, self.across] }
    }

    /// Whether it rises by more than a step, in one direction.
    pub fn leads_up(&self, is_upward: bool, mesh: &NavMesh) -> bool {
        let [from, to] = self.ends(is_upward);
        to.position.y - from.position.y > mesh.metrics.step
    }

    /// Holds the body on any way between its ends on which the feet get at most `rise` above them.
    pub fn airspace(&self, mesh: &NavMesh, rise: f32) -> Bounds {
        let ends = Bounds::around(self.ends(false).map(|end| end.position));
        Bounds { max: ends.max + Vec3::Y * (rise + mesh.metrics.height), ..ends }
    }

    /// Holds all the ground that a proof of it, or of one `beside` it, may read, if that goes `run` metres past its
    /// ends.
    pub fn surroundings(&self, mesh: &NavMesh, rise: f32, run: f32) -> Bounds {
        self.airspace(mesh, rise).grown(Vec3::splat(run + LONGEST * mesh.metrics.radius).with_y(run))
    }
}

/// The pairings that lie side by side with one, along the same two rims, the nearest first.
pub(crate) fn beside<'a>(mesh: &'a NavMesh, pairing: &'a Pairing) -> impl Iterator<Item = Pairing> + 'a {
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

/// Each `search` of a tile has a number of its own. A crouched body looks only at the ledges of low ground.
/// `known` has the keys of the tile's ledges, if an earlier bake has found them.
pub(crate) async fn find(
    scope: &Scope<'_>,
    slot: u32,
    search: u8,
    known: Option<&FxHashSet<u64>>,
    ledges: &mut Vec<Ledge>,
) {
    let (mesh, radius) = (scope.mesh, scope.mesh.metrics.radius);
    let tile = &mesh.tiles[slot as usize];
    let mut walls: Vec<(PolygonId, Vec2, Vec2)> = Vec::new();
    for (index, polygon) in (0..).zip(&tile.polygons) {
        let id = PolygonId { tile: slot, index };
        let rim = flat::ring(tile.edges_of(polygon)).filter(|&(edge, _)| mesh.passage(id, edge).is_none());
        let is_stood_on = mesh.is_open(id) && mesh.is_low(id) == mesh.metrics.is_crouched();
        walls.extend(rim.filter(|_| is_stood_on).map(|(edge, next)| (id, edge.start, next.start)));
    }
    // A long edge says more about the shape of the ground than the short ones round a corner.
    walls.sort_by(|a, b| b.1.distance_squared(b.2).total_cmp(&a.1.distance_squared(a.2)));
    if scope.seeks_windows {
        for (polygon, start, end) in std::mem::take(&mut walls) {
            work::pause().await;
            walls.extend(openings(scope, polygon, [start, end]).into_iter().map(|[start, end]| (polygon, start, end)));
        }
    }
    ledges.clear();
    for (polygon, start, end) in walls {
        work::count(WALL_WORK + if known.is_some() { 0 } else { ledges.len() / 4 });
        work::pause().await;
        let (along, length) = (end - start).normalize_and_length();
        let parts = (length / (LONGEST * radius)).ceil();
        for part in 0..parts as u32 {
            let ends = [part, part + 1].map(|i| start.lerp(end, i as f32 / parts));
            let middle = mesh.spot(polygon, ends[0].midpoint(ends[1]));
            let key = digest(|writer| writer.put(&(ends, middle.position, search)));
            let ledge = Ledge { key, middle, ends, outward: -along.perp() };
            let counts = || {
                !ledges.iter().any(|other| other.stands_for(&ledge, mesh))
                    && (scope.seeks_windows || scope.is_open(middle.position, ledge.outward))
            };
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

    /// Lists the pairings, shortest first, and gives the box that it looked in.
    pub fn pair(&self, scope: &Scope, pairings: &mut Vec<Pairing>) -> Bounds {
        let (mesh, body) = (scope.mesh, &scope.mesh.metrics);
        // Over open ground, a body comes down no nearer than this.
        let overhang = self.outward * (body.ledge_margin + 1.25 * body.radius);
        let height = self.middle.position.y;
        let (ahead, aside) =
            (self.outward * scope.length, self.outward.perp() * scope.length * (1.0 - WIDEST * WIDEST).sqrt());
        let fan = self
            .ends
            .iter()
            .flat_map(|&end| [end, end + ahead * WIDEST + aside, end + ahead * WIDEST - aside, end + ahead]);
        let mut around = Bounds::around(fan.map(|corner| flat::at_height(corner, height)));
        around.min.y -= scope.depth + body.step;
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
                && distance <= scope.length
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
