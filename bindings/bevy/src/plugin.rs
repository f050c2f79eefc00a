use bevy_app::{App, FixedPostUpdate, Plugin, RunFixedMainLoop, RunFixedMainLoopSystems};
use bevy_ecs::prelude::*;
use surefoot::{ChunkIndex, Level};

use crate::components::*;
use crate::{AgentEvent, Refused, Surefoot, step, sync};

/// Steps the characters once in each fixed timestep, after `FixedUpdate`. It needs Bevy's `TimePlugin`.
#[derive(Debug, Clone)]
pub struct SurefootPlugin {
    is_eased: bool,
    index: Option<ChunkIndex>,
}

impl Default for SurefootPlugin {
    fn default() -> Self {
        Self { is_eased: true, index: None }
    }
}

impl SurefootPlugin {
    /// Leaves each agent's `Transform` where the last step put it. By default it glides there from the step before,
    /// which is smooth at any frame rate, and up to one step late.
    #[must_use]
    pub fn without_easing(mut self) -> Self {
        self.is_eased = false;
        self
    }

    /// Makes the level that of an open world, whose chunks you [load](Surefoot::load_chunk). Entities add to it.
    #[must_use]
    pub fn streamed(mut self, index: ChunkIndex) -> Self {
        self.index = Some(index);
        self
    }
}

/// The plugin's work, to order your systems by.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SurefootSystems {
    /// In `FixedPostUpdate`: takes in what was spawned, changed and despawned, and bakes new bodies.
    Sync,
    /// After that: moves everyone, and writes transforms, states and messages.
    Step,
    /// After the fixed steps of a frame, before `Update`: eases the transforms.
    Ease,
}

impl Plugin for SurefootPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(Surefoot::new(self.index.as_ref().map_or_else(Level::new, Level::streamed)))
            .register_type::<Agent>()
            .register_type::<AgentCosts>()
            .register_type::<AgentFacing>()
            .register_type::<AgentSettings>()
            .register_type::<AgentState>()
            .register_type::<Crossing>()
            .register_type::<HostMoved>()
            .register_type::<NavArea>()
            .register_type::<NavBody>()
            .register_type::<NavLadder>()
            .register_type::<NavLink>()
            .register_type::<NavMachine>()
            .register_type::<NavMarker>()
            .register_type::<NavSolid>()
            .register_type::<NavWater>()
            .register_type::<Order>()
            .register_type::<Reaction>()
            .add_message::<AgentEvent>()
            .add_message::<Refused>()
            .add_schedule(sync::schedule())
            .configure_sets(FixedPostUpdate, (SurefootSystems::Sync, SurefootSystems::Step).chain())
            .configure_sets(RunFixedMainLoop, SurefootSystems::Ease.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop))
            .add_systems(FixedPostUpdate, sync::run.in_set(SurefootSystems::Sync))
            .add_systems(
                FixedPostUpdate,
                (step::advance, step::publish, step::publish_machines).chain().in_set(SurefootSystems::Step),
            );
        if self.is_eased {
            app.add_systems(RunFixedMainLoop, step::ease.in_set(SurefootSystems::Ease));
        }
    }
}
