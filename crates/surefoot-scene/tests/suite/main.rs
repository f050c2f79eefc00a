//! Scene files and importers, through the public API.

mod joining;
mod meshes;
mod recording;
mod runs;
mod scenes;

use std::path::PathBuf;

use tempfile::TempDir;

const FLOOR: &str = "[[box]]\ncenter = [0, -0.5, 0]\nsize = [20, 1, 20]\n";

fn write(folder: &TempDir, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let file = folder.path().join(name);
    std::fs::write(&file, contents).unwrap();
    file
}
