//! Which way an agent turns, and how that holds back a body that goes only where it faces.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Agent, Mode, Surroundings, Task};
use crate::geometry::flat;
use crate::report::AgentId;
use crate::store::stored;

/// As a share of the top speed. The last creep onto a goal must not turn the body round.
const CREEPING: f32 = 0.05;
/// The sine of the steepest angle at which a body that cannot sidestep slides along a wall at more than a creep.
const GLANCING: f32 = 0.17;
/// The widest arc that it takes to a place at right angles, as a share of the distance.
const CLOSING_IN: f32 = 0.36;
/// In radii. This near to the end of its way it shuffles there, rather than turn on the spot for so little.
const SHUFFLE: f32 = 0.1;

/// What an agent [faces](crate::World::face) while it moves.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Facing {
    /// Another agent, or a marker. Once that is gone, it faces its way again.
    Agent(AgentId),
    /// A place.
    Point(Vec3),
    /// A direction, as a [`yaw`](crate::Pose::yaw).
    Yaw(f32),
}

stored!(enum Facing { 0 => Agent(target), 1 => Point(point), 2 => Yaw(yaw) } if |facing| match facing {
    Facing::Agent(_) => true,
    Facing::Point(point) => point.is_finite(),
    Facing::Yaw(yaw) => yaw.is_finite(),
});

impl Agent {
    pub fn faced_target(&self) -> Option<AgentId> {
        if let Some(Facing::Agent(target)) = self.settings.facing { Some(target) } else { None }
    }

    /// Where that is now, if anywhere.
    pub fn note_faced_target(&mut self, point: Option<Vec3>) {
        self.is_still &= std::mem::replace(&mut self.posture.faced_target, point) == point;
    }

    fn yaw_toward(&self, point: Vec3) -> Option<f32> {
        (point - self.mover.position).xz().try_normalize().map(flat::yaw_of)
    }

    /// The yaw that the host holds it to.
    fn told_yaw(&self) -> Option<f32> {
        match self.settings.facing? {
            Facing::Agent(_) => self.yaw_toward(self.posture.faced_target?),
            Facing::Point(point) => self.yaw_toward(point),
            Facing::Yaw(yaw) => Some(yaw),
        }
    }

    /// The yaw that it turns to while it stands.
    fn resting_yaw(&self) -> Option<f32> {
        self.told_yaw().or_else(|| self.yaw_toward(self.settings.gaze.or(self.guidance.gaze)?))
    }

    /// Turns it after it has moved. A link may hold it to a `link_yaw`.
    pub(super) fn turn(&mut self, link_yaw: Option<f32>, seconds: f32) {
        // One that walks on while it is pushed goes where the two take it.
        let is_pushed_on = self.steering.pushed != Vec2::ZERO && self.has_way() && !self.is_crossing();
        let (body, velocity) =
            (&self.mover.metrics, if is_pushed_on { self.velocity() } else { self.mover.velocity }.xz());
        let held = link_yaw.or_else(|| self.told_yaw().filter(|_| body.sidesteps));
        let way = (held.is_none() && velocity.length() > CREEPING * body.speed).then(|| flat::yaw_of(velocity));
        // A stick and a link mean every turn, and a way through a crowd does not.
        let is_steered = matches!(self.mode, Mode::Free) && body.sidesteps && !self.is_driven();
        match way.filter(|_| is_steered) {
            Some(yaw) => self.posture.ease_toward(yaw, body.turn_rate, seconds),
            None => self.posture.turn_toward(held.or(way).or_else(|| self.resting_yaw()), body.turn_rate, seconds),
        }
    }

    /// While it is thrown, it turns only to what it is told to face.
    pub(super) fn keep_facing(&mut self, seconds: f32) {
        self.posture.turn_toward(self.told_yaw(), self.mover.metrics.turn_rate, seconds);
    }

    /// Whether it has to turn before it moves, in place of after.
    pub(super) fn goes_where_it_faces(&self) -> bool {
        !self.mover.metrics.sidesteps
            && matches!(self.mode, Mode::Free)
            && self.recovery.is_none()
            && !self.is_passing()
            && !self.mover.is_thrown()
    }

    /// Whether it turns more than it moves, as it means to.
    pub(super) fn is_pivoting(&self) -> bool {
        self.goes_where_it_faces() && self.posture.yaw_rate.abs() >= self.mover.metrics.turn_rate.max(f32::MIN_POSITIVE)
    }

    /// Turns it toward the velocity that it wants, and puts that and its own velocity in line with its facing.
    pub(super) fn turn_and_align(&mut self, around: Surroundings, seconds: f32) {
        let (body, speed) = (self.mover.metrics, self.mover.velocity.xz().length());
        let (heading, wanted) = self.steering.wanted.normalize_and_length();
        let creep = CREEPING * body.speed;
        let is_shuffling = self.has_way() && self.steering.room_ahead < SHUFFLE * body.radius && speed <= creep;
        let yaw = match self.steering.line_up {
            Some(heading) => Some(flat::yaw_of(heading)),
            None if wanted == 0.0 => self.resting_yaw().filter(|_| speed <= creep),
            None => (!is_shuffling).then(|| flat::yaw_of(heading)),
        };
        // Any faster, and its feet would lose their grip.
        let rate = body.turn_rate.min((body.acceleration / speed).to_degrees());
        self.posture.turn_toward(yaw, rate, seconds);
        if is_shuffling {
            self.steering.wanted = self.steering.wanted.clamp_length_max(creep);
            return;
        }
        let facing = flat::heading(self.posture.yaw);
        let across = flat::across(facing, heading).max(f32::EPSILON);
        let turning = match self.task {
            _ if wanted == 0.0 => 0.0,
            Task::Drive(_) => wanted * (1.0 + facing.dot(heading)) / 2.0,
            // On a wider arc it would circle the place that it makes for.
            _ => {
                body.turning_speed(facing, heading).min(body.arc_speed(CLOSING_IN * self.steering.room_ahead / across))
            }
        };
        let allowed = self.speed_before_wall(around, facing, wanted.max(speed), seconds).max(creep);
        self.steering.wanted = facing * wanted.min(turning).min(allowed);
        if self.advice.is_none() {
            let onward = self.mover.velocity.xz().dot(facing).max(0.0);
            self.mover.velocity =
                flat::at_height(facing * if onward > 0.0 { speed } else { 0.0 }, self.mover.velocity.y);
        }
    }

    /// The speed from which it can stop before a wall that would turn it aside. It goes at `speed` or less.
    fn speed_before_wall(&self, around: Surroundings, facing: Vec2, speed: f32, seconds: f32) -> f32 {
        let (body, feet) = (&self.mover.metrics, self.mover.position);
        let reach = body.braking_distance(speed) + 2.0 * speed * seconds;
        let wall = match self.polygon().filter(|_| !matches!(self.task, Task::Drive(_))) {
            Some(polygon) => {
                let traced = around.mesh.trace(polygon, feet.xz(), facing * reach, |_, _| true);
                // A link leads over the edge.
                let is_met = reach * traced.share < self.steering.room_ahead;
                traced.wall.filter(|_| is_met).map(|wall| (wall.perp(), reach * traced.share))
            }
            None => self.mover.wall_ahead(around.level, facing * reach).map(|hit| (hit.normal.xz(), hit.distance)),
        };
        let wall = wall.filter(|(normal, _)| normal.dot(facing).abs() > GLANCING);
        wall.map_or(f32::INFINITY, |(_, distance)| body.approach_speed(distance, 0.0, seconds))
    }
}
