//! Bad numbers and stale ids give errors that name the cause, and change nothing.

use surefoot::{Body, Error, Ladder, Level, Link, LinkKind, NavMesh, Solid, Terrain, Vec2, Vec3, World};

use crate::support::*;

#[track_caller]
fn assert_names<T: std::fmt::Debug>(result: Result<T, Error>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn a_bad_body_names_its_field() {
    let bake = |body: Body| NavMesh::bake(&floor(4, 4), &body).map(drop);
    assert_names(bake(Body::default().with_radius(-1.0)), "radius is -1");
    assert_names(bake(Body::default().with_height(0.5)), "twice the radius");
    assert_names(bake(Body::default().with_speed(f32::NAN)), "speed is NaN");
    assert_names(bake(Body::default().with_cost("mud", 0.0)), "\"mud\"");
}

#[test]
fn a_bad_part_of_a_level_is_refused() {
    let mut level = Level::new();
    assert_names(Solid::cuboid(v(1, -1, 1)), "size");
    assert_names(Solid::mesh(vec![Vec3::ZERO; 3], vec![[0, 1, 3]]), "uses vertex 3");
    assert_names(Solid::mesh(vec![Vec3::NAN; 3], vec![[0, 1, 2]]), "NaN");
    assert_names(Solid::terrain(Terrain::new(3, vec![0.0; 7], Vec3::ONE)), "must be");
    assert_names(level.add_solid(Solid::cuboid(Vec3::ONE).unwrap().at(v(1e9, 0, 0))), "50000 m");
    assert_names(level.add_ladder(Ladder::new(Vec3::Y, Vec3::ZERO)), "higher than the bottom");
    assert_names(level.add_link(Link::new(LinkKind::Jump, Vec3::ZERO, Vec3::INFINITY)), "to is");
    assert_names(level.set_gravity(0.0), "gravity");
    assert_eq!((level.bounds(), level.gravity()), (None, 9.81));
}

#[test]
fn a_refused_call_leaves_the_agent_on_its_way() {
    let mut stage = Stage::going(floor(10, 10), Body::default(), v(1, 0, 1), v(9, 0, 9));
    assert_names(stage.world.go_to(stage.agent, Vec3::NAN), "the goal");
    assert_names(stage.world.route(stage.agent, &[]), "empty");
    assert_names(stage.world.drive(stage.agent, Vec2::INFINITY), "velocity");
    assert_names(stage.world.warp(stage.agent, v(0, 1e7, 0)), "position");
    assert_names(stage.world.step(-1.0), "time step");
    stage.world.step(0.0).unwrap();
    stage.arrives(v(9, 0, 9), 3.0);
}

#[test]
fn a_stale_id_is_an_error_even_after_its_place_is_reused() {
    let mut world = World::new(floor(10, 10));
    let body = world.add_body(Body::default()).unwrap();
    let gone = world.spawn(body, v(1, 0, 1)).unwrap();
    world.go_to(gone, v(9, 0, 9)).unwrap();
    world.despawn(gone).unwrap();
    world.spawn(body, v(2, 0, 2)).unwrap();
    world.step(0.1).unwrap();
    assert_eq!((world.pose(gone), world.stop(gone)), (Err(Error::StaleId("agent")), Err(Error::StaleId("agent"))));
    let crate_id = block(world.level_mut(), v(4, 0, 4), v(5, 1, 5));
    world.level_mut().remove_solid(crate_id).unwrap();
    assert_names(world.level_mut().move_solid(crate_id, Vec3::ZERO, 0.0), "no solid");
}

#[test]
fn in_an_empty_level_there_is_no_path_and_an_agent_falls() {
    let mut stage = Stage::going(Level::new(), Body::default(), Vec3::ZERO, Vec3::X);
    stage.run(1.0);
    assert!((stage.pose().position.y + 4.905).abs() < 0.01);
    assert!(
        NavMesh::bake(&Level::new(), &Body::default()).unwrap().path(Vec3::ZERO, Vec3::X).unwrap().waypoints.is_empty()
    );
}
