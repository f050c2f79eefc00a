//! Going to something, and stopping short of it.

use glam::{Vec3, Vec3Swizzles};

use super::context::Context;
use super::decision::{CALM_PERIOD, Decision};
use super::limits::check_walk;
use super::view::View;
use crate::agent::Task;
use crate::error::{Result, check_point};
use crate::geometry::Bounds;
use crate::level::Level;
use crate::navmesh::Spot;
use crate::path::FieldLimits;
use crate::report::Status;
use crate::store::{record, stored};

/// In metres. Where a solid keeps it further off than it was told, it is still there within this and its radius.
const LENIENCE: f32 = 0.5;
/// Each of those metres is worth a walk of this many.
const SHORTFALL_COST: f32 = 10.0;
/// It looks for ground no further than this from a point that is on none, in metres.
const WIDEST_SEARCH: f32 = 12.0;
/// It picks its place this many metres, at least, before it has to brake.
const LOOKING_AHEAD: f32 = 2.0;
/// In metres. A line to a point that lies on a surface ends this far above it, and goes on this far past each one.
const SKIN: f32 = 0.02;
/// More surfaces than this in the way count as this many.
const MOST_SURFACES: usize = 6;

/// An order to go to something, stop short and face it. The point may lie in a solid such as a chest, on a table, or
/// on a wall: the agent comes to the side that is nearest on foot.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub struct Approach {
    /// What it goes to.
    pub point: Vec3,
    /// How far short of that it stops: on foot as far as there is ground, and the rest seen from above. Up to 500 m.
    pub stop_distance: f32,
}

record!(Approach { 1 => point, 2 => stop_distance } if |approach| approach.check().is_ok());

impl Approach {
    /// Stops `stop_distance` short of `point`.
    pub fn new(point: Vec3, stop_distance: f32) -> Self {
        Self { point, stop_distance }
    }

    pub(super) fn check(&self) -> Result<()> {
        check_point("the goal", self.point)?;
        check_walk("stop_distance", self.stop_distance)
    }

    /// The spots at which a walk to the point may end, each with the metres that are left from there.
    fn ends(&self, here: Spot, view: &View) -> Vec<(Spot, f32)> {
        let (mesh, body, point) = (view.own.mesh, view.own.body(), self.point + Vec3::Y * SKIN);
        let (reach, is_inside) = (mesh.reach_from(here.polygon), view.world.level.solid_index().is_inside_solid(point));
        let gap = |spot: Spot| spot.position.xz().distance(point.xz());
        let under = mesh.locate(self.point).filter(|&spot| reach.holds(spot.polygon) && gap(spot) <= body.radius);
        if let Some(spot) = under.filter(|_| !is_inside) {
            return vec![(spot, gap(spot))];
        }
        let range = (self.stop_distance + body.radius + LENIENCE).min(WIDEST_SEARCH);
        let bounds = Bounds { min: point - Vec3::splat(range).with_y(body.height), max: point + Vec3::splat(range) };
        let mut ends = Vec::new();
        mesh.polygons_in(&bounds, |id| {
            let spot = mesh.nearest_in(id, point.xz());
            // Nobody stands that near to a point in a solid, but on top of it.
            let is_beside = gap(spot) <= range && !(is_inside && gap(spot) < body.radius);
            let is_level =
                (-body.step - body.max_grade * gap(spot)..=body.height).contains(&(point.y - spot.position.y));
            if is_beside && is_level && mesh.is_open(id) && reach.holds(id) {
                ends.push((surfaces_between(view.world.level, spot.position + Vec3::Y * body.head, point), spot));
            }
        });
        view.spend(MOST_SURFACES * ends.len());
        // The fewest are the thing's own. Any more are a wall.
        let fewest = ends.iter().map(|end| end.0).min();
        ends.into_iter().filter(|end| Some(end.0) == fewest).map(|(_, spot)| (spot, gap(spot))).collect()
    }

    /// The best of `ends`, given how far it has to walk to each.
    fn best(&self, ends: &[(Spot, f32)], walk: impl Fn(Spot) -> f32) -> Option<(Spot, f32)> {
        let cost = |&(spot, gap): &(Spot, f32)| walk(spot) + gap + SHORTFALL_COST * (gap - self.stop_distance).max(0.0);
        ends.iter().filter(|end| cost(end).is_finite()).min_by_key(|end| cost(end).to_bits()).copied()
    }
}

fn surfaces_between(level: &Level, from: Vec3, to: Vec3) -> usize {
    let beyond = |from: &Vec3| {
        let hit = level.raycast(*from, to).ok().flatten()?;
        (*from != to).then(|| hit.point.move_towards(to, SKIN))
    };
    std::iter::successors(beyond(&from), beyond).take(MOST_SURFACES).count()
}

/// How far an [`Approach`] has got.
#[derive(Debug, Clone, Copy, Default)]
pub(super) enum Approacher {
    /// It knows of no ground by the point that it can get to.
    #[default]
    Fresh,
    /// It makes for such ground, and is still too far to tell where it will stop.
    Far(Vec3),
    /// It stops here.
    Near(Vec3),
}

stored!(enum Approacher { 0 => Fresh, 1 => Far(end), 2 => Near(place) } if |stage| match stage {
    Approacher::Fresh => true,
    Approacher::Far(goal) | Approacher::Near(goal) => goal.is_finite(),
});

impl Approacher {
    pub fn decide(&mut self, approach: &Approach, context: &Context) -> Decision {
        let (view, own) = (context.view, &context.view.own);
        if own.agent.status() == Status::Unreachable {
            *self = Self::Fresh;
        }
        let braking = own.body().braking_distance(own.body().speed) + own.body().speed * CALM_PERIOD;
        let range = approach.stop_distance + own.body().radius + LENIENCE + braking + LOOKING_AHEAD;
        let is_near = own.feet().distance(approach.point) <= range + own.body().height;
        let is_due = matches!((*self, is_near), (Self::Fresh, _) | (Self::Far(_), true));
        if let Some(here) = own.footing().filter(|_| is_due) {
            let ends = approach.ends(here, view);
            let place = || {
                view.with_field(own.mesh, here, FieldLimits::whole(range), |field| {
                    let (end, gap) = approach.best(&ends, |end| field.distance_to(end))?;
                    Some(field.plan(own.mesh, here, end)?.short_of_end(own.mesh, approach.stop_distance - gap))
                })
            };
            let far_end = || approach.best(&ends, |end| end.position.distance(here.position));
            *self = match ((is_near && !ends.is_empty()).then(place).flatten(), *self) {
                (Some(place), _) => Self::Near(place.position),
                (None, Self::Fresh) => far_end().map_or(Self::Fresh, |(end, _)| Self::Far(end.position)),
                (None, far) => far,
            };
        }
        let goal = if let Self::Far(goal) | Self::Near(goal) = *self { goal } else { approach.point };
        Decision::to(Task::GoTo(goal)).facing(approach.point)
    }
}
