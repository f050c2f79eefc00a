//! `[body.NAME]`.

use std::collections::BTreeMap;

use surefoot::Body;

use super::settings::read_costs;
use super::table::{Table, Value};
use crate::error::Result;

pub(super) const DEFAULT: &str = "default";

struct Preset {
    name: &'static str,
    body: fn() -> Body,
}

/// A number in a body's table.
struct Parameter {
    key: &'static str,
    set: fn(Body, f32) -> Body,
    get: fn(&Body) -> Option<f32>,
}

const PRESETS: [Preset; 2] =
    [Preset { name: "roblox", body: Body::roblox }, Preset { name: "unity", body: Body::unity }];

const PARAMETERS: [Parameter; 17] = [
    Parameter { key: "radius", set: Body::with_radius, get: |body| Some(body.radius) },
    Parameter { key: "height", set: Body::with_height, get: |body| Some(body.height) },
    Parameter { key: "step_height", set: Body::with_step_height, get: |body| Some(body.step_height) },
    Parameter { key: "max_slope", set: Body::with_max_slope, get: |body| Some(body.max_slope) },
    Parameter { key: "ledge_margin", set: Body::with_ledge_margin, get: |body| body.ledge_margin },
    Parameter { key: "speed", set: Body::with_speed, get: |body| Some(body.speed) },
    Parameter { key: "acceleration", set: Body::with_acceleration, get: |body| Some(body.acceleration) },
    Parameter { key: "turn_rate", set: Body::with_turn_rate, get: |body| Some(body.turn_rate) },
    Parameter { key: "jump_height", set: Body::with_jump_height, get: |body| Some(body.jump_height) },
    Parameter { key: "air_speed", set: Body::with_air_speed, get: |body| body.air_speed },
    Parameter { key: "max_drop", set: Body::with_max_drop, get: |body| Some(body.max_drop) },
    Parameter { key: "climb_speed", set: Body::with_climb_speed, get: |body| Some(body.climb_speed) },
    Parameter { key: "mantle_height", set: Body::with_mantle_height, get: |body| Some(body.mantle_height) },
    Parameter { key: "crouch_height", set: Body::with_crouch_height, get: |body| body.crouch_height },
    Parameter { key: "swim_speed", set: Body::with_swim_speed, get: |body| Some(body.swim_speed) },
    Parameter { key: "wall_margin", set: Body::with_wall_margin, get: |body| Some(body.wall_margin) },
    Parameter { key: "corner_radius", set: Body::with_corner_radius, get: |body| Some(body.corner_radius) },
];

pub(super) fn read(root: &Table) -> Result<BTreeMap<String, Body>> {
    let mut bodies = BTreeMap::from([(DEFAULT.to_owned(), Body::default())]);
    for entry in root.get::<Table>("body")?.iter().flat_map(Table::entries) {
        let table =
            Table::read(entry).map_err(|_| entry.error(format!("a body needs a name: write [body.{DEFAULT}]")))?;
        bodies.insert(entry.key.to_owned(), read_body(&table)?);
    }
    Ok(bodies)
}

fn read_body(table: &Table) -> Result<Body> {
    table.allow(&[&PARAMETERS.map(|parameter| parameter.key)[..], &["preset", "sidestep", "costs"]].concat())?;
    let preset = table.choice("preset", &PRESETS.map(|preset| preset.name))?;
    let mut body = preset.map_or_else(Body::default, |preset| (PRESETS[preset].body)());
    for Parameter { key, set, .. } in PARAMETERS {
        if let Some(value) = table.get(key)? {
            body = set(body, value);
        }
    }
    body.sidestep = table.get("sidestep")?.unwrap_or(body.sidestep);
    for (name, factor) in read_costs(table)?.unwrap_or_default().iter() {
        body = body.with_cost(name, factor);
    }
    body.check().map(|()| body).map_err(|error| table.blame(error))
}

/// The tables that give these bodies' parameters.
pub(super) fn keys(bodies: &BTreeMap<String, Body>) -> toml::Table {
    let keys = |body: &Body| -> toml::Table {
        PARAMETERS
            .iter()
            .filter_map(|&Parameter { key, get, .. }| Some((key.to_owned(), super::number(get(body)?))))
            .collect()
    };
    bodies.iter().map(|(name, body)| (name.clone(), keys(body).into())).collect()
}
