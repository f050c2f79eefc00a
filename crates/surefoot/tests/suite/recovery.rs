//! Wherever an agent comes to rest, it gets going again if a player could.

use surefoot::*;

use crate::support::*;

#[test]
fn it_jumps_out_of_a_ditch() {
    each_seed(12, |seed, random| {
        let yaw = random.between(0.0, 360.0);
        let level = ditch([random.between(48.0, 70.0); 2], random.between(0.6, 1.1), 0.0, 0.0, yaw);
        let goal = NavMesh::bake(&level, &Body::default()).unwrap().ground_at(v(0, 2, 4).rotate_y(yaw.to_radians()));
        let (goal, mut stage) = (goal.unwrap().unwrap(), Stage::new(level, Body::default(), v(0, 1, 0)));
        stage.tick = 1.0 / [20.0, 60.0, 144.0][seed as usize % 3];
        stage.run(1.0);
        stage.go_to(goal);
        stage.arrives(goal, 5.0);
    });
}

#[test]
fn it_walks_along_a_deep_ditch_to_the_open_end_also_through_snapshots() {
    let mut level = ditch([55.0; 2], 3.0, 0.0, 0.0, 0.0);
    block(&mut level, v(20, -1, -9), v(30, 0, 9));
    let mut stage = Stage::new(level, Body::default(), v(8, 1, 0));
    stage.run(1.0);
    stage.go_to(v(25, 0, 5));
    let mut twin = stage.world.clone();
    stage.arrives(v(25, 0, 5), 6.0);
    for pose in &stage.track[61..] {
        twin.restore(&twin.snapshot()).and(twin.step(stage.tick)).unwrap();
        assert_eq!(twin.pose(stage.agent).as_ref(), Ok(pose));
    }
}

#[test]
fn it_steps_off_a_post_only_if_it_may_drop_that_far() {
    for (height, may_drop) in [(2.0, true), (3.9, true), (5.0, false)] {
        let mut level = floor(20, 20);
        block(&mut level, v(10, 0, 10), v(10.3, height, 10.3));
        let mut stage = Stage::going(level, Body::default(), v(10.15, height, 10.15), v(3, 0, 10));
        stage.run(6.0);
        let expected = if may_drop { (Status::Arrived, 0.0) } else { (Status::Unreachable, height as f32) };
        assert_eq!((stage.status(), stage.pose().position.y), expected);
    }
}

#[test]
fn one_that_falls_out_of_the_level_says_so_once_and_goes_on_after_a_warp() {
    let mut stage = Stage::going(floor(9, 9), Body::default(), v(-3, 0, 4), v(8, 0, 8));
    stage.run(10.0);
    assert_eq!(stage.events, [EventKind::FellOut, EventKind::Unreachable]);
    stage.world.warp(stage.agent, v(1, 0, 1)).unwrap();
    stage.arrives(v(8, 0, 8), 3.0);
}

#[test]
fn it_hangs_under_a_lid_that_shuts_and_then_takes_another_ladder() {
    let mut level = tower(8);
    for z in [2, 7] {
        level.add_ladder(Ladder::new(v(8, 0, z), v(8, 8, z))).unwrap();
    }
    for shut_at in [1.2, 2.4] {
        let mut stage = Stage::going(level.clone(), Body::default(), v(6, 0, 2), v(12, 8, 2));
        stage.run(shut_at);
        block(stage.world.level_mut(), v(6.5, 6, 1), v(8, 6.2, 3));
        stage.arrives(v(12, 8, 2), 12.0);
        assert_eq!(stage.count(|event| *event == EventKind::Blocked), 1);
    }
}
