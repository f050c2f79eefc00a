//! Between the scene and the library, before and after each step.

mod agents;
mod bodies;
mod chunks;
mod events;
mod level;
mod machines;
mod saving;

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use godot::classes::World3D;
use godot::prelude::*;
use surefoot::{Result, World};

pub use chunks::Streamer;
pub use events::Signal;

use crate::convert::{report, vec3};
use crate::nodes::{SurefootAgent3D, SurefootBody};
use crate::state::State;

pub struct Simulation {
    pub state: Rc<RefCell<State>>,
    /// Nodes in other spaces are left alone.
    space: Option<Gd<World3D>>,
    level: level::Level,
    bodies: bodies::Bodies,
    agents: agents::Agents,
    streamer: Option<Streamer>,
}

/// A node and all below it, in the order of the scene.
pub fn descendants(root: Gd<Node>) -> Vec<InstanceId> {
    let (mut found, mut open) = (Vec::new(), vec![root]);
    while let Some(node) = open.pop() {
        found.push(node.instance_id());
        open.extend(Vec::from_iter(node.get_children().iter_shared()).into_iter().rev());
    }
    found
}

impl Simulation {
    pub fn new(world: World, space: Option<Gd<World3D>>, mask: u32, streamer: Option<Streamer>) -> Self {
        let (state, level) = (Rc::new(RefCell::new(State::new(world))), level::Level::new(mask));
        Self { state, space, level, bodies: Default::default(), agents: Default::default(), streamer }
    }

    fn present(&self, id: InstanceId) -> Option<Gd<Node3D>> {
        let node = Gd::<Node3D>::try_from_instance_id(id).ok()?;
        (node.is_inside_tree() && node.get_world_3d() == self.space).then_some(node)
    }

    /// Takes in nodes that have come, gone or changed: first the level's, and then the agents, which may need a bake.
    pub fn take_in(&mut self, nodes: &[InstanceId]) {
        let mut seen = HashSet::new();
        let nodes = Vec::from_iter(nodes.iter().filter(|&&id| seen.insert(id)).map(|&id| (id, self.present(id))));
        let as_agent = |node: &Option<Gd<Node3D>>| node.clone()?.try_cast::<SurefootAgent3D>().ok();
        let agents = Vec::from_iter(nodes.iter().filter_map(|(_, node)| as_agent(node)));
        let newcomers = agents.iter().filter_map(|agent| agent.get_parent()).map(|parent| parent.instance_id());
        let characters = HashSet::from_iter(newcomers.chain(self.agents.characters()));

        let state = &mut *self.state.borrow_mut();
        for (id, node) in &nodes {
            self.level.refresh(state, *id, node.as_ref(), &characters);
            if node.is_none() {
                self.agents.remove(*id);
                state.remove(*id, |_| true);
            }
        }
        agents.into_iter().for_each(|agent| self.agents.add(agent, (state, &self.state), &mut self.bodies));
    }

    /// The nodes of the level that have moved or changed since they were taken in. It looks at a few in each call.
    pub fn stale_nodes(&mut self) -> Vec<InstanceId> {
        self.level.stale_nodes()
    }

    pub fn body_id(&mut self, body: Option<Gd<SurefootBody>>) -> Result<surefoot::BodyId> {
        self.bodies.id_of(body, &mut self.state.borrow_mut())
    }

    /// Gives the signals, to emit once nothing is borrowed.
    pub fn step(&mut self, seconds: f32, owner: &Node) -> Vec<Signal> {
        let state = &mut *self.state.borrow_mut();
        self.bodies.follow_changes(&mut state.world, owner);
        self.level.machines.before_step(state);
        for (marker, node) in state.markers() {
            if let Some(node) = self.present(node) {
                report(&node, state.world.move_marker(marker, vec3(node.get_global_position())));
            }
        }
        self.agents.before_step(state, &mut self.bodies, seconds);
        if let Some(streamer) = &mut self.streamer {
            report(owner, streamer.update(&mut state.world, self.agents.loaders()));
        }
        if report(owner, state.world.step(seconds)).is_none() {
            return Vec::new();
        }
        self.level.machines.after_step(state);
        self.agents.show(state);
        events::signals(state)
    }
}
