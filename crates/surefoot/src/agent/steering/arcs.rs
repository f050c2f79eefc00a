//! Taking turns on arcs. It swings out before a corner, turns in once its arc would just clear that, and turns no
//! tighter than its radius while the ground allows.

use std::f32::consts::PI;

use glam::Vec2;

use super::Walker;
use crate::body::Metrics;
use crate::geometry::flat;
use crate::path::Corridor;

/// The most corners in one turn.
const MAX_CORNERS: usize = 12;
/// Corners within this many arc radii of the first are one turn.
const TURN_LENGTH: f32 = 2.0;
/// How far its arc keeps off a corner besides its margin, in metres.
const BERTH: f32 = 0.04;
/// It begins to turn in when the arc that clears the corners is curved this much, as a share of its own. It eases into
/// the turn from there.
const TURNING_IN: f32 = 0.6;
/// Shares of its radius to try, where there is no room for all of it.
const RADIUS_SHARES: [f32; 4] = [1.0, 0.7, 0.45, 0.25];
/// An arc is tested for room in chords of at most this many radians.
const CHORD_ANGLE: f32 = 0.5;
/// The share of the widest arc to its goal that it takes, so that it is lined up before it is there.
const GOAL_SHARE: f32 = 0.7;

/// How tightly it means to turn.
#[derive(Clone, Copy)]
pub(super) struct Curve {
    /// In metres.
    radius: f32,
    /// The share of that curvature which it has come to so far.
    easing: f32,
}

impl Curve {
    pub fn of(radius: f32) -> Self {
        Self { radius, easing: 1.0 }
    }
}

/// The next corners that the string bends round to one side.
pub(super) struct Turn {
    corners: [Vec2; MAX_CORNERS],
    pub count: usize,
    /// 1 for a turn to the left, and -1 for one to the right.
    side: f32,
    /// Where the string goes from the last.
    after: Vec2,
    /// Of the widest arc that there is room for, in metres.
    pub radius: f32,
    /// How far outside the corners that arc passes, and the straight that leads to it.
    margin: f32,
    swing: f32,
}

impl Turn {
    pub fn ahead(corridor: &Corridor, walker: &Walker, widest: f32) -> Option<Self> {
        let mut string = corridor.corners(walker.position);
        let first = string.next().filter(|corner| corner.side != 0.0)?;
        let entry = (first.at - walker.position).normalize_or(walker.heading);
        let (mut corners, mut count, mut last, mut exit, mut angle) = ([first.at; MAX_CORNERS], 1, first, entry, 0.0);
        let after = loop {
            let next = string.next()?;
            let heading = (next.at - last.at).normalize_or(exit);
            angle += flat::angle_between(std::mem::replace(&mut exit, heading), heading).abs();
            if next.side != first.side || next.at.distance(first.at) > TURN_LENGTH * widest || count == MAX_CORNERS {
                break next.at;
            }
            (corners[count], count, last) = (next.at, count + 1, next);
        };
        let needed = widest + 2.0 * walker.body.wall_margin;
        let rooms = [(first, entry), (last, exit)].map(|(corner, heading)| {
            let start = walker.mesh.inset(corner.polygon, corner.at);
            needed * walker.share_free(start.polygon, corner.at, heading.perp() * -first.side * needed).1
        });
        let room = rooms[0].min(rooms[1]);
        let margin = (walker.body.wall_margin + BERTH).min(room / 2.0);
        // An arc that touches the corner half way round lies this share of its radius outside the straights.
        let bulge = 1.0 - libm::cosf(angle.min(PI) / 2.0);
        let radius = (margin + (room - 2.0 * margin) / bulge.max(f32::EPSILON)).min(widest);
        let swing = margin + (radius - margin).max(0.0) * bulge;
        Some(Self { corners, count, side: first.side, after, radius, margin, swing })
    }

    /// The heading to make for, and the arc to get onto it by.
    pub fn aim(&self, walker: &Walker) -> (Vec2, Curve) {
        let (clearing, arc) = (self.clearing_curvature(walker) * self.radius, Curve::of(self.radius));
        if clearing <= TURNING_IN {
            return (self.straight(walker), arc);
        }
        let easing = (clearing * ((clearing - TURNING_IN) / (1.0 - TURNING_IN)).sqrt()).min(1.0);
        ((self.after - walker.position).normalize_or(walker.heading), Curve { easing, ..arc })
    }

    /// The heading of the straight that leads to it.
    pub fn straight(&self, walker: &Walker) -> Vec2 {
        let (toward, distance) = (self.corners[0] - walker.position).normalize_and_length();
        let tangent = |swing: f32| flat::rotated(toward, -self.side * libm::asinf((swing / distance).min(1.0)));
        let is_free = |heading: &Vec2| walker.is_free(*heading * (distance * heading.dot(toward)).max(self.margin));
        let mut swings = [1.0, 0.5].into_iter().map(|share| tangent(self.swing * share));
        swings.find(is_free).unwrap_or(toward)
    }

    /// Of the tightest arc from where it is, along its heading, that has all the corners inside. In 1/m.
    fn clearing_curvature(&self, walker: &Walker) -> f32 {
        /// It takes its margin for no more than this share of its distance, or the arc would be lost beside a corner.
        const NEAREST: f32 = 0.8;
        let curvatures = self.corners[..self.count].iter().map(|&corner| {
            let offset = corner - walker.position;
            let margin = self.margin.min(NEAREST * offset.length());
            2.0 * (self.side * walker.heading.perp_dot(offset) - margin) / (offset.length_squared() - margin * margin)
        });
        curvatures.fold(f32::INFINITY, f32::min)
    }
}

/// The radius of its arcs at `speed`, in metres. 0 if it turns on the spot.
pub(super) fn radius_at(speed: f32, body: &Metrics) -> f32 {
    /// In body radii. One that hardly turns at all must not look across the whole level.
    const WIDEST: f32 = 100.0;
    let forced = if body.sidesteps { 0.0 } else { (speed / body.turn_rate.to_radians()).min(WIDEST * body.radius) };
    body.corner_radius.max(forced)
}

/// The velocity for one slice of a turn from its heading onto `wanted`, on `arc` or a tighter one. Its goal is
/// `to_goal` away in that direction. With no room for any arc that is `wanted` itself.
pub(super) fn turn_toward(wanted: Vec2, arc: Curve, to_goal: Option<f32>, walker: &Walker, seconds: f32) -> Vec2 {
    let (heading, speed) = wanted.normalize_and_length();
    let angle = flat::angle_between(walker.heading, heading);
    // On a wider arc it would circle its goal for ever.
    let sine = flat::across(walker.heading, heading);
    let radius = arc.radius.min(to_goal.map_or(f32::INFINITY, |distance| GOAL_SHARE * distance / (2.0 * sine)));
    if speed == 0.0 || angle.abs() * radius <= speed * seconds {
        return wanted;
    }
    let has_room = |radius: &f32| {
        let parts = (angle.abs() / CHORD_ANGLE).ceil();
        let chord = 2.0 * radius * libm::sinf(angle.abs() / parts / 2.0);
        let mut chords =
            (0..parts as u32).map(|part| flat::rotated(walker.heading, angle * (part as f32 + 0.5) / parts) * chord);
        let go_on = |(polygon, point), travel: Vec2| {
            let (polygon, share) = walker.share_free(polygon, point, travel);
            (share >= 1.0).then_some((polygon, point + travel))
        };
        chords.try_fold((walker.polygon, walker.position), go_on).is_some()
    };
    // While it eases into a turn, its full arc would still cut the corner.
    let easing_in = (arc.easing < 1.0 && radius == arc.radius).then_some(radius);
    let roomy = || RADIUS_SHARES.into_iter().map(|share| share * radius).find(has_room);
    let Some(radius) = easing_in.or_else(roomy) else { return wanted };
    let speed = speed.min(walker.body.arc_speed(radius));
    let most = speed * seconds / radius * if radius == arc.radius { arc.easing } else { 1.0 };
    flat::rotated(walker.heading, angle.clamp(-most, most)) * speed
}
