//! A module for each command: its arguments, its work and its report.

pub mod bake;
pub mod path;
pub mod run;

use std::path::Path;

use anyhow::{Result, ensure};
use surefoot::{Body, NavMesh};
use surefoot_scene::Scene;

fn load(file: &Path) -> Result<Scene> {
    let scene = Scene::load(file)?;
    ensure!(scene.level.bounds().is_some(), "{}: the level has no solids", file.display());
    Ok(scene)
}

fn bake(scene: &Scene, name: &str, body: &Body) -> Result<NavMesh> {
    let mesh = crate::progress::baking(|progress| NavMesh::bake_with_progress(&scene.level, body, progress))?;
    warn(scene, name, &mesh);
    Ok(mesh)
}

fn warn(scene: &Scene, name: &str, mesh: &NavMesh) {
    if mesh.patches().next().is_none() {
        eprintln!("warning: body \"{name}\" can stand nowhere; is the level in metres, with Y up?");
    }
    scene.flaws(mesh).for_each(|flaw| eprintln!("warning: {flaw} (body \"{name}\")"));
}
