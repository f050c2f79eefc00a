//! From the entities to the library: the level, then the bodies, then the agents.

mod agents;
mod bodies;
mod level;
mod machines;
mod markers;
mod parts;

use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_ecs::system::SystemParam;

pub(crate) use parts::Part;

use crate::{Error, NavArea, NavLadder, NavLink, NavSolid, NavWater, Refused};

/// A schedule of its own, because a snapshot and a restore run it too.
#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
struct Sync;

pub(crate) fn schedule() -> Schedule {
    let level = (
        level::sync::<NavSolid>,
        level::sync::<NavArea>,
        level::sync::<NavLadder>,
        level::sync::<NavLink>,
        level::sync::<NavWater>,
        machines::sync,
    );
    let agents = (agents::despawn, agents::spawn, markers::sync, agents::instruct, agents::place);
    let mut schedule = Schedule::new(Sync);
    schedule.add_systems((level.chain(), bodies::sync, agents.chain()).chain());
    schedule
}

pub(crate) fn run(world: &mut World) {
    let now = world.change_tick();
    world.get_resource_or_init::<ChangeWindow>().until = now;
    world.run_schedule(Sync);
    settle(world);
}

/// Counts every component as known to the library.
pub(crate) fn settle(world: &mut World) {
    let now = world.increment_change_tick();
    world.get_resource_or_init::<ChangeWindow>().since = now;
}

/// The span of the changes that the library has not been given. Unlike `Changed`, it skips what a restore wrote.
#[derive(Resource, Default)]
struct ChangeWindow {
    since: Tick,
    until: Tick,
}

impl ChangeWindow {
    fn contains(&self, component: &impl DetectChanges) -> bool {
        component.last_changed().is_newer_than(self.since, self.until)
    }
}

#[derive(SystemParam)]
struct Refusals<'w> {
    messages: MessageWriter<'w, Refused>,
}

impl Refusals<'_> {
    fn report<T>(&mut self, entity: Entity, result: Result<T, impl Into<Error>>) -> Option<T> {
        let refuse = |error: Error| {
            log::warn!("Surefoot refused entity {entity}: {error}");
            self.messages.write(Refused { entity, error });
        };
        result.map_err(Into::into).map_err(refuse).ok()
    }
}
