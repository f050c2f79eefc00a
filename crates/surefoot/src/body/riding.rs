//! What platforms and doors do to a body: they carry it, shove it, and may leave it no room.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::nearby::{Facet, with_facets, with_floors};
use super::stance::Footing;
use super::{Metrics, Mover};
use crate::error::is_near_bounds;
use crate::geometry::{Bounds, Capsule, flat};
use crate::level::{Frame, Level, MachineId, Part, Placement};
use crate::store::record;

/// In metres. A platform that is less far above the ground that it lies in is part of that ground.
const FLUSH: f32 = 0.002;
/// In radii. A body that something reaches further into, wherever it is pushed, is crushed.
const CRUSHED: f32 = 0.05;
/// A crushed body is put at most this many metres past the crusher, where that does not come within this many seconds.
const RESCUE_RANGE: f32 = 4.0;
const RESCUE_TIME: f32 = 0.5;

/// The machine that a body stands on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Support {
    pub machine: MachineId,
    /// The feet in the machine's coordinates. They are carried from these, so that rounding does not add up.
    pub local: Vec3,
    /// The machine's, when they were last carried.
    placement: Placement,
}

record!(Support { 1 => machine, 2 => local, 3 => placement } if |support| is_near_bounds(support.local));

/// What machines have done to a body in one slice.
#[derive(Default)]
pub(crate) struct Ridden {
    /// In degrees.
    pub turn: f32,
    pub is_shoved: bool,
    pub crusher: Option<MachineId>,
}

impl Mover {
    /// The platform or the door that it stands on.
    pub fn platform(&self) -> Option<MachineId> {
        self.support.map(|support| support.machine)
    }

    /// In the coordinates of what it stands on.
    pub(crate) fn local_position(&self) -> Vec3 {
        self.support.map_or(self.position, |support| support.local)
    }

    /// Along the ground, of what it stands on.
    pub(crate) fn support_velocity(&self, level: &Level) -> Vec2 {
        let part = self.platform().and_then(|id| level.parts.get(id));
        part.map_or(Vec2::ZERO, |part| part.velocity_at(self.position))
    }

    /// Follows the machines, which have just moved.
    pub(crate) fn ride(&mut self, level: &Level) -> Ridden {
        let mut ridden = Ridden::default();
        let mut carrier = None;
        if let Some(support) = self.support {
            match level.parts.get(support.machine) {
                Some(part) if part.frame.placement() == support.placement => {}
                Some(part) => (ridden.turn, carrier) = (self.go_with(support, part.frame), Some(part)),
                None => self.release(level),
            }
        }
        let (reach, capsule) = (self.reach(0.0), self.metrics.capsule(self.position, 0.0));
        let is_moving_by = |part: &Part| part.is_moving() && part.bounds.overlaps(&reach);
        if self.carried.is_some() || (carrier.is_none() && !level.parts.any_near(&reach, is_moving_by)) {
            return ridden;
        }
        let pusher = level.parts.find_near(&reach, |part| is_moving_by(part) && part.meets(part.frame, capsule));
        if let Some(part) = pusher.or(carrier) {
            let before = self.position;
            if !self.make_room(level) {
                ridden.crusher = self.escape(level, part).then_some(part.id);
            }
            ridden.is_shoved = self.position != before;
        }
        if self.footing.is_some() && (carrier.is_none() || ridden.is_shoved || self.is_by_other_ground(level)) {
            self.stand_again(level);
        }
        self.find_support(level);
        ridden
    }

    /// Gives the degrees by which it was turned.
    fn go_with(&mut self, support: Support, frame: Frame) -> f32 {
        let (position, turn) = (frame.to_world(support.local), flat::wrapped(frame.yaw - support.placement.yaw));
        let turning = if turn == 0.0 { Frame::GROUND } else { Frame::new(Vec3::ZERO, turn) };
        self.footing = self.footing.map(|footing| Footing {
            height: footing.height + position.y - self.position.y,
            gradient: turning.direction_to_world(footing.gradient),
        });
        (self.position, self.velocity) = (position, turning.to_world(self.velocity));
        self.support = Some(Support { placement: frame.placement(), ..support });
        turn
    }

    /// Whether anything but its platform may come under its feet.
    fn is_by_other_ground(&self, level: &Level) -> bool {
        let soles = self.soles();
        level.solid_index().any_surface_in(&soles, |_| true)
            || level.parts.any_near(&soles, |part| Some(part.id) != self.platform() && part.bounds.overlaps(&soles))
    }

    /// Holds all that it may stand on.
    fn soles(&self) -> Bounds {
        let body = &self.metrics;
        let rise = body.step + body.max_grade.min(2.0) * body.foot_radius;
        Bounds::around([self.position]).grown(Vec3::new(body.foot_radius, rise, body.foot_radius))
    }

    fn stand_again(&mut self, level: &Level) {
        match self.metrics.stand(level, self.position, self.position.y) {
            Some((feet, footing)) if self.position.y - feet <= self.metrics.step => {
                self.land(self.position.with_y(feet), footing);
            }
            _ => self.footing = None,
        }
    }

    /// Pushes it out of all that reaches into it. Returns false if there is no room for that.
    fn make_room(&mut self, level: &Level) -> bool {
        const MAX_PUSHES: usize = 8;
        /// A body on the ground is pushed along that by what is at least this upright, as the sine of its slope.
        const UPRIGHT: f32 = 0.3;
        let (body, is_grounded) = (self.metrics, self.footing.is_some());
        let (shift, fits) = with_facets(level, &body, self.position, body.reach(body.radius), |facets| {
            let mut feet = Vec3::ZERO;
            for _ in 0..MAX_PUSHES {
                let Some((normal, depth)) = body.deepest_contact(facets, feet) else { return (feet, true) };
                let sideways = normal.with_y(0.0);
                feet += match is_grounded {
                    true if sideways.length() > UPRIGHT => sideways * depth / sideways.length_squared(),
                    true if normal.y < 0.0 => break,
                    _ => normal * depth,
                };
            }
            (feet, body.deepest_contact(facets, feet).is_none_or(|(_, depth)| depth < CRUSHED * body.radius))
        });
        let fits = fits && shift.length() <= body.radius && !body.is_in_machine(level, self.position + shift);
        if fits {
            let away = shift.normalize_or_zero();
            self.velocity -= away * self.velocity.dot(away).min(0.0);
            self.position += shift;
        }
        fits
    }

    /// Puts it on the nearest free ground. Returns false if there is none.
    fn escape(&mut self, level: &Level, crusher: &Part) -> bool {
        let (body, range) = (self.metrics, (crusher.bounds.max - crusher.bounds.min).xz().length() + RESCUE_RANGE);
        let is_safe = |feet: Vec3| {
            let column = Capsule { end: feet + Vec3::Y * body.height, ..body.capsule(feet, body.radius / 4.0) };
            [0.0, RESCUE_TIME].into_iter().all(|seconds| !crusher.meets(crusher.frame_in(seconds), column))
        };
        body.free_ground(level, self.position, range, is_safe)
            .map(|feet| *self = Self::placed(level, body, feet))
            .is_some()
    }

    /// Notes what it stands on, after it has moved. Its velocity is told from that, so it changes with it.
    pub(crate) fn find_support(&mut self, level: &Level) {
        let (old, old_velocity) = (self.support, self.support_velocity(level));
        let holder = self.holder(level);
        self.support = holder.map(|part| {
            let is_unmoved =
                |old: &Support| old.machine == part.id && part.frame.to_world(old.local).xz() == self.position.xz();
            let local = old.filter(is_unmoved).map_or_else(|| part.frame.to_local(self.position), |old| old.local);
            Support { machine: part.id, local, placement: part.frame.placement() }
        });
        if old.map(|old| old.machine) != self.platform() {
            self.velocity += flat::at_height(old_velocity - self.support_velocity(level), 0.0);
            self.boost = if self.footing.is_some() { Vec2::ZERO } else { self.boost + old_velocity };
        }
    }

    /// The machine under its centre, or else under its soles, unless the ground is as high.
    fn holder<'a>(&self, level: &'a Level) -> Option<&'a Part> {
        let soles = self.soles();
        if self.footing.is_none() || !level.parts.has_solid_in(&soles) {
            return None;
        }
        for foot_radius in [0.0, self.metrics.foot_radius] {
            let body = Metrics { foot_radius, ..self.metrics };
            let is_near = |footing: Footing| footing.height.abs() <= soles.max.y - self.position.y;
            let height = |facets: &[Facet]| body.highest_footing(facets, Vec2::ZERO, is_near).map(|found| found.height);
            let ground = with_floors(
                |visit| level.solid_index().surfaces_in(&soles, |surface| visit(&surface.triangle)),
                self.position,
                height,
            );
            let mut highest = (ground.map(|ground| ground + FLUSH), None);
            level.parts.near(&soles, |part| {
                let own = with_floors(
                    |visit| part.surfaces_in(&soles, |surface| visit(&surface.triangle)),
                    self.position,
                    height,
                );
                // Over a crack it stays with what it was on.
                let is_kept = foot_radius > 0.0 && self.platform() == Some(part.id);
                let own = own.map(|own| if is_kept { own + 2.0 * FLUSH } else { own });
                highest = if own > highest.0 { (own, Some(part)) } else { highest };
            });
            if highest.0.is_some() {
                return highest.1;
            }
        }
        None
    }
}

impl Metrics {
    /// The part of a body at `feet` that has to stay clear, wider by `margin`.
    pub fn capsule(&self, feet: Vec3, margin: f32) -> Capsule {
        Capsule { start: feet + Vec3::Y * self.hip, end: feet + Vec3::Y * self.head, radius: self.radius + margin }
    }

    pub(super) fn is_in_machine(&self, level: &Level, feet: Vec3) -> bool {
        let core = self.capsule(feet, -self.radius / 2.0);
        level.parts.any_near(&core.bounds(), |part| part.meets(part.frame, core))
    }
}
