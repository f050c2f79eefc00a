//! What pads and teleporters do to a body that touches them.

use glam::{Vec3, Vec3Swizzles};

use super::nearby::with_facets;
use super::{Metrics, Mover};
use crate::geometry::{Bounds, flat};
use crate::level::{Level, Machine, MachineId, Part};

/// In metres: how far from a teleporter's exit a body may appear.
const EXIT_RANGE: f32 = 1.5;

fn is_trigger(machine: &Machine) -> bool {
    matches!(machine, Machine::Pad(_) | Machine::Teleporter(_))
}

impl Mover {
    /// Is thrown by a pad that it has come to touch, or has landed on, and tells which.
    pub(crate) fn meet_pad(&mut self, level: &Level) -> Option<MachineId> {
        let touched = self.metrics.trigger_at(level, self.position, |machine| matches!(machine, Machine::Pad(_)));
        let is_new = std::mem::replace(&mut self.pad, touched.map(|part| part.id)) != self.pad;
        let part = touched.filter(|_| (is_new || self.footing.is_some()) && self.carried.is_none())?;
        let Machine::Pad(pad) = &part.installed.machine else { return None };
        self.take_off(pad.velocity.y);
        (self.velocity, self.boost, self.support) = (pad.velocity, pad.velocity.xz(), None);
        self.skid = None;
        Some(part.id)
    }

    /// The pad or the teleporter that it touches.
    pub(crate) fn touched_trigger(&self, level: &Level) -> Option<MachineId> {
        self.metrics.trigger_at(level, self.position, is_trigger).map(|part| part.id)
    }

    /// The teleporter that it touches, and where that puts it: where there `is_room`, if anywhere is.
    pub(crate) fn teleporter(&self, level: &Level, is_room: impl Fn(Vec3) -> bool) -> Option<(MachineId, Vec3)> {
        let body = &self.metrics;
        let part = body.trigger_at(level, self.position, |machine| matches!(machine, Machine::Teleporter(_)))?;
        let Machine::Teleporter(teleporter) = &part.installed.machine else { return None };
        let exit = body.exit(level, teleporter.to, is_room).or_else(|| body.exit(level, teleporter.to, |_| true));
        exit.map(|exit| (part.id, exit))
    }
}

impl Metrics {
    fn trigger_at<'a>(&self, level: &'a Level, feet: Vec3, is_kind: fn(&Machine) -> bool) -> Option<&'a Part> {
        let around = Bounds::around([feet, feet + Vec3::Y * self.height]).grown(Vec3::splat(self.radius));
        level.parts.find_near(&around, |part| {
            is_kind(&part.installed.machine) && part.installed.block().touches(feet, self.radius, self.height)
        })
    }

    /// Where a body appears that is sent to `to`. That is as high above the ground as `to` is, and off all triggers.
    pub fn exit(&self, level: &Level, to: Vec3, is_room: impl Fn(Vec3) -> bool) -> Option<Vec3> {
        let wide = Self { radius: 1.25 * self.radius, ..*self };
        let ground = self.ground_under(level, to).map_or(to.y, |ground| ground.y);
        let lifted = |feet: Vec3| if to.y - ground > self.step { feet.with_y(to.y) } else { feet };
        let suits = |feet: Vec3| {
            (feet.y - ground).abs() <= 2.0 * self.step
                && wide.trigger_at(level, feet, is_trigger).is_none()
                && self.fits(level, lifted(feet))
                && is_room(lifted(feet))
        };
        let in_mid_air = || Some(to).filter(|&to| self.ground_under(level, to).is_none() && suits(to));
        let under_water = Some(to).filter(|&to| self.is_afloat(level, to) && self.fits(level, to) && is_room(to));
        under_water.or_else(|| self.free_ground(level, to, EXIT_RANGE, suits).map(lifted)).or_else(in_mid_air)
    }

    /// The nearest place within `range` of `center`, seen from above, where the body can stand and that `suits`.
    pub(super) fn free_ground(
        &self,
        level: &Level,
        center: Vec3,
        range: f32,
        suits: impl Fn(Vec3) -> bool,
    ) -> Option<Vec3> {
        /// Bounds the work. Each ring has this many more places than the one inside it.
        const MAX_RINGS: f32 = 24.0;
        const GROWTH: u32 = 6;
        let (rings, waist) = ((range / self.radius).ceil().min(MAX_RINGS), Vec3::Y * self.storey_gap());
        let is_walled_in = level.solid_index().is_inside_solid(center + waist);
        let ring = |ring: u32| {
            let (count, radius) = ((GROWTH * ring).max(1), range * ring as f32 / rings);
            (0..count).map(move |place| flat::heading(360.0 * place as f32 / count as f32) * radius)
        };
        let points = (0..=rings as u32).flat_map(ring).map(|offset| center + flat::at_height(offset, 0.0));
        let in_sight =
            points.filter(|&point| is_walled_in || !level.solid_index().is_blocked(center + waist, point + waist));
        in_sight.filter_map(|point| self.ground_under(level, point)).find(|&feet| self.fits(level, feet) && suits(feet))
    }

    /// Where a body that is let go at `point` stands, with ground under its very centre.
    fn ground_under(&self, level: &Level, point: Vec3) -> Option<Vec3> {
        let stand = |point: Vec3| Self { foot_radius: 0.0, ..*self }.stand(level, point, point.y);
        let lower = || stand(point.with_y(self.floor_under(level, point)?));
        stand(point).or_else(lower).map(|(feet, _)| point.with_y(feet))
    }

    /// Whether a body at `feet` is clear of the level and of its machines.
    pub fn fits(&self, level: &Level, feet: Vec3) -> bool {
        !level.solid_index().is_inside_solid(feet + Vec3::Y * self.storey_gap())
            && !self.is_in_machine(level, feet)
            && with_facets(level, self, feet, self.reach(0.0), |facets| self.overlap(facets) == 0.0)
    }
}
