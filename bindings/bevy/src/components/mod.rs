//! What users put on entities, and what they read there.

mod agent;
mod behaviors;
mod level;
mod orders;
mod settings;

pub use agent::{Agent, AgentState, Crossing, HostMoved, NavBody, NavMarker};
pub use behaviors::{Chase, Flee, Follow, Watch};
pub use level::{NavArea, NavLadder, NavLink, NavMachine, NavSolid, NavWater};
pub use orders::{Order, Reaction};
pub use settings::{AgentCosts, AgentFacing, AgentSettings};

/// `with_…` methods for settings, which are `#[non_exhaustive]` and so cannot be written out by users.
macro_rules! setters {
    ($($setter:ident: $field:ident: $type:ty),* $(,)?) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $setter(mut self, value: $type) -> Self {
            self.$field = value.into();
            self
        }
    )*};
}

use setters;
