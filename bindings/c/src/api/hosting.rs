//! Agents that the host moves, for one link or for good.

use std::mem::MaybeUninit;

use surefoot::{Control, Cue, Motion, Takeover};

use super::state::SurefootMotion;
use crate::boundary::*;

/// Who moves an agent's body.
#[repr(u32)]
pub enum SurefootControl {
    World = 0,
    /// The host does, and reports where it went. It is solid to the others, who see it, avoid it and never push it.
    Host = 1,
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_set_control(
    world: SurefootWorld,
    agent: SurefootAgentId,
    control: MaybeUninit<SurefootControl>,
) -> SurefootResult {
    world.change(|world| {
        let control = choose("control", control, choices!(SurefootControl => Control: World, Host))?;
        Ok(world.set_control(agent.into(), control)?)
    })
}

/// The host performs jumps.
pub const SUREFOOT_TAKEOVER_JUMPS: u32 = 1;
/// The host performs drops.
pub const SUREFOOT_TAKEOVER_DROPS: u32 = 2;
/// The host performs climbs.
pub const SUREFOOT_TAKEOVER_CLIMBS: u32 = 4;
/// The host performs mantles.
pub const SUREFOOT_TAKEOVER_MANTLES: u32 = 8;
/// The host performs vaults.
pub const SUREFOOT_TAKEOVER_VAULTS: u32 = 16;

const BITS: [u32; 5] = [
    SUREFOOT_TAKEOVER_JUMPS,
    SUREFOOT_TAKEOVER_DROPS,
    SUREFOOT_TAKEOVER_CLIMBS,
    SUREFOOT_TAKEOVER_MANTLES,
    SUREFOOT_TAKEOVER_VAULTS,
];

pub(super) fn takeover_bits(Takeover { jumps, drops, climbs, mantles, vaults, .. }: Takeover) -> u32 {
    BITS.iter().zip([jumps, drops, climbs, mantles, vaults]).map(|(bit, is_on)| bit * u32::from(is_on)).sum()
}

/// Chooses, by `SUREFOOT_TAKEOVER_` bits, which moves are handed over to the host as custom links always are.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_set_takeover(world: SurefootWorld, agent: SurefootAgentId, moves: u32) -> SurefootResult {
    world.change(|world| {
        if moves & !BITS.iter().sum::<u32>() != 0 {
            return Err(SurefootResult::InvalidValue.because(format!("moves is {moves}, which has unknown bits")));
        }
        let mut takeover = Takeover::default();
        [takeover.jumps, takeover.drops, takeover.climbs, takeover.mantles, takeover.vaults] =
            BITS.map(|bit| moves & bit != 0);
        Ok(world.set_takeover(agent.into(), takeover)?)
    })
}

/// Tells where the host has moved an agent that it controls, or that was handed over. Call it before each step.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_report(
    world: SurefootWorld,
    agent: SurefootAgentId,
    position: SurefootVec3,
    velocity: SurefootVec3,
    motion: MaybeUninit<SurefootMotion>,
) -> SurefootResult {
    world.change(|world| {
        let motion = choose(
            "motion",
            motion,
            choices!(SurefootMotion => Motion: Ground, Jump, Fall, Climb, Link, Mantle, Crouch, Swim),
        )?;
        Ok(world.report(agent.into(), position.into(), velocity.into(), motion)?)
    })
}

/// Puts an agent that was handed over at the end of its link, to go on by itself.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_complete_link(world: SurefootWorld, agent: SurefootAgentId) -> SurefootResult {
    world.change(|world| Ok(world.complete_link(agent.into())?))
}

/// A move other than walking.
#[repr(u32)]
pub enum SurefootCue {
    None = 0,
    /// Take off now, at `upward_speed`. It is repeated until the body is reported to be in the air.
    Jump = 1,
    /// Move at the advised velocity without gravity, facing `yaw`.
    Climb = 2,
    /// Move at the advised velocity without gravity or collision.
    Cross = 3,
    /// Move at the advised velocity without gravity, onto a ledge or over a fence, facing `yaw`.
    Mantle = 4,
    /// Duck, and stay so while this is repeated.
    Crouch = 5,
}

/// What the host's controller should do with a body in the next step.
#[repr(C)]
pub struct SurefootAdvice {
    /// To accelerate toward. It is horizontal, but in a climb, a mantle or a crossing.
    pub velocity: SurefootVec3,
    pub cue: SurefootCue,
    pub upward_speed: f32,
    pub yaw: f32,
    pub reserved: [u32; 6],
}

/// What the last step advises for an agent that the host controls, and that has an order.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_read_advice(
    world: SurefootWorld,
    agent: SurefootAgentId,
    advice: Option<&mut MaybeUninit<SurefootAdvice>>,
) -> SurefootResult {
    world.read(|world| {
        let given = world.advice(agent.into())?;
        let (cue, upward_speed, yaw) = match given.cue {
            Some(Cue::Jump { upward_speed, .. }) => (SurefootCue::Jump, upward_speed, 0.0),
            Some(Cue::Climb { yaw, .. }) => (SurefootCue::Climb, 0.0, yaw),
            Some(Cue::Cross) => (SurefootCue::Cross, 0.0, 0.0),
            Some(Cue::Mantle { yaw, .. }) => (SurefootCue::Mantle, 0.0, yaw),
            Some(Cue::Crouch) => (SurefootCue::Crouch, 0.0, 0.0),
            _ => (SurefootCue::None, 0.0, 0.0),
        };
        let velocity = given.velocity.into();
        give("advice", advice, || Ok(SurefootAdvice { velocity, cue, upward_speed, yaw, reserved: Default::default() }))
    })
}
