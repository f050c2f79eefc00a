//! What the crowd reads of an agent, and what it may do to it.

use glam::{Vec2, Vec3};

use super::journey::{Journey, Need};
use super::{Agent, Foothold, Mode, Surroundings, Task};
use crate::body::{Motion, Mover};
use crate::geometry::flat;
use crate::moves::Outcome;
use crate::navmesh::{Connection, NavMesh, PolygonId, Spot};
use crate::path::{Obstruction, Plan};
use crate::store::stored;

/// How an agent stands to the others.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Solidity {
    pub is_solid: bool,
    pub is_pushable: bool,
    pub priority: u8,
}

stored!(Solidity { is_solid, is_pushable, priority });

/// Where an agent is going, from where it is.
pub(crate) struct Way<'a> {
    pub crossing: Option<&'a Connection>,
    /// With the spot from which it goes on.
    pub plan: Option<(&'a Plan, Spot)>,
}

impl Agent {
    pub fn mover(&self) -> &Mover {
        &self.mover
    }

    pub fn set_solid(&mut self, is_solid: bool) {
        (self.solidity.is_solid, self.is_still) = (is_solid, false);
    }

    /// Pushes included.
    pub fn velocity(&self) -> Vec3 {
        self.mover.velocity + flat::at_height(self.pushed / self.slice, 0.0)
    }

    /// Changes with its order, and when it is warped.
    pub fn epoch(&self) -> u32 {
        self.epoch
    }

    /// Changes with its way.
    pub fn revision(&self) -> u32 {
        let changes =
            [&self.journey, &self.aside].map(|journey| journey.as_ref().map_or(0, |journey| journey.revision));
        let state = u32::from(self.aside.is_some()) + 2 * u32::from(self.is_crossing());
        self.epoch.wrapping_add(self.asides << 8).wrapping_add(changes[0] << 16).wrapping_add(changes[1] << 24)
            ^ (state << 30)
    }

    fn plan(&self) -> Option<&Plan> {
        self.aside.as_ref().or(self.journey.as_ref())?.plan.as_ref()
    }

    pub fn has_way(&self) -> bool {
        self.plan().is_some() || self.is_crossing()
    }

    pub fn way(&self, mesh: &NavMesh) -> Way<'_> {
        match &self.mode {
            Mode::Crossing(crossing) => {
                Way { crossing: Some(&crossing.link), plan: self.plan().map(|plan| (plan, plan.start)) }
            }
            _ => Way {
                crossing: None,
                plan: self.plan().zip(self.foothold.map(|foothold| foothold.spot(&self.mover, mesh))),
            },
        }
    }

    pub fn is_crossing(&self) -> bool {
        matches!(self.mode, Mode::Crossing(_))
    }

    /// Whether a push cannot move it at all.
    pub fn is_held_fast(&self) -> bool {
        match &self.mode {
            _ if self.advice.is_some() => true,
            Mode::Free => false,
            Mode::Crossing(crossing) => !crossing.is_flight(),
            Mode::Buried(_) | Mode::Escaping(_) => true,
        }
    }

    /// Whether a step would change nothing about it.
    pub fn is_asleep(&self) -> bool {
        self.is_still && self.aside.is_none() && self.journey.as_ref().is_none_or(Journey::is_over)
    }

    /// Whether it has walked all the way that there is to its goal.
    pub fn has_ended_journey(&self) -> bool {
        self.journey.as_ref().is_some_and(Journey::is_over)
    }

    pub fn can_make_way(&self) -> bool {
        self.solidity.is_pushable && !self.is_held_fast() && !matches!(self.task, Task::Drive(_))
    }

    /// The polygon that it walks in.
    pub fn polygon(&self) -> Option<PolygonId> {
        self.foothold.filter(|foothold| foothold.is_aboard).map(|foothold| foothold.polygon)
    }

    pub fn spot(&mut self, mesh: &NavMesh) -> Option<Spot> {
        self.foothold = self.foothold.or_else(|| Foothold::find(&self.mover, mesh));
        self.foothold.map(|foothold| foothold.spot(&self.mover, mesh))
    }

    /// The end of the plan for its order.
    pub fn destination(&self) -> Option<Vec3> {
        self.journey.as_ref()?.plan.as_ref().map(Plan::end)
    }

    pub fn is_on_last_leg(&self) -> bool {
        !self.is_crossing() && self.plan().is_some_and(|plan| plan.leg.link.is_none())
    }

    pub fn is_at_last_goal(&self) -> bool {
        self.goal_index + 1 == self.task.goals().len()
    }

    /// Where it is going instead, for now.
    pub fn refuge(&self) -> Option<Vec3> {
        self.aside.as_ref().map(|aside| aside.goal)
    }

    /// Follows `plan`, which starts at its `spot`, before it goes on with its order.
    pub fn step_aside(&mut self, plan: Plan) {
        let mut aside = Journey::new(plan.end());
        aside.adopt(Some(plan), Need::Nothing);
        (self.aside, self.asides) = (Some(aside), self.asides.wrapping_add(1));
    }

    /// Makes it stand for this slice.
    pub fn halt(&mut self) {
        (self.wanted, self.is_hindered) = (Vec2::ZERO, true);
    }

    /// Ends its journey where it is.
    pub fn settle(&mut self) {
        (self.wanted, self.is_still) = (Vec2::ZERO, false);
        self.journey.iter_mut().for_each(|journey| journey.adopt(None, journey.need));
    }

    /// Asks for a new plan, and follows the old one until that comes.
    pub fn think_again(&mut self) {
        self.journey.iter_mut().filter(|journey| journey.plan.is_some()).for_each(|journey| journey.need = Need::Plan);
    }

    pub fn plan_round(&mut self, obstruction: Obstruction) {
        if let Some(journey) = self.journey.as_mut().filter(|_| self.aside.is_none()) {
            journey.shun(obstruction);
        }
    }

    /// Where a ladder or a straight link is about to take it.
    pub fn next_on_rail(&self, seconds: f32) -> Option<Vec3> {
        let Mode::Crossing(crossing) = &self.mode else { return None };
        let body = &self.mover.metrics;
        let ahead = body.radius / 8.0 + body.speed.max(body.climb_speed) * seconds;
        crossing.further_on_rail(&self.mover, ahead)
    }

    /// Moves it sideways, but neither into a wall nor off a ledge.
    pub fn shove(&mut self, around: Surroundings, travel: Vec2) {
        /// In radii. A run-up that is knocked further is given up.
        const KNOCK: f32 = 0.02;
        let before = self.mover.position;
        let is_grounded = self.mover.motion() == Motion::Ground;
        match &mut self.foothold {
            Some(foothold) if is_grounded => {
                let journeys = [&mut self.journey, &mut self.aside];
                foothold.shift(&mut self.mover, around, travel, super::journey::passing(journeys));
            }
            _ => self.mover.shift(around.level, travel),
        }
        let moved = self.mover.position - before;
        if is_grounded && self.is_crossing() && travel.length() > KNOCK * self.mover.metrics.radius {
            self.mover.velocity = Vec3::ZERO;
            self.conclude(Outcome::Failed, around);
        }
        (self.pushed, self.is_still) = (self.pushed + Vec2::new(moved.x, moved.z), false);
    }
}
