//! The navmesh, draped over the level.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Drawing, Ink};
use crate::error::Result;
use crate::geometry::{Outline, flat};
use crate::navmesh::{Access, NavMesh, PolygonId};

/// On uneven ground a line has a point this often, in metres.
const SPACING: f32 = 0.4;
/// Bounds the work for a long line.
const MAX_PARTS: f32 = 256.0;

impl Drawing {
    /// The navmesh, inked by area, with its rims.
    pub fn add_ground(&mut self, mesh: &NavMesh) {
        let names = mesh.area_names();
        for id in mesh.polygon_ids() {
            let area = mesh.area_name(id).and_then(|name| names.binary_search(&&**name).ok());
            self.add_polygon(mesh, id, area.map_or(Ink::Ground(Access::Open), |index| Ink::Area(index as u32)));
        }
    }

    /// The navmesh, inked by whether the body gets there from `start`, and back.
    pub fn add_ground_from(&mut self, mesh: &NavMesh, start: Vec3) -> Result<()> {
        let regions = mesh.regions(start)?;
        mesh.polygon_ids()
            .for_each(|id| self.add_polygon(mesh, id, Ink::Ground(regions[mesh.region(id) as usize].access)));
        Ok(())
    }

    fn add_polygon(&mut self, mesh: &NavMesh, id: PolygonId, ink: Ink) {
        let (tile, polygon) = (&mesh.tiles[id.tile as usize], mesh.polygon(id));
        for (corners, _) in tile.fan(polygon).filter(|(_, area)| *area > 0.0) {
            if polygon.is_level() {
                let [a, b, c] = corners.map(|corner| flat::at_height(corner, polygon.bounds.min.y));
                self.triangles.push(([a, c, b], ink));
            }
            mesh.floors(id).each_near(Vec2::ZERO, f32::INFINITY, |floor| {
                let mut part = Outline::from(floor);
                if flat::ring(&corners).all(|(a, b)| part.keep(|corner| (b - a).perp_dot(corner.xz() - a))) {
                    let fan = part.corners()[1..].windows(2).map(|pair| ([part.corners()[0], pair[0], pair[1]], ink));
                    self.triangles.extend(fan);
                }
            });
        }
        for (edge, next) in flat::ring(mesh.edges(id)).filter(|&(edge, _)| mesh.passage(id, edge).is_none()) {
            let parts = if polygon.is_level() { 1.0 } else { parts(edge.start, next.start) };
            let point = |part: u32| mesh.spot(id, edge.start.lerp(next.start, part as f32 / parts)).position;
            self.add_line((0..=parts as u32).map(point), Ink::Rim);
        }
    }
}

pub(super) fn parts(from: Vec2, to: Vec2) -> f32 {
    (from.distance(to) / SPACING).ceil().clamp(1.0, MAX_PARTS)
}
