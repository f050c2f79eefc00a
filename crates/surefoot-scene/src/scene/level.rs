//! The tables that make up the level.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::Vec3;
use surefoot::{Area, Level, LinkId, MachineId, Placed, Solid, SolidId, Water};

use super::table::{Point, Table};
use super::{links, machines, meshes};
use crate::error::{Error, Result};
use crate::import::load_terrain;
use crate::warning::Warning;

/// A kind of table that gives a solid.
struct SolidReader {
    key: &'static str,
    /// It may add other things than the solid to the level.
    read: fn(&Table, &mut Level, &mut LevelInfo) -> Result<Solid>,
}

const SOLIDS: [SolidReader; 4] = [
    SolidReader { key: "box", read: |table, _, _| read_block(table, Solid::cuboid) },
    SolidReader { key: "ramp", read: |table, _, _| read_block(table, Solid::ramp) },
    SolidReader { key: "mesh", read: meshes::read },
    SolidReader { key: "terrain", read: |table, _, level_info| read_terrain(table, level_info) },
];

/// What the scene knows of a level beyond what the library does.
#[derive(Debug, Clone, Default)]
pub(crate) struct LevelInfo {
    pub named_solids: Vec<NamedSolid>,
    /// The seconds that each custom link takes.
    pub durations: BTreeMap<LinkId, f64>,
    pub origins: Vec<Origin>,
    /// The platforms and doors, with their names.
    pub parts: Vec<(String, MachineId)>,
    /// All that were read, each once.
    pub files: Vec<PathBuf>,
    /// Each with the size of its mesh, from corner to corner.
    pub warnings: Vec<(Warning, f32)>,
}

/// A solid that events can add and remove.
#[derive(Debug, Clone)]
pub(crate) struct NamedSolid {
    pub name: String,
    pub solid: Solid,
    /// `None` if it is not there at the start.
    pub id: Option<SolidId>,
}

/// Where some links, ladders or machines come from. It is flawed if all of them are.
#[derive(Debug, Clone)]
pub(crate) struct Origin {
    /// Of its table in the scene's text.
    pub offset: Option<usize>,
    pub title: String,
    pub placed: Vec<Placed>,
}

impl Origin {
    pub(super) fn new(table: &Table, title: &str, placed: Vec<Placed>) -> Self {
        Self { offset: Some(table.offset), title: title.to_owned(), placed }
    }
}

impl LevelInfo {
    pub(super) fn note_file(&mut self, file: &Path) {
        if !self.files.iter().any(|known| known == file) {
            self.files.push(file.to_owned());
        }
    }
}

pub(super) fn read(root: &Table) -> Result<(Level, LevelInfo)> {
    let (mut level, mut level_info) = (Level::new(), LevelInfo::default());
    for SolidReader { key, read: read_solid } in SOLIDS {
        for table in root.all(key)? {
            let solid = read_solid(&table, &mut level, &mut level_info)?.turned(table.yaw()?);
            // One that comes later is checked now, so that no run fails halfway.
            let is_present = table.get("present")?.unwrap_or(true);
            let mut elsewhere = Level::new();
            let home = if is_present { &mut level } else { &mut elsewhere };
            let id = home.add_solid(solid.clone()).map_err(|error| table.blame(error))?;
            if let Some(name) = table.get::<&str>("name")? {
                level_info.named_solids.push(NamedSolid { name: name.to_owned(), solid, id: is_present.then_some(id) });
            }
        }
    }
    level.set_gravity(root.get("gravity")?.unwrap_or(level.gravity())).map_err(|error| root.blame(error))?;
    meshes::drop_warnings_for_small_meshes(&level, &mut level_info);
    for table in root.all("area")? {
        table.allow(&["name", "center", "size", "yaw"])?;
        let area = Area::new(table.require("name")?, table.require("size")?).at(table.require::<Point>("center")?.0);
        level.add_area(area.turned(table.yaw()?)).map_err(|error| table.blame(error))?;
    }
    for table in root.all("water")? {
        table.allow(&["center", "size", "yaw"])?;
        let water = Water::new(table.require("size")?).at(table.require::<Point>("center")?.0);
        level.add_water(water.turned(table.yaw()?)).map_err(|error| table.blame(error))?;
    }
    links::read(root, &mut level, &mut level_info)?;
    machines::read(root, &mut level, &mut level_info)?;
    Ok((level, level_info))
}

fn read_block(table: &Table, shape: fn(Vec3) -> surefoot::Result<Solid>) -> Result<Solid> {
    table.allow(&["center", "size", "yaw", "name", "present"])?;
    Ok(shape(table.require("size")?).map_err(|error| table.blame(error))?.at(table.require::<Point>("center")?.0))
}

fn read_terrain(table: &Table, level_info: &mut LevelInfo) -> Result<Solid> {
    table.allow(&["heightmap", "size", "mask", "yaw", "position"])?;
    let (heightmap, mask) = (table.require::<PathBuf>("heightmap")?, table.get::<PathBuf>("mask")?);
    let terrain =
        load_terrain(&heightmap, table.require("size")?, mask.as_deref()).map_err(|error| named_by(table, error))?;
    std::iter::once(&heightmap).chain(&mask).for_each(|file| level_info.note_file(file));
    Ok(Solid::terrain(terrain).map_err(|error| table.blame(error))?.at(position(table)?))
}

pub(super) fn position(table: &Table) -> Result<Vec3> {
    Ok(table.get::<Point>("position")?.map_or(Vec3::ZERO, |point| point.0))
}

/// An error in another file, after the place in the scene that names that file.
pub(super) fn named_by(table: &Table, error: Error) -> Error {
    Error { named_file: Some(error.file.clone()), ..table.error(error) }
}
