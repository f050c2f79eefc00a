//! The way to one goal: getting onto the navmesh, planning, walking, and noticing when that fails.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Status, Surroundings, steering, stride};
use crate::body::{Motion, Mover};
use crate::navmesh::{Gate, PolygonId, Spot};
use crate::path::Plan;

/// Seconds without progress after which it plans again.
const PATIENCE: f32 = 1.0;

#[derive(Debug, Clone)]
enum Stage {
    /// It has no plan yet.
    Unplanned,
    /// The mover carries it to the spot where its plan starts.
    Boarding(Spot, Plan),
    Walking(PolygonId, Plan),
    /// At the end of its plan.
    Resting,
}

#[derive(Debug, Clone)]
pub(super) struct Journey {
    goal: Vec3,
    stage: Stage,
    is_reachable: bool,
    /// Where it last made progress, and how many seconds ago.
    milestone: (Vec3, f32),
    /// Plans made since it last made progress.
    retries: u32,
    shortcut: Vec<Gate>,
}

impl Journey {
    pub fn new(goal: Vec3) -> Self {
        let milestone = (Vec3::INFINITY, 0.0);
        Self { goal, stage: Stage::Unplanned, is_reachable: true, milestone, retries: 0, shortcut: Vec::new() }
    }

    pub fn advance(&mut self, mover: &mut Mover, around: Surroundings, seconds: f32) -> Status {
        if mover.motion() != Motion::Ground {
            self.stage = Stage::Unplanned;
            mover.coast(around.level, seconds);
        } else {
            self.watch_progress(mover, seconds);
            self.walk(mover, around, seconds);
        }
        match self.stage {
            _ if !self.is_reachable => Status::Unreachable,
            Stage::Resting => Status::Arrived,
            _ if self.retries > 1 => Status::Stuck,
            _ => Status::Moving,
        }
    }

    fn walk(&mut self, mover: &mut Mover, around: Surroundings, seconds: f32) {
        let mut stage = std::mem::replace(&mut self.stage, Stage::Resting);
        if let Stage::Unplanned = stage {
            let planned = foothold(mover, around).map(|start| (start, around.mesh.plan(start, self.goal)));
            self.is_reachable = planned.as_ref().is_some_and(|(_, plan)| plan.is_complete);
            stage = planned.map_or(Stage::Resting, |(start, plan)| Stage::Boarding(start, plan));
        }
        self.stage = match stage {
            Stage::Boarding(start, plan) if !has_boarded(mover, around, start) => {
                let (heading, distance) = (start.position - mover.position).xz().normalize_and_length();
                let speed =
                    steering::approach_speed(&mover.physique, distance + mover.physique.radius / 8.0, 0.0, seconds);
                mover.drive(around.level, heading * speed, seconds);
                Stage::Boarding(start, plan)
            }
            Stage::Boarding(Spot { polygon, .. }, mut plan) | Stage::Walking(polygon, mut plan) => {
                let position = mover.position.xz();
                if polygon == plan.corridor.end.polygon
                    && stride::has_reached(mover, plan.corridor.end.position.xz(), seconds)
                {
                    mover.velocity = Vec3::ZERO;
                    return;
                }
                plan.corridor.straighten(around.mesh, polygon, position, &mut self.shortcut);
                mover.accelerate(steering::follow(&plan.corridor, &mover.physique, position, seconds), seconds);
                Stage::Walking(stride::take(mover, around, polygon, &mut plan.corridor, seconds), plan)
            }
            Stage::Unplanned | Stage::Resting => {
                mover.drive(around.level, Vec2::ZERO, seconds);
                Stage::Resting
            }
        };
    }

    fn watch_progress(&mut self, mover: &Mover, seconds: f32) {
        let body = &mover.physique;
        // A body that starts from rest covers four times this within its patience.
        let progress = (body.speed.min(body.acceleration * PATIENCE / 2.0) * PATIENCE / 4.0).min(body.radius);
        self.milestone.1 += seconds;
        if matches!(self.stage, Stage::Resting) || mover.position.distance(self.milestone.0) > progress {
            (self.milestone, self.retries) = ((mover.position, 0.0), 0);
        } else if self.milestone.1 > PATIENCE {
            (self.stage, self.milestone.1) = (Stage::Unplanned, 0.0);
            self.retries += 1;
        }
    }
}

/// The spot of the navmesh that a standing body is on, or can step onto.
fn foothold(mover: &Mover, around: Surroundings) -> Option<Spot> {
    let body = &mover.physique;
    around.mesh.nearest(mover.position, 2.0 * body.radius + body.ledge_margin + body.step, |_| true)
}

fn has_boarded(mover: &Mover, around: Surroundings, start: Spot) -> bool {
    /// In metres: less than anyone sees, and more than the gap between a wall's contact and its navmesh.
    const SNAP: f32 = 0.015;
    let tile = &around.mesh.tiles[start.polygon.tile as usize];
    tile.clamp(around.mesh.polygon(start.polygon), mover.position.xz()).distance(mover.position.xz()) < SNAP
}
