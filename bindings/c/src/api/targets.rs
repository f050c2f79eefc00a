//! Markers and teams: whom else an agent can be after.

use std::mem::MaybeUninit;

use surefoot::Team;

use crate::boundary::*;

/// Adds a point that you move, such as a cursor or a lure. Its id stands wherever a target's does. It takes no room.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_add_marker(
    world: SurefootWorld,
    position: SurefootVec3,
    id: Option<&mut MaybeUninit<SurefootAgentId>>,
) -> SurefootResult {
    world.change(|world| give("id", id, || Ok(world.add_marker(position.into())?.into())))
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_move_marker(
    world: SurefootWorld,
    marker: SurefootAgentId,
    position: SurefootVec3,
) -> SurefootResult {
    world.change(|world| Ok(world.move_marker(marker.into(), position.into())?))
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_remove_marker(world: SurefootWorld, marker: SurefootAgentId) -> SurefootResult {
    world.change(|world| Ok(world.remove_marker(marker.into())?))
}

/// Where a marker is, or the feet of an agent.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_position_of(
    world: SurefootWorld,
    target: SurefootAgentId,
    position: Option<&mut MaybeUninit<SurefootVec3>>,
) -> SurefootResult {
    world.read(|world| give("position", position, || Ok(world.position_of(target.into())?.into())))
}

/// Puts an agent or a marker in a team, by any number that you like, or with NULL in none.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_set_team(
    world: SurefootWorld,
    member: SurefootAgentId,
    team: Option<&u32>,
) -> SurefootResult {
    world.change(|world| Ok(world.set_team(member.into(), team.copied().map(Team))?))
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_read_team(
    world: SurefootWorld,
    member: SurefootAgentId,
    team: Option<&mut MaybeUninit<u32>>,
    found: Option<&mut MaybeUninit<bool>>,
) -> SurefootResult {
    world.read(|world| answer(("team", team), found, world.team(member.into())?.map(|team| team.0)))
}

/// Tells an agent that a target of its reaction was seen at `position`. A chaser goes there, and a runaway flees.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_alert(
    world: SurefootWorld,
    agent: SurefootAgentId,
    target: SurefootAgentId,
    position: SurefootVec3,
) -> SurefootResult {
    world.change(|world| Ok(world.alert(agent.into(), target.into(), position.into())?))
}
