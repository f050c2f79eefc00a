//! Each `AnimatableBody3D`: the library moves it, or is told where it is.

use godot::prelude::*;
use surefoot::{Machine, MachineId, Operation, Platform, Result};

use crate::convert::{placed, report, vec3, yaw_of};
use crate::geometry;
use crate::nodes::{Requests, SurefootDoor3D, SurefootPlatform3D};
use crate::state::{Kind, State};

struct Moving {
    node: Gd<Node3D>,
    id: InstanceId,
    /// Where it stood when it first joined.
    home: Transform3D,
    is_hosted: bool,
}

#[derive(Default)]
pub struct Machines(Vec<Moving>);

fn child<T: Inherits<Node>>(node: &Node) -> Option<Gd<T>> {
    node.get_children().iter_shared().find_map(|child| child.try_cast().ok())
}

fn take_requests(node: &Node) -> Requests {
    let of_platform = child::<SurefootPlatform3D>(node).map(|mut it| std::mem::take(&mut it.bind_mut().requests));
    let of_door = || child::<SurefootDoor3D>(node).map(|mut it| std::mem::take(&mut it.bind_mut().requests));
    of_platform.or_else(of_door).unwrap_or_default()
}

impl Moving {
    fn machine(&self, state: &State) -> Option<MachineId> {
        state.bits_of(self.id, Kind::Machine).map(MachineId::from_bits)
    }
}

impl Machines {
    pub fn nodes(&self) -> impl Iterator<Item = InstanceId> {
        self.0.iter().map(|moving| moving.id)
    }

    /// Gives its home, for when it is added again.
    pub fn remove(&mut self, id: InstanceId) -> Option<Transform3D> {
        Some(self.0.remove(self.0.iter().position(|moving| moving.id == id)?).home)
    }

    pub fn add(&mut self, state: &mut State, node: &Gd<Node3D>, home: Option<Transform3D>) -> Result<()> {
        let home = home.unwrap_or_else(|| node.get_global_transform());
        let solid = geometry::moving_solid_of(node, home)?;
        let mut machine: Machine = match (child::<SurefootPlatform3D>(node), child::<SurefootDoor3D>(node)) {
            (Some(platform), _) => platform.bind().machine(solid, vec3(home.origin)).into(),
            (None, Some(door)) => door.bind().machine(solid).into(),
            (None, None) => Platform::hosted(solid).into(),
        };
        let hosted = match &mut machine {
            Machine::Platform(platform) if platform.operation == Operation::Host => Some(platform),
            _ => None,
        };
        self.0.push(Moving { node: node.clone(), id: node.instance_id(), home, is_hosted: hosted.is_some() });
        if let Some(platform) = hosted {
            platform.solid = geometry::moving_solid_of(node, node.get_global_transform())?;
        }
        let id = state.world.level_mut().add_machine(machine)?;
        state.bind(node.instance_id(), (Kind::Machine, id.to_bits()));
        Ok(())
    }

    pub fn before_step(&self, state: &mut State) {
        for moving in &self.0 {
            let Some(id) = moving.machine(state) else { continue };
            let (world, Requests { stops, opening }) = (&mut state.world, take_requests(&moving.node));
            let mut results = Vec::from_iter(stops.into_iter().map(|stop| world.call_platform(id, stop)));
            results.extend(opening.then(|| world.open_door(id)));
            if moving.is_hosted {
                let transform = moving.node.get_global_transform();
                results.push(world.move_platform(id, vec3(transform.origin), yaw_of(transform.basis)));
            }
            results.into_iter().for_each(|result| _ = report(&moving.node, result));
        }
    }

    pub fn after_step(&mut self, state: &State) {
        for moving in self.0.iter_mut().filter(|moving| !moving.is_hosted) {
            if let Some((position, yaw)) =
                moving.machine(state).and_then(|id| state.world.level().machine_placement(id).ok())
            {
                moving.node.set_global_transform(placed(moving.home, position, yaw));
            }
        }
    }
}
