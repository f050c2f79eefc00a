//! What happens to agents.

use std::sync::Arc;

use glam::Vec3;

use super::{AgentId, Status};
use crate::chunk_id::ChunkId;
use crate::level::{MachineId, SolidId};
use crate::navmesh::{Action, Connection};
use crate::store::stored;

/// What happened to an agent.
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
    /// It found that there is no way to its goal.
    Unreachable,
    /// Its status became [`Status::Stuck`].
    Stuck,
    /// It touched another agent. Both get this, once until they have parted.
    #[non_exhaustive]
    Bumped {
        /// Whom.
        other: AgentId,
        /// How fast they closed, in m/s.
        speed: f32,
    },
    /// It became aware of a target of its [`Reaction`](crate::Reaction).
    #[non_exhaustive]
    Noticed {
        /// Whom.
        target: AgentId,
    },
    /// It lost sight of a target that it had noticed. A runaway loses its threats only when it calms down.
    #[non_exhaustive]
    Lost {
        /// Whom.
        target: AgentId,
    },
    /// It heard a [`Noise`](crate::Noise).
    #[non_exhaustive]
    Heard {
        /// Where that came from.
        position: Vec3,
        /// How far away on foot, in metres.
        distance: f32,
        /// Who made it.
        source: Option<AgentId>,
    },
    /// A change to the level has cut its way ahead. It plans again by itself.
    Blocked,
    /// It left the ground on purpose.
    #[non_exhaustive]
    TookOff {
        /// `Jump` or `Drop`.
        action: Action,
        /// Seconds until it lands. For [`World::jump`](crate::World::jump), on level ground.
        flight_time: f32,
    },
    /// It came down from a jump or a fall.
    #[non_exhaustive]
    Landed {
        /// How fast it fell, in m/s.
        speed: f32,
    },
    /// It began to mount a ladder.
    #[non_exhaustive]
    ClimbStarted {
        /// Metres from this landing to the other; negative on the way down.
        rise: f32,
    },
    /// It has got off a ladder at a landing, or has let go.
    ClimbEnded,
    /// It set out on a straight link.
    #[non_exhaustive]
    LinkEntered {
        /// Which, and in which direction.
        connection: Arc<Connection>,
    },
    /// It came off a straight link.
    LinkLeft,
    /// It is at the start of a custom link, or of a move that the host has [taken over](crate::Takeover), and waits.
    /// Move it with [`World::report`](crate::World::report) if you like, and then call
    /// [`World::complete_link`](crate::World::complete_link).
    #[non_exhaustive]
    HandedOver {
        /// The ends, the action and the label.
        connection: Arc<Connection>,
    },
    /// It has fallen below everything in the level, and its goal counts as unreachable. It falls on until it is
    /// [warped](crate::World::warp) or despawned.
    FellOut,
    /// The target of its [`Chase`](crate::Chase) is near enough to attack, whether or not that stands still: within
    /// half a metre of the stop distance on foot, or for one that keeps its distance, within the stop distance and in
    /// sight.
    #[non_exhaustive]
    InRange {
        /// Whom.
        target: AgentId,
    },
    /// That target has got half a metre further, or the chaser has lost it or left it.
    #[non_exhaustive]
    OutOfRange {
        /// Whom.
        target: AgentId,
    },
    /// It was told where a target of its reaction is.
    #[non_exhaustive]
    Alerted {
        /// Whom.
        target: AgentId,
        /// Where.
        position: Vec3,
        /// The ally that called, or `None` for [the host](crate::World::alert).
        caller: Option<AgentId>,
    },
    /// It was driven into a wall, or flew into one. Leaning on one, or sliding along it, gives no more.
    #[non_exhaustive]
    HitWall {
        /// Where it touched.
        point: Vec3,
        /// Of unit length, pointing back at the body.
        normal: Vec3,
        /// The speed that it lost, in m/s. It is at least 1.
        speed: f32,
        /// What it hit. It names nothing if that is a machine.
        solid: SolidId,
    },
    /// It came to stand on a platform.
    #[non_exhaustive]
    Boarded {
        /// Which.
        platform: MachineId,
    },
    /// It stands on that platform no longer.
    #[non_exhaustive]
    Alighted {
        /// Which.
        platform: MachineId,
    },
    /// A pad threw it.
    #[non_exhaustive]
    Launched {
        /// Which.
        pad: MachineId,
    },
    /// A teleporter put it where it is now.
    #[non_exhaustive]
    Teleported {
        /// Which.
        teleporter: MachineId,
        /// Where it was.
        from: Vec3,
    },
    /// A machine left it no room, and it was put on the nearest free ground.
    #[non_exhaustive]
    Crushed {
        /// Which.
        machine: MachineId,
    },
    /// It began to pull itself onto a ledge, or over a fence.
    #[non_exhaustive]
    MantleStarted {
        /// `Mantle` or `Vault`.
        action: Action,
        /// Where its feet come level with the top, half a radius before the edge.
        edge: Vec3,
        /// Until it lets go.
        seconds: f32,
    },
    /// It is up or over, or has let go.
    MantleEnded,
    /// It waits for a chunk of a streamed level: its way goes on there, or it is in it.
    #[non_exhaustive]
    ChunkWanted {
        /// Which.
        chunk: ChunkId,
    },
}

stored!(enum EventKind {
    0 => Arrived, 1 => Passed { index }, 2 => Unreachable, 3 => Stuck, 4 => Bumped { other, speed },
    5 => Noticed { target }, 6 => Lost { target }, 7 => Heard { position, distance, source }, 8 => Blocked,
    9 => TookOff { action, flight_time }, 10 => Landed { speed }, 11 => ClimbStarted { rise }, 12 => ClimbEnded,
    13 => LinkEntered { connection }, 14 => LinkLeft, 15 => HandedOver { connection }, 16 => FellOut,
    17 => InRange { target }, 18 => OutOfRange { target }, 19 => Alerted { target, position, caller },
    20 => HitWall { point, normal, speed, solid }, 21 => Boarded { platform }, 22 => Alighted { platform },
    23 => Launched { pad }, 24 => Teleported { teleporter, from }, 25 => Crushed { machine },
    26 => MantleStarted { action, edge, seconds }, 27 => MantleEnded, 28 => ChunkWanted { chunk }
});

impl EventKind {
    pub(crate) fn of_becoming(status: Status) -> Option<Self> {
        match status {
            Status::Arrived => Some(Self::Arrived),
            Status::Unreachable => Some(Self::Unreachable),
            Status::Stuck => Some(Self::Stuck),
            Status::Idle | Status::Moving => None,
        }
    }
}
