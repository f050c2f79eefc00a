//! Surefoot for JavaScript. The comments in `world` and `values` are the package's documentation.

mod js;
mod values;
mod world;

pub use world::{ChunkLoader, Mover, World, make_chunk_index};
