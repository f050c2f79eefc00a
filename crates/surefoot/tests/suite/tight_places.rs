//! Fences, low ceilings, steep stairs and ramps: what a body can do is offered, and is done without cheating.

use surefoot::*;

use crate::support::*;

/// Stairs from x = 5 up to a deck, and a place on that.
fn stairs(count: u8, riser: f64, tread: f64) -> (Level, Vec3) {
    let mut level = floor(24, 6);
    for step in 0..count {
        block(&mut level, v(5.0 + tread * f64::from(step), 0, 0), v(24, riser * f64::from(step + 1), 6));
    }
    (level, v(16, riser * f64::from(count), 3))
}

fn sheet(level: &mut Level, corners: [Vec3; 4]) {
    level.add_solid(Solid::mesh(corners.to_vec(), vec![[0, 1, 2], [0, 2, 3]]).unwrap()).unwrap();
}

fn highest_rise(track: &[Pose]) -> f32 {
    track.windows(2).map(|pair| (pair[1].position.y - pair[0].position.y).abs()).fold(0.0, f32::max)
}

#[test]
fn it_jumps_a_low_fence_or_a_sill_both_ways() {
    each_seed(20, |seed, random| {
        let (mut level, height, thickness) = (floor(20, 8), random.between(0.5, 1.0), random.between(0.02, 0.7));
        block(&mut level, v(10, 0, -9), v(10.0 + thickness, height, 17));
        if seed % 2 == 0 {
            block(&mut level, v(10, height + 2.2, -9), v(10.0 + thickness, 9, 17));
        }
        for [from, to] in [[v(3, 0, 4), v(17, 0, 4)], [v(17, 0, 4), v(3, 0, 4)]] {
            Stage::going(level.clone(), Body::default(), from, to).arrives(to, 5.5);
        }
    });
}

#[test]
fn it_jumps_onto_a_ledge_under_a_low_ceiling() {
    each_seed(20, |_, random| {
        let (mut level, height) = (tower(random.between(0.5, 1.05)), Body::default().height);
        let top = level.bounds().unwrap().max.y;
        block(&mut level, v(random.between(0.0, 8.0), top + height + 0.25, -9), v(14, 9, 17));
        Stage::going(level, Body::default(), v(2, 0, 4), v(12, top, 4)).arrives(v(12, top, 4), 5.0);
    });
}

#[test]
fn it_walks_up_steep_stairs_whose_every_step_is_low() {
    for (riser, tread) in [(0.22, 0.2), (0.25, 0.19), (0.38, 0.2), (0.19, 0.1)] {
        let (level, goal) = stairs(12, riser, tread);
        Stage::going(level, walker(), v(2, 0, 3), goal).arrives(goal, 4.0);
    }
}

#[test]
fn it_walks_up_stairs_with_two_metres_of_headroom() {
    let (mut level, goal) = stairs(12, 0.18, 0.28);
    sheet(&mut level, [v(4.72, 2, 0), v(8.08, 4.16, 0), v(8.08, 4.16, 6), v(4.72, 2, 6)]);
    Stage::going(level, walker(), v(2, 0, 3), goal).arrives(goal, 4.0);
}

#[test]
fn it_walks_up_any_ramp_that_its_body_may() {
    let squat = walker().with_radius(0.56).with_height(1.4).with_step_height(0.56);
    for (body, degrees) in
        [walker(), squat].into_iter().flat_map(|body| [56.0_f32, 65.0, 75.0].map(|slope| (body.clone(), slope)))
    {
        let (mut level, end) = (floor(20, 6), 8.0 + 6.0 / degrees.to_radians().tan());
        sheet(&mut level, [v(8, 0, 0), v(8, 0, 6), v(end, 6, 6), v(end, 6, 0)]);
        block(&mut level, v(end, 0, 0), v(20, 6, 6));
        Stage::going(level, body.with_max_slope(80.0).with_speed(2.0), v(3, 0, 3), v(16, 6, 3))
            .arrives(v(16, 6, 3), 8.0);
    }
}

#[test]
fn a_wide_body_takes_one_step_at_a_time() {
    let (level, goal) = stairs(8, 0.3, 0.31);
    let mut stage =
        Stage::going(level, walker().with_radius(1.0).with_height(3.0).with_speed(2.0), v(2.013, 0, 3), goal);
    stage.arrives(goal, 8.0);
    assert!(highest_rise(&stage.track) <= stage.body.step_height, "{}", highest_rise(&stage.track));
}

#[test]
fn feet_do_not_flicker_along_the_side_of_a_step() {
    each_seed(10, |_, random| {
        let (mut level, yaw) = (floor(40, 40), random.between(0.0, 360.0));
        let place = |x: f32| v(20, 0.3, 20) + v(x, 0, 1).rotate_y(yaw.to_radians());
        level.add_solid(Solid::cuboid(v(20, 0.6, 2)).unwrap().at(v(20, 0, 20)).turned(yaw)).unwrap();
        let mut stage = Stage::going(level, walker(), place(-8.0), place(8.0));
        stage.arrives(place(8.0), 4.0);
        assert!(highest_rise(&stage.track) < 0.03, "{}", highest_rise(&stage.track));
    });
}

#[test]
fn a_squat_body_is_not_lifted_into_a_ceiling() {
    each_seed(30, |_, random| {
        let body = walker().with_radius(0.5).with_height(1.05).with_step_height(0.55);
        let mut level = floor(20, 8);
        block(&mut level, v(9, 0, 0), v(11, random.between(0.2, 0.5), 4));
        block(&mut level, v(0, random.between(1.07, 1.3), 0), v(20, 3, 8));
        let [from, to] = [2, 18].map(|x| v(x, 0, random.between(1.0, 4.2)));
        Stage::going(level, body, from, to).arrives(to, 5.0);
    });
}

#[test]
fn it_lifts_its_feet_over_a_rim_at_the_top_of_a_ladder() {
    for rim in [0.1, 0.38] {
        let mut level = tower(5);
        block(&mut level, v(8, 5, 0), v(8.2, 5.0 + rim, 8));
        level.add_ladder(Ladder::new(v(8, 0, 4), v(8, 5, 4))).unwrap();
        let mut stage = Stage::new(level, Body::default(), v(3, 0, 4));
        stage.world.route(stage.agent, &[v(12, 5, 4), v(3, 0, 4)]).unwrap();
        stage.arrives(v(3, 0, 4), 13.0);
        assert!(stage.track.iter().all(|pose| !stage.world.level().contains(pose.position + Vec3::Y * 0.01).unwrap()));
    }
}

#[test]
fn nobody_is_flung_along_the_border_of_an_area() {
    each_seed(12, |_, random| {
        let (mut level, yaw) = (floor(60, 60), random.between(0.0, 360.0));
        let place = |x: f32, z: f32| v(30, 0, 30) + v(x, 0, z).rotate_y(yaw.to_radians());
        for z in [-3.6, 3.6] {
            level.add_area(Area::new("fire", v(14, 2, 6)).at(place(0.0, z)).turned(yaw)).unwrap();
        }
        let mut stage =
            Stage::going(level, walker().with_cost("fire", f32::INFINITY), place(-9.0, 3.0), place(9.0, 3.0));
        stage.arrives(place(9.0, 3.0), 6.0);
    });
}

#[test]
fn a_leap_that_only_just_works_is_found_however_the_level_is_turned() {
    // A sluggish body has the run-up for this gap only from the pier, which is a small part of the rim.
    let body = Body::default().with_acceleration(3.0);
    let boxes = [(v(-0.8, -0.5, 0), v(1.6, 1, 30)), (v(-4, -0.5, 3.3), v(8, 1, 1.8)), (v(9.4, -0.5, 0), v(12, 1, 30))];
    for degrees in (0..360).step_by(23) {
        let turn = |place: Vec3| place.rotate_y((degrees as f32).to_radians());
        let mut level = Level::new();
        for (middle, size) in boxes {
            level.add_solid(Solid::cuboid(size).unwrap().turned(degrees as f32).at(turn(middle))).unwrap();
        }
        let goal = turn(v(9, 0, 0));
        Stage::going(level, body.clone(), turn(v(-6, 0, 3.3)), goal).arrives(goal, 20.0);
    }
}
