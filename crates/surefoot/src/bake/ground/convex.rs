//! Convex polygons of the ground plane, cut by lines. The inside is left of each edge.

use glam::{DVec2, Vec2};

use crate::geometry::flat;

/// A cut that would take off less than this, in metres, is not made.
const SLIVER: f64 = 1e-4;

/// The half of the plane where `normal · point <= offset`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Line {
    pub normal: DVec2,
    pub offset: f64,
    /// Edges on one line carry one number, so that they can be matched again without any tolerance.
    pub id: u32,
}

impl Line {
    /// What lies left of the line from `a` to `b`.
    pub fn left_of(a: Vec2, b: Vec2, id: u32) -> Self {
        let normal = -(b.as_dvec2() - a.as_dvec2()).perp().normalize_or(DVec2::X);
        Self { normal, offset: normal.dot(a.as_dvec2()), id }
    }

    pub fn opposite(self) -> Self {
        Self { normal: -self.normal, offset: -self.offset, id: self.id }
    }

    #[inline]
    fn beyond(&self, point: DVec2) -> f64 {
        self.normal.dot(point) - self.offset
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Vertex {
    pub at: DVec2,
    /// Of the edge that starts here.
    pub line: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    Inside,
    Outside,
    Astride,
}

#[inline]
pub(super) fn fit(corners: &[Vertex], line: &Line) -> Fit {
    let (mut any_inside, mut any_outside) = (false, false);
    for corner in corners {
        let beyond = line.beyond(corner.at);
        any_inside |= beyond < -SLIVER;
        any_outside |= beyond > SLIVER;
    }
    match (any_inside, any_outside) {
        (true, true) => Fit::Astride,
        (_, false) => Fit::Inside,
        (false, true) => Fit::Outside,
    }
}

/// Appends the part of a polygon that is inside `line`, which it must be astride.
#[inline]
pub(super) fn push_inside(corners: &[Vertex], line: &Line, out: &mut Vec<Vertex>) {
    for (corner, next) in flat::ring(corners) {
        let (from, to) = (line.beyond(corner.at), line.beyond(next.at));
        if from <= 0.0 {
            out.push(corner);
        }
        if (from <= 0.0) != (to <= 0.0) {
            let at = corner.at + (next.at - corner.at) * (from / (from - to));
            out.push(Vertex { at, line: if from <= 0.0 { line.id } else { corner.line } });
        }
    }
}

pub(super) fn extent(corners: &[Vertex]) -> (Vec2, Vec2) {
    let start = (DVec2::INFINITY, DVec2::NEG_INFINITY);
    let (min, max) = corners.iter().fold(start, |(min, max), corner| (min.min(corner.at), max.max(corner.at)));
    (min.as_vec2(), max.as_vec2())
}

/// The mean of the corners, which lies inside.
pub(super) fn middle(corners: &[Vertex]) -> DVec2 {
    corners.iter().map(|corner| corner.at).sum::<DVec2>() / corners.len() as f64
}

/// The lines of a polygon's edges, moved outward by `margin`.
pub(super) fn sides(corners: &[Vertex], margin: f64) -> impl Iterator<Item = Line> + '_ {
    flat::ring(corners).filter(|(a, b)| a.at.distance_squared(b.at) > SLIVER * SLIVER).map(move |(a, b)| {
        let normal = -(b.at - a.at).perp().normalize();
        Line { normal, offset: normal.dot(a.at) + margin, id: a.line }
    })
}

/// A polygon that is being cut down.
#[derive(Default)]
pub(super) struct Cutter {
    pub corners: Vec<Vertex>,
    spare: Vec<Vertex>,
}

impl Cutter {
    pub fn load(&mut self, corners: &[Vertex]) {
        self.corners.clear();
        self.corners.extend_from_slice(corners);
    }

    /// Keeps the part inside `line`. Returns whether there is any.
    #[inline]
    pub fn keep(&mut self, line: &Line) -> bool {
        match fit(&self.corners, line) {
            Fit::Inside => true,
            Fit::Outside => false,
            Fit::Astride => {
                self.spare.clear();
                push_inside(&self.corners, line, &mut self.spare);
                std::mem::swap(&mut self.corners, &mut self.spare);
                true
            }
        }
    }

    /// Loads the part of `corners` that is inside all of `lines`. Returns whether there is any.
    pub fn intersect(&mut self, corners: &[Vertex], mut lines: impl Iterator<Item = Line>) -> bool {
        self.load(corners);
        lines.all(|line| self.keep(&line))
    }
}
