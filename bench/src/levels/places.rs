//! Places to walk about in.

use anyhow::Result;
use surefoot::{Level, Random, Solid, Terrain, Vec3};

/// In metres: from one house to the next.
pub const PLOT: f32 = 20.0;

/// A square of houses.
pub fn town(plots: u16) -> Result<Level> {
    let (mut level, mut random) = (Level::new(), Random::new(1));
    let side = PLOT * f32::from(plots);
    level.add_solid(Solid::cuboid(Vec3::new(side, 1.0, side))?.at(Vec3::new(side, -1.0, side) / 2.0))?;
    for plot in 0..plots * plots {
        let center = (Vec3::new(f32::from(plot % plots), -0.5, f32::from(plot / plots)) + 0.5) * PLOT;
        add_house(&mut level, center, &mut random)?;
    }
    Ok(level)
}

/// A turned house with two doors and a ramp to its roof, among crates. Gives its yaw, and half of its width.
pub fn add_house(level: &mut Level, center: Vec3, random: &mut Random) -> Result<(f32, f32)> {
    let (yaw, half) = (random.between(0.0, 360.0), random.between(3.5, 5.5));
    let mut add =
        |solid: Solid, at: Vec3| level.add_solid(solid.turned(yaw).at(center + at.rotate_y(yaw.to_radians())));
    for sign in [-1.0, 1.0] {
        add(Solid::cuboid(Vec3::new(0.3, 3.0, 2.0 * half))?, Vec3::new(sign * half, 1.5, 0.0))?;
        for end in [-1.0, 1.0] {
            add(
                Solid::cuboid(Vec3::new(half - 0.8, 3.0, 0.3))?,
                Vec3::new(end * (half + 0.8) / 2.0, 1.5, sign * half),
            )?;
        }
        let size = random.between(0.6, 1.6);
        add(Solid::cuboid(Vec3::splat(size))?, Vec3::new(random.between(-6.0, 6.0), size / 2.0, sign * 8.0))?;
    }
    add(Solid::cuboid(Vec3::new(2.0 * half + 0.3, 0.2, 2.0 * half + 0.3))?, Vec3::Y * 3.1)?;
    add(Solid::ramp(Vec3::new(2.0, 3.2, half + 1.5))?, Vec3::new(half + 1.15, 1.6, -(half + 1.5) / 2.0))?;
    add(Solid::cuboid(Vec3::new(2.0, 3.2, 2.0))?, Vec3::new(half + 1.15, 1.6, 1.0))?;
    Ok((yaw, half))
}

/// 160 m of terrain, parts of it too steep to walk.
pub fn hills() -> Result<Level> {
    const SAMPLES: usize = 161;
    let height = |i: usize| {
        let (x, z) = ((i % SAMPLES) as f32, (i / SAMPLES) as f32);
        0.5 + 0.3 * (x / 11.0).sin() * (z / 13.0).cos() + 0.1 * (x / 4.0 + z / 7.0).sin()
    };
    let mut level = Level::new();
    level.add_solid(Solid::terrain(Terrain::new(
        SAMPLES,
        (0..SAMPLES * SAMPLES).map(height).collect(),
        Vec3::new(160.0, 22.0, 160.0),
    ))?)?;
    Ok(level)
}

/// Thirty furnished storeys, 20 m square. Each flight of stairs lies over the last, so that the way up goes round.
pub fn tower() -> Result<Level> {
    const STOREYS: u16 = 30;
    const STOREY: f32 = 3.0;
    const STEPS: u16 = 15;
    const DESKS: usize = 12;
    let (mut level, mut random) = (Level::new(), Random::new(1));
    for storey in 0..STOREYS {
        let mut add = |min: [f32; 3], size: [f32; 3]| -> Result<()> {
            let center = Vec3::from(min) + Vec3::from(size) / 2.0 + Vec3::Y * STOREY * f32::from(storey);
            level.add_solid(Solid::cuboid(size.into())?.at(center))?;
            Ok(())
        };
        // The floor leaves a well for the stairs, from x = 7 to 13.
        add([0.0, -0.2, 0.0], [20.0, 0.2, 16.5])?;
        for x in [0.0, 13.0] {
            add([x, -0.2, 16.5], [7.0, 0.2, 3.5])?;
        }
        for step in (0..STEPS).map(f32::from) {
            add([7.0 + 0.4 * step, 0.2 * step, 17.3], [0.4, 0.2, 2.4])?;
        }
        for side in [-0.2, 20.0] {
            add([side, 0.0, 0.0], [0.2, STOREY - 0.2, 20.0])?;
            add([0.0, 0.0, side], [20.0, STOREY - 0.2, 0.2])?;
        }
        for _ in 0..DESKS {
            add([random.between(1.0, 17.5), 0.0, random.between(1.0, 13.0)], [1.5, 0.75, 0.8])?;
        }
    }
    Ok(level)
}
