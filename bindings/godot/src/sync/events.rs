//! The library's events as an agent's signals.

use godot::prelude::*;
use surefoot::{Connection, EventKind, MachineId};

use crate::convert::vector3;
use crate::state::{Kind, State};

pub struct Signal {
    agent: Gd<Node3D>,
    name: &'static str,
    arguments: Vec<Variant>,
}

impl Signal {
    /// An earlier listener may have freed the agent.
    pub fn emit(mut self) {
        if self.agent.is_instance_valid() {
            self.agent.emit_signal(self.name, &self.arguments);
        }
    }
}

pub fn signals(state: &State) -> Vec<Signal> {
    let signal = |event: &surefoot::Event| {
        let (name, arguments) = describe(&event.kind, state)?;
        Some(Signal { agent: state.node_of((Kind::Agent, event.agent.to_bits()))?, name, arguments })
    };
    state.world.events().iter().filter_map(signal).collect()
}

fn link(connection: &Connection, state: &State) -> VarDictionary {
    vdict! {
        "start" => vector3(connection.start()),
        "end" => vector3(connection.end()),
        "action" => connection.action().name(),
        "label" => connection.label(),
        "node" => &connection.link().and_then(|id| state.node_of((Kind::Link, id.to_bits()))).to_variant(),
    }
}

fn describe(kind: &EventKind, state: &State) -> Option<(&'static str, Vec<Variant>)> {
    macro_rules! signal {
        ($name:literal $(, $argument:expr)*) => {
            ($name, vec![$($argument.to_variant()),*])
        };
    }
    let who = |target| state.target_node(target);
    let machine = |id: MachineId| state.node_of((Kind::Machine, id.to_bits()));
    Some(match *kind {
        EventKind::Arrived => signal!("arrived"),
        EventKind::Passed { index, .. } => signal!("passed", index as i64),
        EventKind::Unreachable => signal!("unreachable"),
        EventKind::Stuck => signal!("stuck"),
        EventKind::Blocked => signal!("blocked"),
        EventKind::Bumped { other, speed, .. } => signal!("bumped", who(other), speed),
        EventKind::Noticed { target, .. } => signal!("noticed", who(target)),
        EventKind::Lost { target, .. } => signal!("lost", who(target)),
        EventKind::Heard { position, distance, source, .. } => {
            signal!("heard", vector3(position), distance, source.and_then(who))
        }
        EventKind::InRange { target, .. } => signal!("in_range", who(target)),
        EventKind::OutOfRange { target, .. } => signal!("out_of_range", who(target)),
        EventKind::Alerted { target, position, caller, .. } => {
            signal!("alerted", who(target), vector3(position), caller.and_then(who))
        }
        EventKind::TookOff { action, flight_time, .. } => signal!("took_off", action.name(), flight_time),
        EventKind::Landed { speed, .. } => signal!("landed", speed),
        EventKind::ClimbStarted { rise, .. } => signal!("climb_started", rise),
        EventKind::ClimbEnded => signal!("climb_ended"),
        EventKind::MantleStarted { action, edge, seconds, .. } => {
            signal!("mantle_started", action.name(), vector3(edge), seconds)
        }
        EventKind::MantleEnded => signal!("mantle_ended"),
        EventKind::LinkEntered { ref connection, .. } => signal!("link_entered", link(connection, state)),
        EventKind::LinkLeft => signal!("link_left"),
        EventKind::HandedOver { ref connection, .. } => signal!("handed_over", link(connection, state)),
        EventKind::FellOut => signal!("fell_out"),
        EventKind::HitWall { point, normal, speed, solid, .. } => {
            signal!("hit_wall", vector3(point), vector3(normal), speed, state.node_of((Kind::Solid, solid.to_bits())))
        }
        EventKind::Boarded { platform, .. } => signal!("boarded", machine(platform)),
        EventKind::Alighted { platform, .. } => signal!("alighted", machine(platform)),
        EventKind::Launched { pad, .. } => signal!("launched", machine(pad)),
        EventKind::Teleported { teleporter, from, .. } => signal!("teleported", machine(teleporter), vector3(from)),
        EventKind::Crushed { machine: id, .. } => signal!("crushed", machine(id)),
        EventKind::ChunkWanted { chunk, .. } => signal!("chunk_wanted", Vector2i::new(chunk.x, chunk.z)),
        _ => return None,
    })
}
