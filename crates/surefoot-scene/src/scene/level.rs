//! The tables that make up the level.

use std::collections::BTreeMap;
use std::path::PathBuf;

use glam::Vec3;
use surefoot::{Area, Level, LinkId, Placed, Solid, SolidId};

use super::links;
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

/// What the scene knows of a level beyond what the library does.
#[derive(Debug, Clone, Default)]
pub(crate) struct Fittings {
    /// The named solids, each with its id if it is there at the start.
    pub props: Vec<(String, Solid, Option<SolidId>)>,
    /// The seconds that each custom link takes.
    pub durations: BTreeMap<LinkId, f64>,
    /// The line of each link and ladder.
    pub lines: BTreeMap<Placed, usize>,
}

pub(super) fn read(root: &Table) -> Result<(Level, Fittings)> {
    let (mut level, mut fittings) = (Level::new(), Fittings::default());
    level.set_gravity(root.get("gravity")?.unwrap_or(level.gravity())).map_err(|error| root.blame(error))?;
    for (key, read_solid) in SOLIDS {
        for table in root.all(key)? {
            let solid = read_solid(&table)?.turned(table.yaw()?);
            // One that comes later is checked now, so that no run fails halfway.
            let is_present = table.get("present")?.unwrap_or(true);
            let mut elsewhere = Level::new();
            let home = if is_present { &mut level } else { &mut elsewhere };
            let id = home.add_solid(solid.clone()).map_err(|error| table.blame(error))?;
            if let Some(name) = table.get::<&str>("name")? {
                fittings.props.push((name.to_owned(), solid, is_present.then_some(id)));
            }
        }
    }
    for table in root.all("area")? {
        table.allow(&["name", "center", "size", "yaw"])?;
        let area = Area::new(table.require("name")?, table.require("size")?).at(table.require::<Point>("center")?.0);
        level.add_area(area.turned(table.yaw()?)).map_err(|error| table.blame(error))?;
    }
    links::read(root, &mut level, &mut fittings)?;
    Ok((level, fittings))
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
