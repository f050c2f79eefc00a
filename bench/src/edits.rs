//! What it costs when the level changes.

use anyhow::Result;
use surefoot::{Body, NavMesh, Solid, Vec3, World};

use crate::crowds::{TICK, travellers};
use crate::peer::Grid;
use crate::row::{Row, best_of, timed};
use crate::test_level::{TestLevel, walker};

pub const TILE_GRID: Grid = Grid { cell_size: 0.15, tile_size: 32 };
const DOORS: usize = 200;
/// Those among whom the crates fall.
const AGENTS: usize = 50;
const SINGLE_CRATES: usize = 20;
const CRATES_AT_ONCE: usize = 50;
/// The steps that are timed after a crate shows, in which agents mend their plans.
const MENDING_STEPS: usize = 10;
/// Each step counts with its least time in this many runs.
const CRATE_RUNS: usize = 3;

/// The mean time from the edit to the finished navmesh, for a door leaf that is put down at a random place.
pub fn doors(test_level: &TestLevel) -> Result<Vec<Row>> {
    let leaf = Solid::cuboid(Vec3::new(1.2, 2.2, 0.1))?;
    let trips = test_level.trips(DOORS)?;
    let recast = best_of(|| Ok(test_level.peer.measure("tile", TILE_GRID, &[])?[0]))?;
    let row = |(work, body): (&str, Body)| {
        let mut level = test_level.level.clone();
        let (mut mesh, mut total) = (NavMesh::bake(&level, &body)?, 0.0);
        for [place, _] in &trips {
            let (seconds, door) =
                timed(|| level.add_solid(leaf.clone().at(place + Vec3::Y * 1.1)).inspect(|_| mesh.update(&level)));
            total += seconds;
            level.remove_solid(door?)?;
            mesh.update(&level);
        }
        Ok(Row::new(work, total / DOORS as f64, "one Recast tile", Some(recast)))
    };
    [("door", walker()), ("door, with links", Body::default())].into_iter().map(row).collect()
}

/// The worst step while crates are put down among agents who jump, one by one and all at once.
pub fn crates(test_level: &TestLevel) -> Result<Vec<Row>> {
    let start = travellers(test_level, NavMesh::bake(&test_level.level, &Body::default())?, AGENTS)?;
    let places: Vec<Vec3> = test_level.trips(AGENTS + CRATES_AT_ONCE)?[AGENTS..].iter().map(|trip| trip[0]).collect();
    let (worst, mut waits) = worst_step(&start, &places[..SINGLE_CRATES], 1)?;
    waits.sort_unstable();
    let note = format!("half show within {} steps, and all within {}", waits[waits.len() / 2], waits[waits.len() - 1]);
    let singly = Row { note, ..Row::new("worst step, crates one by one", worst, "", None) };
    let (worst, waits) = worst_step(&start, &places, CRATES_AT_ONCE)?;
    let note = format!("they show after {:.2} s", waits[0] as f32 * TICK);
    Ok(vec![singly, Row { note, ..Row::new(format!("worst step, {CRATES_AT_ONCE} crates at once"), worst, "", None) }])
}

/// Its seconds, and for each batch of crates the steps until the navmesh shows it.
fn worst_step(start: &World, places: &[Vec3], batch: usize) -> Result<(f64, Vec<usize>)> {
    let (mut least, mut waits) = (Vec::new(), Vec::new());
    for _ in 0..CRATE_RUNS {
        let (mut world, mut times) = (start.clone(), Vec::new());
        let mut step = |world: &mut World| {
            let (seconds, stepped) = timed(|| world.step(TICK));
            times.push(seconds);
            stepped
        };
        waits.clear();
        for places in places.chunks(batch) {
            for place in places {
                world.level_mut().add_solid(Solid::cuboid(Vec3::ONE)?.at(place + Vec3::Y / 2.0))?;
            }
            let mut wait = 0;
            while wait == 0 || !world.is_up_to_date() {
                step(&mut world)?;
                wait += 1;
            }
            waits.push(wait);
            (0..MENDING_STEPS).try_for_each(|_| step(&mut world))?;
        }
        least.resize(times.len(), f64::INFINITY);
        least.iter_mut().zip(times).for_each(|(least, time)| *least = least.min(time));
    }
    Ok((least.into_iter().fold(0.0, f64::max), waits))
}
