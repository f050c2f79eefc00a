//! Cuts polygons along the borders of named areas.

use std::sync::Arc;

use glam::{Vec2, Vec3Swizzles};

use super::convex::{self, Cutter, Fit, Line, Vertex};
use super::coverage::{self, Coverage, Underfoot};
use super::input::{Plane, TileInput};
use crate::body::Body;
use crate::geometry::flat;
use crate::level::{Area, AreaShape, Facets, Level};

/// A convex polygon, and its zone.
type Part = (Vec<Vertex>, Option<usize>);

/// An area as one tile and one body see it.
pub(super) struct Zone {
    pub name: Arc<str>,
    pub cost: f32,
    footprint: [Vec2; 4],
    bottom: f32,
    top: f32,
    /// `None` for a box.
    facets: Option<Facets>,
}

/// The areas that touch a tile: first those that the body has a cost for, from the dearest.
pub(super) fn zones(level: &Level, body: &Body, input: &TileInput) -> Vec<Zone> {
    let column = input.square.column(0.0);
    let zone = |area: &Area| {
        let facets = match area.shape {
            AreaShape::Box(size) => (size.x * size.z > 0.0).then_some(None)?,
            AreaShape::Surface(_) => {
                let triangles =
                    area.triangles_in(column).into_iter().map(|triangle| triangle.relative_to(input.origin));
                Some(Some(Facets::new(triangles.collect())).filter(|facets| !facets.triangles.is_empty())?)
            }
        };
        Some(Zone {
            name: Arc::clone(&area.name),
            cost: body.cost(&area.name),
            footprint: area.footprint().map(|corner| (corner - input.origin).xz()),
            bottom: area.bounds().min.y - Area::REACH,
            top: area.bounds().max.y + Area::REACH,
            facets,
        })
    };
    let mut zones: Vec<Zone> = level.areas().filter(|area| area.bounds().overlaps(&column)).filter_map(zone).collect();
    let rank = |zone: &Zone| if body.costs.contains_key(&*zone.name) { zone.cost } else { 0.0 };
    let place = |zone: &Zone| zone.footprint.map(|corner| corner.to_array().map(f32::to_bits));
    // Among equals a box comes first: it was put there on purpose.
    let order = |zone: &Zone| (zone.facets.is_some(), Arc::clone(&zone.name), place(zone));
    zones.sort_by(|a, b| rank(b).total_cmp(&rank(a)).then_with(|| order(a).cmp(&order(b))));
    zones
}

/// Splits a polygon into convex parts, each with its zone. `plane` is its ground's, if all of that lies in one;
/// otherwise a part is in a box when its middle is, by `height`.
pub(super) fn split(
    polygon: Vec<Vertex>,
    zones: &[Zone],
    underfoot: &Underfoot,
    plane: Option<Plane>,
    height: impl Fn(Vec2) -> f32,
    next_line: &mut u32,
) -> Vec<Part> {
    let mut parts = vec![(polygon, None)];
    let mut cutter = Cutter::default();
    for (index, zone) in zones.iter().enumerate() {
        if let Some(facets) = &zone.facets {
            parts = split_by_coverage(parts, index, &underfoot.coverage(facets), next_line);
            continue;
        }
        let mut lines: Vec<Line> = flat::ring(&zone.footprint).map(|(a, b)| Line::left_of(a, b, 0)).collect();
        if let Some(plane) = plane.filter(|plane| plane.gradient.length() > 1e-3) {
            let (uphill, grade) = plane.gradient.as_dvec2().normalize_and_length();
            let under = |y: f32| Line { normal: uphill, offset: f64::from(y - plane.height) / grade, id: 0 };
            lines.extend([under(zone.top), under(zone.bottom).opposite()]);
        }
        for part in 0..parts.len() {
            if parts[part].1.is_some()
                || !cutter.intersect(&parts[part].0, lines.iter().copied())
                || !(zone.bottom..=zone.top).contains(&height(convex::middle(&cutter.corners).as_vec2()))
            {
                continue;
            }
            cutter.load(&parts[part].0);
            for line in &lines {
                if convex::fit(&cutter.corners, line) == Fit::Astride {
                    let line = Line { id: *next_line, ..*line };
                    *next_line += 1;
                    let mut outside = Vec::new();
                    convex::push_inside(&cutter.corners, &line.opposite(), &mut outside);
                    parts.push((outside, None));
                    cutter.keep(&line);
                }
            }
            parts[part] = (cutter.corners.clone(), Some(index));
        }
    }
    parts
}

fn split_by_coverage(parts: Vec<Part>, zone: usize, coverage: &Coverage, next_line: &mut u32) -> Vec<Part> {
    let mut split = Vec::with_capacity(parts.len());
    for (corners, claimed) in parts {
        match coverage {
            Coverage::Whole => split.push((corners, claimed.or(Some(zone)))),
            Coverage::Within(outline) if claimed.is_some() || outline.is_empty() => split.push((corners, claimed)),
            Coverage::Within(outline) => {
                let cut = coverage::cut(corners, outline, next_line);
                split.extend(cut.into_iter().map(|(corners, is_inside)| (corners, is_inside.then_some(zone))));
            }
        }
    }
    split
}
