//! One body's step, drop or jump over a transfer. The bake proves it with the code that performs it, and a body tries
//! it again from where it stands before it sets out.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::body::{FIXED_SLICE, Metrics, Motion, Mover};
use crate::level::{Level, Parts};
use crate::moves::{Outcome, flight_time};
use crate::navmesh::{Action, Forecast, Line, Transfer};

/// It gives up after this many times the seconds that the line takes, and this many more.
const PATIENCE: [f32; 2] = [2.0, 1.0];
/// The share of its speed at which it may go on from the end.
const EXIT_SHARE: f32 = 0.5;

#[derive(Clone, Copy)]
pub(crate) struct Passing<'a> {
    pub transfer: &'a Transfer,
    pub line: &'a Line,
}

impl Passing<'_> {
    /// Whether the two sides are near enough to try. A step needs them together from its start to its end.
    pub fn is_open(self, level: &Level, body: &Metrics) -> bool {
        let is_near = |seconds: f32| self.transfer.gap(self.line, Forecast::Actual(level), seconds, body) <= 0.0;
        is_near(self.line.seconds) && (self.transfer.action != Action::Walk || is_near(0.0))
    }

    pub fn begin(self, mover: &mut Mover, level: &Level) {
        if self.transfer.upward_speed > 0.0 {
            mover.take_off(self.transfer.upward_speed);
            mover.find_support(level);
        }
    }

    fn end_in(self, level: &Level, seconds: f32) -> Vec3 {
        level.parts.frame_in(self.transfer.sides[1].platform, seconds).to_world(self.line.ends[1])
    }

    /// The velocity to steer for. The machines have been moved through this slice of `seconds` already.
    pub fn wanted(self, mover: &Mover, level: &Level, seconds: f32) -> Vec2 {
        let (body, end) = (&mover.metrics, self.end_in(level, 0.0));
        if mover.basic_motion() == Motion::Ground {
            let target = self.transfer.sides[1].platform.and_then(|id| level.parts.get(id));
            let drift = target.map_or(Vec2::ZERO, |part| part.velocity_at(end)) - mover.support_velocity(level);
            let exit_speed = if self.transfer.action == Action::Walk { EXIT_SHARE * body.speed } else { 0.0 };
            let (heading, distance) = (end - mover.position).xz().normalize_and_length();
            return heading * body.approach_speed(distance, exit_speed, seconds) + drift;
        }
        let time_to = |end: Vec3| flight_time(mover.velocity.y, end.y - mover.position.y, level.gravity());
        let time = time_to(self.end_in(level, time_to(end)));
        let velocity = match time > seconds {
            true => (self.end_in(level, time - seconds) - mover.position).xz() / time,
            false => mover.velocity.xz(),
        };
        velocity - mover.boost
    }

    /// How a body fares that set out `seconds` ago.
    pub fn outcome(self, mover: &Mover, level: &Level, seconds: f32) -> Outcome {
        let (body, [near, far]) = (&mover.metrics, &self.transfer.sides);
        let (start, end) =
            (level.parts.frame_in(near.platform, 0.0).to_world(self.line.ends[0]), self.end_in(level, 0.0));
        let (offset, is_grounded) = (end - mover.position, mover.basic_motion() == Motion::Ground);
        let is_there = match self.transfer.action {
            Action::Walk => offset.xz().dot((end - start).xz().normalize_or_zero()) < body.radius / 2.0,
            _ => offset.xz().length() < body.radius && mover.velocity.length() <= EXIT_SHARE * body.speed,
        };
        let has_missed = mover.velocity.y < 0.0 && offset.y > body.storey_gap() && !is_grounded;
        match () {
            () if is_grounded && mover.platform() == far.platform && is_there && offset.y.abs() < body.storey_gap() => {
                Outcome::Across
            }
            () if has_missed || (is_grounded && seconds > PATIENCE[0] * self.line.seconds + PATIENCE[1]) => {
                Outcome::Failed
            }
            _ => Outcome::UnderWay,
        }
    }

    /// Whether a body that sets out now, at `speed_share` of its speeds, gets across with no machine touching it.
    /// `level` is used up.
    pub fn rehearse(self, mover: &Mover, mut level: Level, speed_share: f32) -> bool {
        /// Far more slices than any transfer takes.
        const LONGEST: u16 = 300;
        let (mut mover, height) = (mover.clone(), mover.position.y);
        let (body, mut has_landed) = (mover.metrics, false);
        (mover.metrics.speed, mover.metrics.air_speed) = (body.speed * speed_share, body.air_speed * speed_share);
        // Nor may it need all of its soles to bridge a gap.
        mover.metrics.foot_radius *= speed_share.powi(2);
        self.begin(&mut mover, &level);
        for slice in 1..LONGEST {
            let was_flying = mover.basic_motion() != Motion::Ground;
            mover.drive(&level, self.wanted(&mover, &level, FIXED_SLICE), FIXED_SLICE);
            mover.find_support(&level);
            let is_flying = mover.basic_motion() != Motion::Ground;
            let has_fallen = (is_flying || was_flying) && height - mover.position.y > body.max_drop.max(body.step);
            if has_fallen || (is_flying && self.transfer.action == Action::Walk) {
                return false;
            }
            // It has to stop with its centre over the deck, and with braking to spare.
            if was_flying && !is_flying {
                (mover.metrics.foot_radius, mover.metrics.acceleration) =
                    (0.0, body.acceleration * speed_share.powi(2));
                has_landed = true;
            } else if has_landed && is_flying {
                return false;
            }
            match self.outcome(&mover, &level, f32::from(slice) * FIXED_SLICE) {
                Outcome::UnderWay => level.parts.advance(FIXED_SLICE),
                outcome => return outcome == Outcome::Across,
            }
            if mover.ride(&level).is_shoved {
                return false;
            }
        }
        false
    }

    /// Likewise, among the machines of `level` as they will go on.
    pub fn holds(self, mover: &Mover, level: &Level) -> bool {
        /// The rest corrects its aim.
        const SPEED_SHARE: f32 = 0.92;
        let mut near = Vec::new();
        level.parts.near(
            &mover.reach(0.0).union(mover.metrics.capsule(self.end_in(level, 0.0), 0.0).bounds()),
            |part| {
                near.push(part.id);
            },
        );
        near.extend(self.transfer.sides.iter().filter_map(|side| side.platform));
        near.sort_unstable();
        near.dedup();
        let parts = near.into_iter().filter_map(|id| level.parts.get(id)).map(|part| part.forecast(0.0));
        self.rehearse(mover, level.preview(Parts::of(parts)), SPEED_SHARE)
    }
}
