//! Senses and decisions. A behaviour reads a `View` a few times a second, and returns a `Decision`.

mod chase;
mod decision;
mod dodge;
mod escort;
mod flee;
mod follow;
mod mind;
mod minds;
mod noise;
mod order;
mod patrol;
mod places;
mod posts;
mod senses;
mod view;
mod wander;

pub use chase::Chase;
pub use flee::Flee;
pub use follow::Follow;
pub(crate) use minds::Minds;
pub use noise::Noise;
pub use order::{Activity, Order, Reaction};
pub use patrol::{Patrol, PatrolOrder};
pub use places::{Cover, Place, PlaceQuery};
pub use senses::{Sight, Sighting, Watch};
pub(crate) use view::{View, WorldView};
pub use wander::Wander;

use crate::error::{Result, check_range};

/// The longest distance in a setting, in metres, and the longest time, in seconds.
const FURTHEST: f32 = 200_000.0;
const LONGEST: f32 = 1e6;

fn check_distance(name: &'static str, metres: f32) -> Result<()> {
    check_range(name, metres, 0.0, FURTHEST)
}

fn check_time(name: &'static str, seconds: f32) -> Result<()> {
    check_range(name, seconds, 0.0, LONGEST)
}

fn check_pace(pace: f32) -> Result<()> {
    check_range("pace", pace, 0.01, 1.0)
}
