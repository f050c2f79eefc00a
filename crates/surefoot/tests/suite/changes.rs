//! A level that changes.

use surefoot::{Area, Body, Budget, EventKind, Ladder, Level, Motion, NavMesh, Solid, Status, Terrain, World};

use crate::support::*;

const DOORS: [(f64, f64); 2] = [(1.0, 3.0), (11.0, 13.0)];

fn shut(stage: &mut Stage, door: usize) -> surefoot::SolidId {
    block(stage.world.level_mut(), v(14.9, 0, DOORS[door].0), v(15.1, 3, DOORS[door].1))
}

fn contents(mesh: &NavMesh) -> Vec<String> {
    let patches = mesh.patches().map(|patch| format!("{:?} {:?}", patch.corners, patch.area));
    patches
        .chain(mesh.connections().map(|link| format!("{:?} {} {}", link.action(), link.start(), link.end())))
        .collect()
}

#[test]
fn after_any_edits_the_navmesh_equals_a_fresh_bake() {
    each_seed(6, |_, random| {
        let mut level = Level::new();
        let heights = (0..25 * 25).map(|_| random.unit()).collect();
        level.add_solid(Solid::terrain(Terrain::new(25, heights, v(48, 0.3, 48))).unwrap()).unwrap();
        level.add_ladder(Ladder::new(v(20, 0, 20), v(20, 2, 20))).unwrap();
        let mut solids: Vec<_> = (0..60).map(|_| level.add_solid(random_solid(random, 48.0)).unwrap()).collect();
        let area = level.add_area(Area::new("mud", v(5, 4, 9))).unwrap();
        let body = Body::default().with_cost("mud", 3.0);
        let mut mesh = NavMesh::bake(&level, &body).unwrap();
        for round in 0..8 {
            let (place, yaw) =
                (v(random.between(0.0, 48.0), 0.5, random.between(0.0, 48.0)), random.between(0.0, 90.0));
            match round % 4 {
                0 => solids.push(level.add_solid(random_solid(random, 48.0)).unwrap()),
                1 => drop(level.remove_solid(solids.swap_remove(round)).unwrap()),
                2 => level.move_solid(solids[round], place, yaw).unwrap(),
                _ => level.move_area(area, place, yaw).unwrap(),
            }
            mesh.update(&level);
            let fresh = NavMesh::bake(&level, &body).unwrap();
            let (have, want) = (contents(&mesh), contents(&fresh));
            assert_eq!(have.iter().zip(&want).find(|(a, b)| a != b), None, "round {round}");
            assert_eq!((have.len(), mesh.summary().regions), (want.len(), fresh.summary().regions));
        }
    });
}

#[test]
fn a_rebake_that_is_spread_over_steps_equals_a_fresh_bake_also_in_a_copy_or_a_snapshot() {
    each_seed(3, |_, random| {
        let mut world = World::new(clutter(random, 30.0, 150));
        let body = world.add_body(Body::default()).unwrap();
        let mut loaded = world.clone();
        for _ in 0..30 {
            world.level_mut().add_solid(random_solid(random, 30.0)).unwrap();
        }
        let fresh = contents(&NavMesh::bake(world.level(), &Body::default()).unwrap());
        (0..4).for_each(|_| world.step(1.0 / 60.0).unwrap());
        assert!(!world.is_up_to_date());
        loaded.restore(&world.snapshot()).unwrap();
        let steps = [world.clone(), loaded, world].map(|mut world| {
            let steps = (1..).find(|_| world.step(1.0 / 60.0).is_ok_and(|()| world.is_up_to_date()));
            assert!(contents(world.navmesh(body).unwrap()) == fresh);
            steps
        });
        assert_eq!(steps, [steps[0]; 3]);
    });
}

#[test]
fn a_door_that_shuts_ahead_is_told_and_gone_round() {
    let mut stage = Stage::going(two_rooms(&DOORS), Body::default(), v(2, 0, 2), v(28, 0, 2));
    stage.run(0.5);
    shut(&mut stage, 0);
    stage.arrives(v(28, 0, 2), 7.0);
    assert_eq!(stage.events, [EventKind::Blocked, EventKind::Arrived]);
    assert!(stage.track.iter().all(|pose| pose.position.distance(v(15, 0, 2)) > 4.0));
}

#[test]
fn a_change_behind_or_beside_its_way_costs_nothing() {
    let [mut calm, mut changed] =
        [(); 2].map(|()| Stage::going(two_rooms(&DOORS), Body::default(), v(12, 0, 6), v(28, 0, 6)));
    calm.arrives(v(28, 0, 6), 5.0);
    changed.run(0.3);
    shut(&mut changed, 1);
    changed.run(1.7);
    shut(&mut changed, 0);
    changed.arrives(v(28, 0, 6), 3.0);
    assert_eq!((changed.track.len(), changed.events), (calm.track.len(), calm.events));
}

#[test]
fn one_that_was_shut_out_goes_on_when_a_way_opens() {
    let mut stage = Stage::going(two_rooms(&DOORS[..1]), Body::default(), v(10, 0, 2), v(20, 0, 2));
    let door = shut(&mut stage, 0);
    stage.run(3.0);
    assert_eq!(stage.status(), Status::Unreachable);
    stage.world.level_mut().remove_solid(door).unwrap();
    stage.arrives(v(20, 0, 2), 1.6);
}

#[test]
fn a_door_is_solid_before_the_navmesh_has_caught_up() {
    let mut level = two_rooms(&DOORS);
    // Cellars full of crates under the door make its tile a long piece of work.
    for cellar in 1..=40 {
        block(&mut level, v(10, -3 * cellar - 1, 0), v(20, -3 * cellar, 6));
        for i in 0..15 {
            let at = v(11 + 2 * (i % 5), -3 * cellar, 1 + 2 * (i / 5));
            level.add_solid(Solid::cuboid(v(0.5, 2, 0.5)).unwrap().at(at).turned((7 * i + cellar) as f32)).unwrap();
        }
    }
    let mut stage = Stage::going(level, Body::default(), v(12, 0, 2), v(20, 0, 2));
    let mut budget = Budget::default();
    budget.tiles = 1;
    stage.world.set_budget(budget);
    stage.run_until(2.0, |stage| stage.pose().position.x > 14.35);
    shut(&mut stage, 0);
    stage.run(0.06);
    assert!(!stage.world.is_up_to_date());
    stage.arrives(v(20, 0, 2), 6.0);
    assert!(stage.world.is_up_to_date() && stage.track.iter().any(|pose| pose.position.z > 11.0));
}

#[test]
fn a_solid_that_moves_in_every_step_holds_nobody_up() {
    let mut stage = Stage::going(two_rooms(&DOORS), Body::default(), v(2, 0, 2), v(28, 0, 2));
    let cart = block(stage.world.level_mut(), v(-1, 0, -1), v(1, 2, 1));
    shut(&mut stage, 0);
    for tick in 0..450 {
        stage.world.level_mut().move_solid(cart, v(24.0 + tick as f32 / 100.0, 1, 12), 0.0).unwrap();
        stage.step();
    }
    assert_eq!(stage.status(), Status::Arrived);
}

#[test]
fn it_falls_when_the_ground_goes() {
    let mut stage = Stage::new(floor(10, 10), Body::default(), v(5, 0, 5));
    let stand = block(stage.world.level_mut(), v(1, 0, 1), v(3, 2, 3));
    stage.world.warp(stage.agent, v(2, 2, 2)).unwrap();
    stage.run(0.5);
    stage.world.level_mut().remove_solid(stand).unwrap();
    stage.run(1.0);
    assert!(stage.has_been(Motion::Fall) && stage.pose().position == v(2, 0, 2));
}

#[test]
fn a_solid_that_appears_on_a_body_pushes_it_out_but_not_through_a_wall() {
    let mut stage = Stage::new(two_rooms(&[]), Body::default(), v(14.45, 0, 7));
    block(stage.world.level_mut(), v(12, 0, 5), v(14.9, 3, 9));
    stage.may_overlap = true;
    stage.run(0.8);
    stage.may_overlap = false;
    stage.go_to(v(2, 0, 7));
    stage.arrives(v(2, 0, 7), 4.0);
    assert!(stage.track.iter().all(|pose| pose.position.x < 14.6 && pose.position.y == 0.0));
}
