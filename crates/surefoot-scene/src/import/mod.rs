//! Geometry from other programs' files.

mod collision_names;
mod gltf;
mod heightmap;
mod heuristics;
mod mesh;
mod names;
mod obj;
mod options;
#[cfg(feature = "roblox")]
mod roblox;

use std::path::Path;

pub use heightmap::load_terrain;
pub use mesh::Mesh;
use names::Names;
pub use options::{MeshOptions, Up};
#[cfg(feature = "roblox")]
pub use roblox::save_roblox_links;

use crate::error::{Error, Result};

/// For messages.
pub(crate) const FORMATS: &str = "an .obj, .gltf or .glb mesh, or a Roblox .rbxl, .rbxlx, .rbxm or .rbxmx file";

/// In metres.
const STUD: f64 = 0.28;
/// Of a new place, in m/s².
pub(crate) const ROBLOX_GRAVITY: f32 = (196.2 * STUD) as f32;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Obj,
    Gltf,
    Roblox,
}

impl Format {
    pub fn of(file: &Path) -> Option<Self> {
        match extension(file).as_str() {
            "obj" => Some(Self::Obj),
            "gltf" | "glb" => Some(Self::Gltf),
            "rbxl" | "rbxlx" | "rbxm" | "rbxmx" => Some(Self::Roblox),
            _ => None,
        }
    }

    fn read(self, file: &Path, bytes: &[u8], names: &mut Names) -> Result<Mesh> {
        if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = bytes {
            return Err(Error::new(file, "it is saved as UTF-16; save it as UTF-8"));
        }
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        match self {
            Self::Obj => obj::read(file, bytes, names),
            Self::Gltf => gltf::read(file, bytes, names).map_err(|cause| Error::new(file, cause)),
            #[cfg(feature = "roblox")]
            Self::Roblox => roblox::read(file, bytes, names).map_err(|cause| Error::new(file, cause)),
            #[cfg(not(feature = "roblox"))]
            Self::Roblox => Err(Error::new(file, "reading it needs the feature \"roblox\" of surefoot-scene")),
        }
    }
}

/// In lower case.
pub(crate) fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
