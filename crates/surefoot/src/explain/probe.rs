//! Measures the level between two places, with rays.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Cause;

use crate::geometry::flat;
use crate::level::{Hit, key_of};
use crate::moves::flight_time;
use crate::navmesh::{Action, CROUCH, DEEP_WATER, Leap, NavMesh, SWIM};

/// Metres between two probes, and the most of them along one line.
const STRIDE: f32 = 0.02;
const MAX_PROBES: f32 = 200.0;

/// Why there is no navmesh at a point.
pub(super) fn at_goal(mesh: &NavMesh, goal: Vec3) -> Cause {
    let floor =
        mesh.level.solid_index().floor_under(goal + Vec3::Y * mesh.metrics.step).map(|height| goal.with_y(height));
    let open = floor.filter(|&floor| !mesh.level.solid_index().is_inside_solid(floor + Vec3::Y * mesh.metrics.step));
    let cause = |floor: Vec3| {
        let passage = || [Vec2::X, Vec2::Y].into_iter().find_map(|side| passage(mesh, &[floor], side));
        forbidden_area(mesh, floor).or_else(|| slope(mesh, floor, 0.0)).or_else(passage)
    };
    open.and_then(cause).unwrap_or(Cause::NoGround)
}

pub(super) fn between(mesh: &NavMesh, from: Vec3, to: Vec3) -> Cause {
    let (body, solid_index) = (&mesh.metrics, mesh.level.solid_index());
    let (rise, knee) = (to.y - from.y, Vec3::Y * (body.step + STRIDE));
    let corner = if rise > 0.0 { from.with_y(to.y) } else { to.with_y(from.y) };
    if solid_index.is_blocked(from + knee, corner + knee) || solid_index.is_blocked(corner + knee, to + knee) {
        let is_plain =
            rise.abs() <= body.step && !solid_index.is_blocked(from + Vec3::Y * body.head, to + Vec3::Y * body.head);
        let top = cast(mesh, from.midpoint(to) + Vec3::Y * body.head, Vec3::NEG_Y * body.head).filter(|_| is_plain);
        return top.map_or(Cause::Wall, |top| leap(mesh, 0.0, top.point.y - from.y));
    }
    let (heading, length) = (to - from).xz().normalize_and_length();
    let count = (length / STRIDE).ceil().clamp(1.0, MAX_PROBES);
    let (low, high) = (from.y.min(to.y) - body.step, corner.y + body.step);
    let floor = |probe: f32| {
        let point = from.lerp(to, probe / count).with_y(high);
        cast(mesh, point, Vec3::Y * (low - high)).map(|hit| hit.point)
    };
    let probes: Vec<Option<Vec3>> = (0..=count as u32).map(|probe| floor(probe as f32)).collect();
    let open_share = |(first, pair): (usize, &[Option<Vec3>])| match pair {
        [Some(_), Some(_)] => 0.0,
        [None, None] => 1.0,
        _ => share_where(|share| floor(first as f32 + share).is_none()),
    };
    let gap = length / count * probes.windows(2).enumerate().map(open_share).sum::<f32>();
    let floors: Vec<Vec3> = probes.into_iter().flatten().collect();
    let middle = floors.get(floors.len() / 2).filter(|_| gap < body.radius);
    let is_walk = middle.is_some() && floors.windows(2).all(|pair| (pair[0].y - pair[1].y).abs() <= body.step);
    let on_foot = middle.and_then(|&middle| {
        let steep = || floors.iter().skip(floors.len() / 4).step_by(4).find_map(|&floor| slope(mesh, floor, rise));
        forbidden_area(mesh, middle)
            .or_else(steep)
            .or_else(|| passage(mesh, &floors, heading.perp()).filter(|_| is_walk))
    });
    on_foot.or_else(|| by_platform(mesh, from, to)).unwrap_or_else(|| leap(mesh, gap, rise))
}

/// How much of the span from 0 to 1 something holds for.
fn share_where(holds: impl Fn(f32) -> bool) -> f32 {
    const SAMPLES: u8 = 16;
    let samples = (0..SAMPLES).map(|sample| (f32::from(sample) + 0.5) / f32::from(SAMPLES));
    samples.filter(|&share| holds(share)).count() as f32 / f32::from(SAMPLES)
}

fn cast(mesh: &NavMesh, from: Vec3, travel: Vec3) -> Option<Hit> {
    mesh.level.raycast(from, from + travel).ok().flatten()
}

fn forbidden_area(mesh: &NavMesh, floor: Vec3) -> Option<Cause> {
    let (water, depth) = (if mesh.metrics.swim_speed > 0.0 { SWIM } else { DEEP_WATER }, mesh.level.water_depth(floor));
    if depth >= mesh.metrics.draught && mesh.forbids(water) {
        return Some(Cause::Forbidden(water.into()));
    }
    let mut areas = mesh.level.areas().filter(|area| mesh.forbids(&area.name));
    let name = &areas.find(|area| area.contains(floor))?.name;
    let key = key_of(name).filter(|&key| mesh.level.keys().any(|own| own == key));
    Some(key.map_or_else(|| Cause::Forbidden(name.clone()), |key| Cause::Locked(key.into())))
}

/// Why a platform that comes near both places is no way between them, if there is one.
fn by_platform(mesh: &NavMesh, from: Vec3, to: Vec3) -> Option<Cause> {
    /// In metres.
    const NEAR: f32 = 3.0;
    let mut platforms = mesh.level.machines.values().filter(|installed| !installed.sweep.is_empty());
    platforms.find(|installed| [from, to].iter().all(|&end| installed.range.distance_squared(end) < NEAR * NEAR))?;
    let ride = Action::Ride.name();
    Some(if mesh.forbids(ride) { Cause::Forbidden(ride.into()) } else { Cause::NoTransfer })
}

fn slope(mesh: &NavMesh, floor: Vec3, rise: f32) -> Option<Cause> {
    let normal = cast(mesh, floor + Vec3::Y * STRIDE, Vec3::NEG_Y * 2.0 * STRIDE)?.normal;
    let is_to_blame = normal.y < mesh.metrics.min_normal_y && (rise == 0.0 || rise.abs() > mesh.metrics.step);
    is_to_blame.then(|| Cause::Steep { slope: libm::acosf(normal.y).to_degrees(), limit: mesh.body().max_slope })
}

/// What is too tight along a row of places on the floor.
fn passage(mesh: &NavMesh, floors: &[Vec3], side: Vec2) -> Option<Cause> {
    let (body, side) = (&mesh.metrics, flat::at_height(side, 0.0));
    let free = |from: Vec3, travel: Vec3| cast(mesh, from, travel).map_or(travel.length(), |hit| hit.distance);
    let least = |measure: &dyn Fn(Vec3) -> f32| floors.iter().map(|&floor| measure(floor)).fold(f32::MAX, f32::min);
    let height = least(&|floor| STRIDE + free(floor + Vec3::Y * STRIDE, Vec3::Y * 2.0 * body.height));
    let reach = side * 4.0 * body.radius;
    let across = |point: Vec3| free(point, reach) + free(point, -reach);
    let width = least(&|floor| across(floor + Vec3::Y * body.hip).min(across(floor + Vec3::Y * body.head)));
    let lowest = mesh.body().crouch_height.unwrap_or(body.height);
    let footing = || {
        let (middle, probes) = (floors[floors.len() / 2], (2.0 * body.ledge_margin / STRIDE).min(MAX_PROBES) as u32);
        let holds =
            |offset: Vec3| cast(mesh, middle + offset + Vec3::Y * body.step, Vec3::NEG_Y * 2.0 * body.step).is_some();
        let extent = |side: Vec3| (1..=probes).take_while(|&i| holds(side * STRIDE * i as f32)).count() as f32 * STRIDE;
        Some(extent(side) + extent(-side) + STRIDE).filter(|&width| width < 2.0 * (body.ledge_margin + STRIDE))
    };
    match () {
        () if height < lowest + STRIDE => Some(Cause::Low { height, body: lowest }),
        () if height < body.height && mesh.forbids(CROUCH) => Some(Cause::Forbidden(CROUCH.into())),
        () if width < 2.0 * body.radius + 0.1 => Some(Cause::Narrow { width, body: 2.0 * body.radius }),
        () => footing().map(|width| Cause::Ledge { width, margin: body.ledge_margin }),
    }
}

fn leap(mesh: &NavMesh, gap: f32, rise: f32) -> Cause {
    let (body, gravity) = (&mesh.metrics, mesh.level.gravity());
    let action = if rise < -body.step && gap < body.radius { Action::Drop } else { Action::Jump };
    let time = flight_time((2.0 * gravity * body.jump_height).sqrt(), rise, gravity);
    let speed = if body.jump_height > 0.0 { body.air_speed } else { body.speed };
    let highest = if gap < body.radius { body.jump_height.max(body.mantle_height) } else { body.jump_height };
    let clears = (Leap::TOP_SHARE * speed * time - body.ledge_margin / 4.0).max(0.0);
    match () {
        () if rise > highest.max(body.step) => {
            Cause::TooHigh { height: rise, limit: highest.max(mesh.body().step_height) }
        }
        () if rise > body.jump_height.max(body.step) && mesh.forbids(Action::Mantle.name()) => {
            Cause::Forbidden(Action::Mantle.name().into())
        }
        () if -rise > body.max_drop.max(body.step) => Cause::TooDeep { depth: -rise, limit: body.max_drop },
        () if gap > clears => Cause::Gap { width: gap, clears },
        () if mesh.forbids(action.name()) => Cause::Forbidden(action.name().into()),
        () if !mesh.level.auto_links => Cause::LinksOff,
        () => Cause::NoRoom,
    }
}
