//! Named ground.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use surefoot::Area;

use super::solids::SurefootMesh;
use crate::boundary::*;

/// Names the ground inside a box, so that a body can give it a cost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_add_area(
    world: SurefootWorld,
    name: *const c_char,
    center: SurefootVec3,
    size: SurefootVec3,
    yaw: f32,
    id: Option<&mut MaybeUninit<SurefootAreaId>>,
) -> SurefootResult {
    world.change(|world| {
        let area = Area::new(unsafe { text("name", name) }?, size.into());
        offer(id, world.level_mut().add_area(area.at(center.into()).turned(yaw))?)
    })
}

/// Names the ground that lies on these triangles, to within 1 cm. It makes nothing solid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_add_surface_area(
    world: SurefootWorld,
    name: *const c_char,
    mesh: Option<&SurefootMesh>,
    position: SurefootVec3,
    yaw: f32,
    id: Option<&mut MaybeUninit<SurefootAreaId>>,
) -> SurefootResult {
    world.change(|world| {
        let (vertices, triangles) = unsafe { required("mesh", mesh)?.parts() }?;
        let area = Area::surface(unsafe { text("name", name) }?, &vertices, triangles)?;
        offer(id, world.level_mut().add_area(area.at(position.into()).turned(yaw))?)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_move_area(
    world: SurefootWorld,
    area: SurefootAreaId,
    position: SurefootVec3,
    yaw: f32,
) -> SurefootResult {
    world.change(|world| Ok(world.level_mut().move_area(area.into(), position.into(), yaw)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_remove_area(world: SurefootWorld, area: SurefootAreaId) -> SurefootResult {
    world.change(|world| Ok(world.level_mut().remove_area(area.into()).map(drop)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_area_placement(
    world: SurefootWorld,
    area: SurefootAreaId,
    placement: Option<&mut MaybeUninit<SurefootPlacement>>,
) -> SurefootResult {
    world.read(|world| give("placement", placement, || Ok(world.level().area_placement(area.into())?.into())))
}
