use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Bounds;
use crate::store::stored;

/// Its front is the side from which the corners run anticlockwise.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Triangle(pub [Vec3; 3]);

stored!(fixed Triangle { 0 });

impl Triangle {
    pub fn bounds(&self) -> Bounds {
        let [a, b, c] = self.0;
        Bounds { min: a.min(b).min(c), max: a.max(b).max(c) }
    }

    /// Points out of the front, and is twice as long as the area.
    pub fn scaled_normal(&self) -> Vec3 {
        let [a, b, c] = self.0;
        (b - a).cross(c - a)
    }

    pub fn center(&self) -> Vec3 {
        (self.0[0] + self.0[1] + self.0[2]) / 3.0
    }

    pub fn flipped(&self) -> Self {
        Self([self.0[0], self.0[2], self.0[1]])
    }

    pub fn relative_to(&self, origin: Vec3) -> Self {
        let [a, b, c] = self.0;
        Self([a - origin, b - origin, c - origin])
    }

    /// For telling whether two are the very same.
    pub fn bits(&self) -> [[u32; 3]; 3] {
        self.0.map(|corner| corner.to_array().map(f32::to_bits))
    }

    /// Whether, seen from above, its box comes within `margin` of `point` along both axes.
    #[inline]
    pub fn is_boxed_near(&self, point: Vec2, margin: f32) -> bool {
        let [a, b, c] = self.0.map(Vec3::xz);
        (a.min(b).min(c).cmple(point + margin) & a.max(b).max(c).cmpge(point - margin)).all()
    }

    /// The height of the triangle above or below `point`. A point on an edge that two triangles share belongs to
    /// exactly one of them, so crossings can be counted.
    pub fn height_at(&self, point: Vec2) -> Option<f32> {
        let [a, b, c] = self.0.map(|corner| corner.xz().as_dvec2() - point.as_dvec2());
        let weights = [b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)];
        let total: f64 = weights.iter().sum();
        let owns = |weight: f64, edge: glam::DVec2| {
            let edge = edge * total.signum();
            weight * total > 0.0 || (weight == 0.0 && (edge.y > 0.0 || (edge.y == 0.0 && edge.x > 0.0)))
        };
        (total != 0.0 && owns(weights[0], c - b) && owns(weights[1], a - c) && owns(weights[2], b - a))
            .then(|| ((0..3).map(|i| weights[i] * f64::from(self.0[i].y)).sum::<f64>() / total) as f32)
    }

    /// The share of `travel` at which a ray meets either side.
    pub fn ray_share(&self, origin: Vec3, travel: Vec3) -> Option<f32> {
        // The same edge gives the same number in both of its triangles, so no ray slips between them.
        let [a, b, c] = self.0.map(|corner| corner.as_dvec3() - origin.as_dvec3());
        let travel = travel.as_dvec3();
        let sides = [travel.dot(a.cross(b)), travel.dot(b.cross(c)), travel.dot(c.cross(a))];
        if sides.iter().any(|&side| side < 0.0) && sides.iter().any(|&side| side > 0.0) {
            return None;
        }
        let share = a.dot(b.cross(c)) / sides.iter().sum::<f64>();
        (0.0..=1.0).contains(&share).then_some(share as f32)
    }

    pub fn nearest_point(&self, point: Vec3) -> Vec3 {
        let normal = self.scaled_normal();
        let mut nearest = None::<(f32, Vec3)>;
        for (a, b) in super::flat::ring(&self.0) {
            let edge = b - a;
            if edge.cross(point - a).dot(normal) <= 0.0 {
                let share = (point - a).dot(edge) / edge.length_squared().max(f32::MIN_POSITIVE);
                let on_edge = a + edge * share.clamp(0.0, 1.0);
                let distance = on_edge.distance_squared(point);
                if nearest.is_none_or(|(best, _)| distance < best) {
                    nearest = Some((distance, on_edge));
                }
            }
        }
        match nearest {
            Some((_, on_edge)) => on_edge,
            None => point - normal * ((point - self.0[0]).dot(normal) / normal.length_squared()),
        }
    }

    /// The nearest pair of points: one on the segment, one on the triangle.
    pub fn nearest_to_segment(&self, start: Vec3, end: Vec3) -> (Vec3, Vec3) {
        let normal = self.scaled_normal();
        let (from, to) = ((start - self.0[0]).dot(normal), (end - self.0[0]).dot(normal));
        let mut best = (start, self.nearest_point(start));
        let mut offer = |pair: (Vec3, Vec3)| {
            if pair.0.distance_squared(pair.1) < best.0.distance_squared(best.1) {
                best = pair;
            }
        };
        offer((end, self.nearest_point(end)));
        if from * to < 0.0 {
            let crossing = start.lerp(end, from / (from - to));
            offer((crossing, self.nearest_point(crossing)));
        }
        for (a, b) in super::flat::ring(&self.0) {
            offer(nearest_between_segments(start, end, a, b));
        }
        best
    }
}

fn nearest_between_segments(a: Vec3, b: Vec3, c: Vec3, d: Vec3) -> (Vec3, Vec3) {
    let (first, second, offset) = (b - a, d - c, a - c);
    let (first_squared, second_squared, both) = (first.length_squared(), second.length_squared(), first.dot(second));
    let share = |along: f32, length: f32| if length > 0.0 { (along / length).clamp(0.0, 1.0) } else { 0.0 };
    let skew = first_squared * second_squared - both * both;
    let s = share(both * second.dot(offset) - second_squared * first.dot(offset), skew);
    let t = share(both * s + second.dot(offset), second_squared);
    let s = share(both * t - first.dot(offset), first_squared);
    (a + first * s, c + second * t)
}
