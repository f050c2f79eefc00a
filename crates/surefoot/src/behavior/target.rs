//! What a behaviour attends to: another agent, a marker, or the place of a noise.

use glam::Vec3;

use super::Sighting;
use super::view::{AgentView, View};
use crate::body::Metrics;
use crate::level::MachineId;
use crate::navmesh::{NavMesh, Spot};
use crate::report::AgentId;

#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    pub id: AgentId,
    pub feet: Vec3,
    /// Without pushes.
    pub velocity: Vec3,
    /// What it can walk on. A mere point counts as one of the watcher's own kind.
    pub mesh: &'a NavMesh,
    /// `None` for a mere point.
    pub viewed: Option<AgentView<'a>>,
}

impl<'a> View<'a> {
    /// An agent or a marker.
    pub fn target(&self, id: AgentId) -> Option<Target<'a>> {
        let agent = |viewed: AgentView<'a>| Target {
            id,
            feet: viewed.feet(),
            velocity: viewed.agent.mover().velocity,
            mesh: viewed.mesh,
            viewed: Some(viewed),
        };
        self.world.get(id).map(agent).or_else(|| {
            let marker = self.world.markers.get(id)?;
            Some(Target { id, velocity: marker.velocity, ..self.point(marker.position) })
        })
    }

    /// A place as a target. Its id names nothing.
    pub fn point(&self, feet: Vec3) -> Target<'a> {
        Target { id: AgentId::default(), feet, velocity: Vec3::ZERO, mesh: self.own.mesh, viewed: None }
    }
}

impl<'a> Target<'a> {
    pub fn body(&self) -> &'a Metrics {
        &self.mesh.metrics
    }

    /// Its body as it is now, which may be crouched.
    pub fn silhouette(&self) -> &'a Metrics {
        self.viewed.map_or(self.body(), |viewed| &viewed.agent.mover().metrics)
    }

    /// A point takes no room.
    pub fn radius(&self) -> f32 {
        self.viewed.map_or(0.0, |viewed| viewed.body().radius)
    }

    pub fn is_crossing(&self) -> bool {
        self.viewed.is_some_and(|viewed| viewed.agent.is_in_transit())
    }

    /// The platform that it is on, unless it is on its way back to the ground.
    pub fn platform(&self) -> Option<MachineId> {
        self.viewed?.agent.aboard().filter(|_| !self.is_crossing())
    }

    /// Where it walks, or where the link that it is on ends. `None` for an agent in the air.
    pub fn ground(&self) -> Option<Vec3> {
        match self.viewed {
            Some(viewed) => viewed.agent.ground(),
            None => Some(self.mesh.locate(self.feet).map_or(self.feet, |spot| spot.position)),
        }
    }

    /// Its `ground` on the navmesh of any body.
    pub fn footing_on(&self, mesh: &NavMesh) -> Option<Spot> {
        self.viewed.map_or_else(|| mesh.locate(self.feet), |viewed| viewed.footing_on(mesh))
    }

    /// Likewise, or else the ground under it.
    pub fn spot_on(&self, mesh: &NavMesh) -> Option<Spot> {
        self.viewed.and_then(|viewed| viewed.footing_on(mesh)).or_else(|| mesh.locate(self.feet))
    }

    /// That on its own navmesh, even where that is forbidden to it.
    pub fn spot(&self) -> Option<Spot> {
        self.viewed.and_then(|viewed| viewed.footing()).or_else(|| self.mesh.locate(self.feet))
    }

    /// What one who sees it now remembers.
    pub fn sighting(&self) -> Sighting {
        let velocity = self.viewed.map_or(self.velocity, |viewed| viewed.agent.velocity());
        Sighting { position: self.feet, velocity, age: 0.0 }
    }
}
