//! Sight, and the memory of what was seen.

use glam::{Vec3, Vec3Swizzles};

use super::limits::check_distance;
use super::view::{AgentView, View};
use crate::error::{Result, check_range};
use crate::geometry::flat;
use crate::report::{AgentId, EventKind};
use crate::setters::setters;
use crate::store::record;

/// Shares of a body's height. It looks from its eyes, and is seen if its eyes or its waist are.
const EYES: f32 = 0.9;
const WAIST: f32 = 0.5;
/// Seconds for which a target may be hidden, as by a pillar, before it is lost.
const BLINK: f32 = 0.35;
/// A line of sight costs about as much as this many polygons of a search.
const RAY_WORK: usize = 4;

/// How far and how wide an agent sees. Solids hide what is behind them; other agents do not.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Sight {
    /// From feet to feet, in metres.
    pub range: f32,
    /// The whole angle round its facing, seen from above. Default 360.
    pub field_of_view: f32,
}

record!(Sight { 1 => range, 2 => field_of_view });

impl Sight {
    /// All round.
    pub fn new(range: f32) -> Self {
        Self { range, field_of_view: 360.0 }
    }

    setters!(with_field_of_view: field_of_view);

    pub(crate) fn check(&self) -> Result<()> {
        check_distance("sight", self.range)?;
        check_range("field_of_view", self.field_of_view, 0.0, 360.0)
    }
}

/// What an agent remembers of another.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Sighting {
    /// Where its feet were.
    pub position: Vec3,
    /// How it moved.
    pub velocity: Vec3,
    /// Seconds since then. 0 while it is in sight.
    pub age: f32,
}

record!(Sighting { 1 => position, 2 => velocity, 3 => age });

/// A reaction that only looks: it gives events and [memory](crate::World::last_seen), and interrupts nothing.
/// For behaviours of your own.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Watch {
    /// Whom it looks out for.
    pub targets: Vec<AgentId>,
    /// Default: 10 m, all round.
    pub sight: Sight,
}

record!(Watch { 1 => targets, 2 => sight });

impl Watch {
    /// Looks out for one target.
    pub fn new(target: AgentId) -> Self {
        Self { targets: vec![target], sight: Sight::new(10.0) }
    }

    /// Sets [`sight`](Self::sight).
    #[must_use]
    pub fn with_sight(mut self, sight: Sight) -> Self {
        self.sight = sight;
        self
    }
}

impl View<'_> {
    pub fn sees(&self, other: &AgentView, sight: Sight) -> bool {
        let offset = other.feet() - self.own.feet();
        let is_in_view = || {
            let facing = flat::heading(self.own.agent.pose().yaw);
            facing.dot(offset.xz().normalize_or(facing)) >= flat::heading(sight.field_of_view / 2.0).y
        };
        offset.length() <= sight.range
            && (sight.field_of_view >= 360.0 || is_in_view())
            && self.has_line_of_sight((&self.own, self.own.feet()), (other, other.feet()))
    }

    /// Whether nothing would hide the second from the first, with their feet at these places.
    pub(super) fn has_line_of_sight(&self, watcher: (&AgentView, Vec3), watched: (&AgentView, Vec3)) -> bool {
        let at = |(viewed, feet): (&AgentView, Vec3), share: f32| feet + Vec3::Y * (share * viewed.body().height);
        self.spend(RAY_WORK);
        [EYES, WAIST]
            .into_iter()
            .any(|share| !self.world.level.solid_index().hides(at(watcher, EYES), at(watched, share)))
    }
}

/// What one agent knows of one target.
#[derive(Debug, Clone)]
pub(super) struct Awareness {
    pub target: AgentId,
    pub sighting: Option<Sighting>,
    pub is_noticed: bool,
}

record!(Awareness { 1 => target, 2 => sighting, 3 => is_noticed });

impl Awareness {
    pub fn of(target: AgentId) -> Self {
        Self { target, sighting: None, is_noticed: false }
    }

    /// Returns whether the target is in sight, or has been hidden for only a blink.
    pub fn look(&mut self, view: &View, sight: Sight, elapsed: f32) -> bool {
        let target =
            view.world.get(self.target).filter(|target| target.feet().distance(view.own.feet()) <= sight.range);
        match (target.filter(|target| view.sees(target, sight)), &mut self.sighting) {
            (Some(target), sighting) => {
                *sighting = Some(Sighting { position: target.feet(), velocity: target.agent.velocity(), age: 0.0 });
                true
            }
            (None, Some(sighting)) => {
                sighting.age += elapsed;
                self.is_noticed && target.is_some() && sighting.age < BLINK
            }
            (None, None) => false,
        }
    }

    pub fn set_noticed(&mut self, is_noticed: bool, events: &mut Vec<EventKind>) {
        if std::mem::replace(&mut self.is_noticed, is_noticed) != is_noticed {
            let target = self.target;
            events.push(if is_noticed { EventKind::Noticed { target } } else { EventKind::Lost { target } });
        }
    }
}
