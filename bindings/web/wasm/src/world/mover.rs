//! One capsule, moved by stick input.

use surefoot::Vec2;
use wasm_bindgen::prelude::*;

use super::{World, or_default};
use crate::js::{Read, Result, ToJs, ts};

/// A capsule that walks, slides, falls and jumps through a world's level: a character controller. It needs no navmesh,
/// and agents do not meet it.
#[wasm_bindgen]
pub struct Mover(surefoot::Mover);

#[wasm_bindgen]
impl Mover {
    /// Stands a body on the ground within a step of `position`, or else leaves it there to fall.
    #[wasm_bindgen(constructor)]
    pub fn new(world: &World, position: ts::Point, body: Option<ts::Body>) -> Result<Self> {
        Ok(Self(surefoot::Mover::new(world.0.level(), &or_default(body, "the body")?, position.read("position")?)?))
    }

    /// Moves for `seconds`, accelerating toward a wanted velocity. Step the world first, to move its machines.
    pub fn step(&mut self, world: &World, x: ts::Number, z: ts::Number, seconds: ts::Number) -> Result<()> {
        Ok(self.0.step(world.0.level(), Vec2::new(x.read("x")?, z.read("z")?), seconds.read("the time step")?)?)
    }

    /// Takes off to its full height. Returns false if it is not on the ground, or cannot jump.
    pub fn jump(&mut self, world: &World) -> bool {
        self.0.jump(world.0.level())
    }

    /// Ducks, if its body can, or else stands up as soon as there is room.
    #[wasm_bindgen(js_name = setCrouching)]
    pub fn set_crouching(&mut self, world: &World, on: ts::Boolean) -> Result<()> {
        on.read("on").map(|on| self.0.set_crouching(world.0.level(), on))
    }

    /// Adds a velocity to its own. It cannot steer until it is on the ground.
    #[wasm_bindgen(js_name = addImpulse)]
    pub fn add_impulse(&mut self, velocity: ts::Point) -> Result<()> {
        Ok(self.0.add_impulse(velocity.read("velocity")?)?)
    }

    /// Where it is and how it moves.
    #[wasm_bindgen(unchecked_return_type = "T.MoverState")]
    pub fn state(&self) -> JsValue {
        self.0.to_js()
    }
}
