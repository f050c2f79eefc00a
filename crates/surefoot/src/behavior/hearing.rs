//! Spreads a noise over the navmesh of each body in turn, a part in each step.

use std::sync::Arc;

use super::Noise;
use super::view::WorldView;
use crate::navmesh::NavMesh;
use crate::path::{Field, FieldLimits};
use crate::report::{AgentId, BodyId};
use crate::store::stored;

/// It does this much work in a step, whatever the budget.
const LEAST_WORK: u64 = 64;

/// How far the first noise in the queue has got.
#[derive(Debug, Clone, Default)]
pub(super) struct Hearing {
    /// The bodies that it is done with.
    finished: Vec<BodyId>,
    /// On the navmesh of the next one. Where the field has been lost, by a snapshot or a rebake, this much is repeated.
    work: usize,
    field: Field,
    /// The navmesh that `field` is on.
    mesh: Option<Arc<NavMesh>>,
}

stored!(Hearing { finished, work; field, mesh });

impl Hearing {
    /// Adds those who hear `noise` now, with their walking distances, and takes its work off `budget`.
    /// Returns whether it has reached everyone.
    pub fn spread(
        &mut self,
        noise: &Noise,
        world: WorldView,
        budget: &mut u64,
        heard: &mut Vec<(AgentId, f32)>,
    ) -> bool {
        for (body, live_mesh) in world.meshes.iter() {
            if self.finished.contains(&body) {
                continue;
            }
            if !self.spread_to(body, &live_mesh.mesh, noise, world, budget, heard) {
                return false;
            }
            self.finished.push(body);
            (self.work, self.mesh) = (0, None);
        }
        self.finished.clear();
        true
    }

    fn spread_to(
        &mut self,
        body: BodyId,
        mesh: &Arc<NavMesh>,
        noise: &Noise,
        world: WorldView,
        budget: &mut u64,
        heard: &mut Vec<(AgentId, f32)>,
    ) -> bool {
        let members =
            world.members.iter().filter(|&(id, member)| member.mesh_key.body == body && Some(id) != noise.source);
        let places = members.map(|(id, member)| (id, member.agent.mover().position));
        let mut near = places.filter(|(_, feet)| feet.distance(noise.position) <= noise.range).peekable();
        let locate = || mesh.locate(noise.position).or_else(|| mesh.nearest(noise.position, noise.range, |_| true));
        let Some(start) = near.peek().and_then(|_| locate()) else { return true };
        if !self.mesh.replace(Arc::clone(mesh)).is_some_and(|old| Arc::ptr_eq(&old, mesh)) {
            self.field.begin(start);
        }
        let limits = FieldLimits { is_two_way: true, ..FieldLimits::whole(noise.range) };
        let until = self.work.saturating_add((*budget).max(LEAST_WORK).try_into().unwrap_or(usize::MAX));
        let is_complete = self.field.advance(mesh, limits, until);
        *budget = budget.saturating_sub(self.field.work().saturating_sub(self.work) as u64);
        self.work = self.field.work();
        for (id, feet) in near.filter(|_| is_complete) {
            let spot = world.get(id).and_then(|viewed| viewed.footing_on(mesh)).or_else(|| mesh.locate(feet));
            let distance = spot.map(|spot| self.field.distance_to(spot) + start.position.distance(noise.position));
            heard.extend(distance.filter(|&distance| distance <= noise.range).map(|distance| (id, distance)));
        }
        is_complete
    }
}
