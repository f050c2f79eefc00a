//! What the plugin tells the game.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use glam::Vec3;
use surefoot::{Action, ChunkId, Connection};

use crate::Error;
use crate::registry::{Kind, Registry};

/// A component that the plugin could not take. It is also logged as a warning.
///
/// A refused part is out of the level until it is mended. After a refused order or reaction, the old one holds.
#[derive(Message, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Refused {
    /// Whose.
    pub entity: Entity,
    /// Why.
    pub error: Error,
}

/// Something that happened during a step. Each agent's events are in the order in which they happened.
#[derive(Message, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct AgentEvent {
    /// To whom.
    pub agent: Entity,
    /// What.
    pub kind: EventKind,
}

/// What happened to an agent: [`surefoot::EventKind`], with entities.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// It reached its last goal.
    Arrived,
    /// It reached a point of its patrol, or a goal of its route other than the last.
    #[non_exhaustive]
    Passed {
        /// Its place in the list, from 0.
        index: usize,
    },
    /// There is no way to its goal.
    Unreachable,
    /// It makes no progress, and keeps trying.
    Stuck,
    /// It touched another agent.
    #[non_exhaustive]
    Bumped {
        /// Whom.
        other: Entity,
        /// How fast they closed, in m/s.
        speed: f32,
    },
    /// It became aware of a target of its [`Reaction`](crate::Reaction).
    #[non_exhaustive]
    Noticed {
        /// Whom.
        target: Entity,
    },
    /// It lost a target that it had noticed.
    #[non_exhaustive]
    Lost {
        /// `None` if that is no longer an agent.
        target: Option<Entity>,
    },
    /// It heard a [noise](crate::Surefoot::make_noise).
    #[non_exhaustive]
    Heard {
        /// Where that came from.
        position: Vec3,
        /// How far away on foot, in metres.
        distance: f32,
        /// Who made it.
        source: Option<Entity>,
    },
    /// A change to the level has cut its way. It plans again by itself.
    Blocked,
    /// It left the ground on purpose.
    #[non_exhaustive]
    TookOff {
        /// `Jump` or `Drop`.
        action: Action,
        /// Seconds until it lands.
        flight_time: f32,
    },
    /// It came down.
    #[non_exhaustive]
    Landed {
        /// How fast it fell, in m/s.
        speed: f32,
    },
    /// It began to mount a ladder.
    #[non_exhaustive]
    ClimbStarted {
        /// In metres; negative on the way down.
        rise: f32,
    },
    /// It got off a ladder.
    ClimbEnded,
    /// It set out on a straight link.
    #[non_exhaustive]
    LinkEntered {
        /// The ends and the label.
        connection: Arc<Connection>,
        /// The entity with the [`NavLink`](crate::NavLink).
        link: Option<Entity>,
    },
    /// It came off a straight link.
    LinkLeft,
    /// It has been given a [`Crossing`](crate::Crossing).
    HandedOver,
    /// It has fallen below everything in the level, and falls on until it is warped or despawned.
    FellOut,
    /// The target of its chase is near enough to attack.
    #[non_exhaustive]
    InRange {
        /// Whom.
        target: Entity,
    },
    /// That target no longer is.
    #[non_exhaustive]
    OutOfRange {
        /// `None` if that is gone.
        target: Option<Entity>,
    },
    /// It was told where a target of its reaction is.
    #[non_exhaustive]
    Alerted {
        /// Whom.
        target: Entity,
        /// Where.
        position: Vec3,
        /// The ally that called, if one did.
        caller: Option<Entity>,
    },
    /// It was driven into a wall, or flew into one.
    #[non_exhaustive]
    HitWall {
        /// Where it touched.
        point: Vec3,
        /// Pointing back at the body.
        normal: Vec3,
        /// What it lost, in m/s.
        speed: f32,
        /// `None` for a machine or a chunk.
        solid: Option<Entity>,
    },
    /// It came to stand on a platform.
    #[non_exhaustive]
    Boarded {
        /// Which.
        platform: Entity,
    },
    /// It stands on that platform no longer.
    #[non_exhaustive]
    Alighted {
        /// `None` if that is gone.
        platform: Option<Entity>,
    },
    /// A pad threw it.
    #[non_exhaustive]
    Launched {
        /// Which.
        pad: Entity,
    },
    /// A teleporter put it where it is now.
    #[non_exhaustive]
    Teleported {
        /// Which.
        teleporter: Entity,
        /// Where it was.
        from: Vec3,
    },
    /// A machine left it no room, and it was put on the nearest free ground.
    #[non_exhaustive]
    Crushed {
        /// Which.
        machine: Entity,
    },
    /// It began to pull itself onto a ledge, or over a fence.
    #[non_exhaustive]
    MantleStarted {
        /// `Mantle` or `Vault`.
        action: Action,
        /// Where its feet come level with the top.
        edge: Vec3,
        /// Until it lets go.
        seconds: f32,
    },
    /// It is up or over, or has let go.
    MantleEnded,
    /// It waits for a chunk to be loaded.
    #[non_exhaustive]
    ChunkWanted {
        /// Which.
        chunk: ChunkId,
    },
}

impl AgentEvent {
    pub(crate) fn from_library(event: &surefoot::Event, registry: &Registry) -> Option<Self> {
        use surefoot::EventKind as Library;
        let entity = |agent| registry.agent_entity(agent);
        let kind = match event.kind {
            Library::Arrived => EventKind::Arrived,
            Library::Passed { index, .. } => EventKind::Passed { index },
            Library::Unreachable => EventKind::Unreachable,
            Library::Stuck => EventKind::Stuck,
            Library::Bumped { other, speed, .. } => EventKind::Bumped { other: entity(other)?, speed },
            Library::Noticed { target, .. } => EventKind::Noticed { target: entity(target)? },
            Library::Lost { target, .. } => EventKind::Lost { target: entity(target) },
            Library::Heard { position, distance, source, .. } => {
                EventKind::Heard { position, distance, source: source.and_then(entity) }
            }
            Library::Blocked => EventKind::Blocked,
            Library::TookOff { action, flight_time, .. } => EventKind::TookOff { action, flight_time },
            Library::Landed { speed, .. } => EventKind::Landed { speed },
            Library::ClimbStarted { rise, .. } => EventKind::ClimbStarted { rise },
            Library::ClimbEnded => EventKind::ClimbEnded,
            Library::LinkEntered { ref connection, .. } => {
                EventKind::LinkEntered { connection: connection.clone(), link: registry.link_entity(connection) }
            }
            Library::LinkLeft => EventKind::LinkLeft,
            Library::HandedOver { .. } => EventKind::HandedOver,
            Library::FellOut => EventKind::FellOut,
            Library::InRange { target, .. } => EventKind::InRange { target: entity(target)? },
            Library::OutOfRange { target, .. } => EventKind::OutOfRange { target: entity(target) },
            Library::Alerted { target, position, caller, .. } => {
                EventKind::Alerted { target: entity(target)?, position, caller: caller.and_then(entity) }
            }
            Library::HitWall { point, normal, speed, solid, .. } => {
                EventKind::HitWall { point, normal, speed, solid: registry[Kind::Solid].entity(solid.to_bits()) }
            }
            Library::Boarded { platform, .. } => EventKind::Boarded { platform: registry.machine_entity(platform)? },
            Library::Alighted { platform, .. } => EventKind::Alighted { platform: registry.machine_entity(platform) },
            Library::Launched { pad, .. } => EventKind::Launched { pad: registry.machine_entity(pad)? },
            Library::Teleported { teleporter, from, .. } => {
                EventKind::Teleported { teleporter: registry.machine_entity(teleporter)?, from }
            }
            Library::Crushed { machine, .. } => EventKind::Crushed { machine: registry.machine_entity(machine)? },
            Library::MantleStarted { action, edge, seconds, .. } => EventKind::MantleStarted { action, edge, seconds },
            Library::MantleEnded => EventKind::MantleEnded,
            Library::ChunkWanted { chunk, .. } => EventKind::ChunkWanted { chunk },
            _ => return None,
        };
        Some(Self { agent: entity(event.agent)?, kind })
    }
}
