//! Guesses whether a level is in centimetres, on its side or inside out. Each guess needs two kinds of evidence.

use std::path::Path;

use glam::{DVec3, Vec3, Vec3Swizzles};

use super::{Mesh, MeshOptions, Up};
use crate::warning::{Warning, WarningKind};

const CENTIMETRE: f32 = 0.01;

type Triangle = [Vec3; 3];

pub(super) fn warnings(file: &Path, mesh: &Mesh, options: &MeshOptions) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let mut view = UprightMesh { mesh, turn: |point| point };
    let mut statistics = view.statistics();
    if options.up != Some(Up::Y) && statistics.is_on_its_side() {
        let axis = if options.up == Some(Up::Z) { "y" } else { "z" };
        let advice = advice(&format!("--up {axis}"), &format!("up = \"{axis}\""));
        let message = format!("it looks {}-up, as its floors stand like walls; {advice}", axis.to_uppercase());
        warnings.push(Warning::new(file, WarningKind::Up, message));
        view.turn = match options.up {
            Some(Up::Z) => |point| Vec3::new(point.x, -point.z, point.y),
            _ => |point| Vec3::new(point.x, point.z, -point.y),
        };
        statistics = view.statistics();
    }
    if options.scale != Some(1.0) && view.is_in_centimetres(&statistics) {
        let message =
            format!("it looks as if in centimetres, being {:.0} m high; {}", statistics.size.y, scale_advice(options));
        warnings.push(Warning::new(file, WarningKind::Scale, message));
    }
    if options.flip != Some(false) && statistics.may_be_inside_out() && view.floors_face_down(&statistics) {
        let advice = if options.flip.is_some() { "do not flip it".to_owned() } else { advice("--flip", "flip = true") };
        let message = format!("it looks inside out, as its floors face down; {advice}");
        warnings.push(Warning::new(file, WarningKind::InsideOut, message));
    }
    warnings
}

pub(super) fn scale_advice(options: &MeshOptions) -> String {
    let scale = options.scale.unwrap_or(1.0) * CENTIMETRE;
    advice(&format!("--scale {scale}"), &format!("scale = {scale}"))
}

fn advice(flag: &str, key: &str) -> String {
    format!("give {flag}, or {key} in a scene")
}

/// A mesh, stood upright.
struct UprightMesh<'a> {
    mesh: &'a Mesh,
    turn: fn(Vec3) -> Vec3,
}

struct Statistics {
    size: Vec3,
    /// By axis, the share of the surface that faces along it, either way.
    facing: DVec3,
    /// The mean normal. It is zero for closed shapes, and an open floor makes it point up.
    lean: DVec3,
    /// It is negative for shapes that are inside out, and for rooms.
    volume: f64,
}

impl Statistics {
    fn is_on_its_side(&self) -> bool {
        /// How many times more like the vertical Z must be than Y.
        const MIN_RATIO: f64 = 1.25;
        /// How much farther the mean normal must lean, or else the most depth for its height.
        const LEANING: f64 = 0.05;
        const FLAT: f32 = 0.6;
        let (lean, likeness) = (self.lean.abs(), self.facing + self.lean.abs());
        likeness.z > (MIN_RATIO * likeness.y).max(likeness.x)
            && (lean.z > lean.y + LEANING || self.size.z < FLAT * self.size.y)
    }

    fn may_be_inside_out(&self) -> bool {
        /// A mean normal that is shorter tells nothing.
        const CLOSED: f64 = 0.02;
        if self.lean.y.abs() > CLOSED { self.lean.y < 0.0 } else { self.volume < 0.0 }
    }
}

impl UprightMesh<'_> {
    fn triangles(&self) -> impl Iterator<Item = Triangle> {
        self.mesh.triangles.iter().map(|triangle| triangle.map(|index| (self.turn)(self.mesh.vertices[index as usize])))
    }

    fn statistics(&self) -> Statistics {
        /// The cosine within which a triangle faces along an axis.
        const ALONG: f64 = 0.9;
        let origin = self.triangles().next().map_or(Vec3::ZERO, |triangle| triangle[0]);
        let (mut low, mut high) = (origin, origin);
        let (mut area, mut facing, mut lean, mut volume) = (f64::MIN_POSITIVE, DVec3::ZERO, DVec3::ZERO, 0.0);
        for triangle @ [a, b, c] in self.triangles() {
            let normal = normal(triangle).as_dvec3();
            let length = normal.length();
            (low, high) = (low.min(a).min(b).min(c), high.max(a).max(b).max(c));
            (area, lean) = (area + length, lean + normal);
            facing += normal.map(|part| if part.abs() > ALONG * length { length } else { 0.0 });
            volume += normal.dot((a - origin).as_dvec3());
        }
        Statistics { size: high - low, facing: facing / area, lean: lean / area, volume }
    }

    /// Hills may be high, and so may a few towers, but most upright faces are steps, kerbs and walls.
    fn is_in_centimetres(&self, statistics: &Statistics) -> bool {
        /// In metres.
        const MIN_LEVEL_HEIGHT: f32 = 150.0;
        const MIN_MEDIAN_WALL_HEIGHT: f32 = 15.0;
        /// The sine of the most that an upright face leans.
        const UPRIGHT: f32 = 0.1;
        let walls = || self.triangles().filter(|&triangle| normal(triangle).normalize().y.abs() < UPRIGHT);
        let is_tall = |[a, b, c]: &Triangle| a.y.max(b.y).max(c.y) - a.y.min(b.y).min(c.y) >= MIN_MEDIAN_WALL_HEIGHT;
        statistics.size.y >= MIN_LEVEL_HEIGHT && 2 * walls().filter(is_tall).count() > walls().count()
    }

    /// Finds floors by the room above and below them, and counts which way they face.
    fn floors_face_down(&self, statistics: &Statistics) -> bool {
        const SAMPLES: usize = 400;
        /// The cosine of the steepest slope that is sampled.
        const GENTLE: f32 = 0.5;
        /// How many times more floors must face down than up.
        const MIN_RATIO: f32 = 1.2;
        let unit = if self.is_in_centimetres(statistics) { CENTIMETRE } else { 1.0 };
        let gentle = self.triangles().filter(|&triangle| normal(triangle).normalize().y.abs() > GENTLE);
        let gentle: Vec<Triangle> = gentle.map(|triangle| triangle.map(|corner| corner * unit)).collect();
        let (mut up, mut down) = (0.0, 0.0);
        for &triangle @ [a, b, c] in gentle.iter().step_by(gentle.len().div_ceil(SAMPLES).max(1)) {
            // Off its middle, which may lie on the edges of others.
            let point = a * 0.31 + b * 0.33 + c * 0.36;
            *(if normal(triangle).y > 0.0 { &mut up } else { &mut down }) += likeness_to_floor(point, &gentle);
        }
        down > MIN_RATIO * up
    }
}

/// 1 with room above and a slab or nothing below. The topmost surface gets half: it may be a roof, or a ceiling.
fn likeness_to_floor(point: Vec3, triangles: &[Triangle]) -> f32 {
    /// In metres.
    const HEADROOM: f32 = 1.8;
    const THICKEST_SLAB: f32 = 1.0;
    const FLUSH: f32 = 0.01;
    let (mut above, mut below) = (f32::INFINITY, f32::INFINITY);
    for triangle in triangles {
        let [a, b, c] = triangle.map(|corner| corner - point);
        let weights = Vec3::from([(b, c), (c, a), (a, b)].map(|(from, to)| from.xz().perp_dot(to.xz())));
        if weights.min_element() >= 0.0 || weights.max_element() <= 0.0 {
            match weights.dot(Vec3::new(a.y, b.y, c.y)) / weights.element_sum() {
                rise if rise > FLUSH => above = above.min(rise),
                rise if rise < -FLUSH => below = below.min(-rise),
                _ => {}
            }
        }
    }
    let is_floor = above > HEADROOM && (below < THICKEST_SLAB || below.is_infinite());
    let is_topmost = above.is_infinite() && below.is_finite();
    f32::from(is_floor) + f32::from(is_topmost) / 2.0
}

fn normal([a, b, c]: Triangle) -> Vec3 {
    (b - a).cross(c - a)
}
