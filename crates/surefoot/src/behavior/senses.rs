//! Sight.

use glam::{Vec3, Vec3Swizzles};

use super::limits::check_distance;
use super::target::Target;
use super::teams::Team;
use super::view::View;
use crate::body::Metrics;
use crate::error::{Result, check_range};
use crate::geometry::flat;
use crate::random::Random;
use crate::report::AgentId;
use crate::setters::setters;
use crate::store::record;

/// Shares of a body's height. It looks from its eyes, and is seen if its eyes or its waist are.
const EYES: f32 = 0.9;
const WAIST: f32 = 0.5;
/// How many of the nearest members of a team it looks for in every thought.
const NEAREST_TRIED: usize = 6;
/// Sorting out this many members costs about as much as one polygon of a search.
const MEMBERS_PER_WORK: usize = 8;
/// A line of sight costs about as much as this many polygons of a search.
const RAY_WORK: usize = 4;

/// How far and how wide an agent sees. Solids hide what is behind them; other agents do not.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub struct Sight {
    /// From feet to feet, in metres.
    pub range: f32,
    /// The whole angle round its facing, seen from above. Default 360.
    pub field_of_view: f32,
    /// Nothing hides a target, so it notices by distance alone. Default false.
    pub sees_through_walls: bool,
}

record!(Sight { 1 => range, 2 => field_of_view, 3 => sees_through_walls = false });

impl Sight {
    /// All round.
    pub fn new(range: f32) -> Self {
        Self { range, field_of_view: 360.0, sees_through_walls: false }
    }

    setters!(with_field_of_view: field_of_view);

    /// Sets [`sees_through_walls`](Self::sees_through_walls).
    #[must_use]
    pub fn through_walls(mut self) -> Self {
        self.sees_through_walls = true;
        self
    }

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

impl<'a> View<'a> {
    pub fn sees(&self, other: &Target, sight: Sight) -> bool {
        let own = &self.own;
        self.is_in_view(other.feet, sight)
            && (sight.sees_through_walls
                || self.has_line_of_sight((&own.agent.mover().metrics, own.feet()), (other.silhouette(), other.feet)))
    }

    /// Whether it would see someone at `feet`, with nothing in between.
    fn is_in_view(&self, feet: Vec3, sight: Sight) -> bool {
        let offset = feet - self.own.feet();
        let is_ahead = || {
            let facing = flat::heading(self.own.agent.pose().yaw);
            facing.dot(offset.xz().normalize_or(facing)) >= flat::heading(sight.field_of_view / 2.0).y
        };
        offset.length() <= sight.range && (sight.field_of_view >= 360.0 || is_ahead())
    }

    /// Whether nothing would hide the second body from the first, with their feet at these places.
    pub(super) fn has_line_of_sight(&self, watcher: (&Metrics, Vec3), watched: (&Metrics, Vec3)) -> bool {
        let at = |(body, feet): (&Metrics, Vec3), share: f32| feet + Vec3::Y * (share * body.height);
        self.spend(RAY_WORK);
        [EYES, WAIST].into_iter().any(|share| !self.world.level.hides(at(watcher, EYES), at(watched, share)))
    }

    /// The nearest member of `team` that it sees, of those that `count`. Beyond the nearest few it tries only one,
    /// which is another each time, so an army behind a wall costs little.
    pub(super) fn nearest_in_sight(
        &self,
        team: Team,
        sight: Sight,
        counts: impl Fn(AgentId) -> bool,
        random: &mut Random,
    ) -> Option<Target<'a>> {
        // With their squared distances, the nearest first.
        let mut nearest = [(f32::INFINITY, AgentId::default()); NEAREST_TRIED];
        let (center, mut further, mut further_count) = (self.own.feet(), None, 0);
        self.world.teams.near(team, center, sight.range, |id, feet| {
            if id == self.own.id || !counts(id) || !self.is_in_view(feet, sight) {
                return;
            }
            let mut left_over = (feet.distance_squared(center), id);
            for known in nearest.iter_mut() {
                if left_over < *known {
                    std::mem::swap(known, &mut left_over);
                }
            }
            if left_over.0.is_finite() {
                further_count += 1;
                further = if random.below(further_count) == 0 { Some(left_over.1) } else { further };
            }
        });
        self.spend(further_count / MEMBERS_PER_WORK);
        let tried = nearest.into_iter().take_while(|known| known.0.is_finite()).map(|known| known.1).chain(further);
        tried.filter_map(|id| self.target(id)).find(|target| self.sees(target, sight))
    }
}
