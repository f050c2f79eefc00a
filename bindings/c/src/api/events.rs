//! What happened in a step.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use surefoot::{AgentId, Connection, Event, EventKind, MachineId};

use super::paths::SurefootAction;
use crate::boundary::*;

/// What happened, and which fields of the event tell more.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum SurefootEventKind {
    /// It reached its last goal.
    Arrived = 0,
    /// It reached point `index` of its patrol, or of its route other than the last.
    Passed = 1,
    /// It found that there is no way to its goal.
    Unreachable = 2,
    /// It makes no progress.
    Stuck = 3,
    /// A change to the level has cut its way. It plans again by itself.
    Blocked = 4,
    /// It touched `other`, closing at `speed`.
    Bumped = 5,
    /// It became aware of `other`.
    Noticed = 6,
    /// It lost sight of `other`.
    Lost = 7,
    /// It heard a noise at `position`, `distance` away on foot, that `other` made if that is not 0.
    Heard = 8,
    /// It left the ground by `action`, for `flight_time`.
    TookOff = 9,
    /// It came down at `speed`.
    Landed = 10,
    /// It began to mount a ladder whose other landing is `rise` higher.
    ClimbStarted = 11,
    ClimbEnded = 12,
    /// It set out on a straight `link` with `label`, from `position` to `end`.
    LinkEntered = 13,
    LinkLeft = 14,
    /// It waits for the host to take it from `position` to `end` by `action`; over `link` with `label`, if that was
    /// placed. Move it with `surefoot_report` if you like, and then call `surefoot_complete_link`.
    HandedOver = 15,
    /// It has fallen below everything in the level, and falls on until it is warped or despawned.
    FellOut = 16,
    /// `other`, whom it chases, is near enough to attack.
    InRange = 17,
    OutOfRange = 18,
    /// It was told that `other` is at `position`, by the agent `cause`, or by the host if that is 0.
    Alerted = 19,
    /// It was driven or flew into the solid `cause` at `position`, and lost `speed`. `end` is the wall's normal.
    HitWall = 20,
    /// It came to stand on the platform `cause`.
    Boarded = 21,
    Alighted = 22,
    /// The pad `cause` threw it.
    Launched = 23,
    /// The teleporter `cause` took it from `position`.
    Teleported = 24,
    /// The machine `cause` left it no room, and it was put on the nearest free ground.
    Crushed = 25,
    /// It began a mantle or a vault, by `action`, over the edge at `position`, for `seconds`.
    MantleStarted = 26,
    MantleEnded = 27,
    /// It waits for `chunk` to be loaded.
    ChunkWanted = 28,
}

/// Something that happened to an agent. The fields that its kind does not name are zero or "".
#[repr(C)]
pub struct SurefootEvent {
    pub kind: SurefootEventKind,
    pub action: SurefootAction,
    pub agent: SurefootAgentId,
    pub other: SurefootAgentId,
    pub link: SurefootLinkId,
    /// It lives as long as the world.
    pub label: *const c_char,
    pub position: SurefootVec3,
    pub end: SurefootVec3,
    pub index: u32,
    pub speed: f32,
    pub distance: f32,
    pub flight_time: f32,
    pub rise: f32,
    pub seconds: f32,
    /// The `bits` of an id, of the type that the kind names.
    pub cause: u64,
    pub chunk: SurefootChunkId,
    pub reserved: [u32; 2],
}

impl SurefootEvent {
    fn plain(kind: SurefootEventKind, agent: AgentId) -> Self {
        Self {
            kind,
            action: SurefootAction::Walk,
            agent: agent.into(),
            other: Default::default(),
            link: Default::default(),
            label: c"".as_ptr(),
            position: Default::default(),
            end: Default::default(),
            index: 0,
            speed: 0.0,
            distance: 0.0,
            flight_time: 0.0,
            rise: 0.0,
            seconds: 0.0,
            cause: 0,
            chunk: Default::default(),
            reserved: Default::default(),
        }
    }

    fn over(self, connection: &Connection, labels: &Labels) -> Self {
        Self {
            action: connection.action().into(),
            link: id_or_zero(connection.link()),
            label: labels.pointer_to(connection.label()),
            position: connection.start().into(),
            end: connection.end().into(),
            ..self
        }
    }
}

fn flatten(event: &Event, labels: &Labels) -> Option<SurefootEvent> {
    use SurefootEventKind as Kind;
    let plain = |kind| SurefootEvent::plain(kind, event.agent);
    let by = |kind, machine: MachineId| SurefootEvent { cause: machine.to_bits(), ..plain(kind) };
    Some(match event.kind {
        EventKind::Arrived => plain(Kind::Arrived),
        EventKind::Passed { index, .. } => SurefootEvent { index: index as u32, ..plain(Kind::Passed) },
        EventKind::Unreachable => plain(Kind::Unreachable),
        EventKind::Stuck => plain(Kind::Stuck),
        EventKind::Blocked => plain(Kind::Blocked),
        EventKind::Bumped { other, speed, .. } => SurefootEvent { other: other.into(), speed, ..plain(Kind::Bumped) },
        EventKind::Noticed { target, .. } => SurefootEvent { other: target.into(), ..plain(Kind::Noticed) },
        EventKind::Lost { target, .. } => SurefootEvent { other: target.into(), ..plain(Kind::Lost) },
        EventKind::Heard { position, distance, source, .. } => {
            let other = id_or_zero(source);
            SurefootEvent { position: position.into(), distance, other, ..plain(Kind::Heard) }
        }
        EventKind::TookOff { action, flight_time, .. } => {
            SurefootEvent { action: action.into(), flight_time, ..plain(Kind::TookOff) }
        }
        EventKind::Landed { speed, .. } => SurefootEvent { speed, ..plain(Kind::Landed) },
        EventKind::ClimbStarted { rise, .. } => SurefootEvent { rise, ..plain(Kind::ClimbStarted) },
        EventKind::ClimbEnded => plain(Kind::ClimbEnded),
        EventKind::LinkEntered { ref connection, .. } => plain(Kind::LinkEntered).over(connection, labels),
        EventKind::LinkLeft => plain(Kind::LinkLeft),
        EventKind::HandedOver { ref connection, .. } => plain(Kind::HandedOver).over(connection, labels),
        EventKind::FellOut => plain(Kind::FellOut),
        EventKind::InRange { target, .. } => SurefootEvent { other: target.into(), ..plain(Kind::InRange) },
        EventKind::OutOfRange { target, .. } => SurefootEvent { other: target.into(), ..plain(Kind::OutOfRange) },
        EventKind::Alerted { target, position, caller, .. } => {
            let cause = caller.map_or(0, AgentId::to_bits);
            SurefootEvent { other: target.into(), position: position.into(), cause, ..plain(Kind::Alerted) }
        }
        EventKind::HitWall { point, normal, speed, solid, .. } => {
            let (position, end) = (point.into(), normal.into());
            SurefootEvent { position, end, speed, cause: solid.to_bits(), ..plain(Kind::HitWall) }
        }
        EventKind::Boarded { platform, .. } => by(Kind::Boarded, platform),
        EventKind::Alighted { platform, .. } => by(Kind::Alighted, platform),
        EventKind::Launched { pad, .. } => by(Kind::Launched, pad),
        EventKind::Teleported { teleporter, from, .. } => {
            SurefootEvent { position: from.into(), ..by(Kind::Teleported, teleporter) }
        }
        EventKind::Crushed { machine, .. } => by(Kind::Crushed, machine),
        EventKind::MantleStarted { action, edge, seconds, .. } => {
            SurefootEvent { action: action.into(), position: edge.into(), seconds, ..plain(Kind::MantleStarted) }
        }
        EventKind::MantleEnded => plain(Kind::MantleEnded),
        EventKind::ChunkWanted { chunk, .. } => SurefootEvent { chunk: chunk.into(), ..plain(Kind::ChunkWanted) },
        _ => return None,
    })
}

/// Lists what happened in the last step. Each agent's events are in the order in which they happened.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_read_events(
    world: SurefootWorld,
    events: *mut SurefootEvent,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> SurefootResult {
    world.read_with_labels(|world, labels| {
        let all = world.events().iter().filter_map(|event| flatten(event, labels));
        unsafe { give_all(("events", events, capacity), count, all) }
    })
}

/// The event with which an agent was handed over, for as long as it waits for `surefoot_complete_link`.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_read_handover(
    world: SurefootWorld,
    agent: SurefootAgentId,
    event: Option<&mut MaybeUninit<SurefootEvent>>,
    found: Option<&mut MaybeUninit<bool>>,
) -> SurefootResult {
    world.read_with_labels(|world, labels| {
        let handover = SurefootEvent::plain(SurefootEventKind::HandedOver, agent.into());
        answer(("event", event), found, world.hosted_link(agent.into())?.map(|link| handover.over(link, labels)))
    })
}
