//! What an agent is about to do.

use glam::Vec3;

use crate::navmesh::Action;

/// The next thing in an agent's way that an animation may have to wind up for.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Upcoming {
    /// What it is.
    pub what: Next,
    /// Until then, if nobody gets in its way. It grows where the agent has to queue, or to back up for a run.
    pub seconds: f32,
    /// Where its feet will be.
    pub position: Vec3,
}

/// A change in how an agent moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Next {
    /// It takes off, steps off a ledge, mounts a ladder, begins to mantle, or sets out on a link.
    Move(Action),
    /// It comes down from the leap that it is in, or gets off its ladder, its ledge or its straight link.
    Landing,
    /// It comes to rest.
    Stop,
}
