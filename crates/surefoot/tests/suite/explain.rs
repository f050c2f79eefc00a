//! Why a path is partial: each cause, its measures, and that the cure which it names works.

use surefoot::{Area, Body, Cause, Level, Miss, NavMesh, PathStatus, Solid, Vec3};

use crate::support::{block, chasm, floor, tower, two_rooms, v, walker};

/// Gives the miss of `body`, having checked that its ends lie on the two sides.
#[track_caller]
fn miss(level: &Level, body: &Body, [from, to]: [Vec3; 2]) -> Miss {
    let mesh = NavMesh::bake(level, body).unwrap();
    assert_eq!(mesh.path(from, to).unwrap().status, PathStatus::Partial);
    let miss = mesh.explain(from, to).unwrap().unwrap();
    assert!(mesh.is_reachable(from, miss.from).unwrap(), "{miss:?}");
    assert!(miss.to == to || mesh.is_reachable(miss.to, to).unwrap(), "{miss:?}");
    miss
}

#[track_caller]
fn assert_cured(level: &Level, body: &Body, [from, to]: [Vec3; 2]) {
    let mesh = NavMesh::bake(level, body).unwrap();
    assert_eq!(mesh.path(from, to).unwrap().status, PathStatus::Complete);
    assert_eq!(mesh.explain(from, to), Ok(None));
}

#[track_caller]
fn assert_near(measure: f32, truth: f32) {
    assert!((measure - truth).abs() <= 0.06, "{measure} is not {truth}");
}

fn across() -> [Vec3; 2] {
    [v(2, 0, 3), v(22, 0, 3)]
}

#[test]
fn a_gap_is_measured_beside_what_the_body_clears() {
    let cause = miss(&chasm(5.6), &Body::default(), across()).cause;
    let Cause::Gap { width, clears, .. } = cause else { panic!("{cause}") };
    assert_near(width, 5.6);
    assert!(cause.to_string().starts_with("the gap is 5.6 m and this body clears "), "{cause}");
    assert_cured(&chasm(f64::from(clears) - 0.05), &Body::default(), across());
}

#[test]
fn the_nearest_of_several_misses_is_named() {
    let mut level = chasm(9.0);
    block(&mut level, v(13.5, -1, 4), v(17, 0, 6));
    let Miss { from, cause: Cause::Gap { width, .. }, .. } = miss(&level, &Body::default(), across()) else { panic!() };
    assert_near(width, 5.5);
    assert!(from.z > 3.5, "{from}");
}

#[test]
fn of_equal_misses_the_shortest_is_named() {
    let found = miss(&chasm(3.0), &walker(), across());
    assert!(found.from.distance(v(7.6, 0, 3)) < 0.05 && found.to.distance(v(11.4, 0, 3)) < 0.05, "{found:?}");
}

#[test]
fn a_ledge_can_be_too_high_or_too_deep() {
    let (level, [low, high]) = (tower(5), [v(2, 0, 4), v(12, 5, 4)]);
    let cause = miss(&level, &Body::default(), [low, high]).cause;
    assert_eq!(cause.to_string(), "the ledge is 5.00 m up and this body gets up 1.20 m");
    assert_cured(&level, &Body::default().with_jump_height(5.3), [low, high]);
    let cause = miss(&level, &Body::default(), [high, low]).cause;
    assert_eq!(cause.to_string(), "the drop is 5.00 m and this body may drop 4.00 m");
    assert_cured(&level, &Body::default().with_max_drop(5.05), [high, low]);
}

#[test]
fn a_door_can_be_too_narrow() {
    for low in [3.0, 6.37, 11.81] {
        let level = two_rooms(&[(low, low + 0.7)]);
        let found = miss(&level, &Body::default(), across());
        let Cause::Narrow { width, body: 0.8, .. } = found.cause else { panic!("{found:?}") };
        assert_near(width, 0.7);
        assert!(found.from.distance(v(15, 0, low + 0.35)) < 1.0, "{found:?}");
        assert_cured(&level, &Body::default().with_radius(0.3), across());
    }
}

#[test]
fn a_door_can_be_too_low() {
    let mut level = two_rooms(&[(5.0, 7.0)]);
    block(&mut level, v(14.9, 1.5, 5), v(15.1, 3, 7));
    let cause = miss(&level, &Body::default(), across()).cause;
    assert_eq!(cause.to_string(), "the headroom is 1.50 m and the body is 1.80 m tall");
    assert_cured(&level, &Body::default().with_height(1.45), across());
}

#[test]
fn a_ramp_can_be_too_steep() {
    let (mut level, ends) = (tower(3), [v(2, 0, 4), v(12, 3, 4)]);
    level.add_solid(Solid::ramp(v(8, 3, 2)).unwrap().at(v(7, 1.5, 4)).turned(90.0)).unwrap();
    let cause = miss(&level, &walker(), ends).cause;
    assert_eq!(cause.to_string(), "the slope is 56° and this body walks up 45°");
    assert_cured(&level, &walker().with_max_slope(57.0), ends);
}

#[test]
fn a_plank_can_be_too_thin() {
    let mut level = chasm(8.0);
    block(&mut level, v(8, -0.2, 2.2), v(16, 0, 2.7));
    let cause = miss(&level, &walker(), across()).cause;
    let Cause::Ledge { width, margin: 0.4, .. } = cause else { panic!("{cause}") };
    assert_near(width, 0.5);
    assert_cured(&level, &walker().with_ledge_margin(0.2), across());
}

#[test]
fn costs_can_forbid_an_area_or_a_move() {
    let mut level = floor(24, 6);
    level.add_area(Area::new("lava", v(8, 1, 8)).at(v(12, 0, 3))).unwrap();
    let shy = Body::default().with_cost("lava", f32::INFINITY);
    for goal in [across()[1], v(12, 0, 3)] {
        assert_eq!(miss(&level, &shy, [across()[0], goal]).cause, Cause::Forbidden("lava".into()));
    }
    let grounded = Body::default().with_cost("jump", f32::INFINITY);
    assert_eq!(miss(&chasm(3.0), &grounded, across()).cause, Cause::Forbidden("jump".into()));
}

#[test]
fn automatic_links_can_be_off() {
    let mut level = chasm(3.0);
    level.set_auto_links(false);
    assert_eq!(miss(&level, &Body::default(), across()).cause, Cause::LinksOff);
}

#[test]
fn a_low_ceiling_leaves_no_room_to_jump() {
    let mut level = chasm(4.0);
    block(&mut level, v(0, 1.9, -2), v(24, 2.5, 8));
    assert_eq!(miss(&level, &Body::default(), across()).cause, Cause::NoRoom);
}

#[test]
fn a_wall_with_no_door_is_a_wall() {
    assert_eq!(miss(&two_rooms(&[]), &Body::default(), across()).cause, Cause::Wall);
}

#[test]
fn a_goal_over_nothing_has_no_ground() {
    assert_eq!(miss(&floor(8, 6), &Body::default(), across()).cause, Cause::NoGround);
}

#[test]
fn a_start_over_nothing_has_no_miss_and_a_bad_point_is_an_error() {
    let (mesh, [near, far]) = (NavMesh::bake(&floor(8, 6), &Body::default()).unwrap(), across());
    assert_eq!(mesh.explain(far, near), Ok(None));
    assert!(mesh.explain(near, Vec3::NAN).is_err());
}
