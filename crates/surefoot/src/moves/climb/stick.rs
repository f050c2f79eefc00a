//! How a stick takes a body onto a ladder, up and down it, and off at a landing.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::body::{Motion, Mover};
use crate::geometry::flat;
use crate::moves::Rail;
use crate::navmesh::{Climb, Connection, NavMesh, Technique};

/// Cosines: within which the stick points at something, and within which it leans toward it.
const AIMED: f32 = 0.7;
const LEANING: f32 = 0.3;

/// What the stick does to a body on a ladder.
pub(crate) enum Climbing {
    GoesOn,
    Hangs,
    /// While it gets on or off.
    TurnsBack,
    /// It makes for another landing.
    Changes(Arc<Connection>, Rail),
}

/// One direction between two landings of a ladder.
#[derive(Clone, Copy)]
struct Route<'a> {
    link: &'a Arc<Connection>,
    climb: &'a Climb,
}

impl<'a> Route<'a> {
    /// Those of one ladder that the costs allow.
    fn all(links: &'a [Arc<Connection>], mesh: &'a NavMesh) -> impl Iterator<Item = Self> + Clone {
        let route = |link: &'a Arc<Connection>| match &link.technique {
            Technique::Climb(climb) if mesh.factor_of(link).is_finite() => Some(Self { link, climb }),
            _ => None,
        };
        links.iter().filter_map(route)
    }

    fn rise(&self) -> f32 {
        self.link.end().y - self.link.start().y
    }

    /// Where the feet come onto the ladder's line, and where they leave it.
    fn on_line(&self) -> [Vec3; 2] {
        let [a, b, c] = self.climb.via;
        if self.rise() > 0.0 { [a, b] } else { [b, c] }
    }

    /// For a body that is on the ladder's line already.
    fn joined(&self) -> (Arc<Connection>, Rail) {
        let rail = Rail::new(self.link.start(), self.link.start(), self.climb.via, self.link.end());
        (Arc::clone(self.link), rail.heading_for(self.on_line()[1]))
    }

    /// Whether a body is on the stretch of the ladder's line that it climbs, to within a step.
    fn is_level_with(&self, mover: &Mover) -> bool {
        let ([entry, exit], body) = (self.on_line(), &mover.metrics);
        let share = (mover.position.y - entry.y) / (exit.y - entry.y);
        let offset = entry.lerp(exit, share.clamp(0.0, 1.0)) - mover.position;
        offset.y.abs() < body.step && offset.xz().length() < body.radius / 2.0
    }

    /// Whether a body on the ground is at its start, and the stick points at the ladder.
    fn is_walked_into(&self, mover: &Mover, stick: Vec2) -> bool {
        /// In radii: how much further from the ladder than the landing it may be.
        const SLACK: f32 = 0.75;
        let (body, start, [entry, _]) = (&mover.metrics, self.link.start(), self.on_line());
        let offset = (entry - mover.position).xz();
        let rungs = offset + flat::heading(self.climb.yaw) * body.radius * f32::from(self.rise() > 0.0);
        (start.y - mover.position.y).abs() <= body.step
            && offset.length() <= start.xz().distance(entry.xz()) + SLACK * body.radius
            && (start - entry).xz().dot(-offset) >= -body.radius * body.radius
            && stick.dot(rungs.normalize_or_zero()) > AIMED
    }

    /// Whether a body in a jump is at its rungs, and the stick points at those.
    fn is_jumped_at(&self, mover: &Mover, stick: Vec2) -> bool {
        let ([low, high], feet) = (self.on_line(), mover.position);
        (low.y..high.y).contains(&feet.y)
            && low.lerp(high, (feet.y - low.y) / (high.y - low.y)).distance(feet) <= mover.metrics.radius
            && stick.dot(flat::heading(self.climb.yaw)) > AIMED
    }
}

/// The way onto a ladder that `stick`, of unit length, takes a body.
pub(crate) fn mount(mesh: &NavMesh, mover: &Mover, stick: Vec2) -> Option<(Arc<Connection>, Rail)> {
    let (feet, is_grounded) = (mover.position, mover.basic_motion() == Motion::Ground);
    let reach = Vec3::splat(2.0 * super::landing_reach(&mover.metrics));
    let near = mesh.ladders().filter(|(ladder, _)| ladder.bounds().grown(reach).distance_squared(feet) == 0.0);
    let is_met =
        |route: &Route| if is_grounded { route.is_walked_into(mover, stick) } else { route.is_jumped_at(mover, stick) };
    let routes = near.flat_map(|(_, links)| Route::all(links, mesh)).filter(is_met);
    // As far up as it goes, or else as far down.
    let route = routes.max_by_key(|route| (route.rise() > 0.0, route.rise().abs().to_bits()))?;
    let ([entry, exit], mut via) = (route.on_line(), route.climb.via);
    via[0] = match () {
        () if !is_grounded => entry.lerp(exit, (feet.y - entry.y) / (exit.y - entry.y)),
        () if route.rise() < 0.0 => feet.with_y(via[0].y),
        () => via[0],
    };
    Some((Arc::clone(route.link), Rail::new(feet, feet, via, route.link.end())))
}

/// Toward the ladder is up, away from it is down, and toward a landing that it passes is off.
pub(crate) fn steer(mesh: &NavMesh, link: &Connection, rail: &Rail, mover: &Mover, stick: Vec2) -> Climbing {
    let Technique::Climb(climb) = &link.technique else { return Climbing::GoesOn };
    let (feet, upward) = (mover.position, stick.dot(flat::heading(climb.yaw)));
    let (heading, onward) = (rail.heading(feet), upward * (link.end().y - link.start().y).signum());
    let is_same =
        |other: &Arc<Connection>| matches!(&other.technique, Technique::Climb(it) if it.via[1] == climb.via[1]);
    let ladder = || mesh.ladders().map(|(_, links)| links).find(|links| links.iter().any(is_same));
    if let Some(links) = (heading.y.abs() > AIMED).then(ladder).flatten() {
        let routes = Route::all(links, mesh);
        let is_stepped_onto = |route: &Route| {
            let [_, exit] = route.on_line();
            let aside = (route.link.end() - exit).xz();
            (exit.y - feet.y).abs() < mover.metrics.step
                && aside.length() > mover.metrics.radius / 2.0
                && stick.dot(aside.normalize()) > AIMED
        };
        let furthest = || {
            let is_wanted = |route: &Route| route.rise() * upward > 0.0 && upward.abs() > LEANING;
            routes.clone().filter(is_wanted).max_by_key(|route| route.rise().abs().to_bits())
        };
        match routes.clone().find(is_stepped_onto).or_else(furthest) {
            Some(route) if route.link.end() == link.end() => return Climbing::GoesOn,
            Some(route) if route.is_level_with(mover) => {
                let (link, rail) = route.joined();
                return Climbing::Changes(link, rail);
            }
            _ => {}
        }
    }
    let along = stick.dot(heading.xz());
    match () {
        () if along.max(onward) > LEANING => Climbing::GoesOn,
        () if along.min(onward) < -LEANING => Climbing::TurnsBack,
        () => Climbing::Hangs,
    }
}
