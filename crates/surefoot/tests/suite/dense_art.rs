//! Meshes with far more detail than a body can feel.

use std::f32::consts::TAU;

use surefoot::{Area, Body, NavMesh, PathStatus, Random, Solid, Vec3};

use crate::support::*;

fn surface(columns: u32, rows: u32, mut place: impl FnMut(f32, f32) -> Vec3) -> Solid {
    let corners = (0..=rows).flat_map(|row| (0..=columns).map(move |column| (column as f32, row as f32)));
    let vertices = corners.map(|(column, row)| place(column / columns as f32, row / rows as f32)).collect();
    let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| row * (columns + 1) + column));
    let halves = |at: u32| [[at, at + columns + 1, at + columns + 2], [at, at + columns + 2, at + 1]];
    Solid::mesh(vertices, cells.flat_map(halves).collect()).unwrap()
}

/// 3 m tall, with flutes 1 cm deep.
fn column(radius: f32) -> Solid {
    surface(160, 60, |round, up| {
        let out = radius - 0.005 * (1.0 - (20.0 * TAU * round).cos());
        v(out * (TAU * round).cos(), 3.0 * up, out * (TAU * round).sin())
    })
}

/// 5 m square, with a lumpy mound in the middle and up to 5 mm of noise.
fn mound(random: &mut Random) -> Solid {
    let (height, phase) = (random.between(0.4, 1.6), random.between(0.0, TAU));
    surface(110, 110, |x, z| {
        let swell = (1.0 - 2.2 * (x - 0.5).hypot(z - 0.5)).max(0.0);
        let lumps = 1.0 + 0.25 * (17.0 * x + phase).sin() * (13.0 * z).cos();
        v(5.0 * x, height * swell * lumps + random.between(0.0, 0.005), 5.0 * z)
    })
}

#[test]
fn a_door_between_dense_columns_is_open_to_a_body_10_cm_narrower_and_shut_to_a_wider_one() {
    for (gap, is_open) in [(0.9, true), (0.76, false)] {
        let mut level = two_rooms(&[(5.0, 9.0)]);
        for side in [-1.0, 1.0] {
            level.add_solid(column(0.9).at(v(15, 0, 7.0 + side * (0.9 + gap / 2.0)))).unwrap();
        }
        let (from, to) = (v(12, 0, 4), v(18, 0, 10));
        assert_eq!(NavMesh::bake(&level, &walker()).unwrap().is_reachable(from, to).unwrap(), is_open, "{gap} m");
        if is_open {
            Stage::going(level, walker(), from, to).arrives(to, 5.0);
        }
    }
}

#[test]
fn complete_paths_over_dense_ground_are_travelled_with_the_feet_on_it() {
    each_seed(3, |_, random| {
        let mut level = floor(9, 9);
        level.add_solid(mound(random).at(v(2, 0, 2))).unwrap();
        let mesh = NavMesh::bake(&level, &walker()).unwrap();
        assert!(mesh.patches().count() < 1000, "{} polygons", mesh.patches().count());
        let mut stage = Stage::new(level, walker(), v(1, 0, 1));
        for goal in mesh.random_points(v(4.5, 0, 2.2), 2.5, 12, random).unwrap() {
            assert_eq!(mesh.path(stage.pose().position, goal).unwrap().status, PathStatus::Complete);
            stage.go_to(goal);
            stage.arrives(goal, 6.0);
        }
        for pose in &stage.track {
            let above = pose.position + Vec3::Y * 0.5;
            let ground = stage.world.level().raycast(above, above - Vec3::Y * 2.0).unwrap().unwrap().point;
            assert!((-0.005..0.05).contains(&(pose.position.y - ground.y)), "{} over {ground}", pose.position);
        }
    });
}

#[test]
fn an_area_on_dense_ground_keeps_its_border() {
    let mut level = floor(9, 9);
    level.add_solid(mound(&mut Random::new(1)).at(v(2, 0, 2))).unwrap();
    level.add_area(Area::new("moss", v(2, 8, 20)).at(v(2, 0, 4))).unwrap();
    let mesh = NavMesh::bake(&level, &Body::default().with_cost("moss", 2.0)).unwrap();
    for (x, area) in [(2.98, Some("moss")), (3.02, None)] {
        assert_eq!(mesh.area_at(v(x, 0, 2.5)).unwrap(), area);
    }
}
