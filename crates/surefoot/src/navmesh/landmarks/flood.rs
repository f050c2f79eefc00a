//! The distance between one place and every corner, by taut strings.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{Vec2, Vec3Swizzles};

use super::{Direction, Landmarks};
use crate::geometry::{Funnel, Funnels};
use crate::navmesh::{NavMesh, PolygonId};
use crate::work;

/// In metres. A second way to a corner is followed up only if it is shorter by this.
const WORTHWHILE: f32 = 0.02;
/// The work of crossing a polygon, for each of its edges and links.
const EDGE_WORK: usize = 4;

/// One way into a polygon.
#[derive(Clone, Copy)]
struct Node {
    polygon: PolygonId,
    funnel: Funnel,
    came_from: PolygonId,
}

pub(super) struct Flood<'a> {
    mesh: &'a NavMesh,
    /// In the order of `Landmarks`. They are infinite where it has not been. Links have their start too.
    pub corners: Vec<f32>,
    pub link_ends: Vec<[f32; 2]>,
    /// The polygons that it has been in.
    pub reached: Vec<PolygonId>,
    funnels: Funnels,
    nodes: Vec<Node>,
    /// The bits of a distance, then a node.
    queue: BinaryHeap<Reverse<u64>>,
}

impl<'a> Flood<'a> {
    pub fn new(mesh: &'a NavMesh, landmarks: &Landmarks) -> Self {
        Self {
            mesh,
            corners: vec![f32::INFINITY; landmarks.corners.len()],
            link_ends: vec![[f32::INFINITY; 2]; landmarks.link_ends.len()],
            reached: Vec::new(),
            funnels: Funnels::default(),
            nodes: Vec::new(),
            queue: BinaryHeap::new(),
        }
    }

    /// Forgets the last flood, and starts at the first corner of `source`.
    pub async fn run(&mut self, source: PolygonId, direction: Direction, landmarks: &Landmarks) {
        for id in self.reached.drain(..) {
            self.corners[landmarks.corner_range(self.mesh, id)].fill(f32::INFINITY);
            for (link, _) in self.mesh.links.at(id, false).chain(self.mesh.links.at(id, true)) {
                self.link_ends[link as usize] = [f32::INFINITY; 2];
            }
        }
        self.nodes.clear();
        self.funnels.clear();
        self.start_at(source, self.mesh.edges(source)[0].start, 0.0);
        while let Some(Reverse(key)) = self.queue.pop() {
            let node = self.nodes[key as u32 as usize];
            self.cross_portals(node, landmarks.corner_range(self.mesh, node.polygon).start);
            self.cross_links(node, direction);
            work::pause().await;
        }
    }

    fn start_at(&mut self, polygon: PolygonId, point: Vec2, distance: f32) {
        let funnel = self.funnels.start(point, distance);
        self.push(Node { polygon, funnel, came_from: PolygonId::NONE });
    }

    fn push(&mut self, node: Node) {
        let distance = self.funnels.cost(node.funnel.left).min(self.funnels.cost(node.funnel.right));
        self.queue.push(Reverse(u64::from(distance.to_bits()) << 32 | self.nodes.len() as u64));
        self.nodes.push(node);
    }

    /// The polygon's corners start at `first`.
    fn cross_portals(&mut self, Node { polygon, funnel, came_from }: Node, first: usize) {
        let (tile, edges) = (&self.mesh.tiles[polygon.tile as usize], self.mesh.edges(polygon));
        self.reached.extend(self.corners[first].is_infinite().then_some(polygon));
        work::count(EDGE_WORK * edges.len());
        // Gives the end of the string to a corner, and whether that is the shortest so far.
        let pull = |flood: &mut Self, corner: usize| {
            let bend = flood.funnels.extend(funnel, edges[corner].start, 1.0);
            let (distance, known) = (flood.funnels.cost(bend), flood.corners[first + corner]);
            flood.corners[first + corner] = known.min(distance);
            (bend, distance + WORTHWHILE < known)
        };
        let last = pull(self, 0);
        let mut right = last;
        for (index, &edge) in edges.iter().enumerate() {
            let left = if index + 1 < edges.len() { pull(self, index + 1) } else { last };
            let across = tile.across(polygon.tile, edge);
            if !edge.is_wall() && (left.1 || right.1) && across != came_from {
                self.push(Node { polygon: across, funnel: self.funnels.funnel(left.0, right.0), came_from: polygon });
            }
            right = left;
        }
    }

    fn cross_links(&mut self, node: Node, direction: Direction) {
        let mesh = self.mesh;
        for (near, barred) in [(0, Direction::ToLandmark), (1, Direction::FromLandmark)] {
            for (index, link) in mesh.links.at(node.polygon, near == 1) {
                work::count(EDGE_WORK);
                let (ends, known) = ([link.from, link.to], &mut self.link_ends[index as usize]);
                let [here, there] = [near, 1 - near].map(|end| ends[end].position.xz());
                let to_here = self.funnels.cost_to(node.funnel, here, 1.0);
                let to_there = to_here + here.distance(there);
                known[near] = known[near].min(to_here);
                if direction != barred && to_there + WORTHWHILE < known[1 - near] {
                    known[1 - near] = to_there;
                    self.start_at(ends[1 - near].polygon, there, to_there);
                }
            }
        }
    }
}
