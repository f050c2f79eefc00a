//! Machines and water.

use wasm_bindgen::prelude::*;

use super::{World, or_default};
use crate::js::{Read, Result, ToJs, ts};

#[wasm_bindgen]
impl World {
    /// Adds a platform, a door, a pad or a teleporter. `flaws` tells if it is of no use to a body.
    #[wasm_bindgen(js_name = addMachine, unchecked_return_type = "T.MachineId")]
    pub fn add_machine(&mut self, machine: ts::Machine) -> Result<JsValue> {
        Ok(self.0.level_mut().add_machine(machine.read::<surefoot::Machine>("the machine")?)?.to_js())
    }

    /// Takes a machine out. Whoever rides it falls.
    #[wasm_bindgen(js_name = removeMachine)]
    pub fn remove_machine(&mut self, machine: ts::MachineId) -> Result<()> {
        Ok(self.0.level_mut().remove_machine(machine.read("the machine")?).map(drop)?)
    }

    /// Where a machine is now. Draw its model there.
    #[wasm_bindgen(js_name = machinePlacement, unchecked_return_type = "T.CurrentPlacement")]
    pub fn machine_placement(&self, machine: ts::MachineId) -> Result<JsValue> {
        Ok(self.0.level().machine_placement(machine.read("the machine")?)?.to_js())
    }

    /// Says where a platform that you move is at the end of the next step.
    #[wasm_bindgen(js_name = movePlatform)]
    pub fn move_platform(
        &mut self,
        platform: ts::MachineId,
        position: ts::Point,
        yaw: Option<ts::Number>,
    ) -> Result<()> {
        Ok(self.0.move_platform(platform.read("the platform")?, position.read("position")?, or_default(yaw, "yaw")?)?)
    }

    /// Calls a platform to the stop with this index, as a button does. Agents call it by themselves.
    #[wasm_bindgen(js_name = callPlatform)]
    pub fn call_platform(&mut self, platform: ts::MachineId, stop: ts::Number) -> Result<()> {
        Ok(self.0.call_platform(platform.read("the platform")?, stop.read::<u32>("stop")? as usize)?)
    }

    /// Opens a door, or keeps it open, whatever its key. Agents open it by themselves.
    #[wasm_bindgen(js_name = openDoor)]
    pub fn open_door(&mut self, door: ts::MachineId) -> Result<()> {
        Ok(self.0.open_door(door.read("the door")?)?)
    }

    /// The platform that an agent stands on.
    #[wasm_bindgen(js_name = platformOf, unchecked_return_type = "T.MachineId | null")]
    pub fn platform_of(&self, agent: ts::AgentId) -> Result<JsValue> {
        Ok(self.0.platform_of(agent.id()?)?.to_js())
    }

    /// Adds a box of water.
    #[wasm_bindgen(js_name = addWater, unchecked_return_type = "T.WaterId")]
    pub fn add_water(&mut self, water: ts::Water) -> Result<JsValue> {
        Ok(self.0.level_mut().add_water(water.read("water")?)?.to_js())
    }

    /// Puts a box of water somewhere else: to flood a room, or drain it.
    #[wasm_bindgen(js_name = moveWater)]
    pub fn move_water(&mut self, water: ts::WaterId, position: ts::Point, yaw: Option<ts::Number>) -> Result<()> {
        Ok(self.0.level_mut().move_water(
            water.read("the water")?,
            position.read("position")?,
            or_default(yaw, "yaw")?,
        )?)
    }

    /// Takes a box of water out.
    #[wasm_bindgen(js_name = removeWater)]
    pub fn remove_water(&mut self, water: ts::WaterId) -> Result<()> {
        Ok(self.0.level_mut().remove_water(water.read("the water")?).map(drop)?)
    }

    /// How far under a surface of water `point` is. It is 0 where that is dry.
    #[wasm_bindgen(js_name = waterDepth)]
    pub fn water_depth(&self, point: ts::Point) -> Result<f32> {
        Ok(self.0.level().water_depth(point.read("point")?))
    }
}
