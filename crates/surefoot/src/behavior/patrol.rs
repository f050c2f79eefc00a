use glam::Vec3;

use super::context::Context;
use super::decision::{CALM_PERIOD, Decision};
use super::limits::{check_pace, check_time};
use crate::agent::Task;
use crate::error::{Result, check_point, invalid};
use crate::report::{EventKind, Status};
use crate::setters::setters;
use crate::store::{record, stored};

/// An order to go from point to point for ever. It gives [`EventKind::Passed`] at each.
///
/// It gets as near as it can to a point that it cannot reach, and goes on to the next.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Patrol {
    /// At least one.
    pub points: Vec<Vec3>,
    /// Default: a loop.
    pub order: PatrolOrder,
    /// Seconds at each point. Default 0.
    pub wait: f32,
    /// The share of its top speed at which it goes. Default 1.
    pub pace: f32,
}

record!(Patrol { 1 => points, 2 => order, 3 => wait, 4 => pace } if |patrol| patrol.check().is_ok());

/// Which point of a [`Patrol`] comes next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PatrolOrder {
    /// Each in turn, and the first after the last.
    Loop,
    /// Any but the one that it is at.
    Random,
}

stored!(enum PatrolOrder { 0 => Loop, 1 => Random });

impl Patrol {
    /// A loop without waits.
    pub fn new(points: impl Into<Vec<Vec3>>) -> Self {
        Self { points: points.into(), order: PatrolOrder::Loop, wait: 0.0, pace: 1.0 }
    }

    setters!(with_wait: wait, with_pace: pace);

    /// Sets [`order`](Self::order).
    #[must_use]
    pub fn with_order(mut self, order: PatrolOrder) -> Self {
        self.order = order;
        self
    }

    pub(super) fn check(&self) -> Result<()> {
        if self.points.is_empty() {
            return Err(invalid("points", "empty", "at least one point"));
        }
        self.points.iter().try_for_each(|&point| check_point("points", point))?;
        check_time("wait", self.wait)?;
        check_pace(self.pace)
    }
}

/// Going to one goal after another, with a wait at each.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Visit {
    /// Seconds since it got there.
    waited: Option<f32>,
}

record!(Visit { 1 => waited });

pub(super) enum VisitState {
    Going,
    JustArrived,
    Waiting,
    Done,
}

impl Visit {
    pub fn progress(&mut self, goal: Vec3, wait: f32, context: &Context) -> VisitState {
        /// Seconds that it waits, at least, short of a goal. With none in reach it would search in every step.
        const SHORT_OF_GOAL: f32 = 1.0;
        let agent = context.view.own.agent;
        let has_ended = agent.status() == Status::Stuck || agent.has_ended_journey();
        if *agent.task() != Task::GoTo(goal) || (!has_ended && self.waited.is_none()) {
            self.waited = None;
            return VisitState::Going;
        }
        let Some(waited) = self.waited else {
            self.waited = Some(0.0);
            return VisitState::JustArrived;
        };
        let wait = if agent.status() == Status::Arrived { wait } else { wait.max(SHORT_OF_GOAL) };
        self.waited = Some(waited + context.elapsed).filter(|&waited| waited < wait);
        if self.waited.is_some() { VisitState::Waiting } else { VisitState::Done }
    }

    pub fn decision(&self, goal: Vec3, wait: f32, pace: f32, context: &Context) -> Decision {
        let period = self.waited.map_or(CALM_PERIOD, |waited| if waited > wait { CALM_PERIOD } else { wait - waited });
        Decision { period, ..Decision::to(Task::GoTo(goal)).limited_to(pace * context.view.own.body().speed) }
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Patroller {
    /// The point that it is bound for.
    pub index: Option<usize>,
    visit: Visit,
}

record!(Patroller { 1 => index, 2 => visit });

impl Patroller {
    pub fn decide(&mut self, patrol: &Patrol, context: &mut Context) -> Decision {
        let count = patrol.points.len();
        let next = |index: Option<usize>, context: &mut Context| match (patrol.order, index) {
            (PatrolOrder::Loop, _) => index.map_or(0, |index| (index + 1) % count),
            (PatrolOrder::Random, None) => context.random.below(count),
            (PatrolOrder::Random, Some(index)) => (index + 1 + context.random.below(count - 1)) % count,
        };
        let mut index = self.index.unwrap_or_else(|| next(None, context));
        match self.visit.progress(patrol.points[index], patrol.wait, context) {
            VisitState::JustArrived if context.view.own.agent.status() == Status::Arrived => {
                context.events.push(EventKind::Passed { index });
            }
            // With one point it stands guard there.
            VisitState::Done if count == 1 => self.visit.waited = Some(patrol.wait + CALM_PERIOD),
            VisitState::Done => index = next(Some(index), context),
            _ => {}
        }
        self.index = Some(index);
        self.visit.decision(patrol.points[index], patrol.wait, patrol.pace, context)
    }
}
