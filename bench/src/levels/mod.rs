//! Generated levels, so that the benchmark needs no files.

mod art;
pub mod country;
mod places;

use std::collections::HashMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use surefoot::Level;

/// The generated level of this name, or else the file itself.
pub fn find(level: &Path, folder: &Path) -> Result<PathBuf> {
    let name = level.to_str().unwrap_or_default();
    let (kind, detail) = name.strip_suffix("10").map_or((name, 1.0), |kind| (kind, 10.0));
    let generated = match (name, kind) {
        ("town", _) => places::town(10)?,
        ("district", _) => places::town(25)?,
        ("metropolis", _) => places::town(80)?,
        ("hills", _) => places::hills()?,
        ("tower", _) => places::tower()?,
        ("boulders", _) => art::boulders()?,
        (_, "rock") => art::rock(detail)?,
        (_, "statue") => art::statue(detail)?,
        (_, "tree") => art::tree(detail)?,
        (_, "scan") => art::scan(detail)?,
        (_, "cobbles") => art::cobbles(detail)?,
        (_, "duplicates") => art::duplicates(detail)?,
        _ => return Ok(level.to_owned()),
    };
    write_obj(&generated, folder.join(level).with_extension("obj"))
}

/// Triangles share their corners, as they do in an exported file.
fn write_obj(level: &Level, file: PathBuf) -> Result<PathBuf> {
    let (mut text, mut numbers) = (String::new(), HashMap::new());
    for triangle in level.triangles() {
        let mut face = [0; 3];
        for (corner, number) in triangle.iter().zip(&mut face) {
            let next = numbers.len() + 1;
            *number = *numbers.entry(corner.to_array().map(f32::to_bits)).or_insert(next);
            if *number == next {
                writeln!(text, "v {} {} {}", corner.x, corner.y, corner.z)?;
            }
        }
        writeln!(text, "f {} {} {}", face[0], face[1], face[2])?;
    }
    std::fs::write(&file, text)?;
    Ok(file)
}
