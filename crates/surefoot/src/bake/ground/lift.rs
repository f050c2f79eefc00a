//! Where low things lift a body off its floor's plane: its feet rest on them, or the round of its capsule does.
//! There the plane does not give its height, and it needs more room overhead.

use glam::Vec2;

use super::Rules;
use super::blocker::{Kind, Obstacle};
use super::input::{Face, Plane};
use super::rules::FLUSH;

/// Something that lifts a body within its shadow.
#[derive(Clone, Copy)]
pub(super) struct Lifter {
    pub obstacle: Obstacle,
    /// The most that it does, in metres.
    lift: f32,
}

#[derive(Default)]
pub(super) struct Lifts {
    pub lifters: Vec<Lifter>,
    /// Faces that a lifted head may reach into.
    overhead: Vec<usize>,
}

impl Lifts {
    pub fn clear(&mut self) {
        self.lifters.clear();
        self.overhead.clear();
    }

    /// Something that the feet rest on.
    pub fn add_bump(&mut self, obstacle: Obstacle, floor: &Plane, rules: &Rules) {
        self.lifters.push(Lifter { obstacle, lift: top_of(&obstacle, floor).min(rules.metrics.step) });
    }

    /// Takes note of a face that rises above the floor, to at least `lowest`. `is_tapered` tells whether the body may
    /// come nearer to it than its radius, though it is higher than a step.
    pub fn add_face(&mut self, index: usize, face: &Face, lowest: f32, is_tapered: bool, floor: &Plane, rules: &Rules) {
        let body = &rules.metrics;
        let is_overhang =
            lowest > body.hip || (!face.is_ground && !face.is_upright && face.triangle.scaled_normal().y < 0.0);
        self.overhead.extend(is_overhang.then_some(index));
        // Uphill of the body, what is lower than a step above the floor is higher than that above its feet.
        let may_lift = !body.floats_clear() || (!face.is_ground && (is_tapered || floor.gradient != Vec2::ZERO));
        let highest = if is_tapered { body.hip.max(body.step) } else { body.step };
        if may_lift
            && lowest < highest
            && let Some(part) = face.part_between(floor, FLUSH, highest)
        {
            let obstacle = Obstacle::new(part, Kind::Column, rules);
            let lift = top_of(&obstacle, floor) + body.radius * (1.0 + floor.gradient.length()) - body.hip;
            self.lifters.extend((lift > FLUSH).then_some(Lifter { obstacle, lift: lift.min(rules.highest_lift()) }));
        }
    }

    /// What a head that reaches to `top` meets only when it is lifted, each within the shadow of its lifter.
    pub fn ceilings<'a>(
        &'a self,
        faces: &'a [Face],
        floor: &'a Plane,
        top: f32,
        rules: &'a Rules,
    ) -> impl Iterator<Item = Obstacle> {
        let pairs =
            self.overhead.iter().flat_map(|&face| self.lifters.iter().enumerate().map(move |lifter| (face, lifter)));
        pairs.filter_map(move |(face, (index, lifter))| {
            let part = faces[face].part_between(floor, rules.metrics.head, top + lifter.lift)?;
            let whole = Obstacle::new(part, Kind::Column, rules);
            let (min, max) = (whole.min.max(lifter.obstacle.min), whole.max.min(lifter.obstacle.max));
            min.cmplt(max).all().then_some(Obstacle { min, max, lifter: Some(index), ..whole })
        })
    }
}

fn top_of(obstacle: &Obstacle, floor: &Plane) -> f32 {
    obstacle.part.corners().iter().map(|&corner| floor.rise_of(corner)).fold(0.0, f32::max)
}
