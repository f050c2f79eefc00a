//! Builds and runs the Recast and Detour side, in `../recast`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use surefoot::{Level, Vec3};

/// The resolution at which Recast bakes.
#[derive(Clone, Copy)]
pub struct Grid {
    /// In metres.
    pub cell_size: f32,
    /// In cells.
    pub tile_size: u32,
}

/// For paths and crowds.
pub const QUERY_GRID: Grid = Grid { cell_size: 0.2, tile_size: 64 };

pub struct Peer {
    pub folder: PathBuf,
}

impl Peer {
    pub fn build(folder: &Path) -> Result<Self> {
        let mut compile = Command::new("c++");
        compile.args(["-std=c++17", "-O3", "-isystem", "/usr/include/recastnavigation", "-o"]).arg(folder.join("peer"));
        compile.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/recast/peer.cpp")).args([
            "-lRecast",
            "-lDetour",
            "-lDetourCrowd",
        ]);
        output_of(&mut compile).context("the peer needs a C++ compiler and librecast-dev")?;
        Ok(Self { folder: folder.to_owned() })
    }

    pub fn set_level(&self, level: &Level) -> Result<()> {
        self.write("triangles", level.triangles().flatten())
    }

    pub fn set_trips(&self, trips: &[[Vec3; 2]]) -> Result<()> {
        self.write("trips", trips.as_flattened().iter().copied())
    }

    fn write(&self, name: &str, points: impl Iterator<Item = Vec3>) -> Result<()> {
        let bytes: Vec<u8> = points.flat_map(|point| point.to_array()).flat_map(f32::to_ne_bytes).collect();
        Ok(std::fs::write(self.folder.join(name), bytes)?)
    }

    /// All the numbers that the peer prints for `work`.
    pub fn measure(
        &self,
        work: &str,
        Grid { cell_size: cell, tile_size: tile }: Grid,
        counts: &[usize],
    ) -> Result<Vec<f64>> {
        let mut peer = Command::new(self.folder.join("peer"));
        peer.current_dir(&self.folder).args([work, "triangles", &cell.to_string(), &tile.to_string(), "trips"]);
        let printed = output_of(peer.args(counts.iter().map(usize::to_string)))?;
        Ok(printed.split_whitespace().map(str::parse).collect::<Result<_, _>>()?)
    }
}

pub fn output_of(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command.output().context(name.clone())?;
    ensure!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}
