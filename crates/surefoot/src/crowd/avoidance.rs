//! Steering round others. Of a fan of headings, an agent takes the one that stays free longest for the least turn,
//! and goes no faster than it can stop.

use std::cmp::Ordering;

use glam::{Vec2, Vec3Swizzles};

use super::precedence::{Precedence, Standing};
use super::sides::Side;
use super::{CrowdView, Presence};
use crate::agent::Agent;
use crate::geometry::flat;
use crate::navmesh::NavMesh;
use crate::store::stored;

/// It looks as far ahead as it walks in this time.
const LOOK_AHEAD_SECONDS: f32 = 0.73;
/// In radii. A slow one still looks this far.
const LEAST_LOOK_AHEAD: f32 = 4.0;
/// Only the nearest count.
const MAX_NEIGHBOURS: usize = 8;
/// Room that it leaves to others, as a share of the summed radii.
pub(super) const BERTH: f32 = 0.08;
/// The turns to each side, as cosine and sine: 5, 11, 19, 30, 45, 62, 80 and 100 degrees.
const FAN: [Vec2; 8] = [
    Vec2::new(0.9962, 0.0872),
    Vec2::new(0.9816, 0.1908),
    Vec2::new(0.9455, 0.3256),
    Vec2::new(0.866, 0.5),
    Vec2::splat(std::f32::consts::FRAC_1_SQRT_2),
    Vec2::new(0.4695, 0.8829),
    Vec2::new(0.1736, 0.9848),
    Vec2::new(-0.1736, 0.9848),
];

// A heading that is blocked at once costs 1.
/// For each radian of a turn.
const TURN_COST: f32 = 0.33;
/// For the square of that angle.
const SQUARED_TURN_COST: f32 = 0.075;
/// For each radian, at full insistence.
const INSISTENT_TURN_COST: f32 = 0.8;
/// For any turn to the left, so that two who meet head-on choose the same side without chance.
const LEFT_COST: f32 = 0.03;
/// For each radian of a turn to the left.
const LEFT_TURN_COST: f32 = 0.08;
/// For leaving its present course, so that it does not dither.
const SWERVE_COST: f32 = 0.18;
/// The discount on what is in the way only far ahead.
const LENIENCE: f32 = 0.28;

/// How much of a dodge one that comes the other way is trusted to mirror.
const COOPERATION: f32 = 0.75;
/// The share of the way along a wall, met at a shallow angle, that counts as free.
const SLIDING: f32 = 0.36;
/// It keeps this many seconds behind what is in its way.
const HEADWAY: f32 = 0.24;
/// The share of its speed at which it nudges through those that can be pushed.
const NUDGE_SHARE: f32 = 0.25;
/// What full insistence adds to that share.
const INSISTENT_NUDGE_SHARE: f32 = 0.2;
/// Beyond the berth, and likewise as a share: the room that it tries to leave to one who goes first.
const ELBOW_ROOM: f32 = 0.1;
/// From the edge of that room to touching, the speed at which it may close in falls by this share of its top speed.
/// Half way it is zero.
const GIVING_SHARE: f32 = 0.3;

/// It eases into a turn over this share of the time for which its course is free.
const EASING_SHARE: f32 = 0.4;
/// The least and the most seconds for that: of one that hardly moves, and of one at its top speed.
const EASING_AT_REST: Vec2 = Vec2::new(0.16, 0.5);
const EASING_AT_SPEED: Vec2 = Vec2::new(0.02, 0.25);
/// In radians. A smaller change of its dodge is made at once.
const SETTLED: f32 = 0.01;
/// In radii. So is any change this near to a corner or its goal.
const LAST_STRETCH: f32 = 1.0;

/// By how many radians an agent has turned off its way, to the left.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Dodge(f32);

stored!(Dodge { 0 } if |dodge| dodge.0.is_finite());

/// A heading, and what it would meet.
#[derive(Clone, Copy)]
struct Trial {
    cost: f32,
    /// From the heading that it wants, as cosine and sine.
    turn: Vec2,
    /// Metres until it touches someone, and until that or a wall stops it within its horizon.
    free: f32,
    open: f32,
    /// Whether it may nudge that one.
    is_pushable: bool,
}

#[derive(Clone, Copy, Default)]
struct Neighbour {
    offset: Vec2,
    velocity: Vec2,
    /// The distance between centres that it keeps.
    reach: f32,
    /// It comes the other way, and can be relied on to do half of the dodging.
    cooperates: bool,
    /// The walker may nudge it.
    is_pushable: bool,
    /// The walker has to back off from it.
    goes_first: bool,
}

#[derive(Default)]
pub(super) struct Neighbours {
    /// With their squared distances, the nearest first.
    nearest: [(f32, Neighbour); MAX_NEIGHBOURS],
    count: usize,
    /// Someone is near enough to touch within this slice.
    pub may_touch: bool,
    /// Someone who will not move stands straight ahead.
    pub faces_fixture: bool,
    /// Some of them keep to one side of a passage.
    pub keep_sides: bool,
}

fn foresight(own: &Presence, speed: f32) -> f32 {
    (LOOK_AHEAD_SECONDS * speed).max(LEAST_LOOK_AHEAD * own.radius)
}

impl Neighbours {
    pub fn of(index: usize, wanted: Vec2, crowd: &CrowdView) -> Self {
        let own = &crowd.bodies[index];
        let range = if own.is_walking && wanted != Vec2::ZERO { foresight(own, wanted.length()) } else { 0.0 };
        let range = if own.precedence.standing == Standing::Waiting { range.max(own.radius) } else { range };
        let mut found = Self::default();
        crowd.bodies_in(&own.bounds_at(own.feet, range.max(own.stride + crowd.longest_stride)), |i, other| {
            let (offset, reach) = ((other.feet - own.feet).xz(), own.radius + other.radius);
            let (distance, height) = (offset.length_squared(), own.height_between(own.feet.y, other, other.feet.y));
            if i == index {
                return;
            }
            found.may_touch |= distance < (reach + own.stride + other.stride).powi(2);
            found.keep_sides |= other.keeps_side && height < reach;
            let is_far =
                distance > (range + reach).powi(2) || (offset.dot(wanted) < 0.0 && distance > 4.0 * reach * reach);
            let defers = other.is_walking && other.priority < own.priority && distance > 4.0 * reach * reach;
            if height < reach && !is_far && !defers {
                let cooperates = other.is_walking && other.priority == own.priority && other.velocity.dot(wanted) < 0.0;
                let reach = (reach * reach - height * height).sqrt() * (1.0 + BERTH);
                let order = crowd
                    .leadership(index, i)
                    .then(own.precedence.partial_cmp(&other.precedence).unwrap_or(Ordering::Equal));
                let goes_first = order.is_lt()
                    && (other.is_walking
                        || other.heading != Vec2::ZERO
                        || own.precedence.standing == Standing::Waiting);
                // It walks through a queue only where it has a lane beyond, or has tried in vain to go round.
                let respects_queue =
                    other.precedence.standing == Standing::Waiting && own.precedence <= Precedence::default();
                let is_pushable = other.is_pushable() && order.is_ge() && !respects_queue;
                found.faces_fixture |=
                    crowd.stays_for(i, index) && offset.dot(wanted) > 0.0 && offset.perp_dot(own.heading).abs() < reach;
                found.insert(
                    distance,
                    Neighbour { offset, velocity: other.velocity, reach, cooperates, is_pushable, goes_first },
                );
            }
        });
        found
    }

    pub fn count(&self) -> usize {
        self.count
    }

    fn insert(&mut self, distance: f32, neighbour: Neighbour) {
        let place = self.nearest[..self.count].partition_point(|known| known.0 <= distance);
        if place < MAX_NEIGHBOURS {
            self.count = (self.count + 1).min(MAX_NEIGHBOURS);
            self.nearest.copy_within(place..self.count - 1, place + 1);
            self.nearest[place] = (distance, neighbour);
        }
    }

    /// Seconds until it would touch someone, and whether that one can be pushed. `swerve` is the sideways part of
    /// its change of velocity.
    fn first_touch(&self, velocity: Vec2, swerve: Vec2) -> (f32, bool) {
        let mut first = (f32::INFINITY, true);
        for (distance, other) in &self.nearest[..self.count] {
            let closing = velocity - other.velocity + if other.cooperates { swerve } else { Vec2::ZERO };
            let (toward, outside) = (closing.dot(other.offset), distance - other.reach * other.reach);
            let discriminant = toward * toward - closing.length_squared() * outside;
            // One that comes from behind has to look out for itself.
            if toward > 0.0 && discriminant > 0.0 && velocity.dot(other.offset) > 0.0 {
                let time = outside.max(0.0) / (toward + discriminant.sqrt());
                first = if time < first.0 { (time, other.is_pushable) } else { first };
            }
        }
        first
    }

    /// Takes it back from those who go before it, where they are very near.
    pub fn give_room(&self, agent: &mut Agent, speed: f32) {
        let mut wanted = agent.steering().wanted;
        for (distance, other) in self.nearest[..self.count].iter().filter(|near| near.1.goes_first) {
            let (distance, elbow) = (distance.sqrt(), ELBOW_ROOM * other.reach);
            let depth = (other.reach + elbow - distance) / (elbow + BERTH * other.reach);
            if depth > 0.0 && distance > 0.0 {
                let toward = other.offset / distance;
                let allowed = other.velocity.dot(toward).max(0.0) + (0.5 - depth) * GIVING_SHARE * speed;
                wanted -= toward * (wanted.dot(toward) - allowed).max(0.0);
            }
        }
        if wanted != agent.steering().wanted {
            agent.swerve(wanted.clamp_length_max(speed));
        }
    }

    /// Bends and slows the velocity that `agent` wants. `dodge` is the turn that it made in the last slice, and
    /// becomes that of this one.
    pub fn steer_round(
        &self,
        agent: &mut Agent,
        own: &Presence,
        (insistence, side, dodge): (f32, &Side, &mut Dodge),
        mesh: &NavMesh,
        seconds: f32,
    ) {
        let (heading, speed) = agent.steering().wanted.normalize_and_length();
        let last = std::mem::take(dodge).0;
        let has_reason = self.count > 0 || last != 0.0;
        // On a deck it has no polygon, and slides along the edges that it meets.
        let start = agent.polygon();
        if !(has_reason && speed > 0.0 && (start.is_some() || (own.is_walking && agent.aboard().is_some()))) {
            return;
        }
        let horizon = foresight(own, speed).min(agent.steering().room_ahead);
        let course = own.velocity / mesh.metrics.speed;
        let turning_cost = |turn: Vec2| {
            let angle = turn.distance(Vec2::X);
            angle * (TURN_COST + insistence * INSISTENT_TURN_COST + SQUARED_TURN_COST * angle)
                + if turn.y < 0.0 { LEFT_COST + LEFT_TURN_COST * angle } else { 0.0 }
        };
        let shortfall_cost = |free: f32| {
            let short = 1.0 - free / horizon;
            short * (1.0 + LENIENCE * (short - 1.0))
        };
        // Each test only adds to the cost, so it stops at the first that rules the heading out.
        let trial = |turn: Vec2, to_beat: f32| {
            let direction = turn.rotate(heading);
            let habit = SWERVE_COST * (course - direction * course.length()).length();
            let turning = Some(turning_cost(turn) + habit).filter(|&cost| cost < to_beat)?;
            let cost_with = |free: f32| Some(shortfall_cost(free) + turning).filter(|&cost| cost < to_beat);
            let swerve = (direction * speed - own.velocity).reject_from_normalized(heading) * COOPERATION;
            let (time, is_pushable) = self.first_touch(direction * speed, swerve);
            let mut open = (time * speed).min(horizon);
            let mut cost = cost_with(open)?;
            if let Some(start) = start.filter(|_| turn.y != 0.0) {
                let traced = mesh.trace(start, own.feet.xz(), direction * open, |_, _| true);
                let slid = traced.wall.map_or(0.0, |wall| wall.dot(direction).powi(2) * SLIDING);
                open = (open * (traced.share + (1.0 - traced.share) * slid)).min(side.room(own, direction));
                cost = cost_with(open)?;
            }
            Some(Trial { cost, turn, free: time * speed, open, is_pushable })
        };
        let Some(mut best) = trial(Vec2::X, f32::INFINITY) else { return };
        let is_hindered = best.free < horizon;
        for turn in FAN.into_iter().filter(|_| is_hindered) {
            // The turns come in order of their cost.
            if turning_cost(turn) >= best.cost {
                break;
            }
            best = [turn, turn.with_y(-turn.y)]
                .into_iter()
                .fold(best, |best, turn| trial(turn, best.cost).unwrap_or(best));
        }
        // It eases into a dodge and out of it, as gently as the room along its present course allows.
        let wanted = flat::angle_between(Vec2::X, best.turn);
        dodge.0 = wanted;
        if (wanted - last).abs() > SETTLED && agent.steering().room_ahead > LAST_STRETCH * own.radius {
            let open = trial(flat::rotated(Vec2::X, last), f32::INFINITY).map_or(0.0, |present| present.open);
            let [least, most] = EASING_AT_REST.lerp(EASING_AT_SPEED, speed / mesh.metrics.speed).to_array();
            let easing = (EASING_SHARE * open / speed).min(most).max(least);
            dodge.0 = (last * easing + wanted * seconds) / (easing + seconds);
            best = trial(flat::rotated(Vec2::X, dodge.0), f32::INFINITY).unwrap_or(best);
        }
        let direction = best.turn.rotate(heading);
        if !is_hindered && best.free >= horizon {
            return agent.veer(direction * speed);
        }
        let safe = mesh.metrics.approach_speed(best.free.min(1e6), 0.0, seconds).min(best.free / HEADWAY);
        let nudge = if best.is_pushable { NUDGE_SHARE + insistence * INSISTENT_NUDGE_SHARE } else { 0.0 };
        agent.swerve(direction * speed.min(safe.max(nudge * mesh.metrics.speed)));
    }
}
