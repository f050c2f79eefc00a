//! Triangles, their tree, rays and capsule sweeps.

mod bounds;
mod capsule;
pub(crate) mod flat;
mod funnels;
mod grid;
mod outline;
mod sets;
mod tree;
mod triangle;

pub use bounds::Bounds;
pub use capsule::Capsule;
pub(crate) use funnels::{Funnel, Funnels};
pub(crate) use grid::Grid;
pub(crate) use outline::Outline;
pub(crate) use sets::DisjointSets;
pub(crate) use tree::Tree;
pub(crate) use triangle::Triangle;
