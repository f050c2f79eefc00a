//! Orders and reactions.

use glam::Vec3;
use surefoot::{AgentId, Approach, Chase, Flee, Follow, Order, Patrol, PatrolOrder, Reaction, Sight, Team, Wander};

use super::names::Names;
use super::table::{Entry, Point, Table, Value};
use crate::error::Result;

pub(super) const ORDERS: [&str; 6] = ["go_to", "route", "drive", "follow", "patrol", "wander"];
pub(super) const REACTIONS: [&str; 2] = ["chase", "flee"];
/// It stands beside `go_to`.
pub(super) const STOP_DISTANCE: &str = "stop_distance";
const THROUGH_WALLS: &str = "through_walls";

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
            Reaction::Chase(chase) => chase.target = self.targets.first().map_or(chase.target, |&it| agents[it]),
            Reaction::Flee(flee) => flee.threats = self.targets.iter().map(|&threat| agents[threat]).collect(),
            _ => {}
        }
        reaction
    }
}

/// Reads the orders and reactions of one agent.
#[derive(Clone, Copy)]
pub(super) struct OrderReader<'a> {
    pub names: &'a Names<'a>,
    /// The index of the agent that gets the order.
    pub own: usize,
}

impl OrderReader<'_> {
    /// `entry` has one of the keys in `ORDERS`, and is of the table `owner`.
    pub fn order(self, entry: Entry, owner: &Table) -> Result<Unresolved<Order>> {
        if let Some(stop_distance) = owner.get(STOP_DISTANCE)? {
            let order = Order::from(Approach::new(Point::read(entry)?.0, stop_distance));
            return order.check().map(|()| Unresolved::without_targets(order)).map_err(|error| owner.blame(error));
        }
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
                    &["target", "offset"],
                    [
                        ("stop_distance", stop_distance),
                        ("start_distance", start_distance),
                        ("walk_distance", walk_distance),
                    ],
                )?;
                targets.push(self.other(table.require("target")?)?);
                follow.offset = table.get("offset")?;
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
        let reaction = if entry.key == "chase" { self.chase(&table)? } else { self.flee(&table)? };
        reaction.value.check().map(|()| reaction).map_err(|error| table.blame(error))
    }

    fn chase(self, table: &Table) -> Result<Unresolved<Reaction>> {
        let mut chase = Chase::new(AgentId::default());
        let Chase { sight: Sight { range, field_of_view, .. }, lose_distance, stop_distance, search_time, .. } =
            &mut chase;
        table.fill(
            &["target", "team", THROUGH_WALLS, "leash", "alert_distance", "keep_distance"],
            [
                ("sight", range),
                ("field_of_view", field_of_view),
                ("lose_distance", lose_distance),
                ("stop_distance", stop_distance),
                ("search_time", search_time),
            ],
        )?;
        chase.sight.sees_through_walls = table.get(THROUGH_WALLS)?.unwrap_or(false);
        chase.leash = table.get("leash")?;
        chase.alert_distance = table.get("alert_distance")?;
        chase.keep_distance = table.get("keep_distance")?;
        chase.team = self.team_in_place_of("target", table)?;
        let target = chase.team.is_none().then(|| self.other(table.require("target")?)).transpose()?;
        Ok(Unresolved { value: chase.into(), targets: target.into_iter().collect() })
    }

    fn flee(self, table: &Table) -> Result<Unresolved<Reaction>> {
        let mut flee = Flee::new(AgentId::default());
        let Flee { sight: Sight { range, field_of_view, .. }, safe_distance, calm_time, .. } = &mut flee;
        table.fill(
            &["threat", "team", THROUGH_WALLS],
            [
                ("sight", range),
                ("field_of_view", field_of_view),
                ("safe_distance", safe_distance),
                ("calm_time", calm_time),
            ],
        )?;
        flee.sight.sees_through_walls = table.get(THROUGH_WALLS)?.unwrap_or(false);
        flee.team = self.team_in_place_of("threat", table)?;
        let threat: Option<Entry> = flee.team.is_none().then(|| table.require("threat")).transpose()?;
        let threats = threat.map_or(Vec::new(), |threat| Vec::<Entry>::read(threat).unwrap_or(vec![threat]));
        flee.threats = vec![AgentId::default(); threats.len()];
        let targets = threats.into_iter().map(|threat| self.other(threat)).collect::<Result<_>>()?;
        Ok(Unresolved { value: flee.into(), targets })
    }

    fn team_in_place_of(self, key: &str, table: &Table) -> Result<Option<Team>> {
        let entry = table.one_of(&[key, "team"])?.filter(|entry| entry.key == "team");
        entry.map(|entry| self.names.team(entry)).transpose()
    }

    fn other(self, entry: Entry) -> Result<usize> {
        self.names.other(entry, self.own)
    }
}

/// Refuses a stop distance with nothing to stop short of.
pub(super) fn check_stop_distance(table: &Table) -> Result<()> {
    let stray = table.entry(STOP_DISTANCE).filter(|_| table.entry("go_to").is_none());
    stray.map_or(Ok(()), |entry| Err(entry.error("stop_distance stands beside go_to, or within follow or chase")))
}
