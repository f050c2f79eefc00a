//! Finds a ladder's open side and its landings, and checks that the body fits all the way.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::body::Metrics;
use crate::geometry::flat;
use crate::level::Ladder;
use crate::moves::clearance::{fits, section};
use crate::navmesh::{Action, Attachment, Climb, Connection, Flaw, NavMesh, Spot, Technique};

/// Room between the ladder's line and the body, in metres: for a flat wall, and for bars that stand out from it.
const STAND_OFFS: [f32; 3] = [0.02, 0.1, 0.2];
/// Turns away from the likeliest side, in degrees.
const TURNS: [f32; 12] = [0.0, 180.0, 90.0, -90.0, 30.0, -30.0, 60.0, -60.0, 150.0, -150.0, 120.0, -120.0];
/// In metres, beyond the body's radius and ledge margin: how far from a ladder a landing part of the way up may be.
const SIDE_STEP: f32 = 0.5;

/// How far from the end of a ladder its landing may be.
pub(crate) fn landing_reach(body: &Metrics) -> f32 {
    body.ledge_margin + body.radius + 1.0
}

/// A place where a body gets on and off a ladder.
#[derive(Clone, Copy)]
struct Landing {
    ground: Spot,
    /// Where its feet leave the ladder's line, and the point that they pass between there and the ground.
    on_line: Vec3,
    over: Vec3,
}

/// The line that the feet climb.
struct Line<'a> {
    ladder: &'a Ladder,
    /// From the ladder to the feet.
    offset: Vec2,
}

impl Line<'_> {
    fn at(&self, height: f32) -> Vec3 {
        let Ladder { bottom, top } = *self.ladder;
        let share = ((height - bottom.y) / (top.y - bottom.y)).clamp(0.0, 1.0);
        flat::at_height(bottom.lerp(top, share).xz() + self.offset, height)
    }
}

/// Links each landing with each other.
pub(crate) fn attach_ladder(mesh: &NavMesh, ladder: &Ladder) -> Attachment {
    if mesh.metrics.climb_speed == 0.0 || mesh.forbids(Action::Climb.name()) {
        return Attachment::default();
    }
    let beside = ground_beside(mesh, ladder);
    let (line, [bottom, top]) = match find_way(mesh, ladder, &beside) {
        Ok(way) => way,
        Err(flaw) => return Attachment { links: Vec::new(), flaw: Some(flaw) },
    };
    let mut landings = vec![bottom, top];
    landings.extend(landings_between(mesh, &line, [bottom, top], &beside));
    let (yaw, mut links) = (flat::yaw_of(-line.offset), Vec::new());
    for (index, one) in landings.iter().enumerate() {
        for other in &landings[index + 1..] {
            let [low, high] = if one.on_line.y < other.on_line.y { [one, other] } else { [other, one] };
            if high.on_line.y - low.on_line.y < mesh.metrics.step && index > 0 {
                continue;
            }
            let climb = |from: &Landing, via: [Vec3; 3], to: &Landing| {
                Ok(Connection::new(from.ground, to.ground, Technique::Climb(Climb { via, yaw })))
            };
            links.push(climb(low, [low.on_line, high.on_line, high.over], high));
            links.push(climb(high, [high.over, high.on_line, low.on_line], low));
        }
    }
    links.into_iter().collect()
}

/// The open side, and the lowest and the highest landing. A ladder that runs on past those has them `beside` it.
fn find_way<'a>(mesh: &NavMesh, ladder: &'a Ladder, beside: &[Spot]) -> Result<(Line<'a>, [Landing; 2]), Flaw> {
    let body = &mesh.metrics;
    let by_height = |a: &&Spot, b: &&Spot| a.position.y.total_cmp(&b.position.y);
    let middle = ladder.bottom.midpoint(ladder.top).y;
    let landing = |point: Vec3, is_upper: bool| {
        let is_on_its_half =
            |id| if is_upper { mesh.polygon(id).bounds.max.y > middle } else { mesh.polygon(id).bounds.min.y < middle };
        mesh.nearest(point, landing_reach(body), is_on_its_half)
    };
    let highest =
        || beside.iter().max_by(by_height).filter(|spot| spot.position.y > ladder.bottom.y + body.height).copied();
    let top = landing(ladder.top, true).or_else(highest).ok_or(Flaw::NoGround(ladder.top))?;
    let lowest =
        || beside.iter().min_by(by_height).filter(|spot| spot.position.y < top.position.y - body.height).copied();
    let likeliest = flat::yaw_of((ladder.top - top.position).xz());
    let mut flaw = Flaw::NoGround(ladder.bottom);
    for (turn, stand_off) in TURNS.into_iter().flat_map(|turn| STAND_OFFS.map(|stand_off| (turn, stand_off))) {
        let line = Line { ladder, offset: flat::heading(likeliest + turn) * (body.radius + stand_off) };
        let Some(bottom) = landing(line.at(ladder.bottom.y), false).or_else(lowest) else { continue };
        flaw = Flaw::Obstructed;
        let foot = line.at(bottom.position.y);
        // Rails that rise past the landing are climbed over, and the feet are lifted over a rim.
        for least in [top.position.y, ladder.top.y.clamp(top.position.y, top.position.y + landing_reach(body))] {
            let height = clearing_height(mesh, line.at(least), top.position.with_y(least));
            let upper = Landing { ground: top, on_line: line.at(height), over: top.position.with_y(height) };
            if fits(mesh, &[bottom.position, foot, upper.on_line, upper.over, top.position]) {
                return Ok((line, [Landing { ground: bottom, on_line: foot, over: foot }, upper]));
            }
        }
    }
    Err(flaw)
}

/// The nearest spot of each polygon that is a step aside from the ladder, the nearest first.
fn ground_beside(mesh: &NavMesh, ladder: &Ladder) -> Vec<Spot> {
    let (body, axis) = (&mesh.metrics, Line { ladder, offset: Vec2::ZERO });
    let (reach, mut spots) = (body.ledge_margin + body.radius + SIDE_STEP, Vec::new());
    let distance = |spot: &Spot| spot.position.distance(axis.at(spot.position.y));
    mesh.polygons_in(&ladder.bounds().grown(Vec3::splat(reach).with_y(0.0)), |id| {
        let near = mesh.nearest_in(id, axis.at(mesh.polygon(id).bounds.center().y).xz());
        let spot = mesh.inset(id, near.position.xz());
        let is_beside = distance(&spot) <= reach && (ladder.bottom.y..=ladder.top.y).contains(&spot.position.y);
        spots.extend((is_beside && mesh.is_open(id)).then_some(spot));
    });
    // Ties go by place, not by id, so that a rebake gives the same links as a fresh bake.
    spots.sort_by_key(|spot| (distance(spot).to_bits(), spot.position.to_array().map(f32::to_bits)));
    spots
}

/// At most one on each storey and side.
fn landings_between(mesh: &NavMesh, line: &Line, ends: [Landing; 2], beside: &[Spot]) -> Vec<Landing> {
    let (gap, mut found) = (mesh.metrics.storey_gap(), Vec::<Landing>::new());
    let heights = ends[0].ground.position.y + gap..ends[1].ground.position.y - gap;
    for &ground in beside.iter().filter(|spot| heights.contains(&spot.position.y)) {
        let (feet, level) = (ground.position, line.at(ground.position.y));
        let is_known = |known: &Landing| {
            (known.on_line.y - feet.y).abs() < gap
                && (known.ground.position - level).xz().dot((feet - level).xz()) > 0.0
        };
        let on_line = line.at(clearing_height(mesh, level, feet));
        if !found.iter().any(is_known) && on_line.y - feet.y < mesh.metrics.step / 2.0 && fits(mesh, &[feet, on_line]) {
            found.push(Landing { ground, on_line, over: on_line });
        }
    }
    found
}

/// The height of the highest thing between two points at one height, up to the hips, or else their own.
fn clearing_height(mesh: &NavMesh, from: Vec3, to: Vec3) -> f32 {
    let mut highest = from.y;
    section(mesh, [from, to], [from.y, from.y + mesh.metrics.hip], |part| {
        highest = part.corners().iter().fold(highest, |highest, at| highest.max(at.y));
    });
    highest
}
