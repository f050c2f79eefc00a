//! The names by which one table of a scene refers to another.

use std::collections::BTreeSet;

use surefoot::Team;

use super::table::{Entry, Table};
use crate::error::Result;

pub(super) struct Names<'a> {
    /// Of the agents, and then of the markers. A target is known by its place in this list until it has an id.
    targets: Vec<&'a str>,
    agent_count: usize,
    /// Those that anyone is in at any time. A team's number is its place in this list.
    teams: Vec<&'a str>,
}

impl<'a> Names<'a> {
    /// `agent_keys` are those that an agent may have. A misspelt one must not pass for a missing name.
    pub fn read(root: &Table<'a>, agent_keys: &[&str]) -> Result<Self> {
        let (agents, markers) = (root.all("agent")?, root.all("marker")?);
        agents.iter().try_for_each(|table| table.allow(agent_keys))?;
        markers.iter().try_for_each(|table| table.allow(&["name", "at", "team"]))?;
        let (mut targets, mut taken) = (Vec::new(), BTreeSet::new());
        for table in agents.iter().chain(&markers) {
            let name: &str = table.require("name")?;
            if !taken.insert(name) {
                let what = if targets.len() < agents.len() { "agents" } else { "agents or markers" };
                return Err(table.error(format!("two {what} are named \"{name}\"")));
            }
            targets.push(name);
        }
        let members = agents.iter().chain(&markers).copied().chain(root.all("event")?);
        let teams: BTreeSet<&str> = members.filter_map(|table| table.get("team").ok().flatten()).collect();
        Ok(Self { targets, agent_count: agents.len(), teams: teams.into_iter().collect() })
    }

    pub fn agents(&self) -> &[&'a str] {
        &self.targets[..self.agent_count]
    }

    pub fn markers(&self) -> &[&'a str] {
        &self.targets[self.agent_count..]
    }

    /// The agent or marker that `entry` names, which must not be the agent `own`.
    pub fn other(&self, entry: Entry, own: usize) -> Result<usize> {
        let target = entry.choice("agent", &self.targets)?;
        if target == own { Err(entry.must_be("another agent")) } else { Ok(target) }
    }

    pub fn team(&self, entry: Entry) -> Result<Team> {
        entry.choice("team", &self.teams).map(|number| Team(number as u32))
    }
}
