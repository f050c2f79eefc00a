//! The exported functions, by subject. The header keeps this order.

mod world;

mod solids;

mod areas;
mod level;
mod links;
mod machines;
mod water;

mod bodies;
mod costs;

mod agents;
mod orders;
mod reactions;
mod settings;
mod targets;

mod events;
mod hosting;
mod state;

mod drawing;
mod navmesh;
mod paths;
mod places;
mod queries;
mod saving;

mod chunks;
mod mover;
mod streaming;
