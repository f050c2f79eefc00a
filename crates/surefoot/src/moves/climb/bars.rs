//! Finds ladders that are only bars: thin, level, parallel, and stacked a climbable distance apart.

use std::ops::RangeInclusive;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::geometry::{Bounds, Tree, Triangle, flat};
use crate::level::{Ladder, Level};

/// All in metres.
const LENGTHS: RangeInclusive<f32> = 0.25..=2.0;
const THICKEST: f32 = 0.15;
const SPACINGS: RangeInclusive<f32> = 0.16..=0.65;
/// How far a ladder may lean: run over rise. Anything flatter is a stair.
const MAX_LEAN: f32 = 0.4;
const FEWEST_BARS: usize = 4;
/// The cosine of the angle within which two bars are parallel.
const PARALLEL: f32 = 0.95;

struct Bar {
    middle: Vec3,
    along: Vec2,
}

impl Bar {
    /// The bar whose top a triangle is half of.
    fn topped_by(triangle: &Triangle) -> Option<Self> {
        let normal = triangle.scaled_normal();
        let (a, b) =
            flat::ring(&triangle.0).max_by(|p, q| p.0.distance_squared(p.1).total_cmp(&q.0.distance_squared(q.1)))?;
        let (along, length) = (b - a).normalize_and_length();
        let is_bar =
            LENGTHS.contains(&length) && along.y.abs() < 0.2 && normal.length() / length <= THICKEST.min(length / 3.0);
        (is_bar && normal.y > 0.6 * normal.length())
            .then(|| Self { middle: a.midpoint(b), along: along.xz().normalize() })
    }

    fn carries(&self, other: &Self) -> bool {
        let offset = other.middle - self.middle;
        offset.xz().length() <= THICKEST + MAX_LEAN * offset.y.abs() && self.along.dot(other.along).abs() > PARALLEL
    }
}

/// Whether two states of a level have the same bars. It looks only at the solids in which they differ.
pub(crate) fn have_same_bars(a: &Level, b: &Level) -> bool {
    a.differing_triangles(b).all(|triangle| Bar::topped_by(triangle).is_none())
}

pub(crate) fn detect_ladders(level: &Level) -> Vec<Ladder> {
    let mut bars: Vec<Bar> = level.triangles().filter_map(|corners| Bar::topped_by(&Triangle(corners))).collect();
    bars.sort_by(|a, b| {
        a.middle.yxz().to_array().partial_cmp(&b.middle.yxz().to_array()).unwrap_or(std::cmp::Ordering::Equal)
    });
    let tree = Tree::new(&bars.iter().map(|bar| Bounds::around([bar.middle])).collect::<Vec<_>>());
    let mut is_used = vec![false; bars.len()];
    let mut ladders = Vec::new();
    for lowest in 0..bars.len() {
        let (mut highest, mut count) = (lowest, 0);
        let mut next = Some(lowest).filter(|&bar| !is_used[bar]);
        while let Some(bar) = next.take() {
            (highest, count) = (bar, count + 1);
            tree.overlapping(&Bounds::around([bars[bar].middle]).grown(Vec3::splat(*SPACINGS.end())), |other| {
                let rise = bars[other].middle.y - bars[bar].middle.y;
                if is_used[other] || !bars[bar].carries(&bars[other]) {
                    return;
                }
                // The other triangles of this same bar.
                is_used[other] = rise.abs() < *SPACINGS.start();
                if SPACINGS.contains(&rise) && next.is_none_or(|nearest| other < nearest) {
                    next = Some(other);
                }
            });
        }
        if count >= FEWEST_BARS {
            let spacing = (bars[highest].middle - bars[lowest].middle) / (count - 1) as f32;
            ladders.push(Ladder::new(bars[lowest].middle - spacing, bars[highest].middle + spacing));
        }
    }
    ladders
}
