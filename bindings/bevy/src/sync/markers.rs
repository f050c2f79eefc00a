use bevy_ecs::prelude::*;
use surefoot::AgentId;

use super::Refusals;
use super::agents::JustSpawned;
use crate::placement::Placements;
use crate::registry::{Kind, Record, Serial};
use crate::{NavMarker, Surefoot};

/// One that is refused is reported once, and tried again when it has moved.
pub(super) fn sync(
    mut surefoot: ResMut<Surefoot>,
    markers: Query<(Entity, &Serial, &NavMarker)>,
    placements: Placements,
    mut commands: Commands,
    mut refusals: Refusals,
) {
    let Surefoot { world, registry } = &mut *surefoot;
    for (id, entity) in registry[Kind::Marker].remove_if(|entity, _| !markers.contains(entity)) {
        refusals.report(entity, world.remove_marker(AgentId::from_bits(id)));
    }
    for (entity, _, marker) in markers.iter().sort_unstable::<&Serial>() {
        let (placement, old) = (placements.of(entity), registry[Kind::Marker].get(entity).copied());
        let mut id = old.and_then(|old| old.id).map(AgentId::from_bits);
        if old.is_none_or(|old| old.placement != placement) {
            if let Some(id) = id {
                refusals.report(entity, world.move_marker(id, placement.position()));
            } else {
                id = refusals.report(entity, world.add_marker(placement.position()));
                commands.entity(entity).insert(JustSpawned);
            }
            registry[Kind::Marker].insert(entity, Record { id: id.map(AgentId::to_bits), placement, revision: 0 });
        }
        if let Some(id) = id.filter(|&id| world.team(id) != Ok(marker.team)) {
            refusals.report(entity, world.set_team(id, marker.team));
        }
    }
}
