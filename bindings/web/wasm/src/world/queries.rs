//! Paths and rays.

use surefoot::{NavMesh, PathOptions, Random};
use wasm_bindgen::prelude::*;

use super::{World, or_default};
use crate::js::{Read, Result, ToJs, ts};
use crate::values::Search;

fn find_path(mesh: &NavMesh, [from, to]: [ts::Point; 2], options: Option<ts::PathOptions>) -> Result<JsValue> {
    let Search { spacing, exact, with } = or_default(options, "the options")?;
    let (mut options, filtered) =
        (PathOptions::default().with_exact(exact), with.map(|costs| mesh.with_costs(&costs)).transpose()?);
    options.spacing = spacing;
    Ok(filtered.as_ref().unwrap_or(mesh).path_with(from.read("from")?, to.read("to")?, &options)?.to_js())
}

#[wasm_bindgen]
impl World {
    /// A way for a body from `from` to `to`, however long.
    #[wasm_bindgen(unchecked_return_type = "T.Path")]
    pub fn path(
        &self,
        body: ts::BodyId,
        from: ts::Point,
        to: ts::Point,
        options: Option<ts::PathOptions>,
    ) -> Result<JsValue> {
        find_path(self.navmesh(&body)?, [from, to], options)
    }

    /// Like `path`, for an agent's body with the agent's own costs and keys.
    #[wasm_bindgen(js_name = pathFor, unchecked_return_type = "T.Path")]
    pub fn path_for(
        &self,
        agent: ts::AgentId,
        from: ts::Point,
        to: ts::Point,
        options: Option<ts::PathOptions>,
    ) -> Result<JsValue> {
        find_path(self.0.navmesh_of(agent.id()?)?, [from, to], options)
    }

    /// Whether that path would be complete. It takes no search.
    #[wasm_bindgen(js_name = isReachable)]
    pub fn is_reachable(&self, body: ts::BodyId, from: ts::Point, to: ts::Point) -> Result<bool> {
        Ok(self.navmesh(&body)?.is_reachable(from.read("from")?, to.read("to")?)?)
    }

    /// Why that path is partial, or `null` if it is not. It takes milliseconds.
    #[wasm_bindgen(unchecked_return_type = "T.Miss | null")]
    pub fn explain(&self, body: ts::BodyId, from: ts::Point, to: ts::Point) -> Result<JsValue> {
        Ok(self.navmesh(&body)?.explain(from.read("from")?, to.read("to")?)?.to_js())
    }

    /// Where a body stands when it is sent to `point`.
    #[wasm_bindgen(js_name = groundAt, unchecked_return_type = "T.Vector | null")]
    pub fn ground_at(&self, body: ts::BodyId, point: ts::Point) -> Result<JsValue> {
        Ok(self.navmesh(&body)?.ground_at(point.read("point")?)?.to_js())
    }

    /// The walkable place that is nearest to `point`, if there is one within `range`, which may be `Infinity`.
    #[wasm_bindgen(js_name = nearestPoint, unchecked_return_type = "T.Vector | null")]
    pub fn nearest_point(&self, body: ts::BodyId, point: ts::Point, range: ts::Number) -> Result<JsValue> {
        Ok(self.navmesh(&body)?.nearest_point(point.read("point")?, range.read("range")?)?.to_js())
    }

    /// A place within `radius` that can be reached from `from`. The same seed gives the same place.
    #[wasm_bindgen(js_name = randomPoint, unchecked_return_type = "T.Vector | null")]
    pub fn random_point(
        &self,
        body: ts::BodyId,
        from: ts::Point,
        radius: ts::Number,
        seed: ts::Number,
    ) -> Result<JsValue> {
        let random = &mut Random::new(seed.read("the seed")?);
        Ok(self.navmesh(&body)?.random_point(from.read("from")?, radius.read("radius")?, random)?.to_js())
    }

    /// The name of the area that the ground at `point` belongs to.
    #[wasm_bindgen(js_name = areaAt, unchecked_return_type = "string | null")]
    pub fn area_at(&self, body: ts::BodyId, point: ts::Point) -> Result<JsValue> {
        Ok(self.navmesh(&body)?.area_at(point.read("point")?)?.to_js())
    }

    /// How far a straight walk gets. `null` if `from` is on no walkable ground.
    #[wasm_bindgen(js_name = groundRay, unchecked_return_type = "T.GroundRay | null")]
    pub fn ground_ray(&self, body: ts::BodyId, from: ts::Point, to: ts::Point) -> Result<JsValue> {
        Ok(self.navmesh(&body)?.ground_ray(from.read("from")?, to.read("to")?)?.to_js())
    }

    /// The placed links, ladders, pads and teleporters that a body cannot use, and why.
    #[wasm_bindgen(unchecked_return_type = "T.Flaw[]")]
    pub fn flaws(&self, body: ts::BodyId) -> Result<JsValue> {
        Ok(self.navmesh(&body)?.flaws().collect::<Vec<_>>().to_js())
    }

    /// The first surface on the line from `from` to `to`.
    #[wasm_bindgen(unchecked_return_type = "T.Hit | null")]
    pub fn raycast(&self, from: ts::Point, to: ts::Point) -> Result<JsValue> {
        Ok(self.0.level().raycast(from.read("from")?, to.read("to")?)?.to_js())
    }

    /// The first surface that a capsule touches as it moves by `travel`.
    #[wasm_bindgen(unchecked_return_type = "T.Hit | null")]
    pub fn sweep(&self, capsule: ts::Capsule, travel: ts::Point) -> Result<JsValue> {
        Ok(self.0.level().sweep(capsule.read("capsule")?, travel.read("travel")?)?.to_js())
    }

    /// Whether `point` is inside a closed solid, or on terrain that is walled off.
    pub fn contains(&self, point: ts::Point) -> Result<bool> {
        Ok(self.0.level().contains(point.read("point")?)?)
    }

    /// Like `randomPoint`, but as many as `count`, for little more than the cost of one.
    #[wasm_bindgen(js_name = randomPoints, unchecked_return_type = "T.Vector[]")]
    pub fn random_points(
        &self,
        body: ts::BodyId,
        from: ts::Point,
        radius: ts::Number,
        count: ts::Number,
        seed: ts::Number,
    ) -> Result<JsValue> {
        let (count, random) = (count.read::<u32>("count")? as usize, &mut Random::new(seed.read("the seed")?));
        Ok(self.navmesh(&body)?.random_points(from.read("from")?, radius.read("radius")?, count, random)?.to_js())
    }

    /// The stretches of ground that are joined on foot, with whether a body gets to each from `start`.
    #[wasm_bindgen(unchecked_return_type = "T.Region[]")]
    pub fn regions(&self, body: ts::BodyId, start: ts::Point) -> Result<JsValue> {
        Ok(self.navmesh(&body)?.regions(start.read("start")?)?.to_js())
    }

    /// Every jump, drop, climb, mantle, placed link and way by a machine that a body can take.
    #[wasm_bindgen(unchecked_return_type = "T.Connection[]")]
    pub fn connections(&self, body: ts::BodyId) -> Result<JsValue> {
        Ok(Vec::from_iter(self.navmesh(&body)?.connections().map(ToJs::to_js)).to_js())
    }

    /// The size of a body's navmesh.
    #[wasm_bindgen(js_name = navMeshSummary, unchecked_return_type = "T.NavMeshSummary")]
    pub fn nav_mesh_summary(&self, body: ts::BodyId) -> Result<JsValue> {
        self.navmesh(&body).map(|mesh| (mesh.summary(), mesh.was_rebaked()).to_js())
    }
}
