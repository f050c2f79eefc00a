//! Open worlds: baking chunks and their index, and reading both.

mod baker;
mod crossings;
mod file;
mod index;
mod sections;

pub use baker::ChunkBaker;
pub use file::Chunk;
pub use index::ChunkIndex;
