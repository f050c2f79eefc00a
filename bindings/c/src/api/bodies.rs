//! Kinds of character.

use std::mem::MaybeUninit;

use surefoot::Body;

use super::costs::SurefootCost;
use crate::boundary::*;

/// For a field of a body that follows from another.
pub const SUREFOOT_AUTOMATIC: f32 = -1.0;

/// The size and abilities of a kind of character. The bake, the paths and the mover all read it.
#[repr(C)]
pub struct SurefootBody {
    pub costs: *const SurefootCost,
    pub cost_count: usize,
    /// Of its capsule. It passes openings 10 cm wider than twice this.
    pub radius: f32,
    /// From feet to crown; at least twice the radius.
    pub height: f32,
    /// The highest step that it walks up or down.
    pub step_height: f32,
    /// The steepest ground that it walks on.
    pub max_slope: f32,
    /// How far its paths keep from a drop. `SUREFOOT_AUTOMATIC` is the radius.
    pub ledge_margin: f32,
    /// Top horizontal speed.
    pub speed: f32,
    /// And braking, on the ground and in the air.
    pub acceleration: f32,
    /// How fast its facing turns. This limits where it moves only if it cannot sidestep.
    pub turn_rate: f32,
    /// How far its feet rise in a full jump; 0 if it cannot jump.
    pub jump_height: f32,
    /// Top horizontal speed in a jump. `SUREFOOT_AUTOMATIC` is `speed`.
    pub air_speed: f32,
    /// Take-off height less landing height; 0 if it never leaves a ledge.
    pub max_drop: f32,
    /// On a ladder; 0 if it cannot climb.
    pub climb_speed: f32,
    /// The highest ledge or fence that it pulls itself onto or over; 0 if it cannot.
    pub mantle_height: f32,
    /// Its height when it ducks, at half its speed; 0 if it cannot.
    pub crouch_height: f32,
    /// On the surface of water; 0 if it keeps out of deep water.
    pub swim_speed: f32,
    /// The room that it leaves to walls and ledges where it can.
    pub wall_margin: f32,
    /// It takes corners on arcs this wide where there is room.
    pub corner_radius: f32,
    /// Unless 0, it moves only the way that it faces, as a horse does.
    pub cannot_sidestep: u32,
    pub reserved: [u32; 10],
}

impl SurefootBody {
    fn without_costs(body: &Body) -> Self {
        Self {
            costs: std::ptr::null(),
            cost_count: 0,
            radius: body.radius,
            height: body.height,
            step_height: body.step_height,
            max_slope: body.max_slope,
            ledge_margin: body.ledge_margin.unwrap_or(SUREFOOT_AUTOMATIC),
            speed: body.speed,
            acceleration: body.acceleration,
            turn_rate: body.turn_rate,
            jump_height: body.jump_height,
            air_speed: body.air_speed.unwrap_or(SUREFOOT_AUTOMATIC),
            max_drop: body.max_drop,
            climb_speed: body.climb_speed,
            mantle_height: body.mantle_height,
            crouch_height: body.crouch_height.unwrap_or_default(),
            swim_speed: body.swim_speed,
            wall_margin: body.wall_margin,
            corner_radius: body.corner_radius,
            cannot_sidestep: (!body.sidestep).into(),
            reserved: Default::default(),
        }
    }
}

pub(super) unsafe fn read_body(body: Option<&SurefootBody>) -> Outcome<Body> {
    let given = required("body", body)?;
    check_reserved("body", &given.reserved)?;
    let mut body = Body::default()
        .with_radius(given.radius)
        .with_height(given.height)
        .with_step_height(given.step_height)
        .with_max_slope(given.max_slope)
        .with_speed(given.speed)
        .with_acceleration(given.acceleration)
        .with_turn_rate(given.turn_rate)
        .with_jump_height(given.jump_height)
        .with_max_drop(given.max_drop)
        .with_climb_speed(given.climb_speed)
        .with_mantle_height(given.mantle_height)
        .with_swim_speed(given.swim_speed)
        .with_wall_margin(given.wall_margin)
        .with_corner_radius(given.corner_radius)
        .with_sidestep(given.cannot_sidestep == 0);
    body.crouch_height = unless_zero(given.crouch_height);
    [body.ledge_margin, body.air_speed] =
        [given.ledge_margin, given.air_speed].map(|value| (value != SUREFOOT_AUTOMATIC).then_some(value));
    for cost in unsafe { items("costs", given.costs, given.cost_count) }? {
        body = body.with_cost(unsafe { text("the name of a cost", cost.name) }?, cost.factor);
    }
    Ok(body)
}

/// A running human.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_body_default() -> SurefootBody {
    SurefootBody::without_costs(&Body::default())
}

/// Unity's Humanoid agent, which neither jumps, drops nor climbs.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_body_unity() -> SurefootBody {
    SurefootBody::without_costs(&Body::unity())
}

/// Roblox's default character, at 0.28 m a stud. It is meant for a gravity of 54.936 m/s².
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_body_roblox() -> SurefootBody {
    SurefootBody::without_costs(&Body::roblox())
}

/// Bakes a navmesh for a kind of character. Any number of agents can share it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_add_body(
    world: SurefootWorld,
    body: Option<&SurefootBody>,
    id: Option<&mut MaybeUninit<SurefootBodyId>>,
) -> SurefootResult {
    world.change(|inner| {
        give("id", id, || Ok(inner.add_body_with_progress(unsafe { read_body(body) }?, world.progress()?)?.into()))
    })
}

/// How far the latest `surefoot_add_body` has come, from 0 to 1. Another thread may ask this while that runs.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_bake_progress(
    world: SurefootWorld,
    fraction: Option<&mut MaybeUninit<f32>>,
) -> SurefootResult {
    attempt(|| give("fraction", fraction, || Ok(world.progress()?.fraction())))
}

/// Gives a body other measures. Its agents keep their orders. If that takes a bake, they start again at rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_set_body(
    world: SurefootWorld,
    id: SurefootBodyId,
    body: Option<&SurefootBody>,
) -> SurefootResult {
    world.change(|world| Ok(world.set_body(id.into(), unsafe { read_body(body) }?)?))
}

/// A body's measures, without its costs.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_read_body(
    world: SurefootWorld,
    id: SurefootBodyId,
    body: Option<&mut MaybeUninit<SurefootBody>>,
) -> SurefootResult {
    world.read(|world| give("body", body, || Ok(SurefootBody::without_costs(world.body(id.into())?))))
}

/// Takes a body out, with its navmesh. No agent may have it.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_remove_body(world: SurefootWorld, body: SurefootBodyId) -> SurefootResult {
    world.change(|world| Ok(world.remove_body(body.into())?))
}

/// Makes an agent another kind of character, with no bake. It keeps its id, velocity, order, reaction and settings.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_change_body(
    world: SurefootWorld,
    agent: SurefootAgentId,
    body: SurefootBodyId,
) -> SurefootResult {
    world.change(|world| Ok(world.change_body(agent.into(), body.into())?))
}
