//! Water, for those that swim and those that do not.

use surefoot::*;

use crate::support::*;

const SURFACE: f32 = -0.3;

/// From x = 10 to 30 and 3 m deep, with a bank on the west and a beach on the east.
fn river() -> (Level, WaterId) {
    let mut level = Level::new();
    block(&mut level, v(0, -4, 0), v(10, 0, 12));
    block(&mut level, v(10, -4, 0), v(30, -3.3, 12));
    block(&mut level, v(30, -4, 0), v(40, 0, 12));
    level.add_solid(Solid::ramp(v(12, 3.3, 8)).unwrap().turned(90.0).at(v(26, -1.65, 6))).unwrap();
    let water = level.add_water(Water::new(v(20, 3, 12)).at(v(20, SURFACE - 1.5, 6))).unwrap();
    (level, water)
}

fn swimmer() -> Body {
    Body::default().with_swim_speed(2.5)
}

#[test]
fn it_swims_on_the_surface_wades_out_and_climbs_a_bank() {
    let mut stage = Stage::going(river().0, swimmer(), v(5, 0, 4), v(35, 0, 4));
    stage.arrives(v(35, 0, 4), 13.0);
    stage.go_to(v(5, 0, 8));
    stage.arrives(v(5, 0, 8), 14.0);
    assert!(stage.has_been(Motion::Mantle));
    let midstream = stage.track.iter().filter(|pose| (15.0..22.0).contains(&pose.position.x));
    for pose in midstream {
        assert_eq!(pose.motion, Motion::Swim);
        assert!((pose.position.y - (SURFACE - 0.7 * 1.8)).abs() < 0.01 && pose.velocity.length() < 2.51, "{pose:?}");
    }
}

#[test]
fn one_that_cannot_or_may_not_swim_wades_no_deeper_than_its_chest() {
    for body in [Body::default(), swimmer().with_cost("swim", f32::INFINITY)] {
        let mut stage = Stage::going(river().0, body, v(35, 0, 4), v(5, 0, 4));
        stage.run(8.0);
        assert_eq!(stage.status(), Status::Unreachable);
        let depth = stage.world.level().water_depth(stage.pose().position);
        assert!((1.0..1.27).contains(&depth) && stage.pose().position.x > 26.0, "{:?}", stage.pose());
    }
}

#[test]
fn a_flood_lifts_a_swimmer_and_draining_opens_the_bed() {
    let (mut level, water) = river();
    level.move_water(water, v(20, -9, 6), 0.0).unwrap();
    let mut stage = Stage::new(level, swimmer(), v(15, -3.3, 6));
    stage.world.level_mut().move_water(water, v(20, SURFACE - 1.5, 6), 0.0).unwrap();
    stage.run(2.0);
    assert!(stage.pose().motion == Motion::Swim && (stage.pose().position.y + 1.56).abs() < 0.01);
    stage.world.level_mut().remove_water(water).unwrap();
    stage.go_to(v(12, -3.3, 2));
    stage.arrives(v(12, -3.3, 2), 4.0);
}

#[test]
fn a_navmesh_that_follows_edits_to_water_equals_a_fresh_bake_and_is_stored_whole() {
    let body = swimmer().with_mantle_height(1.5).with_crouch_height(1.1);
    each_seed(4, |_, random| {
        let mut level = clutter(random, 20.0, 14);
        let water = level.add_water(Water::new(v(12, 4, 9)).at(v(10, 0, 10))).unwrap();
        let mut mesh = NavMesh::bake(&level, &body).unwrap();
        level.move_water(water, v(random.between(4.0, 16.0), random.between(-0.5, 1.0), 9), 30.0).unwrap();
        level.add_solid(random_solid(random, 20.0)).unwrap();
        mesh.update(&level);
        let fresh = NavMesh::bake(&level, &body).unwrap();
        let loaded = NavMesh::from_bytes(&fresh.to_bytes(), &level, &body).unwrap();
        let facts = |mesh: &NavMesh| {
            let ends = mesh.connections().map(|link| (link.start(), link.end(), link.action()));
            (mesh.summary().polygons, mesh.summary().regions, Vec::from_iter(ends))
        };
        assert_eq!(facts(&mesh), facts(&fresh));
        assert_eq!(facts(&loaded), facts(&fresh));
    });
}
