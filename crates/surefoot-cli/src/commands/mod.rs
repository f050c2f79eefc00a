//! A module for each command: its arguments, its work and its report.

pub mod bake;
pub mod path;
pub mod run;

use std::path::Path;

use anyhow::{Result, ensure};
use surefoot_scene::Scene;

fn load(file: &Path) -> Result<Scene> {
    let scene = Scene::load(file)?;
    ensure!(scene.level.bounds().is_some(), "{}: the level has no solids", file.display());
    Ok(scene)
}
