//! One character following one order: planning, steering and recovery.

mod journey;
mod order;
mod report;
mod steering;
mod stride;

use glam::{Vec2, Vec3, Vec3Swizzles};

use journey::Journey;
pub use order::Order;
pub use report::{EventKind, Pose, Status};

use crate::body::{Motion, Mover};
use crate::geometry::flat;
use crate::level::Level;
use crate::navmesh::NavMesh;

/// Longer steps are cut into slices of at most this many seconds, so that steering works at any tick rate.
const LONGEST_SLICE: f32 = 1.0 / 29.0;

/// What an agent reads while it moves.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub level: &'a Level,
    pub mesh: &'a NavMesh,
}

#[derive(Debug, Clone)]
pub(crate) struct Agent {
    mover: Mover,
    /// Degrees, from -180 to 180.
    yaw: f32,
    /// Degrees a second, over the last step.
    yaw_rate: f32,
    /// How far the feet that are drawn lag above the true ones after a step up or down.
    step_lag: f32,
    order: Order,
    /// Which goal of the order is next.
    goal_index: usize,
    journey: Option<Journey>,
    status: Status,
    /// What has happened since the world last collected it.
    pub events: Vec<EventKind>,
}

impl Agent {
    pub fn new(around: Surroundings, position: Vec3) -> Self {
        Self {
            mover: Mover::placed(around.level, around.mesh.physique, position),
            yaw: 0.0,
            yaw_rate: 0.0,
            step_lag: 0.0,
            order: Order::Idle,
            goal_index: 0,
            journey: None,
            status: Status::Idle,
            events: Vec::new(),
        }
    }

    pub fn status(&self) -> Status {
        self.status
    }

    pub fn order(&self) -> &Order {
        &self.order
    }

    pub fn pose(&self) -> Pose {
        Pose {
            position: self.mover.position(),
            smooth_position: self.mover.position() + Vec3::Y * self.step_lag,
            yaw: self.yaw,
            yaw_rate: self.yaw_rate,
            velocity: self.mover.velocity(),
            motion: self.mover.motion(),
            ground_normal: self.mover.ground_normal(),
        }
    }

    pub fn set_order(&mut self, order: Order) {
        if order != self.order {
            (self.order, self.goal_index) = (order, 0);
            self.start_over();
        }
    }

    pub fn set_yaw(&mut self, yaw: f32) {
        self.yaw = wrapped(yaw);
    }

    pub fn warp(&mut self, around: Surroundings, position: Vec3) {
        self.mover = Mover::placed(around.level, around.mesh.physique, position);
        self.step_lag = 0.0;
        self.start_over();
    }

    pub fn jump(&mut self, level: &Level) -> bool {
        self.mover.jump(level)
    }

    /// Forgets the way, but not the order.
    fn start_over(&mut self) {
        self.journey = self.order.goals().get(self.goal_index).map(|&goal| Journey::new(goal));
        self.status = match self.order {
            Order::Drive(velocity) if velocity != Vec2::ZERO => Status::Moving,
            _ if self.journey.is_some() => Status::Moving,
            _ => Status::Idle,
        };
    }

    pub fn step(&mut self, around: Surroundings, seconds: f32) {
        let (slices, yaw) = ((seconds / LONGEST_SLICE).ceil(), self.yaw);
        for _ in 0..slices as u32 {
            self.advance(around, seconds / slices);
        }
        self.yaw_rate = wrapped(self.yaw - yaw) / seconds;
    }

    fn advance(&mut self, around: Surroundings, seconds: f32) {
        let before = self.mover.clone();
        match (&mut self.journey, &self.order) {
            (Some(journey), _) => {
                let status = journey.advance(&mut self.mover, around, seconds);
                self.report(status);
            }
            (None, Order::Drive(wanted)) => self.mover.drive(around.level, *wanted, seconds),
            (None, _) => self.mover.drive(around.level, Vec2::ZERO, seconds),
        }
        self.face(self.mover.velocity().xz(), seconds);
        self.smooth_steps(&before, seconds);
        if before.motion() != Motion::Ground && self.mover.motion() == Motion::Ground {
            self.events.push(EventKind::Landed { speed: -before.velocity().y.min(0.0) });
        }
    }

    fn report(&mut self, status: Status) {
        if status == Status::Arrived && self.goal_index + 1 < self.order.goals().len() {
            self.events.push(EventKind::Passed { index: self.goal_index });
            self.goal_index += 1;
            self.start_over();
        } else if std::mem::replace(&mut self.status, status) != status {
            self.events.extend(EventKind::of_becoming(status));
        }
    }

    fn face(&mut self, direction: Vec2, seconds: f32) {
        /// As a share of the top speed. The last creep onto a goal must not turn the body round.
        const CREEPING: f32 = 0.05;
        let body = &self.mover.physique;
        if direction.length() > CREEPING * body.speed {
            let limit = body.turn_rate * seconds;
            self.yaw = wrapped(self.yaw + wrapped(flat::yaw_of(direction) - self.yaw).clamp(-limit, limit));
        }
    }

    fn smooth_steps(&mut self, before: &Mover, seconds: f32) {
        /// In seconds: about how long the drawn feet take to follow a step.
        const LAG: f32 = 0.06;
        if let Some((normal, _)) = before.ground_normal().zip(self.mover.ground_normal()) {
            let moved = self.mover.position() - before.position();
            let limit = self.mover.physique.step;
            self.step_lag = (self.step_lag - moved.dot(normal) / normal.y).clamp(-limit, limit);
        }
        self.step_lag = if self.step_lag.abs() < 1e-4 { 0.0 } else { self.step_lag * LAG / (LAG + seconds) };
    }
}

/// The same angle, from -180 to 180 degrees.
fn wrapped(degrees: f32) -> f32 {
    if degrees.abs() <= 180.0 { degrees } else { (degrees + 180.0).rem_euclid(360.0) - 180.0 }
}
