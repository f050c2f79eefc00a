//! The ground that a bake finds.

use surefoot::{Body, Level, Mover, NavMesh, PathStatus, Progress, Random, Solid, Terrain, Vec3};

use crate::support::*;

fn joins(level: &Level, body: &Body, from: Vec3, to: Vec3) -> bool {
    NavMesh::bake(level, body).unwrap().path(from, to).unwrap().status == PathStatus::Complete
}

#[test]
fn a_door_10_cm_wider_than_the_body_is_open_at_any_angle_and_a_narrower_one_is_shut() {
    each_seed(24, |_, random| {
        let (yaw, radius) = (random.between(0.0, 360.0), random.between(0.2, 0.9));
        let origin = v(random.between(-300.0, 300.0), 0, random.between(-300.0, 300.0));
        let place = |point: Vec3| origin + point.rotate_y(yaw.to_radians());
        for (spare, is_open) in [(0.1, true), (-0.02, false)] {
            let mut level = Level::new();
            let mut add = |size, at| level.add_solid(Solid::cuboid(size).unwrap().at(place(at)).turned(yaw)).unwrap();
            add(v(12, 1, 12), v(0, -0.5, 0));
            for side in [-1.0, 1.0] {
                add(v(0.3, 3, 8), v(0, 1.5, side * (4.0 + radius + spare / 2.0)));
            }
            let body = walker().with_radius(radius);
            assert_eq!(joins(&level, &body, place(v(-4, 0, 2)), place(v(4, 0, -1))), is_open);
        }
    });
}

#[test]
fn steps_slopes_and_headroom_count_up_to_the_limit_of_the_body() {
    for (height, is_walked) in [(0.4, true), (0.43, false)] {
        assert_eq!(joins(&tower(height), &walker(), v(2, 0, 4), v(12, height, 4)), is_walked);
    }
    for (degrees, is_walked) in [(45.0_f32, true), (47.0, false)] {
        let height = 3.0 * degrees.to_radians().tan();
        let mut level = tower(height);
        level.add_solid(Solid::ramp(v(8, height, 3)).unwrap().at(v(6.5, height / 2.0, 4)).turned(90.0)).unwrap();
        assert_eq!(joins(&level, &walker(), v(2, 0, 4), v(12, height, 4)), is_walked, "{degrees}°");
    }
    for (headroom, is_walked) in [(1.82, true), (1.76, false)] {
        let mut level = floor(14, 8);
        block(&mut level, v(6, headroom, -1), v(8, 4, 9));
        assert_eq!(joins(&level, &walker(), v(2, 0, 4), v(12, 0, 4)), is_walked);
    }
}

#[test]
fn there_is_no_ground_inside_a_closed_solid() {
    let mut level = floor(20, 20);
    block(&mut level, v(5, -0.5, 5), v(15, 6, 15));
    let mesh = NavMesh::bake(&level, &walker()).unwrap();
    assert_eq!(mesh.nearest_point(v(10, 0, 10), 4.0).unwrap(), None);
    assert_eq!(mesh.summary().regions, 2);
}

#[test]
fn a_huge_plain_slab_takes_a_few_polygons() {
    let summary = NavMesh::bake(&floor(2000, 2000), &Body::default()).unwrap().summary();
    assert!(summary.polygons < 20 && summary.regions == 1, "{summary:?}");
    assert!((summary.area / (1999.2 * 1999.2) - 1.0).abs() < 1e-3);
}

#[test]
fn hills_over_many_tiles_have_no_seams_and_true_heights() {
    let height = |i: usize| 0.5 + 0.25 * ((i % 81) as f32 / 7.0).sin() + 0.25 * ((i / 81) as f32 / 9.0).cos();
    let mut level = Level::new();
    let terrain = Terrain::new(81, (0..81 * 81).map(height).collect(), v(80, 8, 80));
    level.add_solid(Solid::terrain(terrain).unwrap()).unwrap();
    let mesh = NavMesh::bake(&level, &walker()).unwrap();
    assert!(mesh.summary().tiles > 16);
    let random = &mut Random::new(1);
    for _ in 0..200 {
        let [from, to] = [(); 2].map(|()| v(random.between(1.0, 79.0), 20, random.between(1.0, 79.0)));
        let ray = mesh.ground_ray(from, to).unwrap().unwrap();
        let ground = level.raycast(to, to.with_y(-1.0)).unwrap().unwrap().point;
        assert!(ray.wall_normal.is_none() && ray.end.distance(ground) < 0.002, "{ray:?} is not {ground}");
    }
}

#[test]
fn the_dark_part_of_a_mask_is_walled_off() {
    let open = (0..21 * 21).map(|i| i % 21 != 10 || i / 21 > 16).collect();
    let mut level = Level::new();
    let terrain = Terrain::new(2, vec![0.0; 4], v(20, 1, 20)).with_mask(21, open);
    level.add_solid(Solid::terrain(terrain).unwrap()).unwrap();
    let path = NavMesh::bake(&level, &Body::default()).unwrap().path(v(5, 0, 2), v(15, 0, 2)).unwrap();
    assert!(path.status == PathStatus::Complete && path.length > 30.0, "{path:?}");
}

#[test]
fn the_body_stands_clear_in_the_middle_of_every_polygon() {
    each_seed(20, |_, random| {
        let (level, body) = (clutter(random, 20.0, 30), Body::default());
        for patch in NavMesh::bake(&level, &body).unwrap().patches() {
            let middle = patch.corners.iter().sum::<Vec3>() / patch.corners.len() as f32;
            let feet = Mover::new(&level, &body, middle).unwrap().position();
            assert!(is_clear(&level, &body, feet), "{feet}");
        }
    });
}

#[test]
fn the_sharp_tip_of_a_polygon_has_the_height_of_its_own_floor() {
    let level = clutter(&mut Random::new(83), 20.0, 30);
    for corner in NavMesh::bake(&level, &Body::default()).unwrap().patches().flat_map(|patch| patch.corners) {
        assert_eq!(level.raycast(corner + v(0, 1.7, 0), corner + v(0, 0.5, 0)).unwrap(), None, "{corner}");
    }
}

#[test]
fn progress_ends_at_one() {
    let progress = Progress::default();
    NavMesh::bake_with_progress(&chasm(3.0), &Body::default(), &progress).unwrap();
    assert!(progress.fraction() > 0.999);
}

#[test]
fn a_navmesh_on_terrain_has_its_heights_and_holds_no_copy_of_it() {
    let random = &mut Random::new(1);
    let mut level = Level::new();
    let terrain = Terrain::new(65, (0..65 * 65).map(|_| random.unit()).collect(), v(64, 0.4, 64));
    // One lies over the other.
    for height in [0, 5] {
        level.add_solid(Solid::terrain(terrain.clone()).unwrap().at(v(0, height, 0)).turned(20.0)).unwrap();
    }
    let baked = NavMesh::bake(&level, &walker()).unwrap();
    assert!(baked.summary().bytes < 6 * level.triangles().count(), "{:?}", baked.summary());
    let mesh = NavMesh::from_bytes(&baked.to_bytes(), &level, &walker()).unwrap();
    for height in [0.4, 5.4] {
        for place in mesh.random_points(v(30, height, 10), f32::INFINITY, 200, random).unwrap() {
            let ground = level.raycast(place.with_y(height as f32), place - Vec3::Y).unwrap().unwrap();
            assert!(ground.point.distance(place) < 1e-3, "{place}");
        }
    }
}
