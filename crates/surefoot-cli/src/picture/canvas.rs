//! Which pixels a triangle or a line covers.

use glam::{Vec2, Vec3, Vec4Swizzles};

use super::camera::Camera;

#[derive(Clone, Copy)]
pub struct Canvas {
    pub camera: Camera,
    pub size: [u32; 2],
    /// What is higher is left out.
    pub cut: f32,
}

impl Canvas {
    pub fn len(&self) -> usize {
        (self.size[0] * self.size[1]) as usize
    }

    fn rows(&self, low: f32, high: f32) -> std::ops::Range<u32> {
        (low - 0.5).ceil() as u32..((high - 0.5).ceil() as u32).min(self.size[1])
    }

    /// Calls `plot` with the index and the depth of each pixel.
    pub fn triangle(&self, corners: [Vec3; 3], mut plot: impl FnMut(usize, f32)) {
        let mut seen = corners.map(|corner| self.camera.project.transform_point3(corner).extend(corner.y));
        seen.sort_unstable_by(|a, b| a.y.total_cmp(&b.y));
        let [top, middle, bottom] = seen;
        for row in self.rows(top.y, bottom.y) {
            let y = row as f32 + 0.5;
            let at = |a: glam::Vec4, b: glam::Vec4| a.lerp(b, (y - a.y) / (b.y - a.y));
            let (long, short) = (at(top, bottom), if y < middle.y { at(top, middle) } else { at(middle, bottom) });
            let (left, right) = if long.x < short.x { (long, short) } else { (short, long) };
            let slope = (right - left) / (right.x - left.x);
            for column in (left.x - 0.5).ceil() as u32..((right.x - 0.5).ceil() as u32).min(self.size[0]) {
                let point = left + slope * (column as f32 + 0.5 - left.x);
                if point.w <= self.cut {
                    plot((row * self.size[0] + column) as usize, point.z);
                }
            }
        }
    }

    /// Likewise, for a line with round ends that is `width` pixels wide.
    pub fn line(&self, ends: [Vec3; 2], width: f32, mut plot: impl FnMut(usize, f32)) {
        let [a, b] = ends.map(|end| self.camera.project.transform_point3(end).extend(end.y));
        let (along, radius) = ((b - a).xy(), width / 2.0);
        for row in self.rows(a.y.min(b.y) - radius, a.y.max(b.y) + radius) {
            let y = row as f32 + 0.5;
            let x_at = |y: f32| a.x + along.x * ((y - a.y) / along.y).clamp(0.0, 1.0);
            let [first, last] = if along.y.abs() < 1e-3 { [a.x, b.x] } else { [x_at(y - radius), x_at(y + radius)] };
            for column in (first.min(last) - radius) as u32..((first.max(last) + radius + 1.0) as u32).min(self.size[0])
            {
                let pixel = Vec2::new(column as f32 + 0.5, y);
                let point = a.lerp(b, ((pixel - a.xy()).dot(along) / along.length_squared().max(1e-9)).clamp(0.0, 1.0));
                if point.w <= self.cut && point.xy().distance_squared(pixel) <= radius * radius {
                    plot((row * self.size[0] + column) as usize, point.z);
                }
            }
        }
    }
}
