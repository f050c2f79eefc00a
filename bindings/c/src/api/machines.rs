//! Platforms, doors, pads and teleporters.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use surefoot::{Door, Machine, Operation, Pad, Platform, Solid, Teleporter, Vec3};

use super::solids::{SurefootSolid, read_solid};
use crate::boundary::*;

/// What moves a platform.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum SurefootOperation {
    /// It visits its stops for ever.
    Timetable = 0,
    /// It starts at its first stop, and moves only to fetch or carry someone.
    Called = 1,
    /// You do, with `surefoot_move_platform`. Its stops say where you dock it, so that paths can lead over it.
    Host = 2,
}

#[repr(C)]
pub struct SurefootPlatform {
    /// Where the solid's origin goes, in order. At most 256.
    pub stops: *const SurefootVec3,
    pub stop_count: usize,
    pub operation: MaybeUninit<SurefootOperation>,
    pub speed: f32,
    /// Seconds at each stop.
    pub wait: f32,
    /// Unless 0, it goes from the last stop to the first, rather than back the way that it came.
    pub is_loop: u32,
    /// It has just reached its first stop this many seconds before time 0.
    pub phase: f32,
    /// Degrees of yaw a second.
    pub spin: f32,
    pub reserved: [u32; 10],
}

fn any_solid() -> Solid {
    Solid::cuboid(Vec3::ONE).expect("a cube of 1 m is a solid")
}

fn add_machine(
    world: SurefootWorld,
    id: Option<&mut MaybeUninit<SurefootMachineId>>,
    make: impl FnOnce() -> Outcome<Machine>,
) -> SurefootResult {
    world.change(|world| {
        let machine = make()?;
        offer(id, world.level_mut().add_machine(machine)?)
    })
}

/// On a timetable, with no stops.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_platform_default() -> SurefootPlatform {
    let Platform { speed, wait, is_loop, phase, spin, .. } = Platform::new(any_solid(), &[]);
    let (stops, operation) = (std::ptr::null(), MaybeUninit::new(SurefootOperation::Timetable));
    SurefootPlatform {
        stops,
        stop_count: 0,
        operation,
        speed,
        wait,
        is_loop: is_loop.into(),
        phase,
        spin,
        reserved: Default::default(),
    }
}

/// Adds a solid that moves, and carries those on it. The solid's position counts only where you move it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_add_platform(
    world: SurefootWorld,
    solid: Option<&SurefootSolid>,
    platform: Option<&SurefootPlatform>,
    id: Option<&mut MaybeUninit<SurefootMachineId>>,
) -> SurefootResult {
    add_machine(world, id, || {
        let given = required("platform", platform)?;
        check_reserved("platform", &given.reserved)?;
        let operations = choices!(SurefootOperation => Operation: Timetable, Called, Host);
        let mut platform = unsafe { Platform::new(read_solid(solid)?, &list("stops", given.stops, given.stop_count)?) };
        (platform.operation, platform.is_loop) =
            (choose("operation", given.operation, operations)?, given.is_loop != 0);
        Ok(Machine::Platform(
            platform.with_speed(given.speed).with_wait(given.wait).with_phase(given.phase).with_spin(given.spin),
        ))
    })
}

#[repr(C)]
pub struct SurefootDoor {
    /// Unless NULL, it is a wall to all but those who have this key in their `SurefootCosts`.
    pub key: *const c_char,
    /// From where it is shut to where it is open, in the level's coordinates.
    pub slide: SurefootVec3,
    pub speed: f32,
    /// Seconds for which it stays open.
    pub wait: f32,
    pub reserved: [u32; 9],
}

/// Without a key or a slide.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_door_default() -> SurefootDoor {
    let Door { slide, speed, wait, .. } = Door::new(any_solid(), Vec3::ZERO);
    SurefootDoor { key: std::ptr::null(), slide: slide.into(), speed, wait, reserved: Default::default() }
}

/// Adds a solid that slides aside for an agent that is about to pass, and never shuts on one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_add_door(
    world: SurefootWorld,
    solid: Option<&SurefootSolid>,
    door: Option<&SurefootDoor>,
    id: Option<&mut MaybeUninit<SurefootMachineId>>,
) -> SurefootResult {
    add_machine(world, id, || {
        let given = required("door", door)?;
        check_reserved("door", &given.reserved)?;
        let door =
            Door::new(unsafe { read_solid(solid) }?, given.slide.into()).with_speed(given.speed).with_wait(given.wait);
        Ok(Machine::Door(if given.key.is_null() { door } else { door.with_key(unsafe { text("key", given.key) }?) }))
    })
}

/// Adds a box that throws a body that comes to touch it. `velocity` is in the level's coordinates.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_add_pad(
    world: SurefootWorld,
    center: SurefootVec3,
    size: SurefootVec3,
    yaw: f32,
    velocity: SurefootVec3,
    id: Option<&mut MaybeUninit<SurefootMachineId>>,
) -> SurefootResult {
    add_machine(world, id, || Ok(Machine::Pad(Pad::new(size.into(), velocity.into()).at(center.into()).turned(yaw))))
}

/// Adds a box that puts the feet of a body that touches it at `to`.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_add_teleporter(
    world: SurefootWorld,
    center: SurefootVec3,
    size: SurefootVec3,
    yaw: f32,
    to: SurefootVec3,
    id: Option<&mut MaybeUninit<SurefootMachineId>>,
) -> SurefootResult {
    add_machine(world, id, || {
        Ok(Machine::Teleporter(Teleporter::new(size.into(), to.into()).at(center.into()).turned(yaw)))
    })
}

/// Takes a machine out. Whoever rides it falls.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_remove_machine(world: SurefootWorld, machine: SurefootMachineId) -> SurefootResult {
    world.change(|world| Ok(world.level_mut().remove_machine(machine.into()).map(drop)?))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_read_machines(
    world: SurefootWorld,
    ids: *mut SurefootMachineId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> SurefootResult {
    world.read(|world| unsafe { give_all(("ids", ids, capacity), count, world.level().machines().map(|(id, _)| id)) })
}

/// Where a machine is now. Draw its model there.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_machine_placement(
    world: SurefootWorld,
    machine: SurefootMachineId,
    placement: Option<&mut MaybeUninit<SurefootPlacement>>,
) -> SurefootResult {
    world.read(|world| give("placement", placement, || Ok(world.level().machine_placement(machine.into())?.into())))
}

/// Says where a platform that you move is at the end of the next step.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_move_platform(
    world: SurefootWorld,
    platform: SurefootMachineId,
    position: SurefootVec3,
    yaw: f32,
) -> SurefootResult {
    world.change(|world| Ok(world.move_platform(platform.into(), position.into(), yaw)?))
}

/// Calls a platform to the stop with this index, as a button does. Agents call it by themselves.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_call_platform(
    world: SurefootWorld,
    platform: SurefootMachineId,
    stop: usize,
) -> SurefootResult {
    world.change(|world| Ok(world.call_platform(platform.into(), stop)?))
}

/// Opens a door, or keeps it open, whatever its key. Agents open it by themselves.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_open_door(world: SurefootWorld, door: SurefootMachineId) -> SurefootResult {
    world.change(|world| Ok(world.open_door(door.into())?))
}
