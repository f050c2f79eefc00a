//! Noises, which carry along the ground and not through walls.

use glam::Vec3;

use super::view::WorldView;
use crate::error::{Result, check_point, check_range};
use crate::path::{Field, FieldLimits};
use crate::report::AgentId;
use crate::store::record;

/// In metres. It bounds the work of one noise.
const LOUDEST: f32 = 500.0;

/// A sound that the host [raises](crate::World::make_noise).
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Noise {
    /// Where it comes from.
    pub position: Vec3,
    /// The walking distance at which it is still heard, up to 500 m.
    pub range: f32,
    /// Who made it. A chaser or a runaway ignores the noises of those that it does not care about.
    pub source: Option<AgentId>,
}

record!(Noise { 1 => position, 2 => range, 3 => source } if |noise| noise.check().is_ok());

impl Noise {
    /// A noise that nobody in particular made.
    pub fn new(position: Vec3, range: f32) -> Self {
        Self { position, range, source: None }
    }

    /// Sets [`source`](Self::source).
    #[must_use]
    pub fn by(mut self, source: AgentId) -> Self {
        self.source = Some(source);
        self
    }

    /// Names the first number that is out of range. Whatever takes a noise runs this.
    pub fn check(&self) -> Result<()> {
        check_point("position", self.position)?;
        check_range("range", self.range, 0.0, LOUDEST)
    }

    /// Those who hear it, with their walking distances.
    pub(super) fn listeners(&self, world: WorldView, field: &mut Field) -> Vec<(AgentId, f32)> {
        let mut listeners = Vec::new();
        for (body, live_mesh) in world.meshes.iter() {
            let mesh = &live_mesh.mesh;
            let mut near = world.members.iter().filter(|&(id, member)| {
                member.mesh_key.body == body
                    && Some(id) != self.source
                    && member.agent.mover().position.distance(self.position) <= self.range
            });
            let Some(first) = near.next() else { continue };
            let start = mesh.locate(self.position).or_else(|| mesh.nearest(self.position, self.range, |_| true));
            let Some(start) = start else { continue };
            field.spread(
                mesh,
                start,
                FieldLimits { entries: (0, usize::MAX), is_two_way: true, ..FieldLimits::of(self.range) },
            );
            for (id, member) in std::iter::once(first).chain(near) {
                let spot = world
                    .get(id)
                    .and_then(|viewed| viewed.footing_on(mesh))
                    .or_else(|| mesh.locate(member.agent.mover().position));
                let distance = spot.map(|spot| field.distance_to(spot) + start.position.distance(self.position));
                listeners.extend(distance.filter(|&distance| distance <= self.range).map(|distance| (id, distance)));
            }
        }
        listeners
    }
}
