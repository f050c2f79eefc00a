//! Jumps and drops.

use surefoot::{Action, Body, EventKind, Level, Motion, NavMesh, PathStatus, Status, Takeover, Vec3};

use crate::support::*;

fn actions(level: &Level, body: &Body, from: Vec3, to: Vec3) -> Option<Vec<Action>> {
    let path = NavMesh::bake(level, body).unwrap().path(from, to).unwrap();
    let links = path.waypoints.iter().map(|waypoint| waypoint.action).filter(|&action| action != Action::Walk);
    (path.status == PathStatus::Complete).then(|| links.collect())
}

#[test]
fn the_widest_gap_follows_from_speed_jump_height_and_gravity() {
    let crosses = |width: f64, gravity: f32, body: Body| {
        let mut level = chasm(width);
        level.set_gravity(gravity).unwrap();
        actions(&level, &body, v(2, 0, 3), v(22, 0, 3)) == Some(vec![Action::Jump])
    };
    // A default jump lasts 0.99 s, and so covers 4.9 m.
    assert!(crosses(4.5, 9.81, Body::default()) && !crosses(5.4, 9.81, Body::default()));
    assert!(crosses(7.0, 9.81, Body::default().with_speed(8.0)) && crosses(7.0, 3.0, Body::default()));
    assert!(!crosses(4.5, 9.81, Body::default().with_jump_height(0.5)));
}

#[test]
fn a_runner_takes_an_easy_gap_without_slowing_and_tells_the_flight_time() {
    let mut stage = Stage::going(chasm(2.5), Body::default(), v(1, 0, 3), v(22, 0, 3));
    stage.arrives(v(22, 0, 3), 5.2);
    assert!(stage.track.iter().filter(|pose| (3.0..19.0).contains(&pose.position.x)).all(|pose| pose.velocity.x > 3.0));
    let flown = stage.track.iter().filter(|pose| pose.motion == Motion::Jump).count() as f32 * stage.tick;
    let [EventKind::TookOff { action: Action::Jump, flight_time, .. }, EventKind::Landed { .. }, EventKind::Arrived] =
        stage.events[..]
    else {
        panic!("{:?}", stage.events)
    };
    assert!((flight_time - flown).abs() < 0.04);
}

#[test]
fn a_sluggish_body_backs_off_for_a_run_up() {
    let mut stage = Stage::going(chasm(3.0), Body::default().with_acceleration(2.5), v(7.5, 0, 3), v(20, 0, 3));
    stage.arrives(v(20, 0, 3), 12.0);
    assert!(stage.track.iter().any(|pose| pose.position.x < 6.0));
}

#[test]
fn it_lands_on_posts_barely_wider_than_itself() {
    for rate in [10.0, 60.0, 240.0] {
        let mut level = floor(4, 6);
        for (x, top) in [(6.0, 0.5), (9.0, -0.4), (12.0, 0.3)] {
            block(&mut level, v(x, -9, 2.5), v(x + 0.95, top, 3.45));
        }
        block(&mut level, v(15, -1, 0), v(20, 0, 6));
        let mut stage = Stage::going(level, Body::default(), v(1, 0, 1), v(18, 0, 5));
        stage.tick = 1.0 / rate;
        stage.arrives(v(18, 0, 5), 9.0);
    }
}

#[test]
fn going_down_is_a_step_off_and_no_deeper_than_the_body_may_drop() {
    for height in [0.5, 3.9] {
        let mut stage = Stage::going(tower(height), Body::default(), v(12, height, 4), v(2, 0, 4));
        stage.arrives(v(2, 0, 4), 3.5);
        assert!(stage.has_been(Motion::Fall) && !stage.has_been(Motion::Jump));
    }
    assert_eq!(actions(&tower(4.2), &Body::default(), v(12, 4.2, 4), v(2, 0, 4)), None);
    assert_eq!(actions(&tower(1), &Body::default().with_max_drop(0.0), v(12, 1, 4), v(2, 0, 4)), None);
}

#[test]
fn it_jumps_onto_a_ledge_as_high_as_it_jumps() {
    Stage::going(tower(1.15), Body::default(), v(2, 0, 4), v(12, 1.15, 4)).arrives(v(12, 1.15, 4), 4.0);
    assert_eq!(actions(&tower(1.3), &Body::default(), v(2, 0, 4), v(12, 1.3, 4)), None);
}

#[test]
fn an_arc_that_a_ceiling_or_a_pane_would_stop_is_no_link() {
    for (low, high) in [(v(0, 1.9, -9), v(24, 2, 15)), (v(9.5, -9, -9), v(9.51, 9, 15))] {
        let mut level = chasm(3.5);
        block(&mut level, low, high);
        assert_eq!(actions(&level, &Body::default(), v(2, 0, 3), v(22, 0, 3)), None);
    }
}

#[test]
fn links_are_few_and_none_where_walking_is_as_good() {
    let count = |level: &Level| NavMesh::bake(level, &Body::default()).unwrap().connections().count();
    assert!((2..=6).contains(&count(&chasm(3.0))));
    let mut level = floor(20, 20);
    block(&mut level, v(9, 0, 9), v(10, 9, 10));
    block(&mut level, v(3, 0, 3), v(6, 0.3, 6));
    assert_eq!(count(&level), 0);
}

#[test]
fn costs_choose_between_a_jump_and_a_bridge() {
    let mut level = chasm(3.0);
    block(&mut level, v(4, -1, 6), v(8, 0, 20));
    block(&mut level, v(8, -1, 18), v(11, 0, 20));
    block(&mut level, v(11, -1, 6), v(15, 0, 20));
    let jumps =
        |cost| actions(&level, &Body::default().with_cost("jump", cost), v(2, 0, 3), v(22, 0, 3)).unwrap().len();
    assert_eq!([1.0, 30.0, f32::INFINITY].map(jumps), [1, 0, 0]);
}

#[test]
fn a_new_order_waits_for_the_landing() {
    for turns_back in [true, false] {
        let mut stage = Stage::going(chasm(3.5), Body::default(), v(2, 0, 3), v(20, 0, 3));
        stage.run_until(3.0, |stage| stage.pose().position.x > 9.0);
        if turns_back {
            stage.go_to(v(2, 0, 3));
            stage.arrives(v(2, 0, 3), 5.0);
        } else {
            stage.world.stop(stage.agent).unwrap();
            stage.run(3.0);
            assert_eq!(
                (stage.status(), stage.pose().motion, stage.pose().position.y),
                (Status::Idle, Motion::Ground, 0.0)
            );
        }
        assert!(stage.track.iter().any(|pose| pose.position.x > 11.5));
    }
}

#[test]
fn the_host_can_take_over_jumps() {
    let mut stage = Stage::going(chasm(3.0), Body::default(), v(2, 0, 3), v(20, 0, 3));
    stage.world.set_takeover(stage.agent, Takeover::of(&[Action::Jump])).unwrap();
    stage.run_until(3.0, |stage| !stage.events.is_empty());
    let EventKind::HandedOver { connection, .. } = stage.events[0].clone() else { panic!("{:?}", stage.events) };
    assert_eq!((connection.action(), stage.pose().motion), (Action::Jump, Motion::Jump));
    let in_the_air = connection.start().midpoint(connection.end()) + Vec3::Y;
    stage.world.report(stage.agent, in_the_air, Vec3::X, Motion::Jump).unwrap();
    stage.run(2.0);
    assert_eq!(stage.pose().position, in_the_air);
    stage.world.complete_link(stage.agent).unwrap();
    stage.arrives(v(20, 0, 3), 3.0);
}

#[test]
fn a_jump_into_a_tub_does_not_come_down_on_its_rim() {
    let (mut jumps, mut rim_landings) = (0, 0);
    each_seed(40, |_, random| {
        let (mut level, half, high) = (floor(10, 10), random.between(0.45, 0.7), random.between(0.5, 0.85));
        let wall = surefoot::Solid::cuboid(v(2.0 * half + 0.6, high, 0.3)).unwrap();
        for side in [0.0, 90.0, 180.0, 270.0_f32] {
            let place = v(5, high / 2.0, 5) + v(0, 0, half + 0.15).rotate_y(side.to_radians());
            level.add_solid(wall.clone().at(place).turned(side)).unwrap();
        }
        level.add_link(surefoot::Link::new(surefoot::LinkKind::Jump, v(2, 0, 5), v(5, 0, 5))).unwrap();
        let mesh = NavMesh::bake(&level, &Body::default()).unwrap();
        for link in mesh.connections().filter(|link| link.end().distance(v(5, 0, 5)) < half) {
            for rate in [30.0, 60.0, 144.0] {
                let mut stage = Stage::going(level.clone(), Body::default(), link.start(), link.end());
                stage.tick = 1.0 / rate;
                stage.arrives(link.end(), 5.0);
                jumps += 1;
                rim_landings += stage.count(|event| matches!(event, EventKind::Landed { .. })) - 1;
            }
        }
    });
    assert!(jumps > 30 && rim_landings == 0, "{rim_landings} of {jumps}");
}
