//! Building and changing the level.

use surefoot::Ladder;
use wasm_bindgen::prelude::*;

use super::{World, or_default};
use crate::js::{Read, Result, ToJs, ts};

#[wasm_bindgen]
impl World {
    /// Adds a box, a ramp, a mesh or terrain.
    #[wasm_bindgen(js_name = addSolid, unchecked_return_type = "T.SolidId")]
    pub fn add_solid(&mut self, solid: ts::Solid) -> Result<JsValue> {
        Ok(self.0.level_mut().add_solid(solid.read("the solid")?)?.to_js())
    }

    /// Puts a solid somewhere else, turned by `yaw` or else by 0. It carries nobody along.
    #[wasm_bindgen(js_name = moveSolid)]
    pub fn move_solid(&mut self, solid: ts::SolidId, position: ts::Point, yaw: Option<ts::Number>) -> Result<()> {
        let (position, yaw) = (position.read("position")?, or_default(yaw, "yaw")?);
        Ok(self.0.level_mut().move_solid(solid.read("the solid")?, position, yaw)?)
    }

    /// Takes a solid out.
    #[wasm_bindgen(js_name = removeSolid)]
    pub fn remove_solid(&mut self, solid: ts::SolidId) -> Result<()> {
        Ok(self.0.level_mut().remove_solid(solid.read("the solid")?).map(drop)?)
    }

    /// Names some ground, so that a body can give it a cost.
    #[wasm_bindgen(js_name = addArea, unchecked_return_type = "T.AreaId")]
    pub fn add_area(&mut self, area: ts::Area) -> Result<JsValue> {
        Ok(self.0.level_mut().add_area(area.read("the area")?)?.to_js())
    }

    /// Puts an area somewhere else, turned by `yaw` or else by 0.
    #[wasm_bindgen(js_name = moveArea)]
    pub fn move_area(&mut self, area: ts::AreaId, position: ts::Point, yaw: Option<ts::Number>) -> Result<()> {
        let (position, yaw) = (position.read("position")?, or_default(yaw, "yaw")?);
        Ok(self.0.level_mut().move_area(area.read("the area")?, position, yaw)?)
    }

    /// Takes an area out.
    #[wasm_bindgen(js_name = removeArea)]
    pub fn remove_area(&mut self, area: ts::AreaId) -> Result<()> {
        Ok(self.0.level_mut().remove_area(area.read("the area")?).map(drop)?)
    }

    /// Adds a ladder between two points on the face that is climbed.
    #[wasm_bindgen(js_name = addLadder, unchecked_return_type = "T.LadderId")]
    pub fn add_ladder(&mut self, bottom: ts::Point, top: ts::Point) -> Result<JsValue> {
        Ok(self.0.level_mut().add_ladder(Ladder::new(bottom.read("bottom")?, top.read("top")?))?.to_js())
    }

    /// Takes a ladder out.
    #[wasm_bindgen(js_name = removeLadder)]
    pub fn remove_ladder(&mut self, ladder: ts::LadderId) -> Result<()> {
        Ok(self.0.level_mut().remove_ladder(ladder.read("the ladder")?).map(drop)?)
    }

    /// Places a link. `flaws` tells if a body cannot use it.
    #[wasm_bindgen(js_name = addLink, unchecked_return_type = "T.LinkId")]
    pub fn add_link(&mut self, link: ts::Link) -> Result<JsValue> {
        Ok(self.0.level_mut().add_link(link.read("the link")?)?.to_js())
    }

    /// Switches a placed link on or off. Whoever is on it gets across.
    #[wasm_bindgen(js_name = setLinkEnabled)]
    pub fn set_link_enabled(&mut self, link: ts::LinkId, enabled: ts::Boolean) -> Result<()> {
        Ok(self.0.level_mut().set_link_enabled(link.read("the link")?, enabled.read("enabled")?)?)
    }

    /// Takes a placed link out.
    #[wasm_bindgen(js_name = removeLink)]
    pub fn remove_link(&mut self, link: ts::LinkId) -> Result<()> {
        Ok(self.0.level_mut().remove_link(link.read("the link")?).map(drop)?)
    }

    /// In m/s², toward -Y. Default 9.81.
    #[wasm_bindgen(js_name = setGravity)]
    pub fn set_gravity(&mut self, gravity: ts::Number) -> Result<()> {
        Ok(self.0.level_mut().set_gravity(gravity.read("gravity")?)?)
    }

    /// Sets whether a bake finds jumps and drops. It does by default.
    #[wasm_bindgen(js_name = setAutoLinks)]
    pub fn set_auto_links(&mut self, on: ts::Boolean) -> Result<()> {
        on.read("on").map(|on| self.0.level_mut().set_auto_links(on))
    }

    /// Sets whether a bake takes four or more stacked bars for a ladder. It does not by default.
    #[wasm_bindgen(js_name = setDetectLadders)]
    pub fn set_detect_ladders(&mut self, on: ts::Boolean) -> Result<()> {
        on.read("on").map(|on| self.0.level_mut().set_detect_ladders(on))
    }

    /// Whether every navmesh has caught up with the edits to the level.
    #[wasm_bindgen(getter, js_name = isUpToDate)]
    pub fn is_up_to_date(&self) -> bool {
        self.0.is_up_to_date()
    }

    /// Where a solid was last put.
    #[wasm_bindgen(js_name = solidPlacement, unchecked_return_type = "T.CurrentPlacement")]
    pub fn solid_placement(&self, solid: ts::SolidId) -> Result<JsValue> {
        Ok(self.0.level().solid_placement(solid.read("the solid")?)?.to_js())
    }

    /// Where an area was last put.
    #[wasm_bindgen(js_name = areaPlacement, unchecked_return_type = "T.CurrentPlacement")]
    pub fn area_placement(&self, area: ts::AreaId) -> Result<JsValue> {
        Ok(self.0.level().area_placement(area.read("the area")?)?.to_js())
    }

    /// A placed link as it is now.
    #[wasm_bindgen(unchecked_return_type = "T.CurrentLink")]
    pub fn link(&self, link: ts::LinkId) -> Result<JsValue> {
        Ok(self.0.level().link(link.read("the link")?)?.to_js())
    }

    /// What the level holds, and its settings.
    #[wasm_bindgen(js_name = levelSummary, unchecked_return_type = "T.LevelSummary")]
    pub fn level_summary(&self) -> Result<JsValue> {
        Ok(self.0.level().to_js())
    }
}
