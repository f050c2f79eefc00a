//! Reading agents.

use std::mem::MaybeUninit;

use surefoot::{Activity, AgentId, Motion, Next, Order, Pose, Status, World};

use super::paths::SurefootAction;
use crate::boundary::*;

/// How a character is moving.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum SurefootMotion {
    /// Standing, walking or running.
    Ground = 0,
    /// From take-off to landing.
    Jump = 1,
    /// In the air without having jumped.
    Fall = 2,
    /// On a ladder, mounting and leaving included.
    Climb = 3,
    /// On a straight or custom link.
    Link = 4,
    /// Pulling itself onto a ledge or a bank, or over a fence.
    Mantle = 5,
    Crouch = 6,
    Swim = 7,
}

impl From<Motion> for SurefootMotion {
    fn from(motion: Motion) -> Self {
        match motion {
            Motion::Jump => Self::Jump,
            Motion::Fall => Self::Fall,
            Motion::Climb => Self::Climb,
            Motion::Link => Self::Link,
            Motion::Mantle => Self::Mantle,
            Motion::Crouch => Self::Crouch,
            Motion::Swim => Self::Swim,
            _ => Self::Ground,
        }
    }
}

/// How an agent is getting on with its order.
#[repr(u32)]
pub enum SurefootStatus {
    /// It has nothing to do.
    Idle = 0,
    /// It is on its way, or driven.
    Moving = 1,
    /// It stands at its last goal, or as near as those who are there allow.
    Arrived = 2,
    /// There is no way to its goal. It goes to the nearest place, and waits.
    Unreachable = 3,
    /// It has got nowhere for 10 s. It keeps trying.
    Stuck = 4,
}

/// The behaviour that an agent is engaged in.
#[repr(u32)]
pub enum SurefootActivity {
    /// It only stands, goes to a goal or is driven.
    None = 0,
    Follow = 1,
    Patrol = 2,
    Wander = 3,
    Chase = 4,
    /// It looks for a target that it has lost, or for the cause of a noise.
    Search = 5,
    Flee = 6,
}

/// Where an agent is and what it does: enough to place a model and drive its animator.
#[repr(C)]
pub struct SurefootAgentState {
    pub agent: SurefootAgentId,
    pub body: SurefootBodyId,
    /// Of the feet.
    pub position: SurefootVec3,
    /// The same, but easing over steps and stairs. Draw the model here.
    pub smooth_position: SurefootVec3,
    /// On the ground it is horizontal, and on a platform it is told from that.
    pub velocity: SurefootVec3,
    /// Of the ground that it stands on, or else zero.
    pub ground_normal: SurefootVec3,
    /// From -180 to 180.
    pub yaw: f32,
    /// Degrees a second.
    pub yaw_rate: f32,
    pub motion: SurefootMotion,
    pub status: SurefootStatus,
    pub activity: SurefootActivity,
    /// Unless 0, it still flies or skids from an impulse.
    pub is_thrown: u32,
    /// The platform that it stands on, or 0.
    pub platform: SurefootMachineId,
    /// Whom it chases or searches for, or 0.
    pub target: SurefootAgentId,
    /// Unless 0, that one is near enough to attack.
    pub is_target_in_range: u32,
    /// In its own frame, for a blend tree: +Z is ahead, and +X to its left.
    pub local_velocity: SurefootVec3,
    pub reserved: [u32; 2],
}

fn state_of(world: &World, agent: AgentId, pose: Pose) -> surefoot::Result<SurefootAgentState> {
    Ok(SurefootAgentState {
        agent: agent.into(),
        body: world.body_of(agent)?.into(),
        position: pose.position.into(),
        smooth_position: pose.smooth_position.into(),
        velocity: pose.velocity.into(),
        ground_normal: pose.ground_normal.unwrap_or_default().into(),
        yaw: pose.yaw,
        yaw_rate: pose.yaw_rate,
        motion: pose.motion.into(),
        status: match world.status(agent)? {
            Status::Idle => SurefootStatus::Idle,
            Status::Arrived => SurefootStatus::Arrived,
            Status::Unreachable => SurefootStatus::Unreachable,
            Status::Stuck => SurefootStatus::Stuck,
            _ => SurefootStatus::Moving,
        },
        activity: match world.activity(agent)? {
            Some(Activity::Follow) => SurefootActivity::Follow,
            Some(Activity::Patrol) => SurefootActivity::Patrol,
            Some(Activity::Wander) => SurefootActivity::Wander,
            Some(Activity::Chase) => SurefootActivity::Chase,
            Some(Activity::Search) => SurefootActivity::Search,
            Some(Activity::Flee) => SurefootActivity::Flee,
            _ => SurefootActivity::None,
        },
        is_thrown: world.is_thrown(agent)?.into(),
        platform: id_or_zero(world.platform_of(agent)?),
        target: id_or_zero(world.target_of(agent)?),
        is_target_in_range: world.target_in_range(agent)?.is_some().into(),
        local_velocity: pose.local_velocity().into(),
        reserved: Default::default(),
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_read_agent(
    world: SurefootWorld,
    agent: SurefootAgentId,
    state: Option<&mut MaybeUninit<SurefootAgentState>>,
) -> SurefootResult {
    world.read(|world| give("state", state, || Ok(state_of(world, agent.into(), world.pose(agent.into())?)?)))
}

/// Lists every agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_read_agents(
    world: SurefootWorld,
    states: *mut SurefootAgentState,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> SurefootResult {
    world.read(|world| {
        let all = world.poses().flat_map(|(agent, pose)| state_of(world, agent, pose));
        unsafe { give_all(("states", states, capacity), count, all) }
    })
}

/// The length of the way to an agent's next goal. None is found while it has no way planned.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_remaining_distance(
    world: SurefootWorld,
    agent: SurefootAgentId,
    distance: Option<&mut MaybeUninit<f32>>,
    found: Option<&mut MaybeUninit<bool>>,
) -> SurefootResult {
    world.read(|world| answer(("distance", distance), found, world.remaining_distance(agent.into())?))
}

/// The last goal of an agent's order. One is found only after `surefoot_go_to` and `surefoot_route`.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_read_goal(
    world: SurefootWorld,
    agent: SurefootAgentId,
    goal: Option<&mut MaybeUninit<SurefootVec3>>,
    found: Option<&mut MaybeUninit<bool>>,
) -> SurefootResult {
    world.read(|world| {
        let last = match world.order_of(agent.into())? {
            Order::GoTo(goal) => Some(goal),
            Order::Route(goals) => goals.last().copied(),
            _ => None,
        };
        answer(("goal", goal), found, last.map(Into::into))
    })
}

/// A change in how an agent moves.
#[repr(u32)]
pub enum SurefootNext {
    /// It takes off, steps off a ledge, mounts a ladder, begins to mantle, or sets out on a link.
    Move = 0,
    /// It comes down from its leap, or gets off its ladder, its ledge or its straight link.
    Landing = 1,
    Stop = 2,
}

#[repr(C)]
pub struct SurefootUpcoming {
    pub what: SurefootNext,
    /// Of a move.
    pub action: SurefootAction,
    /// Until then, if nobody gets in its way.
    pub seconds: f32,
    /// Where its feet will be.
    pub position: SurefootVec3,
    pub reserved: [u32; 6],
}

/// What an agent does next other than walk, and how soon, so that an animation can wind up for it.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_upcoming(
    world: SurefootWorld,
    agent: SurefootAgentId,
    upcoming: Option<&mut MaybeUninit<SurefootUpcoming>>,
    found: Option<&mut MaybeUninit<bool>>,
) -> SurefootResult {
    world.read(|world| {
        let next = world.upcoming(agent.into())?.map(|next| {
            let (what, action) = match next.what {
                Next::Move(action) => (SurefootNext::Move, action.into()),
                Next::Landing => (SurefootNext::Landing, SurefootAction::Walk),
                _ => (SurefootNext::Stop, SurefootAction::Walk),
            };
            SurefootUpcoming {
                what,
                action,
                seconds: next.seconds,
                position: next.position.into(),
                reserved: Default::default(),
            }
        });
        answer(("upcoming", upcoming), found, next)
    })
}
