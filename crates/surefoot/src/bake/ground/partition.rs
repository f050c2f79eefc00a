//! Cuts an outline with holes into few convex polygons: a Delaunay triangulation, less the diagonals that no corner
//! needs, longest first.

use glam::{I64Vec2, IVec2};
use i_triangle::advanced::delaunay::IntDelaunay;
use i_triangle::i_overlay::core::fill_rule::FillRule;
use i_triangle::int::triangulator::IntTriangulator;

use super::fuse::Contours;

#[derive(Clone, Copy)]
pub(super) struct RingVertex {
    pub at: IVec2,
    /// If the edge that starts here is a diagonal, a number that only the edge across it shares.
    pub diagonal: Option<u32>,
}

struct HalfEdge {
    start: I64Vec2,
    twin: Option<usize>,
    previous: usize,
    next: usize,
    is_spent: bool,
}

pub(super) struct Partitioner {
    triangulator: IntTriangulator<i32, u32>,
    delaunay: IntDelaunay<i32>,
    edges: Vec<HalfEdge>,
}

impl Default for Partitioner {
    fn default() -> Self {
        let mut triangulator = IntTriangulator::default();
        triangulator.fill_rule = FillRule::Positive;
        Self { triangulator, delaunay: IntDelaunay { triangles: Vec::new(), points: Vec::new() }, edges: Vec::new() }
    }
}

impl Partitioner {
    pub fn partition(&mut self, shape: &Contours) -> Vec<Vec<RingVertex>> {
        self.triangulate(shape);
        let edges = &mut self.edges;
        let length = |edge: usize| (edges[edges[edge].next].start - edges[edge].start).length_squared();
        let mut diagonals: Vec<(i64, usize, usize)> = (0..edges.len())
            .filter_map(|edge| edges[edge].twin.filter(|&twin| twin > edge).map(|twin| (-length(edge), edge, twin)))
            .collect();
        diagonals.sort_unstable();
        for (_, edge, twin) in diagonals {
            let joints = [(edges[edge].previous, edges[twin].next), (edges[twin].previous, edges[edge].next)];
            let stays_convex = |&(before, after): &(usize, usize)| {
                let [a, b, c] = [before, after, edges[after].next].map(|edge| edges[edge].start);
                let turn = (b - a).perp_dot(c - b);
                turn > 0 || (turn == 0 && (b - a).dot(c - b) > 0)
            };
            if joints.iter().all(stays_convex) {
                for (before, after) in joints {
                    (edges[before].next, edges[after].previous) = (after, before);
                }
                (edges[edge].is_spent, edges[twin].is_spent) = (true, true);
            }
        }
        let mut polygons = Vec::new();
        for first in 0..edges.len() {
            let (mut edge, mut polygon) = (first, Vec::new());
            while !std::mem::replace(&mut edges[edge].is_spent, true) {
                let diagonal = edges[edge].twin.map(|twin| twin.min(edge) as u32);
                polygon.push(RingVertex { at: edges[edge].start.as_ivec2(), diagonal });
                edge = edges[edge].next;
            }
            polygons.extend((!polygon.is_empty()).then_some(polygon));
        }
        polygons
    }

    fn triangulate(&mut self, shape: &Contours) {
        self.triangulator.delaunay_shape_into(shape, &mut self.delaunay);
        let triangles = &self.delaunay.triangles;
        self.edges.clear();
        for (index, triangle) in triangles.iter().enumerate() {
            for side in 0..3 {
                // A triangle lists each neighbour at the corner opposite the edge that they share.
                let neighbour = triangle.neighbors[(side + 2) % 3];
                let opposite =
                    triangles.get(neighbour).and_then(|other| other.neighbors.iter().position(|&n| n == index));
                let point = triangle.vertices[side].point;
                self.edges.push(HalfEdge {
                    start: I64Vec2::new(point.x.into(), point.y.into()),
                    twin: opposite.map(|corner| 3 * neighbour + (corner + 1) % 3),
                    previous: 3 * index + (side + 2) % 3,
                    next: 3 * index + (side + 1) % 3,
                    is_spent: false,
                });
            }
        }
    }
}
