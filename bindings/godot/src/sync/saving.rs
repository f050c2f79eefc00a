//! Saved games: the library's snapshot, and which node was which of its things.
//!
//! A save is a dictionary of plain values. Players' saves depend on its keys, so what version 1 has never changes:
//! `version`; `snapshot`; `things`, as `[path, kind, bits]`; `fingerprints`, by path; and `bodies`, as `[path, bits]`.

use std::collections::HashSet;

use godot::prelude::*;
use surefoot::BodyId;

use super::Simulation;
use super::level::Still;
use crate::nodes::SurefootBody;
use crate::state::{Id, Kind};

const VERSION: i64 = 1;

struct Save {
    snapshot: PackedByteArray,
    things: Vec<(NodePath, Id)>,
    fingerprints: VarDictionary,
    bodies: Vec<(GString, BodyId)>,
}

impl Save {
    fn read(save: &VarDictionary) -> Option<Self> {
        let rows = |key: &str| {
            save.get(key)?
                .try_to::<VarArray>()
                .ok()?
                .iter_shared()
                .map(|row| row.try_to::<VarArray>().ok())
                .collect::<Option<Vec<_>>>()
        };
        let bits = |row: &VarArray, index| Some(row.get(index)?.try_to::<i64>().ok()? as u64);
        let thing = |row: &VarArray| Some((row.get(0)?.try_to().ok()?, (row.get(1)?.try_to().ok()?, bits(row, 2)?)));
        let body = |row: &VarArray| Some((row.get(0)?.try_to().ok()?, BodyId::from_bits(bits(row, 1)?)));
        Some(Self {
            snapshot: save.get("snapshot")?.try_to().ok()?,
            things: rows("things")?.iter().map(thing).collect::<Option<_>>()?,
            fingerprints: save.get("fingerprints")?.try_to().ok()?,
            bodies: rows("bodies")?.iter().map(body).collect::<Option<_>>()?,
        })
    }
}

/// Resources that were made by scripts have no path, and are told apart by their order.
fn path_of(body: Option<&Gd<SurefootBody>>) -> GString {
    body.map_or_else(|| "default".into(), |body| body.get_path())
}

impl Simulation {
    /// Paths start at `owner`.
    pub fn save(&self, owner: &Node) -> VarDictionary {
        let state = self.state.borrow();
        let path = |id| self.present(id).map(|node| owner.get_path_to(&node));
        let thing = |((kind, bits), node): (Id, _)| Some(varray![&path(node)?, kind, bits as i64].to_variant());
        let things: VarArray = state.all().filter_map(thing).collect();
        let mut fingerprints = VarDictionary::new();
        for (path, fingerprint) in self.level.still.iter().filter_map(|it| Some((path(it.id)?, it.fingerprint))) {
            fingerprints.set(&path, fingerprint);
        }
        let known = self.bodies.0.iter().filter_map(|known| Some((known.resource.as_ref(), known.id.clone().ok()?)));
        let bodies: VarArray =
            known.map(|(body, id)| varray![&path_of(body), id.to_bits() as i64].to_variant()).collect();
        vdict! {
            "version" => VERSION,
            "snapshot" => &PackedByteArray::from(state.world.snapshot()),
            "things" => &things,
            "fingerprints" => &fingerprints,
            "bodies" => &bodies,
        }
    }

    /// The scene decides what exists: what it lacks is removed, and what the save lacks is added.
    pub fn restore(&mut self, save: &VarDictionary, owner: &Node) -> Result<(), String> {
        if save.get("version").and_then(|version| version.try_to::<i64>().ok()) > Some(VERSION) {
            return Err("the save needs a newer release of Surefoot".into());
        }
        let mut save = Save::read(save).ok_or("that is no saved game")?;
        let mut state = self.state.borrow_mut();
        state.world.restore(save.snapshot.as_slice()).map_err(|error| format!("the save cannot be used: {error}"))?;

        self.bodies.0.retain_mut(|known| {
            let index = save.bodies.iter().position(|(path, _)| *path == path_of(known.resource.as_ref()));
            index.map(|index| known.id = Ok(save.bodies.remove(index).1)).is_some()
        });
        let members = Vec::from_iter(self.level.nodes().chain(self.agents.nodes().map(Gd::instance_id)));
        let is_member = HashSet::<&InstanceId>::from_iter(&members);
        state.unbind_all();
        for (path, id) in save.things {
            let node = owner.get_node_or_null(&path).map(|node| node.instance_id());
            match node.filter(|node| id.0 == Kind::Marker || is_member.contains(node)) {
                Some(node) => state.bind(node, id),
                None => state.remove_from_world(id),
            }
        }
        // What has moved since is then found to be stale.
        for Still { id, fingerprint, .. } in &mut self.level.still {
            let saved = Gd::<Node>::try_from_instance_id(*id)
                .ok()
                .and_then(|node| save.fingerprints.get(&owner.get_path_to(&node)));
            *fingerprint = saved.and_then(|saved| saved.try_to().ok()).unwrap_or(*fingerprint);
        }
        let is_new_or_agent =
            |&id: &InstanceId| state.ids_of(id).iter().all(|id| matches!(id.0, Kind::Agent | Kind::Marker));
        let again = Vec::from_iter(members.iter().copied().filter(is_new_or_agent));
        drop(state);
        self.take_in(&again);

        let state = self.state.borrow();
        self.level.machines.after_step(&state);
        for member in &mut self.agents.0 {
            member.node.bind_mut().forget_all_but_order();
            member.show(&state.world);
        }
        Ok(())
    }
}
