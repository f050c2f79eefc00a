//! Where agents are, and what they do.

use surefoot as sf;
use wasm_bindgen::JsValue;

use crate::js::{Maybe, Vector, choices, output, variants};

choices! {
    /// Which animation fits. A later release may add to this, and to the other lists of names.
    Motion { Ground, Jump, Fall, Climb, Link, Mantle, Crouch, Swim }
}

choices! {
    /// How an agent is getting on with its order.
    Status { Idle, Moving, Arrived, Unreachable, Stuck }
}

choices! {
    /// The behaviour that is at work.
    Activity { Follow, Patrol, Wander, Chase, Search, Flee }
}

output! {
    Pose(pose: sf::Pose) {
        /// Of the feet.
        position: Vector = pose.position,
        /// The same, but easing over steps and stairs. Draw the model here.
        smooth_position: Vector = pose.smooth_position,
        /// Degrees about +Y, from -180 to 180: 0 faces +Z and 90 faces +X.
        yaw: f32 = pose.yaw,
        /// Degrees a second.
        yaw_rate: f32 = pose.yaw_rate,
        /// On a platform it is told from that.
        velocity: Vector = pose.velocity,
        motion: sf::Motion = pose.motion,
        ground_normal: Maybe<Vector> = pose.ground_normal,
    }
}

pub struct EveryPose(pub Vec<(sf::AgentId, sf::Pose)>);

impl EveryPose {
    fn numbers<const N: usize>(&self, field: fn(&sf::Pose) -> [f32; N]) -> JsValue {
        Vec::from_iter(self.0.iter().flat_map(|(_, pose)| field(pose))).into()
    }

    /// As `MOTIONS` in `src/index.ts`.
    fn motions(&self) -> JsValue {
        use sf::Motion::*;
        let code = |motion| [Ground, Jump, Fall, Climb, Link, Mantle, Crouch, Swim].iter().position(|&it| it == motion);
        Vec::from_iter(self.0.iter().map(|(_, pose)| code(pose.motion).unwrap_or(0) as u8)).into()
    }
}

output! {
    /// The fields of every `Pose`. A vector takes three numbers. The order changes when an agent is despawned.
    Poses(all: EveryPose) {
        count: usize = all.0.len(),
        #[tsify(type = "Float64Array<ArrayBuffer>")]
        ids: JsValue = Vec::from_iter(all.0.iter().map(|(id, _)| id.to_bits() as f64)).into(),
        #[tsify(type = "Float32Array<ArrayBuffer>")]
        positions: JsValue = all.numbers(|pose| pose.position.into()),
        #[tsify(type = "Float32Array<ArrayBuffer>")]
        smooth_positions: JsValue = all.numbers(|pose| pose.smooth_position.into()),
        #[tsify(type = "Float32Array<ArrayBuffer>")]
        yaws: JsValue = all.numbers(|pose| [pose.yaw]),
        #[tsify(type = "Float32Array<ArrayBuffer>")]
        yaw_rates: JsValue = all.numbers(|pose| [pose.yaw_rate]),
        #[tsify(type = "Float32Array<ArrayBuffer>")]
        velocities: JsValue = all.numbers(|pose| pose.velocity.into()),
        /// Places in `MOTIONS`.
        #[tsify(type = "Uint8Array<ArrayBuffer>")]
        motions: JsValue = all.motions(),
    }
}

variants! {
    /// A move other than walking. `climb`, `mantle` and `cross` want no gravity, and `cross` no collision.
    Cue(sf::Cue) {
        sf::Cue::Jump { upward_speed, .. } => Jump { upward_speed: f32 = upward_speed }
        sf::Cue::Climb { yaw, .. } => Climb { yaw: f32 = yaw }
        sf::Cue::Cross => Cross {}
        sf::Cue::Mantle { yaw, .. } => Mantle { yaw: f32 = yaw }
        sf::Cue::Crouch => Crouch {}
    }
}

output! {
    /// What your controller should do with a body in the next step.
    Advice(advice: sf::Advice) {
        /// To accelerate toward. It is horizontal, but under the cues that want no gravity.
        velocity: Vector = advice.velocity,
        cue: Maybe<sf::Cue> = advice.cue,
    }
}

variants! {
    /// A change in how an agent moves.
    Next(sf::Next) {
        sf::Next::Move(action) => Move { action: sf::Action = action }
        sf::Next::Landing => Landing {}
        sf::Next::Stop => Stop {}
    }
}

output! {
    /// The next thing in an agent's way that an animation may have to wind up for.
    Upcoming(next: sf::Upcoming) {
        what: sf::Next = next.what,
        /// Until then, if nobody gets in its way.
        seconds: f32 = next.seconds,
        /// Where its feet will be.
        position: Vector = next.position,
    }
}

output! {
    /// Where a mover is and how it moves.
    MoverState(mover: sf::Mover) {
        /// Of the feet.
        position: Vector = mover.position(),
        velocity: Vector = mover.velocity(),
        motion: sf::Motion = mover.motion(),
        ground_normal: Maybe<Vector> = mover.ground_normal(),
        /// The platform or the door that it stands on.
        platform: Maybe<sf::MachineId> = mover.platform(),
        /// It still flies or skids from an impulse.
        is_thrown: bool = mover.is_thrown(),
    }
}
