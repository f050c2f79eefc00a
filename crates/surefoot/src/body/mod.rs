//! What a character can do, and the mover that does one step of it.

mod air;
mod braking;
mod costs;
mod crease;
mod crouching;
mod fixed_slices;
mod ground;
mod impulse;
mod metrics;
mod mover;
mod nearby;
mod presets;
mod riding;
mod stance;
mod swimming;
mod triggers;

use std::collections::BTreeMap;

pub use costs::Costs;
pub(crate) use fixed_slices::{FIXED_SLICE, FixedSlices};
pub use impulse::MAX_IMPULSE;
pub(crate) use impulse::check_impulse;
pub(crate) use metrics::Metrics;
pub use mover::{Motion, Mover};

use crate::error::{Result, check_range, invalid};
use crate::setters::setters;
use crate::store::record;

/// The size and abilities of a kind of character. The bake, the paths and the mover all read this one description.
///
/// Units are metres, seconds and degrees. Start from the default, a running human:
///
/// ```
/// let ogre = surefoot::Body::default().with_radius(0.9).with_height(2.6).with_cost("mud", 3.0);
/// assert!(ogre.check().is_ok());
/// ```
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub struct Body {
    /// Of its capsule. It passes openings 10 cm wider than twice this. Default 0.4.
    pub radius: f32,
    /// From feet to crown; at least twice the radius. Default 1.8.
    pub height: f32,
    /// The highest step that it walks up or down. Default 0.4.
    pub step_height: f32,
    /// The steepest ground that it walks on. Default 45.
    pub max_slope: f32,
    /// How far its paths keep from a drop. Default: the radius.
    pub ledge_margin: Option<f32>,
    /// Top horizontal speed. Default 5.
    pub speed: f32,
    /// And braking, on the ground and in the air. Default 30.
    pub acceleration: f32,
    /// How fast its facing turns. This limits where it moves only if it cannot `sidestep`. Default 720.
    pub turn_rate: f32,
    /// How far its feet rise in a full jump; 0 if it cannot jump. Default 1.2.
    pub jump_height: f32,
    /// Top horizontal speed in a jump. Default: `speed`.
    pub air_speed: Option<f32>,
    /// Take-off height less landing height; 0 if it never leaves a ledge. Default 4.
    pub max_drop: f32,
    /// On a ladder; 0 if it cannot climb. Default 2.
    pub climb_speed: f32,
    /// The highest ledge or fence that it pulls itself onto or over; 0 if it cannot. Default 0.
    pub mantle_height: f32,
    /// Its height when it ducks, at half its speed. Default: it cannot.
    pub crouch_height: Option<f32>,
    /// On the surface of [`Water`](crate::Water); 0 if it keeps out of what is deeper than 0.7 of its height. Default
    /// 0.
    pub swim_speed: f32,
    /// The room that its capsule leaves to walls and ledges where it can. It shuts no way. Default 0.
    pub wall_margin: f32,
    /// It takes corners on arcs this wide where there is room. Default 0.
    pub corner_radius: f32,
    /// If false, an agent moves only the way that it faces, as a horse does. Default true.
    pub sidestep: bool,
    /// Factors on length, by area name, link label, or the name of a move, such as `"jump"` or `"swim"`. Infinity
    /// forbids.
    pub costs: BTreeMap<String, f32>,
}

record!(Body {
    1 => radius = 0.4, 2 => height = 1.8, 3 => step_height = 0.4, 4 => max_slope = 45.0, 5 => ledge_margin = None,
    6 => speed = 5.0, 7 => acceleration = 30.0, 8 => turn_rate = 720.0, 9 => jump_height = 1.2, 10 => air_speed = None,
    11 => max_drop = 4.0, 12 => climb_speed = 2.0, 13 => costs = BTreeMap::new(), 14 => wall_margin = 0.0,
    15 => corner_radius = 0.0, 16 => sidestep = true, 17 => mantle_height = 0.0, 18 => crouch_height = None,
    19 => swim_speed = 0.0
} if |body| body.check().is_ok());

impl Default for Body {
    fn default() -> Self {
        Self {
            radius: 0.4,
            height: 1.8,
            step_height: 0.4,
            max_slope: 45.0,
            ledge_margin: None,
            speed: 5.0,
            acceleration: 30.0,
            turn_rate: 720.0,
            jump_height: 1.2,
            air_speed: None,
            max_drop: 4.0,
            climb_speed: 2.0,
            mantle_height: 0.0,
            crouch_height: None,
            swim_speed: 0.0,
            wall_margin: 0.0,
            corner_radius: 0.0,
            sidestep: true,
            costs: BTreeMap::new(),
        }
    }
}

impl Body {
    /// In m/s.
    pub(crate) const SLOWEST: f32 = 0.01;
    pub(crate) const FASTEST: f32 = 1000.0;
    /// In degrees a second.
    pub(crate) const FASTEST_TURN: f32 = 1e6;

    setters!(
        with_radius: radius, with_height: height, with_step_height: step_height, with_max_slope: max_slope,
        with_ledge_margin: ledge_margin, with_speed: speed, with_acceleration: acceleration,
        with_turn_rate: turn_rate, with_jump_height: jump_height, with_air_speed: air_speed,
        with_max_drop: max_drop, with_climb_speed: climb_speed, with_wall_margin: wall_margin,
        with_corner_radius: corner_radius, with_mantle_height: mantle_height, with_crouch_height: crouch_height,
        with_swim_speed: swim_speed
    );

    /// Sets [`sidestep`](Self::sidestep).
    #[must_use]
    pub fn with_sidestep(mut self, sidestep: bool) -> Self {
        self.sidestep = sidestep;
        self
    }

    /// Sets one of the [`costs`](Self::costs).
    #[must_use]
    pub fn with_cost(mut self, name: &str, factor: f32) -> Self {
        self.costs.insert(name.to_owned(), factor);
        self
    }

    /// Names the first field that is out of range. Whatever takes a body runs this.
    pub fn check(&self) -> Result<()> {
        check_range("radius", self.radius, 0.05, 20.0)?;
        if !(2.0 * self.radius..=100.0).contains(&self.height) {
            return Err(invalid(
                "height",
                self.height,
                format!("from twice the radius, {}, to 100", 2.0 * self.radius),
            ));
        }
        if !(0.0..self.height).contains(&self.step_height) {
            return Err(invalid(
                "step_height",
                self.step_height,
                format!("from 0 to under the height, {}", self.height),
            ));
        }
        check_range("max_slope", self.max_slope, 0.0, 85.0)?;
        check_range("ledge_margin", self.ledge_margin.unwrap_or(0.0), 0.0, 20.0)?;
        check_range("speed", self.speed, Self::SLOWEST, Self::FASTEST)?;
        check_range("acceleration", self.acceleration, 0.01, 1e6)?;
        check_range("turn_rate", self.turn_rate, 0.0, Self::FASTEST_TURN)?;
        check_range("jump_height", self.jump_height, 0.0, 100.0)?;
        check_range("air_speed", self.air_speed.unwrap_or(self.speed), Self::SLOWEST, Self::FASTEST)?;
        check_range("max_drop", self.max_drop, 0.0, 1000.0)?;
        check_range("climb_speed", self.climb_speed, 0.0, Self::FASTEST)?;
        check_range("mantle_height", self.mantle_height, 0.0, 100.0)?;
        let lowest = (2.0 * self.radius).max(self.step_height.next_up());
        if let Some(height) = self.crouch_height.filter(|height| !(lowest..self.height).contains(height)) {
            let range =
                format!("at least twice the radius, over the step height, and under the height, {}", self.height);
            return Err(invalid("crouch_height", height, range));
        }
        if self.swim_speed != 0.0 {
            check_range("swim_speed", self.swim_speed, Self::SLOWEST, Self::FASTEST)?;
        }
        check_range("wall_margin", self.wall_margin, 0.0, 20.0)?;
        check_range("corner_radius", self.corner_radius, 0.0, 100.0)?;
        costs::check_factors(&self.costs)
    }

    /// The names whose cost is infinite, sorted.
    pub(crate) fn forbidden(&self) -> impl Iterator<Item = &str> {
        self.costs.iter().filter(|(_, factor)| factor.is_infinite()).map(|(name, _)| name.as_str())
    }

    /// Whether a bake gives the two the same ground and the same links.
    pub(crate) fn bakes_like(&self, other: &Self) -> bool {
        let read_by_bake = |body: &Self| {
            let mut read = Self {
                turn_rate: 0.0,
                wall_margin: 0.0,
                corner_radius: 0.0,
                sidestep: true,
                climb_speed: f32::from(body.climb_speed > 0.0),
                costs: BTreeMap::new(),
                ledge_margin: body.ledge_margin.or(Some(body.radius)),
                air_speed: body.air_speed.or(Some(body.speed)),
                ..*body
            };
            // Only leaps, and the costs of mantles and of swimming, depend on how fast it is.
            if [body.jump_height, body.max_drop, body.mantle_height, body.swim_speed] == [0.0; 4] {
                (read.speed, read.air_speed, read.acceleration) = (0.0, None, 0.0);
            }
            read
        };
        read_by_bake(self) == read_by_bake(other) && self.forbidden().eq(other.forbidden())
    }
}
