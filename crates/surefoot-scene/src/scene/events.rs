//! `[[event]]`.

use glam::Vec3;
use surefoot::{Noise, Order, Reaction};

use super::LevelInfo;
use super::agents::AgentEntry;
use super::orders::{ORDERS, OrderReader, REACTIONS, Unresolved};
use super::settings::{self, Settings};
use super::table::{Point, Table, Value};
use crate::error::Result;

/// Something that the scene does at a set time.
#[derive(Debug, Clone)]
pub(crate) struct TimedEvent {
    pub time: f64,
    pub command: Command,
}

/// Agents are named by their index in the scene.
#[derive(Debug, Clone)]
pub(crate) enum Command {
    Order(usize, Unresolved<Order>),
    React(usize, Unresolved<Reaction>),
    /// With who makes it.
    Noise(Noise, Option<usize>),
    Warp(usize, Vec3),
    Jump(usize),
    Set(usize, Settings),
    /// With the name of its new body.
    ChangeBody(usize, String),
    /// Adds or removes all the solids of a name.
    Show(String, bool),
}

pub(super) fn read(
    root: &Table,
    agents: &[AgentEntry],
    body_names: &[&str],
    level_info: &LevelInfo,
) -> Result<Vec<TimedEvent>> {
    let commands = [&["add", "remove", "warp", "jump", "noise", "body"][..], &ORDERS, &REACTIONS].concat();
    let keys = [&["time", "agent"][..], &commands, &settings::KEYS].concat();
    let agent_names: Vec<&str> = agents.iter().map(|agent| agent.name.as_str()).collect();
    let solid_names: Vec<&str> = level_info.named_solids.iter().map(|solid| solid.name.as_str()).collect();
    let mut events = Vec::new();
    for table in root.all("event")? {
        table.allow(&keys)?;
        let time = table.within("time", table.require("time")?, 0.0..=f64::INFINITY)?;
        let agent_for = |key: &str| {
            table.choice("agent", &agent_names)?.ok_or_else(|| table.error(format!("\"{key}\" needs an agent")))
        };
        let setting = settings::KEYS.into_iter().find(|key| table.entry(key).is_some());
        if let Some(key) = setting {
            events.push(TimedEvent { time, command: Command::Set(agent_for(key)?, Settings::read(&table)?) });
        }
        let entry = match (table.one_of(&commands)?, setting) {
            (Some(entry), _) => entry,
            (None, Some(_)) => continue,
            (None, None) => return Err(table.error(format!("an event needs one of {}", keys[2..].join(", ")))),
        };
        let agent = || agent_for(entry.key);
        let command = match entry.key {
            "add" | "remove" => {
                table.one_of(&["agent", entry.key])?;
                Command::Show(solid_names[entry.choice("solid", &solid_names)?].to_owned(), entry.key == "add")
            }
            "warp" => Command::Warp(agent()?, Point::read(entry)?.0),
            "jump" if bool::read(entry)? => Command::Jump(agent()?),
            "jump" => return Err(entry.must_be("true")),
            "body" => Command::ChangeBody(agent()?, body_names[entry.choice("body", body_names)?].to_owned()),
            "noise" => Command::Noise(read_noise(&Table::read(entry)?)?, table.choice("agent", &agent_names)?),
            "chase" | "flee" => {
                Command::React(agent()?, OrderReader { names: &agent_names, own: agent()? }.reaction(entry)?)
            }
            _ => Command::Order(agent()?, OrderReader { names: &agent_names, own: agent()? }.order(entry)?),
        };
        events.push(TimedEvent { time, command });
    }
    events.sort_by(|a, b| a.time.total_cmp(&b.time));
    Ok(events)
}

fn read_noise(table: &Table) -> Result<Noise> {
    table.allow(&["at", "range"])?;
    let noise = Noise::new(table.require::<Point>("at")?.0, table.require("range")?);
    noise.check().map(|()| noise).map_err(|error| table.blame(error))
}
