//! `[[agent]]`.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use surefoot::{Body, Order};

use super::bodies;
use super::table::{Entry, Point, Table, Value};
use crate::error::Result;

pub(super) const ORDERS: [&str; 3] = ["go_to", "route", "drive"];

#[derive(Debug, Clone)]
pub(crate) struct AgentEntry {
    pub name: String,
    pub body: String,
    pub at: Vec3,
    pub yaw: f32,
    pub is_solid: bool,
    pub is_pushable: bool,
    pub priority: u8,
    pub order: Order,
}

pub(super) fn read(root: &Table, bodies: &BTreeMap<String, Body>) -> Result<Vec<AgentEntry>> {
    let keys = [&["name", "at", "yaw", "body", "solid", "pushable", "priority"][..], &ORDERS].concat();
    let body_names: Vec<&str> = bodies.keys().map(String::as_str).collect();
    let mut names = BTreeSet::new();
    let mut agents = Vec::new();
    for table in root.all("agent")? {
        table.allow(&keys)?;
        let name: &str = table.require("name")?;
        if !names.insert(name) {
            return Err(table.error(format!("two agents are named \"{name}\"")));
        }
        agents.push(AgentEntry {
            name: name.to_owned(),
            body: table.choice("body", &body_names)?.map_or(bodies::DEFAULT, |body| body_names[body]).to_owned(),
            at: table.require::<Point>("at")?.0,
            yaw: table.yaw()?,
            is_solid: table.get("solid")?.unwrap_or(true),
            is_pushable: table.get("pushable")?.unwrap_or(true),
            priority: table.get("priority")?.unwrap_or(0),
            order: table.one_of(&ORDERS)?.map_or(Ok(Order::Idle), read_order)?,
        });
    }
    Ok(agents)
}

/// `entry` has one of the keys in `ORDERS`.
pub(super) fn read_order(entry: Entry) -> Result<Order> {
    let order = match entry.key {
        "go_to" => Order::GoTo(Value::read(entry)?),
        "route" => Order::Route(Value::read(entry)?),
        _ => Order::Drive(Value::read(entry)?),
    };
    order.check().map(|()| order).map_err(|error| entry.error(error))
}
