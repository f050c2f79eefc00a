//! Making agents, ordering them about, and reading them.

use surefoot::{AgentId, Noise, Reaction, Vec2};
use wasm_bindgen::prelude::*;

use super::{World, or_default};
use crate::js::{Read, Result, ToJs, ts};
use crate::values::EveryPose;

impl ts::AgentId {
    pub(super) fn id(&self) -> Result<AgentId> {
        self.read("the agent")
    }
}

#[wasm_bindgen]
impl World {
    /// Adds an idle agent that faces +Z. It stands on the ground within a step of `position`, or else falls.
    #[wasm_bindgen(unchecked_return_type = "T.AgentId")]
    pub fn spawn(&mut self, body: ts::BodyId, position: ts::Point) -> Result<JsValue> {
        Ok(self.0.spawn(body.read("the body")?, position.read("position")?)?.to_js())
    }

    /// Takes an agent out of the world.
    pub fn despawn(&mut self, agent: ts::AgentId) -> Result<()> {
        Ok(self.0.despawn(agent.id()?)?)
    }

    /// Replaces an agent's order. Giving it the one that it has changes nothing.
    pub fn order(&mut self, agent: ts::AgentId, order: ts::Order) -> Result<()> {
        Ok(self.0.order(agent.id()?, order.read::<surefoot::Order>("the order")?)?)
    }

    /// Gives the order `goTo`.
    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, agent: ts::AgentId, goal: ts::Point) -> Result<()> {
        Ok(self.0.go_to(agent.id()?, goal.read("the goal")?)?)
    }

    /// Gives the order `drive`: a wanted velocity in m/s.
    pub fn drive(&mut self, agent: ts::AgentId, x: ts::Number, z: ts::Number) -> Result<()> {
        Ok(self.0.drive(agent.id()?, Vec2::new(x.read("x")?, z.read("z")?))?)
    }

    /// Gives the order `idle`.
    pub fn stop(&mut self, agent: ts::AgentId) -> Result<()> {
        Ok(self.0.stop(agent.id()?)?)
    }

    /// Replaces an agent's reaction, which interrupts its order when it notices someone.
    #[wasm_bindgen(js_name = setReaction)]
    pub fn set_reaction(&mut self, agent: ts::AgentId, reaction: ts::Reaction) -> Result<()> {
        let reaction: Option<Reaction> = reaction.read("the reaction")?;
        Ok(self.0.set_reaction(agent.id()?, reaction.unwrap_or(Reaction::None))?)
    }

    /// In the next step, everyone within `range` on foot gets the event `heard`.
    #[wasm_bindgen(js_name = makeNoise)]
    pub fn make_noise(&mut self, position: ts::Point, range: ts::Number, source: Option<ts::AgentId>) -> Result<()> {
        let mut noise = Noise::new(position.read("position")?, range.read("range")?);
        noise.source = or_default(source, "the source")?;
        Ok(self.0.make_noise(noise)?)
    }

    /// Makes an agent jump to its full height. Returns false if it is not on the ground, or cannot jump.
    pub fn jump(&mut self, agent: ts::AgentId) -> Result<bool> {
        Ok(self.0.jump(agent.id()?)?)
    }

    /// Puts an agent somewhere else, at rest. It keeps its order.
    pub fn warp(&mut self, agent: ts::AgentId, position: ts::Point) -> Result<()> {
        Ok(self.0.warp(agent.id()?, position.read("position")?)?)
    }

    /// Turns an agent at once. In degrees: 0 faces +Z and 90 faces +X.
    #[wasm_bindgen(js_name = setYaw)]
    pub fn set_yaw(&mut self, agent: ts::AgentId, yaw: ts::Number) -> Result<()> {
        Ok(self.0.set_yaw(agent.id()?, yaw.read("yaw")?)?)
    }

    /// Where an agent is and how it moves.
    #[wasm_bindgen(unchecked_return_type = "T.Pose")]
    pub fn pose(&self, agent: ts::AgentId) -> Result<JsValue> {
        Ok(self.0.pose(agent.id()?)?.to_js())
    }

    /// An agent's velocity in its own frame, for a blend tree: +Z is ahead, and +X to its left.
    #[wasm_bindgen(js_name = localVelocity, unchecked_return_type = "T.Vector")]
    pub fn local_velocity(&self, agent: ts::AgentId) -> Result<JsValue> {
        Ok(self.0.pose(agent.id()?)?.local_velocity().to_js())
    }

    /// Every agent's pose, in typed arrays that are yours to keep or to transfer.
    #[wasm_bindgen(unchecked_return_type = "T.Poses")]
    pub fn poses(&self) -> JsValue {
        EveryPose(self.0.poses().collect()).to_js()
    }

    /// How an agent is getting on with its order.
    #[wasm_bindgen(unchecked_return_type = "T.Status")]
    pub fn status(&self, agent: ts::AgentId) -> Result<JsValue> {
        Ok(self.0.status(agent.id()?)?.to_js())
    }

    /// The metres that are left of an agent's way, or `null` while it has none planned. It takes no search.
    #[wasm_bindgen(js_name = remainingDistance, unchecked_return_type = "number | null")]
    pub fn remaining_distance(&self, agent: ts::AgentId) -> Result<JsValue> {
        Ok(self.0.remaining_distance(agent.id()?)?.to_js())
    }

    /// The behaviour that is at work. `null` while the agent only stands, goes to a goal or is driven.
    #[wasm_bindgen(unchecked_return_type = "T.Activity | null")]
    pub fn activity(&self, agent: ts::AgentId) -> Result<JsValue> {
        Ok(self.0.activity(agent.id()?)?.to_js())
    }

    /// The kind of character that an agent is.
    #[wasm_bindgen(js_name = bodyOf, unchecked_return_type = "T.BodyId")]
    pub fn body_of(&self, agent: ts::AgentId) -> Result<JsValue> {
        Ok(self.0.body_of(agent.id()?)?.to_js())
    }

    /// Makes an agent another kind of character, with no bake. It keeps all else.
    #[wasm_bindgen(js_name = changeBody)]
    pub fn change_body(&mut self, agent: ts::AgentId, body: ts::BodyId) -> Result<()> {
        Ok(self.0.change_body(agent.id()?, body.read("the body")?)?)
    }

    /// Adds a velocity to an agent's own, as a blow does. It passes through nothing, and keeps its order. Returns false
    /// while you move it, or while it is on a straight link or inside a solid.
    #[wasm_bindgen(js_name = addImpulse)]
    pub fn add_impulse(&mut self, agent: ts::AgentId, velocity: ts::Point) -> Result<bool> {
        Ok(self.0.add_impulse(agent.id()?, velocity.read("velocity")?)?)
    }

    /// Whether an agent still flies or skids from an impulse.
    #[wasm_bindgen(js_name = isThrown)]
    pub fn is_thrown(&self, agent: ts::AgentId) -> Result<bool> {
        Ok(self.0.is_thrown(agent.id()?)?)
    }

    /// Makes an agent let go of its ladder or its ledge. Returns false if it is on neither.
    #[wasm_bindgen(js_name = letGo)]
    pub fn let_go(&mut self, agent: ts::AgentId) -> Result<bool> {
        Ok(self.0.let_go(agent.id()?)?)
    }

    /// What an agent does next other than walk, and how soon. It takes no search.
    #[wasm_bindgen(unchecked_return_type = "T.Upcoming | null")]
    pub fn upcoming(&self, agent: ts::AgentId) -> Result<JsValue> {
        Ok(self.0.upcoming(agent.id()?)?.to_js())
    }
}
