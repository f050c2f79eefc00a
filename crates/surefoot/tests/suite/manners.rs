//! Who gives way to whom: players, leaders, companions and guards.

use surefoot::{AgentId, Body, Control, EventKind, Follow, Ladder, Level, Link, LinkKind, Motion, Status, Vec2, Vec3};

use crate::support::*;

/// The first agent leads, and the others follow it.
fn party(level: Level, starts: &[Vec3]) -> (Throng, AgentId) {
    let mut throng = Throng::new(level);
    let leader = throng.add(Body::default(), starts[0]);
    for &start in &starts[1..] {
        let follower = throng.spawn(throng.agents[0].1, start);
        throng.world.order(follower, Follow::new(leader)).unwrap();
    }
    (throng, leader)
}

fn add_guard(throng: &mut Throng, at: Vec3) -> AgentId {
    let guard = throng.spawn(throng.agents[0].1, at);
    throng.world.set_pushable(guard, false).unwrap();
    guard
}

/// Open ground, with a passage along z = 5 from x = 8 to a dead end at x = 0.
fn blind_passage(width: f64) -> Level {
    let mut level = floor(40, 10);
    block(&mut level, v(-1, 0, -9), v(0, 3, 19));
    block(&mut level, v(0, 0, -9), v(8, 3, 5.0 - width / 2.0));
    block(&mut level, v(0, 0, 5.0 + width / 2.0), v(8, 3, 19));
    level
}

#[test]
fn companions_back_out_of_a_blind_passage_ahead_of_a_driven_player() {
    for (width, companions, pace) in [(1.0, 1, 5.0), (1.45, 1, 2.0), (1.3, 4, 5.0), (1.55, 4, 3.0)] {
        let starts: Vec<_> = (0..=companions).map(|i| v(10.0 + 1.5 * f64::from(i), 0, 5)).collect();
        let (mut throng, player) = party(blind_passage(width), &starts);
        for (speed, seconds) in [(-3.0, 4.0), (0.0, 2.0), (pace, 9.0 / pace + 2.0)] {
            throng.world.drive(player, Vec2::X * speed).unwrap();
            throng.run(seconds);
        }
        assert!(throng.at(player).x > 9.0, "{} in {width} m", throng.at(player));
    }
}

#[test]
fn a_stranger_clears_a_passage_before_a_body_that_the_host_moves_touches_it() {
    let mut throng = Throng::new(blind_passage(1.2));
    let player = throng.add(Body::default(), v(0.5, 0, 5));
    throng.spawn(throng.agents[0].1, v(4, 0, 5));
    throng.world.set_control(player, Control::Host).unwrap();
    while throng.time < 4.0 {
        throng.world.report(player, v(0.5 + 3.0 * throng.time, 0, 5), Vec3::X * 3.0, Motion::Ground).unwrap();
        throng.step();
    }
    assert!(throng.events.iter().all(|event| !matches!(event.kind, EventKind::Bumped { .. })));
}

#[test]
fn walkers_do_not_push_a_player_that_stands() {
    let trips: Vec<_> = (0..12).map(|i| (v(2 + i / 3, 0, 6 + i % 3), v(24 + i / 3, 0, 6 + i % 3))).collect();
    let mut throng = Throng::travelling(two_rooms(&[(5.5, 8.5)]), &trips);
    let player = throng.spawn(throng.agents[0].1, v(15, 0, 7));
    throng.world.drive(player, Vec2::ZERO).unwrap();
    throng.all_arrive(20.0);
    assert!(throng.at(player).distance(v(15, 0, 7)) < 0.1, "{}", throng.at(player));
}

#[test]
fn on_a_catwalk_the_companion_gives_way_and_never_its_leader() {
    let (mut throng, leader) = party(floor(50, 1.3), &[v(20, 0, 0.65), v(18.5, 0, 0.65)]);
    throng.world.route(leader, &[v(30, 0, 0.65), v(15, 0, 0.65)]).unwrap();
    while throng.world.status(leader) != Ok(Status::Arrived) {
        throng.step();
        assert!(throng.at(leader).x < 30.5 && throng.time < 9.0);
    }
}

#[test]
fn companions_clear_the_ladder_of_a_small_lookout() {
    for companions in [1, 2] {
        let mut level = floor(20, 12);
        block(&mut level, v(8, 0, 5), v(9.6, 6, 6.6));
        level.add_ladder(Ladder::new(v(8, 0, 5.8), v(8, 6, 5.8))).unwrap();
        let (mut throng, leader) = party(level, &[v(5, 0, 5.7), v(3, 0, 5), v(2, 0, 7)][..=companions]);
        for (goal, seconds) in [(v(9.1, 6, 5.8), 10.0), (v(2, 0, 10), 13.0)] {
            throng.world.go_to(leader, goal).unwrap();
            throng.run(seconds);
            assert!(throng.at(leader).distance(goal) < 0.5, "{} with {companions}", throng.at(leader));
        }
    }
}

#[test]
fn a_leader_stays_on_its_crate() {
    for side in [1.2, 1.5, 1.8] {
        let (mut level, top) = (floor(16, 16), v(8.0 + side / 2.0, 1, 8.0 + side / 2.0));
        block(&mut level, v(8, 0, 8), v(8.0 + side, 1, 8.0 + side));
        let (mut throng, leader) = party(level, &[v(4, 0, 3), v(2, 0, 2)]);
        throng.world.go_to(leader, top).unwrap();
        throng.run(5.0);
        while throng.time < 15.0 {
            throng.step();
            assert!(throng.at(leader).distance(top) < 0.1);
        }
        assert_eq!(throng.speed(throng.agents[1].0), 0.0);
    }
}

#[test]
fn two_with_near_goals_on_a_catwalk_come_to_rest() {
    for apart in [1.0, 2.0, 4.0] {
        let trips = [(v(2, 0, 0.6), v(10.0 + apart, 0, 0.6)), (v(18, 0, 0.6), v(10, 0, 0.6))];
        let mut throng = Throng::travelling(floor(20, 1.2), &trips);
        throng.run(12.0);
        let before: Vec<_> = throng.world.poses().collect();
        throng.run(6.0);
        assert_eq!(before, throng.world.poses().collect::<Vec<_>>());
        assert!(before.iter().zip(trips).all(|((_, pose), trip)| pose.position.distance(trip.1) < apart + 1.5));
    }
}

#[test]
fn it_lands_beside_one_who_stands_on_its_landing() {
    let mut level = Level::new();
    block(&mut level, v(0, -1, 2.5), v(8, 0, 5.5));
    block(&mut level, v(11, -1, 0), v(20, 0, 8));
    let mut throng = Throng::travelling(level, &[(v(2, 0, 4), v(18, 0, 4))]);
    let guard = add_guard(&mut throng, v(11.6, 0, 4));
    throng.all_arrive(7.0);
    assert_eq!(throng.at(guard), v(11.6, 0, 4));
}

#[test]
fn it_comes_out_of_a_link_beside_one_who_stands_on_its_end() {
    let mut level = floor(8, 8);
    block(&mut level, v(14, -1, 0), v(24, 0, 8));
    level.add_link(Link::new(LinkKind::Straight, v(6, 0, 4), v(17, 0, 4))).unwrap();
    let mut throng = Throng::travelling(level, &[(v(2, 0, 4), v(22, 0, 4))]);
    add_guard(&mut throng, v(17, 0, 4));
    throng.all_arrive(8.0);
}

#[test]
fn it_finds_the_end_of_a_row_of_guards_and_the_way_out_of_a_pocket() {
    each_seed(24, |_, random| {
        let (count, bend) = (3 + (20.0 * random.unit()) as u8, 0.1 * random.unit());
        let start = v(8, 0, 18.0 + 4.0 * random.unit());
        let mut throng = Throng::travelling(floor(40, 40), &[(start, v(24, 0, 20))]);
        for i in 0..count {
            let across = 1.2 * (f32::from(i) - f32::from(count) / 2.0);
            add_guard(&mut throng, v(20.0 - (bend * across * across).min(0.7 * across.abs()), 0, 20.0 + across));
        }
        throng.all_arrive(6.0 + 0.4 * f32::from(count));
    });
}

#[test]
fn a_row_of_guards_from_wall_to_wall_sends_it_through_another_door() {
    let mut throng = Throng::travelling(two_rooms(&[(1.0, 5.0), (11.0, 12.5)]), &[(v(8, 0, 3), v(22, 0, 3))]);
    for z in [1.7, 3.0, 4.3] {
        add_guard(&mut throng, v(15, 0, z));
    }
    throng.all_arrive(11.0);
}

#[test]
fn the_same_order_takes_it_to_a_goal_that_has_come_free() {
    let goal = v(20, 0, 15);
    let mut trips: Vec<_> = (0..9).map(|i| (goal + v(i / 3 - 1, 0, i % 3 - 1) * 0.9, goal)).collect();
    trips.push((v(4, 0, 15), goal));
    let mut throng = Throng::travelling(floor(40, 30), &trips);
    throng.all_arrive(8.0);
    let (last, _) = throng.agents.pop().unwrap();
    assert!(throng.at(last).distance(goal) > 1.2);
    for (agent, _) in std::mem::take(&mut throng.agents) {
        throng.world.despawn(agent).unwrap();
    }
    throng.world.go_to(last, goal).unwrap();
    throng.run(2.0);
    assert!(throng.at(last).distance(goal) < 0.05 && throng.world.status(last) == Ok(Status::Arrived));
}
