use bevy_ecs::prelude::*;

use super::{ChangeWindow, Part, Refusals};
use crate::Surefoot;
use crate::placement::Placements;
use crate::registry::{Record, Serial};

/// Removes, moves and adds the parts of one kind. The level is not touched if none has changed.
pub(super) fn sync<P: Part>(
    mut surefoot: ResMut<Surefoot>,
    parts: Query<(Entity, &Serial, Ref<P>)>,
    placements: Placements,
    changes: Res<ChangeWindow>,
    mut refusals: Refusals,
) {
    let Surefoot { world, registry } = &mut *surefoot;
    for (id, entity) in registry[P::KIND].remove_if(|entity, _| !parts.contains(entity)) {
        refusals.report(entity, P::remove(world.level_mut(), id));
    }

    let is_stale = |(entity, _, part): &(Entity, &Serial, Ref<P>)| {
        changes.contains(part)
            || registry[P::KIND].get(*entity).is_none_or(|old| old.placement != placements.of(*entity))
    };
    let mut stale: Vec<_> = parts.iter().filter(is_stale).collect();
    stale.sort_unstable_by_key(|&(_, serial, _)| serial);

    for (entity, _, part) in stale {
        let (level, placement) = (world.level_mut(), placements.of(entity));
        let old = registry[P::KIND].get(entity).copied();
        let kept = old.filter(|_| !changes.contains(&part));
        let shifted = kept.and_then(|kept| kept.id.filter(|&id| P::shift(level, id, kept.placement, placement)));
        let id = shifted.or_else(|| {
            if let Some(id) = old.and_then(|old| old.id) {
                refusals.report(entity, P::remove(level, id));
            }
            refusals.report(entity, part.add(level, placement))
        });
        registry.last_revision += u64::from(kept.is_none());
        let revision = kept.map_or(registry.last_revision, |kept| kept.revision);
        registry[P::KIND].insert(entity, Record { id, placement, revision });
    }
}
