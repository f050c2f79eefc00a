//! Who hears a chaser's call to its allies.

use super::view::View;
use crate::path::FieldLimits;
use crate::report::AgentId;

impl View<'_> {
    /// The others of its team that are within `range` on foot, of those that `would_answer`.
    pub(super) fn allies_within(&self, range: f32, would_answer: impl Fn(AgentId) -> bool) -> Vec<AgentId> {
        let (own, mut allies) = (&self.own, Vec::new());
        let Some(team) = self.world.teams.of(own.id) else { return allies };
        self.world.teams.near(team, own.feet(), range, |id, _| {
            allies.extend((id != own.id && would_answer(id)).then_some(id));
        });
        let start = own.footing().or_else(|| own.mesh.locate(own.feet()));
        let Some(start) = start.filter(|_| !allies.is_empty()) else { return Vec::new() };
        // A call carries as a sound does, up a drop too.
        self.with_field(own.mesh, start, FieldLimits { is_two_way: true, ..FieldLimits::whole(range) }, |field| {
            let spot = |id: AgentId| self.target(id)?.spot_on(own.mesh);
            allies.retain(|&id| spot(id).is_some_and(|spot| field.distance_to(spot) <= range));
        });
        allies
    }
}
