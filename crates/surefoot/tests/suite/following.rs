//! Follow, patrol and wander.

use surefoot::{AgentId, Body, EventKind, Follow, Ladder, Level, Patrol, PatrolOrder, Status, Vec2, Vec3, Wander};

use crate::support::*;

/// A leader and its follower.
fn pair(level: Level, leader: Vec3, follower: Vec3) -> (Throng, AgentId, AgentId) {
    let mut throng = Throng::new(level);
    let [leader, follower] = [leader, follower].map(|at| throng.add(Body::default(), at));
    throng.world.order(follower, Follow::new(leader)).unwrap();
    (throng, leader, follower)
}

fn points_passed(throng: &Throng) -> Vec<usize> {
    let index = |kind: &EventKind| if let EventKind::Passed { index, .. } = kind { Some(*index) } else { None };
    throng.events.iter().filter_map(|event| index(&event.kind)).collect()
}

#[test]
fn a_follower_goes_round_a_thin_wall() {
    let (mut throng, leader, follower) = pair(two_rooms(&[(11.0, 13.0)]), v(15.7, 0, 2), v(14.3, 0, 2));
    throng.run(8.0);
    assert!(throng.at(follower).x > 15.0 && throng.apart(leader, follower) < 2.5);
    assert_eq!(throng.world.status(follower), Ok(Status::Arrived));
}

#[test]
fn a_follower_matches_a_slow_pace() {
    let (mut throng, leader, follower) = pair(floor(40, 8), v(4, 0, 4), v(2, 0, 4));
    throng.world.drive(leader, Vec2::new(1.2, 0.0)).unwrap();
    throng.run(4.0);
    for _ in 0..600 {
        throng.step();
        assert!((throng.speed(follower) - 1.2).abs() < 0.25, "{} m/s", throng.speed(follower));
    }
}

#[test]
fn a_follower_crosses_a_gap_and_climbs_a_ladder() {
    let mut level = chasm(3.0);
    block(&mut level, v(18, 0, 0), v(24, 4, 6));
    level.add_ladder(Ladder::new(v(18, 0, 3), v(18, 4, 3))).unwrap();
    let (mut throng, leader, follower) = pair(level, v(4, 0, 3), v(2, 0, 3));
    throng.world.go_to(leader, v(23, 4, 3)).unwrap();
    throng.run(12.0);
    assert!(throng.at(follower).y > 3.9 && throng.apart(leader, follower) < 2.5);
}

#[test]
fn a_follower_does_not_rest_in_a_door() {
    let (mut throng, leader, follower) = pair(two_rooms(&[(6.4, 7.6)]), v(10, 0, 7), v(8, 0, 7));
    throng.world.go_to(leader, v(16.6, 0, 7)).unwrap();
    throng.run(8.0);
    assert!(throng.at(follower).distance(v(15, 0, 7)) > 0.8 && throng.speed(follower) == 0.0);
}

#[test]
fn several_followers_rest_apart_and_near() {
    let (mut throng, leader, _) = pair(floor(30, 14), v(8, 0, 7), v(6, 0, 7));
    for z in [3, 5, 9, 11] {
        let follower = throng.add(Body::default(), v(4, 0, z));
        throng.world.order(follower, Follow::new(leader)).unwrap();
    }
    throng.world.go_to(leader, v(22, 0, 7)).unwrap();
    throng.run(10.0);
    for (i, &(a, _)) in throng.agents.iter().enumerate() {
        assert!(throng.speed(a) == 0.0 && throng.apart(a, leader) < 3.5);
        assert!(throng.agents[..i].iter().all(|&(b, _)| throng.apart(a, b) > 0.9));
    }
}

#[test]
fn a_leader_can_be_changed_and_removed() {
    let (mut throng, _, follower) = pair(floor(30, 14), v(4, 0, 7), v(2, 0, 7));
    let other = throng.add(Body::default(), v(28, 0, 2));
    throng.world.order(follower, Follow::new(other)).unwrap();
    throng.run(2.0);
    assert!(throng.speed(follower) > 4.9);
    throng.agents.pop();
    throng.world.despawn(other).unwrap();
    throng.run(1.0);
    assert_eq!((throng.world.status(follower), throng.speed(follower)), (Ok(Status::Idle), 0.0));
    assert!(throng.world.order(follower, Follow::new(other)).is_err());
    assert!(throng.world.order(follower, Follow::new(follower)).is_err());
}

#[test]
fn a_follower_keeps_up_on_random_trips() {
    each_seed(2, |_, random| {
        let (mut throng, leader, follower) = pair(keep(), v(8, 0, 8), v(6, 0, 8));
        for _ in 0..12 {
            let goal = throng.random_place(throng.agents[0].1, v(8, 0, 8), random);
            throng.world.go_to(leader, goal).unwrap();
            throng.step();
            throng.all_arrive(45.0);
            throng.run(4.0);
            assert!(throng.apart(leader, follower) < 3.5, "{} from {goal}", throng.at(follower));
        }
    });
}

#[test]
fn a_patrol_loops_and_waits() {
    let mut throng = Throng::new(floor(12, 12));
    let guard = throng.add(Body::default(), v(1, 0, 1));
    throng.world.order(guard, Patrol::new([v(6, 0, 1), v(6, 0, 6), v(1, 0, 1)]).with_wait(2.0)).unwrap();
    throng.run(3.0);
    assert!(throng.at(guard).distance(v(6, 0, 1)) < 0.05);
    throng.run(13.0);
    assert_eq!(points_passed(&throng), [0, 1, 2, 0, 1]);
}

#[test]
fn a_random_patrol_follows_the_seed_and_never_repeats_a_point() {
    let round = |seed| {
        let mut throng = Throng::new(floor(12, 12));
        throng.world.set_seed(seed);
        let guard = throng.add(Body::default(), v(3, 0, 3));
        let points = [v(6, 0, 1), v(6, 0, 6), v(1, 0, 1), v(1, 0, 6)];
        throng.world.order(guard, Patrol::new(points).with_order(PatrolOrder::Random)).unwrap();
        throng.run(30.0);
        points_passed(&throng)
    };
    let points = round(1);
    assert!(points.len() > 12 && points.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(points == round(1) && points != round(2));
}

#[test]
fn a_wanderer_keeps_to_its_radius_and_out_of_a_pit() {
    let mut throng = Throng::new(tower(3));
    let sheep = throng.add(Body::default(), v(10, 3, 4));
    throng.world.order(sheep, Wander::new(4.0)).unwrap();
    let mut length = 0.0;
    for _ in 0..1800 {
        throng.step();
        length += throng.speed(sheep) * throng.tick;
        assert!(throng.at(sheep).y > 2.9 && throng.at(sheep).distance(v(10, 3, 4)) < 4.1);
    }
    assert!(length > 40.0, "{length} m");
}

#[test]
fn a_follower_does_not_hold_up_its_leader_on_a_flight_of_hops() {
    let time_to_the_top = |is_followed: bool| {
        let mut level = floor(24, 4);
        for stair in 0..12 {
            block(&mut level, v(6.0 + 0.96 * f64::from(stair), 0, 0), v(24, 0.48 * f64::from(stair + 1), 4));
        }
        let (mut throng, leader, follower) = pair(level, v(3, 0, 2), v(1, 0, 2));
        if !is_followed {
            throng.world.stop(follower).unwrap();
        }
        throng.world.go_to(leader, v(23, 5.76, 2)).unwrap();
        while throng.at(leader).x < 20.0 && throng.time < 60.0 {
            throng.step();
        }
        throng.time
    };
    let [alone, followed] = [false, true].map(time_to_the_top);
    assert!(alone < 15.0 && followed < alone + 0.5, "{alone} s alone, {followed} s followed");
}
