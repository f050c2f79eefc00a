//! The TypeScript types of arguments. Each is any value, until it is [read](super::Read).

use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const IMPORT: &str = r#"import type * as T from "../types/index.js";
import type { AgentId, BodyId, BodyOptions, LadderId, LinkId, List, MachineId, Maybe, Numbers, Point, Solid, SolidId,
    Takeover, Team, Vector } from "../types/index.js";"#;

macro_rules! declare {
    ($($name:ident = $type:literal),* $(,)?) => {$(
        #[wasm_bindgen]
        extern "C" {
            #[wasm_bindgen(typescript_type = $type)]
            pub type $name;
        }
    )*};
}

declare! {
    Boolean = "boolean",
    Number = "number",
    Bytes = "Uint8Array",
    Point = "T.Point",
    MaybePoint = "T.Point | null",
    AgentId = "T.AgentId",
    AreaId = "T.AreaId",
    BodyId = "T.BodyId",
    LadderId = "T.LadderId",
    LinkId = "T.LinkId",
    SolidId = "T.SolidId",
    Area = "T.Area",
    Link = "T.Link",
    Solid = "T.Solid",
    Body = "T.BodyOptions",
    Budget = "T.Budget",
    Control = "T.Control",
    Motion = "T.Motion",
    Order = "T.Order",
    Reaction = "T.Reaction | null",
    Sight = "T.Sight",
    Takeover = "readonly T.Takeover[]",
    DrawOptions = "T.DrawOptions",
    PathOptions = "T.PathOptions",
    MaybeNumber = "number | null",
    MaybeFacing = "T.Facing | null",
    MachineId = "T.MachineId",
    WaterId = "T.WaterId",
    Machine = "T.Machine",
    Water = "T.Water",
    Capsule = "T.Capsule",
    OwnCosts = "T.OwnCosts",
    PlaceQuery = "T.PlaceQuery",
    ChunkId = "T.ChunkId",
    ChunkBaker = "T.ChunkBaker",
    ChunkFiles = "readonly T.ChunkFile[]",
}
