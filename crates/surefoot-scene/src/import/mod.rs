//! Geometry from other programs' files.

mod accessor;
mod gltf;
mod heightmap;
mod obj;

use std::path::Path;

use glam::Vec3;
pub use heightmap::load_terrain;
use surefoot::Solid;

use crate::error::{Error, Result};

/// The axis that points up in a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Up {
    /// As in glTF, and in Surefoot.
    #[default]
    Y,
    /// As in Blender and most CAD programs. +Y becomes -Z.
    Z,
}

/// The triangles of a mesh file.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// With all of the file's own transforms applied.
    pub vertices: Vec<Vec3>,
    /// Indices into `vertices`, anticlockwise from the front.
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// Reads an OBJ, glTF or GLB file, by its extension. Materials and textures need not exist.
    pub fn load(file: impl AsRef<Path>) -> Result<Self> {
        let file = file.as_ref();
        let parse = match extension(file).as_str() {
            "obj" => obj::parse,
            "gltf" | "glb" => gltf::parse,
            _ => return Err(Error::new(file, "a mesh must be an .obj, .gltf or .glb file")),
        };
        let mesh = parse(file, &std::fs::read(file).map_err(|cause| Error::new(file, cause))?)?;
        if mesh.triangles.is_empty() { Err(Error::new(file, "it holds no triangles")) } else { Ok(mesh) }
    }

    /// Scales it about the origin by a positive factor, and stands it so that `up` becomes +Y.
    #[must_use]
    pub fn converted(mut self, scale: f32, up: Up) -> Self {
        for vertex in &mut self.vertices {
            *vertex = scale * if up == Up::Z { Vec3::new(vertex.x, vertex.z, -vertex.y) } else { *vertex };
        }
        self
    }

    /// For [`Level::add_solid`](surefoot::Level::add_solid).
    pub fn into_solid(self) -> surefoot::Result<Solid> {
        Solid::mesh(self.vertices, self.triangles)
    }
}

/// In lower case.
pub(crate) fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
