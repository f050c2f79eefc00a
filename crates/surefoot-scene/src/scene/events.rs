//! `[[event]]`.

use glam::Vec3;
use surefoot::{MAX_IMPULSE, Noise, Order, Reaction};

use super::LevelInfo;
use super::names::Names;
use super::orders::{self, ORDERS, OrderReader, REACTIONS, STOP_DISTANCE, Unresolved};
use super::settings::{self, Settings};
use super::table::{Entry, Point, Table, Value};
use crate::error::Result;

/// Something that the scene does at a set time.
#[derive(Debug, Clone)]
pub(crate) struct TimedEvent {
    pub time: f64,
    pub command: Command,
}

/// Agents and markers are named by their index in the scene.
#[derive(Debug, Clone)]
pub(crate) enum Command {
    Order(usize, Unresolved<Order>),
    React(usize, Unresolved<Reaction>),
    /// With who makes it.
    Noise(Noise, Option<usize>),
    Warp(usize, Vec3),
    MoveMarker(usize, Vec3),
    /// Tells the first where the second is.
    Alert(usize, usize, Vec3),
    Jump(usize),
    LetGo(usize),
    Impulse(usize, Vec3),
    Set(usize, Settings),
    /// With the name of its new body.
    ChangeBody(usize, String),
    /// Adds or removes all the solids of a name.
    Show(String, bool),
}

pub(super) fn read(
    root: &Table,
    names: &Names,
    body_names: &[&str],
    level_info: &LevelInfo,
) -> Result<Vec<TimedEvent>> {
    let commands =
        [&["add", "remove", "warp", "jump", "let_go", "impulse", "noise", "alert", "body"][..], &ORDERS, &REACTIONS]
            .concat();
    let keys = [&["time", "agent", "marker", STOP_DISTANCE][..], &commands, &settings::KEYS].concat();
    let agent_names = names.agents();
    let solid_names: Vec<&str> = level_info.named_solids.iter().map(|solid| solid.name.as_str()).collect();
    let mut events = Vec::new();
    for table in root.all("event")? {
        table.allow(&keys)?;
        let time = table.within("time", table.require("time")?, 0.0..=f64::INFINITY)?;
        orders::check_stop_distance(&table)?;
        if let Some(marker) = table.choice("marker", names.markers())? {
            table.allow(&["time", "marker", "warp"])?;
            let command = Command::MoveMarker(agent_names.len() + marker, table.require::<Point>("warp")?.0);
            events.push(TimedEvent { time, command });
            continue;
        }
        let agent_for = |key: &str| {
            table.choice("agent", agent_names)?.ok_or_else(|| table.error(format!("\"{key}\" needs an agent")))
        };
        let setting = settings::KEYS.into_iter().find(|key| table.entry(key).is_some());
        if let Some(key) = setting {
            let agent = agent_for(key)?;
            events.push(TimedEvent { time, command: Command::Set(agent, Settings::read(&table, names, agent)?) });
        }
        let entry = match (table.one_of(&commands)?, setting) {
            (Some(entry), _) => entry,
            (None, Some(_)) => continue,
            (None, None) => return Err(table.error(format!("an event needs one of {}", keys[4..].join(", ")))),
        };
        let agent = || agent_for(entry.key);
        let command = match entry.key {
            "add" | "remove" => {
                table.one_of(&["agent", entry.key])?;
                Command::Show(solid_names[entry.choice("solid", &solid_names)?].to_owned(), entry.key == "add")
            }
            "warp" => Command::Warp(agent()?, Point::read(entry)?.0),
            "jump" if bool::read(entry)? => Command::Jump(agent()?),
            "let_go" if bool::read(entry)? => Command::LetGo(agent()?),
            "impulse" => Command::Impulse(agent()?, read_impulse(entry)?),
            "jump" | "let_go" => return Err(entry.must_be("true")),
            "body" => Command::ChangeBody(agent()?, body_names[entry.choice("body", body_names)?].to_owned()),
            "noise" => Command::Noise(read_noise(&Table::read(entry)?)?, table.choice("agent", agent_names)?),
            "alert" => {
                let alert = Table::read(entry)?;
                alert.allow(&["target", "at"])?;
                Command::Alert(
                    agent()?,
                    names.other(alert.require("target")?, agent()?)?,
                    alert.require::<Point>("at")?.0,
                )
            }
            "chase" | "flee" => Command::React(agent()?, OrderReader { names, own: agent()? }.reaction(entry)?),
            _ => Command::Order(agent()?, OrderReader { names, own: agent()? }.order(entry, &table)?),
        };
        events.push(TimedEvent { time, command });
    }
    events.sort_by(|a, b| a.time.total_cmp(&b.time));
    Ok(events)
}

fn read_impulse(entry: Entry) -> Result<Vec3> {
    let impulse = Vec3::read(entry)?;
    if impulse.length() <= MAX_IMPULSE {
        Ok(impulse)
    } else {
        Err(entry.must_be(&format!("at most {MAX_IMPULSE} m/s")))
    }
}

fn read_noise(table: &Table) -> Result<Noise> {
    table.allow(&["at", "range"])?;
    let noise = Noise::new(table.require::<Point>("at")?.0, table.require("range")?);
    noise.check().map(|()| noise).map_err(|error| table.blame(error))
}
