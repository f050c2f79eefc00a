//! From the library to the entities: states, transforms and messages.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_time::{Fixed, Time};
use bevy_transform::prelude::*;
use surefoot::AgentId;

use crate::placement::{Isometry, Placement, Placements};
use crate::{AgentEvent, AgentState, Crossing, HostMoved, NavMachine, Surefoot};

/// What the plugin adds to an agent.
pub(crate) type Outputs = (AgentState, TransformHistory, Crossing);

/// How the transform of an agent or a machine is written.
#[derive(Component)]
pub(crate) struct TransformHistory {
    /// In world space, before and after the last step.
    before: Isometry,
    after: Isometry,
    /// The transform as the plugin last wrote or read it. If it differs from this, the game has set it.
    pub known: Isometry,
}

impl TransformHistory {
    pub fn new(isometry: Isometry, transform: &Transform) -> Self {
        Self { before: isometry, after: isometry, known: Isometry::of_transform(transform) }
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct TransformOutput {
    transform: &'static mut Transform,
    history: &'static mut TransformHistory,
    child_of: Option<&'static ChildOf>,
}

type Ancestors<'w, 's> = Placements<'w, 's, Without<TransformHistory>>;

impl TransformOutputItem<'_, '_> {
    /// It leaves what the game has set since the last sync, for the next to find.
    fn show(&mut self, isometry: Isometry, ancestors: &Ancestors) {
        let parent: Option<Placement> = self.child_of.map(|child_of| ancestors.of(child_of.parent()));
        let isometry = parent.map_or(isometry, |parent| isometry.under(parent));
        let (mut transform, known) = (*self.transform, &mut self.history.known);
        if transform.translation == known.position {
            (transform.translation, known.position) = (isometry.position, isometry.position);
        }
        if transform.rotation == known.rotation {
            (transform.rotation, known.rotation) = (isometry.rotation, isometry.rotation);
        }
        self.transform.set_if_neq(transform);
    }
}

pub(crate) fn advance(
    mut surefoot: ResMut<Surefoot>,
    mut agents: Query<(Entity, &mut TransformHistory)>,
    time: Res<Time<Fixed>>,
    mut messages: MessageWriter<AgentEvent>,
) -> Result {
    let Surefoot { world, registry } = &mut *surefoot;
    // Read afresh, so that nobody glides to where a warp has put them.
    for (entity, mut history) in &mut agents {
        if let Ok(id) = registry.agent(entity) {
            history.before = Isometry::of_pose(&world.pose(id)?);
        }
    }
    world.step(time.timestep().as_secs_f32()).with_severity(Severity::Error)?;
    messages.write_batch(world.events().iter().filter_map(|event| AgentEvent::from_library(event, registry)));
    Ok(())
}

type Published = (Entity, &'static mut AgentState, TransformOutput, Option<&'static Crossing>, Has<HostMoved>);

pub(crate) fn publish(
    surefoot: Res<Surefoot>,
    mut agents: Query<Published>,
    ancestors: Ancestors,
    mut commands: Commands,
) -> Result {
    for (entity, mut state, mut output, crossing, is_host_moved) in &mut agents {
        let Ok(id) = surefoot.registry.agent(entity) else { continue };
        state.set_if_neq(AgentState::of(&surefoot.world, id)?);
        output.history.after = Isometry::of_pose(&state.pose);

        let hosted = crossing_of(&surefoot, id);
        if !is_host_moved && (crossing.is_none() || hosted.is_none()) {
            output.show(output.history.after, &ancestors);
        }
        match hosted {
            Some(hosted) if crossing.is_none() => _ = commands.entity(entity).insert(hosted),
            None if crossing.is_some() => _ = commands.entity(entity).remove::<Crossing>(),
            _ => {}
        }
        if crossing.is_some() || is_host_moved {
            // Nothing is left to glide through when the game lets go between two steps.
            output.history.before = output.history.after;
        }
    }
    Ok(())
}

pub(crate) fn publish_machines(
    surefoot: Res<Surefoot>,
    mut machines: Query<(Entity, TransformOutput), With<NavMachine>>,
    ancestors: Ancestors,
) -> Result {
    for (entity, mut output) in &mut machines {
        let Ok(id) = surefoot.registry.machine(entity) else { continue };
        let after = Isometry::upright(surefoot.world.level().machine_placement(id)?);
        // Whatever the game has set gives way.
        let known = Isometry::of_transform(&output.transform);
        *output.history = TransformHistory { before: output.history.after, after, known };
        output.show(after, &ancestors);
    }
    Ok(())
}

pub(crate) fn crossing_of(surefoot: &Surefoot, agent: AgentId) -> Option<Crossing> {
    let connection = surefoot.world.hosted_link(agent).ok()??;
    Some(Crossing { connection: connection.clone(), link: surefoot.registry.link_entity(connection) })
}

pub(crate) fn ease(
    mut agents: Query<TransformOutput, (Without<HostMoved>, Without<Crossing>)>,
    ancestors: Ancestors,
    time: Res<Time<Fixed>>,
) {
    for mut output in &mut agents {
        let (before, after) = (output.history.before, output.history.after);
        output.show(if before == after { after } else { before.lerp(after, time.overstep_fraction()) }, &ancestors);
    }
}
