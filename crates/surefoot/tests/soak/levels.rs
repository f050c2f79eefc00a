//! Rough ground of five kinds. Its maths comes from `libm`, so that a seed is the same level on every platform.

use std::f32::consts::{PI, TAU};

use libm::sincosf;
use surefoot::{Level, Mat3, Random, Solid, Terrain, Vec3, Water};

/// Every level is a square of this many metres.
pub const SIDE: f32 = 24.0;

/// A level, and the name of its kind. Seeds take the kinds in turn.
pub fn draw(seed: u64, random: &mut Random) -> (&'static str, Level) {
    let (kind, solids) = match seed % 5 {
        0 => ("terrain", vec![terrain(random, 1.0)]),
        1 => ("rocks", rocks(random)),
        2 => ("rubble", rubble(random)),
        3 => ("stairs", stairs(random)),
        _ => ("ledges", ledges(random)),
    };
    let mut level = Level::new();
    for solid in solids {
        level.add_solid(solid).unwrap();
    }
    if random.unit() < 0.4 {
        level.set_gravity(random.between(6.0, 25.0)).unwrap();
    }
    (kind, level)
}

/// Adds what a body of this `height` has to vault, duck under and swim through.
pub fn furnish(level: &mut Level, height: f32, random: &mut Random) {
    for number in 0..14 {
        let above = somewhere(random, SIDE);
        let Some(hit) = level.raycast(above, above.with_y(-SIDE)).unwrap() else { continue };
        let (ground, length, width) = (hit.point, random.between(2.0, 8.0), random.between(0.05, 4.0));
        let (lift, solid) = match number % 2 {
            0 => (0.0, cuboid(length, height * random.between(0.8, 2.4), width / 10.0)),
            _ => (height * random.between(0.5, 1.0) + 0.1, cuboid(length, 0.2, width)),
        };
        level.add_solid(solid.at(ground + Vec3::Y * lift).turned(random.between(0.0, 360.0))).unwrap();
    }
    let bottom = level.bounds().unwrap().min.y;
    let mut grounds = Vec::from_iter((0..9).filter_map(|_| {
        let above = somewhere(random, SIDE);
        level.raycast(above, above.with_y(-SIDE)).unwrap().map(|hit| hit.point.y)
    }));
    grounds.sort_by(f32::total_cmp);
    let depth = grounds[0] + height * random.between(0.5, 1.3) - bottom;
    if random.unit() < 0.6 {
        let flood = Water::new(Vec3::new(SIDE, depth, SIDE));
        level.add_water(flood.at(Vec3::new(SIDE / 2.0, bottom + depth / 2.0, SIDE / 2.0))).unwrap();
    }
}

fn floor() -> Solid {
    cuboid(SIDE, 1.0, SIDE).at(Vec3::new(SIDE / 2.0, -0.5, SIDE / 2.0))
}

fn cuboid(x: f32, y: f32, z: f32) -> Solid {
    Solid::cuboid(Vec3::new(x, y, z)).unwrap()
}

fn somewhere(random: &mut Random, height: f32) -> Vec3 {
    Vec3::new(random.between(2.0, SIDE - 2.0), height, random.between(2.0, SIDE - 2.0))
}

/// A turn about the upright axis, as `Solid::turned` makes it.
fn yaw(degrees: f32) -> Mat3 {
    let (sin, cos) = sincosf(degrees.to_radians());
    Mat3::from_cols(Vec3::new(cos, 0.0, -sin), Vec3::Y, Vec3::new(sin, 0.0, cos))
}

/// A smooth, random function of place, from about -1 to 1. Its longest wave has this length.
fn waves(random: &mut Random, length: f32) -> impl Fn(Vec3) -> f32 + use<> {
    let parts = [1.0, 1.3, 2.1, 2.9, 4.7].map(|pitch: f32| {
        let direction = Vec3::from_array([(); 3].map(|()| random.between(-1.0, 1.0))).normalize_or(Vec3::X);
        (direction * pitch * TAU / length, random.between(0.0, TAU), 0.5 / pitch)
    });
    move |place| parts.iter().map(|&(wave, phase, size)| size * libm::sinf(wave.dot(place) + phase)).sum()
}

/// Hills that are cut by gullies, with noise on each sample, in the terraces of a coarse heightmap.
fn terrain(random: &mut Random, relief: f32) -> Solid {
    let columns = random.between(14.0, 40.0) as usize;
    let (hills, gullies) = (waves(random, 20.0), waves(random, 16.0));
    let (height, depth) = (random.between(0.5, 3.5), random.between(0.5, 3.0));
    let (noise, terrace) = (random.between(0.0, 0.3), random.between(0.01, 0.3));
    let sample = |i: usize| {
        let place = Vec3::new((i % columns) as f32, 0.0, (i / columns) as f32) * SIDE / (columns - 1) as f32;
        let gully = depth * (1.0 - 4.0 * gullies(place).abs()).max(0.0);
        relief * terrace * ((height * hills(place) - gully + random.between(-noise, noise)) / terrace).round()
    };
    let heights = (0..columns * columns).map(sample).collect();
    Solid::terrain(Terrain::new(columns, heights, Vec3::new(SIDE, 1.0, SIDE))).unwrap()
}

/// Half-buried boulders, on a floor or on gentle hills.
fn rocks(random: &mut Random) -> Vec<Solid> {
    let mut solids = vec![if random.unit() < 0.5 { floor() } else { terrain(random, 0.2) }];
    let rings = random.between(4.0, 12.0) as u32;
    for _ in 0..random.between(12.0, 36.0) as u32 {
        let height = random.between(-0.2, 0.4);
        solids.push(boulder(random, rings).at(somewhere(random, height)));
    }
    solids
}

fn boulder(random: &mut Random, rings: u32) -> Solid {
    let (size, lumps) = (Vec3::from_array([(); 3].map(|()| random.between(0.4, 1.8))), waves(random, 3.0));
    let around = 2 * rings;
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for ring in 0..=rings {
        let (width, height) = sincosf(PI * ring as f32 / rings as f32);
        for i in 0..around {
            let (sin, cos) = sincosf(TAU * i as f32 / around as f32);
            let outward = Vec3::new(width.max(0.0) * cos, height, width.max(0.0) * sin);
            vertices.push(outward * size * (1.0 + 0.25 * lumps(outward)));
            let [here, next] = [i, (i + 1) % around].map(|i| ring * around + i);
            if ring < rings {
                triangles.extend([[here, next, next + around], [here, next + around, here + around]]);
            }
        }
    }
    Solid::mesh(vertices, triangles).unwrap()
}

/// Tilted slabs, beams and blocks that run into each other.
fn rubble(random: &mut Random) -> Vec<Solid> {
    let mut solids = vec![floor()];
    for _ in 0..random.between(30.0, 90.0) as u32 {
        let piece = cuboid(random.between(0.2, 4.0), random.between(0.1, 1.5), random.between(0.2, 2.5));
        let (sin, cos) = sincosf(random.between(-1.0, 1.0) * random.unit());
        let tilt = Mat3::from_cols(Vec3::new(cos, sin, 0.0), Vec3::new(-sin, cos, 0.0), Vec3::Z);
        let (turn, height) = (yaw(random.between(0.0, 360.0)), 1.5 * random.unit() * random.unit());
        solids.push(piece.transformed(turn * tilt).unwrap().at(somewhere(random, height)));
    }
    solids
}

/// Flights with all sorts of risers and treads, each up to a landing. Some are open underneath.
fn stairs(random: &mut Random) -> Vec<Solid> {
    let mut solids = vec![floor()];
    for _ in 0..random.between(5.0, 10.0) as u32 {
        let (foot, degrees) = (somewhere(random, 0.0), random.between(0.0, 360.0));
        let (riser, tread, width) = (random.between(0.1, 0.6), random.between(0.2, 0.8), random.between(1.0, 3.5));
        let (count, is_open) = (random.between(3.0, 11.0) as u32, random.unit() < 0.3);
        for step in 1..=count {
            let (top, length) = (riser * step as f32, if step == count { 2.5 } else { tread });
            let thickness = if is_open { 0.08 } else { top };
            let center = Vec3::new(tread * step as f32 + length / 2.0, top - thickness / 2.0, 0.0);
            solids.push(cuboid(length, thickness, width).at(foot + yaw(degrees) * center).turned(degrees));
        }
    }
    solids
}

/// Blocks of many heights over a floor or a void, with fences, kerbs and low roofs.
fn ledges(random: &mut Random) -> Vec<Solid> {
    const ROWS: u8 = 5;
    let mut solids = Vec::from_iter((random.unit() < 0.6).then(floor));
    let spacing = SIDE / f32::from(ROWS);
    for cell in 0..ROWS * ROWS {
        let [width, depth] = [(); 2].map(|()| random.between(1.0, 1.1 * spacing));
        let (height, degrees) = (random.between(0.3, 3.0), random.between(0.0, 360.0));
        let top =
            Vec3::new(f32::from(cell % ROWS) + 0.5, 0.0, f32::from(cell / ROWS) + 0.5) * spacing + Vec3::Y * height;
        let mut add = |solid: Solid, offset: Vec3| solids.push(solid.at(top + yaw(degrees) * offset).turned(degrees));
        add(cuboid(width, height, depth), Vec3::NEG_Y * height / 2.0);
        if random.unit() < 0.4 {
            let (fence, aside) = (random.between(0.1, 1.2), random.between(0.0, width / 2.0));
            add(cuboid(random.between(0.03, 0.4), fence, depth), Vec3::new(aside, fence / 2.0, 0.0));
        }
        if random.unit() < 0.25 {
            add(cuboid(width, 0.2, depth), Vec3::new(random.unit(), random.between(1.5, 3.2), 0.0));
        }
    }
    solids
}
