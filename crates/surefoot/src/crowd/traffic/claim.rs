//! An agent's standing in the traffic: the lane that it asks for, and how long it has waited.

use glam::Vec3;

use super::lane::Lane;
use crate::agent::Agent;
use crate::navmesh::NavMesh;

/// It looks ahead again after this many seconds, or after moving this many radii: with a lane, and without.
const SCOUTING_TIME: f32 = 0.3;
const SCOUTING_STRIDES: [f32; 2] = [1.5, 3.0];
/// One that waits stays this many radii short of the tight place.
const WAITING_GAP: f32 = 3.5;
/// Held up by others for this many seconds, it asks for a lane wherever it is.
const PRESSING_AFTER: f32 = 0.7;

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
    /// Seconds for which it has been near `anchor`, though it has somewhere to go.
    pub(super) stalled: f32,
    anchor: Vec3,
    /// Where others held it up.
    pressing_from: Option<Vec3>,
    /// Where, how many seconds ago and for which revision of its way the lane was laid.
    scouted: (Vec3, f32, u32),
    /// The lane before, kept for its memory.
    spare: Lane,
}

impl Claim {
    pub fn is_held(&self) -> bool {
        self.is_held
    }

    /// Takes the place of `update` for one that is asleep.
    pub fn rest(&mut self, seconds: f32) {
        self.cooldown -= seconds;
    }

    pub fn update(&mut self, agent: &Agent, mesh: &NavMesh, seconds: f32) {
        let (feet, body) = (agent.mover().position, &mesh.physique);
        let was_held = self.is_held && self.granted.is_none();
        (self.cooldown, self.scouted.1) = (self.cooldown - seconds, self.scouted.1 + seconds);
        if !agent.has_way() || was_held || feet.distance_squared(self.anchor) > body.radius * body.radius {
            (self.anchor, self.stalled) = (feet, 0.0);
        }
        self.stalled += seconds;
        self.pressing_from =
            self.pressing_from.filter(|from| from.distance(feet) < 2.0 * body.radius && agent.has_way());
        let starts_pressing = self.pressing_from.is_none() && self.stalled > PRESSING_AFTER && agent.is_hindered;
        if starts_pressing {
            self.pressing_from = Some(feet);
        }
        let stride = SCOUTING_STRIDES[usize::from(!self.lane.is_needed())] * body.radius;
        let is_due = self.scouted.1 > SCOUTING_TIME || self.scouted.0.distance_squared(feet) > stride * stride;
        if is_due || starts_pressing || self.scouted.2 != agent.revision() {
            self.scout(agent, mesh, seconds);
        }
    }

    fn scout(&mut self, agent: &Agent, mesh: &NavMesh, seconds: f32) {
        let (feet, body) = (agent.mover().position, &mesh.physique);
        let horizon = body.braking_distance(body.speed)
            + body.speed * seconds
            + (WAITING_GAP + SCOUTING_STRIDES[1]) * body.radius;
        std::mem::swap(&mut self.lane, &mut self.spare);
        self.lane.scout(mesh, feet, &agent.way(mesh), horizon, self.pressing_from.is_some());
        self.scouted = (feet, 0.0, agent.revision());
        let (new, old) = (&self.lane, &self.spare);
        if !new.meets(new.core(), old, old.core(), |a, b| a.heading.dot(b.heading) > 0.0) {
            (self.granted, self.is_next) = (None, false);
        }
        self.is_next &= !new.link.is_empty();
    }

    /// Metres to where it waits for the mark at `index`. It may be negative.
    pub(super) fn room_before(&self, index: usize, feet: Vec3) -> f32 {
        self.distance_to(index, feet) - WAITING_GAP * self.lane.radius
    }

    pub(super) fn distance_to(&self, index: usize, feet: Vec3) -> f32 {
        self.lane.marks[index].along - (feet - self.scouted.0).dot(self.lane.marks[0].heading)
    }
}
