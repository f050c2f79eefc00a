//! Owns the level, the navmeshes and the agents, and steps them.

mod agents;

use slotmap::SlotMap;

use crate::agent::{Agent, EventKind, Surroundings};
use crate::bake::Progress;
use crate::body::{Body, MAX_STEP};
use crate::error::{Error, Result, check_range};
use crate::level::Level;
use crate::navmesh::NavMesh;

slotmap::new_key_type! {
    /// Names a kind of character in its [`World`].
    pub struct BodyId;
    /// Names a character in its [`World`].
    pub struct AgentId;
}

/// Something that happened during a step.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// To whom.
    pub agent: AgentId,
    /// What.
    pub kind: EventKind,
}

/// A level with characters in it. The same calls give the same bits, on any number of threads.
#[derive(Debug, Clone)]
pub struct World {
    level: Level,
    meshes: SlotMap<BodyId, NavMesh>,
    agents: SlotMap<AgentId, (BodyId, Agent)>,
    events: Vec<Event>,
}

impl World {
    /// A world with no bodies or agents yet.
    pub fn new(level: Level) -> Self {
        Self { level, meshes: SlotMap::default(), agents: SlotMap::default(), events: Vec::new() }
    }

    /// For rays and sweeps.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Bakes a navmesh for a kind of character. Any number of agents can share it.
    pub fn add_body(&mut self, body: Body) -> Result<BodyId> {
        self.add_body_with_progress(body, &Progress::default())
    }

    /// Like [`add_body`](Self::add_body), and keeps `progress` up to date for another thread to read.
    pub fn add_body_with_progress(&mut self, body: Body, progress: &Progress) -> Result<BodyId> {
        Ok(self.meshes.insert(NavMesh::bake_with_progress(&self.level, &body, progress)?))
    }

    /// For paths and other queries.
    pub fn navmesh(&self, body: BodyId) -> Result<&NavMesh> {
        self.meshes.get(body).ok_or(Error::StaleId("body"))
    }

    /// Moves everyone on by `seconds`, from 0 to [`MAX_STEP`].
    pub fn step(&mut self, seconds: f32) -> Result<()> {
        check_range("the time step", seconds, 0.0, MAX_STEP)?;
        self.events.clear();
        if seconds == 0.0 {
            return Ok(());
        }
        for (id, (body, agent)) in &mut self.agents {
            agent.step(Surroundings { level: &self.level, mesh: &self.meshes[*body] }, seconds);
            self.events.extend(agent.events.drain(..).map(|kind| Event { agent: id, kind }));
        }
        Ok(())
    }

    /// What happened in the last step. Each agent's events are in the order in which they happened.
    pub fn events(&self) -> &[Event] {
        &self.events
    }
}
