use glam::Vec2;

use super::context::Context;
use super::decision::Decision;
use super::escort::Escort;
use super::formation::Formation;
use super::limits::check_distance;
use super::post_chooser::{Distances, Manner};
use super::target::Target;
use crate::agent::Task;
use crate::error::{Result, check_range};
use crate::report::AgentId;
use crate::setters::setters;
use crate::store::record;

/// The longest offset along each axis, in metres.
const WIDEST_OFFSET: f32 = 100.0;

/// An order to keep another agent company, or a [marker](crate::World::add_marker). Its distances are walking
/// distances, from centre to centre.
///
/// It matches the pace of a moving target, and rests out of the way. If the target is despawned, it stands idle.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Follow {
    /// The leader.
    pub target: AgentId,
    /// It stops this far away, or as near to that as there is room. Default 1.5.
    pub stop_distance: f32,
    /// It sets off beyond this, or beyond `stop_distance` if that is more. Default 2.5.
    pub start_distance: f32,
    /// Within this it goes at half speed, unless the target is faster. Default 4.
    pub walk_distance: f32,
    /// Its slot in a formation: x and z in the frame of the leader's travel, where +Z is ahead and +X is to the left.
    /// Where there is no room for that it falls into file, and the distances above apply. Default: none.
    pub offset: Option<Vec2>,
}

record!(Follow {
    1 => target, 2 => stop_distance, 3 => start_distance, 4 => walk_distance, 5 => offset = None
} if |follow| follow.check().is_ok());

impl Follow {
    /// With the default distances.
    pub fn new(target: AgentId) -> Self {
        Self { target, stop_distance: 1.5, start_distance: 2.5, walk_distance: 4.0, offset: None }
    }

    setters!(with_stop_distance: stop_distance, with_start_distance: start_distance, with_walk_distance: walk_distance);

    /// Sets [`offset`](Self::offset).
    #[must_use]
    pub fn with_offset(mut self, offset: Vec2) -> Self {
        self.offset = Some(offset);
        self
    }

    pub(super) fn check(&self) -> Result<()> {
        for part in self.offset.unwrap_or_default().to_array() {
            check_range("offset", part, -WIDEST_OFFSET, WIDEST_OFFSET)?;
        }
        check_distance("stop_distance", self.stop_distance)?;
        check_distance("start_distance", self.start_distance)?;
        check_distance("walk_distance", self.walk_distance)
    }

    pub(super) fn decide(&self, escort: &mut Escort, context: &Context) -> Decision {
        self.behind_leader(context, |leader| escort.decide(leader, self.distances(Manner::Company), context))
    }

    pub(super) fn decide_in(&self, formation: &mut Formation, context: &Context) -> Decision {
        let (offset, in_file) = (self.offset.unwrap_or_default(), self.distances(Manner::File));
        self.behind_leader(context, |leader| formation.decide(leader, offset, in_file, context))
    }

    fn distances(&self, manner: Manner) -> Distances {
        Distances { stop: self.stop_distance, start: self.start_distance, walk: self.walk_distance, manner }
    }

    fn behind_leader(&self, context: &Context, decide: impl FnOnce(&Target) -> Decision) -> Decision {
        let Some(leader) = context.view.target(self.target) else { return Decision::to(Task::Idle) };
        let mut decision = decide(&leader);
        decision.guidance.leader = Some(self.target);
        decision
    }
}
