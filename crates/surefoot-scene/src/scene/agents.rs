//! `[[agent]]`.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use surefoot::{Body, Order, Reaction};

use super::bodies;
use super::orders::{ORDERS, OrderReader, REACTIONS, Unresolved};
use super::settings::{self, Settings};
use super::table::{Point, Table};
use crate::error::Result;

#[derive(Debug, Clone)]
pub(crate) struct AgentEntry {
    pub name: String,
    pub body: String,
    pub at: Vec3,
    pub yaw: f32,
    pub settings: Settings,
    pub order: Unresolved<Order>,
    pub reaction: Unresolved<Reaction>,
}

impl AgentEntry {
    pub(super) fn idle(name: &str, at: Vec3) -> Self {
        Self {
            name: name.to_owned(),
            body: bodies::DEFAULT.to_owned(),
            at,
            yaw: 0.0,
            settings: Settings::default(),
            order: Unresolved::without_targets(Order::Idle),
            reaction: Unresolved::without_targets(Reaction::None),
        }
    }
}

pub(super) fn read<'a>(root: &Table<'a>, bodies: &BTreeMap<String, Body>) -> Result<Vec<AgentEntry>> {
    let keys = [&["name", "at", "yaw", "body"][..], &settings::KEYS, &ORDERS, &REACTIONS].concat();
    let body_names: Vec<&str> = bodies.keys().map(String::as_str).collect();
    let mut names = BTreeSet::new();
    let mut agents = Vec::new();
    let tables = root.all("agent")?;
    let name_of = |table: &Table<'a>| table.allow(&keys).and_then(|()| table.require::<&str>("name"));
    let all_names = tables.iter().map(name_of).collect::<Result<Vec<_>>>()?;
    for (own, table) in tables.iter().enumerate() {
        let (name, reader) = (all_names[own], OrderReader { names: &all_names, own });
        if !names.insert(name) {
            return Err(table.error(format!("two agents are named \"{name}\"")));
        }
        let body = table.choice("body", &body_names)?;
        let plain = AgentEntry::idle(name, table.require::<Point>("at")?.0);
        agents.push(AgentEntry {
            body: body.map_or(plain.body, |body| body_names[body].to_owned()),
            yaw: table.yaw()?,
            settings: Settings::read(table)?,
            order: table.one_of(&ORDERS)?.map_or(Ok(plain.order), |entry| reader.order(entry))?,
            reaction: table.one_of(&REACTIONS)?.map_or(Ok(plain.reaction), |entry| reader.reaction(entry))?,
            ..plain
        });
    }
    Ok(agents)
}
