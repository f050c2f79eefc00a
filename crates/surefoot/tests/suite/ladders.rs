//! Ladders, placed and detected.

use surefoot::{Body, EventKind, Flaw, Ladder, Level, Motion, NavMesh, Placed};

use crate::support::*;

fn laddered(height: f64) -> Level {
    let mut level = tower(height);
    level.add_ladder(Ladder::new(v(8, 0, 4), v(8, height, 4))).unwrap();
    level
}

#[test]
fn it_climbs_up_and_down_at_its_speed_facing_the_ladder() {
    for (start, goal, rise) in [(v(2, 0, 2), v(12, 6, 2), 6.0), (v(12, 6, 2), v(2, 0, 2), -6.0)] {
        let mut stage = Stage::going(laddered(6.0), Body::default(), start, goal);
        stage.arrives(goal, 6.5);
        let on_ladder: Vec<_> = stage.track.iter().filter(|pose| (1.0..5.0).contains(&pose.position.y)).collect();
        assert!((119..=121).contains(&on_ladder.len()));
        assert!(on_ladder.iter().all(|pose| pose.motion == Motion::Climb && (pose.yaw - 90.0).abs() < 1.0));
        let is_right = |event: &EventKind| matches!(event, EventKind::ClimbStarted { rise: told, .. } if *told == rise);
        assert!(is_right(&stage.events[0]) && stage.events[1..] == [EventKind::ClimbEnded, EventKind::Arrived]);
    }
}

#[test]
fn it_turns_back_midway_only_if_that_is_the_better_way() {
    // From the top of the low ladder it could also drop.
    for height in [3.5, 9.0] {
        for (goal, gets_to_top) in [(v(6, 0, 4), false), (v(13, height, 7), true)] {
            let mut stage = Stage::going(laddered(height), Body::default(), v(2, 0, 2), v(12, height, 2));
            stage.run_until(4.0, |stage| stage.pose().position.y > 1.5);
            stage.go_to(goal);
            stage.arrives(goal, 6.0);
            assert_eq!(stage.track.iter().any(|pose| pose.position.y > 1.7), gets_to_top);
            assert_eq!(stage.count(|event| *event == EventKind::ClimbEnded), 1);
        }
    }
}

#[test]
fn a_body_that_cannot_or_may_not_climb_has_no_way_up() {
    for body in [Body::default().with_climb_speed(0.0), Body::default().with_cost("climb", f32::INFINITY)] {
        let mesh = NavMesh::bake(&laddered(6.0), &body).unwrap();
        assert!(!mesh.is_reachable(v(2, 0, 2), v(12, 6, 2)).unwrap() && mesh.flaws().next().is_none());
    }
}

#[test]
fn stacked_bars_are_a_ladder_when_asked_for() {
    let mut level = tower(5);
    for bar in 1..14 {
        block(&mut level, v(7.88, 0.36 * bar as f32, 3.7), v(7.93, 0.36 * bar as f32 + 0.05, 4.3));
    }
    assert!(!NavMesh::bake(&level, &Body::default()).unwrap().is_reachable(v(2, 0, 2), v(12, 5, 2)).unwrap());
    level.set_detect_ladders(true);
    Stage::going(level, Body::default(), v(2, 0, 2), v(12, 5, 2)).arrives(v(12, 5, 2), 6.5);
}

#[test]
fn a_ladder_that_leads_nowhere_or_is_barred_is_reported() {
    let mut level = tower(6);
    let short = level.add_ladder(Ladder::new(v(8, 0, 1), v(8, 3, 1))).unwrap();
    let barred = level.add_ladder(Ladder::new(v(8, 0, 6), v(8, 6, 6))).unwrap();
    block(&mut level, v(6.5, 3, 4), v(8, 3.1, 8));
    let flaws: Vec<_> = NavMesh::bake(&level, &Body::default()).unwrap().flaws().collect();
    assert_eq!(
        flaws,
        [(Placed::Ladder(short), Flaw::NoGround(v(8, 3, 1))), (Placed::Ladder(barred), Flaw::Obstructed)]
    );
}

#[test]
fn a_goal_at_the_very_end_of_a_ladder_is_reached() {
    let mut level = tower(5);
    level.add_ladder(Ladder::new(v(8, 0, 4), v(8, 5, 4))).unwrap();
    let mesh = surefoot::NavMesh::bake(&level, &Body::default()).unwrap();
    assert_eq!(mesh.connections().count(), 2);
    for link in mesh.connections() {
        Stage::going(level.clone(), Body::default(), link.start(), link.end()).arrives(link.end(), 5.0);
    }
}
