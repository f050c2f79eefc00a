use bevy_ecs::prelude::*;
use glam::Vec3;
use surefoot::{AgentId, Budget, Chunk, ChunkId, ChunkLoader, Drawing, Hit, Level, NavMesh, Noise, Sight, Sighting};

use crate::Result;
use crate::registry::{Kind, Registry};

/// Queries, and the calls that are not states of an entity.
///
/// It knows an entity from the first [`Sync`](crate::SurefootSystems::Sync) after that was spawned.
#[derive(Resource)]
pub struct Surefoot {
    pub(crate) world: surefoot::World,
    pub(crate) registry: Registry,
}

impl Surefoot {
    pub(crate) fn new(level: Level) -> Self {
        Self { world: surefoot::World::new(level), registry: Registry::default() }
    }

    /// The navmesh of a [`NavBody`](crate::NavBody): for paths and other queries, to draw, and to store.
    pub fn navmesh(&self, body: Entity) -> Result<&NavMesh> {
        Ok(self.world.navmesh(self.registry.body(body)?)?)
    }

    /// The first [`NavSolid`](crate::NavSolid) or machine on the line from `from` to `to`, and where it is met. A chunk
    /// is no entity: for those, cast the ray in the level of the [`world`](Self::world).
    pub fn raycast(&self, from: Vec3, to: Vec3) -> Result<Option<(Entity, Hit)>> {
        let hit = self.world.level().raycast(from, to)?;
        let entity = |hit: &Hit| match hit.machine {
            Some(machine) => self.registry.machine_entity(machine),
            None => self.registry[Kind::Solid].entity(hit.solid.to_bits()),
        };
        Ok(hit.and_then(|hit| Some((entity(&hit)?, hit))))
    }

    /// The metres that are left of an agent's way. `None` while it has none planned.
    pub fn remaining_distance(&self, agent: Entity) -> Result<Option<f32>> {
        Ok(self.world.remaining_distance(self.registry.agent(agent)?)?)
    }

    /// Whether `watcher` sees `target` now.
    pub fn can_see(&self, watcher: Entity, target: Entity, sight: Sight) -> Result<bool> {
        Ok(self.world.can_see(self.registry.agent(watcher)?, self.registry.target(target)?, sight)?)
    }

    /// What `watcher` remembers of a target of its reaction.
    pub fn last_seen(&self, watcher: Entity, target: Entity) -> Result<Option<Sighting>> {
        Ok(self.world.last_seen(self.registry.agent(watcher)?, self.registry.target(target)?)?)
    }

    /// Adds what is left of an agent's way to a drawing, and the outline of what its reaction sees.
    pub fn draw_agent(&self, agent: Entity, drawing: &mut Drawing) -> Result<()> {
        let agent = self.registry.agent(agent)?;
        drawing.add_way(&self.world, agent)?;
        Ok(drawing.add_sight(&self.world, agent)?)
    }

    /// Makes an agent jump to its full height. Returns false if it is not on the ground, or cannot jump.
    pub fn jump(&mut self, agent: Entity) -> Result<bool> {
        Ok(self.world.jump(self.registry.agent(agent)?)?)
    }

    /// Knocks an agent back, through nothing. Returns false while you move it, or while it is on a straight link.
    pub fn add_impulse(&mut self, agent: Entity, velocity: Vec3) -> Result<bool> {
        Ok(self.world.add_impulse(self.registry.agent(agent)?, velocity)?)
    }

    /// Makes an agent let go of its ladder or its ledge. Returns false if it is on neither.
    pub fn let_go(&mut self, agent: Entity) -> Result<bool> {
        Ok(self.world.let_go(self.registry.agent(agent)?)?)
    }

    /// Tells an agent where a target of its reaction was seen.
    pub fn alert(&mut self, agent: Entity, target: Entity, position: Vec3) -> Result<()> {
        Ok(self.world.alert(self.registry.agent(agent)?, self.registry.target(target)?, position)?)
    }

    /// Calls a platform to the stop with this index, as a button does. Agents call it by themselves.
    pub fn call_platform(&mut self, platform: Entity, stop: usize) -> Result<()> {
        Ok(self.world.call_platform(self.registry.machine(platform)?, stop)?)
    }

    /// Opens a door, or keeps it open, whatever its key.
    pub fn open_door(&mut self, door: Entity) -> Result<()> {
        Ok(self.world.open_door(self.registry.machine(door)?)?)
    }

    /// Puts a chunk into a [streamed](crate::SurefootPlugin::streamed) level.
    pub fn load_chunk(&mut self, chunk: &Chunk) -> Result<()> {
        Ok(self.world.load_chunk(chunk)?)
    }

    /// Takes a chunk out. The agents in it are kept as they are until it is back.
    pub fn unload_chunk(&mut self, chunk: ChunkId) -> Result<()> {
        Ok(self.world.unload_chunk(chunk)?)
    }

    /// Runs [`ChunkLoader::update`], which unloads what nobody needs and gives the chunks to load.
    pub fn update_loader(&mut self, loader: &mut ChunkLoader) -> Result<Vec<ChunkId>> {
        Ok(loader.update(&mut self.world)?)
    }

    /// In the next step, everyone within `range` on foot [hears](crate::EventKind::Heard) it. `source` is an agent.
    pub fn make_noise(&mut self, position: Vec3, range: f32, source: Option<Entity>) -> Result<()> {
        let mut noise = Noise::new(position, range);
        noise.source = source.map(|source| self.registry.agent(source)).transpose()?;
        Ok(self.world.make_noise(noise)?)
    }

    /// In m/s², toward -Y. Default 9.81.
    pub fn set_gravity(&mut self, gravity: f32) -> Result<()> {
        Ok(self.world.level_mut().set_gravity(gravity)?)
    }

    /// Sets whether a bake finds jumps and drops. It does by default.
    pub fn set_auto_links(&mut self, on: bool) {
        self.world.level_mut().set_auto_links(on);
    }

    /// Sets whether a bake takes stacked bars for a ladder. It does not by default.
    pub fn set_detect_ladders(&mut self, on: bool) {
        self.world.level_mut().set_detect_ladders(on);
    }

    /// Sets how much searching and rebuilding a step may do.
    pub fn set_budget(&mut self, budget: Budget) {
        self.world.set_budget(budget);
    }

    /// Seeds the choices of the patrols and wanderers that are ordered from now on.
    pub fn set_seed(&mut self, seed: u64) {
        self.world.set_seed(seed);
    }

    /// The library's own world, for every other query.
    pub fn world(&self) -> &surefoot::World {
        &self.world
    }

    /// An agent's or a marker's name in [`world`](Self::world).
    pub fn agent_id(&self, agent: Entity) -> Result<AgentId> {
        self.registry.target(agent)
    }

    /// The agent or the marker that [`world`](Self::world) names so.
    pub fn entity_of(&self, agent: AgentId) -> Option<Entity> {
        self.registry.agent_entity(agent)
    }
}
