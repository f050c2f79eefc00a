//! Plays a scene, tick by tick.

use std::collections::{BTreeMap, BTreeSet};

use surefoot::{AgentId, BodyId, EventKind, MachineId, NavMesh, Progress, Result, SolidId, World};

use crate::scene::{Command, Scene};

/// A share of a tick by which an event's time may be rounded up and still fall on that tick.
const ROUNDING: f64 = 1e-3;

/// A scene that is being played.
#[derive(Debug)]
pub struct Run<'a> {
    scene: &'a Scene,
    world: World,
    bodies: BTreeMap<&'a str, BodyId>,
    /// And after them the markers.
    agents: Vec<AgentId>,
    /// Of the scene's named solids, those that are there now.
    solid_ids: Vec<Option<SolidId>>,
    /// Who is on a custom link, and until when.
    link_deadlines: BTreeMap<AgentId, f64>,
    /// Those whom events no longer move.
    released: BTreeSet<AgentId>,
    edits: u64,
    tick: u64,
    next_event: usize,
}

impl<'a> Run<'a> {
    /// Bakes for each body that an agent has or is given, and spawns the agents.
    pub fn new(scene: &'a Scene, progress: &Progress) -> Result<Self> {
        Self::with_navmeshes(scene, |name| NavMesh::bake_with_progress(&scene.level, &scene.bodies[name], progress))
    }

    /// Like [`new`](Self::new), but asks for the navmesh of each body by the body's name.
    pub fn with_navmeshes<E: From<surefoot::Error>>(
        scene: &'a Scene,
        mut navmesh: impl FnMut(&str) -> Result<NavMesh, E>,
    ) -> Result<Self, E> {
        let mut world = World::new(scene.level.clone());
        let later_bodies = scene.events.iter().filter_map(|event| match &event.command {
            Command::ChangeBody(_, name) => Some(name),
            _ => None,
        });
        let (mut bodies, mut agents) = (BTreeMap::new(), Vec::new());
        for name in scene.agents.iter().map(|entry| &entry.body).chain(later_bodies).map(String::as_str) {
            if !bodies.contains_key(name) {
                bodies.insert(name, world.add_navmesh(navmesh(name)?));
            }
        }
        for entry in &scene.agents {
            let agent = world.spawn(bodies[entry.body.as_str()], entry.at)?;
            world.set_yaw(agent, entry.yaw)?;
            agents.push(agent);
        }
        for entry in &scene.markers {
            let marker = world.add_marker(entry.at)?;
            world.set_team(marker, entry.team)?;
            agents.push(marker);
        }
        world.set_seed(scene.seed);
        for (entry, &agent) in scene.agents.iter().zip(&agents) {
            entry.settings.apply(&mut world, agent, &agents)?;
            world.order(agent, entry.order.resolve(&agents))?;
            world.set_reaction(agent, entry.reaction.resolve(&agents))?;
        }
        let solid_ids = scene.level_info.named_solids.iter().map(|solid| solid.id).collect();
        Ok(Self {
            scene,
            world,
            bodies,
            agents,
            solid_ids,
            link_deadlines: BTreeMap::new(),
            released: BTreeSet::new(),
            edits: 0,
            tick: 0,
            next_event: 0,
        })
    }

    /// As it stands now.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// For a host that joins in. The scene's agents must not be despawned.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// From now on, the scene's events give this agent no orders, warps or jumps.
    pub fn release(&mut self, agent: AgentId) {
        self.released.insert(agent);
    }

    /// The scene's agents with their names, in the order of the file.
    pub fn agents(&self) -> impl Iterator<Item = (&'a str, AgentId)> + '_ {
        self.scene.agents.iter().map(|entry| entry.name.as_str()).zip(self.agents.iter().copied())
    }

    /// The scene's platforms and doors, with their names.
    pub fn parts(&self) -> impl Iterator<Item = (&'a str, MachineId)> + use<'a> {
        self.scene.level_info.parts.iter().map(|(name, id)| (name.as_str(), *id))
    }

    /// The navmesh of each body that an agent has or is given, by the body's name.
    pub fn navmeshes(&self) -> impl Iterator<Item = (&'a str, &NavMesh)> {
        self.bodies.iter().filter_map(|(&name, &body)| Some((name, self.world.navmesh(body).ok()?)))
    }

    /// How many events have added or removed solids so far.
    pub fn edits(&self) -> u64 {
        self.edits
    }

    /// Seconds since the start.
    pub fn time(&self) -> f64 {
        self.tick as f64 / self.scene.tick_rate
    }

    /// Does the events that are due, and one step. Returns false, and does nothing, once the duration is over.
    pub fn step(&mut self) -> Result<bool> {
        let Scene { duration, tick_rate, events, .. } = self.scene;
        if self.tick as f64 >= (duration * tick_rate).round() {
            return Ok(false);
        }
        while let Some(event) =
            events.get(self.next_event).filter(|event| event.time * tick_rate <= self.tick as f64 + ROUNDING)
        {
            self.next_event += 1;
            self.perform(&event.command)?;
        }
        let now = self.time() + ROUNDING / tick_rate;
        for (agent, _) in self.link_deadlines.extract_if(.., |_, until| *until <= now) {
            match self.world.complete_link(agent) {
                // The host has warped it off the link.
                Err(surefoot::Error::NotHandedOver) => {}
                outcome => outcome?,
            }
        }
        self.world.step(tick_rate.recip() as f32)?;
        self.tick += 1;
        for event in self.world.events() {
            if let EventKind::HandedOver { connection, .. } = &event.kind {
                let duration = connection.link().and_then(|link| self.scene.level_info.durations.get(&link));
                self.link_deadlines.insert(event.agent, self.time() + duration.unwrap_or(&0.0));
            }
        }
        Ok(true)
    }

    fn perform(&mut self, command: &Command) -> Result<()> {
        match command {
            Command::Order(agent, _) | Command::Warp(agent, _) | Command::Jump(agent) | Command::LetGo(agent)
                if self.released.contains(&self.agents[*agent]) =>
            {
                Ok(())
            }
            Command::Order(agent, order) => self.world.order(self.agents[*agent], order.resolve(&self.agents)),
            Command::React(agent, reaction) => {
                self.world.set_reaction(self.agents[*agent], reaction.resolve(&self.agents))
            }
            Command::Noise(noise, source) => {
                self.world.make_noise(source.map_or(*noise, |source| noise.by(self.agents[source])))
            }
            Command::Warp(agent, position) => {
                self.link_deadlines.remove(&self.agents[*agent]);
                self.world.warp(self.agents[*agent], *position)
            }
            Command::Set(agent, settings) => settings.apply(&mut self.world, self.agents[*agent], &self.agents),
            Command::MoveMarker(marker, position) => self.world.move_marker(self.agents[*marker], *position),
            Command::Alert(agent, target, position) => {
                self.world.alert(self.agents[*agent], self.agents[*target], *position)
            }
            Command::ChangeBody(agent, name) => self.world.change_body(self.agents[*agent], self.bodies[name.as_str()]),
            Command::Show(name, is_shown) => self.show(name, *is_shown),
            Command::Jump(agent) => self.world.jump(self.agents[*agent]).map(drop),
            Command::LetGo(agent) => self.world.let_go(self.agents[*agent]).map(drop),
            Command::Impulse(agent, velocity) => self.world.add_impulse(self.agents[*agent], *velocity).map(drop),
        }
    }

    fn show(&mut self, name: &str, is_shown: bool) -> Result<()> {
        self.edits += 1;
        let matching =
            self.scene.level_info.named_solids.iter().zip(&mut self.solid_ids).filter(|(named, _)| named.name == name);
        for (named, present) in matching {
            match (*present, is_shown) {
                (None, true) => *present = Some(self.world.level_mut().add_solid(named.solid.clone())?),
                (Some(id), false) => self.world.level_mut().remove_solid(id).map(|_| *present = None)?,
                _ => {}
            }
        }
        Ok(())
    }
}
