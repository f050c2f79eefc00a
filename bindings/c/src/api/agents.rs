//! Making agents, and what is done to them at once.

use std::mem::MaybeUninit;

use crate::boundary::*;

/// Adds an idle agent that faces +Z. It stands on the ground within a step of `position`, or else falls.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_spawn(
    world: SurefootWorld,
    body: SurefootBodyId,
    position: SurefootVec3,
    id: Option<&mut MaybeUninit<SurefootAgentId>>,
) -> SurefootResult {
    world.change(|world| give("id", id, || Ok(world.spawn(body.into(), position.into())?.into())))
}

/// Takes an agent out of the world. Its id is never used again.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_despawn(world: SurefootWorld, agent: SurefootAgentId) -> SurefootResult {
    world.change(|world| Ok(world.despawn(agent.into())?))
}

/// Puts an agent somewhere else, at rest. It keeps its order.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_warp(
    world: SurefootWorld,
    agent: SurefootAgentId,
    position: SurefootVec3,
) -> SurefootResult {
    world.change(|world| Ok(world.warp(agent.into(), position.into())?))
}

/// Turns an agent at once.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_set_yaw(world: SurefootWorld, agent: SurefootAgentId, yaw: f32) -> SurefootResult {
    world.change(|world| Ok(world.set_yaw(agent.into(), yaw)?))
}

/// Makes an agent jump to its full height, if it is on the ground and can. `has_jumped` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_jump(
    world: SurefootWorld,
    agent: SurefootAgentId,
    has_jumped: Option<&mut MaybeUninit<bool>>,
) -> SurefootResult {
    world.change(|world| offer(has_jumped, world.jump(agent.into())?))
}

/// Adds a velocity to an agent's own, as a blow does. It passes through nothing, and keeps its order. `is_thrown` may
/// be NULL, and is false while you move the agent, or while it is on a straight link or inside a solid.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_add_impulse(
    world: SurefootWorld,
    agent: SurefootAgentId,
    velocity: SurefootVec3,
    is_thrown: Option<&mut MaybeUninit<bool>>,
) -> SurefootResult {
    world.change(|world| offer(is_thrown, world.add_impulse(agent.into(), velocity.into())?))
}

/// Makes an agent let go of the ladder or the ledge that it is on. `has_let_go` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_let_go(
    world: SurefootWorld,
    agent: SurefootAgentId,
    has_let_go: Option<&mut MaybeUninit<bool>>,
) -> SurefootResult {
    world.change(|world| offer(has_let_go, world.let_go(agent.into())?))
}
