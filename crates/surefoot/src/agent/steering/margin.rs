//! Leaving room to walls. Each wall near the way is a disc to pass on its own side, and the heading is kept between
//! the tangents of those discs. A disc takes at most half of the gap that it stands in, so no way is shut.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec2, Vec3Swizzles};

use super::Walker;
use crate::geometry::flat;
use crate::navmesh::PolygonId;
use crate::path::Corridor;

/// It looks this many margins ahead, and this many radii more.
const SIGHT_MARGINS: f32 = 3.0;
const SIGHT_RADII: f32 = 3.0;
/// These bound the work on finely cut ground.
const MAX_POLYGONS: usize = 24;
const MAX_WALLS: usize = 32;
const MAX_CORNERS: usize = 8;
/// A disc is at most this share of its distance from the end of the walk, which may be at a wall.
const TAPER: f32 = 0.45;
/// From within the margin it makes its way out over this many radii, and at this angle at most, in radians.
const EASING: f32 = 2.0;
const STEEPEST_EXIT: f32 = 0.5;
/// In metres. A point this near to the string is on neither side of it.
const ON_STRING: f32 = 0.002;

/// An edge of the navmesh, which has the ground on its left.
#[derive(Clone, Copy, Default)]
struct Wall {
    ends: [Vec2; 2],
    /// 1 if it is to the left of the way, and -1 if to the right.
    side: f32,
    /// Metres along the way to where it is nearest.
    along: f32,
}

impl Wall {
    fn nearest_to(&self, point: Vec2) -> Vec2 {
        flat::nearest_on_segment(point, self.ends[0], self.ends[1])
    }
}

/// The start of the string: the walker, and then its corners.
struct Stretch {
    points: [Vec2; MAX_CORNERS + 1],
    count: usize,
}

impl Stretch {
    fn new(corridor: &Corridor, from: Vec2, length: f32) -> Self {
        let (mut stretch, mut along) = (Self { points: [from; MAX_CORNERS + 1], count: 1 }, 0.0);
        for corner in corridor.corners(from).take(MAX_CORNERS) {
            along += stretch.points[stretch.count - 1].distance(corner.at);
            (stretch.points[stretch.count], stretch.count) = (corner.at, stretch.count + 1);
            if along > length {
                break;
            }
        }
        stretch
    }

    /// The edge between `ends` as a wall beside it.
    fn place(&self, ends: [Vec2; 2]) -> Wall {
        let (mut wall, mut least, mut along) = (Wall { ends, side: 0.0, along: 0.0 }, f32::INFINITY, 0.0);
        for pair in self.points[..self.count].windows(2) {
            let (heading, length) = (pair[1] - pair[0]).normalize_and_length();
            for on_wall in [wall.nearest_to(pair[0]), ends[0], ends[1], wall.nearest_to(pair[1])] {
                let on_string = flat::nearest_on_segment(on_wall, pair[0], pair[1]);
                let distance = on_wall.distance(on_string);
                if distance < least - ON_STRING {
                    // A wall that touches the string shows its side by its other parts, or else by the way that it
                    // runs.
                    let points = [on_wall, wall.nearest_to(pair[0]), ends[0].midpoint(ends[1])];
                    let asides = points.map(|point| heading.perp_dot(point - on_string));
                    let aside = asides.into_iter().find(|aside| aside.abs() > ON_STRING);
                    wall.side = aside.unwrap_or(heading.dot(ends[0] - ends[1])).signum();
                    (least, wall.along) = (distance, along + on_string.distance(pair[0]));
                }
            }
            along += length;
        }
        wall
    }
}

/// The heading nearest to `wanted` that keeps the body's margin. The end is `to_end` away, if no corner comes first.
pub(super) fn keep(wanted: Vec2, corridor: &Corridor, to_end: Option<f32>, walker: &Walker) -> Vec2 {
    let (body, position) = (walker.body, walker.position);
    let range = (SIGHT_MARGINS * body.wall_margin + SIGHT_RADII * body.radius).min(to_end.unwrap_or(f32::INFINITY));
    let (stretch, mut walls) = (Stretch::new(corridor, position, range), [Wall::default(); MAX_WALLS]);
    let mut count = 0;
    each_wall(walker, range, |ends| {
        if count < MAX_WALLS {
            (walls[count], count) = (stretch.place(ends), count + 1);
        }
    });
    let walls = &mut walls[..count];
    walls.sort_unstable_by(|a, b| a.along.total_cmp(&b.along));
    let gap = |point: Vec2, side: f32| {
        let gaps = walls.iter().filter(|wall| wall.side == side).map(|wall| wall.nearest_to(point).distance(point));
        gaps.fold(f32::INFINITY, f32::min)
    };
    let (forward, end) = ((stretch.points[1] - position).normalize_or(wanted), corridor.end.position.xz());
    let clearances = [1.0, -1.0].map(|side| gap(position, side));
    // The most that it may turn from `forward` to the left, and to the right, in radians.
    let mut most = [PI; 2];
    'walls: for wall in walls.iter() {
        let (own, other) = if wall.side > 0.0 { (0, 1) } else { (1, 0) };
        for point in [wall.nearest_to(position), wall.ends[0], wall.ends[1]] {
            let (toward, distance) = (point - position).normalize_and_length();
            if distance > range {
                continue;
            }
            let toward = if distance > ON_STRING { toward } else { -(wall.ends[1] - wall.ends[0]).perp() };
            let radius = body.wall_margin.min(gap(point, -wall.side) / 2.0).min(TAPER * point.distance(end));
            let bearing = wall.side * flat::angle_between(forward, toward);
            // What is behind it is passed already.
            let bearing = if bearing < -FRAC_PI_2 { PI } else { bearing };
            let limit = bearing - berth(radius, distance, clearances[own], EASING * body.radius);
            // The way turns before this wall, so neither it nor those after it bear on the heading yet.
            if -limit > most[other] {
                break 'walls;
            }
            most[own] = most[own].min(limit);
        }
    }
    let turn = flat::angle_between(forward, wanted);
    if (-most[1]..=most[0]).contains(&turn) { wanted } else { flat::rotated(forward, turn.min(most[0]).max(-most[1])) }
}

/// By how many radians it has to aim off a disc that is `distance` away. One whose `clearance` is less than the radius
/// gains room over `easing` metres, rather than at once.
fn berth(radius: f32, distance: f32, clearance: f32, easing: f32) -> f32 {
    let tangent = |radius: f32| if radius < distance { libm::asinf(radius / distance) } else { FRAC_PI_2 };
    if clearance >= radius {
        return tangent(radius);
    }
    let eased = tangent(clearance + ON_STRING) + ((radius - clearance) / easing).min(STEEPEST_EXIT);
    if radius < distance { eased.min(tangent(radius)) } else { eased }
}

/// Visits the edges within `range` that face the walker and that it cannot cross, or not without paying more.
fn each_wall(walker: &Walker, range: f32, mut visit: impl FnMut([Vec2; 2])) {
    let (mesh, position) = (walker.mesh, walker.position);
    let (mut found, mut count, mut next) = ([PolygonId::NONE; MAX_POLYGONS], 1, 0);
    found[0] = walker.polygon;
    while next < count {
        let polygon = found[next];
        next += 1;
        for (edge, after) in flat::ring(mesh.edges(polygon)) {
            if flat::nearest_on_segment(position, edge.start, after.start).distance(position) > range {
                continue;
            }
            let inside = (after.start - edge.start).normalize_or_zero().perp_dot(position - edge.start);
            match mesh.passage(polygon, edge).filter(|&across| mesh.cost(across) <= walker.dearest) {
                Some(across) if count < MAX_POLYGONS && !found[..count].contains(&across) => {
                    (found[count], count) = (across, count + 1);
                }
                None if inside > -ON_STRING => visit([edge.start, after.start]),
                _ => {}
            }
        }
    }
}
