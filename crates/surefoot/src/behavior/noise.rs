//! Noises, which carry along the ground and not through walls.

use glam::Vec3;

use crate::error::{Result, check_point, check_range};
use crate::report::AgentId;
use crate::store::record;

/// In metres. It bounds the work of one noise.
const LOUDEST: f32 = 500.0;

/// A sound that the host [raises](crate::World::make_noise).
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Noise {
    /// Where it comes from.
    pub position: Vec3,
    /// The walking distance at which it is still heard, up to 500 m.
    pub range: f32,
    /// Who made it. A chaser or a runaway ignores the noises of those that it does not care about.
    pub source: Option<AgentId>,
}

record!(Noise { 1 => position, 2 => range, 3 => source } if |noise| noise.check().is_ok());

impl Noise {
    /// A noise that nobody in particular made.
    pub fn new(position: Vec3, range: f32) -> Self {
        Self { position, range, source: None }
    }

    /// Sets [`source`](Self::source).
    #[must_use]
    pub fn by(mut self, source: AgentId) -> Self {
        self.source = Some(source);
        self
    }

    /// Names the first number that is out of range. Whatever takes a noise runs this.
    pub fn check(&self) -> Result<()> {
        check_point("position", self.position)?;
        check_range("range", self.range, 0.0, LOUDEST)
    }
}
