//! A level that is being measured.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use surefoot::{Body, Level, NavMesh, Random, Vec3};
use surefoot_scene::Scene;

use crate::peer::{Grid, Peer};

/// Past this many cells Recast takes minutes.
const MAX_CELLS: f32 = 1e8;

pub struct TestLevel<'a> {
    pub file: &'a Path,
    pub level: Level,
    /// For `walker`.
    pub mesh: NavMesh,
    pub peer: &'a Peer,
}

/// The default body, with only the moves that Recast knows.
pub fn walker() -> Body {
    Body::default().with_jump_height(0.0).with_max_drop(0.0).with_climb_speed(0.0)
}

impl<'a> TestLevel<'a> {
    pub fn load(file: &'a Path, peer: &'a Peer) -> Result<Self> {
        let level = Scene::load(file)?.level;
        peer.set_level(&level)?;
        Ok(Self { file, mesh: NavMesh::bake(&level, &walker())?, level, peer })
    }

    /// A file that makes `surefoot bake` do only what Recast does. A scene is taken as it is.
    pub fn walking_scene(&self) -> Result<PathBuf> {
        if self.file.extension().is_some_and(|extension| extension == "toml") {
            return Ok(self.file.to_owned());
        }
        let scene = self.peer.folder.join("walking.toml");
        let mesh = self.file.canonicalize()?;
        std::fs::write(&scene, format!("[bake]\nauto_links = false\n[[mesh]]\nfile = {mesh:?}\n"))?;
        Ok(scene)
    }

    pub fn suits(&self, grid: Grid) -> bool {
        self.level
            .bounds()
            .map(|bounds| (bounds.max - bounds.min) / grid.cell_size)
            .is_some_and(|cells| cells.x * cells.z < MAX_CELLS)
    }

    /// Seeded pairs of places in the region that has the most polygons. The peer is given them too.
    pub fn trips(&self, count: usize) -> Result<Vec<[Vec3; 2]>> {
        let mut patches: Vec<_> = self.mesh.patches().collect();
        patches.sort_by_key(|patch| patch.region);
        let largest = patches.chunk_by(|a, b| a.region == b.region).max_by_key(|region| region.len());
        let start = largest.context("the level has no ground")?[0].corners[0];
        let places = self.mesh.random_points(start, f32::INFINITY, 2 * count, &mut Random::new(7))?;
        let trips = places.as_chunks().0.to_vec();
        self.peer.set_trips(&trips)?;
        Ok(trips)
    }
}
