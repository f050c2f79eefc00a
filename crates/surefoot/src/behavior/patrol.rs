use glam::Vec3;

use super::context::Context;
use super::decision::{CALM_PERIOD, Decision};
use super::limits::{check_pace, check_time};
use crate::agent::{Agent, Ending, Task};
use crate::error::{Result, check_point, invalid};
use crate::report::{EventKind, Status};
use crate::setters::setters;
use crate::store::{record, stored};

/// An order to go from point to point for ever. It gives [`EventKind::Passed`] at each.
///
/// It gets as near as it can to a point that it cannot reach, and goes on to the next.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub struct Patrol {
    /// At least one.
    pub points: Vec<Vec3>,
    /// Default: a loop.
    pub order: PatrolOrder,
    /// Seconds at each point. Default 0, with which it runs through.
    pub wait: f32,
    /// The share of its top speed at which it goes, on links too. Default 1.
    pub pace: f32,
}

record!(Patrol { 1 => points, 2 => order, 3 => wait, 4 => pace } if |patrol| patrol.check().is_ok());

/// Which point of a [`Patrol`] comes next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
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
        Decision { period, ..Decision::to(Task::GoTo(goal)).at_pace(pace, context.view.own.body()) }
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Patroller {
    /// The point that it is bound for.
    index: Option<usize>,
    visit: Visit,
    /// The one after that, once it has had to choose it.
    next: Option<usize>,
}

record!(Patroller { 1 => index, 2 => visit, 3 => next = None });

impl Patroller {
    pub fn fits(&self, patrol: &Patrol) -> bool {
        [self.index, self.next].into_iter().flatten().all(|index| index < patrol.points.len())
    }

    /// Notes it if the agent has run through its point, and gone on to the next by itself.
    pub fn catch_up(&mut self, patrol: &Patrol, agent: &Agent) {
        let is_bound_for =
            |index: Option<usize>| index.is_some_and(|it| *agent.task() == Task::GoTo(patrol.points[it]));
        if is_bound_for(self.next) && !is_bound_for(self.index) {
            self.index = self.next.take();
        }
    }

    pub fn decide(&mut self, patrol: &Patrol, context: &mut Context) -> Decision {
        let count = patrol.points.len();
        let next = |index: Option<usize>, context: &mut Context| match (patrol.order, index) {
            (PatrolOrder::Loop, _) => index.map_or(0, |index| (index + 1) % count),
            (PatrolOrder::Random, None) => context.random.below(count),
            (PatrolOrder::Random, Some(index)) => (index + 1 + context.random.below(count - 1)) % count,
        };
        let mut index = self.index.unwrap_or_else(|| next(None, context));
        let (own, runs_through) = (&context.view.own, patrol.wait == 0.0 && count > 1);
        match self.visit.progress(patrol.points[index], patrol.wait, context) {
            VisitState::JustArrived if own.agent.status() == Status::Arrived => {
                context.events.push(EventKind::Passed { index });
            }
            // With one point it stands guard there.
            VisitState::Done if count == 1 => self.visit.waited = Some(patrol.wait + CALM_PERIOD),
            VisitState::Done => index = self.next.take().unwrap_or_else(|| next(Some(index), context)),
            _ => {}
        }
        self.index = Some(index);
        let mut decision = self.visit.decision(patrol.points[index], patrol.wait, patrol.pace, context);
        let (distance, speed) = (own.feet().distance(patrol.points[index]), patrol.pace * own.body().speed);
        let is_near = distance < own.body().braking_distance(speed) + 2.0 * speed * CALM_PERIOD + own.body().height;
        if runs_through && is_near && self.visit.waited.is_none() {
            let onward = patrol.points[*self.next.get_or_insert_with(|| next(Some(index), context))];
            // It could not tell that it had gone on to a point at the same place.
            if onward != patrol.points[index] {
                decision.guidance.ending = Ending::RunThrough { index, onward };
            }
        }
        decision
    }
}
