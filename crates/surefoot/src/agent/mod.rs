//! One character following one order: planning, steering, links and recovery.

mod changes;
mod crossing;
mod foothold;
mod journey;
mod moving;
mod order;
mod planning;
mod posture;
mod rail;
mod report;
mod steering;

use std::sync::Arc;

use crossing::Crossing;
pub use crossing::Takeover;
use foothold::Foothold;
use glam::{Vec2, Vec3};
use journey::{Journey, Need};
pub use order::Order;
pub(crate) use planning::Request;
use posture::Posture;
use rail::Rail;
pub use report::{EventKind, Pose, Status};

use crate::body::Mover;
use crate::error::{Error, Result};
use crate::geometry::Bounds;
use crate::level::Level;
use crate::navmesh::{Action, NavMesh};

/// What an agent reads while it moves.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub level: &'a Level,
    pub mesh: &'a NavMesh,
    /// Where the level's solids have changed since `mesh` was baked.
    pub unsettled: &'a [Bounds],
}

impl Surroundings<'_> {
    /// Whether, within `seconds`, the body can meet something that the navmesh does not know.
    fn is_unsettled(&self, mover: &Mover, seconds: f32) -> bool {
        self.unsettled.iter().any(|change| change.overlaps(&mover.reach(seconds)))
    }
}

#[derive(Debug, Clone)]
enum Mode {
    /// On its feet, or falling.
    Free,
    Crossing(Crossing),
    /// Inside a solid that has appeared, until the navmesh shows a way out. With the level from before.
    Buried(Arc<Level>),
    Escaping(Rail),
}

#[derive(Debug, Clone)]
pub(crate) struct Agent {
    mover: Mover,
    mode: Mode,
    /// `None` if it has had no need of the navmesh since it last left it.
    foothold: Option<Foothold>,
    posture: Posture,
    order: Order,
    /// Which goal of the order is next.
    goal_index: usize,
    journey: Option<Journey>,
    status: Status,
    /// The velocity that it steers for in this slice.
    wanted: Vec2,
    pub takeover: Takeover,
    /// What has happened since the world last collected it.
    pub events: Vec<EventKind>,
}

impl Agent {
    pub fn new(around: Surroundings, position: Vec3) -> Self {
        Self {
            mover: Mover::placed(around.level, around.mesh.physique, position),
            mode: Mode::Free,
            foothold: None,
            posture: Posture::default(),
            order: Order::Idle,
            goal_index: 0,
            journey: None,
            status: Status::Idle,
            wanted: Vec2::ZERO,
            takeover: Takeover::default(),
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
            smooth_position: self.mover.position() + Vec3::Y * self.posture.step_lag,
            yaw: self.posture.yaw,
            yaw_rate: self.posture.yaw_rate,
            velocity: self.mover.velocity(),
            motion: self.mover.motion(),
            ground_normal: self.mover.ground_normal(),
        }
    }

    pub fn set_order(&mut self, order: Order) {
        if order == self.order {
            return;
        }
        (self.order, self.goal_index) = (order, 0);
        self.head_for_goal();
        let keeps_way = self.journey.as_ref().is_some_and(|journey| journey.plan.is_some());
        if !keeps_way && matches!(&self.mode, Mode::Crossing(crossing) if crossing.can_call_off(&self.mover)) {
            self.mode = Mode::Free;
        }
    }

    pub fn set_yaw(&mut self, yaw: f32) {
        self.posture.yaw = posture::wrapped(yaw);
    }

    pub fn warp(&mut self, around: Surroundings, position: Vec3) {
        self.mover = Mover::placed(around.level, around.mesh.physique, position);
        (self.mode, self.foothold, self.journey, self.posture.step_lag) = (Mode::Free, None, None, 0.0);
        self.head_for_goal();
    }

    pub fn jump(&mut self, level: &Level) -> bool {
        let has_jumped = matches!(self.mode, Mode::Free) && self.mover.jump(level);
        if has_jumped {
            let flight_time = 2.0 * self.mover.velocity.y / level.gravity();
            self.events.push(EventKind::TookOff { action: Action::Jump, flight_time });
            self.lose_way();
        }
        has_jumped
    }

    pub fn report_position(&mut self, position: Vec3) -> Result<()> {
        self.hosted_end()?;
        self.mover.position = position;
        Ok(())
    }

    pub fn complete_link(&mut self, around: Surroundings) -> Result<()> {
        self.mover = Mover::placed(around.level, around.mesh.physique, self.hosted_end()?);
        self.leave_link(around);
        Ok(())
    }

    fn hosted_end(&self) -> Result<Vec3> {
        match &self.mode {
            Mode::Crossing(crossing) if crossing.is_hosted() => Ok(crossing.link.end()),
            _ => Err(Error::NotHandedOver),
        }
    }

    fn head_for_goal(&mut self) {
        match (self.order.goals().get(self.goal_index), &mut self.journey) {
            (Some(&goal), Some(journey)) => journey.redirect(goal, self.mover.position),
            (goal, journey) => *journey = goal.copied().map(Journey::new),
        }
        self.status = match (&self.order, &self.journey) {
            (Order::Drive(velocity), _) if *velocity != Vec2::ZERO => Status::Moving,
            (_, Some(journey)) => journey.status(),
            _ => Status::Idle,
        };
    }

    /// Forgets where it is on the navmesh, and its plan, but not its goal.
    fn lose_way(&mut self) {
        self.foothold = None;
        if let Some(journey) = self.journey.as_mut().filter(|journey| journey.status() != Status::Arrived) {
            journey.adopt(None, Need::Plan);
        }
    }
}
