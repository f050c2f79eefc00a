//! Boxes of water.

use std::mem::MaybeUninit;

use surefoot::Water;

use crate::boundary::*;

/// Adds a box of water, whose top is the surface. A body swims, or keeps out, where it is deeper than 0.7 of its
/// height.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_add_water(
    world: SurefootWorld,
    center: SurefootVec3,
    size: SurefootVec3,
    yaw: f32,
    id: Option<&mut MaybeUninit<SurefootWaterId>>,
) -> SurefootResult {
    world.change(|world| offer(id, world.level_mut().add_water(Water::new(size.into()).at(center.into()).turned(yaw))?))
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_move_water(
    world: SurefootWorld,
    water: SurefootWaterId,
    center: SurefootVec3,
    yaw: f32,
) -> SurefootResult {
    world.change(|world| Ok(world.level_mut().move_water(water.into(), center.into(), yaw)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_remove_water(world: SurefootWorld, water: SurefootWaterId) -> SurefootResult {
    world.change(|world| Ok(world.level_mut().remove_water(water.into()).map(drop)?))
}

/// Lists the boxes of water, but those of chunks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_read_waters(
    world: SurefootWorld,
    ids: *mut SurefootWaterId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> SurefootResult {
    world.read(|world| unsafe { give_all(("ids", ids, capacity), count, world.level().waters().map(|(id, _)| id)) })
}

/// How far under a surface of water a point is. It is 0 where that is dry.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_water_depth(
    world: SurefootWorld,
    point: SurefootVec3,
    depth: Option<&mut MaybeUninit<f32>>,
) -> SurefootResult {
    world.read(|world| give("depth", depth, || Ok(world.level().water_depth(point.into()))))
}
