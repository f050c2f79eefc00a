//! Ducking under low things.

use surefoot::*;

use crate::support::*;

fn croucher() -> Body {
    walker().with_crouch_height(1.1)
}

/// A floor with a roof from x = 10 to 14, and from z = 0 to `width`.
fn duct(headroom: f64, width: f64) -> Level {
    let mut level = floor(24, 8);
    block(&mut level, v(10, headroom, -1), v(14, 4, width));
    level
}

#[test]
fn it_ducks_just_in_time_goes_at_half_speed_and_stands_up_after() {
    each_seed(8, |_, random| {
        let (body, goal) = (croucher().with_speed(random.between(2.0, 8.0)), v(22, 0, random.between(1.0, 7.0)));
        let mut stage = Stage::going(duct(1.2, 9.0), body, v(2, 0, random.between(1.0, 7.0)), goal);
        stage.tick = 1.0 / random.between(15.0, 144.0);
        stage.arrives(goal, 16.0);
        for pose in &stage.track {
            let (x, is_crouched) = (pose.position.x, pose.motion == Motion::Crouch);
            assert!(!is_crouched || (7.5..15.0).contains(&x), "{pose:?}");
            assert!(!(10.0..14.0).contains(&x) || pose.velocity.length() <= 0.501 * stage.body.speed, "{pose:?}");
        }
    });
}

#[test]
fn it_keeps_out_of_what_is_too_low_or_forbidden_and_says_why() {
    let cause = |level: Level, body: Body| {
        NavMesh::bake(&level, &body).unwrap().explain(v(2, 0, 4), v(22, 0, 4)).unwrap().map(|miss| miss.cause)
    };
    assert_eq!(cause(duct(1.2, 9.0), croucher()), None);
    assert!(matches!(cause(duct(1.0, 9.0), croucher()), Some(Cause::Low { body: 1.1, .. })));
    assert!(cause(duct(1.2, 9.0), walker()).is_some());
    assert!(cause(duct(1.2, 9.0), croucher().with_cost("crouch", f32::INFINITY)).is_some());
}

#[test]
fn it_goes_a_little_way_round_rather_than_crawl() {
    let mut stage = Stage::going(duct(1.2, 5.0), croucher(), v(2, 0, 3), v(22, 0, 3));
    stage.arrives(v(22, 0, 3), 6.0);
    assert!(!stage.has_been(Motion::Crouch));
}

#[test]
fn it_drops_out_of_a_duct_in_a_wall() {
    let mut level = tower(2);
    block(&mut level, v(8, 3.3, -1), v(11, 6, 9));
    let mut stage = Stage::going(level, croucher().with_max_drop(3.0), v(13, 2, 4), v(1, 0, 4));
    stage.arrives(v(1, 0, 4), 6.0);
    assert_eq!(stage.pose().motion, Motion::Ground);
}

#[test]
fn one_that_crouches_is_hidden_by_a_low_wall() {
    let mut level = floor(20, 8);
    block(&mut level, v(10, 0, 0), v(10.2, 1.25, 8));
    let mut throng = Throng::new(level);
    let [watcher, hider] = [2.0, 10.7].map(|x| throng.add(croucher(), v(x, 0, 4)));
    for is_crouching in [false, true, false] {
        throng.world.set_crouching(hider, is_crouching).unwrap();
        throng.step();
        assert_eq!(throng.world.can_see(watcher, hider, Sight::new(20.0)), Ok(!is_crouching));
    }
}

#[test]
fn a_mover_stands_up_only_where_there_is_room() {
    let level = duct(1.2, 9.0);
    let mut mover = Mover::new(&level, &croucher(), v(8, 0, 4)).unwrap();
    mover.set_crouching(&level, true);
    while mover.position().x < 16.0 {
        let before = mover.position().x;
        mover.step(&level, Vec2::X * 5.0, 0.02).unwrap();
        if (11.0..11.1).contains(&before) {
            mover.set_crouching(&level, false);
        }
        assert!(mover.position().x > before && (before > 14.0 || mover.motion() == Motion::Crouch), "{mover:?}");
    }
    assert_eq!(mover.motion(), Motion::Ground);
}
