//! Senses and decisions. A behaviour reads a `View` a few times a second, and returns a `Decision`.

mod activity;
mod chase;
mod context;
mod decision;
mod dodge;
mod escort;
mod flee;
mod follow;
mod hearing;
mod limits;
mod mind;
mod minds;
mod noise;
mod order;
mod patrol;
mod places;
mod post_chooser;
mod posts;
mod senses;
mod view;
mod wander;

pub use activity::Activity;
pub use chase::Chase;
pub use flee::Flee;
pub use follow::Follow;
pub(crate) use minds::Minds;
pub use noise::Noise;
pub use order::{Order, Reaction};
pub use patrol::{Patrol, PatrolOrder};
pub use places::{Cover, Place, PlaceQuery};
pub use senses::{Sight, Sighting, Watch};
pub(crate) use view::{View, WorldView};
pub use wander::Wander;
