//! `[[event]]`.

use glam::Vec3;
use surefoot::{Noise, Order, Reaction};

use super::Fittings;
use super::agents::AgentEntry;
use super::orders::{Aimed, ORDERS, REACTIONS, Roll};
use super::table::{Point, Table, Value};
use crate::error::Result;

/// Something that the scene does at a set time.
#[derive(Debug, Clone)]
pub(crate) struct Cue {
    pub time: f64,
    pub deed: Deed,
}

/// Agents are named by their place in the scene.
#[derive(Debug, Clone)]
pub(crate) enum Deed {
    Order(usize, Aimed<Order>),
    React(usize, Aimed<Reaction>),
    /// With who makes it.
    Noise(Noise, Option<usize>),
    Warp(usize, Vec3),
    Jump(usize),
    /// Adds or removes all the solids of a name.
    Show(String, bool),
}

pub(super) fn read(root: &Table, agents: &[AgentEntry], fittings: &Fittings) -> Result<Vec<Cue>> {
    let deeds = [&["add", "remove", "warp", "jump", "noise"][..], &ORDERS, &REACTIONS].concat();
    let keys = [&["time", "agent"][..], &deeds].concat();
    let agent_names: Vec<&str> = agents.iter().map(|agent| agent.name.as_str()).collect();
    let prop_names: Vec<&str> = fittings.props.iter().map(|prop| prop.0.as_str()).collect();
    let mut cues = Vec::new();
    for table in root.all("event")? {
        table.allow(&keys)?;
        let time = table.within("time", table.require("time")?, 0.0..=f64::INFINITY)?;
        let entry =
            table.one_of(&deeds)?.ok_or_else(|| table.error(format!("an event needs one of {}", deeds.join(", "))))?;
        let agent = || {
            table.choice("agent", &agent_names)?.ok_or_else(|| table.error(format!("\"{}\" needs an agent", entry.key)))
        };
        let deed = match entry.key {
            "add" | "remove" => {
                table.one_of(&["agent", entry.key])?;
                Deed::Show(prop_names[entry.choice("solid", &prop_names)?].to_owned(), entry.key == "add")
            }
            "warp" => Deed::Warp(agent()?, Point::read(entry)?.0),
            "jump" if bool::read(entry)? => Deed::Jump(agent()?),
            "jump" => return Err(entry.must_be("true")),
            "noise" => Deed::Noise(read_noise(&Table::read(entry)?)?, table.choice("agent", &agent_names)?),
            "chase" | "flee" => Deed::React(agent()?, Roll { names: &agent_names, own: agent()? }.reaction(entry)?),
            _ => Deed::Order(agent()?, Roll { names: &agent_names, own: agent()? }.order(entry)?),
        };
        cues.push(Cue { time, deed });
    }
    cues.sort_by(|a, b| a.time.total_cmp(&b.time));
    Ok(cues)
}

fn read_noise(table: &Table) -> Result<Noise> {
    table.allow(&["at", "range"])?;
    let noise = Noise::new(table.require::<Point>("at")?.0, table.require("range")?);
    noise.check().map(|()| noise).map_err(|error| table.blame(error))
}
