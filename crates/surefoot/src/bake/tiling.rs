//! Cuts the ground plane into tiles: small where the level is detailed, and large where it is plain.

use glam::Vec3Swizzles;

use super::ground::Rules;
use crate::level::Scenery;
use crate::navmesh::Square;
use crate::parallel;

/// In metres.
const LARGEST: i32 = 1024;
/// In body radii. Smaller tiles would spend most of their time on their margins.
const SMALLEST: f32 = 16.0;
/// A tile with more is quartered. Fewer makes edits cheaper, but adds polygons to every search.
const MAX_TRIANGLES: usize = 256;

/// The tiles of a level. They depend only on the triangles in and near each of them.
pub(super) fn squares(scenery: &Scenery, rules: &Rules) -> Vec<Square> {
    let bounds = scenery.bounds();
    if bounds.is_empty() {
        return Vec::new();
    }
    let [low, high] = [bounds.min.xz() - rules.margin, bounds.max.xz() + rules.margin]
        .map(|corner| (corner / LARGEST as f32).floor().as_ivec2());
    let root = |x: i32, z: i32| Square { x: x * LARGEST, z: z * LARGEST, size: LARGEST };
    let mut open: Vec<Square> = (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |z| root(x, z))).collect();
    let mut squares = Vec::new();
    while !open.is_empty() {
        let counts = parallel::map(&open, |(), square| count_triangles(scenery, rules, square));
        for (square, count) in std::mem::take(&mut open).into_iter().zip(counts) {
            let size = square.size / 2;
            if count > MAX_TRIANGLES && size as f32 >= SMALLEST * rules.physique.radius && size > 0 {
                open.extend([(0, 0), (size, 0), (0, size), (size, size)].map(|(x, z)| Square {
                    x: square.x + x,
                    z: square.z + z,
                    size,
                }));
            } else if count > 0 {
                squares.push(square);
            }
        }
    }
    squares.sort_unstable();
    squares
}

/// Counts no further than one past the limit.
fn count_triangles(scenery: &Scenery, rules: &Rules, square: &Square) -> usize {
    let mut count = 0;
    scenery.any_surface_in(&square.column(rules.apron), |_| {
        count += 1;
        count > MAX_TRIANGLES
    });
    count
}
