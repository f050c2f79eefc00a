//! Bodies are solid to each other.

use surefoot::{Body, EventKind, Level, Motion, Vec2};

use crate::support::*;

/// One body wide, and walled at both ends.
fn gutter(length: f64) -> Level {
    let mut level = floor(length, 1);
    block(&mut level, v(0, 0, -1), v(length, 3, 0));
    block(&mut level, v(0, 0, 1), v(length, 3, 2));
    block(&mut level, v(-1, 0, -1), v(0, 3, 2));
    block(&mut level, v(length, 0, -1), v(length + 1.0, 3, 2));
    level
}

#[test]
fn bodies_do_not_pass_through_each_other_at_any_speed_and_bump_once() {
    for speed in [3.0, 40.0, 300.0] {
        let mut throng = Throng::new(gutter(20.0));
        throng.tick = 0.05;
        let body = Body::default().with_speed(speed).with_acceleration(1e4);
        let [west, east] = [1, 19].map(|x| throng.add(body.clone(), v(x, 0, 0.5)));
        throng.world.drive(west, Vec2::X * speed).unwrap();
        throng.world.drive(east, Vec2::X * -speed).unwrap();
        throng.run(4.0);
        assert!((throng.at(east).x - throng.at(west).x - 0.8).abs() < 0.05, "at {speed} m/s");
        let bumps: Vec<_> = throng.events.iter().map(|event| (event.agent, &event.kind)).collect();
        let [(first, &EventKind::Bumped { other, speed: closing, .. }), (second, EventKind::Bumped { .. })] = bumps[..]
        else {
            panic!("{bumps:?}")
        };
        assert_eq!((first, other, second, closing.round()), (west, east, east, 2.0 * speed));
    }
}

#[test]
fn a_row_that_is_shoved_against_a_wall_stays_out_of_it() {
    let mut throng = Throng::new(gutter(12.0));
    let row: Vec<_> = (5..11).map(|x| throng.add(Body::default(), v(x, 0, 0.5))).collect();
    let player = throng.add(Body::default(), v(1, 0, 0.5));
    throng.world.drive(player, Vec2::X * 5.0).unwrap();
    throng.run(5.0);
    assert!((throng.at(row[5]).x - 11.6).abs() < 0.02 && (throng.at(player).x - 6.8).abs() < 0.15);
}

#[test]
fn nobody_is_pushed_off_a_ledge() {
    let mut throng = Throng::new(floor(10, 10));
    let [victim, bully] = [8, 5].map(|x| throng.add(Body::default(), v(x, 0, 5)));
    throng.world.drive(bully, Vec2::X * 5.0).unwrap();
    throng.run(3.0);
    assert!(throng.at(victim).x > 9.0 && throng.world.pose(victim).unwrap().motion == Motion::Ground);
}

#[test]
fn one_that_is_not_pushable_keeps_its_pace_and_its_place() {
    let mut throng = Throng::new(gutter(20.0));
    let [player, guard] = [6, 12].map(|x| throng.add(Body::default(), v(x, 0, 0.5)));
    throng.world.set_pushable(guard, false).unwrap();
    throng.world.drive(player, Vec2::X * 5.0).unwrap();
    throng.run(3.0);
    assert_eq!(throng.at(guard), v(12, 0, 0.5));
    throng.world.drive(guard, Vec2::X * -1.5).unwrap();
    throng.run(4.0);
    assert!((throng.at(guard).x - 6.03).abs() < 0.05, "{}", throng.at(guard));
}

#[test]
fn bodies_of_any_size_on_one_spot_part_and_rest() {
    let mut throng = Throng::new(floor(10, 10));
    for radius in [0.2, 0.4, 0.4, 0.4, 0.8, 0.3] {
        throng.add(Body::default().with_radius(radius), v(5, 0, 5));
    }
    throng.run(3.0);
    let before: Vec<_> = throng.world.poses().collect();
    throng.run(2.0);
    assert_eq!(before, throng.world.poses().collect::<Vec<_>>());
}

#[test]
fn nobody_lands_on_a_head_and_storeys_do_not_touch() {
    let mut level = floor(10, 10);
    block(&mut level, v(0, 1.9, 0), v(3, 2, 3));
    let mut throng = Throng::new(level);
    let [below, above, stander, faller] =
        [v(1, 0, 1), v(1, 2, 1), v(6, 0, 6), v(6, 9, 6)].map(|at| throng.add(Body::default(), at));
    throng.world.set_pushable(stander, false).unwrap();
    throng.run(3.0);
    assert_eq!([below, above, stander].map(|agent| throng.at(agent)), [v(1, 0, 1), v(1, 2, 1), v(6, 0, 6)]);
    assert_eq!(throng.at(faller).y, 0.0);
}

#[test]
fn one_that_is_not_solid_is_walked_through() {
    let mut throng = Throng::travelling(gutter(10.0), &[(v(1, 0, 0.5), v(9, 0, 0.5))]);
    let ghost = throng.world.spawn(throng.agents[0].1, v(5, 0, 0.5)).unwrap();
    throng.world.set_solid(ghost, false).unwrap();
    throng.all_arrive(1.9);
    assert_eq!((throng.at(ghost), throng.events.len()), (v(5, 0, 0.5), 1));
}
