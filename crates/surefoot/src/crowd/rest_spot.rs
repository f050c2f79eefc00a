//! Where an agent belongs: settling round a goal that is taken, and going back after being moved off its place.

use glam::Vec3;

use super::traffic::{Claim, Traffic};
use super::{CrowdView, Member, Presence};
use crate::agent::Agent;
use crate::report::Status;
use crate::store::stored;

/// One that touches those at its goal settles after being blocked for this many seconds.
const SETTLING_TIME: f32 = 0.4;
/// That takes this many if it touches only one, and is more than this many radii from its goal.
const TIRING_TIME: f32 = 3.0 * SETTLING_TIME;
const NEAR_GOAL: f32 = 5.0;
/// Seconds for which its place must have been free before it goes back.
const CALM_TIME: f32 = 0.3;
/// Seconds for which one that has stepped aside waits, at most, before it goes on.
const STANDING_BY: f32 = 0.6;

#[derive(Debug, Clone, Default)]
pub(super) struct RestSpot {
    /// Where it stood when it was moved off.
    left: Option<Vec3>,
    /// It is on its way back there.
    is_returning: bool,
    /// Seconds for which that has been free.
    calm: f32,
    /// The end of the way that it has, or last had.
    destination: Option<Vec3>,
    /// Of the order that all this belongs to.
    order_revision: u32,
}

stored!(RestSpot { left, is_returning, calm, destination, order_revision });

impl RestSpot {
    pub fn update(&mut self, agent: &Agent) {
        if self.order_revision != agent.order_revision() {
            *self = Self { order_revision: agent.order_revision(), ..Self::default() };
        }
        self.is_returning &= agent.refuge().is_some();
        self.destination = agent.destination().or(self.destination);
    }

    /// It steps aside.
    pub fn leave(&mut self, feet: Vec3) {
        (self.left, self.calm, self.is_returning) = (self.left.or(Some(feet)), 0.0, false);
    }

    /// Its place is its goal again, though it may have settled for less.
    pub fn move_up(&mut self, agent: &Agent) {
        if self.order_revision == agent.order_revision() && agent.status() == Status::Arrived && !agent.is_driven() {
            self.left = self.left.or(self
                .destination
                .filter(|goal| goal.distance(agent.mover().position) > agent.mover().metrics.radius));
        }
    }

    /// One that only goes back to its place has no claim on those who rest in its way.
    pub fn is_returning(&self) -> bool {
        self.is_returning
    }

    /// It takes the place where it stands for its own.
    pub fn stay(&mut self) {
        (self.left, self.is_returning) = (None, false);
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
pub(super) fn settle(members: &mut [Member], index: usize, crowd: &CrowdView) {
    let (own, member) = (&crowd.bodies[index], &members[index]);
    let Some(goal) = member.agent.destination().filter(|_| member.agent.refuge().is_none()) else { return };
    let distance = own.feet.distance(goal);
    if member.agent.progress().blocked() < SETTLING_TIME || !member.agent.is_on_last_leg() {
        return;
    }
    let (mut touched, agent) = (0, &members[index].agent);
    crowd.bodies_in(&own.bounds_at(own.feet, own.radius / 2.0), |i, other| {
        let is_staying = !members[i].agent.has_way()
            || own.gap_at(goal, other) < 0.0 && members[i].agent.destination() == Some(goal);
        let is_as_near = distance < own.radius || other.feet.distance(goal) < distance + own.radius / 2.0;
        let touches = i != index
            && own.gap_at(own.feet, other) < own.radius / 2.0
            && is_as_near
            && is_staying
            && members[i].rest_spot.rests_at_goal_of(agent, own, other);
        touched += usize::from(touches);
    });
    // Beside only one it may yet get round to a nearer place. If it stopped, the next would stop further out still.
    let is_hemmed_in = touched > usize::from(distance > NEAR_GOAL * own.radius);
    // The last few centimetres are not worth a struggle with anyone.
    let is_tired = agent.progress().blocked() > TIRING_TIME && (touched > 0 || distance < own.radius / 2.0);
    if is_hemmed_in || is_tired {
        let member = &mut members[index];
        member.agent.settle();
        // It moves up if the goal comes free.
        member.rest_spot.left = (distance < 3.0 * own.radius && member.agent.is_at_last_goal()).then_some(goal);
    }
}

/// For one that was moved off its place: it stands by until that is free, and then goes back or goes on.
pub(super) fn come_back(members: &mut [Member], index: usize, traffic: &Traffic, crowd: &CrowdView, seconds: f32) {
    let (own, Member { agent, claim, rest_spot, .. }) = (&crowd.bodies[index], &members[index]);
    let Some(left) = rest_spot.left else { return };
    let is_taken = || {
        let mut is_taken = false;
        crowd.bodies_in(&own.bounds_at(left, 0.0), |i, other| is_taken |= i != index && own.gap_at(left, other) < 0.0);
        is_taken
    };
    if agent.refuge().is_some() {
        // Those who rest in its way back will not move for it, so it would try for ever.
        if rest_spot.is_returning
            && agent.progress().blocked() > SETTLING_TIME
            && touches_one_at_rest(members, index, crowd)
        {
            members[index].rest_spot.stay();
            members[index].agent.stop_stepping_aside();
        } else if rest_spot.is_returning && own.feet.distance(left) > own.radius && is_taken() {
            members[index].agent.stop_stepping_aside();
        }
        return;
    }
    let is_free = |counts| traffic.is_free(members, index, left, own, 0.0, counts);
    if agent.has_way() {
        let goes_on = if claim.needs_lane() {
            claim.is_granted() || rest_spot.calm > STANDING_BY && !claim.is_held()
        } else {
            rest_spot.calm > STANDING_BY || is_free(Claim::is_granted)
        };
        let member = &mut members[index];
        member.rest_spot.calm += seconds;
        member.rest_spot.left = Some(left).filter(|_| !goes_on);
        if !goes_on {
            member.agent.halt();
        }
        return;
    }
    let is_calm = is_free(|_| true) && !is_taken();
    let mesh = crowd.around(&members[index]).mesh;
    let Member { agent, rest_spot, .. } = &mut members[index];
    let is_back = own.feet.distance(left) < own.radius / 4.0;
    rest_spot.calm = if is_calm || is_back { rest_spot.calm + seconds } else { 0.0 };
    // Not sooner, or many small pushes would carry its place away with it.
    if rest_spot.calm > CALM_TIME && is_back {
        rest_spot.left = None;
    } else if rest_spot.calm > CALM_TIME {
        let plan = agent.spot(mesh).zip(mesh.locate(left)).and_then(|(start, end)| {
            let is_near = |entry: crate::navmesh::Spot| (entry.polygon == end.polygon).then_some((end, 0.0));
            mesh.best_near(start, true, |_, _| 0.0, is_near)
        });
        // From as near as it can get, it does not try again.
        rest_spot.left = plan.as_ref().map(|plan| plan.end());
        (rest_spot.calm, rest_spot.is_returning) = (0.0, plan.is_some());
        plan.into_iter().for_each(|plan| agent.step_aside(plan));
    }
}

fn touches_one_at_rest(members: &[Member], index: usize, crowd: &CrowdView) -> bool {
    let (own, mut touches) = (&crowd.bodies[index], false);
    crowd.bodies_in(&own.bounds_at(own.feet, own.radius / 2.0), |i, other| {
        touches |= i != index && !members[i].agent.has_way() && own.gap_at(own.feet, other) < own.radius / 2.0;
    });
    touches
}
