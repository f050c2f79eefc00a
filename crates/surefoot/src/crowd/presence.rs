//! An agent as the others see it at the start of a slice.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::precedence::Precedence;
use crate::agent::{Agent, Role};
use crate::body::Motion;
use crate::geometry::Bounds;
use crate::report::AgentId;

/// Of two that touch, the less firm gives way.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Firmness {
    Pushable,
    /// In a leap, which would fall short.
    Flying,
    /// It can be stopped, but not moved.
    Unpushable,
    /// A ladder, a link or the host holds it.
    Held,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Presence {
    pub feet: Vec3,
    pub velocity: Vec2,
    /// The way that it wants to go, of unit length, or zero.
    pub heading: Vec2,
    pub radius: f32,
    pub height: f32,
    /// The furthest that it moves in this slice, pushed or not.
    pub stride: f32,
    pub priority: u8,
    pub firmness: Firmness,
    pub precedence: Precedence,
    /// The one that it gives way to, whatever their precedence.
    pub leader: Option<AgentId>,
    pub is_solid: bool,
    /// It steers round others.
    pub is_walking: bool,
    /// It stands, and will not make way.
    pub is_fixture: bool,
    pub needs_lane: bool,
    pub keeps_side: bool,
    /// It is not where it was left, or not yet where it belongs.
    pub is_unsettled: bool,
}

impl Presence {
    pub fn of(agent: &Agent, seconds: f32) -> Self {
        /// How much faster than it runs a body may be pushed.
        const PUSHED: f32 = 1.2;
        let (mover, body) = (agent.mover(), &agent.mover().metrics);
        let firmness = match mover.basic_motion() {
            _ if agent.is_held_fast() => Firmness::Held,
            Motion::Ground if !agent.settings().is_pushable => Firmness::Unpushable,
            _ if agent.is_crossing() || agent.role() == Some(Role::Leaping) => Firmness::Flying,
            _ => Firmness::Pushable,
        };
        Self {
            feet: mover.position,
            velocity: agent.velocity().xz(),
            heading: agent.heading(),
            radius: body.radius,
            height: body.height,
            stride: PUSHED * body.top_speed().max(mover.velocity.xz().length() / PUSHED) * seconds,
            priority: agent.settings().priority,
            firmness,
            precedence: if agent.is_driven() { Precedence::DRIVEN } else { Precedence::default() },
            leader: agent.leader(),
            is_solid: agent.settings().is_solid,
            is_walking: match agent.role() {
                None => agent.has_way() && !agent.is_crossing(),
                Some(Role::Waiting | Role::Walking) => agent.steering().wanted != Vec2::ZERO,
                Some(Role::Stepping | Role::Leaping) => false,
            },
            is_fixture: !agent.can_make_way()
                && !agent.has_way()
                && mover.velocity.length() < body.radius
                && agent.steering().wanted == Vec2::ZERO,
            needs_lane: false,
            keeps_side: false,
            is_unsettled: false,
        }
    }

    pub fn is_pushable(&self) -> bool {
        self.firmness == Firmness::Pushable
    }

    pub fn at(&self, feet: Vec3) -> Self {
        Self { feet, ..*self }
    }

    pub fn bounds_at(&self, feet: Vec3, margin: f32) -> Bounds {
        let aside = Vec3::new(self.radius + margin, 0.0, self.radius + margin);
        Bounds { min: feet - aside, max: feet + aside.with_y(self.height) }
    }

    /// How far apart the straight parts of two capsules are in height.
    #[inline]
    pub fn height_between(&self, y: f32, other: &Self, other_y: f32) -> f32 {
        let (above, below) = (y - other_y - other.height, other_y - y - self.height);
        (above.max(below) + self.radius + other.radius).max(0.0)
    }

    /// The room between it, at `feet`, and another. Negative if they overlap.
    pub fn gap_at(&self, feet: Vec3, other: &Self) -> f32 {
        (feet - other.feet).with_y(self.height_between(feet.y, other, other.feet.y)).length()
            - self.radius
            - other.radius
    }
}
