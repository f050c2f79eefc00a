//! The cost of loading a navmesh, and of snapshots.

use anyhow::Result;
use surefoot::{Body, NavMesh, World};

use crate::crowds::{TICK, parties};
use crate::row::{Row, best_of, timed};
use crate::test_level::TestLevel;

const AGENTS: usize = 100;
const STEPS: usize = 600;

pub fn storage(test_level: &TestLevel) -> Result<Vec<Row>> {
    Ok([load(test_level)?].into_iter().chain(snapshots(test_level)?).collect())
}

fn load(test_level: &TestLevel) -> Result<Row> {
    let (level, body) = (&test_level.level, Body::default());
    let bytes = NavMesh::bake(level, &body)?.to_bytes();
    let best = |work: &dyn Fn() -> surefoot::Result<NavMesh>| {
        best_of(|| {
            let (seconds, mesh) = timed(work);
            Ok(mesh.map(|_| seconds)?)
        })
    };
    let (loading, baking) =
        (best(&|| NavMesh::from_bytes(&bytes, level, &body))?, best(&|| NavMesh::bake(level, &body))?);
    let note = format!("{:.2} MB", bytes.len() as f64 / 1e6);
    Ok(Row { note, ..Row::new("load a navmesh with links", loading, "baking it", Some(baking)) })
}

/// The mean seconds of a step, of a snapshot after each, and of restoring that; and the mean bytes.
fn play(mut world: World) -> Result<([f64; 3], usize)> {
    let (mut sums, mut bytes) = ([0.0; 3], 0);
    let mut other = world.clone();
    for _ in 0..STEPS {
        let (stepping, stepped) = timed(|| world.step(TICK));
        let (taking, snapshot) = timed(|| world.snapshot());
        let (restoring, restored) = timed(|| other.restore(&snapshot));
        stepped.and(restored)?;
        sums = [sums[0] + stepping, sums[1] + taking, sums[2] + restoring];
        bytes += snapshot.len();
    }
    Ok((sums.map(|sum| sum / STEPS as f64), bytes / STEPS))
}

fn snapshots(test_level: &TestLevel) -> Result<[Row; 2]> {
    let start = parties(test_level, AGENTS)?;
    // The first one works out the navmesh's identity.
    let (first, _) = timed(|| start.snapshot());
    let (mut least, mut bytes) = ([f64::INFINITY; 3], 0);
    best_of(|| {
        let times;
        (times, bytes) = play(start.clone())?;
        least = std::array::from_fn(|i| least[i].min(times[i]));
        Ok(times[0])
    })?;
    let row = |work: &str, seconds| Row::new(format!("{work} of {AGENTS}"), seconds, "their step", Some(least[0]));
    let note = format!("{} kB; the first takes {:.1} ms", bytes / 1000, first * 1e3);
    Ok([Row { note, ..row("snapshot", least[1]) }, row("restore a snapshot", least[2])])
}
