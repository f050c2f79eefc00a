use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Triangle, flat};

/// A triangle gains at most one corner with each cut.
const MAX_CORNERS: usize = 10;

/// What is left of a triangle, or of a segment, after a few cuts by planes.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Outline {
    corners: [Vec3; MAX_CORNERS],
    count: usize,
}

impl Outline {
    pub fn new(corners: &[Vec3]) -> Self {
        let mut outline = Self { corners: [Vec3::ZERO; MAX_CORNERS], count: corners.len() };
        outline.corners[..corners.len()].copy_from_slice(corners);
        outline
    }

    pub fn corners(&self) -> &[Vec3] {
        &self.corners[..self.count]
    }

    /// Keeps the part where `depth`, a linear function, is not negative. Returns whether any is left.
    #[inline]
    pub fn keep(&mut self, depth: impl Fn(Vec3) -> f32) -> bool {
        let mut depths = [0.0; MAX_CORNERS];
        let mut kept = 0;
        for (slot, &corner) in depths.iter_mut().zip(self.corners()) {
            *slot = depth(corner);
            kept += usize::from(*slot >= 0.0);
        }
        if kept == 0 {
            self.count = 0;
        } else if kept < self.count {
            let whole = *self;
            self.count = 0;
            let mut previous = whole.count - 1;
            for next in 0..whole.count {
                let (from, to) = (depths[previous], depths[next]);
                if (from >= 0.0) != (to >= 0.0) {
                    let start = whole.corners[previous];
                    self.push(start + (whole.corners[next] - start) * (from / (from - to)));
                }
                if to >= 0.0 {
                    self.push(whole.corners[next]);
                }
                previous = next;
            }
        }
        self.count > 0
    }

    fn push(&mut self, corner: Vec3) {
        // Rounding can make an outline that lies in the cutting plane cross it more than twice.
        if self.count < MAX_CORNERS {
            self.corners[self.count] = corner;
            self.count += 1;
        }
    }

    /// The point of the rim that is nearest to `point` seen from above, and whether the outline surrounds `point`.
    pub fn nearest_from_above(&self, point: Vec2) -> (Vec3, bool) {
        /// Twice the area in m² under which an outline is a wall seen edge-on, and surrounds nothing.
        const EDGE_ON: f32 = 1e-5;
        let (mut nearest, mut least) = (self.corners[0], f32::INFINITY);
        let (mut any_left, mut any_right, mut area) = (false, false, 0.0);
        for (a, b) in flat::ring(self.corners()) {
            let on_edge = a + (b - a) * flat::nearest_share(point, a.xz(), b.xz());
            let distance = on_edge.xz().distance_squared(point);
            if distance < least {
                (nearest, least) = (on_edge, distance);
            }
            let side = (a.xz() - point).perp_dot(b.xz() - point);
            any_left |= side > 0.0;
            any_right |= side < 0.0;
            area += side;
        }
        (nearest, !(any_left && any_right) && area.abs() > EDGE_ON)
    }

    /// The height of the centre of a ball that is lowered over `point` until it touches. `normal` is the
    /// outline's, of unit length and not pointing down.
    pub fn ball_height(&self, point: Vec2, radius: f32, normal: Vec3) -> Option<f32> {
        let touch = point - normal.xz() * radius;
        if normal.y > 0.01 && self.nearest_from_above(touch).1 {
            let corner = self.corners[0];
            return Some(corner.y + (radius - normal.xz().dot(point - corner.xz())) / normal.y);
        }
        flat::ring(self.corners()).filter_map(|(a, b)| ball_on_edge(point, radius, a, b)).reduce(f32::max)
    }
}

impl From<&Triangle> for Outline {
    fn from(triangle: &Triangle) -> Self {
        Self::new(&triangle.0)
    }
}

fn ball_on_edge(point: Vec2, radius: f32, a: Vec3, b: Vec3) -> Option<f32> {
    let (run, rise) = ((b - a).xz(), b.y - a.y);
    let length = run.length();
    let share = if length > 1e-5 {
        // The edge's upright plane cuts the ball in a circle, which touches the edge uphill of its centre.
        let offset = point - a.xz();
        let aside = run.perp_dot(offset) / length;
        let circle = (radius * radius - aside * aside).max(0.0).sqrt();
        ((offset.dot(run) / length + circle * rise / (b - a).length()) / length).clamp(0.0, 1.0)
    } else {
        f32::from(rise > 0.0)
    };
    let touch = a + (b - a) * share;
    let above_squared = radius * radius - touch.xz().distance_squared(point);
    (above_squared > 0.0).then(|| touch.y + above_squared.sqrt())
}
