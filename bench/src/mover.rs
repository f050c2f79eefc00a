//! A step of one capsule under stick input, beside Rapier's character controller.

use anyhow::{Result, anyhow};
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{Capsule, ColliderBuilder, PhysicsWorld, Pose};
use surefoot::{Body, Mover, Vec2, Vec3};

use crate::crowds::TICK;
use crate::row::{Row, best_of, timed};
use crate::test_level::TestLevel;

const MOVERS: usize = 200;
const STEPS: usize = 180;
const GRAVITY: f32 = 9.81;
/// The gap that Rapier keeps round the capsule, in metres.
const SKIN: f32 = 0.01;

pub fn movers(test_level: &TestLevel) -> Result<Row> {
    let body = Body::default();
    let heading = |[from, to]: [Vec3; 2]| (from, (to - from).with_y(0.0).normalize_or(Vec3::X) * body.speed);
    let starts: Vec<(Vec3, Vec3)> = test_level.trips(MOVERS)?.into_iter().map(heading).collect();
    let mut metres = [0.0; 2];
    let ours = best_of(|| ours(test_level, &body, &starts, &mut metres[0]))?;
    let world = rapier_world(test_level)?;
    let theirs = best_of(|| Ok(rapier(&world, &body, &starts, &mut metres[1])))?;
    let [ours, theirs] = [ours, theirs].map(|seconds| seconds / (MOVERS * STEPS) as f64);
    let note = format!("ours go {:.1} m and Rapier's {:.1} m", metres[0] / MOVERS as f32, metres[1] / MOVERS as f32);
    Ok(Row { note, ..Row::new("mover step", ours, "Rapier", Some(theirs)) })
}

fn ours(test_level: &TestLevel, body: &Body, starts: &[(Vec3, Vec3)], metres: &mut f32) -> Result<f64> {
    let level = &test_level.level;
    let mut movers = starts.iter().map(|start| Mover::new(level, body, start.0)).collect::<Result<Vec<_>, _>>()?;
    let mut step = |_| {
        let mut each = movers.iter_mut().zip(starts);
        each.try_for_each(|(mover, (_, wanted))| mover.step(level, Vec2::new(wanted.x, wanted.z), TICK))
    };
    let (seconds, stepped) = timed(|| (0..STEPS).try_for_each(&mut step));
    *metres = movers.iter().zip(starts).map(|(mover, start)| (mover.position() - start.0).with_y(0.0).length()).sum();
    Ok(stepped.map(|()| seconds)?)
}

fn rapier_world(test_level: &TestLevel) -> Result<PhysicsWorld> {
    let corners: Vec<Vec3> = test_level.level.triangles().flatten().collect();
    let triangles = (0..corners.len() as u32 / 3).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
    let mut world = PhysicsWorld::new();
    world.insert_collider(ColliderBuilder::trimesh(corners, triangles).map_err(|error| anyhow!("{error}"))?, None);
    world.step();
    Ok(world)
}

fn rapier(world: &PhysicsWorld, body: &Body, starts: &[(Vec3, Vec3)], metres: &mut f32) -> f64 {
    let length = CharacterLength::Absolute;
    let controller = KinematicCharacterController {
        offset: length(SKIN),
        autostep: Some(CharacterAutostep { max_height: length(body.step_height), ..Default::default() }),
        snap_to_ground: Some(length(body.step_height)),
        ..Default::default()
    };
    let (shape, queries) = (Capsule::new_y(body.height / 2.0 - body.radius, body.radius), world.query_pipeline());
    // It starts high enough to be clear of a slope.
    let lift = Vec3::Y * (body.height + body.radius) / 2.0;
    let mut states: Vec<(Vec3, f32)> = starts.iter().map(|start| (start.0 + lift, 0.0)).collect();
    let (seconds, ()) = timed(|| {
        for _ in 0..STEPS {
            for ((center, fall), (_, wanted)) in states.iter_mut().zip(starts) {
                *fall -= GRAVITY * TICK;
                let (pose, travel) = (Pose::from_translation(*center), wanted.with_y(*fall) * TICK);
                let moved = controller.move_shape(TICK, &queries, &shape, &pose, travel, |_| {});
                (*center, *fall) = (*center + moved.translation, if moved.grounded { 0.0 } else { *fall });
            }
        }
    });
    *metres = states.iter().zip(starts).map(|(state, start)| (state.0 - start.0).with_y(0.0).length()).sum();
    seconds
}
