//! Small, low things that lie on a larger floor, such as cobbles and debris. A body walks over them as it does over
//! any bump, so the floor under them is all the ground that it needs.

use glam::{Vec3, Vec3Swizzles};

use super::{FEWEST_IN_TILE, Rules, Source};
use crate::geometry::{Bounds, Tree, Triangle};
use crate::work;

/// Stops litter from being ground, but for triangles that `must_stay`.
pub(in crate::bake::ground) fn demote_litter(
    sources: &mut [Source],
    rules: &Rules,
    must_stay: impl Fn(&Triangle) -> bool,
) {
    let is_ground = |source: &Source| rules.is_gentle(source.triangle.scaled_normal().normalize());
    let (fine, large): (Vec<_>, Vec<_>) = sources
        .iter_mut()
        .filter(|source| !source.is_proxy && is_ground(source))
        .partition(|source| rules.is_fine(&source.triangle));
    if fine.len() < FEWEST_IN_TILE {
        return;
    }
    work::count(15 * fine.len());
    let floors = Tree::new(&Vec::from_iter(large.iter().map(|source| source.triangle.bounds())));
    let lies_on_floor = |corner: &Vec3| {
        let heights = corner.y - rules.highest_litter..=corner.y + rules.highest_litter;
        floors.any_overlapping(&Bounds::around([*corner]).grown(Vec3::Y * rules.highest_litter), |floor| {
            large[floor].triangle.height_at(corner.xz()).is_some_and(|height| heights.contains(&height))
        })
    };
    for source in fine {
        source.may_be_ground = must_stay(&source.triangle) || !source.triangle.0.iter().all(lies_on_floor);
    }
}
