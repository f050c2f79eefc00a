//! A module for each command: its arguments, its work and its report.

pub mod audit;
pub mod bake;
mod bake_chunks;
pub mod path;
pub mod play;
pub mod run;

use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use surefoot::{Body, MAX_COORDINATE, NavMesh};
use surefoot_scene::{MeshOptions, Scene, Up};

#[derive(clap::Args)]
struct LevelFile {
    /// A scene, an OBJ, glTF or GLB mesh, or a Roblox place or model
    level: PathBuf,
    /// Multiply a bare mesh's lengths by this: 0.01 for centimetres
    #[arg(long, value_name = "FACTOR")]
    scale: Option<f32>,
    /// The axis that points up in a bare mesh: y or z
    #[arg(long, value_name = "AXIS")]
    up: Option<Up>,
    /// Turn over the triangles of a bare mesh that is inside out
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    flip: Option<bool>,
    /// Take only a bare mesh's collision shapes as solid, by the names of Godot (Wall-col) and Unreal (UCX_Wall)
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    collision_names: Option<bool>,
}

impl fmt::Display for LevelFile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.level.display().fmt(formatter)
    }
}

impl LevelFile {
    fn load(&self) -> Result<Scene> {
        let mut options = MeshOptions::default();
        (options.scale, options.up, options.flip) = (self.scale, self.up, self.flip);
        options.collision_names = self.collision_names;
        let scene = Scene::load_with(&self.level, &options)?;
        scene.warnings().for_each(|warning| eprintln!("warning: {warning}"));
        ensure!(scene.level.bounds().is_some(), "{self}: the level has no solids");
        Ok(scene)
    }
}

#[derive(clap::Args)]
struct BodyChoice {
    /// One of the scene's bodies
    #[arg(long, value_name = "NAME", default_value = "default")]
    body: String,
    #[command(flatten)]
    source: NavMeshSource,
}

impl BodyChoice {
    fn navmesh(&self, scene: &Scene, file: &LevelFile) -> Result<NavMesh> {
        self.source.navmesh(scene, file, &self.body)
    }
}

#[derive(clap::Args)]
struct NavMeshSource {
    /// Load this file from `bake -o`, instead of baking
    #[arg(long, value_name = "FILE")]
    navmesh: Option<PathBuf>,
}

impl NavMeshSource {
    /// For the scene's body of this name.
    fn navmesh(&self, scene: &Scene, file: &LevelFile, name: &str) -> Result<NavMesh> {
        let body = body_named(scene, file, name)?;
        let mesh = match &self.navmesh {
            Some(baked) => crate::navmesh_file::load(baked, &scene.level, name, body)?,
            None => crate::progress::baking(|progress| NavMesh::bake_with_progress(&scene.level, body, progress))?,
        };
        warn(scene, name, &mesh);
        Ok(mesh)
    }
}

fn body_named<'a>(scene: &'a Scene, file: &LevelFile, name: &str) -> Result<&'a Body> {
    scene.body(name).with_context(|| {
        let known: Vec<&str> = scene.bodies().map(|(name, _)| name).collect();
        format!("{file}: no body is named \"{name}\"; it has {}", known.join(", "))
    })
}

fn warn(scene: &Scene, name: &str, mesh: &NavMesh) {
    if mesh.patches().next().is_none() {
        eprintln!("warning: body \"{name}\" can stand nowhere; is the level in metres, with Y up?");
    }
    scene.flaws(mesh).for_each(|flaw| eprintln!("warning: {flaw} (body \"{name}\")"));
}

fn coordinates<const N: usize>(text: &str) -> Result<[f32; N], String> {
    let number = |word: &str| {
        let number = word.trim().parse::<f32>().ok().filter(|number| number.abs() <= MAX_COORDINATE);
        number.ok_or(format!("\"{}\" is not a number from -{MAX_COORDINATE} to {MAX_COORDINATE}", word.trim()))
    };
    let words: Vec<&str> = text.split(',').collect();
    let words: [&str; N] = words
        .try_into()
        .map_err(|words: Vec<_>| format!("{N} numbers between commas are needed, not {}", words.len()))?;
    let mut numbers = [0.0; N];
    numbers.iter_mut().zip(words).try_for_each(|(slot, word)| number(word).map(|number| *slot = number))?;
    Ok(numbers)
}
