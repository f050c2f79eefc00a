//! Chase and flee.

use surefoot::{Activity, AgentId, Body, Chase, EventKind, Flee, Level, Order, Patrol, Status, Vec2, Vec3};

use crate::support::*;

fn hunt(level: Level, target: Vec3, chaser: Vec3) -> (Throng, AgentId, AgentId) {
    let mut throng = Throng::new(level);
    let [target, chaser] = [target, chaser].map(|at| throng.add(Body::default(), at));
    throng.world.set_reaction(chaser, Chase::new(target)).unwrap();
    (throng, target, chaser)
}

/// A threat that is a little slower, and a runaway.
fn scare(level: Level, threat: Vec3, runaway: Vec3) -> (Throng, AgentId, AgentId) {
    let mut throng = Throng::new(level);
    let threat = throng.add(Body::default().with_speed(3.5), threat);
    let runaway = throng.add(Body::default(), runaway);
    throng.world.set_reaction(runaway, Flee::new(threat)).unwrap();
    (throng, threat, runaway)
}

/// Gives the least distance between them.
fn pursue(throng: &mut Throng, threat: AgentId, runaway: AgentId, seconds: u32) -> f32 {
    let gaps = (0..seconds * 10).map(|_| {
        throng.world.go_to(threat, throng.at(runaway)).unwrap();
        throng.run(0.1);
        throng.apart(threat, runaway)
    });
    gaps.fold(f32::INFINITY, f32::min)
}

#[test]
fn a_chaser_stops_short_and_faces_its_target() {
    let (mut throng, target, chaser) = hunt(floor(20, 8), v(2, 0, 4), v(11, 0, 4));
    throng.run(4.0);
    assert!((throng.apart(target, chaser) - 2.0).abs() < 0.3 && throng.speed(chaser) == 0.0);
    assert!((throng.world.pose(chaser).unwrap().yaw + 90.0).abs() < 15.0);
    assert_eq!(throng.world.activity(chaser), Ok(Some(Activity::Chase)));
    assert_eq!(throng.world.status(chaser), Ok(Status::Arrived));
}

#[test]
fn an_order_can_be_read_back_while_a_reaction_interrupts_it() {
    let (mut throng, target, chaser) = hunt(floor(20, 8), v(2, 0, 4), v(11, 0, 4));
    assert_eq!(throng.world.order_of(target), Ok(Order::Idle));
    for order in [Order::GoTo(v(18, 0, 4)), Patrol::new([v(18, 0, 4)]).into()] {
        throng.world.order(chaser, order.clone()).unwrap();
        throng.run(1.0);
        assert_eq!(throng.world.activity(chaser), Ok(Some(Activity::Chase)));
        assert_eq!(throng.world.order_of(chaser), Ok(order));
    }
}

#[test]
fn a_guard_searches_gives_up_and_resumes_its_round() {
    let (mut throng, target, guard) = hunt(two_rooms(&[]), v(25, 0, 7), v(2, 0, 2));
    throng.world.order(guard, Patrol::new([v(3, 0, 2), v(13, 0, 2), v(3, 0, 12)])).unwrap();
    throng.run(1.2);
    throng.world.warp(target, v(6, 0, 10)).unwrap();
    throng.run(0.5);
    assert_eq!(throng.world.activity(guard), Ok(Some(Activity::Chase)));
    throng.world.warp(target, v(25, 0, 7)).unwrap();
    throng.events.clear();
    throng.run(4.0);
    assert_eq!(throng.world.activity(guard), Ok(Some(Activity::Search)));
    assert!(throng.world.last_seen(guard, target).unwrap().unwrap().position.distance(v(6, 0, 10)) < 0.01);
    throng.run(5.0);
    let mut kinds = throng.events.iter().map(|event| &event.kind);
    assert!(kinds.any(|kind| matches!(kind, EventKind::Lost { .. })));
    assert!(matches!(
        kinds.find(|kind| matches!(kind, EventKind::Passed { .. })),
        Some(EventKind::Passed { index: 1, .. })
    ));
}

#[test]
fn a_pack_surrounds_its_target_and_rests() {
    let (mut throng, target, _) = hunt(floor(30, 14), v(15, 0, 7), v(7, 0, 7));
    for z in [3, 4, 5, 9, 11] {
        let wolf = throng.add(Body::default(), v(7, 0, z));
        throng.world.set_reaction(wolf, Chase::new(target)).unwrap();
    }
    throng.run(8.0);
    let pack = || throng.agents[1..].iter().map(|&(wolf, _)| wolf);
    assert!(pack().all(|wolf| throng.speed(wolf) == 0.0 && throng.apart(wolf, target) < 2.6));
    assert!(pack().any(|wolf| throng.at(wolf).x > 15.5));
}

#[test]
fn a_chaser_waits_below_a_target_that_is_out_of_reach() {
    let (mut throng, target, chaser) = hunt(tower(3), v(8.5, 3, 3), v(2, 0, 4));
    throng.run(3.0);
    let place = throng.at(chaser);
    throng.world.drive(target, Vec2::new(0.0, 0.4)).unwrap();
    throng.run(4.0);
    assert!(place.x > 4.0 && throng.at(chaser).distance(place) < 0.05);
    assert_eq!(throng.world.activity(chaser), Ok(Some(Activity::Chase)));
}

#[test]
fn a_runaway_gets_to_a_safe_distance_and_calms_down() {
    let (mut throng, threat, runaway) = scare(floor(60, 60), v(28, 0, 30), v(32, 0, 30));
    throng.run(6.0);
    assert!(throng.apart(threat, runaway) >= 15.0 && throng.speed(runaway) == 0.0);
    assert_eq!(throng.world.activity(runaway), Ok(Some(Activity::Flee)));
    throng.run(8.0);
    assert_eq!(throng.world.activity(runaway), Ok(None));
}

#[test]
fn a_runaway_keeps_from_two_threats() {
    let (mut throng, first, runaway) = scare(floor(60, 60), v(25, 0, 30), v(30, 0, 30));
    let second = throng.add(Body::default(), v(35, 0, 30));
    throng.world.set_reaction(runaway, Flee::new(first).with_threat(second)).unwrap();
    for _ in 0..360 {
        throng.step();
        assert!(throng.apart(runaway, first).min(throng.apart(runaway, second)) > 4.5);
    }
    assert!(throng.apart(runaway, first).min(throng.apart(runaway, second)) >= 15.0);
}

#[test]
fn a_cornered_runaway_slips_past() {
    let (mut throng, threat, runaway) = scare(floor(14, 14), v(7, 0, 7), v(1, 0, 1));
    assert!(pursue(&mut throng, threat, runaway, 20) > 1.0);
}

#[test]
fn a_runaway_with_no_way_past_stands() {
    let (mut throng, _, runaway) = scare(floor(10, 1.2), v(5, 0, 0.6), v(8, 0, 0.6));
    throng.run(2.0);
    let place = throng.at(runaway);
    throng.run(5.0);
    assert!(place.x >= 8.0 && throng.at(runaway).distance(place) < 0.01);
}

#[test]
fn a_runaway_with_no_way_out_rests_as_far_from_a_standing_threat_as_it_can() {
    for start in [10.0, 3.0] {
        let (mut throng, threat, runaway) = scare(floor(20, 4), v(6, 0, 2), v(start, 0, 2));
        throng.run(8.0);
        for _ in 0..10 {
            throng.run(0.5);
            assert!(throng.apart(runaway, threat) > 12.0, "{}", throng.at(runaway));
        }
    }
}

#[test]
fn a_runaway_outlasts_a_slower_pursuer_among_rooms() {
    each_seed(3, |_, random| {
        let start = v(random.between(10.0, 14.0), 0, random.between(18.0, 30.0));
        let (mut throng, threat, runaway) = scare(keep(), start - v(7, 0, 0), start);
        assert!(pursue(&mut throng, threat, runaway, 60) > 1.0);
    });
}

#[test]
fn a_wanderer_that_flees_at_once_still_comes_home() {
    let (mut throng, threat, runaway) = scare(floor(60, 60), v(28, 0, 30), v(32, 0, 30));
    throng.world.order(runaway, surefoot::Wander::new(2.0)).unwrap();
    throng.run(6.0);
    throng.world.warp(threat, v(1, 0, 1)).unwrap();
    throng.run(16.0);
    assert!(throng.at(runaway).distance(v(32, 0, 30)) < 2.1);
}
