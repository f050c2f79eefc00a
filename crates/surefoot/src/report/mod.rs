//! What agents tell their host: poses, statuses, events and advice.

mod advice;
mod event;
mod ids;
mod pose;
mod upcoming;

pub use advice::{Advice, Cue};
pub use event::EventKind;
pub use ids::{AgentId, BodyId};
pub use pose::{Pose, Status};
pub use upcoming::{Next, Upcoming};
