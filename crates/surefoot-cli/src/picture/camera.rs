//! Parallel projections.

use glam::{Affine3A, Mat3, Vec2, Vec3, Vec3Swizzles};

use super::Content;

/// In degrees: how far round from +Z the eye is, and how far above the horizon.
const BEARING: f32 = 18.0;
const ELEVATION: f32 = 50.0;
/// Metres that are shown round the focus.
const FOCUS_MARGIN: Vec3 = Vec3::new(2.5, 1.0, 2.5);
/// The share of the focus, on each side, that may be left out if it lies far from the rest.
const OUTLIERS: f32 = 0.04;

/// The share of a panel that the level fills.
const FILL: f32 = 0.96;

/// The part of the level that is shown, and the side from which.
pub struct Frame {
    points: Vec<Vec3>,
    pub toward_eye: Vec3,
}

#[derive(Clone, Copy)]
pub struct Camera {
    /// To pixels right and down, and metres away.
    pub project: Affine3A,
    pub metres_a_pixel: f32,
}

impl Frame {
    pub fn round(content: &Content) -> Self {
        let mut places: Vec<Vec3> = content.focus.iter().map(|focus| focus.0).collect();
        let bounds = content.level.bounds().map_or([Vec3::ZERO; 2], |bounds| [bounds.min, bounds.max]);
        if places.is_empty() {
            places.extend(content.level.triangles().flatten());
        }
        let [low, high] = [OUTLIERS, 1.0 - OUTLIERS].map(|share| {
            Vec3::from_array(std::array::from_fn(|axis| {
                let rank = (share * places.len() as f32) as usize;
                places.select_nth_unstable_by(rank, |a, b| a[axis].total_cmp(&b[axis])).1[axis]
            }))
        });
        let (middle, size) = (low.midpoint(high), high - low);
        places.retain(|place| (place - middle).abs().max_element() <= 1.5 * size.max_element().max(20.0));
        let is_all_near = (bounds[1] - bounds[0]).xz().max_element() < 1.6 * size.max_element().max(20.0);
        let mut points: Vec<Vec3> = content.level.triangles().flatten().filter(|_| is_all_near).collect();
        points.retain(|point| (low.y - 2.0..high.y + 4.0).contains(&point.y));
        let corners = [
            Vec3::new(1.0, 2.0, -1.0),
            Vec3::new(-1.0, 2.0, -1.0),
            Vec3::new(1.0, -1.0, 1.0),
            Vec3::new(-1.0, -1.0, 1.0),
        ];
        points.extend(places.iter().flat_map(|&place| corners.map(|corner| place + corner * FOCUS_MARGIN)));
        // The long side of the level runs across the picture.
        let bearing = (BEARING + if size.z > 1.2 * size.x { 90.0 } else { 0.0 }).to_radians();
        Self { points, toward_eye: Vec3::Z.rotate_x(-ELEVATION.to_radians()).rotate_y(bearing) }
    }

    fn extent(&self, toward_eye: Vec3) -> (Mat3, [Vec2; 2]) {
        let right = Vec3::Y.cross(toward_eye).normalize();
        let turn = Mat3::from_cols(right, right.cross(toward_eye), -toward_eye).transpose();
        let seen = self.points.iter().map(|&point| (turn * point).xy());
        (turn, seen.fold([Vec2::MAX, Vec2::MIN], |[low, high], point| [low.min(point), high.max(point)]))
    }

    pub fn aspect(&self) -> f32 {
        let [low, high] = self.extent(self.toward_eye).1;
        (high.x - low.x) / (high.y - low.y)
    }

    pub fn camera(&self, toward_eye: Vec3, pixels: [u32; 2]) -> Camera {
        let ((turn, [low, high]), pixels) = (self.extent(toward_eye), glam::UVec2::from(pixels).as_vec2());
        let scale = FILL * (pixels / (high - low)).min_element();
        let shift = Affine3A::from_translation((pixels / 2.0 - low.midpoint(high) * scale).extend(0.0));
        let project = shift * Affine3A::from_scale(Vec3::new(scale, scale, 1.0)) * Affine3A::from_mat3(turn);
        Camera { project, metres_a_pixel: scale.recip() }
    }
}
