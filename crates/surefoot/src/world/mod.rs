//! Owns the level, the navmeshes and the agents, and steps them.

mod agents;
mod budget;
mod hosting;
mod planner;
mod senses;
mod snapshot;
mod step;

use std::sync::{Arc, OnceLock};

pub use agents::MAX_AGENTS;
pub use budget::Budget;
use planner::Planner;

use crate::agent::{Habitat, Habitats};
use crate::bake::Progress;
use crate::behavior::Minds;
use crate::body::Body;
use crate::crowd::{Crowd, Member, Members};
use crate::error::{Error, Result};
use crate::level::Level;
use crate::navmesh::NavMesh;
use crate::report::{AgentId, BodyId, EventKind};
use crate::store::{Known, record};

/// Something that happened during a step.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// To whom.
    pub agent: AgentId,
    /// What.
    pub kind: EventKind,
}

record!(Event { 1 => agent, 2 => kind });

/// A level with characters in it. The same calls give the same bits, on any number of threads.
#[derive(Debug, Clone)]
pub struct World {
    level: Arc<Level>,
    /// The level as it stood when the first body was added.
    origin: OnceLock<Arc<Known<Level>>>,
    /// Whether the host has had the chance to change `level` since the last step.
    is_edited: bool,
    habitats: Habitats,
    members: Members,
    minds: Minds,
    crowd: Crowd,
    planner: Planner,
    budget: Budget,
    events: Vec<Event>,
}

impl World {
    /// A world with no bodies or agents yet.
    pub fn new(level: Level) -> Self {
        Self {
            level: Arc::new(level),
            origin: OnceLock::new(),
            is_edited: false,
            habitats: Habitats::default(),
            members: Members::default(),
            minds: Minds::default(),
            crowd: Crowd::default(),
            planner: Planner::default(),
            budget: Budget::default(),
            events: Vec::new(),
        }
    }

    /// For rays and sweeps.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// For edits. Bodies meet them in the next step. Navmeshes follow within the [`Budget`], and then plans do.
    pub fn level_mut(&mut self) -> &mut Level {
        self.is_edited = true;
        Arc::make_mut(&mut self.level)
    }

    /// Whether every navmesh has caught up with the edits to the level.
    pub fn is_up_to_date(&self) -> bool {
        !self.is_edited && self.habitats.values().all(Habitat::is_up_to_date)
    }

    /// Sets how much searching and rebuilding a step may do.
    pub fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
    }

    /// Bakes a navmesh for a kind of character. Any number of agents can share it.
    pub fn add_body(&mut self, body: Body) -> Result<BodyId> {
        self.add_body_with_progress(body, &Progress::default())
    }

    /// Like [`add_body`](Self::add_body), and keeps `progress` up to date for another thread to read.
    pub fn add_body_with_progress(&mut self, body: Body, progress: &Progress) -> Result<BodyId> {
        Ok(self.add_navmesh(NavMesh::bake_with_progress(&self.level, &body, progress)?))
    }

    /// Adds a kind of character by a navmesh that is already baked. If that was for another state of the level, it
    /// catches up at once.
    pub fn add_navmesh(&mut self, mut mesh: NavMesh) -> BodyId {
        mesh.update(&self.level);
        self.origin();
        self.habitats.insert(Habitat::new(mesh, &self.level))
    }

    /// Bakes afresh for other measures, for tuning. The body's agents keep their orders, and start again at rest as
    /// after a [`warp`](Self::warp).
    pub fn set_body(&mut self, id: BodyId, body: Body) -> Result<()> {
        self.habitat(id)?;
        let habitat = Habitat::new(NavMesh::bake(&self.level, &body)?, &self.level);
        self.habitats[id] = habitat;
        let dwellers: Vec<_> = self.poses().filter(|&(agent, _)| self.body_of(agent) == Ok(id)).collect();
        dwellers.into_iter().try_for_each(|(agent, pose)| {
            self.planner.restart(agent);
            self.members[agent].address.is_behind = false;
            self.warp(agent, pose.position)
        })
    }

    /// The seconds that have been stepped.
    pub fn time(&self) -> f64 {
        self.minds.clock
    }

    /// For paths and other queries.
    pub fn navmesh(&self, body: BodyId) -> Result<&NavMesh> {
        self.habitat(body).map(|habitat| &*habitat.mesh)
    }

    fn habitat(&self, body: BodyId) -> Result<&Habitat> {
        self.habitats.get(body).ok_or(Error::StaleId("body"))
    }

    /// What happened in the last step. Each agent's events are in the order in which they happened.
    pub fn events(&self) -> &[Event] {
        &self.events
    }
}
