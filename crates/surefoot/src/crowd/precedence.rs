//! Who goes first where walkers are in each other's way. The one that does nudges the other aside, and is not pushed
//! back. So a crush always has someone who gets on, and no pressure builds up from behind. That takes one order over
//! all of them: with a rule for each pair, three can wait for each other in a ring.

use super::rest_spot::RestSpot;
use super::sides::Side;
use super::traffic::Claim;
use crate::agent::{Agent, Role};
use crate::store::stored;

/// It is through a throng once nobody has been in its way for this many seconds.
const THROUGH_AFTER: f32 = 0.5;
/// Its delay counts from when it has been blocked for this many seconds.
const DELAYED_AFTER: f32 = 0.3;
/// Before an entrance, each second of delay is worth being this many metres nearer.
const METRES_FOR_SECOND: f32 = 0.5;
/// One that goes first may still get nowhere, because the other has its back to a wall. So after this many seconds its
/// urgency runs up from the second value for the third, over and over, and such wedged ones go first in turn.
const WEDGED_AFTER: f32 = 4.5;
const WEDGED_URGENCY: f32 = 3.0;
const WEDGED_TURN: f32 = 2.5;

/// The greater goes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(super) enum Standing {
    /// It waits for a lane, for its turn at a link, or for someone to pass.
    Waiting,
    #[default]
    Ordinary,
    /// It is on its way into a passage that it may enter.
    Entering,
    /// It is in a passage, or has yet to get through the throng at its exit. So is one that makes way, and one that
    /// is overdue though it waits for no lane.
    Leaving,
    /// A player or the host steers it.
    Driven,
}

stored!(enum Standing { 0 => Waiting, 1 => Ordinary, 2 => Entering, 3 => Leaving, 4 => Driven });

impl Standing {
    /// What its place gives it.
    fn of(agent: &Agent, claim: &Claim, side: &Side, rest_spot: &RestSpot) -> Self {
        if let Some(role) = agent.role() {
            return match role {
                Role::Waiting => Self::Waiting,
                Role::Walking => Self::Entering,
                Role::Stepping | Role::Leaping => Self::Leaving,
            };
        }
        match () {
            () if agent.is_driven() => Self::Driven,
            () if !agent.has_way() => Self::Ordinary,
            () if claim.is_yielding() => Self::Leaving,
            () if rest_spot.stands_by() || (claim.needs_lane() && !claim.is_granted()) => Self::Waiting,
            () if side.is_inside(agent) || claim.is_inside() => Self::Leaving,
            () if claim.awaits_link() => Self::Waiting,
            () if claim.is_granted() || side.is_kept() => Self::Entering,
            () => Self::Ordinary,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Default)]
pub(super) struct Precedence {
    pub standing: Standing,
    /// Decides within a standing. It grows with the time spent there, and toward an entrance.
    urgency: f32,
}

stored!(Precedence { standing, urgency });

impl Precedence {
    pub const DRIVEN: Self = Self { standing: Standing::Driven, urgency: 0.0 };
}

/// What a walker has been through in the throng that it is in.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Struggle {
    pub precedence: Precedence,
    /// Seconds for which nobody has been in its way.
    unhindered: f32,
    /// Seconds since it was first blocked.
    delay: f32,
    /// Its urgency, before any taking of turns.
    urgency: f32,
}

stored!(Struggle { precedence, unhindered, delay, urgency });

impl Struggle {
    pub fn update(&mut self, agent: &Agent, claim: &Claim, side: &Side, rest_spot: &RestSpot, seconds: f32) {
        let (old, standing) = (self.precedence.standing, Standing::of(agent, claim, side, rest_spot));
        let is_in_throng = agent.steering().is_hindered || standing == Standing::Leaving;
        self.unhindered = if is_in_throng { 0.0 } else { self.unhindered + seconds };
        let goes_on = self.unhindered < THROUGH_AFTER && agent.has_way();
        let is_delayed = self.delay > 0.0 || agent.progress().blocked() > DELAYED_AFTER;
        self.delay = if goes_on && is_delayed { self.delay + seconds } else { 0.0 };
        let (feet, was_leaving) = (agent.mover().position, old == Standing::Leaving);
        let (standing, urgency) = match standing {
            Standing::Driven => (standing, 0.0),
            Standing::Ordinary if goes_on && was_leaving => (Standing::Leaving, self.urgency + seconds),
            Standing::Leaving => (standing, if was_leaving { self.urgency + seconds } else { 0.0 }),
            Standing::Ordinary | Standing::Entering if !claim.needs_lane() && agent.progress().is_overdue() => {
                (Standing::Leaving, agent.progress().stalled())
            }
            Standing::Ordinary => (standing, self.delay),
            Standing::Waiting | Standing::Entering => {
                let distance = if claim.needs_lane() { claim.to_entrance(feet) } else { side.to_entrance(feet) };
                (standing, METRES_FOR_SECOND * self.delay - distance)
            }
        };
        self.urgency = urgency;
        let is_wedged = standing == Standing::Leaving && agent.progress().stalled() > WEDGED_AFTER;
        let urgency = if is_wedged { WEDGED_URGENCY + urgency % WEDGED_TURN } else { urgency };
        self.precedence = Precedence { standing, urgency };
    }
}
