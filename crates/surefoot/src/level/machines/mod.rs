//! Platforms, doors, pads and teleporters: what they are, and where they are now.

mod block;
mod door;
mod frame;
mod installed;
mod lift;
mod part;
mod parts;
mod platform;
mod track;
mod triggers;
mod zones;

use std::sync::Arc;

pub(crate) use block::Block;
pub use door::Door;
pub(crate) use frame::Frame;
use glam::Vec3;
pub(crate) use installed::Installed;
pub(crate) use part::Part;
pub(crate) use parts::Parts;
pub(super) use parts::SavedParts;
pub use platform::{Operation, Platform};
pub use triggers::{Pad, Teleporter};
pub(crate) use zones::{ZONE_NAMES, is_swept, key_area, key_of};

use super::{Chunks, Level, MachineId, Placement};
use crate::error::{Error, MAX_STEP, Result, check_count, check_range, invalid};
use crate::geometry::Bounds;
use crate::store::stored;

/// The most machines in a level.
pub const MAX_MACHINES: usize = 10_000;
const STALE: Error = Error::StaleId("machine");

/// Something that moves, or moves bodies. Agents plan with it, and no motion of it takes a rebake.
#[derive(Debug, Clone)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is its type")]
pub enum Machine {
    Platform(Platform),
    Door(Door),
    Pad(Pad),
    Teleporter(Teleporter),
}

stored!(enum Machine { 0 => Platform(platform), 1 => Door(door), 2 => Pad(pad), 3 => Teleporter(teleporter) });

macro_rules! into_machine {
    ($($kind:ident),+) => {$(
        impl From<$kind> for Machine {
            fn from(machine: $kind) -> Self {
                Self::$kind(machine)
            }
        }
    )+};
}

into_machine!(Platform, Door, Pad, Teleporter);

impl Level {
    /// Adds a platform, a door, a pad or a teleporter. [`NavMesh::flaws`](crate::NavMesh::flaws) tells if it is of no
    /// use to a body.
    pub fn add_machine(&mut self, machine: impl Into<Machine>) -> Result<MachineId> {
        check_count("machines in a level", self.parts.iter().count() + 1, MAX_MACHINES)?;
        let installed = Arc::new(Installed::new(machine.into())?);
        let id = self.machines.insert(Arc::clone(&installed));
        self.parts.insert(id, installed);
        Ok(id)
    }

    /// Takes a machine out, and gives it back. Whoever rides it falls.
    pub fn remove_machine(&mut self, id: MachineId) -> Result<Machine> {
        let installed = self.machines.remove(id).ok_or(STALE)?;
        self.parts.remove(id);
        Ok(installed.machine.clone())
    }

    /// Each machine as it was added.
    pub fn machines(&self) -> impl Iterator<Item = (MachineId, &Machine)> {
        self.machines.iter().map(|(id, installed)| (id, &installed.machine))
    }

    /// The position and the yaw that a machine has now.
    pub fn machine_placement(&self, id: MachineId) -> Result<(Vec3, f32)> {
        self.parts.get(id).map(|part| (part.frame.position, part.frame.yaw)).ok_or(STALE)
    }

    /// Moves the machines on by `seconds`. A [`World`](crate::World) does this by itself; with a
    /// [`Mover`](crate::Mover) alone, call it before each step of that.
    pub fn step_machines(&mut self, seconds: f32) -> Result<()> {
        check_range("the time step", seconds, 0.0, MAX_STEP)?;
        if seconds > 0.0 {
            self.parts.begin_step(seconds);
            self.parts.advance(seconds);
        }
        Ok(())
    }

    /// Says where a platform that [the host moves](Operation::Host) is at the end of the next step.
    pub fn move_platform(&mut self, id: MachineId, position: Vec3, yaw: f32) -> Result<()> {
        let target = Placement { position, yaw };
        target.check()?;
        self.work(id, "a platform that the host moves", |part| part.aim_at(target))
    }

    /// Calls a [called](Operation::Called) platform to the stop with this index. Agents call it by themselves.
    pub fn call_platform(&mut self, id: MachineId, stop: usize) -> Result<()> {
        self.work(id, "a called platform with such a stop", |part| part.call(stop))
    }

    /// Opens a door, or keeps it open, whatever its key. Agents open it by themselves.
    pub fn open_door(&mut self, id: MachineId) -> Result<()> {
        self.work(id, "a door", Part::open)
    }

    /// `command` returns false if the machine is not of the `kind` that it is for.
    fn work(&mut self, id: MachineId, kind: &str, command: impl FnOnce(&mut Part) -> bool) -> Result<()> {
        let part = self.parts.get_mut(id).ok_or(STALE)?;
        if command(part) { Ok(()) } else { Err(invalid("the machine", "of another kind", kind)) }
    }

    pub(crate) fn has_machines(&self) -> bool {
        self.machines.values().next().is_some()
    }

    /// Only what a mover needs, with these machines alone, to try out what will happen.
    pub(crate) fn preview(&self, parts: Parts) -> Self {
        self.solid_index();
        let (solid_index, waters) = (self.solid_index.clone(), self.waters.clone());
        let chunks = Chunks { waters: self.chunks.waters.clone(), ..Chunks::default() };
        Self { gravity: self.gravity, solid_index, waters, chunks, parts, ..Self::default() }
    }

    /// The height of the lowest surface, moving or not. It is infinite if there is none.
    pub(crate) fn bottom(&self) -> f32 {
        let waters = self.all_waters().map(|water| water.bounds.min.y);
        waters.fold(self.solid_index().bottom().min(self.parts.bottom()), f32::min)
    }

    /// Whether any surface that can be seen, moving or not, crosses the line.
    pub(crate) fn hides(&self, from: Vec3, to: Vec3) -> bool {
        let mut is_hidden = self.solid_index().hides(from, to);
        if !is_hidden && !self.parts.is_empty() {
            self.parts.surfaces_in(&Bounds::around([from, to]), |_, surface| {
                is_hidden |= surface.triangle.ray_share(from, to - from).is_some();
            });
        }
        is_hidden
    }
}
