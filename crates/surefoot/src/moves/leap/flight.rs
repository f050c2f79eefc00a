//! A jump or a drop, from the run-up to the landing. The bake proves a leap with the same code that performs it,
//! and in the same slices of time.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::body::{FIXED_SLICE, Metrics, Motion, Mover};
use crate::geometry::{Bounds, flat};
use crate::level::Level;
use crate::navmesh::Leap;
use crate::store::stored;

/// This near to the take-off, in metres, it is there.
const THERE: f32 = 0.004;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Phase {
    Running,
    Flying,
    /// On the ground, short of the link's end.
    Finishing,
    Done,
    Failed,
}

stored!(enum Phase { 0 => Running, 1 => Flying, 2 => Finishing, 3 => Done, 4 => Failed });

/// Seconds until a body that rises at `upward_speed` comes down to `rise` above where it is.
pub(crate) fn flight_time(upward_speed: f32, rise: f32, gravity: f32) -> f32 {
    (upward_speed + (upward_speed * upward_speed - 2.0 * gravity * rise).max(0.0).sqrt()) / gravity
}

impl Leap {
    pub fn time_left(&self, mover: &Mover, gravity: f32) -> f32 {
        flight_time(mover.velocity.y, self.touchdown.y - mover.position.y, gravity)
    }

    /// The top speed at the link's end.
    fn exit_speed(&self, body: &Metrics) -> f32 {
        (self.landing_speed * self.landing_speed - 2.0 * body.planned_acceleration() * self.run_out).max(0.0).sqrt()
    }

    /// The velocity to steer for.
    pub fn wanted(&self, phase: Phase, mover: &Mover, gravity: f32, seconds: f32) -> Vec2 {
        let toward = |place: Vec3| (place - mover.position).xz().normalize_and_length();
        let body = &mover.metrics;
        match phase {
            Phase::Running if self.distance_to_take_off(mover) > THERE => {
                let (direction, distance) = toward(self.take_off);
                direction * body.approach_speed(distance, self.speed, seconds)
            }
            Phase::Running => (self.touchdown - mover.position).xz().normalize_or(self.heading) * self.speed,
            Phase::Flying => {
                let is_held = mover.velocity.y > 0.0 && self.hold_until.is_some_and(|height| mover.position.y < height);
                let ((direction, distance), time_left) = (toward(self.touchdown), self.time_left(mover, gravity));
                match is_held {
                    true => Vec2::ZERO,
                    false if time_left < seconds => mover.velocity.xz().clamp_length_max(self.landing_speed),
                    false => direction * self.cruising_speed(body, distance, time_left),
                }
            }
            Phase::Finishing | Phase::Done | Phase::Failed => {
                let (direction, distance) = toward(self.touchdown + flat::at_height(self.heading * self.run_out, 0.0));
                direction * body.approach_speed(distance, self.exit_speed(body), seconds)
            }
        }
    }

    /// In metres, along its heading.
    pub fn distance_to_take_off(&self, mover: &Mover) -> f32 {
        (self.take_off - mover.position).xz().dot(self.heading)
    }

    /// Moves on by one slice of time.
    pub fn step(&self, phase: Phase, mover: &mut Mover, level: &Level, seconds: f32) -> Phase {
        let wanted = self.wanted(phase, mover, level.gravity(), seconds);
        match phase {
            Phase::Running => self.run(mover, level, wanted, seconds),
            Phase::Flying => self.fly(mover, level, wanted, seconds),
            Phase::Finishing if is_checked(mover, level, wanted, seconds) => Phase::Failed,
            _ => self.judge(phase, mover),
        }
    }

    /// The phase of a body that has been moved.
    pub fn judge(&self, phase: Phase, mover: &Mover) -> Phase {
        let is_short = (self.touchdown - mover.position).xz().dot(self.heading) >= 0.0;
        let has_missed = mover.velocity.y < 0.0 && mover.position.y < self.touchdown.y - mover.metrics.storey_gap();
        match (phase, mover.basic_motion()) {
            (Phase::Done | Phase::Failed, _) => phase,
            (Phase::Running, Motion::Ground) if is_short => Phase::Running,
            (_, Motion::Ground) => self.on_landing(mover),
            _ if has_missed => Phase::Failed,
            _ => Phase::Flying,
        }
    }

    fn run(&self, mover: &mut Mover, level: &Level, wanted: Vec2, seconds: f32) -> Phase {
        let ahead = self.distance_to_take_off(mover);
        if self.is_jump() && ahead <= THERE {
            return self.jump(mover, level, seconds);
        }
        let closing = mover.velocity.xz().move_towards(wanted, mover.metrics.acceleration * seconds).dot(self.heading);
        // The take-off falls within a slice, not between two, so that it is in one place at any tick rate.
        let on_foot = if self.is_jump() && closing * seconds > ahead { ahead / closing } else { seconds };
        let is_checked = is_checked(mover, level, wanted, on_foot);
        match mover.basic_motion() {
            Motion::Ground if is_checked => Phase::Failed,
            Motion::Ground if on_foot < seconds => self.jump(mover, level, seconds - on_foot),
            Motion::Fall if self.is_jump() => Phase::Failed,
            _ => self.judge(Phase::Running, mover),
        }
    }

    fn jump(&self, mover: &mut Mover, level: &Level, seconds: f32) -> Phase {
        mover.take_off(self.upward_speed);
        self.step(Phase::Flying, mover, level, seconds)
    }

    fn fly(&self, mover: &mut Mover, level: &Level, wanted: Vec2, seconds: f32) -> Phase {
        mover.drive(level, wanted, seconds);
        // Come down early on something higher, it runs on over that rather than stop where it never meant to be.
        let runs_on = mover.basic_motion() == Motion::Ground
            && mover.position.y > self.touchdown.y
            && mover.velocity.xz().dot(wanted) > wanted.length_squared() / 2.0;
        let is_lodged = mover.has_glanced && mover.velocity.length() < level.gravity() * seconds;
        match self.judge(Phase::Flying, mover) {
            Phase::Failed if runs_on => {
                mover.has_glanced = true;
                Phase::Flying
            }
            Phase::Flying if is_lodged => Phase::Failed,
            phase => phase,
        }
    }

    /// The speed that covers `distance` in `time`, with braking to the landing speed at the last moment.
    fn cruising_speed(&self, body: &Metrics, distance: f32, time: f32) -> f32 {
        let (braking, surplus) = (body.planned_acceleration(), distance - self.landing_speed * time);
        let braked = self.landing_speed + braking * (time - (time * time - 2.0 * surplus / braking).max(0.0).sqrt());
        if surplus > 0.0 { braked.max(distance / time) } else { distance / time }
    }

    fn on_landing(&self, mover: &Mover) -> Phase {
        let (body, offset) = (&mover.metrics, mover.position - self.touchdown);
        let past = offset.xz().dot(self.heading);
        // Up a slope, it comes down sooner than it aimed to.
        let is_on_target = offset.y.abs() <= body.step + body.max_grade * past.abs().min(body.radius)
            && offset.xz().perp_dot(self.heading).abs() <= body.radius
            && past >= -2.0 * body.radius;
        match mover.basic_motion() == Motion::Ground && is_on_target {
            true if past < self.run_out - 0.01 => Phase::Finishing,
            true => Phase::Done,
            false => Phase::Failed,
        }
    }

    /// Flies a copy of `mover` from where it is, and gives it back if it lands at the end, cleanly and slowly enough.
    pub fn rehearse(&self, mover: &Mover, level: &Level) -> Option<Mover> {
        self.rehearse_within(mover, level, &mut Bounds::default())
    }

    /// Also grows `swept` to hold all that the body could touch on the way.
    pub(super) fn rehearse_within(&self, mover: &Mover, level: &Level, swept: &mut Bounds) -> Option<Mover> {
        /// In seconds. A run-up that takes longer is going in circles.
        const LONGEST: f32 = 30.0;
        /// In metres. A body that is pushed further than this has squeezed past something.
        const JOLT: f32 = 0.03;
        let (mut mover, mut phase) = (mover.clone(), Phase::Running);
        let (body, seconds) = (mover.metrics, FIXED_SLICE);
        let highest_skim = self.touchdown.y + body.step + body.max_grade * body.radius;
        mover.skimmed = f32::MIN;
        for _ in 0..(LONGEST / seconds) as u32 {
            let (from, speed) = (mover.position.xz(), mover.velocity.xz().length() + body.acceleration * seconds);
            let had_landed = phase == Phase::Finishing;
            phase = self.step(phase, &mut mover, level, seconds);
            *swept = swept.union(mover.reach(seconds));
            match phase {
                _ if from.distance(mover.position.xz()) > speed.min(body.top_speed()) * seconds + JOLT => return None,
                Phase::Flying if (mover.position - self.touchdown).xz().perp_dot(self.heading).abs() > body.radius => {
                    return None;
                }
                // It has come down on something else, such as the rim of a pit, and gets further only by luck.
                Phase::Flying if had_landed || mover.basic_motion() == Motion::Ground => return None,
                // The round of the capsule may roll over the ledge that it steps off.
                Phase::Flying if !self.is_jump() && mover.position.y > self.take_off.y - body.hip => {
                    (mover.has_glanced, mover.skimmed) = (false, f32::MIN);
                }
                Phase::Flying if mover.has_glanced || mover.skimmed > highest_skim => return None,
                Phase::Done => {
                    let is_slow =
                        mover.velocity.length() <= 1.1 * self.exit_speed(&body) + 2.0 * body.acceleration * seconds;
                    return is_slow.then_some(mover);
                }
                Phase::Failed => return None,
                _ => {}
            }
        }
        None
    }
}

/// Drives on, and returns whether a wall took a good part of the speed.
pub(crate) fn is_checked(mover: &mut Mover, level: &Level, wanted: Vec2, seconds: f32) -> bool {
    mover.accelerate(wanted, seconds);
    let velocity = mover.velocity.xz();
    mover.coast(level, seconds);
    mover.velocity.xz().distance(velocity) > 0.5 * velocity.length()
}
