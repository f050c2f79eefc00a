//! Where an agent belongs: settling round a goal that is taken, and going back after being moved off its place.

use glam::Vec3;

use super::traffic::{Claim, Traffic};
use super::{CrowdView, Member, Presence};
use crate::agent::Agent;
use crate::store::stored;

/// One that touches those at its goal settles after getting no nearer for this many seconds.
const SETTLING_TIME: f32 = 0.4;
/// Seconds for which its place must have been free before it goes back.
const CALM_TIME: f32 = 0.5;
/// Seconds for which one that has stepped aside waits, at most, before it goes on.
const STANDING_BY: f32 = 0.6;

#[derive(Debug, Clone, Default)]
pub(super) struct RestSpot {
    /// Where it stood when it was moved off.
    left: Option<Vec3>,
    /// Seconds for which that has been free.
    calm: f32,
    /// The end of the way that it has, or last had.
    destination: Option<Vec3>,
    /// The nearest that it has been to that, and how many seconds ago.
    nearest: (f32, f32),
    /// Of the order that all this belongs to.
    epoch: u32,
}

stored!(RestSpot { left, calm, destination, nearest, epoch });

impl RestSpot {
    pub fn update(&mut self, agent: &Agent) {
        if self.epoch != agent.epoch() {
            *self = Self { epoch: agent.epoch(), ..Self::default() };
        }
        if let Some(destination) = agent.destination().filter(|&destination| Some(destination) != self.destination) {
            (self.destination, self.nearest) = (Some(destination), (f32::INFINITY, 0.0));
        }
    }

    /// It steps aside.
    pub fn leave(&mut self, feet: Vec3) {
        (self.left, self.calm) = (self.left.or(Some(feet)), 0.0);
    }

    /// It is about to be pushed.
    pub fn displace(&mut self, agent: &Agent) {
        if !agent.has_way() && agent.can_make_way() {
            self.leave(agent.mover().position);
        }
    }

    pub fn stands_by(&self) -> bool {
        self.left.is_some()
    }

    /// Whether this one, `body`, rests on or round the place that `agent` is bound for.
    pub fn rests_at_goal_of(&self, agent: &Agent, own: &Presence, body: &Presence) -> bool {
        let reach = own.radius + body.radius;
        agent.destination().is_some_and(|goal| {
            let is_on_it = self.left.is_none_or(|left| left.distance(goal) < reach) && own.gap_at(goal, body) < 0.0;
            is_on_it || self.destination.is_some_and(|other| other.distance(goal) < reach)
        })
    }
}

/// Ends the journey of one that is as near to its goal as those who are there allow.
pub(super) fn settle(members: &mut [Member], index: usize, crowd: &CrowdView, seconds: f32) {
    let (own, member) = (&crowd.bodies[index], &mut members[index]);
    let Some(goal) = member.agent.destination().filter(|_| member.agent.refuge().is_none()) else { return };
    let (distance, nearest) = (own.feet.distance(goal), &mut member.place.nearest);
    *nearest = if distance < nearest.0 - own.radius / 2.0 { (distance, 0.0) } else { (nearest.0, nearest.1 + seconds) };
    if nearest.1 < SETTLING_TIME || !member.agent.is_on_last_leg() {
        return;
    }
    let (mut is_there, agent) = (false, &members[index].agent);
    crowd.bodies_in(&own.bounds_at(own.feet, own.radius / 2.0), |i, other| {
        let is_staying = !members[i].agent.has_way()
            || own.gap_at(goal, other) < 0.0 && members[i].agent.destination() == Some(goal);
        let is_as_near = distance < own.radius || other.feet.distance(goal) < distance + own.radius / 2.0;
        is_there |= i != index
            && own.gap_at(own.feet, other) < own.radius / 2.0
            && is_as_near
            && is_staying
            && members[i].place.rests_at_goal_of(agent, own, other);
    });
    if is_there {
        let member = &mut members[index];
        member.agent.settle();
        // It moves up if the goal comes free.
        member.place.left = (distance < 3.0 * own.radius && member.agent.is_at_last_goal()).then_some(goal);
    }
}

/// For one that was moved off its place: it stands by until that is free, and then goes back or goes on.
pub(super) fn come_back(members: &mut [Member], index: usize, traffic: &Traffic, crowd: &CrowdView, seconds: f32) {
    let (own, Member { agent, claim, place, .. }) = (&crowd.bodies[index], &members[index]);
    let Some(left) = place.left.filter(|_| agent.refuge().is_none()) else { return };
    let is_free = |counts| traffic.is_free(members, index, left, own, 0.0, counts);
    if agent.has_way() {
        let goes_on = if claim.needs_lane() {
            claim.is_granted()
        } else {
            place.calm > STANDING_BY || is_free(Claim::is_granted)
        };
        let member = &mut members[index];
        member.place.calm += seconds;
        member.place.left = Some(left).filter(|_| !goes_on);
        if !goes_on {
            member.agent.halt();
        }
        return;
    }
    let mut is_calm = is_free(|_| true);
    crowd.bodies_in(&own.bounds_at(left, 0.0), |i, other| is_calm &= i == index || own.gap_at(left, other) >= 0.0);
    let mesh = crowd.around(&members[index]).mesh;
    let Member { agent, place, .. } = &mut members[index];
    let is_back = own.feet.distance(left) < own.radius / 4.0;
    place.calm = if is_calm || is_back { place.calm + seconds } else { 0.0 };
    // Not sooner, or many small pushes would carry its place away with it.
    if place.calm > CALM_TIME && is_back {
        place.left = None;
    } else if place.calm > CALM_TIME {
        let plan = agent.spot(mesh).zip(mesh.locate(left)).and_then(|(start, end)| {
            let is_near = |entry: crate::navmesh::Spot| (entry.polygon == end.polygon).then_some((end, 0.0));
            mesh.best_near(start, |_, _| 0.0, is_near)
        });
        // From as near as it can get, it does not try again.
        place.left = plan.as_ref().map(|plan| plan.end());
        place.calm = 0.0;
        plan.into_iter().for_each(|plan| agent.step_aside(plan));
    }
}
