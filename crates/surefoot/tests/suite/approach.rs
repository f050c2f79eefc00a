//! Stopping short of things, and formations.

use surefoot::*;

use crate::support::*;

/// Gives where it stops.
fn approach(level: Level, body: Body, start: Vec3, point: Vec3, stop_distance: f32) -> Vec3 {
    let mut stage = Stage::new(level, body, start);
    stage.world.order(stage.agent, Approach::new(point, stop_distance)).unwrap();
    assert_eq!(stage.status(), Status::Moving);
    stage.run_until(20.0, |stage| stage.status() == Status::Arrived);
    stage.run(1.0);
    let pose = stage.pose();
    let toward = (point - pose.position).with_y(0.0).normalize();
    assert!(toward.dot(Vec3::Z.rotate_y(pose.yaw.to_radians())) > 0.999, "{pose:?}");
    assert_eq!(
        stage
            .events
            .iter()
            .filter(|event| !matches!(event, EventKind::TookOff { .. } | EventKind::Landed { .. }))
            .collect::<Vec<_>>(),
        [&EventKind::Arrived]
    );
    pose.position
}

#[test]
fn it_stops_short_on_foot_and_not_through_a_wall() {
    let stop = approach(two_rooms(&[(11.0, 13.0)]), walker(), v(14.2, 0, 2), v(15.8, 0, 2), 2.5);
    assert!(stop.x > 15.0 && (stop.distance(v(15.8, 0, 2)) - 2.5).abs() < 0.02, "{stop}");
}

#[test]
fn one_that_is_near_enough_already_only_turns() {
    let stop = approach(floor(10, 10), walker(), v(5, 0, 5), v(6, 0, 4), 2.0);
    assert!(stop.distance(v(5, 0, 5)) < 0.001);
}

#[test]
fn it_comes_to_the_near_side_of_a_chest_from_anywhere() {
    each_seed(12, |_, random| {
        let (mut level, size) =
            (floor(40, 40), v(random.between(0.6, 1.8), random.between(0.5, 1.2), random.between(0.6, 1.8)));
        let center = v(20, size.y / 2.0, 20);
        level.add_solid(Solid::cuboid(size).unwrap().at(center).turned(random.between(0.0, 90.0))).unwrap();
        let side = Vec3::X.rotate_y(random.between(0.0, 6.3));
        let stop = approach(level, Body::default(), center.with_y(0.0) + side * random.between(3.0, 18.0), center, 1.8);
        let offset = (stop - center).with_y(0.0);
        assert!(
            stop.y == 0.0 && (1.4..1.82).contains(&offset.length()) && offset.normalize().dot(side) > 0.7,
            "{stop}"
        );
    });
}

#[test]
fn a_chest_against_a_wall_is_not_opened_from_the_next_room() {
    let mut level = two_rooms(&[(11.0, 13.0)]);
    block(&mut level, v(15.1, 0, 2), v(15.7, 0.7, 3.6));
    assert!(approach(level, walker(), v(10, 0, 3), v(15.3, 0.3, 2.8), 1.5).x > 15.1);
}

const WEDGE: [Vec2; 4] = [Vec2::new(-2.0, -2.0), Vec2::new(2.0, -2.0), Vec2::new(-4.0, -4.0), Vec2::new(4.0, -4.0)];

/// A leader at x = 8 that faces +X, and then its followers.
fn squad(level: Level) -> (Throng, AgentId) {
    let mut throng = Throng::new(level);
    let leader = throng.add(walker().with_speed(3.0), v(8, 0, 10));
    throng.world.set_yaw(leader, 90.0).unwrap();
    let body = throng.world.add_body(walker()).unwrap();
    for (z, offset) in [12, 8, 14, 6].into_iter().zip(WEDGE) {
        let follower = throng.spawn(body, v(3, 0, z));
        throng.world.order(follower, Follow::new(leader).with_offset(offset)).unwrap();
    }
    (throng, leader)
}

#[track_caller]
fn is_formed(throng: &Throng, yaw: f32, tolerance: f32) {
    for (&(follower, _), offset) in throng.agents[1..].iter().zip(WEDGE) {
        let slot = throng.at(throng.agents[0].0) + v(offset.x, 0, offset.y).rotate_y(yaw.to_radians());
        assert!(throng.at(follower).distance(slot) < tolerance, "{} for {slot}", throng.at(follower));
    }
}

#[test]
fn a_formation_files_through_a_corridor_and_forms_again() {
    let mut level = floor(80, 50);
    block(&mut level, v(28, 0, -5), v(36, 3, 9.3));
    block(&mut level, v(28, 0, 10.7), v(36, 3, 55));
    let (mut throng, leader) = squad(level);
    throng.world.route(leader, &[v(65, 0, 10), v(65, 0, 35)]).unwrap();
    throng.run(5.0);
    is_formed(&throng, 90.0, 0.2);
    throng.run(13.0);
    is_formed(&throng, 90.0, 0.3);
    throng.run(11.0);
    assert_eq!(throng.world.status(leader), Ok(Status::Arrived));
    is_formed(&throng, 0.0, 0.2);
    for &(follower, _) in &throng.agents[1..] {
        assert!(throng.speed(follower) == 0.0 && throng.world.pose(follower).unwrap().yaw.abs() < 1.0);
    }
}

#[test]
fn a_step_back_by_its_leader_does_not_swing_a_formation_round() {
    let (mut throng, leader) = squad(floor(40, 20));
    for (speed, seconds) in [(3.0, 3.0), (0.0, 1.0), (-1.0, 1.5), (0.0, 2.0)] {
        throng.world.drive(leader, Vec2::new(speed, 0.0)).unwrap();
        throng.run(seconds);
    }
    is_formed(&throng, 90.0, 0.45);
}
