//! An agent's standing in the traffic: the lane that it asks for, and how long it has waited.

use std::cell::Cell;

use glam::{Vec3, Vec3Swizzles};

use super::lane::Lane;
use crate::agent::Agent;
use crate::navmesh::NavMesh;
use crate::store::stored;

/// It looks ahead again after this many seconds, or after moving this many radii: with a lane, and without.
const SCOUTING_TIME: f32 = 0.3;
const SCOUTING_STRIDES: [f32; 2] = [1.5, 3.0];
/// One that waits stays this many radii short of the tight place.
const WAITING_GAP: f32 = 2.75;
/// In a throng it joins the queue from this many times as far back.
const THRONG_HORIZON: f32 = 1.8;
/// Held up by others for this many seconds, it asks for a lane wherever it is: without one, and with one.
const PRESSING_AFTER: [f32; 2] = [1.85, 2.85];
/// It then presses on for this many radii.
const PRESSING_STRETCH: f32 = 2.85;
/// How many such stretches it may add to a lane, to get through the queue on the far side.
const MAX_ONWARD: u8 = 2;
/// Each metre that it dodges sideways takes this many off its progress.
const DODGING_COST: f32 = 0.25;

/// A place in a queue. The lower goes first.
pub(super) type Ticket = u64;

#[derive(Debug, Clone, Default)]
pub(in crate::crowd) struct Claim {
    pub(super) lane: Lane,
    /// Drawn when it began to wait.
    pub(super) asked: Option<Ticket>,
    /// Drawn when it was given the lane.
    pub(super) granted: Option<Ticket>,
    /// Lent by the one that it makes way for.
    pub(super) lent: Option<Ticket>,
    /// When the first of those that go its way was given the lane, in seconds.
    pub(super) turn_began: f64,
    /// Whether it is the next to take its link.
    pub(super) is_next: bool,
    /// Whether it has to stand, for now.
    pub(super) is_held: bool,
    /// Seconds until it may look for a refuge or another way again.
    pub(super) cooldown: f32,
    /// Seconds since it last got a radius further along its way.
    pub(super) stalled: f32,
    /// Metres along its way since then. Dodging to and fro adds nothing.
    progress: f32,
    /// While it presses through others: the metres that it still has to go.
    pub(super) pressing: f32,
    /// Seconds for which it has been held up at its lane, and those at which it last looked for another way.
    pub(super) waited: f32,
    pub(super) reconsidered: f32,
    /// How often it has pressed on past the end of its lane.
    onward: u8,
    /// Where, how many seconds ago and for which revision of its way the lane was laid.
    scouted: (Vec3, f32, u32),
}

stored!(Claim {
    lane,
    asked,
    granted,
    lent,
    turn_began,
    is_next,
    is_held,
    cooldown,
    stalled,
    progress,
    pressing,
    waited,
    reconsidered,
    onward,
    scouted
});

impl Claim {
    pub fn is_held(&self) -> bool {
        self.is_held
    }

    pub fn needs_lane(&self) -> bool {
        self.lane.is_needed()
    }

    pub fn is_granted(&self) -> bool {
        self.granted.is_some()
    }

    /// For a step in which it needs no lane.
    pub fn lapse(&mut self, keeps_place: bool) {
        (self.is_held, self.granted) = (false, None);
        if !keeps_place {
            (self.asked, self.waited) = (None, 0.0);
        }
    }

    pub fn return_ticket(&mut self) {
        if self.lent.take().is_some() {
            self.granted = None;
        }
    }

    /// From 0 to 1: how much it holds its line, rather than go round others.
    pub fn insistence(&self) -> f32 {
        const IN_LANE: f32 = 0.35;
        /// Seconds without progress after which it starts to grow.
        const GROWS_AFTER: f32 = 0.33;
        /// By how much it then grows in a second.
        const GROWTH: f32 = 0.37;
        let in_lane = if self.granted.is_some() { IN_LANE } else { 0.0 };
        (in_lane + (self.stalled - GROWS_AFTER).max(0.0) * GROWTH).min(1.0)
    }

    /// Takes the place of `update` for one that is asleep.
    pub fn rest(&mut self, seconds: f32) {
        self.cooldown -= seconds;
    }

    pub fn update(&mut self, agent: &Agent, mesh: &NavMesh, seconds: f32) {
        let (feet, body) = (agent.mover().position, &mesh.metrics);
        let was_held = self.is_held && self.granted.is_none();
        (self.cooldown, self.scouted.1) = (self.cooldown - seconds, self.scouted.1 + seconds);
        let (heading, velocity) = (agent.wanted.normalize_or_zero(), agent.velocity().xz());
        let advance = velocity.dot(heading) * seconds;
        self.progress -= DODGING_COST * velocity.perp_dot(heading).abs() * seconds;
        (self.progress, self.pressing) = ((self.progress + advance).max(-4.0 * body.radius), self.pressing - advance);
        if !agent.has_way() || agent.is_crossing() || was_held || self.progress > body.radius {
            (self.progress, self.stalled) = (0.0, 0.0);
        }
        self.stalled += seconds;
        let patience = PRESSING_AFTER[usize::from(self.lane.is_needed())];
        let starts_pressing = self.pressing <= 0.0 && self.stalled > patience && agent.is_hindered;
        if starts_pressing || !agent.has_way() {
            self.pressing = if starts_pressing { PRESSING_STRETCH * body.radius } else { 0.0 };
        }
        let stride = SCOUTING_STRIDES[usize::from(!self.lane.is_needed())] * body.radius;
        let is_due = self.scouted.1 > SCOUTING_TIME || self.scouted.0.distance_squared(feet) > stride * stride;
        if is_due || starts_pressing || self.scouted.2 != agent.revision() {
            self.scout(agent, mesh, seconds);
        }
    }

    fn scout(&mut self, agent: &Agent, mesh: &NavMesh, seconds: f32) {
        let (feet, body) = (agent.mover().position, &mesh.metrics);
        let horizon = body.braking_distance(body.speed)
            + body.speed * seconds
            + (WAITING_GAP + SCOUTING_STRIDES[1]) * body.radius;
        let horizon = if agent.is_hindered || self.asked.is_some() || self.granted.is_some() {
            THRONG_HORIZON * horizon
        } else {
            horizon
        };
        thread_local! {
            /// Kept for its memory.
            static SPARE: Cell<Lane> = Cell::default();
        }
        let old = std::mem::replace(&mut self.lane, SPARE.take());
        self.lane.scout(mesh, feet, &agent.way(mesh), horizon, self.pressing > 0.0);
        if self.granted.is_some() && !self.lane.is_needed() && agent.is_hindered && self.onward < MAX_ONWARD {
            (self.pressing, self.onward) = (PRESSING_STRETCH * body.radius, self.onward + 1);
            self.lane.scout(mesh, feet, &agent.way(mesh), horizon, true);
        }
        self.scouted = (feet, 0.0, agent.revision());
        let new = &self.lane;
        if !new.meets(new.core(), &old, old.core(), |a, b| a.heading.dot(b.heading) > 0.0) {
            (self.granted, self.is_next, self.onward) = (None, false, 0);
        }
        self.is_next &= !new.link.is_empty();
        SPARE.set(old);
    }

    /// Metres to where it waits for the mark at `index`. It may be negative.
    pub(super) fn room_before(&self, index: usize, feet: Vec3) -> f32 {
        self.distance_to(index, feet) - WAITING_GAP * self.lane.radius
    }

    pub(super) fn distance_to(&self, index: usize, feet: Vec3) -> f32 {
        self.lane.marks[index].along - (feet - self.scouted.0).dot(self.lane.marks[0].heading)
    }
}
