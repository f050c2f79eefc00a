//! Keeping within a band of distances from a target, in sight of it, as an archer does.

use glam::{Vec3, Vec3Swizzles};

use super::Chase;
use crate::agent::Task;
use crate::behavior::context::Context;
use crate::behavior::decision::{CALM_PERIOD, Decision, KEEN_PERIOD, Move};
use crate::behavior::target::Target;
use crate::behavior::view::View;
use crate::behavior::{Cover, PlaceQuery, Sighting};
use crate::path::Plan;
use crate::store::{record, stored};

/// In metres. In a narrower band it would never come to rest.
const LEAST_WIDTH: f32 = 1.0;
/// Shares of the band's width: it backs off to the first, and closes in to the second.
const BACKED_OFF: f32 = 0.3;
const CLOSED_IN: f32 = 0.85;
/// In m/s. A target that comes or goes more slowly does neither.
const STANDING: f32 = 0.15;
/// In m/s for each metre that it is from the distance that it makes for.
const CATCHING_UP: f32 = 3.0;
/// It aims this many seconds of the target's travel beyond that distance, so as not to brake for its goal.
const LEAD: f32 = 0.7;
/// Seconds between two searches for a place.
const RETHINK: f32 = 0.6;
/// In metres: it looks at least this far for a place, and at most this far.
const LEAST_RANGE: f32 = 12.0;
const WIDEST_RANGE: f32 = 60.0;
/// A target that it has lost is taken to have gone on for this many seconds.
const GUESSING: f32 = 1.0;

/// In metres, in a straight line.
#[derive(Debug, Clone, Copy)]
pub(super) struct Band {
    near: f32,
    pub far: f32,
}

impl Band {
    pub fn of(chase: &Chase) -> Option<Self> {
        chase.keep_distance.map(|near| Self { near, far: chase.stop_distance.max(near + LEAST_WIDTH) })
    }

    fn at(self, share: f32) -> f32 {
        self.near + (self.far - self.near) * share
    }

    fn holds(self, distance: f32) -> bool {
        (self.near..=self.far).contains(&distance)
    }

    /// The way to the nearest place well within the band from which `target` can be seen.
    fn place(self, target: Target, view: &View) -> Option<Plan> {
        let range = (2.0 * self.far).clamp(LEAST_RANGE, WIDEST_RANGE);
        let query = PlaceQuery::new(range).with_cover(Cover::Visible);
        let query = query.with_distance_band(self.at(BACKED_OFF), self.at(CLOSED_IN));
        view.places_among(&query, [target]).pop().map(|(_, plan)| plan)
    }

    /// A place from which to see where a target that it has lost may be by now.
    pub fn vantage(self, last: Sighting, view: &View) -> Option<Vec3> {
        let (mesh, travel) = (view.own.mesh, last.velocity.xz() * (last.age + GUESSING));
        let guess = mesh.glide(mesh.locate(last.position)?, travel, |_, _| {}).position;
        self.place(view.point(guess), view).map(|plan| plan.end())
    }
}

#[derive(Debug, Clone, Copy, Default)]
enum Footwork {
    #[default]
    Standing,
    /// It goes straight toward the target or away from it.
    Pacing,
    /// It goes by another way to this place.
    Relocating(Vec3),
}

stored!(enum Footwork { 0 => Standing, 1 => Pacing, 2 => Relocating(place) });

#[derive(Debug, Clone, Default)]
pub(in crate::behavior) struct Standoff {
    footwork: Footwork,
    /// Seconds until it may search for a place again.
    next_search: f32,
}

record!(Standoff { ; replay footwork, next_search });

impl Standoff {
    pub(super) fn decide(&mut self, target: &Target, band: Band, context: &Context) -> Decision {
        self.next_search -= context.elapsed;
        let decision = self.choose(target, band, context.view);
        let period = if matches!(self.footwork, Footwork::Standing) { CALM_PERIOD } else { KEEN_PERIOD };
        Decision { period, ..decision.facing(target.feet) }
    }

    fn choose(&mut self, target: &Target, band: Band, view: &View) -> Decision {
        let own = &view.own;
        let Some(here) = own.footing().filter(|_| !own.agent.is_in_transit()) else { return Decision::KEEP };
        let distance = own.feet().distance(target.feet);
        let is_closing = distance > band.at(BACKED_OFF.midpoint(CLOSED_IN));
        let toward = (target.feet - own.feet()).xz().normalize_or(glam::Vec2::X);
        let (heading, gap) = if is_closing {
            (toward, distance - band.at(CLOSED_IN))
        } else {
            (-toward, band.at(BACKED_OFF) - distance)
        };
        let drift = target.velocity.xz().dot(heading).max(0.0);
        let sees_from = |feet: Vec3| view.has_line_of_sight((own.body(), feet), (target.silhouette(), target.feet));
        match self.footwork {
            Footwork::Relocating(place)
                if own.agent.has_way() && band.holds(place.distance(target.feet)) && sees_from(place) =>
            {
                return Decision::KEEP;
            }
            Footwork::Pacing if drift > STANDING => {}
            _ if band.holds(distance) => return self.stand(),
            _ => {}
        }
        let travel = gap.max(0.0) + drift * LEAD;
        let (goal, free) = own.mesh.slide(here, heading * travel);
        if free >= travel - own.body().radius / 4.0 && sees_from(goal.position) {
            self.footwork = Footwork::Pacing;
            let speed = drift + (CATCHING_UP * gap).min(own.body().approach_speed(gap.max(0.0), 0.0, KEEN_PERIOD));
            return Decision { movement: Move::Track(goal.position), ..Decision::KEEP.limited_to(speed.max(0.0)) };
        }
        if band.holds(distance) {
            return self.stand();
        }
        if self.next_search > 0.0 {
            return Decision::KEEP;
        }
        self.next_search = RETHINK;
        match band.place(*target, view) {
            Some(plan) => {
                self.footwork = Footwork::Relocating(plan.end());
                Decision { movement: Move::Along(plan), ..Decision::KEEP }
            }
            None if is_closing => {
                self.footwork = Footwork::Pacing;
                Decision { movement: Move::Track(target.ground().unwrap_or(target.feet)), ..Decision::KEEP }
            }
            None => self.stand(),
        }
    }

    fn stand(&mut self) -> Decision {
        self.footwork = Footwork::Standing;
        Decision::to(Task::Rest)
    }
}
