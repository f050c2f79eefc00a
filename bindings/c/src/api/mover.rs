//! One capsule, moved by stick input.

use std::mem::MaybeUninit;

use surefoot::{Mover, Vec2};

use super::bodies::{SurefootBody, read_body};
use super::state::SurefootMotion;
use crate::boundary::*;

/// Stands a body on the ground within a step of `position`, or else leaves it there to fall. It takes no bake.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_mover_create(
    world: SurefootWorld,
    body: Option<&SurefootBody>,
    position: SurefootVec3,
    mover: Option<&mut MaybeUninit<SurefootMover>>,
) -> SurefootResult {
    world.read(|world| {
        give("mover", mover, || {
            Ok(SurefootMover::new(Mover::new(world.level(), &unsafe { read_body(body) }?, position.into())?))
        })
    })
}

/// Frees a mover, which no thread may be using. `mover` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_mover_destroy(mover: SurefootMover) {
    unsafe { mover.free() }
}

/// Moves for `seconds`, accelerating toward a wanted velocity. Call `surefoot_step` first, to move the machines.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_mover_step(
    world: SurefootWorld,
    mover: SurefootMover,
    velocity_x: f32,
    velocity_z: f32,
    seconds: f32,
) -> SurefootResult {
    world.read(|world| Ok(mover.lock()?.step(world.level(), Vec2::new(velocity_x, velocity_z), seconds)?))
}

/// Takes off to the body's full jump height, if it can. `has_jumped` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_mover_jump(
    world: SurefootWorld,
    mover: SurefootMover,
    has_jumped: Option<&mut MaybeUninit<bool>>,
) -> SurefootResult {
    world.read(|world| offer(has_jumped, mover.lock()?.jump(world.level())))
}

/// Ducks, if the body can, or else stands up as soon as there is room.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_mover_set_crouching(
    world: SurefootWorld,
    mover: SurefootMover,
    is_on: bool,
) -> SurefootResult {
    world.read(|world| mover.lock().map(|mut mover| mover.set_crouching(world.level(), is_on)))
}

/// Adds a velocity to its own. It cannot steer until it is on the ground.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_mover_add_impulse(mover: SurefootMover, velocity: SurefootVec3) -> SurefootResult {
    attempt(|| Ok(mover.lock()?.add_impulse(velocity.into())?))
}

#[repr(C)]
pub struct SurefootMoverState {
    /// The platform or the door that it stands on, or 0.
    pub platform: SurefootMachineId,
    /// Of the feet.
    pub position: SurefootVec3,
    pub velocity: SurefootVec3,
    /// Of the ground that it stands on, or else zero.
    pub ground_normal: SurefootVec3,
    pub motion: SurefootMotion,
    /// Unless 0, it still flies or skids from an impulse.
    pub is_thrown: u32,
    pub reserved: [u32; 7],
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_mover_read(
    mover: SurefootMover,
    state: Option<&mut MaybeUninit<SurefootMoverState>>,
) -> SurefootResult {
    attempt(|| {
        let mover = mover.lock()?;
        give("state", state, || {
            Ok(SurefootMoverState {
                platform: id_or_zero(mover.platform()),
                position: mover.position().into(),
                velocity: mover.velocity().into(),
                ground_normal: mover.ground_normal().unwrap_or_default().into(),
                motion: mover.motion().into(),
                is_thrown: mover.is_thrown().into(),
                reserved: Default::default(),
            })
        })
    })
}
