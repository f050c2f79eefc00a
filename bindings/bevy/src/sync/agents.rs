use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_time::{Fixed, Time};
use bevy_transform::prelude::*;
use surefoot::{AgentId, Control, Costs, Facing};

use super::{ChangeWindow, Refusals};
use crate::placement::{Isometry, Placement, Placements};
use crate::registry::{Kind, Record, Registry, Serial};
use crate::step::{Outputs, TransformHistory};
use crate::{
    Agent, AgentCosts, AgentFacing, AgentSettings, AgentState, Crossing, HostMoved, Order, Reaction, Result, Surefoot,
};

/// Takes out those that are gone, and those that have been given another body.
pub(super) fn despawn(
    mut surefoot: ResMut<Surefoot>,
    agents: Query<Ref<Agent>>,
    changes: Res<ChangeWindow>,
    mut commands: Commands,
    mut refusals: Refusals,
) {
    let Surefoot { world, registry } = &mut *surefoot;
    let mut table = std::mem::take(&mut registry[Kind::Agent]);
    let gone = table.remove_if(|entity, record| {
        let body = || world.body_of(AgentId::from_bits(record.id?)).ok();
        let Ok(agent) = agents.get(entity) else { return true };
        changes.contains(&agent) && registry.body(agent.body).ok() != body()
    });
    registry[Kind::Agent] = table;
    for (id, entity) in gone {
        refusals.report(entity, world.despawn(AgentId::from_bits(id)));
        commands.entity(entity).try_remove::<Outputs>();
    }
}

/// One that is refused is reported once, and tried again in each step: its body may come later.
pub(super) fn spawn(
    mut surefoot: ResMut<Surefoot>,
    waiting: Query<(Entity, &Agent, &Transform, &Serial), Without<TransformHistory>>,
    placements: Placements,
    mut commands: Commands,
    mut refusals: Refusals,
) {
    let Surefoot { world, registry } = &mut *surefoot;
    for (entity, agent, transform, _) in waiting.iter().sort_unstable::<&Serial>() {
        let spawned = registry.body(agent.body).and_then(|body| spawn_at(world, body, placements.of(entity)));
        if spawned.is_err() && registry[Kind::Agent].get(entity).is_some() {
            continue;
        }
        let id = refusals.report(entity, spawned).map(|(id, state)| {
            commands.entity(entity).insert((
                state,
                TransformHistory::new(Isometry::of_pose(&state.pose), transform),
                JustSpawned,
            ));
            id.to_bits()
        });
        registry[Kind::Agent].insert(entity, Record { id, ..Record::default() });
    }
}

fn spawn_at(world: &mut surefoot::World, body: surefoot::BodyId, at: Placement) -> Result<(AgentId, AgentState)> {
    let id = world.spawn(body, at.position())?;
    if at.yaw().is_finite() {
        world.set_yaw(id, at.yaw())?;
    }
    Ok((id, AgentState::of(world, id)?))
}

/// It has been spawned in this sync, so it has been told nothing yet.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub(super) struct JustSpawned;

#[derive(QueryData)]
pub(super) struct Instructions {
    entity: Entity,
    settings: Option<Ref<'static, AgentSettings>>,
    order: Option<Ref<'static, Order>>,
    reaction: Option<Ref<'static, Reaction>>,
    costs: Option<Ref<'static, AgentCosts>>,
    facing: Option<Ref<'static, AgentFacing>>,
}

/// Passes on settings, orders and reactions. One that has been removed counts as the default, and one whose target
/// has just come is given again.
pub(super) fn instruct(
    mut surefoot: ResMut<Surefoot>,
    agents: Query<Instructions, With<TransformHistory>>,
    newcomers: Query<Entity, With<JustSpawned>>,
    changes: Res<ChangeWindow>,
    mut commands: Commands,
    mut refusals: Refusals,
) {
    let Surefoot { world, registry } = &mut *surefoot;
    for InstructionsItem { entity, settings, order, reaction, costs, facing } in &agents {
        let Ok(id) = registry.agent(entity) else { continue };
        let has_newcomer = |targets: &[Entity]| targets.iter().chain([&entity]).any(|&one| newcomers.contains(one));
        let id_of = |target| registry.target(target).unwrap_or_default();

        if settings.as_ref().is_none_or(|settings| changes.contains(settings) || has_newcomer(&[])) {
            refusals.report(entity, settings.as_deref().unwrap_or(&AgentSettings::default()).apply(world, id));
        }
        if costs.as_ref().map_or(world.costs(id) != Ok(&Costs::new()), |it| changes.contains(it) || has_newcomer(&[])) {
            refusals.report(entity, world.set_costs(id, costs.map(|costs| costs.0.clone()).unwrap_or_default()));
        }
        let faced = if let Some(&AgentFacing::Target(target)) = facing.as_deref() { Some(target) } else { None };
        if facing
            .as_ref()
            .map_or(world.facing(id) != Ok(None), |it| changes.contains(it) || has_newcomer(faced.as_slice()))
        {
            let facing = facing.map(|facing| match *facing {
                AgentFacing::Target(target) => Facing::Agent(id_of(target)),
                AgentFacing::Point(point) => Facing::Point(point),
                AgentFacing::Yaw(yaw) => Facing::Yaw(yaw),
            });
            refusals
                .report(entity, check_targets(registry, faced.as_slice()).and_then(|()| Ok(world.face(id, facing)?)));
        }
        if order.as_ref().is_none_or(|order| changes.contains(order) || has_newcomer(order.targets())) {
            let order = order.as_deref().unwrap_or(&Order::Idle);
            let checked = check_targets(registry, order.targets());
            refusals.report(entity, checked.and_then(|()| Ok(world.order(id, order.to_library(id_of))?)));
        }
        if reaction.as_ref().is_none_or(|reaction| changes.contains(reaction) || has_newcomer(reaction.targets())) {
            let reaction = reaction.as_deref().unwrap_or(&Reaction::None);
            let checked = check_targets(registry, reaction.targets());
            refusals.report(entity, checked.and_then(|()| Ok(world.set_reaction(id, reaction.to_library(id_of))?)));
        }
    }
    for entity in &newcomers {
        commands.entity(entity).remove::<JustSpawned>();
    }
}

fn check_targets(registry: &Registry, targets: &[Entity]) -> Result<()> {
    targets.iter().try_for_each(|&target| registry.target(target).map(drop))
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct PositionInputs {
    entity: Entity,
    transform: &'static Transform,
    history: &'static mut TransformHistory,
    host_moved: Option<&'static HostMoved>,
    is_crossing: Has<Crossing>,
}

/// Passes on what the game has done to transforms, and the crossings that it has ended.
pub(super) fn place(
    mut surefoot: ResMut<Surefoot>,
    mut agents: Query<PositionInputs>,
    placements: Placements,
    time: Res<Time<Fixed>>,
    mut refusals: Refusals,
) {
    let Surefoot { world, registry } = &mut *surefoot;
    for mut agent in &mut agents {
        let Ok(id) = registry.agent(agent.entity) else { continue };
        refusals.report(agent.entity, agent.place(world, id, &placements, time.timestep().as_secs_f32()));
    }
}

impl PositionInputsItem<'_, '_> {
    fn place(&mut self, world: &mut surefoot::World, id: AgentId, placements: &Placements, seconds: f32) -> Result<()> {
        let isometry = Isometry::of_transform(self.transform);
        let known = std::mem::replace(&mut self.history.known, isometry);
        let placement = || placements.of(self.entity);
        let is_handed_over = world.hosted_link(id)?.is_some();

        world.set_control(id, if self.host_moved.is_some() { Control::Host } else { Control::World })?;
        if let Some(host_moved) = self.host_moved {
            world.report(id, placement().position(), host_moved.velocity, host_moved.motion)?;
        } else if is_handed_over && self.is_crossing {
            let (pose, position) = (world.pose(id)?, placement().position());
            world.report(id, position, (position - pose.position) / seconds, pose.motion)?;
        } else if !is_handed_over && isometry.position != known.position {
            world.warp(id, placement().position())?;
        }
        if self.host_moved.is_some() || isometry.rotation != known.rotation {
            world.set_yaw(id, placement().yaw())?;
        }
        if !self.is_crossing && world.hosted_link(id)?.is_some() {
            world.complete_link(id)?;
        }
        Ok(())
    }
}
