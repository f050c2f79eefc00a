use std::sync::Arc;

use glam::Vec3;

use super::Placement;
use super::solid::check_mesh;
use crate::error::{Result, check_size, is_in_bounds};
use crate::geometry::{Bounds, Tree, Triangle};
use crate::store::{Read, Reader, Shared, Stored, Writer, record, require, stored};

/// Names some ground, so that a [`Body`](crate::Body) can give it a cost: the ground inside a box, or on triangles.
///
/// Where areas overlap, the dearest of those that the body has a cost for counts.
#[derive(Debug, Clone, PartialEq)]
pub struct Area {
    pub(crate) name: Arc<str>,
    pub(crate) shape: AreaShape,
    pub(crate) placement: Placement,
}

record!(Area { 1 => name, 2 => shape, 3 => placement } if |area| area.check().is_ok());

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum AreaShape {
    /// By its size.
    Box(Vec3),
    Surface(Arc<Facets>),
}

stored!(enum AreaShape { 0 => Box(size), 1 => Surface(facets) });

/// Triangles that are not upright.
#[derive(Debug)]
pub(crate) struct Facets {
    pub triangles: Vec<Triangle>,
    tree: Tree,
}

impl Facets {
    pub fn new(mut triangles: Vec<Triangle>) -> Self {
        triangles.retain(|triangle| triangle.scaled_normal().y != 0.0);
        let boxes: Vec<Bounds> = triangles.iter().map(Triangle::bounds).collect();
        Self { tree: Tree::new(&boxes), triangles }
    }

    /// Visits those whose boxes come within [`Area::REACH`] of `bounds`.
    pub fn near(&self, bounds: Bounds, mut visit: impl FnMut(&Triangle)) {
        self.tree.overlapping(&bounds.grown(Vec3::splat(Area::REACH)), |index| visit(&self.triangles[index]));
    }
}

impl Shared for Facets {}

impl Stored for Facets {
    fn write(&self, writer: &mut Writer) {
        writer.put(&self.triangles);
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        let triangles: Vec<Triangle> = reader.take()?;
        require(triangles.len() <= Tree::MAX_ITEMS && triangles.iter().flat_map(|facet| facet.0).all(is_in_bounds))?;
        Ok(Self::new(triangles))
    }
}

impl PartialEq for Facets {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.triangles == other.triangles
    }
}

impl Area {
    /// In metres: ground that is this near to an area is in it.
    pub(crate) const REACH: f32 = 0.01;

    /// In metres: a line that is less deep in a box is outside it.
    const GRAZE: f32 = 0.002;

    /// The ground inside a box that is centred on the origin.
    pub fn new(name: &str, size: Vec3) -> Self {
        Self { name: name.into(), shape: AreaShape::Box(size), placement: Placement::default() }
    }

    /// The ground that lies on these triangles, to within 1 cm: as a rule, the part of a mesh that has one material.
    /// What stands on them, such as a plank over mud, is not in it. It makes nothing solid.
    pub fn surface(name: &str, vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<Self> {
        check_mesh(vertices, triangles)?;
        let triangles = triangles.iter().map(|indices| Triangle(indices.map(|index| vertices[index as usize])));
        let shape = AreaShape::Surface(Arc::new(Facets::new(triangles.collect())));
        Ok(Self { name: name.into(), shape, placement: Placement::default() })
    }

    /// Puts its origin at `position`.
    #[must_use]
    pub fn at(mut self, position: Vec3) -> Self {
        self.placement.position = position;
        self
    }

    /// Turns it about its origin, by degrees about +Y.
    #[must_use]
    pub fn turned(mut self, yaw: f32) -> Self {
        self.placement.yaw = yaw;
        self
    }

    pub(crate) fn check(&self) -> Result<()> {
        if let AreaShape::Box(size) = self.shape {
            check_size(size)?;
        }
        self.placement.check()
    }

    fn local_bounds(&self) -> Bounds {
        match &self.shape {
            AreaShape::Box(size) => Bounds { min: size * -0.5, max: size * 0.5 },
            AreaShape::Surface(facets) if facets.triangles.is_empty() => Bounds::around([Vec3::ZERO]),
            AreaShape::Surface(facets) => facets.tree.bounds(),
        }
    }

    /// The corners of the box round it, at the height of its origin, with the inside on their left.
    pub(crate) fn footprint(&self) -> [Vec3; 4] {
        self.local_bounds().footprint().map(self.placement.to_world())
    }

    pub(crate) fn contains(&self, point: Vec3) -> bool {
        let point = self.placement.to_local(point);
        match &self.shape {
            AreaShape::Box(size) => point.abs().cmple(size * 0.5).all(),
            AreaShape::Surface(facets) => {
                let mut is_on = false;
                facets.near(Bounds::around([point]), |triangle| {
                    is_on |= triangle.nearest_point(point).distance(point) <= Self::REACH;
                });
                is_on
            }
        }
    }

    /// Whether it is a box that the line between two points passes through. A line along its face does not.
    pub(crate) fn is_pierced(&self, from: Vec3, to: Vec3) -> bool {
        let AreaShape::Box(size) = self.shape else { return false };
        let ([from, to], half) = ([from, to].map(|point| self.placement.to_local(point)), size * 0.5 - Self::GRAZE);
        // The shares of the line at which it passes the planes of the faces.
        let [low, high] = [-half, half].map(|corner| (corner - from) / (to - from));
        low.min(high).max_element().max(0.0) <= low.max(high).min_element().min(1.0)
    }

    /// Its triangles in and near a column of the level, in the level's coordinates. A box has none.
    pub(crate) fn triangles_in(&self, column: Bounds) -> Vec<Triangle> {
        let AreaShape::Surface(facets) = &self.shape else { return Vec::new() };
        let local = Bounds::around(column.footprint().map(|corner| self.placement.to_local(corner)));
        let (to_world, mut found) = (self.placement.to_world(), Vec::new());
        facets.near(local.grown(Vec3::Y * f32::MAX), |triangle| found.push(Triangle(triangle.0.map(&to_world))));
        found
    }

    /// Without the triangles that lie outside `column`. `None` if nothing is left.
    pub(super) fn part_in(&self, column: &Bounds) -> Option<Self> {
        let area = self.bounds().overlaps(column).then(|| self.clone())?;
        let AreaShape::Surface(facets) = &self.shape else { return Some(area) };
        let local = Bounds::around(column.footprint().map(|corner| self.placement.to_local(corner)));
        let mut kept = Vec::new();
        facets.near(local.grown(Vec3::Y * f32::MAX), |triangle| kept.push(*triangle));
        kept.sort_unstable_by_key(Triangle::bits);
        (!kept.is_empty()).then(|| Self { shape: AreaShape::Surface(Arc::new(Facets::new(kept))), ..area })
    }

    pub(crate) fn bounds(&self) -> Bounds {
        let (local, flat) = (self.local_bounds(), Bounds::around(self.footprint()));
        Bounds { min: flat.min + Vec3::Y * local.min.y, max: flat.max + Vec3::Y * local.max.y }
    }
}
