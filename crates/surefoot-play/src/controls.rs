//! What the keys and the mouse do.

use anyhow::Result;
use glam::{Vec2, Vec3};
use macroquad::input::{
    KeyCode, MouseButton, is_key_down, is_key_pressed, is_mouse_button_pressed, is_mouse_button_released,
    mouse_position, mouse_wheel,
};
use surefoot::AgentId;

use crate::camera::{Camera, View};
use crate::clock::Clock;
use crate::game::Game;
use crate::layout::PANEL_WIDTH;
use crate::render::RenderCache;
use crate::settings::Settings;

/// A line of help on the screen.
pub struct KeyHelp {
    pub keys: &'static str,
    pub action: &'static str,
}

pub const KEYS: [KeyHelp; 13] = [
    KeyHelp { keys: "W A S D", action: "run and climb" },
    KeyHelp { keys: "Space", action: "jump" },
    KeyHelp { keys: "click, Tab", action: "select an agent" },
    KeyHelp { keys: "click", action: "send it there" },
    KeyHelp { keys: "T, F", action: "teleport it, find it" },
    KeyHelp { keys: "right click", action: "drop or remove a crate" },
    KeyHelp { keys: "drag, Q E", action: "turn the camera" },
    KeyHelp { keys: "right drag", action: "pan; the wheel zooms" },
    KeyHelp { keys: "C", action: "chase or orbit" },
    KeyHelp { keys: "P, N", action: "pause, single step" },
    KeyHelp { keys: "−  +", action: "slower, faster" },
    KeyHelp { keys: "R", action: "reload" },
    KeyHelp { keys: "H, Esc", action: "hide this, quit" },
];

/// In radians: for each second of a key, and for each point of a drag.
const KEY_TURN: f32 = 2.0;
const DRAG_TURN: f32 = 0.006;
const ZOOM_STEP: f32 = 1.12;
/// In points. A press that moves less is a click.
const DRAG_THRESHOLD: f32 = 5.0;
/// In metres: how far a click reaches, and how far off a wall the ground is looked for.
const REACH: f32 = 5000.0;
const OFF_WALL: f32 = 0.55;
/// The normal of anything steeper than 60° has less of a rise.
const WALL_NORMAL: f32 = 0.5;

pub fn read_keys(
    game: &mut Game,
    settings: &mut Settings,
    camera: &mut Camera,
    clock: &mut Clock,
    seconds: f32,
) -> Result<()> {
    use KeyCode::{
        A, C, D, Down, E, Equal, F, H, KpAdd, KpSubtract, Left, Minus, N, P, Q, Right, S, Space, Tab, Up, W,
    };
    let held = |keys: &[KeyCode]| f32::from(keys.iter().any(|&key| is_key_down(key)));
    let stick = Vec2::new(held(&[D, Right]) - held(&[A, Left]), held(&[W, Up]) - held(&[S, Down]));
    game.player_controller.stick = camera.on_ground(stick.normalize_or_zero());
    camera.turn(Vec2::X * (held(&[E]) - held(&[Q])) * KEY_TURN * seconds);
    for switch in settings.switches() {
        *switch.is_on ^= is_key_pressed(switch.key);
    }
    for key in macroquad::input::get_keys_pressed() {
        match key {
            Space => game.player_controller.wants_jump = true,
            Tab => game.select_next()?,
            C => camera.is_chasing ^= true,
            F => camera.centre_on(game.footing()),
            H => settings.has_panel ^= true,
            P => clock.is_paused ^= true,
            N => clock.step_once(),
            Minus | KpSubtract => clock.scale_speed(0.5),
            Equal | KpAdd => clock.scale_speed(2.0),
            _ => {}
        }
    }
    Ok(())
}

#[derive(Default)]
pub struct Mouse {
    press: Option<Press>,
}

struct Press {
    button: MouseButton,
    /// Where the mouse was when it last counted as having moved.
    at: Vec2,
    is_drag: bool,
}

impl Mouse {
    pub fn read(
        &mut self,
        game: &mut Game,
        camera: &mut Camera,
        cache: &RenderCache,
        view: &View,
        has_panel: bool,
    ) -> Result<()> {
        let at = Vec2::from(mouse_position());
        // Systems disagree on how much one notch is.
        if mouse_wheel().1 != 0.0 {
            camera.zoom(ZOOM_STEP.powf(-mouse_wheel().1.clamp(-1.0, 1.0)));
        }
        if !has_panel || at.x < view.size.x - PANEL_WIDTH {
            let pressed = [MouseButton::Left, MouseButton::Right].into_iter().find(|&it| is_mouse_button_pressed(it));
            self.press = pressed.map(|button| Press { button, at, is_drag: false }).or(self.press.take());
            if is_key_pressed(KeyCode::T) {
                ground_under(game, cache, view.ray(at))?.into_iter().try_for_each(|ground| game.warp(ground))?;
            }
        }
        if let Some(press) = self.press.as_mut().filter(|it| it.is_drag || it.at.distance(at) > DRAG_THRESHOLD) {
            match press.button {
                MouseButton::Left => camera.turn((at - press.at) * DRAG_TURN),
                _ => camera.pan(at - press.at, view),
            }
            (press.at, press.is_drag) = (at, true);
        }
        match self.press.take_if(|press| is_mouse_button_released(press.button)).filter(|press| !press.is_drag) {
            Some(Press { button: MouseButton::Left, .. }) => select_or_send(game, cache, view, at),
            Some(_) => toggle_crate(game, cache, view.ray(at)),
            None => Ok(()),
        }
    }
}

fn select_or_send(game: &mut Game, cache: &RenderCache, view: &View, at: Vec2) -> Result<()> {
    match agent_under(game, view, at) {
        Some(agent) => game.select(agent),
        None => ground_under(game, cache, view.ray(at))?.into_iter().try_for_each(|ground| game.send(ground)),
    }
}

fn toggle_crate(game: &mut Game, cache: &RenderCache, ray: (Vec3, Vec3)) -> Result<()> {
    /// In metres, to each side of the surface.
    const PROBE: f32 = 0.02;
    let Some((point, normal)) = cache.pick(ray) else { return Ok(()) };
    let touched = game.world().level().raycast(point + normal * PROBE, point - normal * PROBE)?;
    if touched.map_or(Ok(false), |hit| game.remove_crate(hit.solid))? {
        return Ok(());
    }
    ground_under(game, cache, ray)?.into_iter().try_for_each(|ground| game.drop_crate(ground))
}

/// A wall stands for the ground at its foot.
fn ground_under(game: &Game, cache: &RenderCache, ray: (Vec3, Vec3)) -> Result<Option<Vec3>> {
    let Some((point, normal)) = cache.pick(ray) else { return Ok(None) };
    if normal.y > WALL_NORMAL {
        return Ok(Some(point));
    }
    let outside = point + normal * OFF_WALL;
    Ok(game.world().level().raycast(outside, outside - Vec3::Y * REACH)?.map(|hit| hit.point))
}

/// The nearest whose figure covers a point of the screen. Figures show through walls, so walls do not count.
fn agent_under(game: &Game, view: &View, at: Vec2) -> Option<AgentId> {
    let covers = |(agent, pose): (AgentId, surefoot::Pose)| {
        let (body, distance) = (game.mesh_of(agent).ok()?.body(), pose.position.distance(view.eye));
        let [hips, head] = [body.radius, body.height - body.radius].map(|up| pose.position + Vec3::Y * up);
        let (hips, head) = (view.project(hips)?, view.project(head)?);
        let share = ((at - hips).dot(head - hips) / head.distance_squared(hips).max(1.0)).clamp(0.0, 1.0);
        let miss = hips.lerp(head, share).distance(at) * view.point_angle() * distance;
        (miss < body.radius && pose.position.y < view.cut).then_some((agent, distance))
    };
    game.world().poses().filter_map(covers).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(agent, _)| agent)
}
