//! Snapshots: the library's own, with a manifest of which entity was which.

mod envelope;
mod format;
mod manifest;
mod rebuild;
mod version_1;
mod version_2;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use manifest::{Entry, Manifest};

use crate::registry::{LastSerial, Serial};
use crate::{Result, Surefoot, sync};

/// All that [`restore`] needs to go on from here, bit for bit. It first takes in what has changed since the last step.
///
/// Of the level and the navmeshes it holds only what has changed since the first [`NavBody`](crate::NavBody) was baked.
///
/// # Panics
///
/// Without the [`SurefootPlugin`](crate::SurefootPlugin).
pub fn snapshot(world: &mut World) -> Vec<u8> {
    sync::run(world);
    let entries = tracked(world).into_iter().map(|(serial, entity)| Entry::of(world, serial, entity)).collect();
    let last_serial = world.get_resource_or_init::<LastSerial>().0;
    let surefoot = world.resource::<Surefoot>();
    let manifest = Manifest { last_serial, last_revision: surefoot.registry.last_revision, entries };
    format::write(manifest, &surefoot.world.snapshot())
}

/// Puts the level, the bodies and the agents back as a [`snapshot`] found them, components and transforms included.
///
/// The app must have spawned the same level in the same order, in this run or another. An entity is recognised by its
/// place in that order, and by its `Name`. One that the snapshot does not know is despawned. One that is missing is
/// spawned with its `Name` and this crate's components, and is in the list that is returned: add its model and the
/// rest. A refusal changes nothing.
///
/// # Panics
///
/// Without the [`SurefootPlugin`](crate::SurefootPlugin).
pub fn restore(world: &mut World, snapshot: &[u8]) -> Result<Vec<Entity>> {
    let (manifest, library_snapshot) = format::read(snapshot)?;
    sync::run(world);
    world.resource_mut::<Surefoot>().world.restore(library_snapshot)?;
    let spawned = rebuild::entities(world, &manifest);
    sync::settle(world);
    Ok(spawned)
}

/// Every entity that has had one of this crate's components, with its serial, in that order.
fn tracked(world: &mut World) -> Vec<(u64, Entity)> {
    let mut query = world.query_filtered::<(&Serial, Entity), Allow<Disabled>>();
    let mut found: Vec<_> = query.iter(world).map(|(serial, entity)| (serial.0, entity)).collect();
    found.sort_unstable();
    found
}
