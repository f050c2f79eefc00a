//! What the faces near one floor are to a body that stands on it.

use glam::{Vec3, Vec3Swizzles};

use super::Rules;
use super::blocker::{Kind, Obstacle};
use super::input::{Face, Plane};
use super::rules::{FLUSH, OVERHANG};
use crate::geometry::Bounds;

/// Lets a ceiling that is exactly as high as the body pass in spite of rounding.
const HEAD_ROUNDING: f32 = 0.001;
/// Keeps a slope that is exactly at the limit from touching its own foot.
const SLOPE_LENIENCE: f32 = 1.02;
/// A wall whose knee is hardly above a step is not worth tapering.
const LEAST_TAPER: f32 = 1.07;

/// A triangle of ground, or an apron, that is being carved.
pub(super) struct Floor<'a> {
    pub plane: Plane,
    /// Before carving.
    pub bounds: Bounds,
    /// The true ground is within this many metres of its plane.
    pub slack: f32,
    /// Within this many metres of a higher tread, the feet may be on that.
    pub strip: f32,
    /// How far above the plane a head reaches that is not lifted.
    top: f32,
    pub rules: &'a Rules,
}

/// A face that rises above a floor, from `lowest` to `highest`.
#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    pub face: u32,
    pub lowest: f32,
    pub highest: f32,
}

impl<'a> Floor<'a> {
    pub fn new(plane: Plane, bounds: Bounds, slack: f32, strip: f32, rules: &'a Rules) -> Self {
        let body = &rules.metrics;
        // On a slope the round of the head is nearer to a ceiling that slopes the same way.
        let top = body.head + body.radius * (1.0 + plane.gradient.length_squared()).sqrt() - HEAD_ROUNDING;
        Self { plane, bounds, slack, strip, top, rules }
    }

    /// The box of all that is within `aside` metres of a `part` of it, and from `low` to `high` above it.
    pub fn surroundings(&self, part: &Bounds, aside: f32, [low, high]: [f32; 2]) -> Bounds {
        let mut around = part.grown(Vec3::new(1.0, self.plane.gradient.length(), 1.0) * aside);
        around.min.y += low;
        around.max.y += high;
        around
    }

    /// The heights above it between which faces matter.
    pub fn heights(&self) -> [f32; 2] {
        [FLUSH, self.top + self.rules.highest_lift()]
    }

    /// `None` if the face does not matter.
    #[inline]
    pub fn neighbour(&self, index: usize, face: &Face) -> Option<Neighbour> {
        let rises = Vec3::from(face.triangle.0.map(|corner| self.plane.rise_of(corner)));
        let (lowest, highest, [low, high]) = (rises.min_element(), rises.max_element(), self.heights());
        (highest > low && lowest < high).then_some(Neighbour { face: index as u32, lowest, highest })
    }

    /// How far above the plane a head may meet `face`, if it is not lifted.
    pub fn top(&self, face: &Face) -> f32 {
        self.top + self.slack + face.slack
    }

    /// How far above the plane `face` can surely be stepped on.
    fn step(&self, face: &Face) -> f32 {
        (self.rules.metrics.step - self.slack - face.slack).max(self.rules.metrics.step / 2.0)
    }

    /// The part of a face that is from `low` to `high` above it.
    pub fn obstacle(&self, face: &Face, [low, high]: [f32; 2], kind: Kind) -> Option<Obstacle> {
        face.part_between(&self.plane, low, high).map(|part| Obstacle::new(part, kind, face.slack, self.rules))
    }

    /// The face as something low that lies on it. `bounds` are the face's.
    pub fn cover(&self, near: Neighbour, face: &Face, bounds: &Bounds) -> Option<Obstacle> {
        let (min, max) = (self.bounds.min.xz() + 2.0 * OVERHANG, self.bounds.max.xz() - 2.0 * OVERHANG);
        let lies_over = bounds.min.xz().cmplt(max).all() && min.cmplt(bounds.max.xz()).all();
        let is_cover = lies_over && near.lowest <= self.rules.metrics.step && !face.is_upright;
        is_cover.then(|| self.obstacle(face, [FLUSH, self.top], Kind::Cover))?
    }

    pub fn is_wall(&self, near: Neighbour, face: &Face) -> bool {
        near.highest > self.step(face) && near.lowest < self.top(face)
    }

    /// The face as something that is too high to step on.
    pub fn wall(&self, near: Neighbour, face: &Face) -> Option<Obstacle> {
        let kind = || Kind::Wall { knee: self.taper(face).unwrap_or(0.0) };
        self.is_wall(near, face).then(|| self.obstacle(face, [self.step(face), self.top(face)], kind()))?
    }

    /// The height of a wall's knee, if the body may come nearer to the wall than its radius.
    pub fn taper(&self, face: &Face) -> Option<f32> {
        let body = &self.rules.metrics;
        let turn = face.plane.map_or(0.0, |plane| plane.gradient.distance(self.plane.gradient));
        let ramp = face.is_ground.then_some(turn);
        let knee = body.knee(self.rules.clearance * SLOPE_LENIENCE, body.max_grade.max(turn), ramp);
        (knee > body.step * if face.plane.is_some() { 1.0 } else { LEAST_TAPER }).then_some(knee)
    }
}
