//! Cuts polygons along the borders of named areas.

use std::sync::Arc;

use glam::{Vec2, Vec3Swizzles};

use super::convex::{self, Cutter, Fit, Line, Vertex};
use super::coverage::{self, Coverage, Underfoot};
use super::input::{Plane, TileInput};
use crate::geometry::flat;
use crate::level::{Area, AreaShape, Facets, Level};

/// A convex polygon, and the names of the areas that it is in.
pub(super) type AreaPart = (Vec<Vertex>, Vec<Arc<str>>);

/// An area as one tile sees it.
pub(super) struct Zone {
    name: Arc<str>,
    footprint: [Vec2; 4],
    bottom: f32,
    top: f32,
    /// `None` for a box.
    facets: Option<Facets>,
}

/// The areas that touch a tile.
pub(super) fn zones(level: &Level, input: &TileInput) -> Vec<Zone> {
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
            footprint: area.footprint().map(|corner| (corner - input.origin).xz()),
            bottom: area.bounds().min.y - Area::REACH,
            top: area.bounds().max.y + Area::REACH,
            facets,
        })
    };
    let mut zones: Vec<Zone> = level.areas().filter(|area| area.bounds().overlaps(&column)).filter_map(zone).collect();
    let place = |zone: &Zone| zone.footprint.map(|corner| corner.to_array().map(f32::to_bits));
    // A box comes first: it was put there on purpose.
    let order = |zone: &Zone| (zone.facets.is_some(), Arc::clone(&zone.name), place(zone));
    zones.sort_by_key(order);
    zones
}

/// Splits a polygon into convex parts, and adds their areas to the names that it has.
/// `plane` is its ground's, if all of that lies in one;
/// otherwise a part is in a box when its middle is, by `height`.
pub(super) fn split(
    polygon: AreaPart,
    zones: &[Zone],
    underfoot: &Underfoot,
    plane: Option<Plane>,
    height: impl Fn(Vec2) -> f32,
    next_line: &mut u32,
) -> Vec<AreaPart> {
    let mut parts = vec![polygon];
    let mut cutter = Cutter::default();
    for zone in zones {
        if let Some(facets) = &zone.facets {
            parts = split_by_coverage(parts, &zone.name, &underfoot.coverage(facets), next_line);
            continue;
        }
        let mut lines: Vec<Line> = flat::ring(&zone.footprint).map(|(a, b)| Line::left_of(a, b, 0)).collect();
        if let Some(plane) = plane.filter(|plane| plane.gradient.length() > 1e-3) {
            let (uphill, grade) = plane.gradient.as_dvec2().normalize_and_length();
            let under = |y: f32| Line { normal: uphill, offset: f64::from(y - plane.height) / grade, id: 0 };
            lines.extend([under(zone.top), under(zone.bottom).opposite()]);
        }
        for part in 0..parts.len() {
            if parts[part].1.contains(&zone.name)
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
                    parts.push((outside, parts[part].1.clone()));
                    cutter.keep(&line);
                }
            }
            parts[part].0.clone_from(&cutter.corners);
            parts[part].1.push(Arc::clone(&zone.name));
        }
    }
    parts
}

pub(super) fn split_by_coverage(
    parts: Vec<AreaPart>,
    name: &Arc<str>,
    coverage: &Coverage,
    next_line: &mut u32,
) -> Vec<AreaPart> {
    let mut split = Vec::with_capacity(parts.len());
    for (corners, names) in parts {
        let named = |(corners, is_inside): (Vec<Vertex>, bool)| {
            (corners, names.iter().chain(is_inside.then_some(name)).cloned().collect())
        };
        match coverage {
            _ if names.contains(name) => split.push((corners, names)),
            Coverage::Whole => split.push(named((corners, true))),
            Coverage::Within(outline) if outline.is_empty() => split.push((corners, names)),
            Coverage::Within(outline) => {
                split.extend(coverage::cut(corners, outline, next_line).into_iter().map(named))
            }
        }
    }
    split
}
