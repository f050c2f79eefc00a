//! [Surefoot](surefoot) as a Bevy plugin: entities make up the level, and characters move through it.
//!
//! | To | Start at |
//! |---|---|
//! | Set it up | [`SurefootPlugin`] |
//! | Build and change a level | [`NavSolid`], [`NavArea`], [`NavLadder`], [`NavLink`], [`NavWater`], [`NavMachine`] |
//! | Add characters | [`NavBody`], [`Agent`] |
//! | Tell them what to do | [`Order`], [`Reaction`] |
//! | Animate them | [`AgentState`], [`AgentEvent`] |
//! | Move them yourself | [`HostMoved`], [`Crossing`] |
//! | Find paths, cast rays, draw | [`Surefoot`] |
//! | Save and restore | [`snapshot`], [`restore`] |

mod components;
mod error;
mod messages;
mod placement;
mod plugin;
mod registry;
mod resource;
mod step;
mod store;
mod sync;

pub use components::{
    Agent, AgentCosts, AgentFacing, AgentSettings, AgentState, Chase, Crossing, Flee, Follow, HostMoved, NavArea,
    NavBody, NavLadder, NavLink, NavMachine, NavMarker, NavSolid, NavWater, Order, Reaction, Watch,
};
pub use error::{Error, Result};
pub use messages::{AgentEvent, EventKind, Refused};
pub use plugin::{SurefootPlugin, SurefootSystems};
pub use resource::Surefoot;
pub use store::{restore, snapshot};
/// The library itself, for the types that this crate does not name.
pub use surefoot;

/// What most games need. No name here is meant to clash with Bevy's prelude.
pub mod prelude {
    pub use surefoot::{
        Action, Activity, Area, Body, Cue, Drawing, Ladder, Link, LinkKind, Motion, PathStatus, Patrol, Sight, Solid,
        Status, Takeover, Terrain, Wander,
    };

    pub use crate::{
        Agent, AgentCosts, AgentEvent, AgentFacing, AgentSettings, AgentState, Chase, Crossing, EventKind, Flee,
        Follow, HostMoved, NavArea, NavBody, NavLadder, NavLink, NavMachine, NavMarker, NavSolid, NavWater, Order,
        Reaction, Refused, Surefoot, SurefootPlugin, SurefootSystems, Watch,
    };
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bindings/bevy.md")]
struct Manual;
