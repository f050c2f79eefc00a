//! A machine with all that follows from it, and does not change while it runs.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::track::Track;
use super::{Block, Frame, Machine, Operation, Platform};
use crate::error::{Refusal, Result};
use crate::geometry::{Bounds, flat};
use crate::level::{Level, PlacedSolid, Solid, identity};
use crate::store::{Read, Reader, Shared, Stored, Writer};

/// A leg of a track that rises is swept in this many parts at most, each about this many metres high.
const MAX_PARTS: f32 = 16.0;
const PART_RISE: f32 = 1.0;

#[derive(Debug)]
pub(crate) struct Installed {
    pub machine: Machine,
    /// Its solid, at the origin.
    pub(super) shape: Option<PlacedSolid>,
    pub(super) track: Track,
    /// Where it starts, but for its phase.
    pub home: Frame,
    /// Round its solid or its box, in its own coordinates.
    pub extent: Bounds,
    /// These hold all that a platform passes through.
    pub sweep: Vec<Block>,
    /// Holds all that it ever fills, unless the host moves it.
    pub range: Bounds,
    pub digest: u64,
}

impl Shared for Installed {}

impl Stored for Installed {
    fn write(&self, writer: &mut Writer) {
        writer.put(&self.machine);
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        let machine: Machine = reader.take()?;
        machine.solid().map_or(Ok(()), |solid| solid.count_as_built(reader))?;
        Self::new(machine).map_err(|_| Refusal::Damaged)
    }
}

impl Machine {
    fn solid(&self) -> Option<&Solid> {
        match self {
            Self::Platform(platform) => Some(&platform.solid),
            Self::Door(door) => Some(&door.solid),
            Self::Pad(_) | Self::Teleporter(_) => None,
        }
    }
}

impl Installed {
    pub(super) fn new(machine: Machine) -> Result<Self> {
        let (placement, size) = match &machine {
            Machine::Platform(platform) => platform.check().map(|()| (platform.solid.placement, Vec3::ZERO)),
            Machine::Door(door) => door.check().map(|()| (door.solid.placement, Vec3::ZERO)),
            Machine::Pad(pad) => pad.check().map(|()| (pad.placement, pad.size)),
            Machine::Teleporter(teleporter) => teleporter.check().map(|()| (teleporter.placement, teleporter.size)),
        }?;
        placement.check()?;
        let at_origin = |solid: &Solid| PlacedSolid::new(solid.clone().at(Vec3::ZERO).turned(0.0));
        let shape = machine.solid().map(at_origin).transpose()?;
        let filled = shape.as_ref().map(|shape| shape.tree.bounds()).filter(|bounds| !bounds.is_empty());
        let extent = filled.unwrap_or(Bounds { min: size / -2.0, max: size / 2.0 });
        let (mut home, mut track, mut sweep) = (Frame::from(placement), Track::default(), Vec::new());
        if let Machine::Platform(platform) = &machine {
            track = Track::new(platform);
            home = if platform.operation == Operation::Host { home } else { home.at(platform.stops[0]) };
            sweep = sweep_of(platform, &extent, home);
        }
        let slide = if let Machine::Door(door) = &machine { door.slide } else { Vec3::ZERO };
        let ends = [home, home.at(home.position + slide)].map(|frame| frame.bounds_to_world(&extent));
        let range = sweep.iter().map(Block::bounds).chain(ends).fold(Bounds::EMPTY, Bounds::union);
        Ok(Self { digest: identity::machine(&machine), machine, shape, track, home, extent, sweep, range })
    }

    pub fn platform(&self) -> Option<&Platform> {
        if let Machine::Platform(platform) = &self.machine { Some(platform) } else { None }
    }

    pub fn is_operated_by(&self, operation: Operation) -> bool {
        self.platform().is_some_and(|platform| platform.operation == operation)
    }

    /// Its box where it starts.
    pub fn block(&self) -> Block {
        Block::of(&self.extent, self.home)
    }

    /// A level that holds nothing but its solid, in its own coordinates.
    pub fn as_level(&self, gravity: f32) -> Result<Level> {
        let mut level = Level { gravity, auto_links: false, ..Level::default() };
        self.shape.iter().try_for_each(|shape| level.add_solid(shape.solid.clone()).map(drop)).map(|()| level)
    }

    /// Where it is at the time `clock`: at `stop`, or else by its timetable.
    pub fn frame_at(&self, stop: Option<usize>, clock: f64) -> Frame {
        let Some(platform) = self.platform() else { return self.home };
        let position = match stop.and_then(|stop| platform.stops.get(stop)) {
            Some(&position) => position,
            None if platform.operation == Operation::Timetable => self.track.point_at(platform, clock),
            None => self.home.position,
        };
        self.turned_at(position, clock)
    }

    pub(super) fn turned_at(&self, position: Vec3, clock: f64) -> Frame {
        match self.spin() {
            0.0 => self.home.at(position),
            spin => Frame::new(position, (f64::from(self.home.yaw) + f64::from(spin) * clock).rem_euclid(360.0) as f32),
        }
    }

    /// In degrees a second.
    pub(super) fn spin(&self) -> f32 {
        self.platform().filter(|platform| platform.operation != Operation::Host).map_or(0.0, |platform| platform.spin)
    }

    /// The most that any point of a platform moves in a second, by its own operation.
    pub fn top_speed(&self) -> f32 {
        let speed = self.platform().filter(|_| self.track.length() > 0.0).map_or(0.0, |platform| platform.speed);
        speed + self.spin().abs().to_radians() * self.radius()
    }

    /// Of the circle that it turns within.
    pub(super) fn radius(&self) -> f32 {
        radius_of(&self.extent)
    }

    /// The seconds after which its timetable repeats, and its spin.
    pub fn periods(&self) -> impl Iterator<Item = f64> {
        let round = self.track.period().filter(|_| self.is_operated_by(Operation::Timetable));
        round.into_iter().chain((self.spin() != 0.0).then(|| 360.0 / f64::from(self.spin().abs())))
    }

    /// The times in its first round at which it is half way through the wait at a stop.
    pub fn resting_times(&self) -> impl Iterator<Item = f64> {
        let timetabled = self.platform().filter(|platform| platform.operation == Operation::Timetable);
        timetabled.into_iter().flat_map(|platform| {
            self.track.stops.iter().map(|stop| stop.arrival + f64::from(platform.wait / 2.0 - platform.phase))
        })
    }

    /// Seconds from one stop to another. With no `from`, it is what a call takes on average.
    pub fn travel_time(&self, from: Option<usize>, to: usize) -> f32 {
        let along = |stop: usize| self.track.stops.get(stop).map_or(0.0, |stop| stop.along);
        let metres = from.map_or(self.track.length() / 2.0, |from| (along(to) - along(from)).abs());
        self.platform().filter(|_| metres > 0.0).map_or(0.0, |platform| metres / platform.speed + platform.wait)
    }
}

fn radius_of(extent: &Bounds) -> f32 {
    extent.min.xz().abs().max(extent.max.xz().abs()).length()
}

fn sweep_of(platform: &Platform, extent: &Bounds, home: Frame) -> Vec<Block> {
    let (stops, radius) = (&platform.stops, radius_of(extent));
    let square =
        |half: Vec2| Bounds { min: flat::at_height(-half, extent.min.y), max: flat::at_height(half, extent.max.y) };
    let closing = stops.last().zip(stops.first()).filter(|_| platform.is_loop);
    let mut blocks = Vec::new();
    for (&from, &to) in stops.iter().zip(stops.iter().skip(1)).chain(closing) {
        let heading = (to - from).xz().try_normalize();
        let frame = Frame::new(from, heading.map_or(home.yaw, flat::yaw_of));
        let shape = match platform.spin {
            0.0 => Frame::new(Vec3::ZERO, home.yaw - frame.yaw).bounds_to_world(extent),
            _ => square(Vec2::splat(radius)),
        };
        let parts = heading.map_or(1.0, |_| ((to.y - from.y).abs() / PART_RISE).ceil().clamp(1.0, MAX_PARTS));
        let stride = frame.to_local(to) / parts;
        let part = Bounds { min: shape.min + stride.min(Vec3::ZERO), max: shape.max + stride.max(Vec3::ZERO) };
        blocks.extend((0..parts as u32).map(|index| Block::of(&part, frame.at(from.lerp(to, index as f32 / parts)))));
    }
    if platform.spin != 0.0 && stops.len() == 1 {
        /// Four bars that are this much narrower than long make an octagon.
        const OCTAGON: f32 = 0.4143;
        let bar = square(Vec2::new(OCTAGON * radius, radius));
        blocks.extend([0.0, 45.0, 90.0, 135.0].map(|yaw| Block::of(&bar, Frame::new(stops[0], yaw))));
    }
    blocks
}
