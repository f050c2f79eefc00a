//! What happened in a step.

use surefoot::{Action, AgentId, ChunkId, Connection, Event, EventKind, MachineId, SolidId};
use wasm_bindgen::JsValue;

use crate::js::{Maybe, ToJs, Vector, variants, with};

variants! {
    /// What happened to an agent. A later release may add types.
    Happening(EventKind) {
        EventKind::Arrived => Arrived {}
        EventKind::Passed { index, .. } => Passed { index: usize = index }
        EventKind::Unreachable => Unreachable {}
        EventKind::Stuck => Stuck {}
        EventKind::Bumped { other, speed, .. } => Bumped { other: AgentId = other, speed: f32 = speed }
        EventKind::Noticed { target, .. } => Noticed { target: AgentId = target }
        EventKind::Lost { target, .. } => Lost { target: AgentId = target }
        EventKind::Heard { position, distance, source, .. } => Heard {
            position: Vector = position,
            distance: f32 = distance,
            source: Maybe<AgentId> = source
        }
        EventKind::Blocked => Blocked {}
        EventKind::TookOff { action, flight_time, .. } => TookOff {
            #[tsify(type = "'jump' | 'drop'")]
            action: Action = action,
            flight_time: f32 = flight_time
        }
        EventKind::Landed { speed, .. } => Landed { speed: f32 = speed }
        EventKind::ClimbStarted { rise, .. } => ClimbStarted { rise: f32 = rise }
        EventKind::ClimbEnded => ClimbEnded {}
        EventKind::LinkEntered { ref connection, .. } => LinkEntered {
            connection: Connection = Connection::clone(connection)
        }
        EventKind::LinkLeft => LinkLeft {}
        EventKind::HandedOver { ref connection, .. } => HandedOver {
            connection: Connection = Connection::clone(connection)
        }
        EventKind::FellOut => FellOut {}
        EventKind::InRange { target, .. } => InRange { target: AgentId = target }
        EventKind::OutOfRange { target, .. } => OutOfRange { target: AgentId = target }
        EventKind::Alerted { target, position, caller, .. } => Alerted {
            target: AgentId = target,
            position: Vector = position,
            caller: Maybe<AgentId> = caller
        }
        EventKind::HitWall { point, normal, speed, solid, .. } => HitWall {
            point: Vector = point,
            normal: Vector = normal,
            speed: f32 = speed,
            solid: SolidId = solid
        }
        EventKind::Boarded { platform, .. } => Boarded { platform: MachineId = platform }
        EventKind::Alighted { platform, .. } => Alighted { platform: MachineId = platform }
        EventKind::Launched { pad, .. } => Launched { pad: MachineId = pad }
        EventKind::Teleported { teleporter, from, .. } => Teleported {
            teleporter: MachineId = teleporter,
            from: Vector = from
        }
        EventKind::Crushed { machine, .. } => Crushed { machine: MachineId = machine }
        EventKind::MantleStarted { action, edge, seconds, .. } => MantleStarted {
            action: Action = action,
            edge: Vector = edge,
            seconds: f32 = seconds
        }
        EventKind::MantleEnded => MantleEnded {}
        EventKind::ChunkWanted { chunk, .. } => ChunkWanted { chunk: ChunkId = chunk }
    }
}

impl ToJs for Event {
    fn to_js(&self) -> JsValue {
        let happening = self.kind.to_js();
        if happening.is_null() { happening } else { with(happening, "agent", &self.agent) }
    }
}
