//! Owns the level, the navmeshes and the agents, and steps them.

mod agents;
mod bodies;
mod budget;
mod chunks;
mod hosting;
mod loader;
mod machines;
mod planner;
mod senses;
mod settings;
mod snapshot;
mod step;
mod targets;

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

pub use agents::MAX_AGENTS;
pub use budget::Budget;
pub use loader::ChunkLoader;
use machines::MachineWork;
use planner::Planner;

use crate::agent::{LiveMesh, LiveMeshes};
use crate::behavior::Minds;
use crate::crowd::{Crowd, Member, Members};
use crate::level::Level;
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
    /// The level as it stood when the first body was added, but for its chunks.
    origin: OnceLock<Arc<Known<Level>>>,
    /// Whether the host has had the chance to change `level` since the last step.
    is_edited: bool,
    meshes: LiveMeshes,
    members: Members,
    /// Those who wait to get off a link before they change their body.
    changing_bodies: Vec<AgentId>,
    /// Those who are told to face another agent or a marker.
    facing_others: BTreeSet<AgentId>,
    minds: Minds,
    crowd: Crowd,
    planner: Planner,
    machine_work: MachineWork,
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
            meshes: LiveMeshes::default(),
            members: Members::default(),
            changing_bodies: Vec::new(),
            facing_others: BTreeSet::new(),
            minds: Minds::default(),
            crowd: Crowd::default(),
            planner: Planner::default(),
            machine_work: MachineWork::default(),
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
        !self.is_edited && self.meshes.values().all(LiveMesh::is_up_to_date)
    }

    /// Sets how much searching and rebuilding a step may do.
    pub fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
    }

    /// How much searching and rebuilding a step may do.
    pub fn budget(&self) -> Budget {
        self.budget
    }

    /// The seconds that have been stepped.
    pub fn time(&self) -> f64 {
        self.minds.clock
    }

    /// What happened in the last step. Each agent's events are in the order in which they happened.
    pub fn events(&self) -> &[Event] {
        &self.events
    }
}
