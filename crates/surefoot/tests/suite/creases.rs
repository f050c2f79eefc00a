//! The mover where there is nothing to stand on: in ditches, in crevices and on edges. It never freezes there.

use surefoot::{Body, Level, Motion, Mover, Random, Solid, Terrain, Vec2, Vec3};

use crate::support::*;

const RATES: [f32; 4] = [20.0, 60.0, 144.0, 240.0];

/// Drives it for a while, and gives the share of that time in which something held it up.
fn drive(mover: &mut Mover, level: &Level, body: &Body, wanted: Vec3, seconds: f32, rate: f32) -> f32 {
    let is_held = |_: &u32| {
        mover.step(level, Vec2::new(wanted.x, wanted.z), 1.0 / rate).unwrap();
        assert!(is_clear(level, body, mover.position()), "{mover:?}");
        mover.motion() == Motion::Ground
    };
    (0..(seconds * rate) as u32).filter(is_held).count() as f32 / (seconds * rate).floor()
}

#[test]
fn it_rests_in_a_ditch_and_walks_along_it_both_ways() {
    each_seed(80, |seed, random| {
        let degrees = [random.between(47.0, 80.0), random.between(47.0, 90.0)];
        let (width, grade) = ([0.0, 0.0, 0.15][seed as usize % 3], random.between(-0.2, 0.5).max(0.0));
        let (yaw, rate, body) = (random.between(0.0, 360.0), RATES[seed as usize % 4], Body::default());
        let level = ditch(degrees, 5.0, width, grade, yaw);
        let along = Vec3::X.rotate_y(yaw.to_radians());
        let mut mover = Mover::new(&level, &body, v(0, 6, 0)).unwrap();
        drive(&mut mover, &level, &body, Vec3::ZERO, 4.0, rate);
        let rest = mover.position();
        assert_eq!(drive(&mut mover, &level, &body, Vec3::ZERO, 1.0, rate), 1.0, "{mover:?}");
        assert_eq!(mover.position(), rest);
        for heading in [along, -along] {
            let start = mover.position();
            let held = drive(&mut mover, &level, &body, heading * 3.0, 2.0, rate);
            assert!(held == 1.0 && (mover.position() - start).dot(heading) > 5.0, "{held} {start} {mover:?}");
        }
    });
}

#[test]
fn it_jumps_out_of_a_shallow_ditch_and_cannot_walk_out() {
    for (degrees, rate) in [50.0, 60.0, 70.0].into_iter().flat_map(|degrees| RATES.map(|rate| (degrees, rate))) {
        let (level, body) = (ditch([degrees; 2], 1.0, 0.0, 0.0, 0.0), Body::default());
        let mut mover = Mover::new(&level, &body, v(0, 2, 0)).unwrap();
        drive(&mut mover, &level, &body, Vec3::ZERO, 1.0, rate);
        drive(&mut mover, &level, &body, Vec3::Z * 3.0, 1.0, rate);
        assert!(mover.position().y < 0.5 && mover.jump(&level), "{mover:?}");
        drive(&mut mover, &level, &body, Vec3::Z * 3.0, 1.5, rate);
        assert!(mover.position().distance(v(0, 1, 4)) < 2.0 && mover.ground_normal().is_some(), "{mover:?}");
    }
}

#[test]
fn it_slides_down_a_crease_that_is_too_steep_to_walk() {
    for rate in RATES {
        let (level, body) = (ditch([60.0; 2], 3.0, 0.0, 1.3, 0.0), Body::default());
        let mut mover = Mover::new(&level, &body, v(0, 2, 0)).unwrap();
        drive(&mut mover, &level, &body, Vec3::X * 5.0, 2.0, rate);
        assert!(mover.position().y < -1.5, "{mover:?}");
    }
}

#[test]
fn it_rests_on_a_thin_wall_a_post_or_a_crevice_and_gets_off() {
    let sheet = Solid::mesh(vec![v(2, 0, 4), v(6, 0, 4), v(6, 2, 4), v(2, 2, 4)], vec![[0, 1, 2], [0, 2, 3]]).unwrap();
    let pillar = |width: f64, z: f64| Solid::cuboid(v(width, 2, width)).unwrap().at(v(4, 1, z));
    for solids in [vec![sheet], vec![pillar(0.05, 4.0)], vec![pillar(1.0, 3.25), pillar(1.0, 4.75)]] {
        let (mut level, body) = (floor(20, 8), Body::default());
        solids.into_iter().for_each(|solid| _ = level.add_solid(solid).unwrap());
        for rate in RATES {
            let mut mover = Mover::new(&level, &body, v(4, 2.5, 4)).unwrap();
            drive(&mut mover, &level, &body, Vec3::ZERO, 1.5, rate);
            assert!(mover.motion() == Motion::Ground && mover.position().y > 1.4, "{mover:?}");
            drive(&mut mover, &level, &body, Vec3::X * 3.0, 2.5, rate);
            assert_eq!(mover.position().y, 0.0, "{mover:?}");
        }
    }
}

/// Jagged ground of 24 m square, most of it too steep to stand on.
fn crags(random: &mut Random) -> Level {
    let columns = random.between(12.0, 40.0) as usize;
    let heights = (0..columns * columns).map(|_| random.unit()).collect();
    let size = v(24, random.between(0.5, 3.0), 24);
    let mut level = Level::new();
    level.add_solid(Solid::terrain(Terrain::new(columns, heights, size)).unwrap()).unwrap();
    level
}

#[test]
fn wherever_it_falls_among_crags_it_comes_to_rest_and_can_jump() {
    each_seed(60, |seed, random| {
        let (level, body, rate) = (crags(random), random_body(random), RATES[seed as usize % 4]);
        for _ in 0..10 {
            let start = v(random.between(8.0, 16.0), 3.5, random.between(8.0, 16.0));
            let mut mover = Mover::new(&level, &body, start).unwrap();
            drive(&mut mover, &level, &body, Vec3::ZERO, 6.0, rate);
            let rest = mover.position();
            assert_eq!(drive(&mut mover, &level, &body, Vec3::ZERO, 0.5, rate), 1.0, "{mover:?}");
            assert!(mover.position().distance(rest) < 0.01 && mover.jump(&level), "{rest} {mover:?}");
            drive(&mut mover, &level, &body, Vec3::ZERO, 0.25, rate);
            assert!(mover.position().y > rest.y + 0.25, "{rest} {mover:?}");
        }
    });
}
