//! The loop of frames, which starts over with each reload.

use anyhow::Result;
use macroquad::input::{KeyCode, is_key_pressed};
use macroquad::time::get_frame_time;
use macroquad::window::next_frame;
use surefoot_scene::{Scene, Trace};

use crate::camera::Camera;
use crate::clock::Clock;
use crate::controls::{self, Mouse};
use crate::game::Game;
use crate::hud::Hud;
use crate::render::{RenderCache, Renderer};
use crate::settings::Settings;
use crate::source::Source;

/// What outlives a reload.
struct App {
    source: Source,
    trace: Option<Trace>,
    renderer: Renderer,
    hud: Hud,
    settings: Settings,
    camera: Camera,
    clock: Clock,
    mouse: Mouse,
}

pub async fn run(source: Source, scene: Scene, trace: Option<Trace>) -> Result<()> {
    let camera = Camera::framing(&scene);
    let mut app = App {
        renderer: Renderer::new()?,
        hud: Hud::new(source.name())?,
        settings: Settings::for_scene(&scene, camera.orbit_eye()),
        camera,
        clock: Clock::default(),
        mouse: Mouse::default(),
        source,
        trace,
    };
    let mut next = Some(scene);
    while let Some(scene) = next {
        next = app.play(&scene).await?;
    }
    Ok(app.trace.iter_mut().try_for_each(Trace::flush)?)
}

impl App {
    /// Gives the scene to play next, or `None` to quit.
    async fn play(&mut self, scene: &Scene) -> Result<Option<Scene>> {
        self.hud.draw_baking();
        next_frame().await;
        let (mut game, mut cache) = (Game::new(scene)?, RenderCache::default());
        self.trace.iter_mut().try_for_each(|trace| trace.record(game.run()))?;
        self.hud.load_error = None;
        while !is_key_pressed(KeyCode::Escape) {
            if is_key_pressed(KeyCode::R) || self.source.is_stale() {
                match self.source.load() {
                    Ok(scene) => return Ok(Some(scene)),
                    Err(error) => self.hud.load_error = Some(format!("{error:#}")),
                }
            }
            self.frame(&mut game, &mut cache)?;
            next_frame().await;
        }
        Ok(None)
    }

    fn frame(&mut self, game: &mut Game, cache: &mut RenderCache) -> Result<()> {
        let Self { trace, renderer, hud, settings, camera, clock, mouse, .. } = self;
        let seconds = get_frame_time();
        controls::read_keys(game, settings, camera, clock, seconds)?;
        clock.advance(seconds, game.tick(), || {
            game.step()?;
            Ok(trace.iter_mut().try_for_each(|trace| trace.record(game.run()))?)
        })?;
        trace.iter_mut().try_for_each(Trace::flush)?;
        let cut = settings.cut_height(game.storey());
        let view = camera.view(game, cut, settings.has_panel, seconds)?;
        cache.refresh(game, settings)?;
        renderer.draw(cache, game, settings, &view)?;
        // The click is the user's to get wrong, as on the far edge of the largest level.
        if let Err(error) = mouse.read(game, camera, cache, &view, settings.has_panel) {
            game.notice = Some(error.to_string());
        }
        hud.draw(game, settings, clock, camera, &view)
    }
}
