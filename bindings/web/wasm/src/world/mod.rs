//! The classes.

mod agents;
mod chunks;
mod drawing;
mod hosting;
mod level;
mod machines;
mod mover;
mod queries;
mod settings;
mod tactics;

pub use chunks::{ChunkLoader, make_chunk_index};
pub use mover::Mover;
use surefoot::{Body, ChunkIndex, Level, NavMesh};
use wasm_bindgen::prelude::*;

use crate::js::{FromJs, Read, Result, ToJs, ts};

/// A level with characters in it. The same calls give the same bits here as in Rust.
#[wasm_bindgen]
pub struct World(surefoot::World, Option<ChunkIndex>);

/// An argument that may be left out.
fn or_default<T: FromJs + Default>(value: Option<impl AsRef<JsValue>>, name: &str) -> Result<T> {
    value.map_or_else(|| Ok(T::default()), |value| value.as_ref().read(name))
}

#[wasm_bindgen]
impl World {
    /// An empty world. Build its level, and then add the bodies. With an index of chunks, it is streamed.
    #[wasm_bindgen(constructor)]
    pub fn new(index: Option<ts::Bytes>) -> Result<Self> {
        let index = index.map(|index| index.read_bytes("the index")).transpose()?;
        let index = index.as_deref().map(ChunkIndex::from_bytes).transpose()?;
        Ok(Self(surefoot::World::new(index.as_ref().map_or_else(Level::new, Level::streamed)), index))
    }

    /// Moves everyone on by `seconds`.
    pub fn step(&mut self, seconds: ts::Number) -> Result<()> {
        Ok(self.0.step(seconds.read("the time step")?)?)
    }

    /// The seconds that have been stepped.
    #[wasm_bindgen(getter)]
    pub fn time(&self) -> f64 {
        self.0.time()
    }

    /// What happened in the last step. Each agent's events are in the order in which they happened.
    #[wasm_bindgen(unchecked_return_type = "T.AgentEvent[]")]
    pub fn events(&self) -> Vec<JsValue> {
        self.0.events().iter().map(ToJs::to_js).filter(|event| !event.is_null()).collect()
    }

    /// Sets how much searching and rebuilding a step may do.
    #[wasm_bindgen(js_name = setBudget)]
    pub fn set_budget(&mut self, budget: ts::Budget) -> Result<()> {
        budget.read("the budget").map(|budget| self.0.set_budget(budget))
    }

    /// How much searching and rebuilding a step may do.
    #[wasm_bindgen(getter, unchecked_return_type = "T.CurrentLimits")]
    pub fn budget(&self) -> JsValue {
        self.0.budget().to_js()
    }

    /// The seed that was last set.
    #[wasm_bindgen(getter)]
    pub fn seed(&self) -> f64 {
        self.0.seed() as f64
    }

    /// Seeds the choices of the patrols and wanderers that are ordered from now on.
    #[wasm_bindgen(js_name = setSeed)]
    pub fn set_seed(&mut self, seed: ts::Number) -> Result<()> {
        seed.read("the seed").map(|seed| self.0.set_seed(seed))
    }

    /// Bakes a navmesh for a kind of character: by default, a running human. Any number of agents can share it.
    #[wasm_bindgen(js_name = addBody, unchecked_return_type = "T.BodyId")]
    pub fn add_body(&mut self, options: Option<ts::Body>) -> Result<JsValue> {
        Ok(self.0.add_body(or_default(options, "the body")?)?.to_js())
    }

    /// Like `addBody`, with the navmesh from `saveNavMesh`. Throws if that was for another level or body.
    #[wasm_bindgen(js_name = addBakedBody, unchecked_return_type = "T.BodyId")]
    pub fn add_baked_body(&mut self, navmesh: ts::Bytes, options: Option<ts::Body>) -> Result<JsValue> {
        let body: Body = or_default(options, "the body")?;
        let mesh = NavMesh::from_bytes(&navmesh.read_bytes("the navmesh")?, self.0.level(), &body)?;
        Ok(self.0.add_navmesh(mesh).to_js())
    }

    /// A body's navmesh, for `addBakedBody`.
    #[wasm_bindgen(js_name = saveNavMesh)]
    pub fn save_navmesh(&self, body: ts::BodyId) -> Result<Vec<u8>> {
        Ok(self.navmesh(&body)?.to_bytes())
    }

    /// All of a body's measures.
    #[wasm_bindgen(unchecked_return_type = "T.Body")]
    pub fn body(&self, body: ts::BodyId) -> Result<JsValue> {
        Ok(self.0.body(body.read("the body")?)?.to_js())
    }

    /// Gives a body other measures, with a bake if they need one. Those that are left out go back to their defaults.
    #[wasm_bindgen(js_name = setBody)]
    pub fn set_body(&mut self, body: ts::BodyId, options: ts::Body) -> Result<()> {
        Ok(self.0.set_body(body.read("the body")?, options.read("the body")?)?)
    }

    /// Takes a body out, with its navmesh. No agent may have it.
    #[wasm_bindgen(js_name = removeBody)]
    pub fn remove_body(&mut self, body: ts::BodyId) -> Result<()> {
        Ok(self.0.remove_body(body.read("the body")?)?)
    }

    /// All that `restore` needs to go on from here, bit for bit.
    pub fn snapshot(&self) -> Vec<u8> {
        self.0.snapshot()
    }

    /// Becomes the world that a snapshot was taken of, whose ids are valid again. This one must have started from the
    /// same level, built in the same order. If it throws, nothing has changed.
    pub fn restore(&mut self, snapshot: ts::Bytes) -> Result<()> {
        Ok(self.0.restore(&snapshot.read_bytes("the snapshot")?)?)
    }
}

impl World {
    fn navmesh(&self, body: &ts::BodyId) -> Result<&NavMesh> {
        Ok(self.0.navmesh(body.read("the body")?)?)
    }
}
