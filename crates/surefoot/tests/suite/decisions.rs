//! Choices that a player would find wrong if they went otherwise.

use surefoot::*;

use crate::support::*;

#[test]
fn a_point_over_a_crack_is_on_the_bridge() {
    for width in [0.005, 0.1, 0.3] {
        let mut level = floor(30, 2);
        block(&mut level, v(0, -1, 2.0 + width), v(30, 0, 4));
        block(&mut level, v(0, -4, -8), v(30, -3, 12));
        let mesh = NavMesh::bake(&level, &Body::default()).unwrap();
        let height = |y: f64| mesh.ground_at(v(10, y, 2.0 + width / 2.0)).unwrap().unwrap().y;
        assert_eq!([0.0, 1.5, -2.0].map(height), [0.0, 0.0, -3.0]);
    }
}

#[test]
fn it_waits_above_a_pit_that_it_could_not_leave() {
    let mut level = chasm(8.0);
    block(&mut level, v(8, -4, 0), v(16, -3, 6));
    let mut stage = Stage::going(level, Body::default(), v(2, 0, 3), v(20, 0, 3));
    stage.run(4.0);
    assert_eq!((stage.status(), stage.pose().position.y), (Status::Unreachable, 0.0));
    block(stage.world.level_mut(), v(8, -1, 2), v(16, 0, 4));
    stage.arrives(v(20, 0, 3), 4.0);
}

#[test]
fn it_gives_up_a_detour_when_a_door_or_a_link_opens() {
    for is_door in [true, false] {
        let mut level = two_rooms(&[(1.0, 3.0), (12.0, 13.5)]);
        let door = block(&mut level, v(14.9, 0, 1), v(15.1, 3, 3));
        let mut stage = Stage::going(level, walker().with_speed(2.0), v(13, 0, 2), v(17, 0, 2));
        stage.run(0.5);
        let level = stage.world.level_mut();
        match is_door {
            true => drop(level.remove_solid(door).unwrap()),
            false => _ = level.add_link(Link::new(LinkKind::Straight, v(14, 0, 2), v(16, 0, 2))).unwrap(),
        }
        stage.arrives(v(17, 0, 2), 3.5);
    }
}

#[test]
fn one_that_a_crate_has_moved_off_its_goal_says_so_and_goes_back() {
    let mut stage = Stage::going(floor(20, 10), walker(), v(2, 0, 5), v(8, 0, 5));
    stage.arrives(v(8, 0, 5), 2.0);
    let crate_id = block(stage.world.level_mut(), v(6, 0, 2), v(11, 3, 8));
    stage.may_overlap = true;
    stage.run(2.0);
    assert_eq!(stage.status(), Status::Unreachable);
    stage.world.level_mut().remove_solid(crate_id).unwrap();
    stage.arrives(v(8, 0, 5), 2.0);
}

#[test]
fn the_same_order_sends_back_one_that_the_host_has_moved() {
    let mut stage = Stage::going(floor(20, 10), walker(), v(7, 0, 5), v(8, 0, 5));
    stage.arrives(v(8, 0, 5), 2.0);
    stage.world.set_control(stage.agent, Control::Host).unwrap();
    stage.world.report(stage.agent, v(15, 0, 5), Vec3::ZERO, Motion::Ground).unwrap();
    stage.go_to(v(8, 0, 5));
    stage.step();
    assert!(stage.status() == Status::Moving && stage.world.advice(stage.agent).unwrap().velocity.x < 0.0);
}

#[test]
fn what_is_left_of_the_way_is_measured_to_the_goal_while_it_steps_aside() {
    let mut level = floor(30, 10);
    block(&mut level, v(10, 0, -9), v(20, 3, 4.5));
    block(&mut level, v(10, 0, 5.5), v(20, 3, 19));
    let trips = [(v(13, 0, 5), v(28, 0, 5)), (v(17, 0, 5), v(2, 0, 5))];
    let mut throng = Throng::travelling(level, &trips);
    for _ in 0..300 {
        throng.step();
        for (&(agent, _), (_, goal)) in throng.agents.iter().zip(trips) {
            let left = throng.world.remaining_distance(agent).unwrap();
            assert!(left.is_none_or(|left| left > throng.at(agent).distance(goal) - 0.01));
        }
    }
}

#[test]
fn a_fright_wears_off_even_with_nowhere_to_run() {
    let mut level = floor(6, 6);
    block(&mut level, v(90, -1, 0), v(96, 0, 6));
    let mut stage = Stage::new(level, walker(), v(3, 0, 3));
    let threat = stage.world.spawn(stage.world.body_of(stage.agent).unwrap(), v(93, 0, 3)).unwrap();
    stage.world.set_reaction(stage.agent, Flee::new(threat)).unwrap();
    stage.world.make_noise(Noise::new(v(2, 0, 2), 10.0)).unwrap();
    stage.run(1.0);
    assert_eq!(stage.world.activity(stage.agent), Ok(Some(Activity::Flee)));
    stage.run_until(20.0, |stage| stage.world.activity(stage.agent) == Ok(None));
}

#[test]
fn a_noise_that_carries_far_spreads_within_the_budget() {
    let mut level = floor(90, 90);
    for i in 0..20 * 20 {
        let corner = v(4 + 4 * (i % 20), 0, 4 + 4 * (i / 20));
        block(&mut level, corner, corner + v(1, 3, 1));
    }
    let heard = [Budget::UNLIMITED, Budget::default()].map(|budget| {
        let mut stage = Stage::new(level.clone(), walker(), v(88, 0, 88));
        stage.world.set_budget(budget);
        stage.world.make_noise(Noise::new(v(1, 0, 1), 200.0)).unwrap();
        while stage.events.is_empty() {
            stage.world.restore(&stage.world.snapshot()).unwrap();
            assert!(stage.time() < 1.0);
            stage.step();
        }
        (stage.track.len(), stage.events)
    });
    assert!(heard[0].0 < heard[1].0 && heard[1].0 < 30 && heard[0].1 == heard[1].1, "{heard:?}");
}
