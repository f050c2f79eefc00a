use super::noise::Noise;
use super::posts::Posts;
use super::view::View;
use crate::random::Random;
use crate::report::EventKind;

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
}
