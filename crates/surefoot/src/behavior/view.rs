//! The world as one agent finds it.

use std::cell::{Cell, RefCell};

use glam::{Vec3, Vec3Swizzles};

use super::markers::Markers;
use super::teams::Teams;
use crate::agent::{Agent, LiveMeshes, Task};
use crate::body::Metrics;
use crate::crowd::Members;
use crate::level::Level;
use crate::navmesh::{NavMesh, Spot};
use crate::path::{Field, FieldLimits};
use crate::report::{AgentId, Status};

/// Everyone, and where they are.
#[derive(Clone, Copy)]
pub(crate) struct WorldView<'a> {
    pub level: &'a Level,
    pub meshes: &'a LiveMeshes,
    pub members: &'a Members,
    pub markers: &'a Markers,
    pub teams: &'a Teams,
}

#[derive(Clone, Copy)]
pub(crate) struct AgentView<'a> {
    pub id: AgentId,
    pub agent: &'a Agent,
    pub mesh: &'a NavMesh,
}

impl<'a> WorldView<'a> {
    pub fn get(&self, id: AgentId) -> Option<AgentView<'a>> {
        self.members.get(id).map(|member| AgentView {
            id,
            agent: &member.agent,
            mesh: member.mesh_key.mesh(self.meshes),
        })
    }

    pub fn view(self, id: AgentId) -> Option<View<'a>> {
        Some(View { own: self.get(id)?, world: self, work: Cell::new(0) })
    }
}

impl<'a> AgentView<'a> {
    pub fn feet(&self) -> Vec3 {
        self.agent.mover().position
    }

    pub fn body(&self) -> &'a Metrics {
        &self.mesh.metrics
    }

    pub fn footing(&self) -> Option<Spot> {
        self.agent.footing(self.mesh)
    }

    /// Whether it was sent to `goal`, and has come as near as it will.
    pub fn has_ended_way_to(&self, goal: Vec3) -> bool {
        *self.agent.task() == Task::GoTo(goal)
            && (self.agent.has_ended_journey() || self.agent.status() == Status::Stuck)
    }

    /// Its ground on the navmesh of any body.
    pub fn footing_on(&self, mesh: &NavMesh) -> Option<Spot> {
        let same = mesh.shares_ground_with(self.mesh).then(|| self.footing());
        same.filter(|spot| spot.is_none_or(|spot| mesh.is_open(spot.polygon)))
            .unwrap_or_else(|| mesh.beside(self.agent.ground()?))
    }
}

pub(crate) struct View<'a> {
    pub world: WorldView<'a>,
    pub own: AgentView<'a>,
    /// Polygons that it has looked at.
    work: Cell<usize>,
}

impl View<'_> {
    pub fn work(&self) -> usize {
        self.work.get()
    }

    pub fn spend(&self, work: usize) {
        self.work.set(self.work.get() + work);
    }

    /// Lends `read` the distances from `start`.
    pub fn with_field<R>(&self, mesh: &NavMesh, start: Spot, limits: FieldLimits, read: impl FnOnce(&Field) -> R) -> R {
        thread_local! {
            static SPARE: RefCell<Vec<Field>> = const { RefCell::new(Vec::new()) };
        }
        let mut field = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
        field.spread(mesh, start, limits);
        self.spend(field.work());
        let result = read(&field);
        SPARE.with_borrow_mut(|spare| spare.push(field));
        result
    }

    /// The walking distance, or infinity if that is over `limits.range`.
    pub fn distance(&self, mesh: &NavMesh, [start, end]: [Spot; 2], limits: FieldLimits) -> f32 {
        let travel = (end.position - start.position).xz();
        let distance = if travel.length() > limits.range {
            f32::INFINITY
        } else if mesh.trace(start.polygon, start.position.xz(), travel, |_, _| true).polygon == end.polygon {
            travel.length()
        } else {
            self.with_field(mesh, start, FieldLimits { goal: Some(end), ..limits }, |field| field.distance_to(end))
        };
        if distance > limits.range { f32::INFINITY } else { distance }
    }
}
