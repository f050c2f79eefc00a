use super::context::Context;
use super::decision::Decision;
use super::escort::Escort;
use super::limits::check_distance;
use super::post_chooser::Distances;
use crate::agent::Task;
use crate::error::Result;
use crate::report::AgentId;
use crate::setters::setters;
use crate::store::record;

/// An order to keep another agent company. Its distances are walking distances, from centre to centre.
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
}

record!(Follow { 1 => target, 2 => stop_distance, 3 => start_distance, 4 => walk_distance } if |follow| follow.check().is_ok());

impl Follow {
    /// With the default distances.
    pub fn new(target: AgentId) -> Self {
        Self { target, stop_distance: 1.5, start_distance: 2.5, walk_distance: 4.0 }
    }

    setters!(with_stop_distance: stop_distance, with_start_distance: start_distance, with_walk_distance: walk_distance);

    pub(super) fn check(&self) -> Result<()> {
        check_distance("stop_distance", self.stop_distance)?;
        check_distance("start_distance", self.start_distance)?;
        check_distance("walk_distance", self.walk_distance)
    }

    pub(super) fn decide(&self, escort: &mut Escort, context: &Context) -> Decision {
        let Some(leader) = context.view.world.get(self.target) else { return Decision::to(Task::Idle) };
        let distances = Distances {
            stop: self.stop_distance,
            start: self.start_distance,
            walk: self.walk_distance,
            is_hostile: false,
        };
        let mut decision = escort.decide(&leader, distances, context);
        decision.guidance.leader = Some(self.target);
        decision
    }
}
