//! Pads and teleporters. A body walks into one on purpose; the ground round it is forbidden to all other walks.

mod pad;
mod teleporter;

use glam::{Vec2, Vec3, Vec3Swizzles};
pub(crate) use pad::{Thrown, attach_pad};
pub(crate) use teleporter::attach_teleporter;

use crate::body::Mover;
use crate::geometry::flat;
use crate::level::{Block, Level, Machine, Part, Parts};
use crate::navmesh::{NavMesh, Spot};

/// In seconds. A body that has not got to the box by then never will.
const LONGEST_WALK: f32 = 4.0;

/// The level of `mesh` with its pads and teleporters at work.
pub(crate) fn with_triggers(mesh: &NavMesh) -> Level {
    let triggers =
        mesh.level.machines.iter().filter(|(_, it)| matches!(it.machine, Machine::Pad(_) | Machine::Teleporter(_)));
    mesh.level.preview(Parts::of(triggers.map(|(id, installed)| Part::new(id, installed.clone(), 0.0))))
}

/// The open ground beside each side of a box, each with the point in the box to walk toward.
fn approaches(mesh: &NavMesh, block: &Block) -> Vec<(Spot, Vec3)> {
    let (body, half) = (&mesh.metrics, block.size / 2.0);
    let mut found: Vec<(Spot, Vec3)> = Vec::new();
    for side in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
        let beside = block.frame.to_world(side * (half + 1.5 * body.radius) - Vec3::Y * half.y);
        let Some(spot) = mesh.nearest(beside, body.height + half.y, |_| true) else { continue };
        if found.iter().all(|known| known.0.position.distance(spot.position) > 2.0 * body.radius) {
            let entry = block.nearest_point(spot.position).move_towards(block.frame.position, body.radius);
            found.push((mesh.inset(spot.polygon, spot.position.xz()), entry));
        }
    }
    found
}

/// The velocity that takes a body into the box.
fn toward(entry: Vec3, mover: &Mover) -> Vec2 {
    (entry - mover.position).xz().normalize_or_zero() * mover.metrics.speed
}

fn advice(velocity: Vec2) -> crate::report::Advice {
    crate::report::Advice { velocity: flat::at_height(velocity, 0.0), cue: None }
}
