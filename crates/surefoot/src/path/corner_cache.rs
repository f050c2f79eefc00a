//! A walker's next corner, and the wedge from which it is in plain view. Down a long street that spares a pass over
//! many portals in every step.

use glam::Vec2;

use super::Corner;
use crate::navmesh::Portal;
use crate::store::stored;

/// Nearer than this, in metres, the walker has to look afresh.
const NEAR: f32 = 1.0;
/// The tangent of the widest angle to each side. From further aside the corner may be no corner at all.
const WIDEST: f32 = 0.03;

#[derive(Debug, Clone, Copy)]
pub(super) struct CornerCache {
    pub corner: Corner,
    /// From the corner, back along the left side and the right side of the way.
    sides: [Vec2; 2],
}

stored!(CornerCache { corner, sides });

impl CornerCache {
    /// `portals` lie between `from` and the corner.
    pub fn new(from: Vec2, corner: Corner, portals: &[Portal]) -> Self {
        let back = from - corner.at;
        let mut sides = [-1.0, 1.0].map(|side| back + back.perp() * (side * WIDEST));
        for portal in portals {
            let [left, right] = [portal.left, portal.right].map(|end| end - corner.at);
            // What is behind the walker, or beyond the corner, hides nothing.
            let is_between = |end: Vec2| (0.0..back.length_squared()).contains(&end.dot(back));
            if is_between(left) && sides[0].perp_dot(left) > 0.0 {
                sides[0] = left;
            }
            if is_between(right) && sides[1].perp_dot(right) < 0.0 {
                sides[1] = right;
            }
        }
        Self { corner, sides }
    }

    pub fn holds_from(&self, point: Vec2) -> bool {
        let back = point - self.corner.at;
        back.length_squared() > NEAR * NEAR
            && self.sides[0].perp_dot(back) >= 0.0
            && self.sides[1].perp_dot(back) <= 0.0
    }
}
