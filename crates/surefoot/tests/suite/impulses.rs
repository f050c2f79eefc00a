//! Bodies that are thrown.

use surefoot::*;

use crate::support::*;

#[test]
fn a_thrown_agent_flies_freely_keeps_its_facing_and_goes_back() {
    let mut stage = Stage::going(floor(30, 12), Body::default(), v(18, 0, 6), v(20, 0, 6));
    stage.arrives(v(20, 0, 6), 2.0);
    stage.run(0.5);
    let yaw = stage.pose().yaw;
    stage.may_be_thrown = true;
    assert_eq!(stage.world.add_impulse(stage.agent, v(-8, 4.905, 0)), Ok(true));
    stage.run(1.0);
    assert!(stage.pose().position.distance(v(12, 0, 6)) < 0.15 && stage.pose().yaw == yaw, "{:?}", stage.pose());
    stage.run_until(1.0, |stage| stage.status() == Status::Moving);
    stage.arrives(v(20, 0, 6), 4.0);
    assert_eq!(stage.world.is_thrown(stage.agent), Ok(false));
}

#[test]
fn no_blow_takes_a_body_through_a_thin_wall() {
    each_seed(20, |_, random| {
        let (level, speed) = (two_rooms(&[]), random.between(10.0, MAX_IMPULSE - 1.0));
        let (start, tick) = (v(random.between(10.0, 14.4), 0, 7), 1.0 / random.between(10.0, 120.0));
        let mut mover = Mover::new(&level, &Body::default(), start).unwrap();
        let mut stage = Stage::new(level.clone(), Body::default(), start);
        (stage.tick, stage.may_be_thrown) = (tick, true);
        let blow = v(speed, random.between(0.0, 3.0), 0);
        mover.add_impulse(blow).unwrap();
        stage.world.add_impulse(stage.agent, blow).unwrap();
        for _ in 0..(1.0 / tick) as u32 {
            mover.step(&level, Vec2::ZERO, tick).unwrap();
            stage.step();
        }
        for x in [mover.position().x, stage.pose().position.x] {
            assert!((start.x..14.53).contains(&x), "{x}");
        }
    });
}

#[test]
fn a_mover_cannot_steer_until_it_is_down() {
    let level = floor(30, 12);
    let mut mover = Mover::new(&level, &Body::default(), v(5, 0, 6)).unwrap();
    assert!(mover.add_impulse(Vec3::NAN).is_err() && mover.add_impulse(Vec3::X * 2.0 * MAX_IMPULSE).is_err());
    mover.add_impulse(v(6, 4, 0)).unwrap();
    mover.step(&level, Vec2::NEG_X * 5.0, 0.5).unwrap();
    assert_eq!((mover.velocity().x, mover.is_thrown()), (6.0, true));
    (0..10).for_each(|_| mover.step(&level, Vec2::NEG_X * 5.0, 0.1).unwrap());
    assert_eq!((mover.velocity().x, mover.is_thrown()), (-5.0, false));
}

#[test]
fn a_velocity_that_the_host_reports_in_the_air_is_kept_when_it_hands_back() {
    let mut stage = Stage::new(floor(30, 12), Body::default(), v(5, 0, 6));
    stage.world.set_control(stage.agent, Control::Host).unwrap();
    assert_eq!(stage.world.add_impulse(stage.agent, Vec3::X), Ok(false));
    stage.world.report(stage.agent, v(5, 1, 6), v(9, 3, 0), Motion::Fall).unwrap();
    stage.world.set_control(stage.agent, Control::World).unwrap();
    stage.may_be_thrown = true;
    stage.run(2.0);
    assert!(stage.pose().position.x > 12.0, "{:?}", stage.pose());
}
