use glam::{Vec2, Vec3};

use crate::error::{Result, check_point, invalid};

/// What an agent is told to do. Giving it the order that it already has changes nothing and costs nothing.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Order {
    /// Brakes, and stands.
    Idle,
    /// Goes there and stops. With no way there it goes to the nearest reachable place, and waits.
    GoTo(Vec3),
    /// Goes to each in turn.
    Route(Vec<Vec3>),
    /// Stick input: a wanted velocity along x and z, with collision and gravity but no planning.
    Drive(Vec2),
}

impl Order {
    /// Names the first number that is out of range. Whatever takes an order runs this.
    pub fn check(&self) -> Result<()> {
        match self {
            Self::Drive(velocity) if !velocity.is_finite() => Err(invalid("the wanted velocity", velocity, "finite")),
            Self::Route(goals) if goals.is_empty() => Err(invalid("the route", "empty", "at least one point")),
            _ => self.goals().iter().try_for_each(|&goal| check_point("the goal", goal)),
        }
    }

    pub(super) fn goals(&self) -> &[Vec3] {
        match self {
            Self::GoTo(goal) => std::slice::from_ref(goal),
            Self::Route(goals) => goals,
            Self::Idle | Self::Drive(_) => &[],
        }
    }
}
