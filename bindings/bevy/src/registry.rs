//! Which entity is which of the library's things.

use std::collections::HashMap;
use std::ops::{Index, IndexMut};

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use surefoot::{AgentId, BodyId, Connection, MachineId};

use crate::placement::Placement;
use crate::{Error, Result};

/// Every component that stands for something in the library requires this, which gives the entity a [`Serial`].
#[derive(Component, Default, Clone)]
#[component(on_add = assign_serial)]
pub(crate) struct Tracked;

/// The order in which entities were spawned. The library gets them in that order, whatever their archetypes. It also
/// names an entity in a snapshot, since it is the same in each run that spawns the same things.
#[derive(Component, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Serial(pub u64);

/// The last [`Serial`] that was given out. A restore never lowers it.
#[derive(Resource, Default)]
pub(crate) struct LastSerial(pub u64);

fn assign_serial(mut world: DeferredWorld, context: HookContext) {
    world.commands().queue(move |world: &mut World| {
        if world.get_entity(context.entity).is_ok_and(|entity| !entity.contains::<Serial>()) {
            let mut last = world.get_resource_or_init::<LastSerial>();
            last.0 += 1;
            let serial = Serial(last.0);
            world.entity_mut(context.entity).insert(serial);
        }
    });
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Solid,
    Area,
    Ladder,
    Link,
    Body,
    Agent,
    Water,
    Machine,
    Marker,
}

pub(crate) const KINDS: usize = Kind::Marker as usize + 1;

/// What the library was given for one component.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Record {
    /// The bits of its id, or `None` if it was refused.
    pub id: Option<u64>,
    /// Where a part of the level was put.
    pub placement: Placement,
    /// Tells one value of a part's component from another.
    pub revision: u64,
}

/// The records of one kind.
#[derive(Default)]
pub(crate) struct RecordTable {
    records: EntityHashMap<Record>,
    entities: HashMap<u64, Entity>,
}

impl RecordTable {
    pub fn get(&self, entity: Entity) -> Option<&Record> {
        self.records.get(&entity)
    }

    pub fn id(&self, entity: Entity) -> Option<u64> {
        self.get(entity)?.id
    }

    pub fn entity(&self, id: u64) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    pub fn insert(&mut self, entity: Entity, record: Record) {
        if let Some(old) = self.records.insert(entity, record).and_then(|old| old.id) {
            self.entities.remove(&old);
        }
        self.entities.extend(record.id.map(|id| (id, entity)));
    }

    /// Gives those that had an id, in the order of their ids.
    pub fn remove_if(&mut self, mut is_gone: impl FnMut(Entity, &Record) -> bool) -> Vec<(u64, Entity)> {
        let mut removed = Vec::new();
        self.records.retain(|&entity, record| {
            let is_gone = is_gone(entity, record);
            removed.extend(record.id.filter(|_| is_gone).map(|id| (id, entity)));
            !is_gone
        });
        for (id, _) in &removed {
            self.entities.remove(id);
        }
        removed.sort_unstable();
        removed
    }
}

#[derive(Default)]
pub(crate) struct Registry {
    pub tables: [RecordTable; KINDS],
    /// The last [`Record::revision`] that was given out. A restore never lowers it.
    pub last_revision: u64,
}

impl Registry {
    pub fn agent(&self, entity: Entity) -> Result<AgentId> {
        self[Kind::Agent].id(entity).map(AgentId::from_bits).ok_or(Error::NotAnAgent(entity))
    }

    pub fn body(&self, entity: Entity) -> Result<BodyId> {
        self[Kind::Body].id(entity).map(BodyId::from_bits).ok_or(Error::NotABody(entity))
    }

    /// An agent or a marker.
    pub fn target(&self, entity: Entity) -> Result<AgentId> {
        self.agent(entity).or_else(|error| self[Kind::Marker].id(entity).map(AgentId::from_bits).ok_or(error))
    }

    pub fn machine(&self, entity: Entity) -> Result<MachineId> {
        self[Kind::Machine].id(entity).map(MachineId::from_bits).ok_or(Error::NotAMachine(entity))
    }

    pub fn machine_entity(&self, machine: MachineId) -> Option<Entity> {
        self[Kind::Machine].entity(machine.to_bits())
    }

    /// That of an agent or a marker.
    pub fn agent_entity(&self, agent: AgentId) -> Option<Entity> {
        [Kind::Agent, Kind::Marker].into_iter().find_map(|kind| self[kind].entity(agent.to_bits()))
    }

    pub fn link_entity(&self, connection: &Connection) -> Option<Entity> {
        self[Kind::Link].entity(connection.link()?.to_bits())
    }
}

impl Index<Kind> for Registry {
    type Output = RecordTable;

    fn index(&self, kind: Kind) -> &RecordTable {
        &self.tables[kind as usize]
    }
}

impl IndexMut<Kind> for Registry {
    fn index_mut(&mut self, kind: Kind) -> &mut RecordTable {
        &mut self.tables[kind as usize]
    }
}
