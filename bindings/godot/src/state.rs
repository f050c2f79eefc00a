//! The library's world, and which node is which of its things.

use std::collections::{BTreeMap, HashMap};

use godot::prelude::*;
use surefoot::{AgentId, AreaId, LadderId, LinkId, MachineId, Result, SolidId, WaterId, World};

/// Saved games hold these numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, GodotConvert)]
#[godot(via = i64)]
pub enum Kind {
    Solid = 0,
    Area = 1,
    Ladder = 2,
    Link = 3,
    Water = 4,
    Machine = 5,
    Agent = 6,
    Marker = 7,
}

/// The kind of a thing, and the bits of its id.
pub type Id = (Kind, u64);

pub struct State {
    pub world: World,
    ids: HashMap<InstanceId, Vec<Id>>,
    owners: BTreeMap<Id, InstanceId>,
}

impl State {
    pub fn new(world: World) -> Self {
        Self { world, ids: HashMap::new(), owners: BTreeMap::new() }
    }

    pub fn bind(&mut self, node: InstanceId, id: Id) {
        self.ids.entry(node).or_default().push(id);
        self.owners.insert(id, node);
    }

    pub fn ids_of(&self, node: InstanceId) -> &[Id] {
        self.ids.get(&node).map_or(&[], Vec::as_slice)
    }

    pub fn bits_of(&self, node: InstanceId, kind: Kind) -> Option<u64> {
        self.ids_of(node).iter().find(|id| id.0 == kind).map(|id| id.1)
    }

    pub fn node_of(&self, id: Id) -> Option<Gd<Node3D>> {
        Gd::try_from_instance_id(*self.owners.get(&id)?).ok()
    }

    /// For an agent, the character that it moves; for a marker, the node that it follows.
    pub fn target_node(&self, target: AgentId) -> Option<Gd<Node3D>> {
        let character = self.node_of((Kind::Agent, target.to_bits())).and_then(|agent| agent.get_parent_node_3d());
        character.or_else(|| self.node_of((Kind::Marker, target.to_bits())))
    }

    /// The agent that a node is or has, or else its marker.
    pub fn known_target(&self, node: &Gd<Node3D>) -> Option<AgentId> {
        let own = |kind| self.bits_of(node.instance_id(), kind);
        let of_child = || node.get_children().iter_shared().find_map(|it| self.bits_of(it.instance_id(), Kind::Agent));
        own(Kind::Agent).or_else(of_child).or_else(|| own(Kind::Marker)).map(AgentId::from_bits)
    }

    /// Any node can be a target: one without an agent gets a marker.
    pub fn target(&mut self, node: &Gd<Node3D>) -> Result<AgentId> {
        if let Some(known) = self.known_target(node) {
            return Ok(known);
        }
        let marker = self.world.add_marker(crate::convert::vec3(node.get_global_position()))?;
        self.bind(node.instance_id(), (Kind::Marker, marker.to_bits()));
        Ok(marker)
    }

    /// In the order of their ids.
    pub fn all(&self) -> impl Iterator<Item = (Id, InstanceId)> {
        self.owners.iter().map(|(&id, &node)| (id, node))
    }

    /// Each with the node that it follows.
    pub fn markers(&self) -> Vec<(AgentId, InstanceId)> {
        let markers = self.owners.range((Kind::Marker, 0)..=(Kind::Marker, u64::MAX));
        markers.map(|(&(_, bits), &node)| (AgentId::from_bits(bits), node)).collect()
    }

    /// Takes out some of what a node stands for.
    pub fn remove(&mut self, node: InstanceId, is_wanted: impl Fn(Kind) -> bool) {
        let (gone, kept): (Vec<Id>, Vec<Id>) =
            self.ids.remove(&node).into_iter().flatten().partition(|id| is_wanted(id.0));
        self.ids.extend((!kept.is_empty()).then_some((node, kept)));
        for id in gone {
            self.owners.remove(&id);
            self.remove_from_world(id);
        }
    }

    /// One that is gone already needs nothing more.
    pub fn remove_from_world(&mut self, (kind, bits): Id) {
        let world = &mut self.world;
        _ = match kind {
            Kind::Solid => world.level_mut().remove_solid(SolidId::from_bits(bits)).map(drop),
            Kind::Area => world.level_mut().remove_area(AreaId::from_bits(bits)).map(drop),
            Kind::Ladder => world.level_mut().remove_ladder(LadderId::from_bits(bits)).map(drop),
            Kind::Link => world.level_mut().remove_link(LinkId::from_bits(bits)).map(drop),
            Kind::Water => world.level_mut().remove_water(WaterId::from_bits(bits)).map(drop),
            Kind::Machine => world.level_mut().remove_machine(MachineId::from_bits(bits)).map(drop),
            Kind::Agent => world.despawn(AgentId::from_bits(bits)),
            Kind::Marker => world.remove_marker(AgentId::from_bits(bits)),
        };
    }

    /// Forgets every node, and leaves the world as it is.
    pub fn unbind_all(&mut self) {
        (self.ids, self.owners) = Default::default();
    }
}
