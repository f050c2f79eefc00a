//! An open world of 8 by 8 km, of which any part can be made without the rest: hills, two ridges with passes, terraces
//! with cliffs, and towns.

use anyhow::Result;
use surefoot::{Bounds, Ladder, Level, Random, Solid, Terrain, Vec2, Vec3};

use super::places::{PLOT, add_house};

/// All in metres.
pub const SIDE: f32 = 8192.0;
/// Terrain comes in squares of this size, with a sample every `CELL`.
const PATCH: f32 = 256.0;
const CELL: f32 = 4.0;
/// There is a town in each square of this size. It is level out to `TOWN_RADIUS`, and blends into the hills beyond.
const COUNTY: f32 = 1024.0;
const TOWN_RADIUS: f32 = 130.0;
const OUTSKIRTS: f32 = 160.0;

/// All that touches `bounds`, seen from above.
pub fn part(bounds: Bounds) -> Result<Level> {
    let mut level = Level::new();
    let squares = |size: f32, margin: f32| {
        let [low, high] = [bounds.min - margin, bounds.max + margin]
            .map(|it| (it.clamp(Vec3::ZERO, Vec3::splat(SIDE - 1.0)) / size).as_uvec3());
        (low.x..=high.x).flat_map(move |x| (low.z..=high.z).map(move |z| Vec2::new(x as f32, z as f32) * size))
    };
    for corner in squares(PATCH, 1.0) {
        let columns = (PATCH / CELL) as usize + 1;
        let sample = |i: usize| height(corner + Vec2::new((i % columns) as f32, (i / columns) as f32) * CELL);
        let terrain = Terrain::new(columns, (0..columns * columns).map(sample).collect(), Vec3::new(PATCH, 1.0, PATCH));
        level.add_solid(Solid::terrain(terrain)?.at(Vec3::new(corner.x, 0.0, corner.y)))?;
    }
    for plot in squares(PLOT, PLOT)
        .map(|corner| corner + PLOT / 2.0)
        .filter(|&plot| plot.distance(town_near(plot)) < TOWN_RADIUS - PLOT)
    {
        let random = &mut Random::new(u64::from(plot.x as u32) << 32 | u64::from(plot.y as u32));
        let center = Vec3::new(plot.x, height(plot), plot.y);
        let (yaw, half) = add_house(&mut level, center, random)?;
        let foot = center + Vec3::new(-half - 0.15, 0.0, 0.0).rotate_y(yaw.to_radians());
        if random.unit() < 0.3 {
            level.add_ladder(Ladder::new(foot, foot + Vec3::Y * 3.2))?;
        }
    }
    Ok(level)
}

/// The middle of the town whose county a place is in.
pub fn town_near(place: Vec2) -> Vec2 {
    let county = (place / COUNTY).floor();
    let mut random = Random::new((county.x * 100.0 + county.y) as u64);
    (county + 0.5) * COUNTY + Vec2::new(random.between(-200.0, 200.0), random.between(-200.0, 200.0))
}

pub fn height(place: Vec2) -> f32 {
    let town = town_near(place);
    let wildness = ((place.distance(town) - TOWN_RADIUS) / OUTSKIRTS).clamp(0.0, 1.0);
    hills(town) + (hills(place) + terraces(place) - hills(town)) * wildness + ridges(place)
}

fn hills(Vec2 { x, y: z }: Vec2) -> f32 {
    30.0 * (x / 410.0).sin() * (z / 370.0).cos()
        + 9.0 * (x / 97.0 + z / 131.0).sin()
        + 1.5 * (x / 23.0).sin() * (z / 19.0).sin()
}

/// Plateaus 14 m high, with a cliff on one side and a slope on the other.
fn terraces(Vec2 { x, y: z }: Vec2) -> f32 {
    let inland = (x / 173.0 + 1.0).sin() * (z / 211.0).sin() - 0.45;
    let steepness = 3.0 + 60.0 * (x / 173.0 + 1.0).cos().max(0.0);
    14.0 * (inland * steepness).clamp(0.0, 1.0)
}

/// Walls of rock along two borders of counties. Each has a pass near one end of the world, and one in its middle.
fn ridges(Vec2 { x, y: z }: Vec2) -> f32 {
    let ridge = |middle: f32, passes: [f32; 2]| {
        let from_pass = passes.map(|pass| (z - pass).abs()).into_iter().fold(f32::INFINITY, f32::min);
        let aside = (x - middle - 60.0 * (z / 300.0).sin()).abs();
        (150.0 - 2.0 * aside).max(0.0) * ((from_pass - 40.0) / 30.0).clamp(0.0, 1.0)
    };
    ridge(3.0 * COUNTY, [900.0, 4600.0]) + ridge(5.0 * COUNTY, [3300.0, 7400.0])
}
