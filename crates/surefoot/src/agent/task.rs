use glam::{Vec2, Vec3};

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

impl Task {
    pub(super) fn goals(&self) -> &[Vec3] {
        match self {
            Self::GoTo(goal) => std::slice::from_ref(goal),
            Self::Route(goals) => goals,
            Self::Idle | Self::Rest | Self::Drive(_) => &[],
        }
    }
}

/// How an agent goes about its task.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Style {
    /// On foot, in m/s. A run-up is as fast as it has to be.
    pub speed_limit: f32,
    /// What it faces while it stands.
    pub gaze: Option<Vec3>,
}

impl Default for Style {
    fn default() -> Self {
        Self { speed_limit: f32::INFINITY, gaze: None }
    }
}
