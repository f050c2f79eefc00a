//! A path that is called complete is one that the character travels.

use surefoot::{Action, Body, EventKind, Level, Motion, NavMesh, PathStatus, Status, Vec3};

use crate::support::*;

/// Travels to each goal in turn whose path is complete, and gives the number of leaps and climbs that this took.
fn travel(level: Level, body: Body, rate: f32, places: &[Vec3]) -> usize {
    let mesh = NavMesh::bake(&level, &body).unwrap();
    let places: Vec<Vec3> = places.iter().filter_map(|&place| mesh.ground_at(place).unwrap()).collect();
    let Some(&start) = places.first() else { return 0 };
    let mut stage = Stage::new(level, body.clone(), start);
    stage.tick = 1.0 / rate;
    let mut links = 0;
    for &goal in &places[1..] {
        let path = mesh.path(stage.pose().position, goal).unwrap();
        assert_eq!(mesh.is_reachable(stage.pose().position, goal).unwrap(), path.status == PathStatus::Complete);
        if path.status != PathStatus::Complete {
            stage.world.warp(stage.agent, goal).unwrap();
            stage.world.stop(stage.agent).unwrap();
            continue;
        }
        let count = |action| path.waypoints.iter().filter(|waypoint| waypoint.action == action).count();
        let (jumps, drops, climbs) = (count(Action::Jump), count(Action::Drop), count(Action::Climb));
        links += jumps + drops + climbs;
        let stop_and_go = 2.0 * body.speed / body.acceleration + 1.0;
        let limit = 2.0 * path.length / body.speed.min(body.climb_speed) + stop_and_go * path.waypoints.len() as f32;
        let (end, first) = (path.waypoints.last().unwrap().position, stage.track.len());
        stage.events.clear();
        stage.go_to(goal);
        stage.run_until(limit, |stage| stage.status() != Status::Moving);
        assert_eq!(stage.status(), Status::Arrived, "{:?} on {path:?}", stage.pose());
        assert!((stage.pose().position - end).with_y(0.0).length() < 0.02, "{:?} is not at {end}", stage.pose());
        let jumped = stage.count(|event| matches!(event, EventKind::TookOff { action: Action::Jump, .. }));
        assert_eq!(jumped, jumps, "it left its path: {:?} {path:?}", stage.events);
        let has_flown = stage.track[first..].iter().any(|pose| pose.motion != Motion::Ground);
        assert!(jumps + drops + climbs > 0 || !has_flown);
    }
    links
}

#[test]
fn complete_paths_over_random_platforms_are_travelled() {
    let mut links = 0;
    each_seed(60, |seed, random| {
        let (mut level, tops) = platforms(random);
        level.set_gravity(random.between(8.0, 25.0)).unwrap();
        let places: Vec<Vec3> = (0..8).map(|_| tops[(random.unit() * tops.len() as f32) as usize]).collect();
        links += travel(level, random_body(random), [10.0, 30.0, 60.0, 144.0, 240.0][seed as usize % 5], &places);
    });
    assert!(links > 300, "only {links} links were tried");
}

#[test]
fn complete_paths_through_random_clutter_are_travelled() {
    let mut links = 0;
    each_seed(40, |seed, random| {
        let level = clutter(random, 24.0, 30);
        let places: Vec<Vec3> = (0..8).map(|_| v(random.between(0.0, 24.0), 6, random.between(0.0, 24.0))).collect();
        links += travel(level, random_body(random), [20.0, 60.0, 120.0][seed as usize % 3], &places);
    });
    assert!(links > 100, "only {links} links were tried");
}
