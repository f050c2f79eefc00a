//! Finds the ways between a chunk and the others, and keeps as few as stand for them all.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::chunk_id::ChunkId;
use crate::error::is_near_bounds;
use crate::geometry::{DisjointSets, flat};
use crate::level::LinkKind;
use crate::navmesh::{GATE_SPACING, NavMesh, PolygonId, Spot, starts};
use crate::store::stored;

/// In metres. Two openings with less between them share a gate.
const SHORTEST_WALL: f32 = 4.0;

/// A one-way step from a chunk into another: over their seam on foot, or by a link.
#[derive(Debug, Clone, Copy)]
pub(super) struct Crossing {
    pub from: (ChunkId, Vec3),
    pub to: (ChunkId, Vec3),
    pub cost: f32,
}

stored!(Crossing { from, to, cost } if |it| it.cost >= 0.0 && is_near_bounds(it.from.1) && is_near_bounds(it.to.1));

/// Those of one chunk, for one body.
#[derive(Debug)]
pub(super) struct Crossings {
    on_ground: Vec<Crossing>,
    /// By straight and custom links, whose far ends the chunk's bake may not see. Their ends are as they were placed.
    long: Vec<Crossing>,
    /// Each end of such a link that lies in this chunk, and where that is on the ground.
    anchors: Vec<(Vec3, (ChunkId, Vec3))>,
}

stored!(Crossings { on_ground, long, anchors } if |it| it.anchors.iter().all(|(_, (_, spot))| is_near_bounds(*spot)));

/// Those of all chunks, with their ends on the ground.
pub(super) fn joined<'a>(all: impl Iterator<Item = &'a Crossings> + Clone) -> Vec<Crossing> {
    let bits = |point: Vec3| point.to_array().map(f32::to_bits);
    let anchors = BTreeMap::from_iter(all.clone().flat_map(|it| &it.anchors).map(|&(end, spot)| (bits(end), spot)));
    let anchored = |it: &Crossing| {
        Some(Crossing { from: *anchors.get(&bits(it.from.1))?, to: *anchors.get(&bits(it.to.1))?, ..*it })
    };
    all.flat_map(|it| it.on_ground.iter().copied().chain(it.long.iter().filter_map(anchored))).collect()
}

/// Ground that is joined on foot within one chunk.
struct Parts {
    first_polygon: Vec<u32>,
    labels: Vec<u32>,
}

impl Parts {
    fn new(mesh: &NavMesh, size: u32) -> Self {
        let first_polygon = starts(mesh.tiles.iter().map(|tile| tile.polygons.len() as u32));
        let number = |id: PolygonId| first_polygon[id.tile as usize] + id.index;
        let mut sets = DisjointSets::new(first_polygon[mesh.tiles.len()] as usize);
        for id in mesh.polygon_ids() {
            let beside = mesh.edges(id).iter().filter_map(|&edge| mesh.passage(id, edge));
            beside
                .filter(|&it| mesh.chunk_of(it, size) == mesh.chunk_of(id, size))
                .for_each(|it| sets.join(number(id), number(it)));
        }
        Self { labels: sets.into_labels().0, first_polygon }
    }

    /// Ways with the same key can stand for each other: they join the same ground, near the same place.
    fn key(&self, ends: [PolygonId; 2], near: Vec2) -> Key {
        let parts = ends.map(|id| self.labels[(self.first_polygon[id.tile as usize] + id.index) as usize]);
        (parts, (near / GATE_SPACING).floor().as_ivec2().to_array())
    }
}

type Key = ([u32; 2], [i32; 2]);

/// A portal on a seam, from its lower end to its higher along that.
struct Opening {
    polygons: [PolygonId; 2],
    ends: [Vec2; 2],
    height: f32,
}

/// `mesh` has the chunk, its links, and the ground round it. A walk is listed by the chunk on the low side of its seam.
pub(super) fn find(mesh: &NavMesh, chunk: ChunkId, size: u32) -> Crossings {
    let (parts, mut crossings) = (Parts::new(mesh, size), Vec::new());
    let end = |spot: Spot| (mesh.chunk_of(spot.polygon, size), spot.position);
    let mut openings: BTreeMap<Key, Vec<Opening>> = BTreeMap::new();
    for id in mesh.polygon_ids().filter(|&id| mesh.chunk_of(id, size) == chunk) {
        for (edge, next) in flat::ring(mesh.edges(id)) {
            if let Some(across) = mesh.passage(id, edge).filter(|&across| mesh.chunk_of(across, size) != chunk) {
                let (ends, middle) =
                    ([edge.start.min(next.start), edge.start.max(next.start)], edge.start.midpoint(next.start));
                let opening = Opening { polygons: [id, across], ends, height: mesh.spot(id, middle).position.y };
                openings.entry(parts.key([id, across], middle)).or_default().push(opening);
            }
        }
    }
    let walked = Vec::from_iter(openings.keys().flat_map(|&([a, b], cell)| [([a, b], cell), ([b, a], cell)]));
    for alike in openings.into_values().filter(|alike| mesh.chunk_of(alike[0].polygons[1], size) > chunk) {
        for [own, across] in gates(mesh, alike) {
            crossings.extend([(own, across), (across, own)].map(|(from, to)| Crossing {
                from: end(from),
                to: end(to),
                cost: 0.0,
            }));
        }
    }

    let mut links: BTreeMap<Key, Crossing> = BTreeMap::new();
    for link in mesh.connections() {
        let (from, to, cost) = (end(link.from), end(link.to), link.length() * mesh.factor_of(link));
        if from.0 != to.0 && (from.0 == chunk || to.0 == chunk) {
            let key = parts.key([link.from.polygon, link.to.polygon], link.start().xz());
            let is_near = |cell: [i32; 2]| (0..2).all(|axis| (cell[axis] - key.1[axis]).abs() <= 1);
            if !walked.iter().any(|walk| walk.0 == key.0 && is_near(walk.1)) {
                let kept = links.entry(key).or_insert(Crossing { from, to, cost });
                *kept = if cost < kept.cost { Crossing { from, to, cost } } else { *kept };
            }
        }
    }
    crossings.extend(links.into_values());
    let placed_ends = mesh.level.chunk_links().flat_map(|link| [link.from, link.to]);
    let own_ends = placed_ends.filter(|point| ChunkId::at(point.xz(), size) == chunk);
    let anchors = own_ends.filter_map(|point| Some((point, end(mesh.locate(point)?)))).collect();
    Crossings { on_ground: crossings, long: long_links(mesh, chunk, size), anchors }
}

/// A gate in the middle of each row of `openings`, on both sides of the seam.
fn gates(mesh: &NavMesh, mut openings: Vec<Opening>) -> Vec<[Spot; 2]> {
    // All lie on one seam, so one of the two coordinates is the same.
    let along = |point: Vec2| point.element_sum();
    openings.sort_by(|a, b| along(a.ends[0]).total_cmp(&along(b.ends[0])));
    let mut rows: Vec<Vec<Opening>> = Vec::new();
    for opening in openings {
        let goes_on = |last: &Opening| {
            let run = along(opening.ends[0].midpoint(opening.ends[1])) - along(last.ends[0].midpoint(last.ends[1]));
            along(opening.ends[0]) - along(last.ends[1]) < SHORTEST_WALL
                && (opening.height - last.height).abs() <= mesh.metrics.step + run
        };
        match rows.iter_mut().find(|row| row.last().is_some_and(goes_on)) {
            Some(row) => row.push(opening),
            None => rows.push(vec![opening]),
        }
    }
    let gate = |row: &Vec<Opening>| {
        let middle = row.first()?.ends[0].midpoint(row.last()?.ends[1]);
        // A place at the very end of an opening might be taken for other ground.
        let place = |it: &Opening| {
            flat::nearest_on_segment(middle, it.ends[0], it.ends[1])
                .move_towards(it.ends[0].midpoint(it.ends[1]), mesh.metrics.radius)
        };
        let nearest = row.iter().min_by_key(|it| place(it).distance(middle).to_bits())?;
        Some(nearest.polygons.map(|id| mesh.spot(id, place(nearest))))
    };
    rows.iter().filter_map(gate).collect()
}

/// The straight and custom links that leave the chunk.
fn long_links(mesh: &NavMesh, chunk: ChunkId, size: u32) -> Vec<Crossing> {
    let mut crossings = Vec::new();
    for link in mesh.level.chunk_links().filter(|link| link.enabled && link.kind != LinkKind::Jump) {
        let cost = link.from.distance(link.to) * link.label.as_deref().map_or(1.0, |label| mesh.cost_of_name(label));
        let directions = std::iter::once([link.from, link.to]).chain(link.two_way.then_some([link.to, link.from]));
        for [from, to] in directions.map(|ends| ends.map(|end| (ChunkId::at(end.xz(), size), end))) {
            crossings.extend((from.0 == chunk && to.0 != chunk && cost.is_finite()).then_some(Crossing {
                from,
                to,
                cost,
            }));
        }
    }
    crossings
}
