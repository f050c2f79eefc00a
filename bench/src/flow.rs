//! How many get through a corridor in a second, one way and both ways.

use anyhow::Result;
use surefoot::{Level, Solid, Vec3, World};

use crate::crowds::TICK;
use crate::peer::{Grid, Peer};
use crate::test_level::walker;

/// Fine enough for Recast to keep the narrowest corridor nearly as wide as it is.
const GRID: Grid = Grid { cell_size: 0.05, tile_size: 256 };
/// In metres.
const WIDTHS: [f32; 5] = [1.2, 2.0, 3.0, 4.0, 6.0];
const LENGTH: f32 = 10.0;
const HALL: Vec3 = Vec3::new(70.0, 3.0, 24.0);
/// Each side's crowd stands in this many ranks of this many, this many metres apart.
const RANKS: u8 = 6;
const FILES: u8 = 10;
const SPACING: f32 = 1.8;
/// Metres from the middle of the corridor to the first rank, and that each agent goes along it.
const FIRST_RANK: f32 = 9.0;
const TRIP: f32 = 40.0;
/// Four minutes.
const STEPS: usize = 14_400;

/// Prints a table of its own, since a flow is no time.
pub fn print(peer: &Peer) -> Result<()> {
    println!("\n| Corridor | Ways | Surefoot | DetourCrowd |\n|---|---|---|---|");
    for width in WIDTHS {
        let level = corridor(width)?;
        peer.set_level(&level)?;
        for ways in [&[1.0][..], &[1.0, -1.0]] {
            let trips: Vec<_> = ways.iter().flat_map(|&way| trips(way)).collect();
            peer.set_trips(&trips)?;
            let ours = describe(crossings(&level, &trips)?, trips.len());
            let theirs = describe(peer.measure("flow", GRID, &[STEPS])?, trips.len());
            println!("| {width} m | {} | {ours} | {theirs} |", ways.len());
        }
    }
    Ok(())
}

/// Two halls, with a corridor between them that runs along x through the origin.
fn corridor(width: f32) -> Result<Level> {
    let mut level = Level::new();
    level.add_solid(Solid::cuboid(HALL)?.at(Vec3::NEG_Y * HALL.y / 2.0))?;
    for side in [-1.0, 1.0] {
        let wall = HALL.with_x(LENGTH).with_z((HALL.z - width) / 2.0);
        level.add_solid(Solid::cuboid(wall)?.at(Vec3::new(0.0, wall.y / 2.0, side * (width + wall.z) / 2.0)))?;
    }
    Ok(level)
}

/// `way` is 1 for those who go toward +x, and -1 for the others.
fn trips(way: f32) -> impl Iterator<Item = [Vec3; 2]> {
    (0..RANKS * FILES).map(move |i| {
        let (rank, file) = (f32::from(i / FILES), f32::from(i % FILES) - f32::from(FILES - 1) / 2.0);
        let start = Vec3::new(-way * (FIRST_RANK + SPACING * rank), 0.0, SPACING * file);
        [start, start + Vec3::X * way * TRIP]
    })
}

/// The times at which agents first pass the middle, in order.
fn crossings(level: &Level, trips: &[[Vec3; 2]]) -> Result<Vec<f64>> {
    let mut world = World::new(level.clone());
    let body = world.add_body(walker())?;
    let (mut waiting, mut times) = (Vec::new(), Vec::new());
    for &[from, to] in trips {
        let agent = world.spawn(body, from)?;
        world.go_to(agent, to)?;
        waiting.push((agent, from.x));
    }
    for _ in 0..STEPS {
        world.step(TICK)?;
        let has_crossed =
            |&mut (agent, start): &mut _| world.pose(agent).is_ok_and(|pose| pose.position.x * start < 0.0);
        times.extend(waiting.extract_if(.., has_crossed).map(|_| world.time()));
        if waiting.is_empty() {
            break;
        }
    }
    Ok(times)
}

/// The flow from the first crossing to the last, or to the end if some never cross.
fn describe(times: Vec<f64>, count: usize) -> String {
    let (first, left) = (times.first().copied().unwrap_or(0.0), count - times.len());
    match times.last().filter(|_| left == 0) {
        Some(last) => format!("{:.1} a second", (count - 1) as f64 / (last - first)),
        None => {
            let flow = times.len() as f64 / (STEPS as f64 * f64::from(TICK) - first);
            format!("{flow:.1} a second; {left} never get through")
        }
    }
}
