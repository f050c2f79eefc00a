//! How an agent goes about its orders, and how it meets others.

use std::mem::MaybeUninit;

use surefoot::{Control, Facing, Order, Reaction};

use super::bodies::SUREFOOT_AUTOMATIC;
use super::hosting::{SurefootControl, takeover_bits};
use crate::boundary::*;

/// Has an agent turn toward a point whenever it stands, until this is called with NULL.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_look_at(
    world: SurefootWorld,
    agent: SurefootAgentId,
    point: Option<&SurefootVec3>,
) -> SurefootResult {
    world.change(|world| Ok(world.look_at(agent.into(), point.map(|&point| point.into()))?))
}

/// Keeps an agent under a speed on foot; infinity lifts the limit. It still runs up to a leap.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_set_speed_limit(world: SurefootWorld, agent: SurefootAgentId, speed: f32) -> SurefootResult {
    world.change(|world| Ok(world.set_speed_limit(agent.into(), speed)?))
}

/// Sets whether an agent exists for the others, and they for it. It does by default.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_set_solid(world: SurefootWorld, agent: SurefootAgentId, is_solid: bool) -> SurefootResult {
    world.change(|world| Ok(world.set_solid(agent.into(), is_solid)?))
}

/// Sets whether others push an agent, and make it step aside. They do by default.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_set_pushable(
    world: SurefootWorld,
    agent: SurefootAgentId,
    is_pushable: bool,
) -> SurefootResult {
    world.change(|world| Ok(world.set_pushable(agent.into(), is_pushable)?))
}

/// Of two that meet, the one with the lower priority does the dodging, and waits at a narrow place. Default 0.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_set_priority(world: SurefootWorld, agent: SurefootAgentId, priority: u8) -> SurefootResult {
    world.change(|world| Ok(world.set_priority(agent.into(), priority)?))
}

/// Keeps an agent under a speed in all that it does, on links too; infinity is its body's.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_set_top_speed(world: SurefootWorld, agent: SurefootAgentId, speed: f32) -> SurefootResult {
    world.change(|world| Ok(world.set_top_speed(agent.into(), speed)?))
}

/// Sets how fast an agent's facing turns. `SUREFOOT_AUTOMATIC` is its body's rate.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_set_turn_rate(world: SurefootWorld, agent: SurefootAgentId, rate: f32) -> SurefootResult {
    world.change(|world| Ok(world.set_turn_rate(agent.into(), (rate != SUREFOOT_AUTOMATIC).then_some(rate))?))
}

/// Lets a driven agent climb the ladders and mantle the ledges that it is driven at. Off by default.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_set_auto_climb(world: SurefootWorld, agent: SurefootAgentId, is_on: bool) -> SurefootResult {
    world.change(|world| Ok(world.set_auto_climb(agent.into(), is_on)?))
}

/// Keeps an agent crouched wherever it walks, if its body can. Otherwise it ducks only where it has to.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_set_crouching(world: SurefootWorld, agent: SurefootAgentId, is_on: bool) -> SurefootResult {
    world.change(|world| Ok(world.set_crouching(agent.into(), is_on)?))
}

/// A paused agent finishes a link that it is on, brakes and stands. Later it goes on with its order.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_set_paused(world: SurefootWorld, agent: SurefootAgentId, is_paused: bool) -> SurefootResult {
    world.change(|world| Ok(world.set_paused(agent.into(), is_paused)?))
}

#[repr(u32)]
#[derive(Clone, Copy)]
pub enum SurefootFacingKind {
    /// The way that it goes.
    Way = 0,
    Agent = 1,
    Point = 2,
    Yaw = 3,
}

/// What an agent faces while it moves. Only the field that its kind names is read.
#[repr(C)]
pub struct SurefootFacing {
    /// Or a marker.
    pub agent: SurefootAgentId,
    pub kind: MaybeUninit<SurefootFacingKind>,
    pub point: SurefootVec3,
    pub yaw: f32,
    pub reserved: [u32; 5],
}

/// Its way.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_facing_default() -> SurefootFacing {
    let kind = MaybeUninit::new(SurefootFacingKind::Way);
    SurefootFacing {
        agent: Default::default(),
        kind,
        point: Default::default(),
        yaw: 0.0,
        reserved: Default::default(),
    }
}

impl From<Option<Facing>> for SurefootFacing {
    fn from(facing: Option<Facing>) -> Self {
        let of = |kind| Self { kind: MaybeUninit::new(kind), ..surefoot_facing_default() };
        match facing {
            Some(Facing::Agent(agent)) => Self { agent: agent.into(), ..of(SurefootFacingKind::Agent) },
            Some(Facing::Point(point)) => Self { point: point.into(), ..of(SurefootFacingKind::Point) },
            Some(Facing::Yaw(yaw)) => Self { yaw, ..of(SurefootFacingKind::Yaw) },
            _ => of(SurefootFacingKind::Way),
        }
    }
}

/// Has an agent face something while it moves too. That comes before its way and `surefoot_look_at`.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_face(
    world: SurefootWorld,
    agent: SurefootAgentId,
    facing: Option<&SurefootFacing>,
) -> SurefootResult {
    use SurefootFacingKind as Kind;
    world.change(|world| {
        let given = required("facing", facing)?;
        check_reserved("facing", &given.reserved)?;
        let facings = [
            (Kind::Way as u32, None),
            (Kind::Agent as u32, Some(Facing::Agent(given.agent.into()))),
            (Kind::Point as u32, Some(Facing::Point(given.point.into()))),
            (Kind::Yaw as u32, Some(Facing::Yaw(given.yaw))),
        ];
        Ok(world.face(agent.into(), choose("kind", given.kind, &facings)?)?)
    })
}

#[repr(u32)]
pub enum SurefootOrderKind {
    Idle = 0,
    GoTo = 1,
    Route = 2,
    Drive = 3,
    Follow = 4,
    Patrol = 5,
    Wander = 6,
    Approach = 7,
}

#[repr(u32)]
pub enum SurefootReactionKind {
    None = 0,
    Watch = 1,
    Chase = 2,
    Flee = 3,
}

/// What an agent has been told. Each field from `has_look_at` on is 0 or 1.
#[repr(C)]
pub struct SurefootSettings {
    pub facing: SurefootFacing,
    pub order: SurefootOrderKind,
    pub reaction: SurefootReactionKind,
    pub control: SurefootControl,
    /// `SUREFOOT_TAKEOVER_` bits.
    pub takeover: u32,
    pub speed_limit: f32,
    pub top_speed: f32,
    /// `SUREFOOT_AUTOMATIC` is its body's.
    pub turn_rate: f32,
    pub priority: u32,
    pub look_at: SurefootVec3,
    pub has_look_at: u32,
    pub is_solid: u32,
    pub is_pushable: u32,
    pub auto_climb: u32,
    pub is_crouching: u32,
    pub is_paused: u32,
    pub reserved: [u32; 13],
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_read_settings(
    world: SurefootWorld,
    agent: SurefootAgentId,
    settings: Option<&mut MaybeUninit<SurefootSettings>>,
) -> SurefootResult {
    world.read(|world| {
        let agent = agent.into();
        let order = match world.order_of(agent)? {
            Order::GoTo(_) => SurefootOrderKind::GoTo,
            Order::Route(_) => SurefootOrderKind::Route,
            Order::Drive(_) => SurefootOrderKind::Drive,
            Order::Follow(_) => SurefootOrderKind::Follow,
            Order::Patrol(_) => SurefootOrderKind::Patrol,
            Order::Wander(_) => SurefootOrderKind::Wander,
            Order::Approach(_) => SurefootOrderKind::Approach,
            _ => SurefootOrderKind::Idle,
        };
        let reaction = match world.reaction(agent)? {
            Reaction::Watch(_) => SurefootReactionKind::Watch,
            Reaction::Chase(_) => SurefootReactionKind::Chase,
            Reaction::Flee(_) => SurefootReactionKind::Flee,
            _ => SurefootReactionKind::None,
        };
        let look_at = world.looks_at(agent)?;
        give("settings", settings, || {
            Ok(SurefootSettings {
                facing: world.facing(agent)?.into(),
                order,
                reaction,
                control: if world.control(agent)? == Control::Host {
                    SurefootControl::Host
                } else {
                    SurefootControl::World
                },
                takeover: takeover_bits(world.takeover(agent)?),
                speed_limit: world.speed_limit(agent)?,
                top_speed: world.top_speed(agent)?,
                turn_rate: world.turn_rate(agent)?.unwrap_or(SUREFOOT_AUTOMATIC),
                priority: world.priority(agent)?.into(),
                look_at: look_at.unwrap_or_default().into(),
                has_look_at: look_at.is_some().into(),
                is_solid: world.is_solid(agent)?.into(),
                is_pushable: world.is_pushable(agent)?.into(),
                auto_climb: world.auto_climb(agent)?.into(),
                is_crouching: world.is_crouching(agent)?.into(),
                is_paused: world.is_paused(agent)?.into(),
                reserved: Default::default(),
            })
        })
    })
}
