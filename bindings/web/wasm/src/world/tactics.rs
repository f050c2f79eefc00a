//! Senses, markers, teams and places.

use wasm_bindgen::prelude::*;

use super::World;
use crate::js::{Read, Result, ToJs, ts};

#[wasm_bindgen]
impl World {
    /// Whether `watcher` sees `target` now.
    #[wasm_bindgen(js_name = canSee)]
    pub fn can_see(&self, watcher: ts::AgentId, target: ts::AgentId, sight: ts::Sight) -> Result<bool> {
        Ok(self.0.can_see(watcher.id()?, target.id()?, sight.read("sight")?)?)
    }

    /// What `watcher` remembers of a target of its reaction.
    #[wasm_bindgen(js_name = lastSeen, unchecked_return_type = "T.Sighting | null")]
    pub fn last_seen(&self, watcher: ts::AgentId, target: ts::AgentId) -> Result<JsValue> {
        Ok(self.0.last_seen(watcher.id()?, target.id()?)?.to_js())
    }

    /// Whom an agent chases or searches for.
    #[wasm_bindgen(js_name = targetOf, unchecked_return_type = "T.AgentId | null")]
    pub fn target_of(&self, agent: ts::AgentId) -> Result<JsValue> {
        Ok(self.0.target_of(agent.id()?)?.to_js())
    }

    /// That target, while it is near enough to attack.
    #[wasm_bindgen(js_name = targetInRange, unchecked_return_type = "T.AgentId | null")]
    pub fn target_in_range(&self, agent: ts::AgentId) -> Result<JsValue> {
        Ok(self.0.target_in_range(agent.id()?)?.to_js())
    }

    /// Tells an agent where a target of its reaction was seen. A chaser goes there, and a runaway flees.
    pub fn alert(&mut self, agent: ts::AgentId, target: ts::AgentId, position: ts::Point) -> Result<()> {
        Ok(self.0.alert(agent.id()?, target.id()?, position.read("position")?)?)
    }

    /// Adds a point that you move, such as a cursor or a lure. Its id stands wherever a target's does.
    #[wasm_bindgen(js_name = addMarker, unchecked_return_type = "T.AgentId")]
    pub fn add_marker(&mut self, position: ts::Point) -> Result<JsValue> {
        Ok(self.0.add_marker(position.read("position")?)?.to_js())
    }

    /// Moves a marker.
    #[wasm_bindgen(js_name = moveMarker)]
    pub fn move_marker(&mut self, marker: ts::AgentId, position: ts::Point) -> Result<()> {
        Ok(self.0.move_marker(marker.id()?, position.read("position")?)?)
    }

    /// Takes a marker out of the world.
    #[wasm_bindgen(js_name = removeMarker)]
    pub fn remove_marker(&mut self, marker: ts::AgentId) -> Result<()> {
        Ok(self.0.remove_marker(marker.id()?)?)
    }

    /// Where a marker is, or the feet of an agent.
    #[wasm_bindgen(js_name = positionOf, unchecked_return_type = "T.Vector")]
    pub fn position_of(&self, target: ts::AgentId) -> Result<JsValue> {
        Ok(self.0.position_of(target.id()?)?.to_js())
    }

    /// Puts an agent or a marker in a team, or with `null` in none.
    #[wasm_bindgen(js_name = setTeam)]
    pub fn set_team(&mut self, member: ts::AgentId, team: ts::MaybeNumber) -> Result<()> {
        Ok(self.0.set_team(member.id()?, team.read("team")?)?)
    }

    /// The team of an agent or a marker.
    #[wasm_bindgen(unchecked_return_type = "T.Team | null")]
    pub fn team(&self, member: ts::AgentId) -> Result<JsValue> {
        Ok(self.0.team(member.id()?)?.map(|team| team.0).to_js())
    }

    /// How far an agent would have to walk to `point`, or `null` if there is no way within `limit`.
    #[wasm_bindgen(js_name = walkingDistance, unchecked_return_type = "number | null")]
    pub fn walking_distance(&self, agent: ts::AgentId, point: ts::Point, limit: ts::Number) -> Result<JsValue> {
        Ok(self.0.walking_distance(agent.id()?, point.read("point")?, limit.read("limit")?)?.to_js())
    }

    /// The places that suit an agent best, the best first.
    #[wasm_bindgen(unchecked_return_type = "T.Place[]")]
    pub fn places(&self, agent: ts::AgentId, query: ts::PlaceQuery) -> Result<JsValue> {
        Ok(self.0.places(agent.id()?, &query.read("the query")?)?.to_js())
    }
}
