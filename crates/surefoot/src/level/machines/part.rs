//! One machine as it runs.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::door::Opening;
use super::lift::Lift;
use super::{Frame, Installed, Machine, Operation};
use crate::error::is_near_bounds;
use crate::geometry::{Bounds, Capsule, flat};
use crate::level::{MachineId, Placement, Surface};
use crate::store::{record, stored};

#[derive(Debug, Clone)]
enum Working {
    /// Its place follows from the time.
    Regular,
    Called(Lift),
    Door(Opening),
    /// With where it is to be, and in how many seconds.
    Hosted(Placement, f32),
    /// For the bake: it stays at the stop with this index.
    Docked(usize),
}

stored!(enum Working {
    0 => Regular, 1 => Called(lift), 2 => Door(opening), 3 => Hosted(target, left), 4 => Docked(stop)
});

/// All of a [`Part`] that does not follow from its machine.
#[derive(Debug, Clone)]
pub(super) struct SavedPart {
    pub id: MachineId,
    working: Working,
    placement: Placement,
    velocity: Vec3,
    spin: f32,
}

record!(SavedPart {
    1 => id, 2 => working, 3 => placement, 4 => velocity, 5 => spin
} if |part| is_near_bounds(part.placement.position) && part.velocity.extend(part.spin + part.placement.yaw).is_finite());

#[derive(Debug, Clone)]
pub(crate) struct Part {
    pub id: MachineId,
    pub installed: Arc<Installed>,
    pub frame: Frame,
    /// Round its solid or its box.
    pub bounds: Bounds,
    /// The time that it is at.
    clock: f64,
    /// In the last slice: of its origin, and in degrees a second.
    velocity: Vec3,
    spin: f32,
    working: Working,
}

impl Part {
    /// As it starts.
    pub fn new(id: MachineId, installed: Arc<Installed>, clock: f64) -> Self {
        let working = match &installed.machine {
            Machine::Platform(platform) if platform.operation == Operation::Called => Working::Called(Lift::at(0.0)),
            Machine::Platform(platform) if platform.operation == Operation::Host => {
                Working::Hosted(installed.home.placement(), 0.0)
            }
            Machine::Door(_) => Working::Door(Opening::default()),
            _ => Working::Regular,
        };
        Self::with(id, installed.frame_at(None, clock), installed, clock, working)
    }

    /// One that stays at a stop.
    pub fn docked(id: MachineId, installed: Arc<Installed>, stop: usize, clock: f64) -> Self {
        Self::with(id, installed.frame_at(Some(stop), clock), installed, clock, Working::Docked(stop))
    }

    fn with(id: MachineId, frame: Frame, installed: Arc<Installed>, clock: f64, working: Working) -> Self {
        let bounds = frame.bounds_to_world(&installed.extent);
        Self { id, installed, frame, bounds, clock, velocity: Vec3::ZERO, spin: 0.0, working }
    }

    pub(super) fn saved(&self) -> SavedPart {
        let Self { id, velocity, spin, .. } = *self;
        SavedPart { id, working: self.working.clone(), placement: self.frame.placement(), velocity, spin }
    }

    /// `None` if `saved` is not of such a machine.
    pub(super) fn restored(saved: SavedPart, installed: Arc<Installed>, clock: f64) -> Option<Self> {
        let SavedPart { id, working, placement, velocity, spin } = saved;
        let fits = match &working {
            Working::Called(lift) => lift.fits(&installed.track),
            Working::Hosted(target, _) => target.check().is_ok(),
            _ => true,
        };
        let kind = std::mem::discriminant(&Self::new(id, Arc::clone(&installed), clock).working);
        (fits && kind == std::mem::discriminant(&working)).then(|| Self {
            velocity,
            spin,
            ..Self::with(id, placement.into(), installed, clock, working)
        })
    }

    /// The stop that it is [`docked`](Self::docked) at.
    pub fn stop(&self) -> Option<usize> {
        if let Working::Docked(stop) = self.working { Some(stop) } else { None }
    }

    pub fn is_moving(&self) -> bool {
        self.velocity != Vec3::ZERO || self.spin != 0.0
    }

    /// The most that any point of it may move in a second.
    pub fn top_speed(&self) -> f32 {
        let present = self.velocity.length() + self.spin.abs().to_radians() * self.installed.radius();
        present.max(self.installed.top_speed())
    }

    /// Along the ground, of the point of it that is at `point` now.
    pub fn velocity_at(&self, point: Vec3) -> Vec2 {
        /// In m/s. A host that puts its platform somewhere else must not hurl those who get off.
        const FASTEST: f32 = 1000.0;
        let velocity = self.velocity.xz() - (point - self.frame.position).xz().perp() * self.spin.to_radians();
        velocity.clamp_length_max(FASTEST)
    }

    /// Where it will be. One that the host moves is taken to go on as it does.
    pub fn frame_in(&self, seconds: f32) -> Frame {
        let (installed, clock) = (&*self.installed, self.clock + f64::from(seconds));
        match (&self.working, &installed.machine) {
            (Working::Called(lift), Machine::Platform(platform)) => {
                installed.turned_at(installed.track.point(lift.along_in(platform, &installed.track, seconds)), clock)
            }
            (Working::Door(opening), Machine::Door(door)) => {
                let shut = installed.home.position;
                installed.home.at(shut.move_towards(shut + door.slide, opening.metres_in(door, seconds)))
            }
            (Working::Hosted(..), _) => {
                Frame::new(self.frame.position + self.velocity * seconds, self.frame.yaw + self.spin * seconds)
            }
            _ => installed.frame_at(self.stop(), clock),
        }
    }

    /// A copy that has gone on by `seconds`, or back, and that the host has no say over.
    pub fn forecast(&self, seconds: f32) -> Self {
        let mut part = self.clone();
        if let Working::Hosted(_, left) = &mut part.working {
            *left = f32::INFINITY;
        }
        if seconds != 0.0 {
            part.advance(seconds);
        }
        part
    }

    /// One that the host moves gets to its target in this many seconds.
    pub(super) fn begin_step(&mut self, seconds: f32) {
        if let Working::Hosted(target, left) = &mut self.working {
            *left = seconds;
            let target = *target;
            self.note_motion(target, seconds);
        }
    }

    fn note_motion(&mut self, to: Placement, seconds: f32) {
        /// In seconds. In the shortest of steps a motion would be infinitely fast.
        const SHORTEST: f32 = 1e-6;
        let seconds = seconds.abs().max(SHORTEST).copysign(seconds);
        self.velocity = (to.position - self.frame.position) / seconds;
        self.spin = flat::wrapped(to.yaw - self.frame.yaw) / seconds;
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        /// The slices of a step may fall short of it by this share of one.
        const ROUNDING: f32 = 0.01;
        let mut frame = self.frame_in(seconds);
        match (&mut self.working, &self.installed.machine) {
            (Working::Called(lift), Machine::Platform(platform)) => {
                lift.advance(platform, &self.installed.track, seconds)
            }
            (Working::Door(opening), Machine::Door(door)) => opening.advance(door, seconds),
            (Working::Hosted(target, left), _) => {
                *left -= seconds;
                frame = if *left <= ROUNDING * seconds { (*target).into() } else { frame };
            }
            _ => {}
        }
        if !matches!(self.working, Working::Hosted(..)) {
            self.note_motion(frame.placement(), seconds);
        }
        self.clock += f64::from(seconds);
        (self.frame, self.bounds) = (frame, frame.bounds_to_world(&self.installed.extent));
    }

    /// Like the next two, it returns false if the machine takes no such command.
    pub(super) fn aim_at(&mut self, placement: Placement) -> bool {
        let Working::Hosted(target, _) = &mut self.working else { return false };
        *target = placement;
        true
    }

    pub fn call(&mut self, stop: usize) -> bool {
        let track = &self.installed.track;
        let (Working::Called(lift), true) = (&mut self.working, stop < track.stops.len()) else { return false };
        lift.call(stop, track);
        true
    }

    pub fn open(&mut self) -> bool {
        let (Working::Door(opening), Machine::Door(door)) = (&mut self.working, &self.installed.machine) else {
            return false;
        };
        opening.open(door);
        true
    }

    /// Keeps a called platform at `stop` a little longer, if it is there.
    pub fn hold(&mut self, stop: usize) {
        let track = &self.installed.track;
        if let (Working::Called(lift), Some(platform)) = (&mut self.working, self.installed.platform())
            && stop < track.stops.len()
        {
            lift.hold(stop, platform, track);
        }
    }

    /// Sends a called platform on to the stop after the one that it is at, or from the last to the first.
    pub fn call_onward(&mut self) {
        if let Working::Called(lift) = &self.working {
            let onward = self.installed.track.stops.iter().position(|stop| stop.along > lift.along);
            self.call(onward.unwrap_or(0));
        }
    }

    /// Visits the surfaces of its solid whose boxes may touch `bounds`, in the level's coordinates.
    pub fn surfaces_in(&self, bounds: &Bounds, mut visit: impl FnMut(&Surface)) {
        if let Some(shape) = self.installed.shape.as_ref().filter(|_| self.bounds.overlaps(bounds)) {
            let local = self.frame.bounds_to_local(bounds);
            shape
                .tree
                .overlapping(&local, |index| visit(&shape.surfaces[index].moved(|point| self.frame.to_world(point))));
        }
    }

    /// Whether its solid, were it at `frame`, would reach into an upright `capsule` or hold it.
    pub fn meets(&self, frame: Frame, capsule: Capsule) -> bool {
        let local = Capsule { start: frame.to_local(capsule.start), end: frame.to_local(capsule.end), ..capsule };
        let Some(shape) = self.installed.shape.as_ref().filter(|_| self.installed.extent.overlaps(&local.bounds()))
        else {
            return false;
        };
        let is_near = |index: usize| {
            let (on_axis, touch) = shape.surfaces[index].triangle.nearest_to_segment(local.start, local.end);
            on_axis.distance_squared(touch) < local.radius * local.radius
        };
        shape.tree.any_overlapping(&local.bounds(), is_near) || shape.contains(local.start)
    }
}
