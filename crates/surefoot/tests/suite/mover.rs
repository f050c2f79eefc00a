//! The capsule, driven by stick input.

use surefoot::{Body, Level, Motion, Mover, Solid, Vec2, Vec3};

use crate::support::*;

fn drive(level: &Level, body: &Body, start: Vec3, wanted: Vec2, seconds: f32) -> Vec<Mover> {
    let mut mover = Mover::new(level, body, start).unwrap();
    let step = |_| {
        mover.step(level, wanted, 1.0 / 60.0).unwrap();
        mover.clone()
    };
    (0..(seconds * 60.0) as u32).map(step).collect()
}

#[test]
fn it_walks_up_a_step_and_stops_at_a_higher_one() {
    for (height, reached) in [(0.4, v(11, 0.4, 4)), (0.45, v(7.6, 0, 4))] {
        let track = drive(&tower(height), &Body::default(), v(6.4, 0, 4), Vec2::X * 5.0, 1.0);
        assert!(track.last().unwrap().position().distance(reached) < 0.05, "{:?}", track.last());
    }
}

#[test]
fn from_close_up_it_does_not_roll_into_a_step_that_is_just_too_high() {
    for start in [7.66, 7.7, 7.8, 7.87] {
        for mover in drive(&tower(0.48), &Body::default(), v(start, 0, 4), Vec2::X * 5.0, 1.0) {
            assert!(mover.position().x < 8.0 || mover.position().y > 0.47, "{mover:?}");
        }
    }
}

#[test]
fn it_slides_along_a_wall_of_many_boxes_without_snagging() {
    let mut level = floor(40, 8);
    for x in 0..40 {
        block(&mut level, v(x, 0, 4), v(x + 1, 2, 5));
    }
    let track = drive(&level, &Body::default(), v(1, 0, 3.5), Vec2::new(4.0, 3.0), 5.0);
    assert!(track[60..].iter().all(|mover| (mover.velocity().x - 4.0).abs() < 0.05));
}

#[test]
fn it_hugs_the_ground_downhill() {
    let mut level = tower(4);
    level.add_solid(Solid::ramp(v(8, 4, 5)).unwrap().at(v(5.5, 2, 4)).turned(90.0)).unwrap();
    let track = drive(&level, &Body::default().with_speed(12.0), v(13, 4, 4), Vec2::X * -12.0, 1.15);
    assert!(track.iter().all(|mover| mover.motion() == Motion::Ground));
    assert_eq!(track.last().unwrap().position().y, 0.0);
}

#[test]
fn it_jumps_its_height_at_any_tick_rate() {
    for rate in [20.0, 60.0, 240.0] {
        let level = floor(8, 8);
        let mut mover = Mover::new(&level, &Body::default(), v(4, 0, 4)).unwrap();
        assert!(mover.jump(&level) && !mover.jump(&level));
        let mut peak = 0.0_f32;
        while mover.motion() == Motion::Jump {
            mover.step(&level, Vec2::ZERO, 1.0 / rate).unwrap();
            peak = peak.max(mover.position().y);
        }
        assert!((peak - 1.2).abs() < 0.01 && mover.position() == v(4, 0, 4), "{peak} at {rate}");
    }
}

#[test]
fn it_passes_through_nothing_at_any_speed() {
    let mut level = Level::new();
    block(&mut level, v(0, -0.01, 0), v(400, 0, 8));
    block(&mut level, v(300, 0, 0), v(300.01, 400, 8));
    let mut mover =
        Mover::new(&level, &Body::default().with_speed(900.0).with_acceleration(1e5), v(1, 300, 4)).unwrap();
    (0..4).for_each(|_| mover.step(&level, Vec2::X * 900.0, 3.0).unwrap());
    assert!(mover.position().distance(v(299.6, 0, 4)) < 0.01, "{mover:?}");
}

#[test]
fn random_input_never_takes_it_into_the_level() {
    each_seed(30, |_, random| {
        let (level, body) = (clutter(random, 16.0, 25), random_body(random));
        let mut mover = Mover::new(&level, &body, v(8, 7, 8)).unwrap();
        for _ in 0..40 {
            let target = v(random.between(2.0, 14.0), 0, random.between(2.0, 14.0));
            let tick = random.between(0.004, 0.1);
            if random.unit() < 0.3 {
                mover.jump(&level);
            }
            for _ in 0..20 {
                let toward = (target - mover.position()) * 3.0;
                mover.step(&level, Vec2::new(toward.x, toward.z), tick).unwrap();
                assert!(is_clear(&level, &body, mover.position()), "{mover:?}");
            }
        }
    });
}
