//! An agent's own settings.

use wasm_bindgen::prelude::*;

use super::World;
use crate::js::{Read, Result, ToJs, ts};
use crate::values::Told;

#[wasm_bindgen]
impl World {
    /// Keeps an agent under a speed on foot, in m/s; `Infinity` lifts the limit.
    #[wasm_bindgen(js_name = setSpeedLimit)]
    pub fn set_speed_limit(&mut self, agent: ts::AgentId, speed: ts::Number) -> Result<()> {
        Ok(self.0.set_speed_limit(agent.id()?, speed.read("the speed limit")?)?)
    }

    /// Has an agent turn toward a point whenever it stands, until this is called with `null`.
    #[wasm_bindgen(js_name = lookAt)]
    pub fn look_at(&mut self, agent: ts::AgentId, point: ts::MaybePoint) -> Result<()> {
        Ok(self.0.look_at(agent.id()?, point.read("point")?)?)
    }

    /// Sets whether an agent exists for the others, and they for it. It does by default.
    #[wasm_bindgen(js_name = setSolid)]
    pub fn set_solid(&mut self, agent: ts::AgentId, solid: ts::Boolean) -> Result<()> {
        Ok(self.0.set_solid(agent.id()?, solid.read("solid")?)?)
    }

    /// Sets whether others push an agent, and make it step aside. They do by default.
    #[wasm_bindgen(js_name = setPushable)]
    pub fn set_pushable(&mut self, agent: ts::AgentId, pushable: ts::Boolean) -> Result<()> {
        Ok(self.0.set_pushable(agent.id()?, pushable.read("pushable")?)?)
    }

    /// Of two that meet, the one with the lower priority does the dodging. From 0, the default, to 255.
    #[wasm_bindgen(js_name = setPriority)]
    pub fn set_priority(&mut self, agent: ts::AgentId, priority: ts::Number) -> Result<()> {
        Ok(self.0.set_priority(agent.id()?, priority.read("priority")?)?)
    }

    /// Keeps an agent under a speed in all that it does, on links too; `Infinity` is its body's.
    #[wasm_bindgen(js_name = setTopSpeed)]
    pub fn set_top_speed(&mut self, agent: ts::AgentId, speed: ts::Number) -> Result<()> {
        Ok(self.0.set_top_speed(agent.id()?, speed.read("speed")?)?)
    }

    /// Sets how fast an agent's facing turns, in degrees a second; `null` is its body's rate.
    #[wasm_bindgen(js_name = setTurnRate)]
    pub fn set_turn_rate(&mut self, agent: ts::AgentId, rate: ts::MaybeNumber) -> Result<()> {
        Ok(self.0.set_turn_rate(agent.id()?, rate.read("rate")?)?)
    }

    /// Lets a driven agent climb the ladders and mantle the ledges that it is driven at. Off by default.
    #[wasm_bindgen(js_name = setAutoClimb)]
    pub fn set_auto_climb(&mut self, agent: ts::AgentId, on: ts::Boolean) -> Result<()> {
        Ok(self.0.set_auto_climb(agent.id()?, on.read("on")?)?)
    }

    /// Keeps an agent crouched wherever it walks, if its body can.
    #[wasm_bindgen(js_name = setCrouching)]
    pub fn set_crouching(&mut self, agent: ts::AgentId, on: ts::Boolean) -> Result<()> {
        Ok(self.0.set_crouching(agent.id()?, on.read("on")?)?)
    }

    /// A paused agent finishes a link that it is on, brakes and stands. Later it goes on with its order.
    #[wasm_bindgen(js_name = setPaused)]
    pub fn set_paused(&mut self, agent: ts::AgentId, paused: ts::Boolean) -> Result<()> {
        Ok(self.0.set_paused(agent.id()?, paused.read("paused")?)?)
    }

    /// Has an agent face something while it moves too, until this is called with `null`.
    pub fn face(&mut self, agent: ts::AgentId, facing: ts::MaybeFacing) -> Result<()> {
        Ok(self.0.face(agent.id()?, facing.read("facing")?)?)
    }

    /// Gives an agent costs and keys of its own, in place of those that it had.
    #[wasm_bindgen(js_name = setCosts)]
    pub fn set_costs(&mut self, agent: ts::AgentId, costs: ts::OwnCosts) -> Result<()> {
        Ok(self.0.set_costs(agent.id()?, costs.read("costs")?)?)
    }

    /// What an agent has been told.
    #[wasm_bindgen(unchecked_return_type = "T.Settings")]
    pub fn settings(&self, agent: ts::AgentId) -> Result<JsValue> {
        Ok(Told::of(&self.0, agent.id()?)?.to_js())
    }
}
