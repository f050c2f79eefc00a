//! The sliders for the selected agent's body.

use std::time::Duration;

use anyhow::Result;
use surefoot::Body;

use super::column::{Column, Slider};
use crate::game::Game;

/// A level that takes longer is baked only once the slider is let go.
const LONGEST_LIVE_BAKE: Duration = Duration::from_millis(100);
/// Of the height.
const HIGHEST_STEP: f32 = 0.9;

struct BodySlider {
    slider: Slider,
    field: fn(&mut Body) -> &mut f32,
}

const SLIDERS: [BodySlider; 7] = [
    BodySlider {
        slider: Slider { name: "radius", unit: " m", min: 0.1, max: 1.5, step: 0.05 },
        field: |body| &mut body.radius,
    },
    BodySlider {
        slider: Slider { name: "height", unit: " m", min: 0.4, max: 4.0, step: 0.05 },
        field: |body| &mut body.height,
    },
    BodySlider {
        slider: Slider { name: "step", unit: " m", min: 0.0, max: 1.2, step: 0.05 },
        field: |body| &mut body.step_height,
    },
    BodySlider {
        slider: Slider { name: "slope", unit: "°", min: 0.0, max: 80.0, step: 1.0 },
        field: |body| &mut body.max_slope,
    },
    BodySlider {
        slider: Slider { name: "speed", unit: " m/s", min: 0.5, max: 12.0, step: 0.25 },
        field: |body| &mut body.speed,
    },
    BodySlider {
        slider: Slider { name: "jump", unit: " m", min: 0.0, max: 4.0, step: 0.05 },
        field: |body| &mut body.jump_height,
    },
    BodySlider {
        slider: Slider { name: "drop", unit: " m", min: 0.0, max: 12.0, step: 0.25 },
        field: |body| &mut body.max_drop,
    },
];

/// `draft` holds what has been set but not yet baked.
pub fn draw(column: &mut Column, game: &mut Game, draft: &mut Option<Body>) -> Result<()> {
    let name = game.run().agents().find(|&(_, agent)| agent == game.selected()).map_or("", |(name, _)| name);
    column.heading(&format!("Body of {name}"), &format!("baked in {:.0} ms", 1000.0 * game.bake_time.as_secs_f32()));
    let baked = game.mesh_of(game.selected())?.body();
    let mut body = draft.take().unwrap_or_else(|| baked.clone());
    for BodySlider { slider, field } in &SLIDERS {
        if column.slider(slider, field(&mut body)) {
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
