use surefoot::{Body, Ladder, Level, Random, Solid, SolidId, Vec3};

use super::v;

pub fn block(level: &mut Level, low: Vec3, high: Vec3) -> SolidId {
    level.add_solid(Solid::cuboid(high - low).unwrap().at(low.midpoint(high))).unwrap()
}

/// A floor from the origin, with its top at 0.
pub fn floor(width: impl Into<f64>, depth: impl Into<f64>) -> Level {
    let mut level = Level::new();
    block(&mut level, v(0, -1, 0), v(width, 0, depth));
    level
}

/// Two floors 6 m deep, with a gap that starts at x = 8.
pub fn chasm(width: f64) -> Level {
    let mut level = floor(8, 6);
    block(&mut level, v(8.0 + width, -1, 0), v(24, 0, 6));
    level
}

/// A floor 8 m deep, raised from x = 8 to 14.
pub fn tower(height: impl Into<f64>) -> Level {
    let mut level = floor(14, 8);
    block(&mut level, v(8, 0, 0), v(14, height, 8));
    level
}

/// A floor of 30 by 14 m, cut by a wall at x = 15 but for `doors`, each a span of z.
pub fn two_rooms(doors: &[(f64, f64)]) -> Level {
    let mut level = floor(30, 14);
    let ends: Vec<f64> =
        [-8.0].into_iter().chain(doors.iter().flat_map(|door| [door.0, door.1])).chain([22.0]).collect();
    for span in ends.chunks(2) {
        block(&mut level, v(14.9, 0, span[0]), v(15.1, 3, span[1]));
    }
    level
}

pub fn random_solid(random: &mut Random, side: f32) -> Solid {
    let size = Vec3::new(random.between(0.1, 6.0), random.between(0.1, 3.0), random.between(0.1, 6.0));
    let shape = if random.unit() < 0.3 { Solid::ramp } else { Solid::cuboid };
    let lift = if random.unit() < 0.2 { random.between(0.0, 2.5) } else { 0.0 };
    let center = Vec3::new(random.between(0.0, side), size.y / 2.0 + lift, random.between(0.0, side));
    shape(size).unwrap().at(center).turned(random.between(0.0, 360.0))
}

/// A floor strewn with turned boxes and ramps that run into each other. Some hang in the air.
pub fn clutter(random: &mut Random, side: f32, count: usize) -> Level {
    let mut level = floor(side, side);
    for _ in 0..count {
        level.add_solid(random_solid(random, side)).unwrap();
    }
    level
}

/// Platforms, posts and ramps over a void, with a few beams overhead and ladders. Also gives a point on each.
pub fn platforms(random: &mut Random) -> (Level, Vec<Vec3>) {
    let (mut level, mut tops) = (Level::new(), Vec::new());
    let spacing = random.between(3.0, 6.0);
    for cell in 0..25_u8 {
        let size = Vec3::new(random.between(1.0, spacing), random.between(0.2, 6.0), random.between(1.0, spacing));
        let top = v(cell % 5, 0, cell / 5) * spacing + v(random.unit(), random.between(-1.5, 1.5), random.unit());
        let yaw = random.between(0.0, 360.0);
        let mut add = |solid: Solid, at: Vec3| level.add_solid(solid.at(at).turned(yaw)).unwrap();
        add(Solid::cuboid(size).unwrap(), top - Vec3::Y * size.y / 2.0);
        match (random.unit() * 8.0) as u8 {
            0 => drop(add(Solid::ramp(size.with_y(size.z / 3.0)).unwrap(), top + Vec3::Y * size.z / 6.0)),
            1 => drop(add(Solid::cuboid(v(spacing, 0.2, 0.5)).unwrap(), top + v(1, random.between(1.5, 3.5), 1))),
            2 => {
                add(Solid::cuboid(v(1.6, 4, 1.6)).unwrap(), top + v(0, 2, 0));
                let foot = top + v(0.8, 0, 0).rotate_y(yaw.to_radians());
                level.add_ladder(Ladder::new(foot, foot + v(0, 4, 0))).unwrap();
                tops.push(top + v(0, 4, 0));
            }
            _ => {}
        }
        tops.push(top + Vec3::Y * 0.5);
    }
    (level, tops)
}

pub fn random_body(random: &mut Random) -> Body {
    let (radius, speed) = (random.between(0.2, 0.6), random.between(2.5, 10.0));
    Body::default()
        .with_radius(radius)
        .with_height(radius * random.between(2.5, 5.0))
        .with_step_height(radius * random.between(0.3, 1.2))
        .with_max_slope(random.between(30.0, 55.0))
        .with_ledge_margin(radius * random.between(0.2, 1.1))
        .with_speed(speed)
        .with_air_speed(speed * random.between(0.8, 1.2))
        .with_acceleration(3.0 * 30.0_f32.powf(random.unit()))
        .with_jump_height(random.between(0.4, 2.2))
        .with_max_drop(random.between(1.0, 6.0))
}

/// 64 m square: twelve rooms with doors of several widths, a one-lane tunnel, roofs with ladders, low terraces,
/// and a moat that is crossed by jumps, by posts and by a narrow bridge.
pub fn keep() -> Level {
    let mut level = floor(64, 48);
    block(&mut level, v(0, -1, 54), v(64, 0, 64));
    block(&mut level, v(6, -1, 48), v(7.4, 0, 54));
    block(&mut level, v(44, -1, 51), v(64, 0, 54));
    for x in [18.0, 26.0, 34.0] {
        block(&mut level, v(x, -6, 50.2), v(x + 1.6, 0, 51.8));
    }
    for room in 0..12 {
        let (x, z) = (f64::from(room % 4) * 16.0, f64::from(room / 4) * 16.0);
        let half = [0.6, 0.8, 1.5][room as usize % 3];
        for (from, to) in [(0.0, 8.0 - half), (8.0 + half, 16.0)] {
            if x > 0.0 {
                block(&mut level, v(x - 0.2, 0, z + from), v(x + 0.2, 3, z + to));
            }
            if z > 0.0 {
                let depth = if room == 6 { 3.0 } else { 0.2 };
                block(&mut level, v(x + from, 0, z - depth), v(x + to, 3, z + depth));
            }
        }
        if room % 4 == 1 {
            block(&mut level, v(x + 1.5, 0, z + 1.5), v(x + 6.5, 4.5, z + 6.5));
            for (a, b) in [(6.5, 4.0), (4.0, 6.5)] {
                level.add_ladder(Ladder::new(v(x + a, 0, z + b), v(x + a, 4.5, z + b))).unwrap();
            }
        } else if room % 4 == 3 {
            block(&mut level, v(x + 9.0, 0, z + 9.0), v(x + 14.0, 0.9, z + 14.0));
        }
    }
    level
}

/// A ditch along x from -20 to 20, with a flat bed of `width` through the origin that rises by `grade`.
pub fn ditch(degrees: [f32; 2], depth: f32, width: f32, grade: f32, yaw: f32) -> Level {
    let [left, right] = degrees.map(|degrees| width / 2.0 + depth / degrees.to_radians().tan());
    let section =
        [(-9.0, depth), (-left, depth), (-width / 2.0, 0.0), (width / 2.0, 0.0), (right, depth), (9.0, depth)];
    let vertices = section.iter().flat_map(|&(z, y)| [-20.0, 20.0].map(|x| Vec3::new(x, y + grade * x, z))).collect();
    let strips = (0..5).filter(|&strip| strip != 2 || width > 0.0).map(|strip| 2 * strip);
    let triangles = strips.flat_map(|i| [[i, i + 2, i + 1], [i + 1, i + 2, i + 3]]).collect();
    let mut level = Level::new();
    level.add_solid(Solid::mesh(vertices, triangles).unwrap().turned(yaw)).unwrap();
    level
}
