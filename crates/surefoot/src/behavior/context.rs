use glam::Vec3;

use super::noise::Noise;
use super::posts::Posts;
use super::view::View;
use crate::random::Random;
use crate::report::{AgentId, EventKind};

/// What a behaviour has to go on, and where it reports.
pub(super) struct Context<'a> {
    pub view: &'a View<'a>,
    pub posts: &'a Posts,
    /// Seconds since the last one.
    pub elapsed: f32,
    /// Heard since then.
    pub noise: Option<Noise>,
    pub random: &'a mut Random,
    pub events: &'a mut Vec<EventKind>,
    /// What it calls to its allies, and how far that carries on foot.
    pub call: Option<(Call, f32)>,
}

/// Word of where a target is, from an ally or from the host.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Call {
    pub target: AgentId,
    pub position: Vec3,
    pub velocity: Vec3,
}
