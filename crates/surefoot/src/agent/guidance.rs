//! What a behaviour may do to an agent, besides giving it a task.

use glam::{Vec3, Vec3Swizzles};

use super::journey::Need;
use super::{Agent, Ending, Guidance, Mode, Request, Task};
use crate::navmesh::{NavMesh, Spot};
use crate::path::Plan;

impl Agent {
    pub fn goal_index(&self) -> usize {
        self.goal_index
    }

    /// Takes up a task at one of its goals.
    pub fn resume(&mut self, task: Task, goal_index: usize) {
        self.set_task(task);
        if goal_index != self.goal_index {
            self.goal_index = goal_index;
            self.head_for_goal();
        }
    }

    pub fn guide(&mut self, guidance: Guidance) {
        self.is_still &= guidance.gaze == self.guidance.gaze;
        let top_speed = self.top_speed();
        self.guidance = guidance;
        self.note_top_speed(top_speed);
    }

    pub fn hide_arrival(&mut self, is_hidden: bool) {
        self.hides_arrival = is_hidden;
    }

    /// For walking to its goal, in m/s.
    pub(super) fn speed_limit(&self) -> f32 {
        self.settings.speed_limit.min(self.top_speed()).min(self.guidance.speed_limit)
    }

    /// For all that it does on the way to its goal, in m/s.
    pub(super) fn top_speed(&self) -> f32 {
        self.settings.top_speed.min(self.guidance.top_speed)
    }

    /// The goal that it goes on to without stopping, once it is at this one.
    pub(super) fn onward(&self) -> Option<Vec3> {
        match self.guidance.ending {
            Ending::RunThrough { onward, .. } => Some(onward),
            Ending::Stop | Ending::Open => self.task.goals().get(self.goal_index + 1).copied(),
        }
    }

    /// Where it walks, or where the link or the ride that it is on ends. `None` in the air.
    pub fn ground(&self) -> Option<Vec3> {
        match &self.mode {
            Mode::Crossing(crossing) => Some(crossing.link.end()),
            _ => self
                .ride_end()
                .or((self.mover.basic_motion() == crate::body::Motion::Ground).then_some(self.mover.position)),
        }
    }

    /// Its `ground` on its own navmesh.
    pub fn footing(&self, mesh: &NavMesh) -> Option<Spot> {
        match self.foothold {
            Some(foothold) if !self.is_in_transit() => Some(foothold.spot(&self.mover, mesh)),
            None if self.aboard().is_some() && !self.is_in_transit() => None,
            _ => mesh.beside(self.ground()?),
        }
    }

    /// Goes to the end of `plan`, by that way.
    pub fn go_along(&mut self, plan: Plan, mesh: &NavMesh) {
        let request = Request { start: plan.start, goal: plan.end(), stretch: None };
        self.set_task(Task::GoTo(request.goal));
        self.spot(mesh);
        self.receive(request, plan, mesh, false);
    }

    /// Goes to a goal that keeps moving. The end of its plan is dragged along, which mostly spares a search.
    pub fn track(&mut self, goal: Vec3, mesh: &NavMesh) {
        /// It searches afresh once the end has moved by this share of the way there,
        const STALE_SHARE: f32 = 0.3;
        /// and by at least this many metres.
        const LEAST_STALE: f32 = 4.0;
        let (polygon, position, is_on_ground) = (self.polygon(), self.mover.position, self.deck_goal().is_none());
        if let (Task::GoTo(old), Some(journey)) = (&mut self.task, &mut self.journey)
            && let Some(plan) = journey.plan.as_mut().filter(|plan| plan.is_complete && is_on_ground)
        {
            let travel = goal - *old;
            let miss = plan.drag_end(mesh, polygon, goal.xz()) - goal;
            journey.drift += travel.length();
            let is_stale = journey.drift > (STALE_SHARE * goal.distance(position)).max(LEAST_STALE);
            if miss.xz().length() < mesh.metrics.radius && miss.y.abs() < mesh.metrics.storey_gap() {
                if journey.need == Need::Nothing {
                    (*old, journey.goal) = (goal, goal);
                    (journey.need, journey.drift) =
                        if is_stale { (Need::Plan, 0.0) } else { (journey.need, journey.drift) };
                }
                return;
            }
        }
        self.set_task(Task::GoTo(goal));
    }
}
