//! Queries on a navmesh.

use surefoot::{Area, Level, NavMesh, PathOptions, PathStatus, Random, Solid, Vec3};

use crate::support::*;

fn bake(level: &Level) -> NavMesh {
    NavMesh::bake(level, &walker()).unwrap()
}

#[test]
fn a_path_is_complete_partial_or_none() {
    let mesh = bake(&chasm(3.0));
    let complete = mesh.path(v(1, 0, 1), v(5, 0, 4)).unwrap();
    assert_eq!((complete.status, complete.length, complete.waypoints.len()), (PathStatus::Complete, 5.0, 2));
    let partial = mesh.path(v(1, 0, 3), v(20, 0, 3)).unwrap();
    assert_eq!(partial.status, PathStatus::Partial);
    assert!(partial.waypoints.last().unwrap().position.distance(v(7.6, 0, 3)) < 0.02);
    let none = mesh.path(v(9.5, 0, 3), v(20, 0, 3)).unwrap();
    assert_eq!((none.status, none.waypoints.len()), (PathStatus::None, 0));
}

#[test]
fn a_point_belongs_to_the_storey_under_it() {
    let mut level = floor(10, 10);
    block(&mut level, v(0, 2.8, 0), v(10, 3, 10));
    let mesh = bake(&level);
    for (height, storey) in [(0.0, 0), (2.5, 0), (2.7, 3), (40.0, 3)] {
        assert_eq!(mesh.ground_at(v(5, height, 5)).unwrap(), Some(v(5, storey, 5)));
    }
}

#[test]
fn dear_ground_is_skirted_and_forbidden_ground_is_never_crossed() {
    let mut level = floor(30, 14);
    level.add_area(Area::new("mud", v(6, 2, 20)).at(v(15, 0, 0))).unwrap();
    let is_muddy = |cost: f32| {
        let mesh = NavMesh::bake(&level, &walker().with_cost("mud", cost)).unwrap();
        let path = mesh.path_with(v(2, 0, 2), v(28, 0, 2), &PathOptions::default().with_spacing(1.0)).unwrap();
        assert_eq!(path.status, PathStatus::Complete);
        path.waypoints.iter().any(|waypoint| waypoint.label() == "mud" && waypoint.position.z < 9.0)
    };
    assert_eq!([1.0, 1.5, 4.0, f32::INFINITY].map(is_muddy), [true, true, false, false]);
}

#[test]
fn spacing_adds_even_waypoints_on_the_ground() {
    let mut level = tower(2);
    level.add_solid(Solid::ramp(v(8, 2, 4)).unwrap().at(v(6, 1, 4)).turned(90.0)).unwrap();
    let path = bake(&level).path_with(v(1, 0, 4), v(13, 2, 4), &PathOptions::default().with_spacing(0.5)).unwrap();
    assert_eq!(path.waypoints.len(), 25);
    for point in path.waypoints.iter().map(|waypoint| waypoint.position) {
        assert!((point.y - ((point.x - 4.0) / 2.0).clamp(0.0, 2.0)).abs() < 0.01, "{point}");
    }
}

#[test]
fn a_path_may_have_any_length() {
    let mut level = floor(1200, 6);
    for i in 1..400 {
        block(&mut level, v(3 * i, 0, 2 * (i % 2)), v(3 * i + 1, 2, 4 + 2 * (i % 2)));
    }
    let path = bake(&level).path(v(1, 0, 3), v(1199, 0, 3)).unwrap();
    assert!(path.status == PathStatus::Complete && path.waypoints.len() > 800);
}

#[test]
fn a_ground_ray_stops_at_a_wall() {
    let ray = bake(&tower(3)).ground_ray(v(1, 0, 4), v(12, 0, 4)).unwrap().unwrap();
    assert!(ray.end.distance(v(7.6, 0, 4)) < 0.02 && ray.wall_normal.unwrap().distance(Vec3::NEG_X) < 1e-3);
}

#[test]
fn random_points_are_reachable_near_and_evenly_spread() {
    let (mesh, random) = (bake(&chasm(1.0)), &mut Random::new(5));
    let points: Vec<Vec3> = (0..1000).map(|_| mesh.random_point(v(7, 0, 3), 4.0, random).unwrap().unwrap()).collect();
    assert!(points.iter().all(|point| point.x < 7.61 && point.distance(v(7, 0, 3)) <= 4.001));
    assert!((450..550).contains(&points.iter().filter(|point| point.z < 3.0).count()));
}

/// Dijkstra over the corners of the navmesh, joined wherever a ground ray is free.
fn shortest(mesh: &NavMesh, from: Vec3, to: Vec3) -> f32 {
    let mut corners = vec![from, to];
    for patch in mesh.patches().filter(|patch| patch.corners[0].y < 0.1) {
        let middle = patch.corners.iter().sum::<Vec3>() / patch.corners.len() as f32;
        corners.extend(patch.corners.iter().map(|corner| corner.move_towards(middle, 0.003)));
    }
    let mut open: Vec<(Vec3, f32)> =
        corners.iter().map(|&at| (at, if at == from { 0.0 } else { f32::INFINITY })).collect();
    loop {
        let nearest = (0..open.len()).min_by(|&a, &b| open[a].1.total_cmp(&open[b].1)).unwrap();
        let (at, cost) = open.swap_remove(nearest);
        if at == to {
            return cost;
        }
        for (other, best) in &mut open {
            let offered = cost + at.distance(*other);
            if offered < *best && mesh.ground_ray(at, *other).unwrap().unwrap().wall_normal.is_none() {
                *best = offered;
            }
        }
    }
}

#[test]
fn paths_among_pillars_are_within_one_percent_of_the_shortest() {
    each_seed(6, |_, random| {
        let mut level = floor(30, 30);
        for _ in 0..14 {
            let pillar = Solid::cuboid(v(random.between(0.3, 9.0), 6, 0.6)).unwrap().turned(random.between(0.0, 180.0));
            level.add_solid(pillar.at(v(random.between(4.0, 26.0), 0, random.between(4.0, 26.0)))).unwrap();
        }
        let mesh = bake(&level);
        for _ in 0..3 {
            let [from, to] = [(); 2].map(|()| mesh.random_point(v(0.5, 0, 0.5), 99.0, random).unwrap().unwrap());
            let ratio = mesh.path(from, to).unwrap().length / shortest(&mesh, from, to);
            assert!((0.97..1.01).contains(&ratio), "{ratio}");
        }
    });
}
