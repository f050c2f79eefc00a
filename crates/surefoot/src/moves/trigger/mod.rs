//! Pads and teleporters. A body goes into one on purpose; the ground round it is forbidden to all other walks.

mod entrance;
mod pad;
mod teleporter;

use glam::{Vec2, Vec3};
pub(crate) use pad::{Thrown, attach_pad};
pub(crate) use teleporter::attach_teleporter;

use crate::body::{FIXED_SLICE, Motion, Mover};
use crate::geometry::{Bounds, flat};
use crate::level::{Level, Machine, Part, Parts};
use crate::moves::leap::Leaper;
use crate::navmesh::{NavMesh, Spot};
use crate::report::{Advice, Cue};

/// In seconds. A body that has not got to the box by then never will.
const LONGEST_WALK: f32 = 4.0;

/// The level of `mesh` with its pads and teleporters at work.
pub(crate) fn with_triggers(mesh: &NavMesh) -> Level {
    let triggers =
        mesh.level.machines.iter().filter(|(_, it)| matches!(it.machine, Machine::Pad(_) | Machine::Teleporter(_)));
    mesh.level.preview(Parts::of(triggers.map(|(id, installed)| Part::new(id, installed.clone(), 0.0))))
}

/// Holds all the ground from which a body may get into a box.
pub(crate) fn range_of_entrances(mesh: &NavMesh, block: Bounds) -> Bounds {
    let (body, leaper) = (&mesh.metrics, Leaper::new(mesh));
    let aside = Vec3::new(leaper.reach, 0.0, leaper.reach);
    Bounds {
        min: block.min - aside.with_y(body.height + leaper.jump_height),
        max: block.max + aside.with_y(body.max_drop),
    }
}

/// Where a body that a teleporter has put at `exit` comes to stand or to float, without steering.
fn landing_after(exit: Vec3, mesh: &NavMesh, level: &Level) -> Option<Spot> {
    /// In seconds.
    const LONGEST_FALL: f32 = 20.0;
    let (body, mut mover) = (&mesh.metrics, Mover::placed(level, mesh.metrics, exit));
    for _ in 0..(LONGEST_FALL / FIXED_SLICE) as u32 {
        if mover.basic_motion() == Motion::Ground {
            let is_safe = exit.y - mover.position.y <= body.max_drop.max(body.height);
            return mesh.locate(mover.ground_position()).filter(|_| is_safe);
        }
        mover.coast(level, FIXED_SLICE);
        mover.meet_pad(level);
    }
    None
}

fn advice(velocity: Vec2, cue: Option<Cue>) -> Advice {
    Advice { velocity: flat::at_height(velocity, 0.0), cue }
}
