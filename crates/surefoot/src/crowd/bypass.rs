//! The way round bodies that stand and will not move. The navmesh knows nothing of them, and avoidance sees too
//! little to get out of a pocket that several of them form.

use glam::{Vec2, Vec3Swizzles};

use super::avoidance::BERTH;
use super::{CrowdView, Presence};
use crate::agent::Agent;
use crate::geometry::flat;
use crate::navmesh::{NavMesh, Spot};
use crate::path::Obstruction;
use crate::store::stored;

/// Seconds between two searches: after one that found a way, and after one that did not.
const PERIOD: f32 = 0.3;
const PERIOD_WHEN_SHUT: f32 = 1.0;
/// The most bodies that one search knows of.
const MAX_BODIES: usize = 64;
/// In radii: the most of its own way that it leaves out, and the steps in which that is tested.
const LONGEST_STRETCH: f32 = 100.0;
const STRIDE: f32 = 2.0;
/// Bodies with less than this many radii between them are one group.
const GROUP_GAP: f32 = 5.0;
/// It may turn at this many points round each body, which lie this many times as far out as it has to keep.
const POINTS_EACH: usize = 8;
const POINT_DISTANCE: f32 = 1.1;
/// Blocked for this many seconds with no way round, it asks the planner for another way altogether.
const GIVES_UP_AFTER: f32 = 0.7;

#[derive(Debug, Clone, Default)]
pub(super) struct Bypass {
    /// Seconds until it may search again.
    next_search: f32,
}

stored!(Bypass { next_search });

/// The ground that a standing body denies to the walker's centre.
#[derive(Clone, Copy)]
struct Disc {
    member: usize,
    center: Vec2,
    radius: f32,
}

impl Disc {
    /// A walker that touches it already may move away.
    fn bars(&self, from: Vec2, to: Vec2) -> bool {
        let nearest = flat::nearest_on_segment(self.center, from, to).distance_squared(self.center);
        nearest < self.radius * self.radius && (self.center - from).dot(to - from) > 0.0
    }
}

impl Bypass {
    /// For a walker, member `index`, that has a fixture ahead, or is on its way round one.
    pub fn update(&mut self, agent: &mut Agent, index: usize, mesh: &NavMesh, crowd: &CrowdView, seconds: f32) {
        self.next_search -= seconds;
        if self.next_search > 0.0 {
            return;
        }
        self.next_search = PERIOD;
        let mut discs = Vec::new();
        let Some([start, end]) = barred_stretch(agent, index, mesh, crowd, &mut discs) else {
            return agent.go_by(Vec::new());
        };
        let points = search([start, end], &discs, mesh);
        if points.is_none() && agent.progress().blocked() > GIVES_UP_AFTER {
            self.next_search = PERIOD_WHEN_SHUT;
            agent.plan_round(obstruction(&discs, [start, end], mesh.metrics.radius));
        }
        agent.go_by(points.unwrap_or_default());
    }
}

/// Where the agent stands, and the first spot of its way that lies beyond the fixtures on it. Adds those to `discs`.
fn barred_stretch(
    agent: &Agent,
    index: usize,
    mesh: &NavMesh,
    crowd: &CrowdView,
    discs: &mut Vec<Disc>,
) -> Option<[Spot; 2]> {
    let (plan, start) = agent.way(mesh).plan?;
    let (own, corridor) = (&crowd.bodies[index], &plan.leg.corridor);
    // There is no way round one who stands on the goal.
    let disc = |member: usize, body: &Presence| {
        let disc = Disc { member, center: body.feet.xz(), radius: (own.radius + body.radius) * (1.0 + BERTH) };
        (crowd.stays_for(member, index) && own.gap_at(corridor.end.position, body) >= 0.0).then_some(disc)
    };
    let (mut last, mut end, mut known) = (start, None, 0);
    let strides = corridor.strides(mesh, start, STRIDE * own.radius);
    for (spot, ..) in strides.take_while(|&(.., along)| along < LONGEST_STRETCH * own.radius) {
        let (from, to) = (last.position.xz(), spot.position.xz());
        let mut is_barred = false;
        crowd.bodies_in(&own.bounds_at(spot.position, STRIDE * own.radius), |i, body| {
            let is_level = own.height_between(spot.position.y, body, body.feet.y) < own.radius;
            if let Some(disc) = disc(i, body).filter(|disc| is_level && disc.bars(from, to)) {
                is_barred = true;
                add(discs, disc);
            }
        });
        while let Some(body) = discs.get(known).map(|disc| &crowd.bodies[disc.member]) {
            let gap = GROUP_GAP * own.radius;
            crowd.bodies_in(&body.bounds_at(body.feet, gap), |i, other| {
                disc(i, other)
                    .filter(|_| body.gap_at(body.feet, other) < gap)
                    .into_iter()
                    .for_each(|it| add(discs, it));
            });
            known += 1;
        }
        let is_clear = discs.iter().all(|disc| disc.center.distance(to) > disc.radius + STRIDE * own.radius);
        if is_barred || end.is_some_and(|(_, was_clear): (Spot, bool)| !was_clear) {
            end = Some((spot, is_clear));
        }
        last = spot;
    }
    end.map(|(end, _)| [start, end])
}

fn add(discs: &mut Vec<Disc>, disc: Disc) {
    if discs.len() < MAX_BODIES && discs.iter().all(|known| known.member != disc.member) {
        discs.push(disc);
    }
}

/// The points at which the shortest walk between two spots turns, the last first.
fn search([start, end]: [Spot; 2], discs: &[Disc], mesh: &NavMesh) -> Option<Vec<Vec2>> {
    /// A point that the search has yet to leave, with the metres to it and the point before it.
    struct Open {
        point: Vec2,
        way: Option<(f32, usize, Spot)>,
    }
    let turn = flat::heading(90.0 - 360.0 / POINTS_EACH as f32);
    let ring = |disc: &Disc| {
        let Disc { center, radius, .. } = *disc;
        let ways = std::iter::successors(Some(Vec2::X), move |&last| Some(turn.rotate(last))).take(POINTS_EACH);
        ways.map(move |way| center + way * radius * POINT_DISTANCE)
    };
    let is_free = |point: &Vec2| discs.iter().all(|disc| disc.center.distance(*point) > disc.radius);
    let goal = end.position.xz();
    let points = discs.iter().flat_map(ring).filter(is_free).chain([goal]);
    let mut open: Vec<Open> = points.map(|point| Open { point, way: None }).collect();
    let mut closed = vec![(start.position.xz(), 0)];
    let (mut here, mut length) = (start, 0.0);
    loop {
        let from = here.position.xz();
        for next in &mut open {
            let length = length + from.distance(next.point);
            if next.way.is_some_and(|way| way.0 <= length) || discs.iter().any(|disc| disc.bars(from, next.point)) {
                continue;
            }
            let dearest = mesh.cost(start.polygon).max(mesh.cost(end.polygon));
            let traced =
                mesh.trace(here.polygon, from, next.point - from, |portal, _| mesh.cost(portal.polygon) <= dearest);
            let spot = mesh.spot(traced.polygon, from.lerp(next.point, traced.share));
            // The goal may lie on the very rim of the navmesh.
            let has_arrived = match next.point == goal {
                true => spot.position.distance(end.position) < mesh.metrics.radius / 4.0,
                false => traced.share >= 1.0,
            };
            next.way = has_arrived.then_some((length, closed.len() - 1, spot)).or(next.way);
        }
        let estimates = open.iter().enumerate().filter_map(|(i, it)| Some((it.way?.0 + it.point.distance(goal), i)));
        let next = open.swap_remove(estimates.min_by(|a, b| a.0.total_cmp(&b.0))?.1);
        let before;
        (length, before, here) = next.way?;
        if next.point == goal {
            let back = std::iter::successors(Some(before), |&i| Some(closed[i].1)).take_while(|&i| i > 0);
            return Some(back.map(|i| closed[i].0).collect());
        }
        closed.push((next.point, before));
    }
}

/// A line across the way, through the whole group.
fn obstruction(discs: &[Disc], [start, end]: [Spot; 2], radius: f32) -> Obstruction {
    let across = (end.position - start.position).xz().normalize_or(Vec2::X).perp();
    let ends = [-across, across].map(|side| {
        let rims = discs.iter().map(|disc| disc.center + side * (disc.radius + radius));
        rims.max_by(|a, b| a.dot(side).total_cmp(&b.dot(side))).unwrap_or_default()
    });
    let center = flat::at_height(ends[0].midpoint(ends[1]), start.position.y);
    Obstruction { center, radius: ends[0].distance(ends[1]) / 2.0, ends, delay: Obstruction::FIXTURE_DELAY }
}
