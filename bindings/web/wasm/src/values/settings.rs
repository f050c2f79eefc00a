//! An agent's own settings.

use std::collections::BTreeMap;

use surefoot as sf;
use surefoot::{Action, AgentId, World};
use wasm_bindgen::JsValue;

use crate::js::{FromJs, Maybe, Point, Result, Vector, choices, choose, input, output, union, variants};

choices! {
    /// Who moves an agent's body.
    Control { World, Host }
}

/// The moves that the host can take over.
const MOVES: [Action; 5] = [Action::Jump, Action::Drop, Action::Climb, Action::Mantle, Action::Vault];

impl FromJs for sf::Takeover {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        let read =
            |item: &JsValue| choose(item, &format!("an item of {name}"), &MOVES.map(|action| (action.name(), action)));
        Ok(Self::of(&Vec::<JsValue>::from_js(value, name)?.iter().map(read).collect::<Result<Vec<_>>>()?))
    }
}

input! {
    /// Another agent, or a marker.
    FacedAgent => sf::Facing;
    tag r#type: "'agent'";
    needs { target: AgentId, }
    makes sf::Facing::Agent(target);
}

input! {
    FacedPoint => sf::Facing;
    tag r#type: "'point'";
    needs { point: Point, }
    makes sf::Facing::Point(point);
}

input! {
    FacedYaw => sf::Facing;
    tag r#type: "'yaw'";
    needs { yaw: f32, }
    makes sf::Facing::Yaw(yaw);
}

union! {
    /// What an agent faces while it moves.
    Facing { "agent": FacedAgent, "point": FacedPoint, "yaw": FacedYaw }
}

variants! {
    CurrentFacing(sf::Facing) {
        sf::Facing::Agent(target) => Agent { target: AgentId = target }
        sf::Facing::Point(point) => Point { point: Vector = point }
        sf::Facing::Yaw(yaw) => Yaw { yaw: f32 = yaw }
    }
}

/// An agent that is known to exist.
pub struct Told<'a>(&'a World, AgentId);

impl<'a> Told<'a> {
    pub fn of(world: &'a World, agent: AgentId) -> sf::Result<Self> {
        world.status(agent).map(|_| Self(world, agent))
    }

    fn get<T>(&self, getter: fn(&'a World, AgentId) -> sf::Result<T>) -> T {
        getter(self.0, self.1).expect("the agent exists")
    }

    fn order(&self) -> &'static str {
        match self.get(World::order_of) {
            sf::Order::GoTo(_) => "goTo",
            sf::Order::Route(_) => "route",
            sf::Order::Drive(_) => "drive",
            sf::Order::Follow(_) => "follow",
            sf::Order::Patrol(_) => "patrol",
            sf::Order::Wander(_) => "wander",
            sf::Order::Approach(_) => "approach",
            _ => "idle",
        }
    }

    fn reaction(&self) -> Option<&'static str> {
        match self.get(World::reaction) {
            sf::Reaction::Watch(_) => Some("watch"),
            sf::Reaction::Chase(_) => Some("chase"),
            sf::Reaction::Flee(_) => Some("flee"),
            _ => None,
        }
    }

    fn takeover(&self) -> Vec<Action> {
        let sf::Takeover { jumps, drops, climbs, mantles, vaults, .. } = self.get(World::takeover);
        MOVES
            .into_iter()
            .zip([jumps, drops, climbs, mantles, vaults])
            .filter_map(|(action, is_on)| is_on.then_some(action))
            .collect()
    }
}

output! {
    /// What an agent has been told.
    Settings(told: Told<'_>) {
        #[tsify(type = "Order['type']")]
        order: &'static str = told.order(),
        #[tsify(type = "Reaction['type'] | null")]
        reaction: Maybe<&'static str> = told.reaction(),
        control: sf::Control = told.get(World::control),
        #[tsify(type = "Takeover[]")]
        takeover: Vec<Action> = told.takeover(),
        /// Its own, with its keys.
        costs: BTreeMap<String, f32> = told.get(World::costs).iter().map(|(name, it)| (name.into(), it)).collect(),
        speed_limit: f32 = told.get(World::speed_limit),
        top_speed: f32 = told.get(World::top_speed),
        turn_rate: Maybe<f32> = told.get(World::turn_rate),
        priority: u8 = told.get(World::priority),
        look_at: Maybe<Vector> = told.get(World::looks_at),
        #[tsify(type = "CurrentFacing | null")]
        facing: Maybe<sf::Facing> = told.get(World::facing),
        solid: bool = told.get(World::is_solid),
        pushable: bool = told.get(World::is_pushable),
        auto_climb: bool = told.get(World::auto_climb),
        crouching: bool = told.get(World::is_crouching),
        paused: bool = told.get(World::is_paused),
    }
}
