//! Looking for a target that is out of sight.

use glam::{Vec2, Vec3};

use crate::agent::Task;
use crate::behavior::context::Context;
use crate::behavior::decision::Decision;
use crate::geometry::flat;
use crate::path::FieldLimits;
use crate::store::record;

/// How far from the last known place it searches, in metres.
const SEARCH_RADIUS: f32 = 5.0;
/// At each place it looks round for this long.
const LOOK_SECONDS: f32 = 1.2;
/// In degrees a second.
const LOOK_RATE: f32 = 200.0;
/// The share of its speed at which it goes from one such place to the next.
const SEARCH_PACE: f32 = 0.5;

#[derive(Debug, Clone)]
pub(in crate::behavior) struct Searcher {
    center: Vec3,
    /// The way that the target went, until it has tried that.
    lead: Vec2,
    goal: Vec3,
    /// Seconds in all, and at this goal.
    pub(super) spent: f32,
    looked: f32,
    /// It has seen the target, and not only heard something.
    pub(super) is_warm: bool,
    /// Where it goes first, to see the place from afar.
    pub(super) vantage: Option<Vec3>,
}

record!(Searcher { 1 => center, 2 => lead, 3 => goal, 4 => spent, 5 => looked, 6 => is_warm, 7 => vantage = None });

impl Searcher {
    pub(super) fn new(center: Vec3, lead: Vec2, is_warm: bool) -> Self {
        Self { center, lead, goal: center, spent: 0.0, looked: 0.0, is_warm, vantage: None }
    }

    /// Whether it has come as near to the place as it can.
    pub(super) fn is_at_center(&self, context: &Context) -> bool {
        context.view.own.has_ended_way_to(self.center)
    }

    pub(super) fn decide(&mut self, context: &mut Context) -> Decision {
        let own = &context.view.own;
        self.vantage.take_if(|vantage| own.has_ended_way_to(*vantage));
        if let Some(vantage) = self.vantage {
            return Decision::to(Task::GoTo(vantage));
        }
        let is_there = *own.agent.task() == Task::GoTo(self.goal) && own.agent.has_ended_journey();
        self.looked = if is_there { self.looked + context.elapsed } else { 0.0 };
        let is_hot_on_trail = is_there && self.lead != Vec2::ZERO;
        if let Some(center) = own.footing().filter(|_| is_hot_on_trail || self.looked > LOOK_SECONDS) {
            let next = match std::mem::take(&mut self.lead) {
                Vec2::ZERO => own.mesh.random_spots(center, SEARCH_RADIUS, context.random).next().unwrap_or(center),
                lead => own.mesh.slide(center, lead * SEARCH_RADIUS).0,
            };
            let is_near =
                |limit: f32| context.view.distance(own.mesh, [center, next], FieldLimits::of(limit)).is_finite();
            if is_near(2.0 * SEARCH_RADIUS) && own.mesh.reach_from(next.polygon).holds(center.polygon) {
                (self.goal, self.looked) = (next.position, 0.0);
            }
        }
        let pace = if self.goal == self.center { 1.0 } else { SEARCH_PACE };
        let decision = Decision::to(Task::GoTo(self.goal)).at_pace(pace, own.body());
        if self.looked == 0.0 {
            return decision;
        }
        let glance = flat::heading(own.agent.pose().yaw + LOOK_RATE * decision.period);
        decision.facing(own.feet() + flat::at_height(glance, 0.0))
    }
}
