use std::sync::Arc;

use glam::Vec3;

use super::platform::{LONGEST_WAIT, SPEEDS};
use crate::error::{Result, check_point, check_range, invalid};
use crate::level::Solid;
use crate::setters::setters;
use crate::store::record;

/// A solid that slides aside for an agent that is about to pass, and never shuts on one.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Door {
    /// Where it stands when it is shut.
    pub solid: Solid,
    /// From there to where it is open, in the level's coordinates.
    pub slide: Vec3,
    /// In m/s. Default 4.
    pub speed: f32,
    /// Seconds for which it stays open. Default 2.
    pub wait: f32,
    pub(crate) key: Option<Arc<str>>,
}

record!(Door { 1 => solid, 2 => slide, 3 => speed, 4 => wait, 5 => key });

impl Door {
    /// One that opens for everyone.
    pub fn new(solid: Solid, slide: Vec3) -> Self {
        Self { solid, slide, speed: 4.0, wait: 2.0, key: None }
    }

    setters!(with_speed: speed, with_wait: wait);

    /// Makes it a wall to all but those who [have this key](crate::Costs::with_key).
    #[must_use]
    pub fn with_key(mut self, key: &str) -> Self {
        self.key = Some(key.into());
        self
    }

    /// The key that it needs.
    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }

    pub(super) fn check(&self) -> Result<()> {
        check_point("slide", self.solid.placement.position + self.slide)?;
        if self.slide.length() == 0.0 {
            return Err(invalid("slide", self.slide, "a way to move"));
        }
        check_range("speed", self.speed, SPEEDS[0], SPEEDS[1])?;
        check_range("wait", self.wait, 0.0, LONGEST_WAIT)
    }
}

/// How far a door is open.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Opening {
    pub metres: f32,
    /// The seconds that it has yet to stand open. `None` once it is shutting.
    hold: Option<f32>,
}

record!(Opening { 1 => metres, 2 => hold } if |opening| opening.metres >= 0.0 && opening.metres.is_finite());

impl Opening {
    pub fn open(&mut self, door: &Door) {
        self.hold = Some(door.wait);
    }

    /// Its `metres` after `seconds`, if whoever has opened it keeps it open.
    pub fn metres_in(&self, door: &Door, seconds: f32) -> f32 {
        let speed = if self.hold.is_some() { door.speed } else { -door.speed };
        (self.metres + speed * seconds).clamp(0.0, door.slide.length())
    }

    pub fn advance(&mut self, door: &Door, seconds: f32) {
        self.metres = self.metres_in(door, seconds);
        if self.metres == door.slide.length() {
            self.hold = self.hold.map(|hold| hold - seconds).filter(|&hold| hold > 0.0);
        }
    }
}
