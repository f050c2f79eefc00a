//! A window in which to see and play a level.

mod app;
mod camera;
mod clock;
mod controls;
mod game;
mod hud;
mod layout;
mod player_controller;
mod render;
mod settings;
mod source;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Parser;
use macroquad::conf::Conf;
use surefoot_scene::{MeshOptions, Trace, Up};

use crate::source::Source;

/// In points.
const WINDOW_WIDTH: i32 = 1280;
const WINDOW_HEIGHT: i32 = 800;
const SAMPLES: i32 = 4;

/// Opens a level in a window. The keys are listed there.
#[derive(Parser)]
#[command(name = "surefoot-play", version)]
struct Arguments {
    /// A scene, an OBJ, glTF or GLB mesh, or a Roblox place or model [default: the tour]
    level: Option<PathBuf>,
    /// Multiply a bare mesh's lengths by this: 0.01 for centimetres
    #[arg(long, requires = "level", value_name = "FACTOR")]
    scale: Option<f32>,
    /// The axis that points up in a bare mesh: y or z
    #[arg(long, requires = "level", value_name = "AXIS")]
    up: Option<Up>,
    /// Turn over the triangles of a bare mesh that is inside out
    #[arg(long, requires = "level", value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    flip: Option<bool>,
    /// Take only a bare mesh's collision shapes as solid, by the names of Godot (Wall-col) and Unreal (UCX_Wall)
    #[arg(long, requires = "level", value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    collision_names: Option<bool>,
    /// Write each agent's pose at each tick to this CSV file
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Every command takes it, but this one prints no result
    #[arg(long, hide = true)]
    json: bool,
}

fn main() {
    exit_on_error(open(Arguments::parse()));
}

fn open(arguments: Arguments) -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.map_or(0, usize::from)).build_global()?;
    let mut options = MeshOptions::default();
    (options.scale, options.up, options.flip) = (arguments.scale, arguments.up, arguments.flip);
    options.collision_names = arguments.collision_names;
    let mut source = Source::new(arguments.level, options);
    let scene = source.load()?;
    let trace = arguments.trace.as_deref().map(Trace::create).transpose()?;
    ensure!(
        !cfg!(target_os = "linux") || std::env::var_os("DISPLAY").is_some_and(|display| !display.is_empty()),
        "there is no screen, as DISPLAY is not set; `surefoot run SCENE --picture FILE.gif` needs none"
    );
    let miniquad_conf = macroquad::window::Conf {
        window_title: format!("Surefoot: {}", source.name()),
        window_width: WINDOW_WIDTH,
        window_height: WINDOW_HEIGHT,
        sample_count: SAMPLES,
        high_dpi: true,
        ..Default::default()
    };
    let conf = Conf {
        miniquad_conf,
        draw_call_vertex_capacity: render::DRAW_CALL_CAPACITY,
        draw_call_index_capacity: render::DRAW_CALL_CAPACITY,
        ..Default::default()
    };
    macroquad::Window::from_config(conf, async { exit_on_error(app::run(source, scene, trace).await) });
    Ok(())
}

/// The window's loop hands no result back to `main`.
fn exit_on_error(outcome: Result<()>) {
    if let Err(error) = outcome {
        eprintln!("error: {error:#}");
        std::process::exit(1);
    }
}
