//! The sliders for the selected agent's body.

use std::time::Duration;

use anyhow::Result;
use surefoot::Body;

use super::column::{Column, Scale};
use crate::game::Game;

/// A level that takes longer is baked only once the slider is let go.
const LONGEST_LIVE_BAKE: Duration = Duration::from_millis(100);
/// Of the height.
const HIGHEST_STEP: f32 = 0.9;

type Measure = fn(&mut Body) -> &mut f32;

const MEASURES: [(Scale, Measure); 7] = [
    (Scale { name: "radius", unit: " m", range: [0.1, 1.5], notch: 0.05 }, |body| &mut body.radius),
    (Scale { name: "height", unit: " m", range: [0.4, 4.0], notch: 0.05 }, |body| &mut body.height),
    (Scale { name: "step", unit: " m", range: [0.0, 1.2], notch: 0.05 }, |body| &mut body.step_height),
    (Scale { name: "slope", unit: "°", range: [0.0, 80.0], notch: 1.0 }, |body| &mut body.max_slope),
    (Scale { name: "speed", unit: " m/s", range: [0.5, 12.0], notch: 0.25 }, |body| &mut body.speed),
    (Scale { name: "jump", unit: " m", range: [0.0, 4.0], notch: 0.05 }, |body| &mut body.jump_height),
    (Scale { name: "drop", unit: " m", range: [0.0, 12.0], notch: 0.25 }, |body| &mut body.max_drop),
];

/// `draft` holds what has been set but not yet baked.
pub fn draw(column: &mut Column, game: &mut Game, draft: &mut Option<Body>) -> Result<()> {
    let name = game.run().agents().find(|&(_, agent)| agent == game.selected()).map_or("", |(name, _)| name);
    column.heading(&format!("Body of {name}"), &format!("baked in {:.0} ms", 1000.0 * game.bake_time.as_secs_f32()));
    let baked = game.mesh_of(game.selected())?.body();
    let mut body = draft.take().unwrap_or_else(|| baked.clone());
    for (scale, measure) in &MEASURES {
        if column.slider(scale, measure(&mut body)) {
            body.height = body.height.max(2.0 * body.radius);
            body.step_height = body.step_height.min(HIGHEST_STEP * body.height);
        }
    }
    if body == *baked {
        Ok(())
    } else if column.held.is_some() && game.bake_time > LONGEST_LIVE_BAKE {
        *draft = Some(body);
        Ok(())
    } else {
        game.set_body(body)
    }
}
