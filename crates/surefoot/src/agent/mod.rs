//! One character doing one task: planning, steering, links and recovery.

mod advice;
mod auto_climb;
mod changes;
mod crossing;
mod crouching;
mod facing;
mod foothold;
mod guidance;
mod impulse;
mod journey;
mod jumping;
mod ledge;
mod live_mesh;
mod machines;
mod moving;
mod planning;
mod posture;
mod progress;
mod recovery;
mod settings;
mod steering;
mod storage;
mod streaming;
mod surroundings;
mod task;
mod upcoming;
mod way;
mod yielding;

use std::sync::Arc;

pub use advice::Control;
use crossing::Crossing;
pub use crossing::Takeover;
pub use facing::Facing;
use foothold::Foothold;
use glam::{Vec2, Vec3};
use journey::{Journey, Need};
pub(crate) use ledge::Ledge;
pub(crate) use live_mesh::{LiveMesh, LiveMeshes, MeshKey};
pub(crate) use machines::{Bookings, Outlook, Role};
use machines::{BoundGoal, Rider};
pub(crate) use moving::Clearance;
pub(crate) use planning::Request;
use posture::Posture;
use progress::ProgressMonitor;
use recovery::Recovery;
pub(crate) use settings::Settings;
pub(crate) use steering::Steering;
use streaming::Want;
pub(crate) use surroundings::Surroundings;
pub(crate) use task::{Ending, Guidance, Task};
pub(crate) use way::Way;

use crate::body::{Motion, Mover};
use crate::error::{Error, Result};
use crate::level::Level;
use crate::moves::{Outcome, Rail};
use crate::navmesh::Connection;
use crate::report::{Advice, EventKind, Pose, Status};
use crate::store::stored;

/// Room for this many events in one slice is made at once, so that a step does not allocate.
const USUAL_EVENTS: usize = 4;

#[derive(Debug, Clone)]
#[expect(clippy::large_enum_variant, reason = "a box would make each crossing allocate")]
enum Mode {
    /// On its feet, or falling.
    Free,
    Crossing(Crossing),
    /// Inside a solid that has appeared, until the navmesh shows a way out. With the level from before.
    Buried(Arc<Level>),
    Escaping(Rail),
    /// It falls, and is below everything in the level.
    FallenOut,
}

stored!(enum Mode { 0 => Free, 1 => Crossing(crossing), 2 => Buried(level), 3 => Escaping(rail), 4 => FallenOut });

/// Counters by which others notice that what they have worked out for an agent no longer holds.
#[derive(Debug, Clone, Copy, Default)]
struct Revisions {
    /// Of orders and warps.
    order: u32,
    /// Of other changes to its way that its journeys do not count themselves.
    way: u32,
}

stored!(Revisions { order, way });

#[derive(Debug, Clone)]
pub(crate) struct Agent {
    mover: Mover,
    mode: Mode,
    /// `None` if it has had no need of the navmesh since it last left it.
    foothold: Option<Foothold>,
    posture: Posture,
    settings: Settings,
    /// From its behaviour.
    guidance: Guidance,
    /// It gives no event on arriving, since the goal is its behaviour's.
    hides_arrival: bool,
    task: Task,
    /// Which goal of the task is next.
    goal_index: usize,
    /// To that goal.
    journey: Option<Journey>,
    /// A short way that comes first: out of someone's lane, or back to its place.
    aside: Option<Journey>,
    /// Comes before both, where it is off the navmesh.
    recovery: Option<Recovery>,
    /// Comes before both, where it waits for a platform or is on one.
    rider: Option<Box<Rider>>,
    /// What it steers for in a jump that the host has asked for, if it may not hold its course.
    jump_velocity: Option<Vec2>,
    /// `None` in a level without machines.
    bound_goal: Option<BoundGoal>,
    /// Whether any machine bears on it in this slice.
    is_near_machine: bool,
    /// The chunk that it waits for.
    want: Want,
    progress: ProgressMonitor,
    status: Status,
    revisions: Revisions,
    steering: Steering,
    /// `Some` while the host moves it.
    advice: Option<Advice>,
    /// Nothing about it changed in the last slice, or since.
    is_still: bool,
    /// What has happened since the world last collected it.
    events: Vec<EventKind>,
}

impl Agent {
    pub fn new(around: Surroundings, position: Vec3) -> Self {
        Self::of(around.place(position))
    }

    fn of(mover: Mover) -> Self {
        Self {
            progress: ProgressMonitor::at(mover.position),
            mover,
            mode: Mode::Free,
            foothold: None,
            posture: Posture::default(),
            settings: Settings::default(),
            guidance: Guidance::NONE,
            hides_arrival: false,
            task: Task::Idle,
            goal_index: 0,
            journey: None,
            aside: None,
            recovery: None,
            rider: None,
            jump_velocity: None,
            bound_goal: None,
            is_near_machine: false,
            want: Want::Nothing,
            status: Status::Idle,
            revisions: Revisions::default(),
            steering: Steering::default(),
            advice: None,
            is_still: false,
            events: Vec::with_capacity(USUAL_EVENTS),
        }
    }

    /// Whether its parts agree with each other, as they must between any two calls.
    pub fn is_sound(&self) -> bool {
        let goal = self.task.goals().get(self.goal_index);
        let has_status_of_task = match self.status {
            Status::Idle => goal.is_none(),
            Status::Moving => goal.is_some() || matches!(self.task, Task::Drive(_)),
            Status::Arrived => goal.is_some() || self.task == Task::Rest,
            Status::Unreachable | Status::Stuck => goal.is_some(),
        };
        self.journey.as_ref().map(|journey| &journey.goal) == goal
            && (goal.is_some() || self.goal_index == 0)
            && has_status_of_task
            && self.aside.as_ref().is_none_or(|aside| aside.plan.is_some())
            && self.jump_velocity.is_none_or(|velocity| velocity.is_finite())
            && self.settings.speed_limit >= 0.0
            && self.settings.top_speed > 0.0
            && self.settings.turn_rate.is_none_or(|rate| rate >= 0.0)
    }

    pub fn mover(&self) -> &Mover {
        &self.mover
    }

    pub fn progress(&self) -> &ProgressMonitor {
        &self.progress
    }

    /// Tells the host of something that has happened to it.
    pub fn notify(&mut self, event: EventKind) {
        self.events.push(event);
    }

    pub fn take_events(&mut self) -> impl Iterator<Item = EventKind> + '_ {
        self.events.drain(..)
    }

    pub fn has_events(&self) -> bool {
        !self.events.is_empty()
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
            motion: if self.is_parked() && self.awaits_placing() { Motion::Ground } else { self.mover.motion() },
            ground_normal: self.mover.ground_normal(),
        }
    }

    pub fn set_task(&mut self, task: Task) {
        if task == self.task {
            return;
        }
        (self.task, self.goal_index) = (task, 0);
        // A follower gets a new goal many times a second, and would never get out of anyone's way.
        let goes_on_aside = self.guidance.leader.is_some() && !matches!(self.task, Task::Drive(_));
        if !goes_on_aside && self.aside.take().is_some() && self.is_crossing() {
            self.lose_way();
        }
        self.head_for_goal();
        let keeps_way = self.aside.as_ref().or(self.journey.as_ref()).is_some_and(|journey| journey.plan.is_some());
        if !keeps_way && self.can_call_off_link() {
            self.mode = Mode::Free;
        }
    }

    fn can_call_off_link(&self) -> bool {
        matches!(&self.mode, Mode::Crossing(crossing) if crossing.can_call_off(&self.mover))
    }

    /// Gives up a run-up, if it is not too late for that.
    fn call_off_link(&mut self) {
        if self.can_call_off_link() {
            self.mode = Mode::Free;
            self.lose_way();
        }
    }

    /// Goes back to its goal, if it has arrived and has been moved off since.
    pub fn return_to_goal(&mut self) {
        let place = self.place_by_goal();
        let is_off = |end: Vec3| end.distance(place) > self.mover.metrics.radius + self.mover.metrics.step;
        if let Some(journey) = self.journey.as_mut().filter(|journey| journey.has_arrived() && self.aside.is_none())
            && journey.ended_at.is_some_and(is_off)
        {
            (journey.need, self.is_still) = (Need::Plan, false);
        }
    }

    pub fn set_yaw(&mut self, yaw: f32) {
        self.posture.yaw = crate::geometry::flat::wrapped(yaw);
    }

    pub fn warp(&mut self, around: Surroundings, position: Vec3) {
        self.mover = around.place(position);
        (self.mode, self.foothold, self.posture.step_lag) = (Mode::Free, None, 0.0);
        (self.journey, self.aside, self.recovery, self.rider) = (None, None, None, None);
        self.fit_mover(&around.mesh.metrics);
        self.head_for_goal();
    }

    pub fn complete_link(&mut self, around: Surroundings) -> Result<()> {
        self.mover = around.place(self.hosted_end()?);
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
        (self.revisions.order, self.is_still) = (self.revisions.order.wrapping_add(1), false);
        match (self.task.goals().get(self.goal_index), &mut self.journey) {
            (Some(&goal), Some(journey)) if journey.is_near(goal, self.mover.position) => {
                (journey.goal, journey.need) = (goal, Need::Plan);
            }
            (goal, journey) => {
                (*journey, self.progress) = (goal.copied().map(Journey::new), ProgressMonitor::at(self.mover.position))
            }
        }
        self.status = match (&self.task, &self.journey) {
            (Task::Drive(velocity), _) if *velocity != Vec2::ZERO => Status::Moving,
            (Task::Rest, _) => Status::Arrived,
            (_, Some(journey)) => journey.status(&self.progress),
            _ => Status::Idle,
        };
    }

    /// It has been put or thrown somewhere else, and keeps its order.
    fn start_afresh(&mut self) {
        (self.mode, self.rider, self.recovery, self.posture.step_lag) = (Mode::Free, None, None, 0.0);
        (self.revisions.way, self.jump_velocity) = (self.revisions.way.wrapping_add(1), None);
        self.lose_way();
    }

    /// Forgets where it is on the navmesh, and its plan, but not its goal.
    fn lose_way(&mut self) {
        (self.foothold, self.aside, self.is_still) = (None, None, false);
        if let Some(journey) = self.journey.as_mut().filter(|journey| !journey.has_arrived()) {
            journey.adopt(None, Need::Plan);
        }
    }
}
