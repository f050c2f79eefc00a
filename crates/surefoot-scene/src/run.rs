//! Plays a scene, tick by tick.

use std::collections::BTreeMap;

use surefoot::{AgentId, Progress, Result, World};

use crate::scene::{Deed, Scene};

/// A share of a tick by which an event's time may be rounded up and still fall on that tick.
const ROUNDING: f64 = 1e-3;

/// A scene that is being played.
#[derive(Debug)]
pub struct Run<'a> {
    scene: &'a Scene,
    world: World,
    agents: Vec<AgentId>,
    tick: u64,
    next_cue: usize,
}

impl<'a> Run<'a> {
    /// Bakes for each body that an agent has, and spawns the agents.
    pub fn new(scene: &'a Scene, progress: &Progress) -> Result<Self> {
        let mut world = World::new(scene.level.clone());
        let (mut bodies, mut agents) = (BTreeMap::new(), Vec::new());
        for entry in &scene.agents {
            if !bodies.contains_key(&entry.body) {
                bodies.insert(&entry.body, world.add_body_with_progress(scene.bodies[&entry.body].clone(), progress)?);
            }
            let agent = world.spawn(bodies[&entry.body], entry.at)?;
            world.set_yaw(agent, entry.yaw)?;
            world.order(agent, entry.order.clone())?;
            agents.push(agent);
        }
        Ok(Self { scene, world, agents, tick: 0, next_cue: 0 })
    }

    /// As it stands now.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The scene's agents with their names, in the order of the file.
    pub fn agents(&self) -> impl Iterator<Item = (&'a str, AgentId)> + '_ {
        self.scene.agents.iter().map(|entry| entry.name.as_str()).zip(self.agents.iter().copied())
    }

    /// Seconds since the start.
    pub fn time(&self) -> f64 {
        self.tick as f64 / self.scene.tick_rate
    }

    /// Does the events that are due, and one step. Returns false, and does nothing, once the duration is over.
    pub fn step(&mut self) -> Result<bool> {
        let Scene { duration, tick_rate, cues, .. } = self.scene;
        if self.tick as f64 >= (duration * tick_rate).round() {
            return Ok(false);
        }
        while let Some(cue) = cues.get(self.next_cue).filter(|cue| cue.time * tick_rate <= self.tick as f64 + ROUNDING)
        {
            self.next_cue += 1;
            self.perform(&cue.deed)?;
        }
        self.world.step(tick_rate.recip() as f32)?;
        self.tick += 1;
        Ok(true)
    }

    fn perform(&mut self, deed: &Deed) -> Result<()> {
        match deed {
            Deed::Order(agent, order) => self.world.order(self.agents[*agent], order.clone()),
            Deed::Warp(agent, position) => self.world.warp(self.agents[*agent], *position),
            Deed::Jump(agent) => self.world.jump(self.agents[*agent]).map(drop),
        }
    }
}
