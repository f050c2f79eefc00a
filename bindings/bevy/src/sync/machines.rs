use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;
use surefoot::{Machine, MachineId, Operation};

use super::{ChangeWindow, Refusals};
use crate::placement::{Isometry, Placements};
use crate::registry::{Kind, Record, Serial};
use crate::step::TransformHistory;
use crate::{NavMachine, Surefoot};

type Inputs = (Entity, &'static Serial, Ref<'static, NavMachine>, &'static Transform, Has<TransformHistory>);

/// Removes and adds machines, and moves the platforms that are the host's.
pub(super) fn sync(
    mut surefoot: ResMut<Surefoot>,
    machines: Query<Inputs>,
    placements: Placements,
    changes: Res<ChangeWindow>,
    mut commands: Commands,
    mut refusals: Refusals,
) {
    let Surefoot { world, registry } = &mut *surefoot;
    let is_stale = |entity, _: &Record| machines.get(entity).ok().is_none_or(|(_, _, it, ..)| changes.contains(&it));
    for (id, entity) in registry[Kind::Machine].remove_if(is_stale) {
        refusals.report(entity, world.level_mut().remove_machine(MachineId::from_bits(id)));
        commands.entity(entity).try_remove::<TransformHistory>();
    }
    for (entity, _, machine, transform, has_history) in machines.iter().sort_unstable::<&Serial>() {
        let is_new = registry[Kind::Machine].get(entity).is_none();
        if is_new {
            let id = refusals.report(entity, world.level_mut().add_machine(machine.0.clone()));
            registry[Kind::Machine].insert(entity, Record { id: id.map(MachineId::to_bits), ..Record::default() });
        }
        let Ok(id) = registry.machine(entity) else { continue };
        if matches!(&machine.0, Machine::Platform(platform) if platform.operation == Operation::Host) {
            let placement = placements.of(entity);
            refusals.report(entity, world.move_platform(id, placement.position(), placement.yaw()));
        } else if let Some(placement) = world.level().machine_placement(id).ok().filter(|_| is_new || !has_history) {
            commands.entity(entity).insert(TransformHistory::new(Isometry::upright(placement), transform));
        }
    }
}
