//! Orders and reactions.

use glam::Vec3;
use surefoot::{AgentId, Chase, Flee, Follow, Order, Patrol, PatrolOrder, Reaction, Sight, Wander};

use super::table::{Entry, Table, Value};
use crate::error::Result;

pub(super) const ORDERS: [&str; 6] = ["go_to", "route", "drive", "follow", "patrol", "wander"];
pub(super) const REACTIONS: [&str; 2] = ["chase", "flee"];

/// An order or a reaction. Its targets have no ids yet, and are named by their index in the scene.
#[derive(Debug, Clone)]
pub(crate) struct Unresolved<T> {
    value: T,
    targets: Vec<usize>,
}

impl<T> Unresolved<T> {
    pub fn without_targets(value: T) -> Self {
        Self { value, targets: Vec::new() }
    }
}

impl Unresolved<Order> {
    pub fn resolve(&self, agents: &[AgentId]) -> Order {
        let mut order = self.value.clone();
        if let Order::Follow(follow) = &mut order {
            follow.target = agents[self.targets[0]];
        }
        order
    }
}

impl Unresolved<Reaction> {
    pub fn resolve(&self, agents: &[AgentId]) -> Reaction {
        let mut reaction = self.value.clone();
        match &mut reaction {
            Reaction::Chase(chase) => chase.target = agents[self.targets[0]],
            Reaction::Flee(flee) => flee.threats = self.targets.iter().map(|&threat| agents[threat]).collect(),
            _ => {}
        }
        reaction
    }
}

/// Reads the orders and reactions of one agent.
#[derive(Clone, Copy)]
pub(super) struct OrderReader<'a> {
    /// Of all agents.
    pub names: &'a [&'a str],
    /// The index of the agent that gets the order.
    pub own: usize,
}

impl OrderReader<'_> {
    /// `entry` has one of the keys in `ORDERS`.
    pub fn order(self, entry: Entry) -> Result<Unresolved<Order>> {
        let plain = match entry.key {
            "go_to" => Order::GoTo(Value::read(entry)?),
            "route" => Order::Route(Value::read(entry)?),
            "drive" => Order::Drive(Value::read(entry)?),
            _ => return self.behavior(entry.key, &Table::read(entry)?),
        };
        plain.check().map(|()| Unresolved::without_targets(plain)).map_err(|error| entry.error(error))
    }

    fn behavior(self, key: &str, table: &Table) -> Result<Unresolved<Order>> {
        let mut targets = Vec::new();
        let order: Order = match key {
            "follow" => {
                let mut follow = Follow::new(AgentId::default());
                let Follow { stop_distance, start_distance, walk_distance, .. } = &mut follow;
                table.fill(
                    &["target"],
                    [
                        ("stop_distance", stop_distance),
                        ("start_distance", start_distance),
                        ("walk_distance", walk_distance),
                    ],
                )?;
                targets.push(self.other(table.require("target")?)?);
                follow.into()
            }
            "patrol" => {
                let mut patrol = Patrol::new([]);
                table.fill(&["points", "order"], [("wait", &mut patrol.wait), ("pace", &mut patrol.pace)])?;
                patrol.points = table.require::<Vec<Vec3>>("points")?;
                let is_random = table.choice("order", &["loop", "random"])? == Some(1);
                patrol.with_order(if is_random { PatrolOrder::Random } else { PatrolOrder::Loop }).into()
            }
            _ => {
                let mut wander = Wander::new(0.0);
                table.fill(&["radius"], [("wait", &mut wander.wait), ("pace", &mut wander.pace)])?;
                wander.radius = table.require("radius")?;
                wander.into()
            }
        };
        order.check().map(|()| Unresolved { value: order, targets }).map_err(|error| table.blame(error))
    }

    /// `entry` has one of the keys in `REACTIONS`.
    pub fn reaction(self, entry: Entry) -> Result<Unresolved<Reaction>> {
        let table = Table::read(entry)?;
        let reaction = if entry.key == "chase" {
            let mut chase = Chase::new(AgentId::default());
            let Chase { sight: Sight { range, field_of_view, .. }, lose_distance, stop_distance, search_time, .. } =
                &mut chase;
            table.fill(
                &["target"],
                [
                    ("sight", range),
                    ("field_of_view", field_of_view),
                    ("lose_distance", lose_distance),
                    ("stop_distance", stop_distance),
                    ("search_time", search_time),
                ],
            )?;
            Unresolved { value: Reaction::from(chase), targets: vec![self.other(table.require("target")?)?] }
        } else {
            let mut flee = Flee::new(AgentId::default());
            let Flee { sight: Sight { range, field_of_view, .. }, safe_distance, calm_time, .. } = &mut flee;
            table.fill(
                &["threat"],
                [
                    ("sight", range),
                    ("field_of_view", field_of_view),
                    ("safe_distance", safe_distance),
                    ("calm_time", calm_time),
                ],
            )?;
            let threat: Entry = table.require("threat")?;
            let threats = Vec::<Entry>::read(threat).unwrap_or(vec![threat]);
            flee.threats = vec![AgentId::default(); threats.len()];
            let targets = threats.into_iter().map(|threat| self.other(threat)).collect::<Result<_>>()?;
            Unresolved { value: flee.into(), targets }
        };
        reaction.value.check().map(|()| reaction).map_err(|error| table.blame(error))
    }

    fn other(self, entry: Entry) -> Result<usize> {
        Some(entry.choice("agent", self.names)?)
            .filter(|&other| other != self.own)
            .ok_or_else(|| entry.must_be("another agent"))
    }
}
