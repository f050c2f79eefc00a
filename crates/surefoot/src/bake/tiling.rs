//! Cuts the ground plane into tiles: small where the level is detailed, and large where it is plain.

use glam::{Vec3, Vec3Swizzles};

use super::ground::Rules;
use crate::geometry::{Bounds, Tree};
use crate::level::{Changes, SolidIndex};
use crate::navmesh::Square;
use crate::parallel;

/// In body radii. Smaller tiles would spend most of their time on their margins.
const SMALLEST: f32 = 16.0;
/// A tile with more is quartered. Fewer makes edits cheaper, but adds polygons to every search.
const MAX_TRIANGLES: usize = 288;
/// Triangles that are this many squares wide do not count. Quartering would not part them, and a heap of huge ones
/// would be cut into millions of tiles.
const HUGE: f32 = 64.0;

/// The squares to bake after `changes` made `new` of `old`. A square depends only on the triangles in and near it.
pub(super) fn squares(old: &SolidIndex, new: &SolidIndex, changes: &Changes, rules: &Rules) -> Vec<Square> {
    let changed: Vec<Bounds> = changes.solids.iter().chain(&changes.areas).copied().collect();
    squares_in(new, &changed, rules, (Square::LARGEST, rules.margin), |_| true, |square| is_crowded(old, rules, square))
}

/// The squares of at most `largest` metres that come within `margin` of what has `changed`, but only within the largest
/// ones that `count`.
pub(super) fn squares_in(
    new: &SolidIndex,
    changed: &[Bounds],
    rules: &Rules,
    (largest, margin): (i32, f32),
    counts: impl Fn(&Square) -> bool,
    was_split: impl Fn(&Square) -> bool + Send + Sync,
) -> Vec<Square> {
    let changed = Tree::new(changed);
    let is_changed = |square: &Square| changed.any_overlapping(&square.column(margin), |_| true);
    let roots = roots(changed.bounds().grown(Vec3::splat(margin)), largest);
    let mut open: Vec<Square> = roots.filter(is_changed).filter(counts).collect();
    let mut squares = Vec::new();
    // The quarters of a square that used to be whole are all new, changed or not.
    let is_split = |square: &Square| is_crowded(new, rules, square).then(|| was_split(square));
    while !open.is_empty() {
        let verdicts = parallel::map(&open, |(), square| is_split(square));
        for (square, verdict) in std::mem::take(&mut open).into_iter().zip(verdicts) {
            match verdict {
                Some(was_split) => {
                    open.extend(square.quarters().into_iter().filter(|part| !was_split || is_changed(part)))
                }
                None => squares.push(square),
            }
        }
    }
    squares.sort_unstable();
    squares
}

fn roots(bounds: Bounds, size: i32) -> impl Iterator<Item = Square> {
    let [low, high] = [bounds.min.xz(), bounds.max.xz()].map(|corner| (corner / size as f32).floor().as_ivec2());
    (low.x..=high.x).flat_map(move |x| (low.y..=high.y).map(move |z| Square { x: x * size, z: z * size, size }))
}

fn is_crowded(solid_index: &SolidIndex, rules: &Rules, square: &Square) -> bool {
    let mut count = 0;
    square.size > 1
        && (square.size / 2) as f32 >= SMALLEST * rules.metrics.radius
        && solid_index.any_surface_in(&square.column(rules.apron), |surface| {
            let Bounds { min, max } = surface.triangle.bounds();
            count += usize::from((max - min).xz().max_element() < HUGE * square.size as f32);
            count > MAX_TRIANGLES
        })
}
