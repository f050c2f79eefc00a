//! An agent's own settings.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use glam::Vec3;
use surefoot::{AgentId, Costs, Takeover, Team};

use super::setters;

/// How an agent goes about its orders, and how it meets others.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq)]
#[reflect(Component, Default)]
#[non_exhaustive]
pub struct AgentSettings {
    /// On foot, in m/s. It still runs up to a leap. Default: infinity.
    pub speed_limit: f32,
    /// A point that it turns toward whenever it stands.
    pub look_at: Option<Vec3>,
    /// Whether it exists for the others, and they for it. Default true.
    pub solid: bool,
    /// Whether others push it, and make it step aside. Default true.
    pub pushable: bool,
    /// Of two that meet, the lower does the dodging. Default 0.
    pub priority: u8,
    /// The moves for which it gets a [`Crossing`](crate::Crossing), besides custom links.
    pub takeover: Takeover,
    /// In all that it does, on links too. Default: infinity, for its body's.
    pub top_speed: f32,
    /// In degrees a second. Default: its body's.
    pub turn_rate: Option<f32>,
    /// It stands, and keeps its place in its order. Default false.
    pub paused: bool,
    /// While it is driven, it climbs and mantles what it is driven at. Default false.
    pub auto_climb: bool,
    /// It stays crouched, if its body can. Default false.
    pub crouching: bool,
    /// For [`Chase`](crate::Chase) and [`Flee`](crate::Flee) to name. Default: none.
    pub team: Option<Team>,
}

impl Default for AgentSettings {
    fn default() -> Self {
        Self {
            speed_limit: f32::INFINITY,
            look_at: None,
            solid: true,
            pushable: true,
            priority: 0,
            takeover: Takeover::default(),
            top_speed: f32::INFINITY,
            turn_rate: None,
            paused: false,
            auto_climb: false,
            crouching: false,
            team: None,
        }
    }
}

impl AgentSettings {
    setters!(
        with_speed_limit: speed_limit: f32, with_look_at: look_at: Vec3, with_solid: solid: bool,
        with_pushable: pushable: bool, with_priority: priority: u8, with_takeover: takeover: Takeover,
        with_top_speed: top_speed: f32, with_turn_rate: turn_rate: f32, with_paused: paused: bool,
        with_auto_climb: auto_climb: bool, with_crouching: crouching: bool, with_team: team: Team
    );

    pub(crate) fn apply(&self, world: &mut surefoot::World, agent: AgentId) -> surefoot::Result<()> {
        world.set_solid(agent, self.solid)?;
        world.set_pushable(agent, self.pushable)?;
        world.set_priority(agent, self.priority)?;
        world.set_takeover(agent, self.takeover)?;
        world.set_paused(agent, self.paused)?;
        world.set_auto_climb(agent, self.auto_climb)?;
        world.set_crouching(agent, self.crouching)?;
        world.set_team(agent, self.team)?;
        world.set_speed_limit(agent, self.speed_limit)?;
        world.set_top_speed(agent, self.top_speed)?;
        world.set_turn_rate(agent, self.turn_rate)?;
        world.look_at(agent, self.look_at)
    }
}

/// Costs and keys that are laid over those of an agent's body. They need no bake.
#[derive(Component, Reflect, Debug, Clone, PartialEq, Default)]
#[reflect(Component, Default)]
pub struct AgentCosts(pub Costs);

/// What an agent faces while it moves too. Without this, it faces its way.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq)]
#[reflect(Component)]
#[non_exhaustive]
pub enum AgentFacing {
    /// Another agent, or a marker.
    Target(#[entities] Entity),
    /// A place.
    Point(Vec3),
    /// A direction, in degrees: 0 faces +Z and 90 faces +X.
    Yaw(f32),
}
