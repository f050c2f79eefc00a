//! Where low things lift a body off its floor's plane: its feet rest on them, or the round of its capsule does.
//! There the plane does not give its height, and it needs more room overhead.

use glam::Vec2;

use super::blocker::{Kind, Obstacle};
use super::floor::{Floor, Neighbour};
use super::fragments::Fragments;
use super::input::{Face, TileInput};
use super::rules::FLUSH;
use crate::geometry::Bounds;
use crate::work;

/// In metres. A lower step does not lift a head visibly into a ceiling.
const LEAST_STEP: f32 = 0.02;

/// Something that lifts a body within its shadow.
#[derive(Clone, Copy)]
struct Lifter {
    obstacle: Obstacle,
    /// The most that it does, in metres.
    lift: f32,
}

#[derive(Default)]
pub(super) struct Lifts {
    lifters: Vec<Lifter>,
}

impl Lifts {
    /// Finds those of a floor's `neighbours` that lift a body on what is left of it.
    pub fn find(&mut self, floor: &Floor, neighbours: &[Neighbour], input: &TileInput) {
        self.lifters.clear();
        for &near in neighbours {
            self.add(floor, near, &input.faces[near.face as usize], &input.boxes[near.face as usize]);
        }
        work::count(neighbours.len() + 6 * self.lifters.len());
    }

    fn add(&mut self, floor: &Floor, near: Neighbour, face: &Face, bounds: &Bounds) {
        let body = &floor.rules.metrics;
        let bump = match face.is_ground {
            false => floor.cover(near, face, bounds),
            true if (LEAST_STEP..=body.step).contains(&near.lowest) => {
                floor.obstacle(face, [FLUSH, floor.top(face)], Kind::Tread { strip: floor.strip })
            }
            true => None,
        };
        self.lifters.extend(bump.map(|obstacle| Lifter { obstacle, lift: rises(&obstacle, floor).1.min(body.step) }));
        if near.lowest >= body.hip.max(body.step) {
            return;
        }
        let is_tapered = floor.is_wall(near, face) && floor.taper(face).is_some();
        // Uphill of the body, what is lower than a step above the floor is higher than that above its feet.
        let may_lift = !body.floats_clear() || (!face.is_ground && (is_tapered || floor.plane.gradient != Vec2::ZERO));
        let highest = if is_tapered { body.hip.max(body.step) } else { body.step };
        let lift_by = |top: f32| top + body.radius * (1.0 + floor.plane.gradient.length()) - body.hip;
        if may_lift
            && near.lowest < highest
            && lift_by(near.highest.min(highest)) > FLUSH
            && let Some(obstacle) = floor.obstacle(face, [FLUSH, highest], Kind::Column)
        {
            self.lifters
                .push(Lifter { obstacle, lift: lift_by(rises(&obstacle, floor).1).min(floor.rules.highest_lift()) });
        }
    }

    /// Takes away the ground on which a lifted head would meet one of the `neighbours`.
    pub fn carve_under_ceilings(
        &mut self,
        floor: &Floor,
        neighbours: &[Neighbour],
        input: &TileInput,
        fragments: &mut Fragments,
        next_line: &mut u32,
    ) {
        let (rules, body) = (floor.rules, &floor.rules.metrics);
        let Some(mut highest) = self.highest_lift() else { return };
        let mut are_sifted = false;
        for near in neighbours {
            let face = &input.faces[near.face as usize];
            let is_overhang = || {
                near.lowest > body.hip || (!face.is_ground && !face.is_upright && face.triangle.scaled_normal().y < 0.0)
            };
            if near.highest < body.head || near.lowest > floor.top(face) + highest || !is_overhang() {
                continue;
            }
            work::count(20);
            let ceiling = |lift: f32| floor.obstacle(face, [body.head, floor.top(face) + lift], Kind::Column);
            let Some(whole) = ceiling(highest).filter(|whole| fragments.meets(0..fragments.count(), whole, rules))
            else {
                continue;
            };
            if !std::mem::replace(&mut are_sifted, true) {
                // Most lie in the shadow of a wall, which is gone already.
                work::count(20 * self.lifters.len());
                self.lifters.retain(|lifter| fragments.meets(0..fragments.count(), &lifter.obstacle, rules));
                let Some(lift) = self.highest_lift() else { return };
                highest = lift;
            }
            let gap = rises(&whole, floor).0 - floor.top(face);
            work::count(self.lifters.len() / 2);
            for Lifter { obstacle: lifter, lift } in &self.lifters {
                if *lift >= gap
                    && (whole.min.cmplt(lifter.max) & lifter.min.cmplt(whole.max)).all()
                    && let Some(ceiling) = ceiling(*lift)
                {
                    fragments.subtract(&ceiling, Some(lifter), rules, next_line);
                }
            }
        }
    }

    fn highest_lift(&self) -> Option<f32> {
        self.lifters.iter().map(|lifter| lifter.lift).reduce(f32::max)
    }

    /// Whether something that is not ground lifts a body on one fragment.
    pub fn roughens(&self, floor: &Floor, fragments: &mut Fragments, fragment: usize) -> bool {
        self.lifters.iter().any(|Lifter { obstacle, .. }| match obstacle.kind {
            Kind::Tread { .. } => false,
            Kind::Cover => fragments.meets(fragment..fragment + 1, obstacle, floor.rules),
            _ => fragments.may_meet(fragment, obstacle),
        })
    }
}

/// The least and the most by which it rises above the floor.
fn rises(obstacle: &Obstacle, floor: &Floor) -> (f32, f32) {
    let rises = obstacle.part.corners().iter().map(|&corner| floor.plane.rise_of(corner));
    rises.fold((f32::MAX, 0.0), |(least, most), rise| (least.min(rise), most.max(rise)))
}
