//! Fuses the pieces of a sheet into simple outlines with holes.

use glam::{DVec2, I64Vec2, IVec2};
use i_triangle::i_overlay::core::fill_rule::FillRule;
use i_triangle::i_overlay::core::overlay::{Overlay, ShapeType};
use i_triangle::i_overlay::core::overlay_rule::OverlayRule;
use i_triangle::i_overlay::core::solver::Solver;
use i_triangle::i_overlay::i_float::int::point::IntPoint;

use super::carve::Ground;
use super::rules::{MAX_GAIN, MAX_LOSS, UNITS};
use super::sheets::Sheet;
use crate::geometry::flat;

/// Rings with the ground on their left: an outline, then its holes.
pub(super) type Contours = Vec<Vec<IntPoint<i32>>>;

/// Rings that are on average thinner than this, in outline units, come from rounding.
const THINNEST: f64 = 4.0;

pub(super) struct Fuser {
    /// Line, start and end.
    edges: Vec<(u32, IVec2, IVec2)>,
    ends: Vec<(i32, i32, i32)>,
    rim: Vec<([i32; 2], [i32; 2])>,
    ring: Vec<IntPoint<i32>>,
    overlay: Overlay<i32>,
}

impl Default for Fuser {
    fn default() -> Self {
        let mut overlay = Overlay::new(0);
        overlay.solver = Solver::LIST;
        Self { edges: Vec::new(), ends: Vec::new(), rim: Vec::new(), ring: Vec::new(), overlay }
    }
}

impl Fuser {
    pub fn fuse(&mut self, ground: &Ground, sheet: &Sheet) -> Vec<Contours> {
        self.cancel_inner_edges(ground, sheet);
        self.chain_rim();
        let mut shapes = self.overlay.overlay(OverlayRule::Subject, FillRule::Positive);
        shapes.retain_mut(|shape| {
            shape.iter_mut().for_each(|ring| *ring = simplified(ring, sheet));
            // A sliver at a seam may be the tip of something larger.
            let is_kept = |ring: &Vec<IntPoint<i32>>| {
                ring.len() >= 3 && (thickness(ring) >= THINNEST || ring.iter().any(|&point| is_on_seam(point, sheet)))
            };
            let has_outline = is_kept(&shape[0]);
            shape.retain(is_kept);
            has_outline
        });
        shapes
    }

    /// Most edges have a twin on the same line that runs the other way. Dropping both leaves the general overlay
    /// little to do. Edges are only ever split at each other's ends, so the rest still closes into rings.
    fn cancel_inner_edges(&mut self, ground: &Ground, sheet: &Sheet) {
        let round = |point: DVec2| (point * UNITS + DVec2::splat(0.5).copysign(point)).as_ivec2();
        self.edges.clear();
        for &piece in &sheet.pieces {
            let edges = flat::ring(ground.corners_of(&ground.pieces[piece as usize]));
            let rounded = edges.map(|(a, b)| (a.line, round(a.at), round(b.at)));
            self.edges.extend(rounded.filter(|(_, start, end)| start != end));
        }
        self.edges.sort_unstable_by_key(|edge| edge.0);
        self.rim.clear();
        for line in self.edges.chunk_by(|a, b| a.0 == b.0) {
            if let [(_, start, end)] = line {
                self.rim.push((start.to_array(), end.to_array()));
                continue;
            }
            let axis = line.iter().map(|(_, start, end)| (end - start).abs()).sum::<IVec2>().max_position();
            self.ends.clear();
            for (_, start, end) in line {
                self.ends.extend([(start[axis], start[1 - axis], 1), (end[axis], end[1 - axis], -1)]);
            }
            self.ends.sort_unstable();
            let (mut depth, mut from) = (0_i32, [0; 2]);
            for here in self.ends.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
                let change: i32 = here.iter().map(|end| end.2).sum();
                if change != 0 {
                    let to = if axis == 0 { [here[0].0, here[0].1] } else { [here[0].1, here[0].0] };
                    let edge = if depth > 0 { (from, to) } else { (to, from) };
                    self.rim.extend(std::iter::repeat_n(edge, depth.unsigned_abs() as usize));
                    (depth, from) = (depth + change, to);
                }
            }
        }
    }

    fn chain_rim(&mut self) {
        /// Replaces the end of an edge that is in a ring.
        const USED: [i32; 2] = [i32::MAX; 2];
        self.rim.sort_unstable();
        self.overlay.clear();
        for first in 0..self.rim.len() {
            self.ring.clear();
            let mut next = Some(first).filter(|&edge| self.rim[edge].1 != USED);
            while let Some(edge) = next {
                let end = std::mem::replace(&mut self.rim[edge].1, USED);
                self.ring.push(IntPoint::new(end[0], end[1]));
                let onward = self.rim.partition_point(|edge| edge.0 < end)..self.rim.len();
                next = onward.take_while(|&edge| self.rim[edge].0 == end).find(|&edge| self.rim[edge].1 != USED);
            }
            if self.ring.len() >= 3 {
                self.overlay.add_contour(&self.ring, ShapeType::Subject);
            }
        }
    }
}

fn vector(point: IntPoint<i32>) -> I64Vec2 {
    I64Vec2::new(point.x.into(), point.y.into())
}

fn is_on_seam(point: IntPoint<i32>, sheet: &Sheet) -> bool {
    point.x == sheet.min.x || point.x == sheet.max.x || point.y == sheet.min.y || point.y == sheet.max.y
}

fn thickness(ring: &[IntPoint<i32>]) -> f64 {
    let edges = || flat::ring(ring).map(|(a, b)| (vector(a), vector(b)));
    let doubled_area: i64 = edges().map(|(a, b)| a.perp_dot(b)).sum();
    doubled_area.abs() as f64 / edges().map(|(a, b)| (b - a).as_dvec2().length()).sum::<f64>()
}

/// Drops the corners that matter least. Those on a seam stay, so that both sides still meet.
fn simplified(ring: &[IntPoint<i32>], sheet: &Sheet) -> Vec<IntPoint<i32>> {
    let first = (0..ring.len()).min_by_key(|&i| (!is_on_seam(ring[i], sheet), ring[i].x, ring[i].y)).unwrap_or(0);
    let point = |i: usize| ring[(first + i) % ring.len()];
    let may_skip = |from: usize, to: usize| {
        let (start, chord) = (vector(point(from)), (vector(point(to)) - vector(point(from))).as_dvec2());
        (from + 1..to).all(|i| {
            let offset = (vector(point(i)) - start).as_dvec2();
            let share = (offset.dot(chord) / chord.length_squared().max(1.0)).clamp(0.0, 1.0);
            let tolerance = UNITS * if chord.perp_dot(offset) > 0.0 { MAX_GAIN } else { MAX_LOSS };
            !is_on_seam(point(i), sheet) && offset.distance_squared(chord * share) <= tolerance * tolerance
        })
    };
    let mut kept = Vec::new();
    let mut from = 0;
    while from < ring.len() {
        kept.push(point(from));
        from = (from + 2..=ring.len()).take_while(|&to| may_skip(from, to)).last().unwrap_or(from + 1);
    }
    let is_bend = |i: usize| {
        let [a, b, c] = [i + kept.len() - 1, i, i + 1].map(|i| vector(kept[i % kept.len()]));
        (b - a).perp_dot(c - b) != 0
    };
    (0..kept.len()).filter(|&i| is_bend(i)).map(|i| kept[i]).collect()
}
