//! An agent's own speed, turning and pause, changes of body, and the one rule for being stuck.

use surefoot::*;

use crate::support::*;

fn fastest(track: &[Pose]) -> f32 {
    track.iter().map(|pose| pose.velocity.with_y(0.0).length()).fold(0.0, f32::max)
}

#[test]
fn what_is_set_is_read_back_also_after_a_snapshot() {
    let Stage { mut world, agent, .. } = Stage::new(floor(9, 9), Body::default(), v(1, 0, 1));
    let takeover = Takeover::of(&[Action::Climb]);
    world.set_speed_limit(agent, 1.5).and(world.set_top_speed(agent, 2.5)).unwrap();
    world.set_turn_rate(agent, Some(90.0)).and(world.set_paused(agent, true)).unwrap();
    world.look_at(agent, Some(Vec3::ONE)).and(world.set_priority(agent, 7)).unwrap();
    world.set_solid(agent, false).and(world.set_pushable(agent, false)).unwrap();
    world.set_control(agent, Control::Host).and(world.set_takeover(agent, takeover)).unwrap();
    world.set_seed(9);
    world.set_budget(Budget::UNLIMITED);
    let mut restored = World::new(floor(9, 9));
    restored.restore(&world.snapshot()).unwrap();
    for world in [world, restored] {
        assert_eq!((world.speed_limit(agent), world.top_speed(agent)), (Ok(1.5), Ok(2.5)));
        assert_eq!((world.turn_rate(agent), world.is_paused(agent)), (Ok(Some(90.0)), Ok(true)));
        assert_eq!((world.looks_at(agent), world.priority(agent)), (Ok(Some(Vec3::ONE)), Ok(7)));
        assert_eq!((world.is_solid(agent), world.is_pushable(agent)), (Ok(false), Ok(false)));
        assert_eq!((world.control(agent), world.takeover(agent)), (Ok(Control::Host), Ok(takeover)));
        assert_eq!((world.seed(), world.budget()), (9, Budget::UNLIMITED));
    }
}

#[test]
fn a_top_speed_holds_on_ladders_and_straight_links() {
    let mut level = tower(4);
    level.add_ladder(Ladder::new(v(8, 0, 4), v(8, 4, 4))).unwrap();
    level.add_link(Link::new(LinkKind::Straight, v(13, 4, 4), v(13, 4, 12))).unwrap();
    block(&mut level, v(10, 3, 11), v(14, 4, 15));
    let mut stage = Stage::going(level, Body::default(), v(5, 0, 4), v(12, 4, 14));
    stage.world.set_top_speed(stage.agent, 1.0).unwrap();
    stage.arrives(v(12, 4, 14), 25.0);
    assert!(stage.has_been(Motion::Climb) && stage.has_been(Motion::Link));
    assert!(stage.track.iter().all(|pose| pose.velocity.length() < 1.001));
}

#[test]
fn a_leap_that_needs_more_than_the_top_speed_is_taken_only_with_no_other_way() {
    for has_bridge in [true, false] {
        let mut level = floor(10, 24);
        block(&mut level, v(13, -1, 0), v(20, 0, 24));
        if has_bridge {
            block(&mut level, v(10, -1, 21), v(13, 0, 24));
        }
        let mut stage = Stage::going(level, Body::default(), v(3, 0, 2), v(19, 0, 2));
        stage.run(0.1);
        stage.world.set_top_speed(stage.agent, 3.0).unwrap();
        stage.arrives(v(19, 0, 2), 17.0);
        assert_eq!(stage.has_been(Motion::Jump), !has_bridge);
        stage.track.retain(|pose| has_bridge || !(7.0..16.0).contains(&pose.position.x));
        assert!(fastest(&stage.track) < 3.001);
    }
}

#[test]
fn an_agent_turns_at_its_own_rate() {
    let mut stage = Stage::going(floor(20, 20), Body::default(), v(10, 0, 19), v(10, 0, 1));
    stage.world.set_turn_rate(stage.agent, Some(45.0)).unwrap();
    stage.run(1.0);
    assert!((stage.pose().yaw.abs() - 45.0).abs() < 1.0);
    stage.world.set_turn_rate(stage.agent, None).unwrap();
    stage.run(0.2);
    assert!(stage.pose().yaw.abs() > 179.0);
}

#[test]
fn a_paused_agent_lands_stands_and_goes_on() {
    for pause_at in (0..20).map(|tenths| tenths as f32 / 10.0) {
        let mut stage = Stage::going(chasm(3.0), Body::default(), v(2, 0, 3), v(17, 0, 3));
        stage.run(pause_at);
        stage.world.set_paused(stage.agent, true).unwrap();
        stage.run(2.0);
        let rest = stage.pose();
        stage.run(11.0);
        assert_eq!((stage.pose(), rest.position.y, stage.status()), (rest, 0.0, Status::Moving), "at {pause_at} s");
        stage.world.set_paused(stage.agent, false).unwrap();
        stage.arrives(v(17, 0, 3), 4.0);
    }
}

#[test]
fn a_paused_guard_neither_chases_nor_loses_its_place_in_the_patrol() {
    let mut stage = Stage::new(floor(30, 30), Body::default(), v(2, 0, 2));
    let thief = stage.world.spawn(stage.world.body_of(stage.agent).unwrap(), v(28, 0, 28)).unwrap();
    stage.world.order(stage.agent, Patrol::new([v(2, 0, 2), v(12, 0, 2), v(12, 0, 12)])).unwrap();
    stage.world.set_reaction(stage.agent, Chase::new(thief).with_sight(Sight::new(4.0))).unwrap();
    stage.run_until(9.0, |stage| stage.pose().position.z > 5.0);
    stage.world.set_paused(stage.agent, true).unwrap();
    stage.world.warp(thief, v(12, 0, 8)).unwrap();
    stage.run(3.0);
    assert_eq!(stage.world.activity(stage.agent), Ok(Some(Activity::Patrol)));
    stage.world.warp(thief, v(28, 0, 28)).and(stage.world.set_paused(stage.agent, false)).unwrap();
    stage.run_until(3.0, |stage| stage.pose().position.distance(v(12, 0, 12)) < 0.5);
}

#[test]
fn an_agent_with_another_body_keeps_its_stride_its_costs_and_its_follower() {
    let mut level = two_rooms(&[(1.7, 2.3), (11.0, 13.0)]);
    level.add_area(Area::new("mud", v(2, 2, 4)).at(v(22, 0, 2))).unwrap();
    let mut stage = Stage::going(level, walker(), v(4, 0, 2), v(27, 0, 2));
    let (big, small) = (stage.world.body_of(stage.agent).unwrap(), walker().with_radius(0.2));
    let (follower, new) = (stage.world.spawn(big, v(2, 0, 2)).unwrap(), stage.world.add_body(small.clone()).unwrap());
    stage.world.order(follower, Follow::new(stage.agent)).unwrap();
    stage.world.set_costs(stage.agent, Costs::new().forbidding("mud")).unwrap();
    stage.run(0.5);
    let before = stage.pose();
    stage.world.change_body(stage.agent, new).unwrap();
    assert_eq!((stage.pose(), stage.world.body_of(stage.agent)), (before, Ok(new)));
    stage.body = small;
    stage.arrives(v(27, 0, 2), 5.5);
    assert!(stage.track[30..120].iter().all(|pose| pose.velocity.length() > 3.0));
    assert!(stage.track.iter().any(|pose| pose.position.x > 21.0 && pose.position.z > 3.9));
    stage.run(5.0);
    assert!(stage.world.pose(follower).unwrap().position.distance(v(27, 0, 2)) < 3.0);
}

#[test]
fn a_body_changes_only_after_the_leap_that_it_could_not_make() {
    let mut stage = Stage::going(chasm(3.0), Body::default(), v(2, 0, 3), v(17, 0, 3));
    let slow = stage.world.add_body(walker().with_speed(1.0)).unwrap();
    stage.run_until(3.0, |stage| stage.pose().motion == Motion::Jump);
    stage.world.change_body(stage.agent, slow).unwrap();
    assert!(stage.world.remove_body(slow).is_err());
    stage.world.restore(&stage.world.snapshot()).unwrap();
    stage.run(2.0);
    assert!(stage.pose().position.y == 0.0 && (stage.pose().velocity.length() - 1.0).abs() < 0.01);
    stage.arrives(v(17, 0, 3), 7.0);
}

#[test]
fn a_body_that_grows_too_large_for_its_place_slides_out() {
    let mut stage = Stage::new(two_rooms(&[(1.5, 2.5)]), walker(), v(15, 0, 2));
    stage.body = walker().with_radius(0.8);
    let giant = stage.world.add_body(stage.body.clone()).unwrap();
    stage.world.change_body(stage.agent, giant).unwrap();
    stage.may_overlap = true;
    stage.run(1.0);
    assert!(is_clear(stage.world.level(), &stage.body, stage.pose().position));
}

#[test]
fn a_body_is_removed_only_when_nobody_has_it() {
    let Stage { mut world, agent, .. } = Stage::new(floor(9, 9), Body::default(), v(1, 0, 1));
    let (first, second) = (world.body_of(agent).unwrap(), world.add_body(walker()).unwrap());
    assert_eq!(
        world.remove_body(first).unwrap_err().to_string(),
        "the number of agents with this body is 1, but must be 0"
    );
    world.change_body(agent, second).and(world.remove_body(first)).unwrap();
    let mut restored = World::new(floor(9, 9));
    restored.restore(&world.snapshot()).unwrap();
    assert_eq!((restored.body(first), restored.body(second)), (Err(Error::StaleId("body")), Ok(&walker())));
}

#[test]
fn tuning_what_the_bake_does_not_read_stops_nobody_and_equals_a_bake() {
    each_seed(6, |_, random| {
        let ((mut level, tops), old) = (platforms(random), Body::default().with_cost("jump", 2.0));
        level.add_area(Area::new("mud", v(6, 20, 6)).at(tops[1])).unwrap();
        level.add_ladder(Ladder::new(tops[0], tops[0] + Vec3::Y)).unwrap();
        let mut stage = Stage::going(level.clone(), old.clone(), tops[0], tops[tops.len() - 1]);
        stage.run(0.2);
        let (id, before) = (stage.world.body_of(stage.agent).unwrap(), stage.pose());
        let new = old.with_turn_rate(90.0).with_climb_speed(1.0).with_cost("jump", 0.5).with_cost("mud", 9.0);
        stage.world.set_body(id, new.clone()).unwrap();
        assert_eq!(stage.pose(), before);
        assert!(stage.world.navmesh(id).unwrap().to_bytes() == NavMesh::bake(&level, &new).unwrap().to_bytes());
    });
}

#[test]
fn an_agent_that_gets_nowhere_says_so_after_ten_seconds_whatever_the_cause() {
    let blocked_door = || {
        let mut stage = Stage::going(two_rooms(&[(1.5, 2.6)]), walker(), v(13.5, 0, 2), v(22, 0, 2));
        let guard = stage.world.spawn(stage.world.body_of(stage.agent).unwrap(), v(15, 0, 2)).unwrap();
        stage.world.set_pushable(guard, false).unwrap();
        stage
    };
    let blocked_ladder = || {
        let mut level = tower(6);
        level.add_ladder(Ladder::new(v(8, 0, 4), v(8, 6, 4))).unwrap();
        let mut stage = Stage::going(level, Body::default(), v(7, 0, 4), v(13, 6, 4));
        stage.run_until(2.0, |stage| stage.pose().position.y > 1.0);
        let above = stage.pose().position + Vec3::Y * 2.0;
        let player = stage.world.spawn(stage.world.body_of(stage.agent).unwrap(), above).unwrap();
        stage.world.set_control(player, Control::Host).unwrap();
        stage.world.report(player, above, Vec3::ZERO, Motion::Climb).unwrap();
        stage
    };
    let idle_host = || {
        let mut stage = Stage::going(floor(9, 9), walker(), v(1, 0, 1), v(8, 0, 8));
        stage.world.set_control(stage.agent, Control::Host).unwrap();
        stage
    };
    for mut stage in [blocked_door(), blocked_ladder(), idle_host()] {
        stage.run(9.0);
        assert_eq!(stage.status(), Status::Moving);
        stage.run(1.5);
        assert_eq!(stage.status(), Status::Stuck);
        stage.run(25.0);
        assert_eq!(stage.count(|event| *event == EventKind::Stuck), 1);
    }
}

#[test]
fn a_slow_agent_is_not_stuck() {
    let mut stage = Stage::going(floor(9, 9), walker(), v(1, 0, 1), v(2, 0, 1));
    stage.world.set_speed_limit(stage.agent, 0.03).unwrap();
    stage.arrives(v(2, 0, 1), 35.0);
    assert_eq!(stage.events, [EventKind::Arrived]);
}
