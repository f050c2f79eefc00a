//! Debug geometry.

use surefoot as sf;
use surefoot::{AgentId, BodyId, Ink, Vec3};
use wasm_bindgen::JsValue;

use crate::js::{List, Point, input, output};

#[derive(Default)]
pub struct Wanted {
    pub ground: Option<BodyId>,
    pub from: Option<Vec3>,
    pub path_to: Option<Vec3>,
    pub links: Option<BodyId>,
    pub ladders: bool,
    pub machines: bool,
    pub water: bool,
    pub figures: Vec<AgentId>,
    pub ways: Vec<AgentId>,
    pub sights: Vec<AgentId>,
}

input! {
    whole
    DrawOptions => Wanted;
    makes Wanted::default();
    sets {
        /// This body's navmesh, coloured by area. It lies on the level, so it needs a depth bias.
        ground: BodyId,
        /// Colours that ground by whether the body gets there from here, and back.
        from: Point,
        /// Adds that body's path from there to here.
        path_to: Point,
        /// This body's jumps, drops, climbs and other links.
        links: BodyId,
        /// The placed ladders.
        ladders: bool,
        /// The machines where they are now, with their tracks.
        machines: bool,
        /// The edges of each box of water.
        water: bool,
        /// A walking capsule for each, coloured by its place in this list.
        figures: List<AgentId>,
        /// What is left of their ways.
        ways: List<AgentId>,
        /// The outlines of what their reactions see.
        sights: List<AgentId>,
    }
}

struct Vertices(Vec<(Vec3, Ink)>);

impl Vertices {
    fn of<const N: usize>(shapes: &[([Vec3; N], Ink)]) -> Self {
        Self(shapes.iter().flat_map(|&(corners, ink)| corners.map(|corner| (corner, ink))).collect())
    }
}

output! {
    /// Vertices without indices.
    Vertices(all: Vertices) {
        /// Three numbers for each.
        #[tsify(type = "Float32Array<ArrayBuffer>")]
        positions: JsValue = Vec::from_iter(all.0.iter().flat_map(|(corner, _)| corner.to_array())).into(),
        /// Red, green and blue for each, in sRGB.
        #[tsify(type = "Uint8Array<ArrayBuffer>")]
        colors: JsValue = Vec::from_iter(all.0.iter().flat_map(|(_, ink)| ink.color())).into(),
    }
}

output! {
    Drawing(drawing: sf::Drawing) {
        /// Three vertices each, anticlockwise from the front.
        triangles: Vertices = Vertices::of(&drawing.triangles),
        /// Two vertices each.
        lines: Vertices = Vertices::of(&drawing.lines),
    }
}
