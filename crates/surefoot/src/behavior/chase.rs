use glam::{Vec2, Vec3, Vec3Swizzles};

use super::context::Context;
use super::decision::{Decision, Move};
use super::escort::Escort;
use super::limits::{check_distance, check_time};
use super::post_chooser::Distances;
use super::senses::Awareness;
use super::view::AgentView;
use super::{Activity, Sight};
use crate::agent::Task;
use crate::error::Result;
use crate::geometry::flat;
use crate::report::{AgentId, Status};
use crate::setters::setters;
use crate::store::{record, stored};

/// It sets off again this many metres beyond its stop distance.
const SLACK: f32 = 0.5;
/// Short of a target that is out of reach, it stops where it would lose sight of it within this many seconds.
const FORESIGHT: f32 = 0.3;
/// How far from the last known place it searches, in metres.
const SEARCH_RADIUS: f32 = 5.0;
/// At each place it looks round for this long.
const LOOK_SECONDS: f32 = 1.2;
/// In degrees a second.
const LOOK_RATE: f32 = 200.0;
/// The share of its speed at which it goes from one such place to the next.
const SEARCH_PACE: f32 = 0.5;

/// A reaction: it runs at a target that it sees, stops short, and faces it. Several chasers spread round it.
///
/// When it loses the target, or hears a [`Noise`](crate::Noise), it searches there and then gives up.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Chase {
    /// Whom it chases.
    pub target: AgentId,
    /// For noticing. Default: 10 m, all round.
    pub sight: Sight,
    /// Once it has noticed the target, it sees it this far, all round. Default 15; never less than its sight.
    pub lose_distance: f32,
    /// On foot. Default 2.
    pub stop_distance: f32,
    /// Seconds from losing the target to giving up. Default 5.
    pub search_time: f32,
}

record!(Chase {
    1 => target, 2 => sight, 3 => lose_distance, 4 => stop_distance, 5 => search_time
});

impl Chase {
    /// With the defaults.
    pub fn new(target: AgentId) -> Self {
        Self { target, sight: Sight::new(10.0), lose_distance: 15.0, stop_distance: 2.0, search_time: 5.0 }
    }

    setters!(with_lose_distance: lose_distance, with_stop_distance: stop_distance, with_search_time: search_time);

    /// Sets [`sight`](Self::sight).
    #[must_use]
    pub fn with_sight(mut self, sight: Sight) -> Self {
        self.sight = sight;
        self
    }

    pub(super) fn check(&self) -> Result<()> {
        self.sight.check()?;
        check_distance("lose_distance", self.lose_distance)?;
        check_distance("stop_distance", self.stop_distance)?;
        check_time("search_time", self.search_time)
    }
}

#[derive(Debug, Clone)]
pub(super) enum Chaser {
    Pursuing(Escort),
    Searching(Searcher),
}

stored!(enum Chaser { 0 => Pursuing(escort), 1 => Searching(search) });

#[derive(Debug, Clone)]
pub(super) struct Searcher {
    center: Vec3,
    /// The way that the target went, until it has tried that.
    lead: Vec2,
    goal: Vec3,
    /// Seconds in all, and at this goal.
    spent: f32,
    looked: f32,
    /// It has seen the target, and not only heard something.
    is_warm: bool,
}

record!(Searcher { 1 => center, 2 => lead, 3 => goal, 4 => spent, 5 => looked, 6 => is_warm });

impl Chaser {
    pub fn activity(&self) -> Activity {
        if matches!(self, Self::Pursuing(_)) { Activity::Chase } else { Activity::Search }
    }

    fn searching(center: Vec3, lead: Vec2, is_warm: bool) -> Self {
        Self::Searching(Searcher { center, lead, goal: center, spent: 0.0, looked: 0.0, is_warm })
    }

    /// `state` and the result are `None` while it goes about its order.
    pub fn decide(
        state: &mut Option<Self>,
        chase: &Chase,
        awareness: &mut Awareness,
        context: &mut Context,
    ) -> Option<Decision> {
        let far = chase.lose_distance.max(chase.sight.range);
        let sight = match state {
            Some(Self::Pursuing(_)) => Sight::new(far),
            Some(Self::Searching(search)) if search.is_warm => Sight { range: far, ..chase.sight },
            _ => chase.sight,
        };
        let is_seen = awareness.look(context.view, sight, context.elapsed);
        awareness.set_noticed(is_seen, context.events);
        let noise = context.noise.filter(|noise| noise.source.is_none_or(|source| source == chase.target));
        match (&mut *state, awareness.sighting, noise) {
            (Some(Self::Pursuing(_)), ..) if is_seen => {}
            _ if is_seen => *state = Some(Self::Pursuing(Escort::default())),
            (_, _, Some(noise)) => *state = Some(Self::searching(noise.position, Vec2::ZERO, state.is_some())),
            (Some(Self::Pursuing(_)), Some(last), _) => {
                *state = Some(Self::searching(last.position, last.velocity.xz().normalize_or_zero(), true));
            }
            (Some(Self::Searching(search)), ..) => search.spent += context.elapsed,
            _ => {}
        }
        state.take_if(|state| matches!(state, Self::Searching(search) if search.spent >= chase.search_time));
        Some(match state.as_mut()? {
            Self::Searching(search) => {
                let decision = search.decide(context);
                Decision { period: decision.period.min(chase.search_time - search.spent), ..decision }
            }
            Self::Pursuing(escort) => pursue(escort, &context.view.world.get(chase.target)?, chase, context),
        })
    }
}

fn pursue(escort: &mut Escort, target: &AgentView, chase: &Chase, context: &Context) -> Decision {
    let (view, stop) = (context.view, chase.stop_distance);
    let decision = escort.decide(target, Distances { stop, start: stop + SLACK, walk: 0.0, is_hostile: true }, context);
    if view.own.agent.status() == Status::Unreachable && matches!(decision.movement, Move::Keep) {
        let soon = view.own.feet() + view.own.agent.velocity() * FORESIGHT;
        if view.own.agent.has_way()
            && !view.own.agent.is_crossing()
            && !view.has_line_of_sight((&view.own, soon), (target, target.feet()))
        {
            return Decision { movement: Move::Halt, ..decision };
        }
        return Decision { period: FORESIGHT / 4.0, ..decision };
    }
    decision
}

impl Searcher {
    fn decide(&mut self, context: &mut Context) -> Decision {
        let own = &context.view.own;
        let is_there = *own.agent.task() == Task::GoTo(self.goal) && own.agent.has_ended_journey();
        self.looked = if is_there { self.looked + context.elapsed } else { 0.0 };
        let is_hot_on_trail = is_there && self.lead != Vec2::ZERO;
        if let Some(center) = own.footing().filter(|_| is_hot_on_trail || self.looked > LOOK_SECONDS) {
            let next = match std::mem::take(&mut self.lead) {
                Vec2::ZERO => own.mesh.random_spots(center, SEARCH_RADIUS, context.random).next().unwrap_or(center),
                lead => own.mesh.slide(center, lead * SEARCH_RADIUS).0,
            };
            let is_near = |limit: f32| {
                context.view.distance(own.mesh, [center, next], crate::path::FieldLimits::of(limit)).is_finite()
            };
            if is_near(2.0 * SEARCH_RADIUS) && own.mesh.reach_from(next.polygon).holds(center.polygon) {
                (self.goal, self.looked) = (next.position, 0.0);
            }
        }
        let pace = if self.goal == self.center { 1.0 } else { SEARCH_PACE };
        let decision = Decision::to(Task::GoTo(self.goal)).limited_to(pace * own.body().speed);
        if self.looked == 0.0 {
            return decision;
        }
        let glance = flat::heading(own.agent.pose().yaw + LOOK_RATE * decision.period);
        decision.facing(own.feet() + flat::at_height(glance, 0.0))
    }
}
