//! Snapshots, for saved games and rollback.
//!
//! The durable part holds what the game would miss: the level, the bodies, and each agent's pose, orders and memory.
//! The replay part holds what can be worked out again, though not bit for bit: plans, queues, navmeshes and searches.

use std::sync::Arc;

use super::{Planner, World};
use crate::agent::LiveMesh;
use crate::arena::Arena;
use crate::body::{Body, Costs, Metrics};
use crate::error::{Error, Refusal, Result};
use crate::level::Level;
use crate::navmesh::NavMesh;
use crate::report::{AgentId, BodyId};
use crate::store::{Format, Known, Read, Reader, Writer, record, require, version_1};

/// Tells this release from all others.
const RELEASE: u64 = match u64::from_str_radix(env!("SUREFOOT_SOURCE_HASH"), 10) {
    Ok(hash) => hash,
    Err(_) => panic!("the build script gives a number"),
};

/// A little more than an agent with a long way takes.
const USUAL_AGENT_BYTES: usize = 1500;

/// What it takes to find or bake a body's first navmesh.
struct Recipe {
    body: Body,
    level: Arc<Level>,
    /// That of the navmesh. Another release cannot know it.
    identity: Option<u64>,
}

record!(Recipe { 1 => body, 2 => level; replay identity });

impl World {
    /// All that [`restore`](Self::restore) needs to go on from here, bit for bit. Every later release reads it too, on
    /// any platform.
    ///
    /// Of the level and the navmeshes it holds only what has changed since the first body was added. So build the
    /// level before that.
    ///
    /// ```
    /// # use surefoot::{Body, Level, Solid, Vec3, World};
    /// # let mut level = Level::new();
    /// # level.add_solid(Solid::cuboid(Vec3::new(20.0, 1.0, 20.0))?.at(Vec3::Y * -0.5))?;
    /// let mut world = World::new(level.clone());
    /// let human = world.add_body(Body::default())?;
    /// let npc = world.spawn(human, Vec3::ZERO)?;
    /// world.go_to(npc, Vec3::new(8.0, 0.0, 0.0))?;
    /// world.step(0.5)?;
    ///
    /// let mut loaded = World::new(level);
    /// loaded.restore(&world.snapshot())?;
    /// world.step(0.5)?;
    /// loaded.step(0.5)?;
    /// assert_eq!(loaded.pose(npc)?, world.pose(npc)?);
    /// # Ok::<(), surefoot::Error>(())
    /// ```
    pub fn snapshot(&self) -> Vec<u8> {
        Format::SNAPSHOT.seal(USUAL_AGENT_BYTES * self.members.len(), |writer| {
            let replay = writer.durable(|writer| self.write(writer));
            writer.put(&RELEASE);
            writer.put_bytes(&replay);
        })
    }

    /// Becomes the world that a [`snapshot`](Self::snapshot) was taken of. Ids from that world are valid again.
    ///
    /// This world must have started from the same level, built in the same order. It bakes for any body that it does
    /// not have yet. If another release took the snapshot, agents keep their poses, orders, settings and memories, and
    /// plan their ways again.
    ///
    /// A snapshot of a streamed level only names its chunks. If this world has them all loaded, it goes on bit for bit.
    /// Otherwise it keeps those that it has, agents plan again, and those on other ground wait for it.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<()> {
        let envelope = Format::SNAPSHOT.open(snapshot)?;
        require(envelope.rest.is_empty())?;
        *self = if envelope.version == 1 {
            self.read(Reader::durable(&version_1::snapshot(envelope.contents)?, None))?
        } else {
            let mut parts = Reader::new(envelope.contents);
            let (durable, release) = (parts.take_durable()?, parts.take::<u64>()?);
            match self.read(Reader::durable(durable, (release == RELEASE).then_some(parts.rest()))) {
                // The replay part names a chunk that this world does not have.
                Err(Error::Unreadable(Refusal::OtherLevel)) if self.level.is_streamed() => {
                    self.read(Reader::durable(durable, None))?
                }
                world => world?,
            }
        };
        Ok(())
    }

    fn write(&self, writer: &mut Writer) {
        let recipes = self.meshes.map(|LiveMesh { origin, .. }| Recipe {
            body: origin.root.body().clone(),
            level: Arc::clone(&origin.root.level),
            identity: Some(origin.identity()),
        });
        writer.field(1, &self.origin().identity());
        writer.refer_to(self.origin());
        writer.field(2, &self.level);
        writer.field(3, &self.budget);
        writer.field(4, &self.members);
        writer.field(5, &self.minds);
        writer.field(6, &self.events);
        writer.field(7, &recipes);
        let costs = self.members.iter().map(|(id, member)| (id, member.mesh_key.costs(&self.meshes)));
        let own_costs = costs.filter(|(_, costs)| !costs.is_empty()).map(|(id, costs)| (id, costs.clone()));
        writer.field_unless(8, &Vec::from_iter(own_costs), Vec::new());
        writer.end_record();
        writer.replay(|writer| {
            writer.put(&self.is_edited);
            writer.put(&self.crowd);
            self.meshes.values().for_each(|live_mesh| live_mesh.write(writer));
            self.planner.write(writer);
        });
    }

    fn read(&self, mut reader: Reader) -> Result<Self> {
        // A refusal must leave the origin open, for the level may still be in the making.
        let origin = self.origin.get().cloned().unwrap_or_else(|| Known::new(&self.level.without_chunks()));
        if reader.field::<u64>(1)? != origin.identity() {
            return Err(Refusal::OtherLevel.into());
        }
        reader.refer_to(&origin);
        reader.at_hand = Some(Arc::new(self.chunks_at_hand()));
        let mut world = Self {
            origin: origin.into(),
            level: reader.field(2)?,
            budget: reader.field(3)?,
            members: reader.field(4)?,
            minds: reader.field(5)?,
            events: reader.field(6)?,
            ..Self::new(Level::new())
        };
        let recipes: Arena<BodyId, Recipe> = reader.field(7)?;
        let own_costs: Vec<(AgentId, Costs)> = reader.field_or(8, Vec::new())?;
        reader.end_record().and(reader.finish())?;
        let bodies = world.members.iter().flat_map(|(_, member)| [Some(member.mesh_key.body), member.next_body]);
        require(bodies.flatten().all(|body| recipes.get(body).is_some()))?;
        world.changing_bodies =
            world.members.iter().filter_map(|(id, member)| member.next_body.and(Some(id))).collect();
        world.facing_others =
            world.members.iter().filter_map(|(id, it)| it.agent.faced_target().and(Some(id))).collect();
        world.meshes = recipes.try_map(|recipe| self.first_navmesh(recipe).map(LiveMesh::of))?;
        for (agent, costs) in own_costs {
            world.members.get_mut(agent).ok_or(Refusal::Damaged)?.mesh_key.set_costs(costs, &mut world.meshes);
        }
        let has_same_polygons = |(body, recipe): (BodyId, &Recipe)| {
            recipe.identity.is_some_and(|identity| identity == world.meshes[body].origin.identity())
        };
        if !recipes.iter().all(has_same_polygons) || reader.replay(|reader| world.read_navigation(reader))?.is_none() {
            if world.level.is_streamed() {
                Arc::make_mut(&mut world.level).change_chunks(|chunks| chunks.clone_from(&self.level.chunks));
            }
            world.start_navigation_afresh();
        }
        Ok(world)
    }

    fn first_navmesh(&self, Recipe { body, level, identity }: &Recipe) -> Result<Arc<Known<NavMesh>>> {
        let fits = |known: &&Arc<Known<NavMesh>>| {
            known.root.serves(body)
                && (Arc::ptr_eq(&known.root.level, level) || level.changes_since(&known.root.level).is_empty())
        };
        let fitting = || self.meshes.values().map(|live_mesh| &live_mesh.origin).filter(fits);
        let is_same = |known: &&Arc<Known<NavMesh>>| {
            known.root.body() == body && identity.is_none_or(|identity| identity == known.identity())
        };
        let mesh = match (fitting().find(is_same), fitting().find(|known| known.root.body() != body)) {
            (Some(known), _) => return Ok(Arc::clone(known)),
            (None, Some(known)) => {
                let mut mesh = NavMesh::clone(&known.root);
                mesh.set_body(body, Metrics::new(body)?);
                mesh
            }
            (None, None) => NavMesh::bake(level, body)?,
        };
        Ok(LiveMesh::new(mesh, level).origin)
    }

    fn read_navigation(&mut self, reader: &mut Reader) -> Read<()> {
        (self.is_edited, self.crowd) = reader.take()?;
        self.meshes.values_mut().try_for_each(|live_mesh| live_mesh.read(reader))?;
        for member in self.members.values_mut() {
            member.agent.restore_on(member.mesh_key.mesh(&self.meshes));
        }
        self.planner = Planner::read(reader, &self.members, &self.meshes)?;
        reader.finish()
    }

    fn start_navigation_afresh(&mut self) {
        for live_mesh in self.meshes.values_mut() {
            live_mesh.catch_up_at_once(&self.level);
        }
        for member in self.members.values_mut() {
            (member.mesh_key.is_behind, member.is_queued) = (false, false);
            let around = member.mesh_key.around(&self.meshes, &self.level);
            member.agent.note_chunks(around);
            member.agent.restore_on_new_ground(around);
        }
        self.minds.wake_all();
    }

    /// The level that snapshots are told from.
    pub(super) fn origin(&self) -> &Known<Level> {
        self.origin.get_or_init(|| Known::new(&self.level.without_chunks()))
    }
}
