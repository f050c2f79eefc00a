//! An agent's standing in the traffic: the lane that it asks for, and its right to that.

use std::cell::Cell;

use glam::{Vec2, Vec3};

use super::lane::Lane;
use super::right_of_way::{LinkTurn, RightOfWay};
use crate::agent::{Agent, Clearance};
use crate::navmesh::NavMesh;
use crate::store::stored;

/// It looks ahead again after this many seconds, or after moving this many radii: with a lane, and without.
const SCOUTING_TIME: f32 = 0.3;
const SCOUTING_STRIDE_IN_LANE: f32 = 1.5;
const SCOUTING_STRIDE: f32 = 3.0;
/// One that waits stays this many radii short of the tight place: for its turn at a link, and for a lane. In the
/// second case those who come out need room to get by.
const WAITING_GAP: f32 = 2.75;
const QUEUING_GAP: f32 = 5.0;
/// In a throng it joins the queue from this many times as far back.
const THRONG_HORIZON: f32 = 3.0;

/// One that is driven claims as much of the way ahead as it covers in this many seconds.
const DRIVEN_FORESIGHT: f32 = 1.5;

/// When a lane was laid.
#[derive(Debug, Clone, Copy, Default)]
struct Scouted {
    feet: Vec3,
    seconds_ago: f32,
    way_revision: u32,
}

stored!(Scouted { feet, seconds_ago, way_revision });

#[derive(Debug, Clone, Default)]
pub(in crate::crowd) struct Claim {
    pub(super) lane: Lane,
    scouted: Scouted,
    pub(super) right: RightOfWay,
    pub(super) link_turn: LinkTurn,
    /// Others are on its ladder, so it cannot turn back.
    pub(super) shares_link: bool,
    /// It has turned back on its ladder, for someone who shuts the way.
    pub(super) is_retreating: bool,
    /// Whether it has come to where it has to stand.
    pub(super) is_held: bool,
    /// Seconds until it may look for a refuge or another way again.
    pub(super) cooldown: f32,
    /// It has its lane, and is too near to give that up for another's turn.
    pub(super) is_committed: bool,
    /// Seconds until it thinks again about where to take its link.
    pub(super) next_choice: f32,
}

stored!(Claim {
    lane,
    scouted,
    right,
    link_turn,
    shares_link,
    is_retreating,
    is_held,
    cooldown,
    is_committed,
    next_choice
});

impl Claim {
    /// Whether it has no right to a lane or a link that it does not ask for.
    pub fn is_sound(&self) -> bool {
        (self.needs_lane() || !(self.is_granted() || self.is_held))
            && (!self.is_next() || !self.lane.link.is_empty())
            && [self.right.granted(), self.right.lent(), self.right.asked()].iter().flatten().all(|&ticket| ticket > 0)
    }

    pub fn needs_lane(&self) -> bool {
        self.lane.is_needed()
    }

    pub fn is_granted(&self) -> bool {
        self.right.grant().is_some()
    }

    pub fn is_yielding(&self) -> bool {
        self.right.lent().is_some()
    }

    /// In metres, in a straight line.
    pub fn to_entrance(&self, feet: Vec3) -> f32 {
        feet.distance(self.lane.entrance)
    }

    /// Whether others take its link before it.
    pub fn awaits_link(&self) -> bool {
        !self.lane.link.is_empty() && !self.is_next()
    }

    pub fn is_held(&self) -> bool {
        self.is_held
    }

    pub fn is_inside(&self) -> bool {
        self.is_granted() && self.lane.core.start == 0
    }

    /// Whether it is the next to take its link.
    pub(super) fn is_next(&self) -> bool {
        self.link_turn >= LinkTurn::Next
    }

    /// Whether it must not turn back on its ladder for a better way.
    pub fn holds_course(&self) -> bool {
        self.shares_link || self.is_retreating
    }

    /// What the last slice has allowed it. Leave to set out on a link is good for one slice.
    pub fn take_clearance(&mut self) -> Clearance {
        let may_cross = self.link_turn == LinkTurn::Now;
        (self.link_turn, self.shares_link) = (self.link_turn.min(LinkTurn::Next), false);
        match () {
            () if may_cross => Clearance::Cross,
            () if self.is_held && self.is_granted() => Clearance::Hold,
            () if self.is_held => Clearance::Queue,
            () => Clearance::Walk,
        }
    }

    /// For one who has nobody to meet. It looks ahead as soon as it has.
    pub fn clear(&mut self) {
        self.lane.clear();
        let scouted = Scouted { seconds_ago: f32::INFINITY, ..self.scouted };
        *self = Self { lane: std::mem::take(&mut self.lane), scouted, ..Self::default() };
    }

    /// From 0 to 1: how much it holds its line, rather than go round others.
    pub fn insistence(&self, agent: &Agent) -> f32 {
        const IN_LANE: f32 = 0.35;
        /// Seconds of being blocked after which it starts to grow.
        const GROWS_AFTER: f32 = 0.33;
        /// By how much it then grows in a second.
        const GROWTH: f32 = 0.37;
        let in_lane = if self.is_granted() { IN_LANE } else { 0.0 };
        (in_lane + (agent.progress().blocked() - GROWS_AFTER).max(0.0) * GROWTH).min(1.0)
    }

    /// Takes the place of `update` for one that is asleep.
    pub fn rest(&mut self, seconds: f32) {
        self.cooldown -= seconds;
    }

    /// One that `stands_by` after making way keeps its place in the queue, though it asks for no lane.
    pub fn update(&mut self, agent: &Agent, mesh: &NavMesh, stands_by: bool, seconds: f32) {
        let (feet, radius) = (agent.mover().position, mesh.metrics.radius);
        if agent.refuge().is_none() {
            self.right.stop_yielding();
        }
        self.cooldown -= seconds;
        self.next_choice -= seconds;
        self.is_retreating &= agent.is_crossing();
        self.scouted.seconds_ago += seconds;
        let stride = radius * if self.needs_lane() { SCOUTING_STRIDE_IN_LANE } else { SCOUTING_STRIDE };
        let is_due =
            self.scouted.seconds_ago > SCOUTING_TIME || self.scouted.feet.distance_squared(feet) > stride * stride;
        if is_due || self.scouted.way_revision != agent.way_revision() {
            self.scout(agent, mesh, seconds);
        }
        if !self.needs_lane() && !stands_by {
            self.right.leave_queue();
        }
        let stopping = mesh.metrics.braking_distance(agent.mover().velocity.length());
        self.is_committed = self.is_granted()
            && (self.is_committed
                || agent.is_driven()
                || self.distance_to(self.lane.core.start, feet) < stopping + WAITING_GAP * radius);
    }

    pub(super) fn scout(&mut self, agent: &Agent, mesh: &NavMesh, seconds: f32) {
        let (feet, body) = (agent.mover().position, &mesh.metrics);
        let horizon =
            body.braking_distance(body.speed) + body.speed * seconds + (QUEUING_GAP + SCOUTING_STRIDE) * body.radius;
        let horizon = if agent.steering().is_hindered || self.right.asked().is_some() || self.is_granted() {
            THRONG_HORIZON * horizon
        } else {
            horizon
        };
        thread_local! {
            /// Kept for its memory.
            static SPARE: Cell<Lane> = Cell::default();
        }
        let old = std::mem::replace(&mut self.lane, SPARE.take());
        match agent.is_driven().then(|| agent.footing(mesh)).flatten().filter(|_| agent.heading() != Vec2::ZERO) {
            Some(start) => {
                let speed = agent.mover().velocity.length().max(agent.steering().wanted.length());
                self.lane.scout_straight(
                    mesh,
                    start,
                    agent.heading() * (speed * DRIVEN_FORESIGHT + WAITING_GAP * body.radius),
                );
            }
            None => self.lane.scout(mesh, feet, &agent.way(mesh), horizon),
        }
        self.scouted = Scouted { feet, seconds_ago: 0.0, way_revision: agent.way_revision() };
        let new = &self.lane;
        if !new.meets(new.core(), &old, old.core(), |a, b| a.heading.dot(b.heading) > 0.0) {
            self.right.leave_lane();
            (self.link_turn, self.is_committed, self.is_held) =
                (LinkTurn::Later, false, self.is_held && new.is_needed());
        }
        if new.link.is_empty() {
            self.link_turn = LinkTurn::Later;
        }
        SPARE.set(old);
    }

    /// Metres to where it waits for the mark at `index`. It may be negative.
    pub(super) fn room_before(&self, index: usize, feet: Vec3) -> f32 {
        self.distance_to(index, feet) - if self.is_granted() { WAITING_GAP } else { QUEUING_GAP } * self.lane.radius
    }

    pub(super) fn distance_to(&self, index: usize, feet: Vec3) -> f32 {
        self.lane.marks[index].along - (feet - self.scouted.feet).dot(self.lane.marks[0].heading)
    }
}
