//! Meshes with far more detail than a body can feel. `detail` multiplies the count of their triangles.

use std::f32::consts::{PI, TAU};

use anyhow::Result;
use surefoot::{Level, Random, Solid, Vec3};

/// The triangles of a sculpted prop at the usual detail.
const PROP_TRIANGLES: f32 = 20_000.0;

/// A rock 4 m long, half sunk in the ground.
pub fn rock(detail: f32) -> Result<Level> {
    let rock = sculpt(PROP_TRIANGLES * detail, Vec3::new(2.0, 1.2, 1.7), 0.12, &mut Random::new(1))?;
    on_floor(20.0, [rock.at(Vec3::Y * 0.3)])
}

/// A figure 2 m tall on a plinth.
pub fn statue(detail: f32) -> Result<Level> {
    let figure = sculpt(PROP_TRIANGLES * detail, Vec3::new(0.4, 1.0, 0.3), 0.25, &mut Random::new(1))?;
    on_floor(20.0, [Solid::cuboid(Vec3::new(1.5, 1.0, 1.5))?.at(Vec3::Y * 0.5), figure.at(Vec3::Y * 1.9)])
}

/// Twenty rocks of 2,000 triangles each.
pub fn boulders() -> Result<Level> {
    let mut random = Random::new(1);
    let boulder = |_| {
        let radii = Vec3::from([(); 3].map(|()| random.between(0.4, 1.5)));
        let place = Vec3::new(random.between(-13.0, 13.0), 0.1, random.between(-13.0, 13.0));
        Ok(sculpt(2000.0, radii, 0.12, &mut random)?.at(place))
    };
    on_floor(30.0, (0..20).map(boulder).collect::<Result<Vec<_>>>()?)
}

/// A crown 6 m wide of 3,000 square leaves, turned every way.
pub fn tree(detail: f32) -> Result<Level> {
    let mut random = Random::new(1);
    let leaves = (0..(3000.0 * detail) as usize).flat_map(|_| {
        let center = in_unit_ball(&mut random) * 3.0 + Vec3::Y * 6.0;
        let (across, along) = in_unit_ball(&mut random).normalize().any_orthonormal_pair();
        quad([-across - along, across - along, across + along, along - across].map(|corner| center + corner * 0.2))
    });
    on_floor(20.0, [Solid::cuboid(Vec3::new(0.5, 5.0, 0.5))?.at(Vec3::Y * 2.5), solid(leaves)?])
}

/// 9 m² of scanned floor: a sample every 2 cm, each up to 1 cm off.
pub fn scan(detail: f32) -> Result<Level> {
    const SPACING: f32 = 0.02;
    let (cells, mut random) = ((3.0 * detail.sqrt() / SPACING) as u16, Random::new(1));
    level_of([surface(cells, cells, |x, z| Vec3::new(x * SPACING, random.between(-0.01, 0.01), z * SPACING))?])
}

/// 25 m² of bevelled stones, each modelled apart.
pub fn cobbles(detail: f32) -> Result<Level> {
    const SPACING: f32 = 0.16;
    const CORNERS: [Vec3; 4] =
        [Vec3::new(-1.0, 0.0, -1.0), Vec3::new(-1.0, 0.0, 1.0), Vec3::new(1.0, 0.0, 1.0), Vec3::new(1.0, 0.0, -1.0)];
    let (side, mut random) = (5.0 * detail.sqrt(), Random::new(1));
    let rows = (side / SPACING) as u32;
    let stones = (0..rows * rows).flat_map(|stone| {
        let along = |row: u32| (row as f32 + 0.5) * SPACING - side / 2.0;
        let (center, height) = (Vec3::new(along(stone % rows), 0.0, along(stone / rows)), random.between(0.03, 0.05));
        let base = CORNERS.map(|corner| center + corner * 0.075);
        let top = CORNERS.map(|corner| center + corner * 0.055 + Vec3::Y * height + in_unit_ball(&mut random) * 0.006);
        let bevel = move |i: usize| quad([base[i], base[(i + 1) % 4], top[(i + 1) % 4], top[i]]);
        quad(top).into_iter().chain((0..4).flat_map(bevel))
    });
    on_floor(side, [solid(stones)?])
}

/// A floor of 30 by 30 squares that is there twice.
pub fn duplicates(detail: f32) -> Result<Level> {
    level_of(vec![surface(30, 30, |x, z| Vec3::new(x, 0.0, z))?; 2 * detail as usize])
}

/// An ellipsoid with ripples of several lengths. The longest move its surface by `roughness` of its radii.
fn sculpt(triangles: f32, radii: Vec3, roughness: f32, random: &mut Random) -> Result<Solid> {
    const RIPPLES: i32 = 12;
    let ripples: Vec<(Vec3, f32, f32)> = (1..=RIPPLES)
        .map(|ripple| 1.37_f32.powi(ripple))
        .map(|rate| (in_unit_ball(random).normalize() * 1.6 * rate, random.between(0.0, TAU), roughness / rate))
        .collect();
    let rings = (triangles / 4.0).sqrt().round();
    surface(rings as u16, 2 * rings as u16, |down, round| {
        let (down, round) = (down * PI / rings, round % (2.0 * rings) * PI / rings);
        let out = Vec3::new(down.sin() * round.sin(), down.cos(), down.sin() * round.cos());
        let swell: f32 = ripples.iter().map(|&(wave, phase, size)| size * (out.dot(wave) + phase).sin()).sum();
        out * radii * (1.0 + swell)
    })
}

/// A grid of cells, with each corner put where `place` says for its column and row.
fn surface(columns: u16, rows: u16, mut place: impl FnMut(f32, f32) -> Vec3) -> Result<Solid> {
    let corners = (0..=rows).flat_map(|row| (0..=columns).map(move |column| (column, row)));
    let vertices = corners.map(|(column, row)| place(column.into(), row.into())).collect();
    let width = u32::from(columns) + 1;
    let cells = (0..u32::from(rows)).flat_map(|row| (0..width - 1).map(move |column| row * width + column));
    Ok(Solid::mesh(vertices, cells.flat_map(|at| quad([at, at + width, at + width + 1, at + 1])).collect())?)
}

fn quad<T: Copy>([a, b, c, d]: [T; 4]) -> [[T; 3]; 2] {
    [[a, b, c], [a, c, d]]
}

fn solid(triangles: impl Iterator<Item = [Vec3; 3]>) -> Result<Solid> {
    let vertices: Vec<Vec3> = triangles.flatten().collect();
    let faces = (0..vertices.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect();
    Ok(Solid::mesh(vertices, faces)?)
}

fn in_unit_ball(random: &mut Random) -> Vec3 {
    loop {
        let point = Vec3::from([(); 3].map(|()| random.between(-1.0, 1.0)));
        if point.length() < 1.0 {
            return point;
        }
    }
}

fn on_floor(side: f32, solids: impl IntoIterator<Item = Solid>) -> Result<Level> {
    let floor = Solid::cuboid(Vec3::new(side, 0.2, side))?.at(Vec3::Y * -0.1);
    level_of(solids.into_iter().chain([floor]))
}

fn level_of(solids: impl IntoIterator<Item = Solid>) -> Result<Level> {
    let mut level = Level::new();
    for solid in solids {
        level.add_solid(solid)?;
    }
    Ok(level)
}
