//! Agents that the host moves, for one link or for good.

use surefoot::Motion;
use wasm_bindgen::prelude::*;

use super::{World, or_default};
use crate::js::{Read, Result, ToJs, ts};

#[wasm_bindgen]
impl World {
    /// Chooses who moves an agent's body.
    #[wasm_bindgen(js_name = setControl)]
    pub fn set_control(&mut self, agent: ts::AgentId, control: ts::Control) -> Result<()> {
        Ok(self.0.set_control(agent.id()?, control.read("control")?)?)
    }

    /// Chooses the moves for which an agent is `handedOver`, besides custom links.
    #[wasm_bindgen(js_name = setTakeover)]
    pub fn set_takeover(&mut self, agent: ts::AgentId, moves: ts::Takeover) -> Result<()> {
        Ok(self.0.set_takeover(agent.id()?, moves.read("moves")?)?)
    }

    /// Tells where you have moved an agent that is under your control, or was handed over. Call it before each step.
    /// The motion is `"ground"` by default.
    pub fn report(
        &mut self,
        agent: ts::AgentId,
        position: ts::Point,
        velocity: ts::Point,
        motion: Option<ts::Motion>,
    ) -> Result<()> {
        let motion = or_default::<Option<Motion>>(motion, "motion")?.unwrap_or(Motion::Ground);
        Ok(self.0.report(agent.id()?, position.read("position")?, velocity.read("velocity")?, motion)?)
    }

    /// What the last step advises for an agent that is under your control.
    #[wasm_bindgen(unchecked_return_type = "T.Advice")]
    pub fn advice(&self, agent: ts::AgentId) -> Result<JsValue> {
        Ok(self.0.advice(agent.id()?)?.to_js())
    }

    /// The link over which you have yet to take an agent that was handed over.
    #[wasm_bindgen(js_name = hostedLink, unchecked_return_type = "T.Connection | null")]
    pub fn hosted_link(&self, agent: ts::AgentId) -> Result<JsValue> {
        Ok(self.0.hosted_link(agent.id()?)?.map(ToJs::to_js).to_js())
    }

    /// Puts an agent that was handed over at the end of its link, to go on by itself.
    #[wasm_bindgen(js_name = completeLink)]
    pub fn complete_link(&mut self, agent: ts::AgentId) -> Result<()> {
        Ok(self.0.complete_link(agent.id()?)?)
    }
}
