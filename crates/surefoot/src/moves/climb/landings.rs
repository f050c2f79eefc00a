//! Finds a ladder's open side and its landings, and checks that the body fits all the way.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::body::Metrics;
use crate::geometry::{Bounds, Capsule, Outline, flat};
use crate::level::Ladder;
use crate::navmesh::{Action, Attachment, Climb, Connection, Flaw, NavMesh, Spot, Technique};

/// Room between the ladder's line and the body, in metres: for a flat wall, and for bars that stand out from it.
const STAND_OFFS: [f32; 3] = [0.02, 0.1, 0.2];
/// How far to each side of their line the feet are kept clear, in metres.
const FOOT_WIDTH: f32 = 0.02;
/// Turns away from the likeliest side, in degrees.
const TURNS: [f32; 12] = [0.0, 180.0, 90.0, -90.0, 30.0, -30.0, 60.0, -60.0, 150.0, -150.0, 120.0, -120.0];

/// How far from the end of a ladder its landing may be.
pub(crate) fn landing_reach(body: &Metrics) -> f32 {
    body.ledge_margin + body.radius + 1.0
}

pub(crate) fn attach_ladder(mesh: &NavMesh, ladder: &Ladder) -> Attachment {
    if mesh.metrics.climb_speed == 0.0 || mesh.forbids(Action::Climb.name()) {
        return Attachment::default();
    }
    match find_way(mesh, ladder) {
        Ok((bottom, [foot, crest, over], top, outward)) => {
            let yaw = flat::yaw_of(-outward);
            let climb = |from: Spot, via: [Vec3; 3], to: Spot| {
                Ok(Connection::new(from, to, Technique::Climb(Climb { via, yaw })))
            };
            [climb(bottom, [foot, crest, over], top), climb(top, [over, crest, foot], bottom)].into_iter().collect()
        }
        Err(flaw) => Attachment { links: Vec::new(), flaw: Some(flaw) },
    }
}

/// The lower landing, the way up, the upper landing, and the open side.
fn find_way(mesh: &NavMesh, ladder: &Ladder) -> Result<(Spot, [Vec3; 3], Spot, Vec2), Flaw> {
    let body = &mesh.metrics;
    let middle = ladder.bottom.midpoint(ladder.top).y;
    let landing = |point: Vec3, is_upper: bool| {
        let is_on_its_half =
            |id| if is_upper { mesh.polygon(id).bounds.max.y > middle } else { mesh.polygon(id).bounds.min.y < middle };
        mesh.nearest(point, landing_reach(body), is_on_its_half)
    };
    let top = landing(ladder.top, true).ok_or(Flaw::NoGround(ladder.top))?;
    let likeliest = flat::yaw_of((ladder.top - top.position).xz());
    let mut flaw = Flaw::NoGround(ladder.bottom);
    for (turn, stand_off) in TURNS.into_iter().flat_map(|turn| STAND_OFFS.map(|stand_off| (turn, stand_off))) {
        let outward = flat::heading(likeliest + turn);
        let on_line = |y: f32| {
            let share = ((y - ladder.bottom.y) / (ladder.top.y - ladder.bottom.y)).clamp(0.0, 1.0);
            flat::at_height(ladder.bottom.lerp(ladder.top, share).xz() + outward * (body.radius + stand_off), y)
        };
        let Some(bottom) = landing(on_line(ladder.bottom.y), false) else { continue };
        flaw = Flaw::Obstructed;
        // Rails that rise past the landing are climbed over, and the feet are lifted over a rim.
        for least in [top.position.y, ladder.top.y.max(top.position.y)] {
            let height = clearing_height(mesh, on_line(least), top.position.with_y(least));
            let via = [on_line(bottom.position.y), on_line(height), top.position.with_y(height)];
            if fits(mesh, &[bottom.position, via[0], via[1], via[2], top.position]) {
                return Ok((bottom, via, top, outward));
            }
        }
    }
    Err(flaw)
}

/// The height of the highest thing between two points at one height, up to the hips, or else their own.
fn clearing_height(mesh: &NavMesh, from: Vec3, to: Vec3) -> f32 {
    let (level, mut highest) = (&mesh.level, from.y);
    let (heading, length) = (to - from).xz().normalize_and_length();
    let around = Bounds::around([from, to, from + Vec3::Y * mesh.metrics.hip]).grown(Vec3::splat(FOOT_WIDTH));
    level.solid_index().surfaces_in(&around, |surface| {
        let mut part = Outline::from(&surface.triangle);
        let (along, aside) = (|at: Vec3| (at - from).xz().dot(heading), |at: Vec3| (at - from).xz().perp_dot(heading));
        let is_in_the_way = part.keep(along)
            && part.keep(|at| length - along(at))
            && part.keep(|at| FOOT_WIDTH - aside(at))
            && part.keep(|at| FOOT_WIDTH + aside(at))
            && part.keep(|at| from.y + mesh.metrics.hip - at.y);
        highest = part.corners().iter().filter(|_| is_in_the_way).fold(highest, |highest, at| highest.max(at.y));
    });
    highest
}

/// Whether the body can go along a line of feet, from a place where it is known to fit.
fn fits(mesh: &NavMesh, line: &[Vec3]) -> bool {
    /// Lets it brush the wall that it climbs, in metres.
    const BRUSH: f32 = 0.005;
    let body = &mesh.metrics;
    line.windows(2).all(|pair| {
        let [start, end] = [body.hip, body.head].map(|height| pair[0] + Vec3::Y * height);
        mesh.level.sweep(Capsule { start, end, radius: body.radius - BRUSH }, pair[1] - pair[0]) == Ok(None)
    })
}
