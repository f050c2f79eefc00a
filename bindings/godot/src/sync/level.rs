//! The nodes that make up the level.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use godot::prelude::*;
use surefoot::Result;

use super::machines::Machines;
use crate::convert::report;
use crate::geometry;
use crate::nodes::Part;
use crate::state::{Kind, State};

/// Of those that stand still, this many are looked at in each step.
const LOOKS_PER_STEP: usize = 16;

/// A node that stands still, as it was when it was taken in.
#[derive(PartialEq)]
pub struct Still {
    pub id: InstanceId,
    /// It is the same in each run, and changes when the node is moved, or when the properties of a part do.
    pub fingerprint: i64,
    build: Option<InstanceId>,
}

pub struct Level {
    mask: u32,
    pub machines: Machines,
    pub still: Vec<Still>,
    known: HashSet<InstanceId>,
    next_look: usize,
}

impl Still {
    fn of(node: &Gd<Node3D>) -> Self {
        let mut hasher = DefaultHasher::new();
        node.get_global_transform().to_variant().hash_u32().hash(&mut hasher);
        Part::of(node).map(|part| format!("{part:?}")).hash(&mut hasher);
        Self { id: node.instance_id(), fingerprint: hasher.finish() as i64, build: geometry::build_of(node) }
    }

    fn is_stale(&self) -> bool {
        Gd::<Node3D>::try_from_instance_id(self.id).is_ok_and(|node| node.is_inside_tree() && Self::of(&node) != *self)
    }
}

impl Level {
    pub fn new(mask: u32) -> Self {
        Self { mask, machines: Machines::default(), still: Vec::new(), known: HashSet::new(), next_look: 0 }
    }

    /// Takes out what a node stood for, and adds what it stands for now. What belongs to one of `characters` is no part
    /// of the level.
    pub fn refresh(
        &mut self,
        state: &mut State,
        id: InstanceId,
        node: Option<&Gd<Node3D>>,
        characters: &HashSet<InstanceId>,
    ) {
        let home = self.machines.remove(id);
        if self.known.remove(&id) {
            self.still.retain(|still| still.id != id);
            state.remove(id, |kind| !matches!(kind, Kind::Agent | Kind::Marker));
        }
        let Some(node) = node else { return };
        let mut lineage = std::iter::successors(Some(node.clone().upcast::<Node>()), |node| node.get_parent());
        let is_solid = geometry::layers_of(node).is_some_and(|layers| layers & self.mask != 0)
            && !lineage.any(|node| characters.contains(&node.instance_id()));
        if is_solid && node.is_class("AnimatableBody3D") {
            self.known.insert(id);
            report(node, self.machines.add(state, node, home));
        } else if is_solid || Part::of(node).is_some() {
            self.known.insert(id);
            self.still.push(Still::of(node));
            report(node, add_still(state, node));
        }
    }

    pub fn nodes(&self) -> impl Iterator<Item = InstanceId> {
        self.still.iter().map(|still| still.id).chain(self.machines.nodes())
    }

    /// Takes a look at the next few.
    pub fn stale_nodes(&mut self) -> Vec<InstanceId> {
        self.next_look = (self.next_look + LOOKS_PER_STEP) % self.still.len().max(1);
        let next = self.still.iter().cycle().skip(self.next_look).take(LOOKS_PER_STEP.min(self.still.len()));
        next.filter(|still| still.is_stale()).map(|still| still.id).collect()
    }
}

fn add_still(state: &mut State, node: &Gd<Node3D>) -> Result<()> {
    if let Some(part) = Part::of(node) {
        let id = part.add_to(state.world.level_mut())?;
        state.bind(node.instance_id(), id);
    }
    for solid in geometry::solids_of(node)? {
        let id = state.world.level_mut().add_solid(solid)?;
        state.bind(node.instance_id(), (Kind::Solid, id.to_bits()));
    }
    Ok(())
}
