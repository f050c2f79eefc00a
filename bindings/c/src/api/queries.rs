//! Points and rays.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use surefoot::{Capsule, Hit, Random};

use crate::boundary::*;

/// The place on a body's navmesh that is nearest to `point`, within `max_distance`, which may be infinite.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_nearest_point(
    world: SurefootWorld,
    body: SurefootBodyId,
    point: SurefootVec3,
    max_distance: f32,
    nearest: Option<&mut MaybeUninit<SurefootVec3>>,
    found: Option<&mut MaybeUninit<bool>>,
) -> SurefootResult {
    world.read(|world| {
        let place = world.navmesh(body.into())?.nearest_point(point.into(), max_distance)?;
        answer(("nearest", nearest), found, place.map(Into::into))
    })
}

/// A place within `radius` of `from` that the body can reach from there. The same seed gives the same place.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_random_point(
    world: SurefootWorld,
    body: SurefootBodyId,
    from: SurefootVec3,
    radius: f32,
    seed: u64,
    point: Option<&mut MaybeUninit<SurefootVec3>>,
    found: Option<&mut MaybeUninit<bool>>,
) -> SurefootResult {
    world.read(|world| {
        let drawn = world.navmesh(body.into())?.random_point(from.into(), radius, &mut Random::new(seed))?;
        answer(("point", point), found, drawn.map(Into::into))
    })
}

/// Like `surefoot_random_point`, but as many as `capacity`, for little more than the cost of one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_random_points(
    world: SurefootWorld,
    body: SurefootBodyId,
    from: SurefootVec3,
    radius: f32,
    seed: u64,
    points: *mut SurefootVec3,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> SurefootResult {
    world.read(|world| {
        let all = world.navmesh(body.into())?.random_points(from.into(), radius, capacity, &mut Random::new(seed))?;
        unsafe { give_all(("points", points, capacity), count, all) }
    })
}

/// Where a body stands when it is sent to `point`.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_ground_at(
    world: SurefootWorld,
    body: SurefootBodyId,
    point: SurefootVec3,
    ground: Option<&mut MaybeUninit<SurefootVec3>>,
    found: Option<&mut MaybeUninit<bool>>,
) -> SurefootResult {
    world.read(|world| {
        answer(("ground", ground), found, world.navmesh(body.into())?.ground_at(point.into())?.map(Into::into))
    })
}

/// The name of the area that the ground at `point` belongs to, or "". It lives as long as the world.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_area_at(
    world: SurefootWorld,
    body: SurefootBodyId,
    point: SurefootVec3,
    name: Option<&mut MaybeUninit<*const c_char>>,
) -> SurefootResult {
    world.read_with_labels(|world, labels| {
        give("name", name, || Ok(labels.pointer_to(world.navmesh(body.into())?.area_at(point.into())?.unwrap_or(""))))
    })
}

/// Where a straight walk ends.
#[repr(C)]
pub struct SurefootGroundRay {
    /// As far as the body gets.
    pub end: SurefootVec3,
    /// Of the wall or ledge that stops it, or else zero.
    pub wall_normal: SurefootVec3,
    pub reserved: [u32; 4],
}

/// Walks straight toward `to`, up and down with the ground. None is found if `from` is on no walkable ground.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_ground_ray(
    world: SurefootWorld,
    body: SurefootBodyId,
    from: SurefootVec3,
    to: SurefootVec3,
    ray: Option<&mut MaybeUninit<SurefootGroundRay>>,
    found: Option<&mut MaybeUninit<bool>>,
) -> SurefootResult {
    world.read(|world| {
        let walk = world.navmesh(body.into())?.ground_ray(from.into(), to.into())?.map(|walk| SurefootGroundRay {
            end: walk.end.into(),
            wall_normal: walk.wall_normal.unwrap_or_default().into(),
            reserved: Default::default(),
        });
        answer(("ray", ray), found, walk)
    })
}

/// Where a ray or a swept capsule first meets the level.
#[repr(C)]
pub struct SurefootHit {
    /// It is 0 for a machine, or a part of a chunk.
    pub solid: SurefootSolidId,
    pub point: SurefootVec3,
    /// Of unit length, back toward the ray.
    pub normal: SurefootVec3,
    pub distance: f32,
    /// Always 0.
    pub padding: u32,
    /// The platform or the door that it touched, or 0.
    pub machine: SurefootMachineId,
    pub reserved: [u32; 2],
}

impl From<Hit> for SurefootHit {
    fn from(hit: Hit) -> Self {
        Self {
            solid: hit.solid.into(),
            point: hit.point.into(),
            normal: hit.normal.into(),
            distance: hit.distance,
            padding: 0,
            machine: id_or_zero(hit.machine),
            reserved: Default::default(),
        }
    }
}

/// The first surface of a solid on the line from `from` to `to`.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_raycast(
    world: SurefootWorld,
    from: SurefootVec3,
    to: SurefootVec3,
    hit: Option<&mut MaybeUninit<SurefootHit>>,
    found: Option<&mut MaybeUninit<bool>>,
) -> SurefootResult {
    world.read(|world| answer(("hit", hit), found, world.level().raycast(from.into(), to.into())?.map(Into::into)))
}

/// The first surface that a capsule touches as it moves by `travel`. With both ends the same, it is a ball.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_sweep(
    world: SurefootWorld,
    start: SurefootVec3,
    end: SurefootVec3,
    radius: f32,
    travel: SurefootVec3,
    hit: Option<&mut MaybeUninit<SurefootHit>>,
    found: Option<&mut MaybeUninit<bool>>,
) -> SurefootResult {
    let capsule = Capsule { start: start.into(), end: end.into(), radius };
    world.read(|world| answer(("hit", hit), found, world.level().sweep(capsule, travel.into())?.map(Into::into)))
}

/// Whether a point is inside a closed solid, or on terrain that is walled off.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_contains(
    world: SurefootWorld,
    point: SurefootVec3,
    is_inside: Option<&mut MaybeUninit<bool>>,
) -> SurefootResult {
    world.read(|world| give("is_inside", is_inside, || Ok(world.level().contains(point.into())?)))
}
