//! Kinds of character, and costs.

use std::collections::BTreeMap;

use surefoot as sf;
use wasm_bindgen::JsValue;

use crate::js::{Fields, FromJs, List, Maybe, Result, choose, input, output};

/// Reads and writes each measure.
macro_rules! measures {
    ($($(#[$meta:meta])* $field:ident: $type:ty,)*) => {
        fn read_measures(fields: &mut Fields, body: &mut sf::Body) -> Result<()> {
            $(body.$field = fields.get::<Option<$type>>(stringify!($field))?.unwrap_or(body.$field);)*
            Ok(())
        }

        output! {
            /// The size and abilities of a kind of character, in metres, seconds and degrees.
            Body(body: sf::Body) {
                $($(#[$meta])* $field: $type = body.$field,)*
                /// Factors on length, by area name, link label, or a move such as `jump` or `swim`. `Infinity` forbids.
                costs: BTreeMap<String, f32> = body.costs,
            }
        }
    };
}

measures! {
    /// Of its capsule. Default 0.4.
    radius: f32,
    /// At least twice the radius. Default 1.8.
    height: f32,
    /// Default 0.4.
    step_height: f32,
    /// Default 45.
    max_slope: f32,
    /// How far its paths keep from a drop. Default: the radius.
    ledge_margin: Maybe<f32>,
    /// Default 5.
    speed: f32,
    /// And braking. Default 30.
    acceleration: f32,
    /// Default 720.
    turn_rate: f32,
    /// 0 if it cannot jump. Default 1.2.
    jump_height: f32,
    /// Top horizontal speed in a jump. Default: `speed`.
    air_speed: Maybe<f32>,
    /// 0 if it never leaves a ledge. Default 4.
    max_drop: f32,
    /// 0 if it cannot climb. Default 2.
    climb_speed: f32,
    /// The highest ledge or fence that it pulls itself onto or over. Default 0.
    mantle_height: f32,
    /// Its height when it ducks. Default: it cannot.
    crouch_height: Maybe<f32>,
    /// 0, the default, keeps it out of deep water.
    swim_speed: f32,
    /// The room that it leaves to walls and ledges where it can. Default 0.
    wall_margin: f32,
    /// It takes corners on arcs this wide where there is room. Default 0.
    corner_radius: f32,
    /// If false, it moves only the way that it faces. Default true.
    sidestep: bool,
}

type Preset = fn() -> sf::Body;

impl FromJs for sf::Body {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        let presets: [(&str, Preset); 2] = [("unity", Self::unity), ("roblox", Self::roblox)];
        Fields::read(value, name, |fields| {
            let preset: JsValue = fields.get("preset")?;
            let mut body = if preset.is_undefined() { Self::default() } else { choose(&preset, "preset", &presets)?() };
            read_measures(fields, &mut body)?;
            body.costs.extend(fields.get::<Option<BTreeMap<_, _>>>("costs")?.unwrap_or_default());
            Ok(body)
        })
    }
}

input! {
    whole
    /// Costs and keys that are laid over a body's own. They need no bake.
    OwnCosts => sf::Costs;
    takes {
        /// As those of a `Body`.
        costs: BTreeMap<String, f32>,
        /// For doors. A key is the cost 1 for the name `key:` and the key.
        keys: List<String>,
    }
    makes keys.iter().flatten().fold(costs.into_iter().flatten().collect(), |all: sf::Costs, key| all.with_key(key));
}

input! {
    /// How much long work a step may do. What does not fit waits for the next, in turn.
    Limits => sf::Budget;
    makes sf::Budget::default();
    sets {
        /// Polygons that path searches may look at. Default 2,000.
        search: u32,
        /// Added to `search` for each agent. Default 2.
        search_per_agent: u32,
        /// Rebuilding for each body, counted in tiles of usual detail. Default 1.
        tiles: u32,
    }
}

impl FromJs for sf::Budget {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        if value.is_string() {
            choose(value, name, &[("unlimited", Self::UNLIMITED)])
        } else {
            Fields::read(value, name, Limits::read)
        }
    }
}

output! {
    /// The `Limits` that hold.
    CurrentLimits(budget: sf::Budget) {
        search: u32 = budget.search,
        search_per_agent: u32 = budget.search_per_agent,
        tiles: u32 = budget.tiles,
    }
}
