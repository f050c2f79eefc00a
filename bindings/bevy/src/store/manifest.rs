//! What a snapshot holds of the entities, whichever version it was read from.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;

use crate::placement::Placement;
use crate::registry::{KINDS, Record};
use crate::{AgentSettings, Surefoot};

pub(super) struct Manifest {
    pub last_serial: u64,
    pub last_revision: u64,
    /// In the order of their serials.
    pub entries: Vec<Entry>,
}

pub(super) struct Entry {
    pub serial: u64,
    pub name: Option<String>,
    pub is_disabled: bool,
    pub transform: Option<Transform>,
    pub placement: Placement,
    pub settings: Option<AgentSettings>,
    pub records: [Option<Record>; KINDS],
}

impl Entry {
    pub fn of(world: &World, serial: u64, entity: Entity) -> Self {
        let tables = &world.resource::<Surefoot>().registry.tables;
        Self {
            serial,
            name: world.get::<Name>(entity).map(Name::to_string),
            is_disabled: world.get::<Disabled>(entity).is_some(),
            transform: world.get::<Transform>(entity).copied(),
            placement: Placement::in_world(world, entity),
            settings: world.get::<AgentSettings>(entity).copied(),
            records: tables.each_ref().map(|table| table.get(entity).copied()),
        }
    }
}
