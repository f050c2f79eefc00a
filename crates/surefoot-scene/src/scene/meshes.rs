//! `[[mesh]]`.

use std::path::{Path, PathBuf};

use glam::Vec3;
use surefoot::{Level, Solid};

use super::level::{self, LevelInfo, Origin};
use super::table::{Table, Value};
use crate::error::Result;
use crate::import::{Mesh, MeshOptions, Up};
use crate::warning::WarningKind;

/// Where a `[[mesh]]` table puts its mesh.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    /// Where the table starts in the text.
    offset: usize,
    position: Vec3,
    yaw: f32,
}

pub(super) fn read(table: &Table, level: &mut Level, level_info: &mut LevelInfo) -> Result<Solid> {
    table.allow(&[
        "file",
        "scale",
        "up",
        "flip",
        "yaw",
        "position",
        "areas",
        "exclude",
        "collision_names",
        "name",
        "present",
    ])?;
    let (file, position) = (table.require::<PathBuf>("file")?, level::position(table)?);
    let mesh = Mesh::load_with(&file, &read_options(table)?).map_err(|error| level::named_by(table, error))?;
    let solid = add_contents(
        mesh,
        &file,
        Some(Placement { offset: table.offset, position, yaw: table.yaw()? }),
        level,
        level_info,
    );
    Ok(solid.map_err(|error| table.blame(error))?.at(position))
}

fn read_options(table: &Table) -> Result<MeshOptions> {
    let scale = table.entry("scale").map(|_| table.within("scale", 1.0, MeshOptions::SCALES)).transpose()?;
    let areas = table.get::<Table>("areas")?.into_iter().flat_map(|areas| areas.entries());
    Ok(MeshOptions {
        scale: scale.map(|scale| scale as f32),
        up: table.choice("up", &Up::NAMES)?.map(|axis| [Up::Y, Up::Z][axis]),
        flip: table.get("flip")?,
        collision_names: table.get("collision_names")?,
        areas: areas.map(|entry| Ok((entry.key.to_owned(), <&str>::read(entry)?.to_owned()))).collect::<Result<_>>()?,
        exclude: table.get::<Vec<&str>>("exclude")?.into_iter().flatten().map(str::to_owned).collect(),
    })
}

/// The keys that give these options.
pub(super) fn keys(options: &MeshOptions) -> toml::Table {
    let MeshOptions { scale, up, flip, areas, exclude, collision_names } = options.clone();
    let keys = [
        ("scale", scale.map(super::number)),
        ("up", up.map(|up| Up::NAMES[up as usize].into())),
        ("flip", flip.map(Into::into)),
        ("collision_names", collision_names.map(Into::into)),
        ("areas", (!areas.is_empty()).then(|| areas.into())),
        ("exclude", (!exclude.is_empty()).then(|| exclude.into())),
    ];
    keys.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
}

/// Adds all of a mesh but its solid, which it gives back. A bare mesh has no `placement`.
pub(super) fn add_contents(
    mut mesh: Mesh,
    file: &Path,
    placement: Option<Placement>,
    level: &mut Level,
    level_info: &mut LevelInfo,
) -> surefoot::Result<Solid> {
    let Placement { position, yaw, .. } = placement.unwrap_or_default();
    for (title, placed) in mesh.add_areas_and_links(level, position, yaw)? {
        level_info.origins.push(Origin { offset: placement.map(|placement| placement.offset), title, placed });
    }
    mesh.gravity.map_or(Ok(()), |gravity| level.set_gravity(gravity))?;
    level_info.note_file(file);
    mesh.buffers.iter().for_each(|buffer| level_info.note_file(buffer));
    for warning in std::mem::take(&mut mesh.warnings) {
        if !level_info.warnings.iter().any(|(known, _)| *known == warning) {
            let [low, high] = [Vec3::min, Vec3::max].map(|most| mesh.vertices.iter().copied().reduce(most));
            level_info.warnings.push((warning, low.zip(high).map_or(0.0, |(low, high)| low.distance(high))));
        }
    }
    mesh.into_solid()
}

/// A mesh that is a small part of the level need not look like a level: a fence has no floor.
pub(super) fn drop_warnings_for_small_meshes(level: &Level, level_info: &mut LevelInfo) {
    /// Of the level's size.
    const SMALL: f32 = 0.5;
    let whole = level.bounds().map_or(0.0, |bounds| bounds.min.distance(bounds.max));
    let is_guess = |kind| matches!(kind, WarningKind::Scale | WarningKind::Up | WarningKind::InsideOut);
    level_info.warnings.retain(|(warning, size)| !is_guess(warning.kind) || *size >= SMALL * whole);
}
