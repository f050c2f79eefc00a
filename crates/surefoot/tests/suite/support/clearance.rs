use surefoot::{Body, Capsule, Level, Motion, Pose, Vec3};

/// How far a body may reach into the level, in metres.
const SLACK: f32 = 0.03;

/// Whether a body is [clear](is_clear) at the height that it has in a pose.
pub fn is_clear_in(level: &Level, body: &Body, pose: &Pose) -> bool {
    match body.crouch_height.filter(|_| pose.motion == Motion::Crouch) {
        Some(height) => is_clear(level, &body.clone().with_height(height), pose.position),
        None => is_clear(level, body, pose.position),
    }
}

/// Whether the part of a body above its steps is clear of the level.
pub fn is_clear(level: &Level, body: &Body, feet: Vec3) -> bool {
    let head = body.height - body.radius;
    let [start, end] = [(body.step_height + body.radius).min(head), head].map(|height| feet + Vec3::Y * height);
    let capsule = Capsule { start, end, radius: body.radius - SLACK };
    // A sweep stops at a surface that it overlaps only if it moves further in.
    Vec3::AXES.iter().flat_map(|&axis| [axis, -axis]).all(|axis| level.sweep(capsule, axis * 0.001).unwrap().is_none())
}
