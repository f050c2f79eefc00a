//! What an agent can be told to do.

use std::mem::MaybeUninit;

use surefoot::{Approach, Follow, Patrol, PatrolOrder, Vec2, Wander};

use crate::boundary::*;

/// Sends an agent to a goal. With no way there it goes to the nearest reachable place, and waits.
///
/// Each order replaces the last. Giving an agent the one that it has changes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_go_to(world: SurefootWorld, agent: SurefootAgentId, goal: SurefootVec3) -> SurefootResult {
    world.change(|world| Ok(world.go_to(agent.into(), goal.into())?))
}

/// Sends an agent to each goal in turn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_route(
    world: SurefootWorld,
    agent: SurefootAgentId,
    goals: *const SurefootVec3,
    goal_count: usize,
) -> SurefootResult {
    world.change(|world| Ok(world.route(agent.into(), &unsafe { list("goals", goals, goal_count) }?)?))
}

/// Sends an agent to something such as a chest, to stop `stop_distance` short of it on the nearest side and face it.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_approach(
    world: SurefootWorld,
    agent: SurefootAgentId,
    point: SurefootVec3,
    stop_distance: f32,
) -> SurefootResult {
    world.change(|world| Ok(world.order(agent.into(), Approach::new(point.into(), stop_distance))?))
}

/// Stick input: a wanted velocity, with collision and gravity but no planning.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_drive(
    world: SurefootWorld,
    agent: SurefootAgentId,
    velocity_x: f32,
    velocity_z: f32,
) -> SurefootResult {
    world.change(|world| Ok(world.drive(agent.into(), Vec2::new(velocity_x, velocity_z))?))
}

/// Has an agent brake, and stand.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_stop(world: SurefootWorld, agent: SurefootAgentId) -> SurefootResult {
    world.change(|world| Ok(world.stop(agent.into())?))
}

/// Walking distances, from centre to centre.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SurefootFollow {
    /// It stops this far away, or as near to that as there is room.
    pub stop_distance: f32,
    /// It sets off beyond this.
    pub start_distance: f32,
    /// Within this it goes at half speed, unless the target is faster.
    pub walk_distance: f32,
    /// Unless both are 0, its slot in a formation, in the frame of the leader's travel: +Z is ahead, +X to the left.
    pub offset_x: f32,
    pub offset_z: f32,
    pub reserved: [u32; 3],
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_follow_default() -> SurefootFollow {
    let Follow { stop_distance, start_distance, walk_distance, .. } = Follow::new(SurefootAgentId::default().into());
    SurefootFollow {
        stop_distance,
        start_distance,
        walk_distance,
        offset_x: 0.0,
        offset_z: 0.0,
        reserved: Default::default(),
    }
}

/// Has an agent keep another company. Wherever a call takes `settings`, NULL stands for the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_follow(
    world: SurefootWorld,
    agent: SurefootAgentId,
    target: SurefootAgentId,
    settings: Option<&SurefootFollow>,
) -> SurefootResult {
    world.change(|world| {
        let settings = settings.copied().unwrap_or(surefoot_follow_default());
        check_reserved("settings", &settings.reserved)?;
        let mut follow = Follow::new(target.into())
            .with_stop_distance(settings.stop_distance)
            .with_start_distance(settings.start_distance)
            .with_walk_distance(settings.walk_distance);
        follow.offset = Some(Vec2::new(settings.offset_x, settings.offset_z)).filter(|&offset| offset != Vec2::ZERO);
        Ok(world.order(agent.into(), follow)?)
    })
}

/// Which point of a patrol comes next.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum SurefootPatrolOrder {
    /// Each in turn, and the first after the last.
    Loop = 0,
    /// Any but the one that it is at.
    Random = 1,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct SurefootPatrol {
    pub order: MaybeUninit<SurefootPatrolOrder>,
    /// Seconds at each point.
    pub wait: f32,
    /// The share of its top speed at which it goes.
    pub pace: f32,
    pub reserved: [u32; 5],
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_patrol_default() -> SurefootPatrol {
    let Patrol { wait, pace, .. } = Patrol::new([]);
    SurefootPatrol { order: MaybeUninit::new(SurefootPatrolOrder::Loop), wait, pace, reserved: Default::default() }
}

/// Has an agent go from point to point for ever.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_patrol(
    world: SurefootWorld,
    agent: SurefootAgentId,
    points: *const SurefootVec3,
    point_count: usize,
    settings: Option<&SurefootPatrol>,
) -> SurefootResult {
    world.change(|world| {
        let settings = settings.copied().unwrap_or(surefoot_patrol_default());
        check_reserved("settings", &settings.reserved)?;
        let patrol = Patrol::new(unsafe { list("points", points, point_count) }?)
            .with_order(choose("order", settings.order, choices!(SurefootPatrolOrder => PatrolOrder: Loop, Random))?)
            .with_wait(settings.wait)
            .with_pace(settings.pace);
        Ok(world.order(agent.into(), patrol)?)
    })
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct SurefootWander {
    /// Seconds at each place.
    pub wait: f32,
    /// The share of its top speed at which it goes.
    pub pace: f32,
    pub reserved: [u32; 6],
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_wander_default() -> SurefootWander {
    let Wander { wait, pace, .. } = Wander::new(0.0);
    SurefootWander { wait, pace, reserved: Default::default() }
}

/// Has an agent roam within `radius` of where it is now.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_wander(
    world: SurefootWorld,
    agent: SurefootAgentId,
    radius: f32,
    settings: Option<&SurefootWander>,
) -> SurefootResult {
    world.change(|world| {
        let SurefootWander { wait, pace, reserved } = settings.copied().unwrap_or(surefoot_wander_default());
        check_reserved("settings", &reserved)?;
        Ok(world.order(agent.into(), Wander::new(radius).with_wait(wait).with_pace(pace))?)
    })
}
