//! Getting onto ledges, and over fences and sills.

use surefoot::*;

use crate::support::*;

fn mantler(height: f32) -> Body {
    Body::default().with_jump_height(0.0).with_mantle_height(height)
}

fn actions(level: &Level, body: &Body, from: Vec3, to: Vec3) -> Option<Vec<Action>> {
    let path = NavMesh::bake(level, body).unwrap().path(from, to).unwrap();
    let moves = path.waypoints.iter().map(|waypoint| waypoint.action).filter(|&action| action != Action::Walk);
    (path.status == PathStatus::Complete).then(|| moves.collect())
}

#[test]
fn any_body_gets_onto_a_ledge_up_to_its_limit_and_no_higher() {
    each_seed(12, |_, random| {
        let limit = random.between(1.0, 2.6);
        let body = mantler(limit).with_radius(random.between(0.2, 0.6)).with_speed(random.between(2.0, 8.0));
        let (start, goal) = (v(1, 0, random.between(1.0, 7.0)), v(12, limit, random.between(1.0, 7.0)));
        assert_eq!(actions(&tower(limit + 0.05), &body, start, goal + Vec3::Y * 0.05), None);
        let mut stage = Stage::going(tower(limit), body, start, goal);
        stage.tick = 1.0 / random.between(15.0, 144.0);
        stage.arrives(goal, 12.0);
        assert_eq!(stage.count(|event| matches!(event, EventKind::MantleStarted { action: Action::Mantle, .. })), 1);
        assert_eq!(stage.count(|event| *event == EventKind::MantleEnded), 1);
        let rises = stage.track.windows(2).map(|pair| (pair[1].position.y - pair[0].position.y) / stage.tick);
        assert!(rises.fold(0.0, f32::max) <= 1.01 * stage.body.speed);
    });
}

#[test]
fn it_is_off_by_default_and_a_cost_or_a_low_ceiling_rules_it_out() {
    let (mut level, start, goal) = (tower(2), v(1, 0, 4), v(12, 2, 4));
    assert_eq!(actions(&level, &mantler(2.2), start, goal), Some(vec![Action::Mantle]));
    assert_eq!(actions(&level, &Body::default(), start, goal), None);
    assert_eq!(actions(&level, &mantler(2.2).with_cost("mantle", f32::INFINITY), start, goal), None);
    block(&mut level, v(-2, 3.2, -2), v(8.2, 9, 10));
    assert_eq!(actions(&level, &mantler(2.2), start, goal), None);
}

#[test]
fn it_vaults_a_fence_and_finds_a_window_anywhere_along_a_wall() {
    each_seed(6, |_, random| {
        let window = f64::from(random.between(1.0, 11.0));
        let mut level = two_rooms(&[(window, window + 1.2)]);
        block(&mut level, v(14.9, 0, window), v(15.1, 0.9, window + 1.2));
        block(&mut level, v(14.9, 2.85, window), v(15.1, 3, window + 1.2));
        block(&mut level, v(22, 0, -8), v(22.05, 1.1, 22));
        let (body, start, goal) = (mantler(1.3), v(2, 0, 7), v(28, 0, 7));
        assert_eq!(actions(&level, &body, start, goal), Some(vec![Action::Vault; 2]));
        assert_eq!(actions(&level, &body.clone().with_cost("vault", f32::INFINITY), start, goal), None);
        Stage::going(level, body, start, goal).arrives(goal, 10.0);
    });
}

#[test]
fn the_host_can_take_a_mantle_over() {
    let mut stage = Stage::going(tower(2), mantler(2.2), v(1, 0, 4), v(12, 2, 4));
    stage.world.set_takeover(stage.agent, Takeover::of(&[Action::Mantle])).unwrap();
    stage.run(4.0);
    assert!(stage.pose().position.y < 0.01 && stage.pose().position.x > 7.0, "{:?}", stage.pose());
    stage.world.complete_link(stage.agent).unwrap();
    (0..120).for_each(|_| stage.world.step(stage.tick).unwrap());
    assert_eq!(stage.status(), Status::Arrived);
}

#[test]
fn a_ledge_that_is_too_high_is_explained_by_the_mantle_height() {
    let mesh = NavMesh::bake(&tower(3), &mantler(2.2)).unwrap();
    let miss = mesh.explain(v(1, 0, 4), v(12, 3, 4)).unwrap().unwrap();
    assert!(matches!(miss.cause, Cause::TooHigh { limit: 2.2, .. }), "{miss:?}");
}
