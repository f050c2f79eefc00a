//! What lies beyond the edges at which a mesh's ground stops: more ground, a step or gap to walk over, or a drop.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Rules;
use super::input::{Plane, TileInput};
use super::rules::{FLUSH, OVERHANG};
use crate::geometry::{Bounds, Outline, Tree, flat};
use crate::work;

/// A stretch of an edge, with its ground on the left.
#[derive(Debug, Clone, Copy)]
pub(super) struct Rim {
    pub start: Vec3,
    pub end: Vec3,
    /// Of unit length.
    pub outward: Vec2,
    /// Level across the edge.
    pub plane: Plane,
    pub face: u32,
}

#[derive(Default)]
pub(super) struct Rims {
    /// Where the body would fall.
    pub ledges: Vec<Rim>,
    pub ledge_tree: Tree,
    /// Where it steps down or across.
    pub steps: Vec<Rim>,
    /// Stretches of the edge in hand, in metres along it, that have something right against them, and near them.
    sealed: Vec<(f32, f32)>,
    bridged: Vec<(f32, f32)>,
}

impl Rims {
    pub async fn find(&mut self, input: &TileInput, rules: &Rules) {
        self.ledges.clear();
        self.steps.clear();
        let limit = input.half_size + rules.reach();
        for (index, face) in (0..).zip(&input.faces).filter(|(_, face)| face.is_ground) {
            for ((a, b), _) in flat::ring(&face.triangle.0).zip(face.shared_lines).filter(|(_, line)| line.is_none()) {
                if let Some((start, end)) = clip_to_square(a, b, limit) {
                    let (along, length) = (b - a).xz().normalize_and_length();
                    let plane = Plane::through(start, along * ((b.y - a.y) / length));
                    self.classify(Rim { start, end, outward: -along.perp(), plane, face: index }, input, rules);
                }
            }
            work::pause().await;
        }
        let boxes: Vec<Bounds> = self.ledges.iter().map(|ledge| Bounds::around([ledge.start, ledge.end])).collect();
        self.ledge_tree = Tree::new(&boxes);
    }

    fn classify(&mut self, rim: Rim, input: &TileInput, rules: &Rules) {
        let length = rim.start.xz().distance(rim.end.xz());
        // Most edges lie against something, and a look right beside them is enough to tell.
        if probe(&rim, Strip::Against, &mut self.sealed, input, rules) {
            return;
        }
        probe(&rim, Strip::Gap, &mut self.bridged, input, rules);
        let part = |(from, to): (f32, f32)| Rim {
            start: rim.start.lerp(rim.end, from / length),
            end: rim.start.lerp(rim.end, to / length),
            ..rim
        };
        self.ledges.extend(uncovered(&self.bridged, 0.0, length).map(part));
        for &(from, to) in &self.bridged {
            self.steps.extend(uncovered(&self.sealed, from.max(0.0), to.min(length)).map(part));
        }
    }
}

/// How far beyond an edge to look.
#[derive(Clone, Copy, PartialEq)]
enum Strip {
    /// For what touches it, and is no lower.
    Against,
    /// As far as a gap may be wide, and a step down.
    Gap,
}

/// Lists the merged stretches of the edge that have something in a strip beyond them, and returns whether that is all
/// of it.
fn probe(rim: &Rim, strip: Strip, spans: &mut Vec<(f32, f32)>, input: &TileInput, rules: &Rules) -> bool {
    /// Nearer than this, ground is a twin of the edge's own triangle.
    const BEYOND: f32 = OVERHANG / 2.0;
    let (body, own_slack) = (&rules.metrics, input.faces[rim.face as usize].slack);
    let (width, depth) = if strip == Strip::Gap { (rules.gap, body.step) } else { (OVERHANG, FLUSH) };
    let out = |point: Vec3| (point - rim.start).xz().dot(rim.outward);
    let span = |part: &Outline| {
        let distances = part.corners().iter().map(|&point| (point - rim.start).xz().dot(rim.outward.perp()));
        distances.fold((f32::INFINITY, f32::NEG_INFINITY), |(low, high), at| (low.min(at), high.max(at)))
    };
    let shift = flat::at_height(rim.outward * width, 0.0);
    let mut bounds = Bounds::around([rim.start, rim.end, rim.start + shift, rim.end + shift]);
    bounds = bounds.grown(flat::at_height(rim.outward.perp().abs() * width + OVERHANG, 0.0));
    bounds.min.y -= depth;
    bounds.max.y += body.height;
    let length = rim.start.xz().distance(rim.end.xz());
    let is_covered = |spans: &mut Vec<(f32, f32)>| {
        merge(spans, width);
        uncovered(spans, 0.0, length).next().is_none()
    };
    spans.clear();
    let (mut seen, mut found) = (0, 0_u32);
    let ends_early = input.tree.any_overlapping(&bounds, |index| {
        let face = &input.faces[index];
        seen += 1;
        let slack = if strip == Strip::Gap { own_slack + face.slack } else { 0.0 };
        // Ground carries on. Anything else counts if it is high enough to keep the body from the edge.
        let (nearest, lowest) = if face.is_ground { (BEYOND, slack - depth) } else { (-OVERHANG, body.step) };
        let outs = Vec3::from(face.triangle.0.map(out));
        if outs.max_element() < nearest || outs.min_element() > width {
            return false;
        }
        let mut part = Outline::from(&face.triangle);
        if !(part.keep(|point| rim.plane.rise_of(point) - lowest)
            && part.keep(|point| body.height - rim.plane.rise_of(point))
            && part.keep(|point| out(point) - nearest)
            && part.keep(|point| width - slack - out(point)))
        {
            return false;
        }
        spans.push(span(&part));
        found += 1;
        found.is_power_of_two() && is_covered(spans)
    });
    work::count(20 + 4 * seen);
    ends_early || is_covered(spans)
}

fn clip_to_square(a: Vec3, b: Vec3, half_size: f32) -> Option<(Vec3, Vec3)> {
    let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
    for axis in [0, 2] {
        let run = b[axis] - a[axis];
        if run != 0.0 {
            let (low, high) = ((-half_size - a[axis]) / run, (half_size - a[axis]) / run);
            (enter, leave) = (enter.max(low.min(high)), leave.min(low.max(high)));
        } else if a[axis].abs() > half_size {
            return None;
        }
    }
    let (start, end) = (a + (b - a) * enter, a + (b - a) * leave);
    (enter < leave && start.xz() != end.xz()).then_some((start, end))
}

/// Sorts spans, and joins those that are less than `gap` apart.
fn merge(spans: &mut Vec<(f32, f32)>, gap: f32) {
    spans.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    spans.dedup_by(|next, kept| {
        let joins = next.0 < kept.1 + gap;
        if joins {
            kept.1 = kept.1.max(next.1);
        }
        joins
    });
}

/// The parts of `from..to` that merged `spans` leave free, crumbs aside.
fn uncovered(spans: &[(f32, f32)], from: f32, to: f32) -> impl Iterator<Item = (f32, f32)> + '_ {
    let starts = std::iter::once(from).chain(spans.iter().map(|span| span.1));
    let ends = spans.iter().map(|span| span.0).chain(std::iter::once(to));
    starts
        .zip(ends)
        .map(move |(start, end)| (start.max(from), end.min(to)))
        .filter(|gap| gap.1 - gap.0 > OVERHANG / 2.0)
}
