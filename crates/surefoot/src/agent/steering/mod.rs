//! The velocity that follows a corridor: past each corner, slow enough to make it, and braking onto the end.

mod arcs;
mod margin;
mod style;

use glam::{Vec2, Vec3, Vec3Swizzles};
pub(super) use style::Walker;

use crate::body::{Metrics, Mover};
use crate::error::MAX_COORDINATE;
use crate::geometry::flat;
use crate::navmesh::{NavMesh, Spot};
use crate::path::{Corner, Corridor};
use crate::store::stored;

/// How far it aims off a corner, in metres, so that it does not brush the wall there.
const CORNER_BERTH: f32 = 0.02;
/// Bends within this many radii of each other are one turn, as round the end of a wall.
const TURN_LENGTH: f32 = 2.5;
/// How many corners ahead can slow it down.
const MAX_CORNERS: usize = 8;

/// What an agent and the crowd have made of its velocity in the present slice.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Steering {
    /// The velocity that it steers for.
    pub wanted: Vec2,
    /// How far its way goes on in that direction, in metres.
    pub room_ahead: f32,
    /// It has had to steer round someone, which a new plan seldom cures.
    pub is_hindered: bool,
    /// It stands, and turns to face this way before it sets out on a link.
    pub(super) line_up: Option<Vec2>,
    /// How far others have pushed it.
    pub(super) pushed: Vec2,
    /// The length of the slice.
    pub(super) seconds: f32,
}

stored!(Steering { wanted, room_ahead, is_hindered, line_up, pushed, seconds } if |steering| {
    steering.seconds > 0.0 && steering.pushed.length() < MAX_COORDINATE && steering.wanted.is_finite()
});

impl Default for Steering {
    fn default() -> Self {
        Self {
            wanted: Vec2::ZERO,
            room_ahead: 0.0,
            is_hindered: false,
            line_up: None,
            pushed: Vec2::ZERO,
            seconds: 1.0,
        }
    }
}

pub(super) struct Course {
    pub velocity: Vec2,
    /// How far the end is, if no corner comes before it.
    pub straight_to_end: Option<f32>,
    /// How far it goes on in about this direction.
    pub room_ahead: f32,
}

impl Course {
    pub const STAND: Self = Self { velocity: Vec2::ZERO, straight_to_end: None, room_ahead: 0.0 };
}

/// How it goes on from the end of a corridor, where it does not stop there.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub heading: Vec2,
    /// In m/s: the most that it may come with, and what it may keep however sharp the turn is.
    pub top_speed: f32,
    pub least_speed: f32,
}

impl Exit {
    /// For one that comes to `end` along `entry`, and has yet to plan its way from there to `goal`.
    pub fn toward(goal: Vec3, end: Spot, entry: Vec2, body: &Metrics, mesh: &NavMesh) -> Self {
        let (heading, distance) = (goal - end.position).xz().normalize_and_length();
        let stopping = body.braking_distance(body.speed);
        let is_open =
            mesh.trace(end.polygon, end.position.xz(), heading * stopping.min(distance), |_, _| true).wall.is_none();
        // For all that it knows, a way that is not straight leads back.
        let heading =
            if is_open && (goal.y - end.position.y).abs() <= distance * body.max_grade { heading } else { -entry };
        // It swings out beyond the point, by as far as it takes to lose its speed across the new heading.
        let across = flat::across(entry, heading);
        let widest = arcs::radius_at(body.speed, body);
        let beyond = mesh.slide(end, entry * stopping.max(widest)).1;
        let speed_within = |metres: f32| (2.0 * body.planned_acceleration() * metres).sqrt();
        Self {
            heading,
            top_speed: speed_within(distance).min(speed_within(beyond) / across.max(f32::EPSILON)),
            least_speed: body.arc_speed(widest.min(beyond)),
        }
    }
}

/// The first corners of a string, which it takes on one arc at a speed that is known.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    corners: usize,
    speed: f32,
}

pub(super) fn follow(
    corridor: &Corridor,
    body: &Metrics,
    position: Vec2,
    exit: Option<Exit>,
    sweep: Option<Sweep>,
    seconds: f32,
) -> Course {
    let horizon = body.braking_distance(body.speed) + body.speed * seconds;
    let mut corners = corridor.corners(position);
    let Some(mut corner) = corners.next() else { return Course::STAND };
    let (mut heading, mut distance) = (corner.at - position).normalize_and_length();
    let aim = aim_past(&corner, heading, distance);
    let straight_to_end = (corner.side == 0.0).then_some(distance);
    let room_ahead = straight_to_end.unwrap_or(distance + TURN_LENGTH * body.radius);
    let mut speed = body.speed;
    // The heading into the turn in hand, and how far away that turn begins.
    let mut turn = (heading, distance);
    for index in 0..MAX_CORNERS {
        if turn.1 > horizon {
            break;
        }
        let Some(next) = corners.next() else {
            let last = exit.map_or(0.0, |exit| {
                exit.top_speed.min(body.turning_speed(heading, exit.heading).max(exit.least_speed))
            });
            speed = speed.min(body.approach_speed(distance, last, seconds));
            break;
        };
        let length;
        (heading, length) = (next.at - corner.at).normalize_and_length();
        let on_arc = sweep.filter(|sweep| index < sweep.corners).map_or(0.0, |sweep| sweep.speed);
        speed = speed.min(body.approach_speed(turn.1, body.turning_speed(turn.0, heading).max(on_arc), seconds));
        (corner, distance) = (next, distance + length);
        if distance - turn.1 > TURN_LENGTH * body.radius {
            turn = (heading, distance);
        }
    }
    Course { velocity: aim * speed, straight_to_end, room_ahead }
}

/// Toward `point`, slow enough to turn there for `after`.
pub(super) fn pass_by(point: Vec2, after: Vec2, body: &Metrics, position: Vec2, seconds: f32) -> Course {
    let (heading, distance) = (point - position).normalize_and_length();
    let speed =
        body.approach_speed(distance, body.turning_speed(heading, (after - point).normalize_or(heading)), seconds);
    Course { velocity: heading * speed.min(body.speed), straight_to_end: None, room_ahead: distance }
}

fn aim_past(corner: &Corner, heading: Vec2, distance: f32) -> Vec2 {
    /// The tangent of the largest angle by which it aims off.
    const WIDEST: f32 = 0.15;
    if distance == 0.0 {
        return Vec2::ZERO;
    }
    (heading - heading.perp() * corner.side * (CORNER_BERTH / distance).min(WIDEST)).normalize()
}

/// Whether the mover can come to rest at once on a goal that is `distance` away.
pub(super) fn has_reached(mover: &Mover, distance: f32, seconds: f32) -> bool {
    /// In metres.
    const NEAR: f32 = 0.005;
    /// The same as a share of the distance from the origin, since an `f32` is coarser far out.
    const NEAR_SHARE: f32 = 1e-6;
    let can_stop = mover.velocity.length() <= mover.metrics.acceleration * seconds;
    can_stop && distance <= NEAR.max(NEAR_SHARE * mover.position.abs().max_element())
}
