use glam::{Vec2, Vec3, Vec3Swizzles};

use super::air::Flown;
use super::crouching::Crouch;
use super::ground::SLOP;
use super::nearby::{Facet, with_facets};
use super::riding::Support;
use super::stance::Footing;
use super::{Body, Metrics};
use crate::error::{MAX_STEP, Result, check_point, check_range, invalid, is_in_bounds, is_near_bounds};
use crate::geometry::{Bounds, Capsule, Triangle, flat};
use crate::level::{Hit, Level, MachineId};
use crate::store::{record, stored};

/// Falls go no faster than this, in m/s, which bounds the work of a step.
const TERMINAL_SPEED: f32 = 300.0;

/// How a character is moving.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum Motion {
    /// Standing, walking or running.
    Ground,
    /// From take-off to landing.
    Jump,
    /// In the air without having jumped.
    Fall,
    /// On a ladder, mounting and leaving included.
    Climb,
    /// On a straight or custom link.
    Link,
    /// Pulling itself onto a ledge or a bank, or over a fence.
    Mantle,
    /// Ducked: on the ground, or dropping out of a low place.
    Crouch,
    /// Floating in deep water, or coming up in it.
    Swim,
}

stored!(enum Motion { 0 => Ground, 1 => Jump, 2 => Fall, 3 => Climb, 4 => Link, 5 => Mantle, 6 => Crouch, 7 => Swim });

impl Motion {
    /// In lower case, as in a trace.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ground => "ground",
            Self::Jump => "jump",
            Self::Fall => "fall",
            Self::Climb => "climb",
            Self::Link => "link",
            Self::Mantle => "mantle",
            Self::Crouch => "crouch",
            Self::Swim => "swim",
        }
    }
}

/// A capsule that walks, slides, falls and jumps through a level. A [`World`](crate::World) has one in each agent;
/// use it alone as a character controller.
///
/// It moves in strides shorter than its radius, so it passes through nothing at any speed or tick rate.
#[derive(Debug, Clone, PartialEq)]
pub struct Mover {
    pub(crate) metrics: Metrics,
    pub(crate) position: Vec3,
    pub(crate) velocity: Vec3,
    /// `None` in the air.
    pub(super) footing: Option<Footing>,
    has_jumped: bool,
    /// It has no footing, but a crease holds it up.
    pub(super) is_wedged: bool,
    /// `Some` while a ladder, a ledge or a link holds it, and gravity does not.
    pub(super) carried: Option<Motion>,
    pub(super) support: Option<Support>,
    /// In the air: the velocity that a pad or a platform has given it. It steers on top of that.
    pub(crate) boost: Vec2,
    /// The pad that it touches, and that has thrown it already.
    pub(super) pad: Option<MachineId>,
    pub(super) crouch: Crouch,
    pub(crate) is_swimming: bool,
    /// `Some` while it is thrown: the speed from the blow that it has yet to brake, in m/s.
    pub(super) skid: Option<f32>,
    /// Whether it has met anything since it left the ground.
    pub(crate) has_glanced: bool,
    /// The highest ground that it has only just missed on its way down.
    pub(crate) skimmed: f32,
}

record!(Mover {
    1 => position, 2 => velocity, 3 => footing, 4 => has_jumped = false, 5 => is_wedged = false,
    6 => carried = None, 7 => support = None, 8 => boost = Vec2::ZERO, 9 => pad = None,
    10 => crouch = Crouch::Upright, 11 => is_swimming = false, 12 => skid = None;
    replay has_glanced, skimmed; scratch metrics
} if |mover| is_near_bounds(mover.position) && mover.velocity.length() + mover.boost.length() < 10.0 * Body::FASTEST);

impl Mover {
    /// Stands a body on the ground within a step of `position`, or else leaves it there to fall. It crouches if it has
    /// to.
    pub fn new(level: &Level, body: &Body, position: Vec3) -> Result<Self> {
        check_point("position", position)?;
        let mut mover = Self::placed(level, Metrics::new(body)?, position);
        mover.duck_if_needed(level);
        Ok(mover)
    }

    pub(crate) fn placed(level: &Level, metrics: Metrics, position: Vec3) -> Self {
        let mut mover = Self {
            metrics,
            position,
            velocity: Vec3::ZERO,
            footing: None,
            has_jumped: false,
            is_wedged: false,
            carried: None,
            support: None,
            boost: Vec2::ZERO,
            pad: None,
            crouch: if metrics.is_crouched() { Crouch::Ending } else { Crouch::Upright },
            is_swimming: false,
            skid: None,
            has_glanced: false,
            skimmed: f32::MIN,
        };
        if let Some((feet, footing)) = metrics.stand(level, position, position.y)
            && position.y - feet <= metrics.step
        {
            mover.land(position.with_y(feet), footing);
        }
        if !level.parts.is_empty() {
            mover.find_support(level);
            mover.velocity = Vec3::ZERO;
        }
        mover.feel_water(level);
        mover
    }

    /// Of the feet.
    pub fn position(&self) -> Vec3 {
        self.position
    }

    /// In m/s. On the ground it is horizontal, and on a platform it is told from that.
    pub fn velocity(&self) -> Vec3 {
        self.velocity
    }

    /// On its own, `Ground`, `Jump`, `Fall`, `Crouch` or `Swim`.
    pub fn motion(&self) -> Motion {
        match self.carried {
            None if self.is_crouched() => Motion::Crouch,
            None if self.is_swimming => Motion::Swim,
            _ => self.basic_motion(),
        }
    }

    /// Without regard to crouching and swimming: one that does either is on the ground, or else in the air.
    pub(crate) fn basic_motion(&self) -> Motion {
        if let Some(motion) = self.carried {
            return motion;
        }
        match self.footing {
            Some(_) => Motion::Ground,
            None if self.is_wedged => Motion::Ground,
            None if self.has_jumped => Motion::Jump,
            None => Motion::Fall,
        }
    }

    /// The unit normal of the ground that it stands on.
    pub fn ground_normal(&self) -> Option<Vec3> {
        self.footing.map(|footing| footing.normal())
    }

    /// Its position, or under that where a steep slope lifts the feet above their footing.
    pub(crate) fn ground_position(&self) -> Vec3 {
        self.position.with_y(self.footing.map_or(self.position.y, |footing| footing.height.min(self.position.y)))
    }

    /// Takes off to the body's full jump height. Returns false if it is not on the ground, cannot jump, or has no
    /// room to stand up.
    pub fn jump(&mut self, level: &Level) -> bool {
        let can_jump = self.basic_motion() == Motion::Ground
            && self.metrics.jump_height > 0.0
            && !self.is_swimming
            && self.stand_up(level);
        if can_jump {
            self.take_off((2.0 * level.gravity() * self.metrics.jump_height).sqrt());
        }
        can_jump
    }

    /// Moves for `seconds`, accelerating toward the `wanted` velocity along x and z, capped at the body's speed.
    /// [Machines](Level::step_machines) carry it, shove it, throw it and teleport it.
    pub fn step(&mut self, level: &Level, wanted: Vec2, seconds: f32) -> Result<()> {
        if !wanted.is_finite() {
            return Err(invalid("the wanted velocity", wanted, "finite"));
        }
        check_range("the time step", seconds, 0.0, MAX_STEP)?;
        self.feel_water(level);
        if self.crouch == Crouch::Ending || self.is_swimming {
            self.stand_up(level);
        }
        if level.machines.is_unused() {
            self.drive(level, wanted, seconds);
            return Ok(());
        }
        self.ride(level);
        // It must not get past a pad or a teleporter within one slice.
        let slices = (seconds / super::FIXED_SLICE).ceil();
        for _ in 0..slices as u32 {
            self.drive(level, wanted, seconds / slices);
            self.find_support(level);
            self.meet_pad(level);
            if let Some((_, exit)) = self.teleporter(level, |_| true) {
                *self = Self::placed(level, self.metrics, exit);
            }
        }
        Ok(())
    }

    /// That it can steer for now, in m/s.
    pub(crate) fn top_speed(&self) -> f32 {
        match self.basic_motion() {
            _ if self.is_swimming => self.metrics.swim_speed,
            Motion::Jump => self.metrics.air_speed,
            _ => self.metrics.speed,
        }
    }

    pub(crate) fn drive(&mut self, level: &Level, wanted: Vec2, seconds: f32) {
        if self.is_flung() {
            return self.coast(level, seconds);
        }
        let wanted = wanted.clamp(Vec2::splat(-1e6), Vec2::splat(1e6)).clamp_length_max(self.top_speed());
        if self.boost == Vec2::ZERO {
            self.accelerate(wanted, seconds);
            return self.coast(level, seconds);
        }
        self.accelerate(wanted + self.boost, seconds);
        let unchecked = self.velocity.xz();
        self.coast(level, seconds);
        // What a wall has taken does not come back.
        let lost = (unchecked - self.velocity.xz()).normalize_or_zero();
        self.boost -= lost * self.boost.dot(lost).max(0.0);
    }

    pub(crate) fn accelerate(&mut self, wanted: Vec2, seconds: f32) {
        let rate = if self.is_swimming { self.acceleration_in_water() } else { self.metrics.acceleration };
        let velocity = self.velocity.xz().move_towards(wanted, rate * seconds);
        self.velocity = flat::at_height(velocity, self.velocity.y);
    }

    pub(crate) fn take_off(&mut self, upward_speed: f32) {
        self.velocity.y = upward_speed;
        (self.footing, self.has_jumped, self.is_wedged, self.has_glanced) = (None, true, false, false);
        self.is_swimming = false;
    }

    /// Holds it at a place, whatever is there.
    pub(crate) fn carry(&mut self, position: Vec3, velocity: Vec3, motion: Motion) {
        (self.position, self.velocity, self.footing, self.carried) = (position, velocity, None, Some(motion));
        (self.is_swimming, self.skid) = (false, None);
    }

    /// Lets go of it where it is, to stand or to fall. It keeps its horizontal velocity.
    pub(crate) fn release(&mut self, level: &Level) {
        let placed = Self::placed(level, self.metrics, self.position);
        *self = Self { velocity: self.velocity.with_y(0.0), crouch: self.crouch, skid: self.skid, ..placed };
    }

    /// Moves it sideways at once, as far as walls and ledges allow. In the air or in a skid that costs it
    /// the speed against it.
    pub(crate) fn shift(&mut self, level: &Level, travel: Vec2) {
        let (body, velocity) = (self.metrics, self.velocity);
        let parts = (travel.length() / body.max_stride()).ceil();
        for _ in 0..parts as u32 {
            let (before, stride) = (self.clone(), flat::at_height(travel / parts, 0.0));
            with_facets(level, &body, self.position, body.reach(2.0 * body.max_stride()), |facets| {
                match self.footing {
                    Some(footing) => {
                        self.velocity = stride;
                        self.walk(facets, footing, level.gravity(), 1.0);
                    }
                    None => self.position += body.fly(facets, Vec3::ZERO, stride, velocity, level.gravity()).feet,
                }
            });
            if before.footing.is_some() && self.footing.is_none() {
                *self = before;
                break;
            }
        }
        let direction = flat::at_height(travel.normalize_or_zero(), 0.0);
        let has_grip = self.footing.is_some() && !self.is_thrown();
        self.velocity = velocity - direction * if has_grip { 0.0 } else { velocity.dot(direction).min(0.0) };
    }

    /// Holds all that it can touch within `seconds`.
    pub(crate) fn reach(&self, seconds: f32) -> Bounds {
        let reach = self.metrics.reach(self.velocity.length() * seconds);
        Bounds { min: reach.min + self.position, max: reach.max + self.position }
    }

    /// The first thing that its capsule meets within `travel`, if that is too steep to walk on.
    pub(crate) fn wall_ahead(&self, level: &Level, travel: Vec2) -> Option<Hit> {
        let [start, end] = [self.metrics.hip, self.metrics.head].map(|height| self.position + Vec3::Y * height);
        let hit =
            level.sweep(Capsule { start, end, radius: self.metrics.radius }, flat::at_height(travel, 0.0)).ok()?;
        hit.filter(|hit| hit.normal.y < self.metrics.min_normal_y)
    }

    /// Whether the level reaches into the body further than a contact does.
    pub(crate) fn is_buried(&self, level: &Level) -> bool {
        let body = &self.metrics;
        level.solid_index().is_inside_solid(self.position + Vec3::Y * body.storey_gap())
            || with_facets(level, body, self.position, body.reach(0.0), |facets| {
                body.overlap(facets) > 0.05 * body.radius
            })
    }

    /// Puts it on the ground at `place`, which the caller knows to be clear, and which is a short stride from where it
    /// is. That ground is within a step of its last footing, or else of `place`.
    pub(crate) fn stand_at(&mut self, level: &Level, place: Vec3) {
        // Beside a stair, `place` may be on the floor far under the tread that holds the body up.
        let onward = self.footing.map(|footing| place.with_y(footing.height)).filter(|onward| onward.y > place.y);
        match onward.into_iter().chain([place]).find_map(|place| self.metrics.stand(level, place, self.position.y)) {
            Some((feet, footing)) => self.land(place.with_y(feet), footing),
            None => self.stand_on_level_ground(place),
        }
    }

    /// Puts it at `point` on the triangles that `floors` visits, if they are there. They must be all that is near.
    pub(crate) fn stand_on(&mut self, floors: impl FnOnce(&mut dyn FnMut(&Triangle)), point: Vec2) -> bool {
        let place = flat::at_height(point, self.position.y);
        self.metrics.stand_on(floors, place).map(|(feet, footing)| self.land(place.with_y(feet), footing)).is_some()
    }

    pub(crate) fn stand_on_level_ground(&mut self, feet: Vec3) {
        self.land(feet, Footing { height: feet.y, gradient: Vec2::ZERO });
    }

    pub(super) fn land(&mut self, feet: Vec3, footing: Footing) {
        (self.position, self.boost) = (feet, Vec2::ZERO);
        self.velocity.y = 0.0;
        (self.footing, self.has_jumped, self.is_wedged) = (Some(footing), false, false);
    }

    /// Moves at its present velocity, under gravity.
    pub(crate) fn coast(&mut self, level: &Level, seconds: f32) {
        if !self.surface(level, seconds) {
            self.move_in_strides(level, seconds);
        }
        self.feel_water(level);
        self.note_skid(seconds);
    }

    fn move_in_strides(&mut self, level: &Level, seconds: f32) {
        if self.footing.is_some() && self.velocity == Vec3::ZERO {
            return;
        }
        let (body, gravity) = (self.metrics, level.gravity());
        let mut left = seconds;
        while left > 0.0 && !(self.footing.is_none() && !self.is_wedged && self.cross_open_air(level, left)) {
            let (stride, speed) = match self.footing {
                Some(_) => (self.metrics.max_stride(), self.velocity.length()),
                None => (0.4 * self.metrics.radius, self.velocity.length() + (gravity * self.metrics.radius).sqrt()),
            };
            let slice = left / (left * speed / stride).ceil().max(1.0);
            left -= slice;
            let origin = self.position;
            let reach = self.metrics.reach(speed * slice + stride);
            match self.footing {
                Some(footing) => {
                    with_facets(level, &body, origin, reach, |facets| self.walk(facets, footing, gravity, slice))
                }
                None => self.fly(level, reach, slice),
            }
            if !is_in_bounds(self.position) {
                (self.position, self.velocity) = (origin, Vec3::ZERO);
                return;
            }
        }
    }

    fn walk(&mut self, facets: &[Facet], footing: Footing, gravity: f32, seconds: f32) {
        let from = Footing { height: footing.height - self.position.y, ..footing };
        let velocity = self.velocity.xz();
        let stride = self.metrics.stride(facets, Vec3::ZERO, from, velocity * seconds, velocity);
        if stride.is_squeezed && self.squeeze_on(facets, gravity, seconds) {
            return;
        }
        self.footing = stride.footing.map(|footing| Footing { height: footing.height + self.position.y, ..footing });
        self.position += stride.feet;
        self.velocity = flat::at_height(stride.velocity, 0.0);
        self.has_glanced &= self.footing.is_some();
    }

    /// Takes a stride with only the capsule kept clear. Returns false, and stays, if that gets it nowhere either.
    fn squeeze_on(&mut self, facets: &[Facet], gravity: f32, seconds: f32) -> bool {
        /// A stride into the air must keep this share of its length, or it only bounces off a slope.
        const LEAST_GAIN: f32 = 0.5;
        let (body, stride) = (self.metrics, self.velocity * seconds);
        let gain = |flown: &Flown| flown.feet.dot(stride) / stride.length_squared();
        let flown = match body.scramble(facets, stride.xz(), self.velocity.xz(), gravity) {
            Some(held) => Some(held).filter(|held| gain(held) > 0.0),
            None => {
                Some(body.fly(facets, Vec3::ZERO, stride, self.velocity, gravity)).filter(|off| gain(off) > LEAST_GAIN)
            }
        };
        flown.filter(|flown| !body.is_sunk(facets, flown.feet)).map(|flown| self.adopt(&flown)).is_some()
    }

    /// The velocity after `seconds` of free fall, and the way travelled.
    fn ballistic(&self, gravity: f32, seconds: f32) -> (Vec3, Vec3) {
        let velocity = self.velocity.with_y((self.velocity.y - gravity * seconds).max(-TERMINAL_SPEED));
        (velocity, (self.velocity + velocity) * (0.5 * seconds))
    }

    /// Flies for `seconds` in one go, if nothing is near. Most of a flight is like that.
    fn cross_open_air(&mut self, level: &Level, seconds: f32) -> bool {
        /// In seconds. A longer flight bends too far from a line.
        const LONGEST: f32 = 0.04;
        let (velocity, travel) = self.ballistic(level.gravity(), seconds);
        let end = self.position + travel;
        let is_open = seconds <= LONGEST && is_in_bounds(end) && self.metrics.is_open_air(level, self.position, end);
        if is_open {
            (self.position, self.velocity) = (end, velocity);
        }
        is_open
    }

    fn fly(&mut self, level: &Level, reach: Bounds, seconds: f32) {
        let (body, origin, gravity) = (self.metrics, self.position, level.gravity());
        let (velocity, travel) = self.ballistic(gravity, seconds);
        with_facets(level, &body, origin, reach, |facets| {
            if self.is_wedged
                && let Some(held) = body.scramble(facets, travel.xz(), velocity.xz(), gravity)
            {
                // Rounding must not make a body at rest creep.
                let is_at_rest = held.is_wedged && travel.xz() == Vec2::ZERO && held.feet.length() < 2.0 * SLOP;
                return self.adopt(&Flown { feet: if is_at_rest { Vec3::ZERO } else { held.feet }, ..held });
            }
            let flown = body.fly(facets, Vec3::ZERO, travel, velocity, gravity);
            self.adopt(&flown);
            if let Some(height) = (travel.y < 0.0).then(|| body.skimmed_ground(facets, flown.feet)).flatten() {
                self.skimmed = self.skimmed.max(height + origin.y);
            }
        });
    }

    /// Takes the outcome of a move that started where it is.
    fn adopt(&mut self, flown: &Flown) {
        let origin = self.position;
        (self.position, self.velocity, self.footing) = (origin + flown.feet, flown.velocity, None);
        self.is_wedged = flown.is_wedged;
        self.has_jumped &= !flown.is_wedged;
        self.boost = if flown.is_wedged { Vec2::ZERO } else { self.boost };
        match flown.landing {
            Some(footing) => self.land(self.position, Footing { height: footing.height + origin.y, ..footing }),
            None => self.has_glanced |= flown.touched,
        }
    }
}
