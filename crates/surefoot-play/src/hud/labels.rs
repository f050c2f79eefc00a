//! Each agent's name and state, over its head.

use anyhow::Result;
use glam::{Vec2, Vec3};
use macroquad::math::Rect;
use surefoot::{AgentId, Ink, Motion, Status, World};

use super::pen::{BACKGROUND, FAINT, LINE_HEIGHT, Pen, TEXT, color_of, fill};
use crate::camera::View;
use crate::game::Game;

/// In points.
const PADDING: f32 = 5.0;
const STRIPE: f32 = 3.0;
/// In metres, over the head.
const LIFT: f32 = 0.35;
const OPACITY: f32 = 0.88;

/// One that would cover another moves up a row, or else is left out. The selected agent and the busy ones come first.
pub fn draw(pen: &Pen, game: &Game, view: &View) -> Result<()> {
    let mut agents: Vec<_> = (0..).zip(game.run().agents()).collect();
    agents.sort_by_key(|&(_, (_, agent))| (agent != game.selected(), game.world().status(agent) != Ok(Status::Moving)));
    let mut taken: Vec<Rect> = Vec::new();
    for (index, (name, agent)) in agents {
        let feet = game.world().pose(agent)?.smooth_position;
        let top = feet + Vec3::Y * (game.mesh_of(agent)?.body().height + LIFT);
        let is_on_screen = |at: &Vec2| feet.y < view.cut && at.cmpge(Vec2::ZERO).all() && at.cmple(view.size).all();
        let Some(anchor) = view.project(top).filter(is_on_screen) else { continue };
        let (state, to_state) = (state(game.world(), agent)?, STRIPE + pen.width(name) + 2.0 * PADDING);
        let width = to_state + pen.width(state) + PADDING;
        let area = Rect::new((anchor.x - width / 2.0).round(), (anchor.y - LINE_HEIGHT).round(), width, LINE_HEIGHT);
        let mut places = [area, Rect { y: area.y - LINE_HEIGHT - 1.0, ..area }].into_iter();
        let Some(area) = places.find(|place| !taken.iter().any(|other| other.overlaps(place))) else { continue };
        fill(area, BACKGROUND.with_alpha(OPACITY));
        fill(Rect { w: STRIPE, ..area }, color_of(Ink::Character(index)));
        pen.write(name, Vec2::new(area.x + STRIPE + PADDING, area.y), TEXT);
        pen.write(state, Vec2::new(area.x + to_state, area.y), FAINT);
        taken.push(area);
    }
    Ok(())
}

/// The most telling of its status, its motion and its behaviour.
fn state(world: &World, agent: AgentId) -> Result<&'static str> {
    Ok(match (world.status(agent)?, world.pose(agent)?.motion, world.activity(agent)?) {
        (status @ (Status::Stuck | Status::Unreachable), ..) | (status, Motion::Ground, None) => status.name(),
        (_, Motion::Ground, Some(activity)) => activity.name(),
        (_, motion, _) => motion.name(),
    })
}
