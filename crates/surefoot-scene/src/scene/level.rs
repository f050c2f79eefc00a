//! The tables that make up the level.

use std::path::PathBuf;

use glam::Vec3;
use surefoot::{Area, Level, Solid};

use super::table::{Point, Table};
use crate::error::{Error, Result};
use crate::import::{Mesh, Up, load_terrain};

type SolidReader = fn(&Table) -> Result<Solid>;

const SOLIDS: [(&str, SolidReader); 4] = [
    ("box", |table| read_block(table, Solid::cuboid)),
    ("ramp", |table| read_block(table, Solid::ramp)),
    ("mesh", read_mesh),
    ("terrain", read_terrain),
];

pub(super) fn read(root: &Table) -> Result<Level> {
    let mut level = Level::new();
    level.set_gravity(root.get("gravity")?.unwrap_or(level.gravity())).map_err(|error| root.blame(error))?;
    for (key, read_solid) in SOLIDS {
        for table in root.all(key)? {
            let solid = read_solid(&table)?.turned(table.yaw()?);
            table.get::<&str>("name")?;
            if table.get("present")?.unwrap_or(true) {
                level.add_solid(solid).map_err(|error| table.blame(error))?;
            }
        }
    }
    for table in root.all("area")? {
        table.allow(&["name", "center", "size", "yaw"])?;
        let area = Area::new(table.require("name")?, table.require("size")?).at(table.require::<Point>("center")?.0);
        level.add_area(area.turned(table.yaw()?)).map_err(|error| table.blame(error))?;
    }
    Ok(level)
}

fn read_block(table: &Table, shape: fn(Vec3) -> surefoot::Result<Solid>) -> Result<Solid> {
    table.allow(&["center", "size", "yaw", "name", "present"])?;
    Ok(shape(table.require("size")?).map_err(|error| table.blame(error))?.at(table.require::<Point>("center")?.0))
}

fn read_mesh(table: &Table) -> Result<Solid> {
    table.allow(&["file", "scale", "up", "yaw", "position", "name", "present"])?;
    let scale = table.within("scale", 1.0, 1e-6..=1e6)? as f32;
    let up = table.choice("up", &["y", "z"])?.map_or(Up::Y, |axis| [Up::Y, Up::Z][axis]);
    let mesh = Mesh::load(table.require::<PathBuf>("file")?).map_err(|error| named_by(table, error))?;
    Ok(mesh.converted(scale, up).into_solid().map_err(|error| table.blame(error))?.at(position(table)?))
}

fn read_terrain(table: &Table) -> Result<Solid> {
    table.allow(&["heightmap", "size", "mask", "yaw", "position"])?;
    let (heightmap, mask) = (table.require::<PathBuf>("heightmap")?, table.get::<PathBuf>("mask")?);
    let terrain =
        load_terrain(&heightmap, table.require("size")?, mask.as_deref()).map_err(|error| named_by(table, error))?;
    Ok(Solid::terrain(terrain).map_err(|error| table.blame(error))?.at(position(table)?))
}

fn position(table: &Table) -> Result<Vec3> {
    Ok(table.get::<Point>("position")?.map_or(Vec3::ZERO, |point| point.0))
}

/// An error in another file, after the place in the scene that names that file.
fn named_by(table: &Table, error: Error) -> Error {
    table.error(error)
}
