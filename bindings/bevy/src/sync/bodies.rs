use bevy_ecs::prelude::*;
use surefoot::NavMesh;

use super::{ChangeWindow, Refusals};
use crate::registry::{Kind, Record, Serial};
use crate::{NavBody, Surefoot};

/// Bakes the new and the changed. The library keeps the navmesh of one that is despawned, and its agents carry on.
pub(super) fn sync(
    mut surefoot: ResMut<Surefoot>,
    bodies: Query<(Entity, &Serial, Ref<NavBody>)>,
    changes: Res<ChangeWindow>,
    mut refusals: Refusals,
) {
    let Surefoot { world, registry } = &mut *surefoot;
    registry[Kind::Body].remove_if(|entity, _| !bodies.contains(entity));

    for (entity, _, wanted) in bodies.iter().sort_unstable::<&Serial>() {
        if registry[Kind::Body].get(entity).is_some() && !changes.contains(&wanted) {
            continue;
        }
        if let Ok(id) = registry.body(entity) {
            if world.navmesh(id).is_ok_and(|mesh| *mesh.body() != wanted.body) {
                refusals.report(entity, world.set_body(id, wanted.body.clone()));
            }
            continue;
        }
        let load = |bytes| refusals.report(entity, NavMesh::from_bytes(bytes, world.level(), &wanted.body));
        let id = match wanted.baked.as_deref().and_then(load) {
            Some(mesh) => Some(world.add_navmesh(mesh)),
            None => refusals.report(entity, world.add_body(wanted.body.clone())),
        };
        registry[Kind::Body].insert(entity, Record { id: id.map(|id| id.to_bits()), ..Record::default() });
    }
}
