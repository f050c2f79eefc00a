//! The ways into the box of a pad or a teleporter: on foot, off a ledge, or by a jump.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::LONGEST_WALK;
use crate::body::{FIXED_SLICE, Motion, Mover};
use crate::geometry::flat;
use crate::level::{Block, Level, MachineId};
use crate::moves::leap::{Leaper, is_checked};
use crate::navmesh::{Action, Entry, NavMesh, PassedAreas, Spot};
use crate::report::Cue;

/// Of the ledges round a box it tries this many, the nearest first, and keeps this many.
const MAX_TRIED: usize = 48;
const MAX_LEDGES: usize = 8;
/// In seconds: how long the way into a box may take.
const LONGEST_WAY: f32 = 12.0;

/// A way into a box that the mover has taken.
pub(super) struct Entrance {
    pub from: Spot,
    pub entry: Entry,
    /// The name of its leap, if it needs one, so that what forbids that forbids this.
    pub areas: PassedAreas,
}

impl Entry {
    /// The velocity that takes a body into the box. In the air it brakes so as to come down in it.
    pub(super) fn wanted(&self, mover: &Mover, seconds: f32) -> Vec2 {
        let (body, (heading, distance)) = (&mover.metrics, (self.point - mover.position).xz().normalize_and_length());
        heading
            * if mover.basic_motion() == Motion::Ground {
                body.speed
            } else {
                body.approach_speed(distance, 0.0, seconds)
            }
    }

    /// Sets a body out from the start of the link.
    pub(super) fn begin(&self, mover: &mut Mover) {
        if self.upward_speed > 0.0 {
            mover.take_off(self.upward_speed);
        }
    }

    /// For a body that the host moves, and that has not got into the box yet.
    pub(super) fn cue(&self, mover: &Mover) -> Option<Cue> {
        let is_due = self.upward_speed > 0.0 && mover.basic_motion() == Motion::Ground;
        is_due.then_some(Cue::Jump { upward_speed: self.upward_speed })
    }

    /// The first pad or teleporter that a body meets which sets out as `mover` is, and how far it has fallen by then.
    pub(super) fn rehearse(&self, mover: &Mover, level: &Level) -> Option<(MachineId, f32)> {
        let (mut mover, top, mut on_foot) = (mover.clone(), mover.position.y, 0.0);
        self.begin(&mut mover);
        for _ in 0..(LONGEST_WAY / FIXED_SLICE) as u32 {
            let wanted = self.wanted(&mover, FIXED_SLICE).clamp_length_max(mover.top_speed());
            // Past a wall that has stopped it, it would get only by luck.
            let is_checked =
                is_checked(&mut mover, level, wanted, FIXED_SLICE) && mover.basic_motion() == Motion::Ground;
            if let Some(machine) = mover.touched_trigger(level) {
                return Some((machine, top - mover.position.y));
            }
            on_foot += FIXED_SLICE * f32::from(mover.basic_motion() == Motion::Ground);
            let has_missed = top - mover.position.y > mover.metrics.max_drop.max(mover.metrics.step);
            if has_missed || on_foot > LONGEST_WALK || is_checked {
                break;
            }
        }
        None
    }
}

/// From the ground beside each side of the box, and from the ledges of other ground.
pub(super) fn entrances(mesh: &NavMesh, level: &Level, id: MachineId, block: &Block) -> Vec<Entrance> {
    let (body, leaper) = (mesh.metrics, Leaper::new(mesh));
    let jump_speed = (2.0 * level.gravity() * leaper.jump_height).sqrt();
    let prove = |(from, point): (Spot, Vec3)| {
        let mover = Mover::placed(level, body, from.position);
        let speeds = [Some(0.0), (jump_speed > 0.0 && !mover.is_swimming).then_some(jump_speed)];
        speeds.into_iter().flatten().find_map(|upward_speed| {
            let entry = Entry { point, upward_speed };
            let (_, fall) = entry.rehearse(&mover, level).filter(|&(met, _)| met == id)?;
            let leap =
                if upward_speed > 0.0 { Some(Action::Jump) } else { (fall > body.height).then_some(Action::Drop) };
            let areas = PassedAreas::new(Vec::from_iter(leap.map(|action| action.name().into())));
            leap.is_none_or(|action| !mesh.forbids(action.name())).then_some(Entrance { from, entry, areas })
        })
    };
    let mut found = Vec::from_iter(sides(mesh, block).into_iter().filter_map(prove));
    let (most, mut tried) = (found.len() + MAX_LEDGES, 0);
    for ledge in ledges(&leaper, block) {
        let is_served = found.iter().any(|known| mesh.region(known.from.polygon) == mesh.region(ledge.polygon));
        if !is_served && found.len() < most && tried < MAX_TRIED {
            tried += 1;
            found.extend(prove((ledge, block.frame.position)));
        }
    }
    found
}

/// The open ground beside each side of a box, each with the point in the box to walk toward.
fn sides(mesh: &NavMesh, block: &Block) -> Vec<(Spot, Vec3)> {
    let (body, half) = (&mesh.metrics, block.size / 2.0);
    let mut found: Vec<(Spot, Vec3)> = Vec::new();
    for side in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
        let beside = block.frame.to_world(side * (half + 1.5 * body.radius) - Vec3::Y * half.y);
        let Some(spot) = mesh.nearest(beside, body.height + half.y, |_| true) else { continue };
        if found.iter().all(|known| known.0.position.distance(spot.position) > 2.0 * body.radius) {
            let entry = block.nearest_point(spot.position).move_towards(block.frame.position, body.radius);
            found.push((mesh.inset(spot.polygon, spot.position.xz()), entry));
        }
    }
    found
}

/// The spots on the rim of the navmesh from which a leap may get into a box, the nearest first.
fn ledges(leaper: &Leaper, block: &Block) -> Vec<Spot> {
    let (mesh, body, target) = (leaper.mesh, &leaper.mesh.metrics, block.frame.position);
    let is_clear = |from: Vec3, to: Vec3| !mesh.level.solid_index().is_blocked(from, to);
    let mut spots = Vec::new();
    mesh.polygons_in(&super::range_of_entrances(mesh, block.bounds()), |id| {
        for (edge, next) in
            flat::ring(mesh.edges(id)).filter(|&(edge, _)| mesh.is_open(id) && mesh.passage(id, edge).is_none())
        {
            let spot = mesh.inset(id, flat::nearest_on_segment(target.xz(), edge.start, next.start));
            let (chest, inside) = (spot.position + Vec3::Y * body.hip, block.nearest_point(spot.position));
            // Its head is enough to touch the box.
            let is_in_range = inside.y <= spot.position.y + body.height + leaper.jump_height
                && inside.xz().distance(spot.position.xz()) <= leaper.range((inside.y - spot.position.y).min(0.0));
            let is_in_sight = || {
                is_clear(chest, target)
                    || (is_clear(chest, target.with_y(chest.y)) && is_clear(target.with_y(chest.y), target))
            };
            let faces_it = (next.start - edge.start).perp_dot(target.xz() - edge.start) < 0.0;
            spots.extend((faces_it && is_in_range && is_in_sight()).then_some(spot));
        }
    });
    // Ties go by place, not by id, so that a rebake gives the same links as a fresh bake.
    spots.sort_by_key(|spot| {
        (spot.position.xz().distance(target.xz()).to_bits(), spot.position.to_array().map(f32::to_bits))
    });
    spots
}
