//! Which resource is which of the library's bodies.

use godot::classes::FileAccess;
use godot::prelude::*;
use surefoot::{Body, BodyId, NavMesh, Placed, Result, World};

use crate::convert::report;
use crate::nodes::SurefootBody;
use crate::state::{Kind, State};

pub struct Known {
    /// `None` is the default body.
    pub resource: Option<Gd<SurefootBody>>,
    /// As they were last read.
    measures: Body,
    /// Why it was refused, if it was.
    pub id: Result<BodyId>,
}

#[derive(Default)]
pub struct Bodies(pub Vec<Known>);

impl Bodies {
    /// Loads or bakes its navmesh the first time.
    pub fn id_of(&mut self, resource: Option<Gd<SurefootBody>>, state: &mut State) -> Result<BodyId> {
        if let Some(known) = self.0.iter().find(|known| known.resource == resource) {
            return known.id.clone();
        }
        let measures = SurefootBody::measures(resource.as_ref());
        let id =
            match resource.as_ref().and_then(|resource| load(&resource.bind().navmesh_file, &measures, &state.world)) {
                Some(mesh) => Ok(state.world.add_navmesh(mesh)),
                None => state.world.add_body(measures.clone()),
            };
        id.iter().for_each(|&id| warn_of_flaws(id, state));
        self.0.push(Known { resource, measures, id: id.clone() });
        id
    }

    /// One that was refused is forgotten once it changes, and so is tried again.
    pub fn follow_changes(&mut self, world: &mut World, owner: &Node) {
        self.0.retain_mut(|known| {
            let measures = SurefootBody::measures(known.resource.as_ref());
            // A number that is none differs from itself, and must not be refused in every step.
            if measures == known.measures || format!("{measures:?}") == format!("{:?}", known.measures) {
                return true;
            }
            known.measures = measures.clone();
            known.id.as_ref().map(|&id| report(owner, world.set_body(id, measures))).is_ok()
        });
    }
}

fn load(file: &GString, body: &Body, world: &World) -> Option<NavMesh> {
    let bytes = FileAccess::get_file_as_bytes(Some(file).filter(|file| !file.is_empty())?);
    let mesh = NavMesh::from_bytes(bytes.as_slice(), world.level(), body);
    mesh.map_err(|error| godot_warn!("Surefoot bakes afresh in place of {file}: {error}.")).ok()
}

fn warn_of_flaws(body: BodyId, state: &State) {
    for (placed, flaw) in state.world.navmesh(body).into_iter().flat_map(NavMesh::flaws) {
        let node = match placed {
            Placed::Link(id) => state.node_of((Kind::Link, id.to_bits())),
            Placed::Ladder(id) => state.node_of((Kind::Ladder, id.to_bits())),
            Placed::Machine(id) => state.node_of((Kind::Machine, id.to_bits())),
            _ => None,
        };
        node.inspect(|node| godot_warn!("Surefoot, on {}: a body cannot use it, for {flaw}.", node.get_name()));
    }
}
