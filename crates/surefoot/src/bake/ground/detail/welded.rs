//! Fine triangles, joined at their corners.

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::Rules;
use crate::geometry::{DisjointSets, Triangle, flat};
use crate::work;

/// A surface of fewer triangles, such as a leaf or a cobble, is simple already.
const FEWEST_IN_SURFACE: u32 = 64;
/// Triangles between two pauses.
const BATCH: usize = 4096;

#[derive(Default)]
pub(super) struct WeldedMesh {
    pub places: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    /// The vertices that it shares with the triangles that were kept.
    pub pinned: Vec<u32>,
    /// By vertex: whether any ground meets it.
    pub is_on_ground: Vec<bool>,
    /// The edges at which the surface ends, and those at which its ground does.
    pub rims: Vec<[u32; 2]>,
    /// Where the edges that leave each vertex start in `edges`.
    first_edge: Vec<u32>,
    /// The vertex that each leads to, and whether its triangle is ground.
    edges: Vec<(u32, bool)>,
}

impl WeldedMesh {
    /// Takes the triangles that `may_go` and make large surfaces, and gives back the others.
    pub async fn new(all: &[Triangle], rules: &Rules, may_go: impl Fn(&Triangle) -> bool) -> (Self, Vec<Triangle>) {
        // Adding zero turns -0 into 0.
        let key = |place: Vec3| (place + 0.0).to_array().map(f32::to_bits);
        let (mut mesh, mut kept) = (Self::default(), Vec::new());
        let mut vertex_at = FxHashMap::with_capacity_and_hasher(all.len() / 2, Default::default());
        for batch in all.chunks(BATCH) {
            for triangle in batch {
                if !may_go(triangle) {
                    kept.push(*triangle);
                    continue;
                }
                let vertex = |place: Vec3| {
                    *vertex_at.entry(key(place)).or_insert_with(|| {
                        mesh.places.push(place);
                        mesh.places.len() as u32 - 1
                    })
                };
                mesh.triangles.push(triangle.0.map(vertex));
            }
            work::count(6 * batch.len());
            work::pause().await;
        }
        mesh.give_up_small_surfaces(&mut kept);
        mesh.pinned =
            kept.iter().flat_map(|triangle| triangle.0).filter_map(|at| vertex_at.get(&key(at)).copied()).collect();
        work::count(3 * all.len());
        work::pause().await;
        mesh.list_edges(rules);
        work::count(4 * mesh.triangles.len());
        work::pause().await;
        mesh.find_rims(rules);
        mesh.pinned.retain(|&vertex| mesh.first_edge[vertex as usize] < mesh.first_edge[vertex as usize + 1]);
        work::count(4 * mesh.triangles.len());
        (mesh, kept)
    }

    pub fn triangle(&self, vertices: [u32; 3]) -> Triangle {
        Triangle(vertices.map(|vertex| self.places[vertex as usize]))
    }

    /// Empty for a vertex of a surface that was given up.
    pub fn neighbours(&self, vertex: u32) -> impl ExactSizeIterator<Item = u32> {
        self.edges_from(vertex).iter().map(|edge| edge.0)
    }

    fn edges_from(&self, vertex: u32) -> &[(u32, bool)] {
        &self.edges[self.first_edge[vertex as usize] as usize..self.first_edge[vertex as usize + 1] as usize]
    }

    fn give_up_small_surfaces(&mut self, kept: &mut Vec<Triangle>) {
        let mut surfaces = DisjointSets::new(self.places.len());
        for &[a, b, c] in &self.triangles {
            surfaces.join(a, b);
            surfaces.join(a, c);
        }
        let (surface_of, count) = surfaces.into_labels();
        let surface = |vertices: &[u32; 3]| surface_of[vertices[0] as usize] as usize;
        let mut sizes = vec![0; count];
        self.triangles.iter().for_each(|vertices| sizes[surface(vertices)] += 1);
        let small = self.triangles.extract_if(.., |vertices| sizes[surface(vertices)] < FEWEST_IN_SURFACE);
        kept.extend(small.map(|vertices| Triangle(vertices.map(|vertex| self.places[vertex as usize]))));
    }

    fn list_edges(&mut self, rules: &Rules) {
        // Each entry counts down from the end of its vertex's edges to their start.
        let mut first_edge = vec![0; self.places.len() + 1];
        self.triangles.as_flattened().iter().for_each(|&vertex| first_edge[vertex as usize] += 1);
        (1..first_edge.len()).for_each(|vertex| first_edge[vertex] += first_edge[vertex - 1]);
        self.edges = vec![(0, false); 3 * self.triangles.len()];
        self.is_on_ground = vec![false; self.places.len()];
        for vertices in &self.triangles {
            let is_ground = rules.is_gentle(self.triangle(*vertices).scaled_normal().normalize());
            for (from, to) in flat::ring(vertices) {
                first_edge[from as usize] -= 1;
                self.edges[first_edge[from as usize] as usize] = (to, is_ground);
                self.is_on_ground[from as usize] |= is_ground;
            }
        }
        self.first_edge = first_edge;
    }

    fn find_rims(&mut self, rules: &Rules) {
        // Steep facets with shorter sides are noise on the ground, and the foot spans them.
        let shortest = 2.0 * rules.tolerance;
        let is_rim = |from: u32, (to, is_ground): (u32, bool)| {
            let is_long =
                || self.places[from as usize].distance_squared(self.places[to as usize]) > shortest * shortest;
            let twin = self.edges_from(to).iter().find(|edge| edge.0 == from);
            twin.is_none_or(|twin| is_ground && !twin.1 && is_long())
        };
        let rims_from = |from: u32| {
            self.edges_from(from).iter().filter(move |&&edge| is_rim(from, edge)).map(move |edge| [from, edge.0])
        };
        self.rims = (0..self.places.len() as u32).flat_map(rims_from).collect();
    }
}
