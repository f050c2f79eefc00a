//! An agent's own keys, which both `[[agent]]` and `[[event]]` take.

use surefoot::{AgentId, Body, Costs, Facing, Team, World};

use super::names::Names;
use super::table::{Entry, Point, Table, Value};
use crate::error::Result;

pub(super) const KEYS: [&str; 12] = [
    "solid",
    "pushable",
    "priority",
    "costs",
    "speed_limit",
    "turn_rate",
    "paused",
    "team",
    "face",
    "keys",
    "auto_climb",
    "crouching",
];

/// What a table does not name stays as it is.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Settings {
    is_solid: Option<bool>,
    is_pushable: Option<bool>,
    priority: Option<u8>,
    costs: Option<Costs>,
    keys: Option<Vec<String>>,
    top_speed: Option<f32>,
    turn_rate: Option<f32>,
    is_paused: Option<bool>,
    auto_climb: Option<bool>,
    is_crouching: Option<bool>,
    /// These two are taken away by `false`.
    team: Option<Option<Team>>,
    faced: Option<Option<Faced>>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Faced {
    /// By its index in the scene.
    Target(usize),
    Fixed(Facing),
}

impl Faced {
    fn read(entry: Entry, names: &Names, own: usize) -> Result<Self> {
        if <&str>::read(entry).is_ok() {
            return names.other(entry, own).map(Self::Target);
        }
        let yaw = f32::read(entry).ok().filter(|yaw| yaw.is_finite()).map(Facing::Yaw);
        let facing = yaw.or_else(|| Point::read(entry).ok().map(|point| Facing::Point(point.0)));
        facing.map(Self::Fixed).ok_or_else(|| entry.must_be("an agent's name, a point [x, y, z], a yaw or false"))
    }

    fn resolve(self, targets: &[AgentId]) -> Facing {
        match self {
            Self::Target(index) => Facing::Agent(targets[index]),
            Self::Fixed(facing) => facing,
        }
    }
}

/// What `read` makes of the value of `key`, which may also be `false` for nothing.
fn unless_false<T>(table: &Table, key: &str, read: impl Fn(Entry) -> Result<T>) -> Result<Option<Option<T>>> {
    table.entry(key).map(|entry| bool::read(entry).unwrap_or(true).then(|| read(entry)).transpose()).transpose()
}

impl Settings {
    /// For the agent with the index `own`.
    pub(super) fn read(table: &Table, names: &Names, own: usize) -> Result<Self> {
        let top_speed: Option<f32> = table.get("speed_limit")?;
        if let Some(entry) = table.entry("speed_limit").filter(|_| !top_speed.is_some_and(|speed| speed >= 0.01)) {
            return Err(entry.must_be("at least 0.01, or inf"));
        }
        let turn_rate = table.get("turn_rate")?;
        Body::default().with_turn_rate(turn_rate.unwrap_or(0.0)).check().map_err(|error| table.blame(error))?;
        Ok(Self {
            is_solid: table.get("solid")?,
            is_pushable: table.get("pushable")?,
            priority: table.get("priority")?,
            costs: read_costs(table)?,
            keys: table.get::<Vec<&str>>("keys")?.map(|keys| keys.into_iter().map(str::to_owned).collect()),
            top_speed,
            turn_rate,
            is_paused: table.get("paused")?,
            auto_climb: table.get("auto_climb")?,
            is_crouching: table.get("crouching")?,
            team: unless_false(table, "team", |entry| names.team(entry))?,
            faced: unless_false(table, "face", |entry| Faced::read(entry, names, own))?,
        })
    }

    /// The library holds keys among the costs. A table that names only one of the two leaves the other as it is.
    fn costs_after(&self, old: &Costs) -> Costs {
        let held = old.keys().fold(Costs::new(), Costs::with_key);
        let without_keys = || old.iter().filter(|(name, _)| held.get(name).is_none()).collect();
        match (&self.costs, &self.keys) {
            (None, None) => old.clone(),
            (Some(costs), None) => old.keys().fold(costs.clone(), Costs::with_key),
            (costs, Some(keys)) => {
                keys.iter().fold(costs.clone().unwrap_or_else(without_keys), |all, key| all.with_key(key))
            }
        }
    }

    /// `targets` are the ids of the scene's agents and markers.
    pub fn apply(&self, world: &mut World, agent: AgentId, targets: &[AgentId]) -> surefoot::Result<()> {
        self.team.map_or(Ok(()), |team| world.set_team(agent, team))?;
        self.faced.map_or(Ok(()), |faced| world.face(agent, faced.map(|faced| faced.resolve(targets))))?;
        self.is_solid.map_or(Ok(()), |is_solid| world.set_solid(agent, is_solid))?;
        self.is_pushable.map_or(Ok(()), |is_pushable| world.set_pushable(agent, is_pushable))?;
        self.priority.map_or(Ok(()), |priority| world.set_priority(agent, priority))?;
        world.set_costs(agent, self.costs_after(world.costs(agent)?))?;
        self.top_speed.map_or(Ok(()), |speed| world.set_top_speed(agent, speed))?;
        self.turn_rate.map_or(Ok(()), |rate| world.set_turn_rate(agent, Some(rate)))?;
        self.auto_climb.map_or(Ok(()), |on| world.set_auto_climb(agent, on))?;
        self.is_crouching.map_or(Ok(()), |on| world.set_crouching(agent, on))?;
        self.is_paused.map_or(Ok(()), |is_paused| world.set_paused(agent, is_paused))
    }
}

/// The key `costs` of a body, an agent or an event.
pub(super) fn read_costs(table: &Table) -> Result<Option<Costs>> {
    let Some(factors) = table.get::<Table>("costs")? else { return Ok(None) };
    let costs = factors.entries().map(|entry| Ok((entry.key, f32::read(entry)?))).collect::<Result<Costs>>()?;
    costs.check().map(|()| Some(costs)).map_err(|error| table.blame(error))
}
