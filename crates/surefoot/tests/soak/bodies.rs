//! Who makes the trips, and at what tick rate.

use surefoot::{Body, Random};

/// From a cat to an ogre, and from sluggish to twitchy. One in five is the default body.
pub fn draw(random: &mut Random) -> Body {
    if random.unit() < 0.2 {
        return Body::default();
    }
    let (radius, speed) = (random.between(0.2, 0.7), random.between(2.5, 10.0));
    Body::default()
        .with_radius(radius)
        .with_height(radius * random.between(2.0, 5.0))
        .with_step_height(radius * random.between(0.3, 1.3))
        .with_max_slope(random.between(30.0, 55.0))
        .with_ledge_margin(radius * random.between(0.2, 1.1))
        .with_speed(speed)
        .with_air_speed(speed * random.between(0.8, 1.2))
        .with_acceleration(3.0 * libm::powf(30.0, random.unit()))
        .with_jump_height(random.between(0.4, 3.0))
        .with_max_drop(random.between(1.0, 6.0))
}

/// The same body, with each further move on three seeds in four. Half of those that mantle do not jump.
pub fn with_further_moves(mut body: Body, random: &mut Random) -> Body {
    let [mantles, crouches, swims] = [(); 3].map(|()| random.unit() < 0.75);
    if mantles {
        body.mantle_height = body.height * random.between(0.5, 1.5);
        body.jump_height *= f32::from(random.unit() < 0.5);
    }
    let lowest = (2.0 * body.radius).max(body.step_height + body.radius);
    if crouches && lowest < 0.8 * body.height {
        body.crouch_height = Some(random.between(lowest, 0.8 * body.height));
    }
    body.with_swim_speed(if swims { random.between(1.0, 2.5) } else { 0.0 })
}

/// In steps a second.
pub fn tick_rate(random: &mut Random) -> f32 {
    const RATES: [f32; 10] = [10.0, 20.0, 25.0, 30.0, 50.0, 60.0, 64.0, 90.0, 144.0, 240.0];
    RATES[(random.unit() * RATES.len() as f32) as usize]
}
