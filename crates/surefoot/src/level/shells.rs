//! Finds the closed shells in a soup of triangles, so that their insides are known.

use glam::Vec3;
use rustc_hash::FxHashMap;

use crate::geometry::DisjointSets;

/// The shell of a triangle that closes nothing.
pub(super) const OPEN: u32 = u32::MAX;

/// One triangle's use of an edge. Uses are grouped by the edge's lower vertex, then sorted.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct EdgeUse {
    higher_vertex: u32,
    /// Three times the triangle, plus the side.
    side: u32,
}

/// Names each triangle's shell, or gives it `OPEN`.
pub(super) fn find(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Vec<u32> {
    let corners = welded(vertices, triangles);
    let ends = |side: usize| (corners[side], corners[side - side % 3 + (side + 1) % 3]);
    let (uses, edge_starts) = group_by_edge(vertices.len(), corners.len(), ends);
    let users = |edge: usize| uses[edge_starts[edge] as usize..edge_starts[edge + 1] as usize].iter().map(|u| u.side);
    let edges = 0..edge_starts.len() - 1;

    let mut edge_of = vec![u32::MAX; corners.len()];
    edges.clone().for_each(|edge| users(edge).for_each(|side| edge_of[side as usize] = edge as u32));
    let mut live: Vec<bool> = edge_of.chunks(3).map(|sides| sides[0] != u32::MAX).collect();

    // Peel open sheets from their rims, so that a floor welded to a box does not make the box look open.
    let mut user_count: Vec<u32> = edge_starts.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let mut rims: Vec<usize> = edges.clone().filter(|&edge| user_count[edge] == 1).collect();
    while let Some(rim) = rims.pop() {
        let Some(triangle) = users(rim).map(|side| side as usize / 3).find(|&triangle| live[triangle]) else {
            continue;
        };
        live[triangle] = false;
        for &edge in &edge_of[3 * triangle..3 * triangle + 3] {
            user_count[edge as usize] -= 1;
            if user_count[edge as usize] == 1 {
                rims.push(edge as usize);
            }
        }
    }

    // A shell is closed when each of its edges is run along as often one way as the other.
    let mut shells = DisjointSets::new(triangles.len());
    let mut leaks = Vec::new();
    for edge in edges {
        let (mut first, mut balance) = (None, 0);
        for side in users(edge).filter(|&side| live[side as usize / 3]) {
            shells.join(*first.get_or_insert(side / 3), side / 3);
            let (from, to) = ends(side as usize);
            balance += if from < to { 1 } else { -1 };
        }
        leaks.extend(first.filter(|_| balance != 0));
    }
    for leak in leaks {
        live[shells.find(leak) as usize] = false;
    }
    (0..triangles.len() as u32)
        .map(|t| shells.find(t))
        .map(|shell| if live[shell as usize] { shell } else { OPEN })
        .collect()
}

/// The triangles' corners, with one index for all vertices at one place.
fn welded(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Vec<u32> {
    let mut first_at = FxHashMap::with_capacity_and_hasher(vertices.len() / 2, Default::default());
    // Adding zero turns -0 into 0.
    let place = |vertex: Vec3| (vertex + 0.0).to_array().map(f32::to_bits);
    let same: Vec<u32> = (0..).zip(vertices).map(|(i, &vertex)| *first_at.entry(place(vertex)).or_insert(i)).collect();
    triangles.as_flattened().iter().map(|&index| same[index as usize]).collect()
}

/// All uses with those of one edge together, and where each edge's uses start. Collapsed triangles are left out.
fn group_by_edge(vertices: usize, sides: usize, ends: impl Fn(usize) -> (u32, u32)) -> (Vec<EdgeUse>, Vec<u32>) {
    let has_area = |triangle: &usize| (0..3).map(|i| ends(3 * triangle + i)).all(|(from, to)| from != to);
    let proper_sides = || (0..sides / 3).filter(has_area).flat_map(|triangle| 3 * triangle..3 * triangle + 3);
    let mut cursor = vec![0u32; vertices + 1];
    proper_sides().map(&ends).for_each(|(from, to)| cursor[from.min(to) as usize + 1] += 1);
    (0..vertices).for_each(|vertex| cursor[vertex + 1] += cursor[vertex]);
    let mut uses = vec![EdgeUse::default(); cursor[vertices] as usize];
    for side in proper_sides() {
        let (from, to) = ends(side);
        let slot = &mut cursor[from.min(to) as usize];
        uses[*slot as usize] = EdgeUse { higher_vertex: from.max(to), side: side as u32 };
        *slot += 1;
    }
    let mut edge_starts = vec![0];
    let mut start = 0;
    for &end in &cursor[..vertices] {
        let group = &mut uses[start as usize..end as usize];
        group.sort_unstable();
        for edge in group.chunk_by(|a, b| a.higher_vertex == b.higher_vertex) {
            start += edge.len() as u32;
            edge_starts.push(start);
        }
    }
    (uses, edge_starts)
}
