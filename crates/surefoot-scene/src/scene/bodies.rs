//! `[body.NAME]`.

use std::collections::BTreeMap;

use surefoot::Body;

use super::table::{Table, Value};
use crate::error::Result;

pub(super) const DEFAULT: &str = "default";

type Setter = fn(Body, f32) -> Body;

const MEASURES: [(&str, Setter); 12] = [
    ("radius", Body::with_radius),
    ("height", Body::with_height),
    ("step_height", Body::with_step_height),
    ("max_slope", Body::with_max_slope),
    ("ledge_margin", Body::with_ledge_margin),
    ("speed", Body::with_speed),
    ("acceleration", Body::with_acceleration),
    ("turn_rate", Body::with_turn_rate),
    ("jump_height", Body::with_jump_height),
    ("air_speed", Body::with_air_speed),
    ("max_drop", Body::with_max_drop),
    ("climb_speed", Body::with_climb_speed),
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
    table.allow(&[&MEASURES.map(|(key, _)| key)[..], &["costs"]].concat())?;
    let mut body = Body::default();
    for (key, set) in MEASURES {
        if let Some(value) = table.get(key)? {
            body = set(body, value);
        }
    }
    for entry in table.get::<Table>("costs")?.iter().flat_map(Table::entries) {
        body = body.with_cost(entry.key, f32::read(entry)?);
    }
    body.check().map(|()| body).map_err(|error| table.blame(error))
}
