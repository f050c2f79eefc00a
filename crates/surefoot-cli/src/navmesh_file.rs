//! Files of baked navmeshes.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use atomic_write_file::AtomicWriteFile;
use surefoot::{Body, Error, Level, NavMesh, Refusal};

/// In bytes: over twice the navmesh of the largest heightmap.
const LARGEST: u64 = 4 << 30;

pub fn read(file: &Path) -> Result<Vec<u8>> {
    let metadata = file.metadata()?;
    ensure!(metadata.is_file(), "it is not a file");
    ensure!(metadata.len() <= LARGEST, "it is larger than a navmesh file may be, {} GiB", LARGEST >> 30);
    Ok(std::fs::read(file)?)
}

pub fn load(file: &Path, level: &Level, name: &str, body: &Body) -> Result<NavMesh> {
    let bytes = read(file).with_context(|| file.display().to_string())?;
    NavMesh::from_bytes(&bytes, level, body).map_err(|cause| {
        let cure =
            if matches!(cause, Error::Unreadable(Refusal::Newer { .. })) { "" } else { "; make one with `bake -o`" };
        anyhow::anyhow!("{} is no navmesh for body \"{name}\" in this level: {cause}{cure}", file.display())
    })
}

/// Refuses to write over anything but a navmesh file: a slip of the hand could name the level.
pub fn check_target(file: &Path) -> Result<()> {
    if file.exists() {
        let bytes = read(file).with_context(|| file.display().to_string())?;
        if NavMesh::from_bytes(&bytes, &Level::new(), &Body::default()).err() == Some(Refusal::OtherFormat.into()) {
            bail!("{} is not a navmesh file, and will not be written over", file.display());
        }
    }
    Ok(())
}

/// A reader finds the old file or the new one, and never a part of either.
pub fn save(file: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let mut draft = AtomicWriteFile::open(file)?;
        draft.write_all(bytes)?;
        draft.commit()
    };
    write().with_context(|| file.display().to_string())
}
