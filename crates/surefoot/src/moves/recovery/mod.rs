//! Getting back onto the navmesh from anywhere that a body can come to rest: a ditch, a post, a heap of rubble.
//!
//! No link leads out of such places. So the mover tries what a player would, walking and jumping in all directions,
//! and the agent then repeats the tries that have led out.

mod script;
mod search;

pub(crate) use script::Script;
pub(crate) use search::{Found, RecoverySearch};
