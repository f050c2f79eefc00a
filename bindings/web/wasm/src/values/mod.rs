//! The library's types as plain objects, with their TypeScript types.

mod agents;
mod bodies;
mod chunks;
mod drawing;
mod events;
mod ids;
mod level;
mod machines;
mod orders;
mod places;
mod queries;
mod reactions;
mod settings;

pub use agents::EveryPose;
pub use chunks::BakedChunk;
pub use drawing::Wanted;
pub use queries::Search;
pub use settings::Told;
