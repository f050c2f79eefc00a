use glam::Vec3;

use super::context::Context;
use super::decision::Decision;
use super::limits::{check_distance, check_pace, check_time};
use super::patrol::{Visit, VisitState};
use crate::agent::Task;
use crate::error::Result;
use crate::navmesh::Spot;
use crate::path::FieldLimits;
use crate::setters::setters;
use crate::store::record;

/// Places that it draws in one thought.
const TRIES: usize = 3;
/// A place may be this many times the radius from home on foot.
const DETOUR: f32 = 1.5;
/// In metres. Within a wider radius it does not check for detours, which would take long searches.
const WIDEST_CHECKED: f32 = 40.0;
/// A draw costs about as much as this many polygons of a search.
const DRAW_WORK: usize = 100;
/// With more polygons than this in its radius it does not list them, but tries this many points at random.
const MAX_LISTED: usize = 500;
const BLIND_DRAWS: usize = 32;

/// An order to roam round the place where the order is given. It picks only places that it can get back from.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub struct Wander {
    /// Seen from above.
    pub radius: f32,
    /// Seconds at each place. Default 0.
    pub wait: f32,
    /// The share of its top speed at which it goes, on links too. Default 1.
    pub pace: f32,
}

record!(Wander { 1 => radius, 2 => wait, 3 => pace } if |wander| wander.check().is_ok());

impl Wander {
    /// Without waits.
    pub fn new(radius: f32) -> Self {
        Self { radius, wait: 0.0, pace: 1.0 }
    }

    setters!(with_wait: wait, with_pace: pace);

    pub(super) fn check(&self) -> Result<()> {
        check_distance("radius", self.radius)?;
        check_time("wait", self.wait)?;
        check_pace(self.pace)
    }
}

#[derive(Debug, Clone)]
pub(super) struct Wanderer {
    home: Vec3,
    goal: Option<Vec3>,
    visit: Visit,
}

record!(Wanderer { 1 => home, 2 => goal, 3 => visit });

impl Wanderer {
    pub fn new(home: Vec3) -> Self {
        Self { home, goal: None, visit: Visit::default() }
    }

    pub fn decide(&mut self, wander: &Wander, context: &mut Context) -> Decision {
        if self.goal.is_none_or(|goal| matches!(self.visit.progress(goal, wander.wait, context), VisitState::Done)) {
            self.goal = self.pick(wander, context);
        }
        self.goal.map_or(Decision::to(Task::Rest), |goal| self.visit.decision(goal, wander.wait, wander.pace, context))
    }

    fn pick(&mut self, wander: &Wander, context: &mut Context) -> Option<Vec3> {
        let (view, mesh, radius) = (context.view, context.view.own.mesh, wander.radius);
        // It would have to break into a run for a place beyond a long leap.
        let top_speed = if wander.pace < 1.0 { wander.pace * mesh.metrics.speed } else { f32::INFINITY };
        let limits = FieldLimits {
            top_speed: top_speed.min(view.own.agent.settings().top_speed),
            ..FieldLimits::of(DETOUR * radius)
        };
        let here = view.own.footing()?;
        // One that has been shut out of its home makes a new one.
        let reach = mesh.reach_from(here.polygon);
        let home = mesh.locate(self.home).filter(|home| reach.holds(home.polygon)).unwrap_or(here);
        self.home = home.position;
        let polygons = mesh.polygon_count_within(home, radius);
        view.spend(DRAW_WORK + polygons.min(MAX_LISTED));
        let places: Vec<Spot> = if polygons <= MAX_LISTED {
            mesh.random_spots(home, radius, context.random).take(TRIES).collect()
        } else {
            (0..BLIND_DRAWS)
                .filter_map(|_| mesh.spot_at_random_point(home, radius, context.random))
                .filter(|spot| reach.holds(spot.polygon))
                .take(TRIES)
                .collect()
        };
        places.into_iter().find_map(|place| {
            let is_good = place.position.distance(here.position) > (radius / 4.0).min(2.0 * mesh.metrics.radius)
                && mesh.reach_from(place.polygon).holds(home.polygon)
                && (radius > WIDEST_CHECKED || view.distance(mesh, [home, place], limits).is_finite());
            is_good.then_some(place.position)
        })
    }
}
