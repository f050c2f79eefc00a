use std::sync::{Arc, OnceLock};

use glam::{Mat3, Vec3};

use super::{Mask, Placement, Terrain};
use crate::error::{Error, Result, check_count, check_point, check_size, invalid, is_near_bounds};
use crate::geometry::Tree;
use crate::store::record;

/// The most triangles in a level.
pub const MAX_TRIANGLES: usize = Tree::MAX_ITEMS;

/// Corner i of a box is high on x, y and z where bits 0, 1 and 2 of i are set.
const CUBOID: [[u32; 4]; 6] = [[0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6], [0, 4, 6, 2], [1, 3, 7, 5]];
const RAMP: [[u32; 3]; 8] = [[0, 1, 5], [0, 5, 4], [4, 5, 7], [4, 7, 6], [0, 6, 7], [0, 7, 1], [0, 4, 6], [1, 7, 5]];

/// Something that bodies stand on and bump into: a box, a ramp, a mesh or terrain.
///
/// Both sides of every triangle are solid. Clones share their triangles.
#[derive(Debug, Clone)]
pub struct Solid {
    pub(super) shape: Arc<Shape>,
    pub(super) placement: Placement,
}

record!(Solid { 1 => shape, 2 => placement });

#[derive(Debug, Default)]
pub(super) struct Shape {
    pub vertices: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    /// The last this many triangles stop bodies, but not rays.
    pub barriers: usize,
    /// Terrain has no inside and no back faces to look for.
    pub is_terrain: bool,
    pub mask: Option<Mask>,
    pub digest: OnceLock<u64>,
}

record!(Shape {
    1 => vertices, 2 => triangles, 3 => barriers, 4 => is_terrain, 5 => mask; scratch digest
} if |shape| {
    (shape.barriers..=MAX_TRIANGLES).contains(&shape.triangles.len())
        && shape.vertices.iter().all(|&vertex| is_near_bounds(vertex))
        && shape.triangles.as_flattened().iter().all(|&index| (index as usize) < shape.vertices.len())
});

impl Shape {
    /// Of its triangles.
    pub fn visible_count(&self) -> usize {
        self.triangles.len() - self.barriers
    }
}

impl Solid {
    /// A box centred on the origin.
    pub fn cuboid(size: Vec3) -> Result<Self> {
        Self::in_box(size, CUBOID.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect())
    }

    /// The half of [`cuboid`](Self::cuboid) that lies under its diagonal: a wedge that rises toward +Z.
    pub fn ramp(size: Vec3) -> Result<Self> {
        Self::in_box(size, RAMP.to_vec())
    }

    fn in_box(size: Vec3, triangles: Vec<[u32; 3]>) -> Result<Self> {
        check_size(size)?;
        let corner = |i: u32| (glam::UVec3::new(i & 1, i >> 1 & 1, i >> 2).as_vec3() - 0.5) * size;
        Self::mesh((0..8).map(corner).collect(), triangles)
    }

    /// Any triangles, as indices into `vertices`. They may overlap, and need not be closed.
    ///
    /// Ground is the front of a triangle, the side from which its corners run anticlockwise. The back counts
    /// too where the mesh is open and has nothing beneath.
    pub fn mesh(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Result<Self> {
        check_mesh(&vertices, &triangles)?;
        Ok(Self::from_shape(Shape { vertices, triangles, ..Shape::default() }))
    }

    /// A heightmap, with its first sample over the origin.
    pub fn terrain(terrain: Terrain) -> Result<Self> {
        terrain.into_shape().map(Self::from_shape)
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        let (a, b) = (&self.shape, &other.shape);
        self.placement == other.placement
            && (Arc::ptr_eq(a, b) || (a.vertices == b.vertices && a.triangles == b.triangles))
    }

    fn from_shape(shape: Shape) -> Self {
        Self { shape: Arc::new(shape), placement: Placement::default() }
    }

    /// Scales, tilts or mirrors it about its origin, before it is turned and placed. Terrain is refused.
    pub fn transformed(self, matrix: Mat3) -> Result<Self> {
        if self.shape.is_terrain {
            return Err(invalid("the solid to scale or tilt", "terrain", "a box, a ramp or a mesh"));
        }
        let is_mirrored = matrix.determinant() < 0.0;
        let vertices = self.shape.vertices.iter().map(|&vertex| matrix * vertex).collect();
        let triangles = self.shape.triangles.iter().map(|&[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] });
        Ok(Self { placement: self.placement, ..Self::mesh(vertices, triangles.collect())? })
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
}

pub(super) fn check_mesh(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<()> {
    check_count("triangles in a level", triangles.len(), MAX_TRIANGLES)?;
    vertices.iter().try_for_each(|&vertex| check_point("a vertex", vertex))?;
    for (triangle, indices) in triangles.iter().enumerate() {
        if let Some(&index) = indices.iter().find(|&&index| index as usize >= vertices.len()) {
            return Err(Error::BadIndex { triangle, index, vertices: vertices.len() });
        }
    }
    Ok(())
}
