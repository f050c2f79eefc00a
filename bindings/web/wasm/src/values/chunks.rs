//! Open worlds.

use surefoot as sf;
use wasm_bindgen::JsValue;

use crate::js::{List, Read, ToJs, Vector, choices, input, output};

input! {
    whole
    /// Names a chunk by its place: it reaches from `x` to `x + 1` times the chunks' size, and likewise along Z.
    ChunkId => sf::ChunkId;
    needs { x: i32, z: i32, }
    makes sf::ChunkId { x, z };
}

impl ToJs for sf::ChunkId {
    fn to_js(&self) -> JsValue {
        crate::js::object!(x: i32 = self.x, z: i32 = self.z)
    }
}

input! {
    whole
    /// How an open world is baked.
    ChunkBaker => sf::ChunkBaker;
    needs {
        /// The width of a chunk in metres: a power of two.
        size: u32,
        /// The chunks will serve only these.
        #[tsify(type = "List<BodyOptions>")]
        bodies: List<sf::Body>,
    }
    makes sf::ChunkBaker::new(size, &bodies)?;
}

pub struct BakedChunk(pub sf::ChunkId, pub Vec<u8>);

input! {
    whole
    ChunkFile => BakedChunk;
    needs { chunk: sf::ChunkId, #[tsify(type = "Uint8Array")] bytes: JsValue, }
    makes BakedChunk(chunk, bytes.read_bytes("bytes")?);
}

choices! {
    /// Whether a long path gets there. It is `likely` while chunks that are not loaded may shut the way.
    Reachability { Yes, Likely, No }
}

output! {
    /// A way through an open world, in outline.
    LongPath(path: sf::LongPath) {
        reachability: sf::Reachability = path.reachability,
        /// Its length seen from above, times the costs of the ground and the links.
        cost: f32 = path.cost,
        /// They are far apart, and the way between two need not be straight.
        points: Vec<Vector> = path.points,
        /// Those that the points lie in.
        chunks: Vec<sf::ChunkId> = path.chunks,
    }
}
