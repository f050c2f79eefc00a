//! Paths, and why there is none.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use surefoot::{Action, NavMesh, PathOptions, PathStatus};

use super::costs::{SurefootCosts, read_costs};
use crate::boundary::*;

/// How a place is reached from the one before.
#[repr(u32)]
pub enum SurefootAction {
    Walk = 0,
    Jump = 1,
    /// By stepping off a ledge.
    Drop = 2,
    Climb = 3,
    /// By a straight or custom link.
    Link = 4,
    /// On a platform.
    Ride = 5,
    /// By the throw of a pad.
    Launch = 6,
    Teleport = 7,
    /// By pulling itself onto a ledge, or out of water.
    Mantle = 8,
    /// Over a fence or a sill.
    Vault = 9,
}

impl From<Action> for SurefootAction {
    fn from(action: Action) -> Self {
        match action {
            Action::Walk => Self::Walk,
            Action::Jump => Self::Jump,
            Action::Drop => Self::Drop,
            Action::Climb => Self::Climb,
            Action::Ride => Self::Ride,
            Action::Launch => Self::Launch,
            Action::Teleport => Self::Teleport,
            Action::Mantle => Self::Mantle,
            Action::Vault => Self::Vault,
            _ => Self::Link,
        }
    }
}

/// Whether a path gets there.
#[repr(u32)]
pub enum SurefootPathStatus {
    /// The start is on no walkable ground. There are no waypoints.
    None = 0,
    /// It ends at the reachable place that is nearest to the goal.
    Partial = 1,
    /// It ends at the goal.
    Complete = 2,
}

/// The start of a path, a corner, either end of a link, or the end.
#[repr(C)]
pub struct SurefootWaypoint {
    /// That of the link that leads to it, or the name of its area, or "". It lives as long as the world.
    pub label: *const c_char,
    pub position: SurefootVec3,
    pub action: SurefootAction,
    pub reserved: [u32; 2],
}

#[repr(C)]
pub struct SurefootPath {
    /// In all, whether or not they fitted.
    pub waypoint_count: usize,
    pub status: SurefootPathStatus,
    /// From waypoint to waypoint. Costs do not count.
    pub length: f32,
    pub reserved: [u32; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootPathSettings {
    /// Unless 0, adds waypoints evenly between the corners, at most this far apart.
    pub spacing: f32,
    /// Unless 0, finds the cheapest way, which can take ten times as long. Otherwise it may be a few per cent dearer.
    pub exact: u32,
    pub reserved: [u32; 6],
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_path_settings_default() -> SurefootPathSettings {
    SurefootPathSettings::default()
}

unsafe fn find_path(
    (mesh, labels): (&NavMesh, &Labels),
    [from, to]: [SurefootVec3; 2],
    settings: Option<&SurefootPathSettings>,
    (waypoints, capacity): (*mut SurefootWaypoint, usize),
    path: Option<&mut MaybeUninit<SurefootPath>>,
) -> Outcome {
    let settings = settings.copied().unwrap_or_default();
    check_reserved("settings", &settings.reserved)?;
    let mut options = PathOptions::default().with_exact(settings.exact != 0);
    options.spacing = unless_zero(settings.spacing);
    let found = mesh.path_with(from.into(), to.into(), &options)?;
    let all = found.waypoints.iter().map(|waypoint| SurefootWaypoint {
        label: labels.pointer_to(waypoint.label()),
        position: waypoint.position.into(),
        action: waypoint.action.into(),
        reserved: Default::default(),
    });
    let status = match found.status {
        PathStatus::None => SurefootPathStatus::None,
        PathStatus::Partial => SurefootPathStatus::Partial,
        PathStatus::Complete => SurefootPathStatus::Complete,
    };
    give("path", path, || {
        let waypoint_count = fill(unsafe { room("waypoints", waypoints, capacity) }?, all);
        Ok(SurefootPath { waypoint_count, status, length: found.length, reserved: Default::default() })
    })
}

/// Finds a way for a body, and writes as many of its waypoints as fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_find_path(
    world: SurefootWorld,
    body: SurefootBodyId,
    from: SurefootVec3,
    to: SurefootVec3,
    settings: Option<&SurefootPathSettings>,
    waypoints: *mut SurefootWaypoint,
    capacity: usize,
    path: Option<&mut MaybeUninit<SurefootPath>>,
) -> SurefootResult {
    world.read_with_labels(|world, labels| unsafe {
        find_path((world.navmesh(body.into())?, labels), [from, to], settings, (waypoints, capacity), path)
    })
}

/// Like `surefoot_find_path`, for an agent's body with the agent's own costs and keys.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_find_path_for(
    world: SurefootWorld,
    agent: SurefootAgentId,
    from: SurefootVec3,
    to: SurefootVec3,
    settings: Option<&SurefootPathSettings>,
    waypoints: *mut SurefootWaypoint,
    capacity: usize,
    path: Option<&mut MaybeUninit<SurefootPath>>,
) -> SurefootResult {
    world.read_with_labels(|world, labels| unsafe {
        find_path((world.navmesh_of(agent.into())?, labels), [from, to], settings, (waypoints, capacity), path)
    })
}

/// Like `surefoot_find_path`, with other costs and keys. Applying those takes a look at each link.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_find_path_with_costs(
    world: SurefootWorld,
    body: SurefootBodyId,
    costs: Option<&SurefootCosts>,
    from: SurefootVec3,
    to: SurefootVec3,
    settings: Option<&SurefootPathSettings>,
    waypoints: *mut SurefootWaypoint,
    capacity: usize,
    path: Option<&mut MaybeUninit<SurefootPath>>,
) -> SurefootResult {
    world.read_with_labels(|world, labels| {
        let mesh = world.navmesh(body.into())?.with_costs(&unsafe { read_costs(costs) }?)?;
        unsafe { find_path((&mesh, labels), [from, to], settings, (waypoints, capacity), path) }
    })
}

/// Whether the path would be complete. It takes no search.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_is_reachable(
    world: SurefootWorld,
    body: SurefootBodyId,
    from: SurefootVec3,
    to: SurefootVec3,
    is_reachable: Option<&mut MaybeUninit<bool>>,
) -> SurefootResult {
    world.read(|world| {
        give("is_reachable", is_reachable, || Ok(world.navmesh(body.into())?.is_reachable(from.into(), to.into())?))
    })
}

/// Where a body comes nearest to getting through, and what stops it there.
#[repr(C)]
pub struct SurefootMiss {
    /// On ground that the body can reach.
    pub from: SurefootVec3,
    /// On ground from which it can reach the goal, or else the goal itself.
    pub to: SurefootVec3,
    /// A sentence, with the measures that would cure it.
    pub reason: [c_char; SUREFOOT_REASON_SIZE],
    pub reserved: [u32; 8],
}

/// Why a path is partial. None is found if it is not. It takes milliseconds.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_explain(
    world: SurefootWorld,
    body: SurefootBodyId,
    from: SurefootVec3,
    to: SurefootVec3,
    miss: Option<&mut MaybeUninit<SurefootMiss>>,
    found: Option<&mut MaybeUninit<bool>>,
) -> SurefootResult {
    world.read(|world| {
        let nearest = world.navmesh(body.into())?.explain(from.into(), to.into())?.map(|miss| SurefootMiss {
            from: miss.from.into(),
            to: miss.to.into(),
            reason: reason(miss.cause),
            reserved: Default::default(),
        });
        answer(("miss", miss), found, nearest)
    })
}
