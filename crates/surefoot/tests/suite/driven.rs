//! A body under a stick: ladders, ledges and jumps that the host asks for.

use surefoot::*;

use crate::support::*;

/// A wall 10 m high at x = 10 with a ladder at z = 4, and a landing beside that, half way up.
fn ladder_with_landing() -> Level {
    let mut level = floor(10, 12);
    block(&mut level, v(10, 0, 0), v(30, 10, 12));
    block(&mut level, v(7, 4.8, 4.7), v(10, 5, 12));
    level.add_ladder(Ladder::new(v(10, 0, 4), v(10, 10, 4))).unwrap();
    level
}

fn driven(level: Level, body: Body) -> Stage {
    let mut stage = Stage::new(level, body, v(5, 0, 4));
    stage.world.set_auto_climb(stage.agent, true).unwrap();
    stage.world.drive(stage.agent, Vec2::X * 4.0).unwrap();
    stage
}

#[test]
fn it_climbs_and_mantles_only_when_that_is_switched_on() {
    for (level, top) in [(ladder_with_landing(), 10.0), (tower(1.6), 1.6)] {
        let mut stage = driven(level, Body::default().with_mantle_height(1.8));
        stage.world.set_auto_climb(stage.agent, false).unwrap();
        stage.run(2.0);
        assert_eq!(stage.pose().position.y, 0.0);
        stage.world.set_auto_climb(stage.agent, true).unwrap();
        stage.run_until(7.0, |stage| stage.pose().motion == Motion::Ground && stage.pose().position.y > top - 0.01);
    }
}

#[test]
fn on_a_ladder_it_hangs_turns_back_and_lets_go() {
    let mut stage = driven(ladder_with_landing(), Body::default());
    assert_eq!(stage.world.let_go(stage.agent), Ok(false));
    stage.run_until(4.0, |stage| stage.pose().position.y > 3.0);
    let height = stage.pose().position.y;
    stage.world.drive(stage.agent, Vec2::ZERO).unwrap();
    stage.run(1.0);
    assert_eq!((stage.pose().motion, stage.pose().position.y), (Motion::Climb, height));
    stage.world.drive(stage.agent, Vec2::NEG_X * 4.0).unwrap();
    stage.run_until(1.0, |stage| stage.pose().position.y < 2.0);
    stage.world.drive(stage.agent, Vec2::ZERO).unwrap();
    assert_eq!(stage.world.let_go(stage.agent), Ok(true));
    stage.run(1.0);
    assert!(stage.has_been(Motion::Fall) && stage.pose().position.y == 0.0);
}

#[test]
fn a_landing_part_of_the_way_up_is_joined_to_both_ends() {
    let (landing, body) = (v(8.5, 5, 10), walker().with_climb_speed(2.0));
    let mut stage = Stage::new(ladder_with_landing(), body, v(3, 0, 2));
    for goal in [landing, v(14, 10, 6), landing, v(3, 0, 2)] {
        stage.go_to(goal);
        stage.arrives(goal, 8.0);
    }
}

#[test]
fn one_that_is_told_to_jump_on_its_way_to_a_gap_does_not_fall_in() {
    for moment in 0..30 {
        let mut stage = Stage::going(chasm(3.0), Body::default(), v(1, 0, 3), v(20, 0, 3));
        stage.run(moment as f32 * 0.05);
        stage.world.jump(stage.agent).unwrap();
        stage.arrives(v(20, 0, 3), 8.0);
    }
}
