//! Takes out detail that no body can feel, before carving. Carving costs as much as there are pairs of triangles within
//! a body's reach of each other, so dense art would make it quadratic.

mod clusters;
mod litter;
mod welded;

pub(super) use litter::demote_litter;

use super::Rules;
use crate::geometry::Triangle;
use welded::WeldedMesh;

/// With fewer fine triangles in a tile, there is nothing to gain.
const FEWEST_IN_TILE: usize = 256;

/// A triangle to bake: one of the level's, or a proxy that stands for many of them.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub triangle: Triangle,
    pub is_proxy: bool,
    /// The true surface is within this many metres of it.
    pub slack: f32,
    /// Otherwise it is only in the way, however gentle it is.
    pub may_be_ground: bool,
}

impl Source {
    fn exact(triangle: Triangle) -> Self {
        Self { triangle, is_proxy: false, slack: 0.0, may_be_ground: true }
    }
}

/// Replaces the surfaces of fine triangles with proxies. Triangles that `must_stay` are left as they are.
pub(super) async fn simplify(
    triangles: &[Triangle],
    rules: &Rules,
    must_stay: impl Fn(&Triangle) -> bool,
) -> Vec<Source> {
    let may_go = |triangle: &Triangle| rules.is_fine(triangle) && !must_stay(triangle);
    if triangles.iter().filter(|triangle| may_go(triangle)).nth(FEWEST_IN_TILE).is_none() {
        return triangles.iter().copied().map(Source::exact).collect();
    }
    let (mesh, kept) = WeldedMesh::new(triangles, rules, may_go).await;
    let mut sources = clusters::proxies(&mesh, rules).await;
    sources.extend(kept.into_iter().map(Source::exact));
    sources
}
