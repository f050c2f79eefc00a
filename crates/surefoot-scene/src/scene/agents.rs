//! `[[agent]]` and `[[marker]]`.

use std::collections::BTreeMap;

use glam::Vec3;
use surefoot::{Body, Order, Reaction, Team};

use super::bodies;
use super::names::Names;
use super::orders::{self, ORDERS, OrderReader, REACTIONS, STOP_DISTANCE, Unresolved};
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

/// A point that events move.
#[derive(Debug, Clone)]
pub(crate) struct MarkerEntry {
    pub at: Vec3,
    pub team: Option<Team>,
}

pub(super) fn keys() -> Vec<&'static str> {
    [&["name", "at", "yaw", "body", STOP_DISTANCE][..], &settings::KEYS, &ORDERS, &REACTIONS].concat()
}

pub(super) fn read(root: &Table, names: &Names, bodies: &BTreeMap<String, Body>) -> Result<Vec<AgentEntry>> {
    let body_names: Vec<&str> = bodies.keys().map(String::as_str).collect();
    let mut agents = Vec::new();
    for (own, table) in root.all("agent")?.iter().enumerate() {
        let (reader, body) = (OrderReader { names, own }, table.choice("body", &body_names)?);
        let plain = AgentEntry::idle(names.agents()[own], table.require::<Point>("at")?.0);
        orders::check_stop_distance(table)?;
        agents.push(AgentEntry {
            body: body.map_or(plain.body, |body| body_names[body].to_owned()),
            yaw: table.yaw()?,
            settings: Settings::read(table, names, own)?,
            order: table.one_of(&ORDERS)?.map_or(Ok(plain.order), |entry| reader.order(entry, table))?,
            reaction: table.one_of(&REACTIONS)?.map_or(Ok(plain.reaction), |entry| reader.reaction(entry))?,
            ..plain
        });
    }
    Ok(agents)
}

pub(super) fn read_markers(root: &Table, names: &Names) -> Result<Vec<MarkerEntry>> {
    let marker = |table: &Table| {
        let team = table.entry("team").map(|entry| names.team(entry)).transpose()?;
        Ok(MarkerEntry { at: table.require::<Point>("at")?.0, team })
    };
    root.all("marker")?.iter().map(marker).collect()
}
