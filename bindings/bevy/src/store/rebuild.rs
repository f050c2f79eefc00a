//! Makes the entities agree with a library world that has just been restored.

use std::collections::HashMap;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;
use surefoot::{AgentId, BodyId, Facing, Level, MachineId};

use super::manifest::{Entry, Manifest};
use super::tracked;
use crate::placement::{Isometry, Placement};
use crate::registry::{Kind, LastSerial, Record, Registry, Serial};
use crate::step::{Outputs, TransformHistory, crossing_of};
use crate::sync::Part;
use crate::{Agent, AgentCosts, AgentFacing, AgentState, HostMoved, Order, Reaction, Result, Surefoot};
use crate::{NavArea, NavBody, NavLadder, NavLink, NavMachine, NavMarker, NavSolid, NavWater};

/// Gives those that it had to spawn.
pub(super) fn entities(world: &mut World, manifest: &Manifest) -> Vec<Entity> {
    let mut last_serial = world.get_resource_or_init::<LastSerial>();
    last_serial.0 = last_serial.0.max(manifest.last_serial);
    let (matched, spawned) = match_entities(world, manifest);
    put_back(world, &matched);

    let mut surefoot = world.resource_mut::<Surefoot>();
    let old = std::mem::take(&mut surefoot.registry);
    let mut level = surefoot.world.level().clone();
    let registry = registry_of(world, &matched, old.last_revision.max(manifest.last_revision));
    world.resource_mut::<Surefoot>().registry = registry;

    for &(entity, entry) in &matched {
        let Ok(entity) = &mut world.get_entity_mut(entity) else { continue };
        if entry.is_disabled {
            // It keeps its components, for the library to take in when it is enabled.
            entity.remove::<Outputs>();
            continue;
        }
        let results = [
            part::<NavSolid>(entity, entry, &old, &mut level),
            part::<NavArea>(entity, entry, &old, &mut level),
            part::<NavLadder>(entity, entry, &old, &mut level),
            part::<NavLink>(entity, entry, &old, &mut level),
            part::<NavWater>(entity, entry, &old, &mut level),
            machine(entity, entry, &mut level),
            marker(entity, entry),
            body(entity, entry),
            agent(entity, entry),
        ];
        for error in results.into_iter().filter_map(Result::err) {
            log::warn!("Surefoot could not restore a component of entity {}: {error}", entity.id());
        }
    }
    world.flush();
    spawned
}

/// Finds or spawns an entity for each entry, and despawns the others. Also gives those that it spawned.
fn match_entities<'a>(world: &mut World, manifest: &'a Manifest) -> (Vec<(Entity, &'a Entry)>, Vec<Entity>) {
    let names: HashMap<_, _> = manifest.entries.iter().map(|entry| (entry.serial, entry.name.as_deref())).collect();
    for (serial, entity) in tracked(world) {
        if names.get(&serial) != Some(&world.get::<Name>(entity).map(Name::as_str)) {
            // It may have gone with its parent.
            _ = world.try_despawn(entity);
        }
    }
    let survivors: HashMap<_, _> = tracked(world).into_iter().collect();
    let (mut matched, mut spawned) = (Vec::new(), Vec::new());
    for entry in &manifest.entries {
        if let Some(&entity) = survivors.get(&entry.serial) {
            matched.push((entity, entry));
        } else if entry.records.iter().flatten().any(|record| record.id.is_some()) {
            let mut entity = world.spawn(Serial(entry.serial));
            if let Some(name) = &entry.name {
                entity.insert(Name::new(name.clone()));
            }
            matched.push((entity.id(), entry));
            spawned.push(entity.id());
        }
    }
    (matched, spawned)
}

fn put_back(world: &mut World, matched: &[(Entity, &Entry)]) {
    for &(entity, entry) in matched {
        let mut entity = world.entity_mut(entity);
        set(&mut entity, entry.transform);
        if entity.contains::<Disabled>() != entry.is_disabled {
            _ = if entry.is_disabled { entity.insert(Disabled) } else { entity.remove::<Disabled>() };
        }
    }
    // A parent that is none of ours may have moved since, or be gone. Those nearest to the root are mended first.
    let parent_of = |world: &World, entity| world.get::<ChildOf>(entity).map(ChildOf::parent);
    let mut by_depth = matched.to_vec();
    by_depth.sort_by_key(|&(entity, _)| std::iter::successors(Some(entity), |&one| parent_of(world, one)).count());
    for (entity, entry) in by_depth {
        if Placement::in_world(world, entity) != entry.placement {
            let parent = parent_of(world, entity).map(|parent| Placement::in_world(world, parent));
            world.entity_mut(entity).insert(entry.placement.under(parent.unwrap_or_default()));
        }
    }
}

/// What had been refused gets no record, and so is tried again.
fn registry_of(world: &World, matched: &[(Entity, &Entry)], last_revision: u64) -> Registry {
    let mut registry = Registry { last_revision, ..Registry::default() };
    for &(entity, entry) in matched {
        for (table, record) in registry.tables.iter_mut().zip(entry.records) {
            if let Some(record) = record.filter(|record| record.id.is_some()) {
                // Not the stored placement: rounding under a parent must not count as a move.
                table.insert(entity, Record { placement: Placement::in_world(world, entity), ..record });
            }
        }
    }
    registry
}

/// Inserts or removes a component, unless it is right already.
fn set<C: Component + PartialEq>(entity: &mut EntityWorldMut, value: Option<C>) {
    if entity.get::<C>() != value.as_ref() {
        _ = if let Some(value) = value { entity.insert(value) } else { entity.remove::<C>() };
    }
}

/// Removes `B` if the entity was not of this kind. Gives its id if the library had it.
fn id_or_remove<B: Bundle>(entity: &mut EntityWorldMut, entry: &Entry, kind: Kind) -> Option<(u64, Record)> {
    let record = entry.records[kind as usize];
    if record.is_none() {
        entity.remove::<B>();
    }
    Some((record?.id?, record?))
}

/// `level` is a copy, from which parts may be taken.
fn part<P: Part>(entity: &mut EntityWorldMut, entry: &Entry, old: &Registry, level: &mut Level) -> Result<()> {
    let Some((id, record)) = id_or_remove::<P>(entity, entry, P::KIND) else { return Ok(()) };
    if old[P::KIND].get(entity.id()).is_none_or(|old| old.revision != record.revision) {
        entity.insert(P::remove(level, id)?.localized(record.placement)?);
    }
    Ok(())
}

fn machine(entity: &mut EntityWorldMut, entry: &Entry, level: &mut Level) -> Result<()> {
    let Some((id, _)) = id_or_remove::<NavMachine>(entity, entry, Kind::Machine) else { return Ok(()) };
    entity.insert(NavMachine(level.remove_machine(MachineId::from_bits(id))?));
    Ok(())
}

fn marker(entity: &mut EntityWorldMut, entry: &Entry) -> Result<()> {
    let Some((id, _)) = id_or_remove::<NavMarker>(entity, entry, Kind::Marker) else { return Ok(()) };
    let team = entity.resource::<Surefoot>().world.team(AgentId::from_bits(id))?;
    entity.insert(NavMarker { team });
    Ok(())
}

fn body(entity: &mut EntityWorldMut, entry: &Entry) -> Result<()> {
    let Some((id, _)) = id_or_remove::<NavBody>(entity, entry, Kind::Body) else { return Ok(()) };
    let body = entity.resource::<Surefoot>().world.navmesh(BodyId::from_bits(id))?.body().clone();
    if entity.get::<NavBody>().is_none_or(|old| old.body != body) {
        entity.insert(NavBody::new(body));
    }
    Ok(())
}

fn agent(entity: &mut EntityWorldMut, entry: &Entry) -> Result<()> {
    let Some((id, _)) = id_or_remove::<Agent>(entity, entry, Kind::Agent) else {
        entity.remove::<Outputs>();
        return Ok(());
    };
    let (id, surefoot @ Surefoot { world, registry }) = (AgentId::from_bits(id), entity.resource::<Surefoot>());
    let entity_of = |target| registry.agent_entity(target).unwrap_or(Entity::PLACEHOLDER);
    let body = registry[Kind::Body].entity(world.body_of(id)?.to_bits()).unwrap_or(Entity::PLACEHOLDER);
    let order = Order::from_library(world.order_of(id)?, entity_of);
    let reaction = Reaction::from_library(world.reaction(id)?, entity_of);
    let (state, crossing) = (AgentState::of(world, id)?, crossing_of(surefoot, id));
    let host_moved = state.advice.map(|_| HostMoved { velocity: state.pose.velocity, motion: state.pose.motion });
    let history = TransformHistory::new(Isometry::of_pose(&state.pose), entity.get().unwrap_or(&Transform::IDENTITY));
    let costs = Some(world.costs(id)?).filter(|costs| !costs.is_empty()).cloned().map(AgentCosts);
    let facing = match world.facing(id)? {
        Some(Facing::Agent(target)) => Some(AgentFacing::Target(entity_of(target))),
        Some(Facing::Point(point)) => Some(AgentFacing::Point(point)),
        Some(Facing::Yaw(yaw)) => Some(AgentFacing::Yaw(yaw)),
        _ => None,
    };

    entity.insert((Agent::new(body), order, reaction, state, history));
    set(entity, entry.settings);
    set(entity, costs);
    set(entity, facing);
    set(entity, host_moved);
    set(entity, crossing);
    Ok(())
}
