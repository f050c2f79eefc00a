//! The velocity that follows a corridor: past each corner, slow enough to make it, and braking onto the end.

use glam::Vec2;

use crate::body::Physique;
use crate::path::{Corner, Corridor};

/// The share of its acceleration that a body plans to brake with. The rest is left for steering.
const BRAKING_SHARE: f32 = 0.9;
/// How far it aims off a corner, in metres, so that it does not brush the wall there.
const CORNER_BERTH: f32 = 0.02;
/// Bends within this many radii of each other are one turn, as round the end of a wall.
const TURN_LENGTH: f32 = 2.5;
/// How many corners ahead can slow it down.
const MAX_CORNERS: usize = 8;

/// The top speed from which a body can slow to `final_speed` within `distance`, in slices of `seconds`.
pub(super) fn approach_speed(body: &Physique, distance: f32, final_speed: f32, seconds: f32) -> f32 {
    let braking = BRAKING_SHARE * body.acceleration;
    let half_slice = braking * seconds / 2.0;
    let speed = (half_slice * half_slice + final_speed * final_speed + 2.0 * braking * distance).sqrt() - half_slice;
    speed.min(distance / seconds).max(final_speed).min(body.speed)
}

pub(super) fn follow(corridor: &Corridor, body: &Physique, position: Vec2, seconds: f32) -> Vec2 {
    let horizon = body.speed * (body.speed / (2.0 * BRAKING_SHARE * body.acceleration) + seconds);
    let mut corners = corridor.corners(position);
    let Some(mut corner) = corners.next() else { return Vec2::ZERO };
    let (mut heading, mut distance) = (corner.at - position).normalize_and_length();
    let aim = aim_past(&corner, heading, distance);
    let mut speed = body.speed;
    // The heading into the turn in hand, and how far away that turn begins.
    let mut turn = (heading, distance);
    for _ in 0..MAX_CORNERS {
        if turn.1 > horizon {
            break;
        }
        let Some(next) = corners.next() else {
            speed = speed.min(approach_speed(body, distance, 0.0, seconds));
            break;
        };
        let length;
        (heading, length) = (next.at - corner.at).normalize_and_length();
        speed = speed.min(approach_speed(body, turn.1, turning_speed(body, turn.0, heading), seconds));
        (corner, distance) = (next, distance + length);
        if distance - turn.1 > TURN_LENGTH * body.radius {
            turn = (heading, distance);
        }
    }
    aim * speed
}

fn aim_past(corner: &Corner, heading: Vec2, distance: f32) -> Vec2 {
    /// The tangent of the largest angle by which it aims off.
    const WIDEST: f32 = 0.15;
    if distance == 0.0 {
        return Vec2::ZERO;
    }
    (heading - heading.perp() * corner.side * (CORNER_BERTH / distance).min(WIDEST)).normalize()
}

/// The speed at which a turn swings the body at most its radius wide.
fn turning_speed(body: &Physique, before: Vec2, after: Vec2) -> f32 {
    let sideways = if before.dot(after) < 0.0 { 1.0 } else { before.perp_dot(after).abs() };
    (1.6 * body.acceleration * body.radius).sqrt() / sideways.max(1e-3)
}
