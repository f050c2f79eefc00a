use glam::{Vec2, Vec3};

use crate::report::AgentId;
use crate::store::stored;

/// What an agent is doing for its order, or for a reaction.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Task {
    Idle,
    /// Like `Idle`, but it counts as arrived.
    Rest,
    GoTo(Vec3),
    Route(Vec<Vec3>),
    Drive(Vec2),
}

stored!(enum Task {
    0 => Idle, 1 => Rest, 2 => GoTo(point), 3 => Route(points), 4 => Drive(velocity)
} if |task| match task {
    Task::Drive(velocity) => velocity.is_finite(),
    _ => task.goals().iter().all(|goal| goal.is_finite()),
});

impl Task {
    pub fn goals(&self) -> &[Vec3] {
        match self {
            Self::GoTo(goal) => std::slice::from_ref(goal),
            Self::Route(goals) => goals,
            Self::Idle | Self::Rest | Self::Drive(_) => &[],
        }
    }
}

/// How a behaviour wants its agent to go about its task.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Guidance {
    /// On foot, in m/s. A run-up is as fast as it has to be.
    pub speed_limit: f32,
    /// In m/s, on links too. It still hurries out of others' way.
    pub top_speed: f32,
    pub ending: Ending,
    /// What it faces while it stands.
    pub gaze: Option<Vec3>,
    /// The one that it follows, and so gives way to.
    pub leader: Option<AgentId>,
}

stored!(Guidance {
    speed_limit, top_speed, ending, gaze, leader
} if |guidance| guidance.speed_limit >= 0.0 && guidance.top_speed > 0.0);

impl Guidance {
    pub const NONE: Self =
        Self { speed_limit: f32::INFINITY, top_speed: f32::INFINITY, ending: Ending::Stop, gaze: None, leader: None };
}

/// What comes of an agent's getting to the last goal of its task.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Ending {
    Stop,
    /// It would stop too, but the goal keeps moving.
    Open,
    /// It reports that it has passed the point of this `index`, and goes on to the next without braking.
    RunThrough {
        index: usize,
        onward: Vec3,
    },
}

stored!(enum Ending {
    0 => Stop, 1 => Open, 2 => RunThrough { index, onward }
} if |ending| !matches!(ending, Ending::RunThrough { onward, .. } if !onward.is_finite()));
