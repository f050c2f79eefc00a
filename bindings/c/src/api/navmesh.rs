//! What a body's navmesh holds.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use surefoot::{Access, Placed, Summary};

use super::paths::SurefootAction;
use crate::boundary::*;

/// A placed link, a ladder or a machine that a body cannot use, in one direction or both. The other ids are 0.
#[repr(C)]
pub struct SurefootFlaw {
    pub link: SurefootLinkId,
    pub ladder: SurefootLadderId,
    pub reason: [c_char; SUREFOOT_REASON_SIZE],
    pub machine: SurefootMachineId,
    pub reserved: [u32; 6],
}

/// Lists the placed links, ladders, pads and teleporters that a body cannot use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_read_flaws(
    world: SurefootWorld,
    body: SurefootBodyId,
    flaws: *mut SurefootFlaw,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> SurefootResult {
    world.read(|world| {
        let all = world.navmesh(body.into())?.flaws().map(|(placed, flaw)| SurefootFlaw {
            link: if let Placed::Link(link) = placed { link.into() } else { Default::default() },
            ladder: if let Placed::Ladder(ladder) = placed { ladder.into() } else { Default::default() },
            reason: reason(flaw),
            machine: if let Placed::Machine(machine) = placed { machine.into() } else { Default::default() },
            reserved: Default::default(),
        });
        unsafe { give_all(("flaws", flaws, capacity), count, all) }
    })
}

/// The size of a navmesh.
#[repr(C)]
pub struct SurefootNavMeshSummary {
    pub tiles: usize,
    pub polygons: usize,
    /// Stretches of ground that are not joined to each other on foot.
    pub regions: usize,
    /// One that goes both ways counts twice.
    pub links: usize,
    /// Of memory, without the level's.
    pub bytes: usize,
    /// Where the body's centre may be, seen from above.
    pub area: f32,
    /// Unless 0, its saved bytes came from a release that bakes differently. Save it again to make loading quick.
    pub was_rebaked: u32,
    pub reserved: [u32; 8],
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_read_navmesh(
    world: SurefootWorld,
    body: SurefootBodyId,
    summary: Option<&mut MaybeUninit<SurefootNavMeshSummary>>,
) -> SurefootResult {
    world.read(|world| {
        let mesh = world.navmesh(body.into())?;
        let (Summary { tiles, polygons, regions, links, bytes, area, .. }, was_rebaked) =
            (mesh.summary(), mesh.was_rebaked().into());
        give("summary", summary, || {
            Ok(SurefootNavMeshSummary {
                tiles,
                polygons,
                regions,
                links,
                bytes,
                area,
                was_rebaked,
                reserved: Default::default(),
            })
        })
    })
}

/// A one-way link that a body is known to manage.
#[repr(C)]
pub struct SurefootConnection {
    /// The placed link that it comes from, or 0.
    pub link: SurefootLinkId,
    /// That link's, or "". It lives as long as the world.
    pub label: *const c_char,
    pub start: SurefootVec3,
    pub end: SurefootVec3,
    pub action: SurefootAction,
    pub reserved: [u32; 5],
}

/// Lists every jump, drop, climb, mantle, vault, placed link and way by a machine that a body can take.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_read_connections(
    world: SurefootWorld,
    body: SurefootBodyId,
    connections: *mut SurefootConnection,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> SurefootResult {
    world.read_with_labels(|world, labels| {
        let all = world.navmesh(body.into())?.connections().map(|connection| SurefootConnection {
            link: id_or_zero(connection.link()),
            label: labels.pointer_to(connection.label()),
            start: connection.start().into(),
            end: connection.end().into(),
            action: connection.action().into(),
            reserved: Default::default(),
        });
        unsafe { give_all(("connections", connections, capacity), count, all) }
    })
}

/// Whether a body gets to some ground from a start.
#[repr(u32)]
pub enum SurefootAccess {
    /// There and back.
    Open = 0,
    /// There, but not back.
    Trap = 1,
    Unreachable = 2,
}

/// Ground that is all joined on foot.
#[repr(C)]
pub struct SurefootRegion {
    /// A place in its largest polygon.
    pub position: SurefootVec3,
    pub area: f32,
    pub access: SurefootAccess,
    pub reserved: [u32; 3],
}

/// Lists the regions of a navmesh, with whether the body gets to each from `start`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_read_regions(
    world: SurefootWorld,
    body: SurefootBodyId,
    start: SurefootVec3,
    regions: *mut SurefootRegion,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> SurefootResult {
    world.read(|world| {
        let all = world.navmesh(body.into())?.regions(start.into())?.into_iter().map(|region| SurefootRegion {
            position: region.position.into(),
            area: region.area,
            access: match region.access {
                Access::Open => SurefootAccess::Open,
                Access::Trap => SurefootAccess::Trap,
                Access::Unreachable => SurefootAccess::Unreachable,
            },
            reserved: Default::default(),
        });
        unsafe { give_all(("regions", regions, capacity), count, all) }
    })
}
