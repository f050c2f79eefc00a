//! What an agent can be told.

use glam::{Vec2, Vec3};

use super::{Approach, Chase, Flee, Follow, Patrol, Team, Wander, Watch};
use crate::agent::Task;
use crate::error::{Result, check_point, invalid};
use crate::report::AgentId;
use crate::store::stored;

/// What an agent is told to do. Giving it the order that it already has changes nothing and costs nothing.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Order {
    /// Brakes, and stands.
    Idle,
    /// Goes there and stops. With no way there it goes to the nearest reachable place, and waits.
    GoTo(Vec3),
    /// Goes to each in turn, and stops only at the last.
    Route(Vec<Vec3>),
    /// Stick input: a wanted velocity along x and z, with collision and gravity but no planning.
    Drive(Vec2),
    /// Keeps another agent company.
    Follow(Follow),
    /// Makes its rounds.
    Patrol(Patrol),
    /// Roams.
    Wander(Wander),
    /// Goes to something, stops short and faces it.
    Approach(Approach),
}

/// What an agent does on noticing another. It interrupts the order, which then resumes.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Reaction {
    /// It takes no notice of anyone.
    None,
    /// It only notices and remembers.
    Watch(Watch),
    /// It gives chase.
    Chase(Chase),
    /// It runs away.
    Flee(Flee),
}

stored!(enum Reaction {
    0 => None, 1 => Watch(watch), 2 => Chase(chase), 3 => Flee(flee)
} if |reaction| reaction.check().is_ok());

macro_rules! wraps {
    ($outer:ident: $($inner:ident),*) => {$(
        impl From<$inner> for $outer {
            fn from(settings: $inner) -> Self {
                Self::$inner(settings)
            }
        }
    )*};
}

wraps!(Order: Follow, Patrol, Wander, Approach);
wraps!(Reaction: Watch, Chase, Flee);

impl Order {
    /// Names the first number that is out of range. Whatever takes an order runs this.
    pub fn check(&self) -> Result<()> {
        match self {
            Self::Drive(velocity) if !velocity.is_finite() => Err(invalid("the wanted velocity", velocity, "finite")),
            Self::Idle | Self::Drive(_) => Ok(()),
            Self::GoTo(goal) => check_point("the goal", *goal),
            Self::Route(goals) if goals.is_empty() => Err(invalid("the route", "empty", "at least one point")),
            Self::Route(goals) => goals.iter().try_for_each(|&goal| check_point("the goal", goal)),
            Self::Follow(follow) => follow.check(),
            Self::Patrol(patrol) => patrol.check(),
            Self::Wander(wander) => wander.check(),
            Self::Approach(approach) => approach.check(),
        }
    }

    pub(crate) fn targets(&self) -> &[AgentId] {
        if let Self::Follow(follow) = self { std::slice::from_ref(&follow.target) } else { &[] }
    }

    pub(super) fn of_task(task: &Task) -> Self {
        match task {
            Task::Idle | Task::Rest => Self::Idle,
            Task::GoTo(goal) => Self::GoTo(*goal),
            Task::Route(goals) => Self::Route(goals.clone()),
            Task::Drive(velocity) => Self::Drive(*velocity),
        }
    }

    /// The task that carries it out, or the order itself if it takes decisions.
    pub(super) fn into_task(self) -> Result<Task, Self> {
        match self {
            Self::Idle => Ok(Task::Idle),
            Self::GoTo(goal) => Ok(Task::GoTo(goal)),
            Self::Route(goals) => Ok(Task::Route(goals)),
            Self::Drive(velocity) => Ok(Task::Drive(velocity)),
            _ => Err(self),
        }
    }
}

impl Reaction {
    /// Names the first number that is out of range. Whatever takes a reaction runs this.
    pub fn check(&self) -> Result<()> {
        match self {
            Self::None => Ok(()),
            Self::Watch(watch) => watch.sight.check(),
            Self::Chase(chase) => chase.check(),
            Self::Flee(flee) => flee.check(),
        }
    }

    /// The team that it is about.
    pub(super) fn team(&self) -> Option<Team> {
        match self {
            Self::None | Self::Watch(_) => None,
            Self::Chase(chase) => chase.team,
            Self::Flee(flee) => flee.team,
        }
    }

    /// Those that it names.
    pub(crate) fn targets(&self) -> &[AgentId] {
        match self {
            Self::None | Self::Chase(Chase { team: Some(_), .. }) => &[],
            Self::Watch(watch) => &watch.targets,
            Self::Chase(chase) => std::slice::from_ref(&chase.target),
            Self::Flee(flee) => &flee.threats,
        }
    }
}
