//! Kinds of character, and characters.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use bevy_transform::prelude::*;
use glam::Vec3;
use surefoot::{Activity, Advice, AgentId, Body, Connection, Motion, Pose, Status, Team};

use super::{AgentSettings, Order, Reaction};
use crate::registry::Tracked;

/// A kind of character, which any number of [`Agent`]s share. Its navmesh is baked in the next fixed step, and again
/// when `body` changes. That blocks the step.
#[derive(Component, Reflect, Debug, Clone, Default)]
#[reflect(Component, Default)]
#[require(Tracked)]
pub struct NavBody {
    /// Its size and abilities.
    pub body: Body,
    #[reflect(ignore)]
    pub(crate) baked: Option<Arc<[u8]>>,
}

impl NavBody {
    /// One that is to be baked.
    pub fn new(body: Body) -> Self {
        Self { body, baked: None }
    }

    /// Takes the navmesh from [`NavMesh::to_bytes`](surefoot::NavMesh::to_bytes) instead of baking it. Bytes for
    /// another level or body are [`Refused`](crate::Refused), and then it is baked after all.
    #[must_use]
    pub fn with_navmesh(mut self, bytes: impl Into<Arc<[u8]>>) -> Self {
        self.baked = Some(bytes.into());
        self
    }
}

/// A character. It starts at its `Transform`, which is that of its feet, and faces its own +Z, as glTF models do.
///
/// The plugin writes the transform from then on. Set the translation to warp the agent, or the rotation to turn it.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq, Eq)]
#[reflect(Component)]
#[require(Transform, Order, Reaction, AgentSettings, Tracked)]
#[non_exhaustive]
pub struct Agent {
    /// The entity with its [`NavBody`]. Given another, the agent starts afresh where it is.
    #[entities]
    pub body: Entity,
}

impl Agent {
    /// One of the kind that `body` describes.
    pub fn new(body: Entity) -> Self {
        Self { body }
    }
}

/// An agent as of the last step, to read. The plugin adds it once it has taken the agent in.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq)]
#[reflect(Component)]
#[non_exhaustive]
pub struct AgentState {
    /// Where it is and how it moves, in world space.
    pub pose: Pose,
    /// How it is getting on with its order.
    pub status: Status,
    /// `None` while it only stands, goes to a goal or is driven.
    pub activity: Option<Activity>,
    /// What your controller should do with one that is [`HostMoved`].
    pub advice: Option<Advice>,
}

impl AgentState {
    pub(crate) fn of(world: &surefoot::World, agent: AgentId) -> surefoot::Result<Self> {
        let (pose, status, activity) = (world.pose(agent)?, world.status(agent)?, world.activity(agent)?);
        Ok(Self { pose, status, activity, advice: world.advice(agent).ok() })
    }
}

/// Makes an agent's `Transform` yours to write, as for a player with a controller of its own. It stays solid and
/// visible to the others. Given an [`Order`], it has [`AgentState::advice`].
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq)]
#[reflect(Component, Default)]
#[non_exhaustive]
pub struct HostMoved {
    /// In m/s. Keep it up to date, so that others can avoid the agent and match its pace.
    pub velocity: Vec3,
    /// Likewise. Default: on the ground.
    pub motion: Motion,
}

impl Default for HostMoved {
    fn default() -> Self {
        Self { velocity: Vec3::ZERO, motion: Motion::Ground }
    }
}

/// The plugin adds this to an agent that waits at a custom link, or at a move that you have
/// [taken over](AgentSettings::takeover). Its `Transform` is then yours. Remove this to put it at the far end.
#[derive(Component, Reflect, Debug, Clone, PartialEq)]
#[reflect(opaque, Component)]
#[non_exhaustive]
pub struct Crossing {
    /// The ends, the action and the label.
    pub connection: Connection,
    /// The entity with the [`NavLink`](crate::NavLink), if it is a placed link.
    pub link: Option<Entity>,
}

/// A point that follows its entity's transform, such as a cursor or a lure. It can be a target wherever an agent can,
/// and takes no room.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq, Default)]
#[reflect(Component, Default)]
#[require(Transform, Tracked)]
#[non_exhaustive]
pub struct NavMarker {
    /// Default: none.
    pub team: Option<Team>,
}
