//! One character doing one task: planning, steering, links and recovery.

mod advice;
mod changes;
mod company;
mod crossing;
mod foothold;
mod guidance;
mod habitat;
mod journey;
mod moving;
mod planning;
mod posture;
mod steering;
mod storage;
mod task;

use std::sync::Arc;

pub use advice::Control;
pub(crate) use company::{Solidity, Way};
use crossing::Crossing;
pub use crossing::Takeover;
use foothold::Foothold;
use glam::{Vec2, Vec3};
pub(crate) use habitat::{Address, Habitat, Habitats};
use journey::{Journey, Need};
pub(crate) use planning::Request;
use posture::Posture;
pub(crate) use task::{Guidance, Task};

use crate::body::Mover;
use crate::error::{Error, Result};
use crate::geometry::Bounds;
use crate::level::Level;
use crate::moves::{Outcome, Rail};
use crate::navmesh::{Action, Connection, NavMesh};
use crate::report::{Advice, EventKind, Pose, Status};
use crate::store::stored;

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

/// Room for this many events in one slice is made at once, so that a step does not allocate.
const USUAL_EVENTS: usize = 4;

#[derive(Debug, Clone)]
enum Mode {
    /// On its feet, or falling.
    Free,
    Crossing(Crossing),
    /// Inside a solid that has appeared, until the navmesh shows a way out. With the level from before.
    Buried(Arc<Level>),
    Escaping(Rail),
}

stored!(enum Mode { 0 => Free, 1 => Crossing(crossing), 2 => Buried(level), 3 => Escaping(rail) });

#[derive(Debug, Clone)]
pub(crate) struct Agent {
    mover: Mover,
    mode: Mode,
    /// `None` if it has had no need of the navmesh since it last left it.
    foothold: Option<Foothold>,
    posture: Posture,
    task: Task,
    /// The host's, and its behaviour's.
    own_style: Guidance,
    urged_style: Guidance,
    /// Which goal of the task is next.
    goal_index: usize,
    journey: Option<Journey>,
    /// A short way that comes first: out of someone's lane, or back to its place.
    aside: Option<Journey>,
    status: Status,
    /// Counts of orders and warps, and of asides.
    epoch: u32,
    asides: u32,
    /// `Some` while the host moves it.
    advice: Option<Advice>,
    /// How far others have pushed it in the last slice, and the seconds of that slice.
    pushed: Vec2,
    slice: f32,
    /// Nothing about it changed in the last slice, or since.
    is_still: bool,
    /// The velocity that it steers for in this slice.
    pub wanted: Vec2,
    /// How far its way goes on in that direction, in metres.
    pub room_ahead: f32,
    /// Whether its next link is its own to take.
    pub may_cross: bool,
    /// Others are on its ladder, so it cannot turn back.
    pub shares_link: bool,
    /// It has had to steer round someone, or it waits for its turn. Neither is cured by a new plan.
    pub is_hindered: bool,
    pub is_waiting: bool,
    /// Whether the planner has it on a list.
    pub is_queued: bool,
    /// It gives no event on arriving.
    pub hides_arrival: bool,
    pub solidity: Solidity,
    pub takeover: Takeover,
    /// What has happened since the world last collected it.
    pub events: Vec<EventKind>,
}

impl Agent {
    pub fn new(around: Surroundings, position: Vec3) -> Self {
        Self::of(Mover::placed(around.level, around.mesh.metrics, position))
    }

    fn of(mover: Mover) -> Self {
        Self {
            mover,
            mode: Mode::Free,
            foothold: None,
            posture: Posture::default(),
            task: Task::Idle,
            own_style: Guidance::default(),
            urged_style: Guidance::default(),
            hides_arrival: false,
            goal_index: 0,
            journey: None,
            status: Status::Idle,
            aside: None,
            epoch: 0,
            asides: 0,
            advice: None,
            pushed: Vec2::ZERO,
            slice: 1.0,
            is_still: false,
            wanted: Vec2::ZERO,
            room_ahead: 0.0,
            may_cross: false,
            shares_link: false,
            is_hindered: false,
            is_waiting: false,
            is_queued: false,
            solidity: Solidity { is_solid: true, is_pushable: true, priority: 0 },
            takeover: Takeover::default(),
            events: Vec::with_capacity(USUAL_EVENTS),
        }
    }

    pub fn status(&self) -> Status {
        self.status
    }

    pub fn task(&self) -> &Task {
        &self.task
    }

    pub fn pose(&self) -> Pose {
        Pose {
            position: self.mover.position(),
            smooth_position: self.mover.position() + Vec3::Y * self.posture.step_lag,
            yaw: self.posture.yaw,
            yaw_rate: self.posture.yaw_rate,
            velocity: self.velocity(),
            motion: self.mover.motion(),
            ground_normal: self.mover.ground_normal(),
        }
    }

    pub fn set_task(&mut self, task: Task) {
        if task == self.task {
            return;
        }
        (self.task, self.goal_index) = (task, 0);
        if self.aside.take().is_some() && self.is_crossing() {
            self.lose_way();
        }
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
        self.mover = Mover::placed(around.level, around.mesh.metrics, position);
        (self.mode, self.foothold, self.posture.step_lag) = (Mode::Free, None, 0.0);
        (self.journey, self.aside) = (None, None);
        self.head_for_goal();
    }

    pub fn jump(&mut self, level: &Level) -> bool {
        let has_jumped = matches!(self.mode, Mode::Free) && self.advice.is_none() && self.mover.jump(level);
        if has_jumped {
            let flight_time = 2.0 * self.mover.velocity.y / level.gravity();
            self.events.push(EventKind::TookOff { action: Action::Jump, flight_time });
            self.lose_way();
        }
        has_jumped
    }

    pub fn complete_link(&mut self, around: Surroundings) -> Result<()> {
        self.mover = Mover::placed(around.level, around.mesh.metrics, self.hosted_end()?);
        self.conclude(Outcome::Across, around);
        Ok(())
    }

    pub fn hosted_link(&self) -> Option<&Connection> {
        match &self.mode {
            Mode::Crossing(crossing) if crossing.is_hosted() => Some(&crossing.link),
            _ => None,
        }
    }

    fn hosted_end(&self) -> Result<Vec3> {
        self.hosted_link().map(Connection::end).ok_or(Error::NotHandedOver)
    }

    fn head_for_goal(&mut self) {
        (self.epoch, self.is_still) = (self.epoch.wrapping_add(1), false);
        match (self.task.goals().get(self.goal_index), &mut self.journey) {
            (Some(&goal), Some(journey)) => journey.redirect(goal, self.mover.position),
            (goal, journey) => *journey = goal.copied().map(Journey::new),
        }
        self.status = match (&self.task, &self.journey) {
            (Task::Drive(velocity), _) if *velocity != Vec2::ZERO => Status::Moving,
            (Task::Rest, _) => Status::Arrived,
            (_, Some(journey)) => journey.status(),
            _ => Status::Idle,
        };
    }

    /// Forgets where it is on the navmesh, and its plan, but not its goal.
    fn lose_way(&mut self) {
        (self.foothold, self.aside, self.is_still) = (None, None, false);
        if let Some(journey) = self.journey.as_mut().filter(|journey| journey.status() != Status::Arrived) {
            journey.adopt(None, Need::Plan);
        }
    }
}
