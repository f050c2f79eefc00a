//! One view of the level, shaded, with drawings over it.

use glam::{U8Vec3, Vec3};
use image::RgbImage;
use rayon::prelude::*;
use surefoot::{Drawing, Ink, Level};

use super::BACKGROUND;
use super::camera::Frame;
use super::canvas::Canvas;

/// Samples along each side of a pixel.
const SAMPLES: u32 = 2;
/// In pixels. The map is square.
const SHADOW_MAP_SIDE: u32 = 2400;
const FLOOR: Vec3 = Vec3::new(236.0, 233.0, 226.0);
const WALL: Vec3 = Vec3::new(206.0, 204.0, 208.0);
/// Where a solid is cut through, and where two faces meet.
const SECTION: Vec3 = Vec3::new(112.0, 116.0, 130.0);

/// How a drawing is laid on.
#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    /// Tinted ground and thin lines, of this opacity.
    Backdrop(f32),
    /// Thick lines that show faintly through what hides them.
    Foreground,
}

#[derive(Clone)]
pub struct Panel {
    canvas: Canvas,
    sun: Vec3,
    colors: Vec<U8Vec3>,
    depths: Vec<f32>,
    pub caption: Option<String>,
}

fn normal_of([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a).normalize_or_zero()
}

fn tint(ink: Ink) -> Vec3 {
    U8Vec3::from(ink.color()).as_vec3()
}

fn blend(color: &mut U8Vec3, paint: Vec3, share: f32) {
    *color = color.as_vec3().lerp(paint, share).as_u8vec3();
}

impl Panel {
    pub fn new(level: &Level, frame: &Frame, cut: f32, size: [u32; 2]) -> Self {
        let canvas = |toward: Vec3, size: [u32; 2]| Canvas { camera: frame.camera(toward, size), size, cut };
        let sun = (frame.toward_eye.rotate_y(-1.0) + Vec3::Y * 0.6).normalize();
        let (light, canvas) =
            (canvas(sun, [SHADOW_MAP_SIDE; 2]), canvas(frame.toward_eye, size.map(|side| side * SAMPLES)));
        let (mut depths, mut shadows) = (vec![f32::MAX; canvas.len()], vec![f32::MAX; light.len()]);
        // Backs that a ray from the cut passes, less fronts. If more than none, it may start inside a solid.
        let (mut normals, mut winding) = (vec![Vec3::ZERO; canvas.len()], vec![0_i32; canvas.len()]);
        // Backs are left out, so that rooms are seen into from outside.
        for (corners, normal) in level.triangles().map(|corners| (corners, normal_of(corners))) {
            let is_front = normal.dot(frame.toward_eye) > 0.0;
            canvas.triangle(corners, |pixel, depth| {
                winding[pixel] += if is_front { -1 } else { 1 };
                if is_front && depth < depths[pixel] {
                    (depths[pixel], normals[pixel]) = (depth, normal);
                }
            });
            if normal.dot(sun) > 0.0 {
                light.triangle(corners, |pixel, depth| shadows[pixel] = shadows[pixel].min(depth));
            }
        }
        let (width, unproject) = (canvas.size[0] as usize, canvas.camera.project.inverse());
        let point = |pixel: usize, depth: f32| {
            unproject.transform_point3(Vec3::new((pixel % width) as f32 + 0.5, (pixel / width) as f32 + 0.5, depth))
        };
        let shade = |pixel: usize| {
            let to_cut = (point(pixel, 0.0).y - cut) / frame.toward_eye.y;
            if winding[pixel] > 0 && cut.is_finite() && level.contains(point(pixel, to_cut)) == Ok(true) {
                return (SECTION.as_u8vec3(), to_cut);
            }
            let (normal, depth) = (normals[pixel], depths[pixel]);
            if depth == f32::MAX {
                return (BACKGROUND.into(), depth);
            }
            let place = point(pixel, depth);
            let lit = light.camera.project.transform_point3(place + normal * 2.0 * light.camera.metres_a_pixel);
            let is_on_map = lit.x >= 0.0 && lit.y >= 0.0 && lit.x < SHADOW_MAP_SIDE as f32;
            let shadow = shadows.get(lit.y as usize * SHADOW_MAP_SIDE as usize + lit.x as usize).filter(|_| is_on_map);
            let sunlight = if shadow.is_some_and(|&depth| depth < lit.z) { 0.0 } else { normal.dot(sun).max(0.0) };
            let color = WALL.lerp(FLOOR, normal.y.max(0.0).powi(4)) * (0.7 + 0.08 * normal.y + 0.24 * sunlight);
            let is_edge = |other: usize| {
                let is_off_plane = (point(other, depths[other].min(1e9)) - place).dot(normal).abs()
                    > 2.0 * canvas.camera.metres_a_pixel;
                is_off_plane || normals[other].dot(normal) < 0.8
            };
            let neighbours = [pixel.saturating_sub(1), pixel.saturating_sub(width)];
            (color.lerp(SECTION, if neighbours.into_iter().any(is_edge) { 0.7 } else { 0.0 }).as_u8vec3(), depth)
        };
        let (colors, depths) = (0..canvas.len()).into_par_iter().map(shade).unzip();
        Self { canvas, sun, colors, depths, caption: None }
    }

    pub fn draw(&mut self, drawing: &Drawing, layer: Layer) {
        let Self { canvas, colors, depths, .. } = self;
        let bias = 0.03 + 5.0 * canvas.camera.metres_a_pixel;
        let mut is_painted = vec![false; canvas.len()];
        let (opacity, width) = if let Layer::Backdrop(opacity) = layer { (opacity, 2.0) } else { (1.0, 4.5) };
        for &(corners, ink) in &drawing.triangles {
            canvas.triangle(corners, |pixel, depth| {
                if depth < depths[pixel] + bias && !std::mem::replace(&mut is_painted[pixel], true) {
                    let paint = tint(ink) * f32::from(colors[pixel].x) / FLOOR.x;
                    blend(&mut colors[pixel], paint, 0.55 * opacity);
                }
            });
        }
        is_painted.fill(false);
        for &(ends, ink) in &drawing.lines {
            canvas.line(ends, width, |pixel, depth| {
                let is_seen = depth < depths[pixel] + 3.0 * bias;
                if (is_seen || layer == Layer::Foreground)
                    && (!std::mem::replace(&mut is_painted[pixel], true) || is_seen && opacity == 1.0)
                {
                    blend(&mut colors[pixel], tint(ink), if is_seen { opacity } else { 0.3 });
                }
            });
        }
    }

    pub fn draw_figures(&mut self, figures: &[(f32, Drawing)]) {
        let Self { canvas, sun, colors, depths, .. } = self;
        let (cut, canvas) = (canvas.cut, Canvas { cut: f32::INFINITY, ..*canvas });
        let mut is_painted = vec![false; canvas.len()];
        for &(corners, ink) in figures.iter().filter(|figure| figure.0 < cut).flat_map(|figure| &figure.1.triangles) {
            let paint = tint(ink) * (0.7 + 0.3 * normal_of(corners).dot(*sun).max(0.0));
            canvas.triangle(corners, |pixel, depth| {
                if depth < depths[pixel] {
                    (colors[pixel], depths[pixel], is_painted[pixel]) = (paint.as_u8vec3(), depth, true);
                } else if !std::mem::replace(&mut is_painted[pixel], true) {
                    blend(&mut colors[pixel], tint(ink), 0.3);
                }
            });
        }
    }

    pub fn image(&self) -> RgbImage {
        let [width, height] = self.canvas.size;
        let mut image = RgbImage::new(width / SAMPLES, height / SAMPLES);
        let rows = image
            .par_chunks_mut(3 * (width / SAMPLES) as usize)
            .zip(self.colors.par_chunks((SAMPLES * width) as usize));
        rows.for_each(|(row, samples)| {
            for (x, pixel) in (0..).zip(row.as_chunks_mut::<3>().0) {
                let sample = |i: u32| samples[(i / SAMPLES * width + x * SAMPLES + i % SAMPLES) as usize].as_uvec3();
                *pixel =
                    ((0..SAMPLES * SAMPLES).map(sample).sum::<glam::UVec3>() / (SAMPLES * SAMPLES)).as_u8vec3().into();
            }
        });
        image
    }
}
