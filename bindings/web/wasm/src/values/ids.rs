use surefoot::{AgentId, AreaId, BodyId, LadderId, LinkId, MachineId, SolidId, Team, WaterId};
use wasm_bindgen::JsValue;

use crate::js::{FromJs, Read, Result, Thrown, ToJs};

macro_rules! ids {
    ($($id:ident),*) => {$(
        impl FromJs for $id {
            fn from_js(value: &JsValue, name: &str) -> Result<Self> {
                value.read(name).map(Self::from_bits).map_err(|_| Thrown::mismatch(name, value, "an id"))
            }
        }

        impl ToJs for $id {
            fn to_js(&self) -> JsValue {
                JsValue::from(self.to_bits() as f64)
            }
        }
    )*};
}

ids!(AgentId, AreaId, BodyId, LadderId, LinkId, MachineId, SolidId, WaterId);

impl FromJs for Team {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        value.read(name).map(Self)
    }
}
