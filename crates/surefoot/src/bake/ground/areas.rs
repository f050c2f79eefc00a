//! Cuts polygons along the borders of named areas.

use std::sync::Arc;

use glam::{Vec2, Vec3Swizzles};

use super::convex::{self, Corner, Cutter, Fit, Line};
use super::site::{Plane, Site};
use crate::body::Body;
use crate::geometry::flat;
use crate::level::Level;

/// An area as one tile and one body see it.
pub(super) struct Zone {
    pub name: Arc<str>,
    pub cost: f32,
    footprint: [Vec2; 4],
    bottom: f32,
    top: f32,
}

/// The areas that touch a tile, dearest first.
pub(super) fn zones(level: &Level, body: &Body, site: &Site) -> Vec<Zone> {
    /// Ground that an area rests on is inside it.
    const RESTING: f32 = 0.01;
    let near = level
        .areas()
        .filter(|area| area.size.x * area.size.z > 0.0 && area.bounds().overlaps(&site.square.column(0.0)));
    let mut zones: Vec<Zone> = near
        .map(|area| Zone {
            name: Arc::clone(&area.name),
            cost: body.cost(&area.name),
            footprint: area.footprint().map(|corner| (corner - site.origin).xz()),
            bottom: area.bounds().min.y - RESTING,
            top: area.bounds().max.y + RESTING,
        })
        .collect();
    let place = |zone: &Zone| zone.footprint.map(|corner| corner.to_array().map(f32::to_bits));
    zones.sort_by(|a, b| b.cost.total_cmp(&a.cost).then_with(|| (&a.name, place(a)).cmp(&(&b.name, place(b)))));
    zones
}

/// Splits a polygon into convex parts, each with its zone. `plane` is its ground's, if all of that lies in one;
/// otherwise a part is in a zone when its middle is, by `height`.
pub(super) fn split(
    polygon: Vec<Corner>,
    zones: &[Zone],
    plane: Option<Plane>,
    height: impl Fn(Vec2) -> f32,
    next_line: &mut u32,
) -> Vec<(Vec<Corner>, Option<usize>)> {
    let mut parts = vec![(polygon, None)];
    let mut cutter = Cutter::default();
    for (index, zone) in zones.iter().enumerate() {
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
