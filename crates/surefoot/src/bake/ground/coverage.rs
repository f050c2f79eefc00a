//! Finds the ground that lies on an area's triangles, and cuts polygons along its outline only, so that an area of
//! many triangles does not make many polygons.

use glam::{DVec2, Vec2, Vec3Swizzles};
use i_triangle::i_overlay::core::fill_rule::FillRule;
use i_triangle::i_overlay::core::overlay::{Overlay, ShapeType};
use i_triangle::i_overlay::core::overlay_rule::OverlayRule;
use i_triangle::i_overlay::i_float::int::point::IntPoint;

use super::carve::{Ground, Piece};
use super::convex::{self, Cutter, Fit, Line, Vertex};
use super::input::{Plane, TileInput};
use super::rules::{MAX_GAIN, UNITS};
use crate::geometry::{Bounds, Triangle, flat};
use crate::level::{Area, Facets};

/// Covered parts are grown by this, in metres, so that rounding leaves no cracks between them.
const BLEED: f64 = 2.0 / UNITS;
/// An outline that is nearer than this to a polygon's edge runs along that edge.
const ALONG_EDGE: f64 = 2.0 * MAX_GAIN;

type Ring = Vec<IntPoint<i32>>;
type Segment = [Vec2; 2];

/// The pieces that a polygon was fused from. They may lie over each other, by up to a step.
pub(super) struct Underfoot<'a> {
    pub pieces: &'a [&'a Piece],
    pub ground: &'a Ground,
    pub input: &'a TileInput,
}

/// The part of a polygon's ground that is in an area.
pub(super) enum Coverage {
    Whole,
    Within(Vec<Segment>),
}

impl Coverage {
    fn within(outline: &[Ring]) -> Self {
        let place = |point: IntPoint<i32>| (DVec2::new(point.x.into(), point.y.into()) / UNITS).as_vec2();
        Self::Within(outline.iter().flat_map(|ring| flat::ring(ring)).map(|(a, b)| [place(a), place(b)]).collect())
    }
}

impl Underfoot<'_> {
    /// `facets` are relative to the tile's centre.
    pub fn coverage(&self, facets: &Facets) -> Coverage {
        let is_whole: Vec<bool> = self.pieces.iter().map(|piece| self.lies_on_one(piece, facets)).collect();
        if is_whole.iter().all(|&is_whole| is_whole) {
            return Coverage::Whole;
        }
        let mut rings = Vec::new();
        for (piece, is_whole) in self.pieces.iter().zip(is_whole) {
            let covered =
                if is_whole { vec![grown(self.ground.corners_of(piece))] } else { self.overlaps(piece, facets) };
            let covers = if covered.is_empty() { Vec::new() } else { self.covers(piece) };
            rings.extend(if covers.is_empty() { covered } else { difference(&covered, &covers) });
        }
        Coverage::within(&difference(&rings, &[]))
    }

    /// The ground of the pieces that are `inside`, less that of those which are `outside`.
    pub fn coverage_by(&self, inside: impl Fn(&Piece) -> bool, outside: impl Fn(&Piece) -> bool) -> Coverage {
        let rings = |counts: &dyn Fn(&Piece) -> bool| {
            Vec::from_iter(
                self.pieces.iter().filter(|piece| counts(piece)).map(|piece| grown(self.ground.corners_of(piece))),
            )
        };
        if self.pieces.iter().all(|piece| inside(piece)) {
            return Coverage::Whole;
        }
        Coverage::within(&difference(&rings(&inside), &rings(&outside)))
    }

    /// Whether the triangle that holds it up is one of the area's. Then so is the gap beside it that it bridges.
    fn lies_on_one(&self, piece: &Piece, facets: &Facets) -> bool {
        let (face, mut is_found) = (self.input.faces[piece.face as usize].triangle, false);
        facets.near(face.bounds(), |facet| {
            is_found = is_found || face.0.iter().all(|&at| facet.nearest_point(at).distance(at) <= Area::REACH);
        });
        is_found
    }

    /// What a piece shares with each triangle that lies in its plane.
    fn overlaps(&self, piece: &Piece, facets: &Facets) -> Vec<Ring> {
        let (mut cutter, mut rings) = (Cutter::default(), Vec::new());
        facets.near(piece.bounds, |facet| {
            let normal = facet.scaled_normal();
            let plane = Plane::through(facet.0[0], -normal.xz() / normal.y);
            let Triangle(corners) = if normal.y > 0.0 { facet.flipped() } else { *facet };
            let sides = flat::ring(&corners).map(|(a, b)| Line::left_of(a.xz(), b.xz(), 0));
            let is_flush = |at: Vec2| (plane.at(at) - piece.plane.at(at)).abs() <= Area::REACH;
            if cutter.intersect(self.ground.corners_of(piece), sides)
                && cutter.corners.iter().all(|corner| is_flush(corner.at.as_vec2()))
            {
                rings.push(grown(&cutter.corners));
            }
        });
        rings
    }

    /// The parts of other pieces that are higher than this one.
    fn covers(&self, piece: &Piece) -> Vec<Ring> {
        let column = Bounds::column(piece.bounds.min.xz(), piece.bounds.max.xz());
        let (mut cutter, mut rings) = (Cutter::default(), Vec::new());
        for other in self.pieces.iter().filter(|other| other.bounds.overlaps(&column)) {
            let (downhill, grade) = (piece.plane.gradient - other.plane.gradient).as_dvec2().normalize_and_length();
            let lead = f64::from(other.plane.height - piece.plane.height - Area::REACH);
            let higher = (grade > 0.0).then(|| Line { normal: downhill, offset: lead / grade, id: 0 });
            let lines = convex::sides(self.ground.corners_of(piece), BLEED).chain(higher);
            if (higher.is_some() || lead > 0.0) && cutter.intersect(self.ground.corners_of(other), lines) {
                rings.push(grown(&cutter.corners));
            }
        }
        rings
    }
}

/// Moves each edge outward by `BLEED`, and bevels the corners.
fn grown(corners: &[Vertex]) -> Ring {
    let moved = |(a, b): (Vertex, Vertex)| {
        let outward = -(b.at - a.at).perp().normalize_or_zero() * BLEED;
        [a, b].map(|corner| ((corner.at + outward) * UNITS).round()).map(|at| IntPoint::new(at.x as i32, at.y as i32))
    };
    flat::ring(corners).filter(|(a, b)| a.at != b.at).flat_map(moved).collect()
}

fn difference(rings: &[Ring], holes: &[Ring]) -> Vec<Ring> {
    if rings.is_empty() {
        return Vec::new();
    }
    let mut overlay = Overlay::<i32>::new(0);
    rings.iter().for_each(|ring| overlay.add_contour(ring, ShapeType::Subject));
    holes.iter().for_each(|ring| overlay.add_contour(ring, ShapeType::Clip));
    overlay.overlay(OverlayRule::Difference, FillRule::Positive).concat()
}

/// Cuts a polygon into convex parts that `outline` does not cross, and tells of each whether it is inside.
pub(super) fn cut(polygon: Vec<Vertex>, outline: &[Segment], next_line: &mut u32) -> Vec<(Vec<Vertex>, bool)> {
    let (mut open, mut parts) = (vec![(polygon, outline.to_vec())], Vec::new());
    while let Some((part, mut segments)) = open.pop() {
        let core: Vec<Line> = convex::sides(&part, -ALONG_EDGE).collect();
        segments.retain(|&segment| enters(segment, &core));
        let lines = segments.iter().map(|&[a, b]| (a.distance_squared(b), Line::left_of(a, b, *next_line)));
        let longest =
            lines.filter(|(_, line)| convex::fit(&part, line) == Fit::Astride).max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, line)) = longest else {
            let is_inside = encloses(outline, convex::middle(&part).as_vec2());
            parts.push((part, is_inside));
            continue;
        };
        *next_line += 1;
        for side in [line, line.opposite()] {
            let mut half = Vec::new();
            convex::push_inside(&part, &side, &mut half);
            open.push((half, segments.clone()));
        }
    }
    parts
}

/// Whether some of a segment is inside all of `lines`.
fn enters(segment: Segment, lines: &[Line]) -> bool {
    let (mut first, mut last) = (0.0_f64, 1.0_f64);
    lines.iter().all(|line| {
        let [from, to] = segment.map(|end| line.normal.dot(end.as_dvec2()) - line.offset);
        match (from > 0.0, to > 0.0) {
            (true, true) => return false,
            (true, false) => first = first.max(from / (from - to)),
            (false, true) => last = last.min(from / (from - to)),
            (false, false) => {}
        }
        first < last
    })
}

fn encloses(outline: &[Segment], point: Vec2) -> bool {
    let passes =
        |[a, b]: &&Segment| (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y);
    outline.iter().filter(passes).count() % 2 == 1
}
