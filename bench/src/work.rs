//! The measurements.

use std::process::Command;

use anyhow::Result;
use surefoot::{Body, NavMesh, PathOptions, PathStatus};

use crate::crowds::{behaviors, machines, spikes, steps};
use crate::edits::{TILE_GRID, crates, doors};
use crate::mover::movers;
use crate::peer::{Grid, QUERY_GRID, output_of};
use crate::row::{Row, best_of, timed};
use crate::storage::storage;
use crate::test_level::{TestLevel, walker};

/// The coarsest cells with which Recast passes a 1.0 m door.
const BAKE_GRID: Grid = Grid { cell_size: 0.1, tile_size: 128 };
const MEMORY_GRID: Grid = Grid { cell_size: 0.15, tile_size: 64 };
const PATHS: usize = 10_000;
const PATH_RUNS: usize = 3;
const CROWDS: [usize; 3] = [1000, 2000, 10_000];
/// Crates are put down only where this many agents would have room.
const CRATE_ROOM: usize = 50;
/// Square metres of ground that each agent of a crowd has at least.
const MIN_AREA_PER_AGENT: f32 = 10.0;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Work {
    Bake,
    Links,
    Door,
    Crates,
    Path,
    Step,
    Flow,
    Behaviors,
    Machines,
    Spikes,
    Mover,
    Memory,
    Storage,
    /// Takes some minutes, and so runs only when it is named
    OpenWorld,
}

impl Work {
    pub fn measure(self, test_level: &TestLevel) -> Result<Vec<Row>> {
        let has_room = |&count: &usize| count as f32 * MIN_AREA_PER_AGENT <= test_level.mesh.summary().area;
        match self {
            Self::Bake => bake(test_level),
            Self::Links => links(test_level).map(|row| vec![row]),
            Self::Door if test_level.suits(TILE_GRID) => doors(test_level),
            Self::Crates if has_room(&CRATE_ROOM) => crates(test_level),
            Self::Path if test_level.suits(QUERY_GRID) => paths(test_level).map(|row| vec![row]),
            Self::Step if test_level.suits(QUERY_GRID) => {
                let rows = CROWDS.into_iter().filter(has_room).map(|count| steps(test_level, count));
                Ok(rows.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
            }
            Self::Behaviors if has_room(&CROWDS[0]) => behaviors(test_level, CROWDS[0]),
            Self::Machines if has_room(&CROWDS[0]) => machines(test_level, CROWDS[0]),
            Self::Spikes if has_room(&CROWDS[0]) => spikes(test_level, CROWDS[0]),
            Self::Mover => movers(test_level).map(|row| vec![row]),
            Self::Memory => memory(test_level).map(|row| vec![row]),
            Self::Storage => storage(test_level),
            _ => Ok(Vec::new()),
        }
    }
}

fn bake(test_level: &TestLevel) -> Result<Vec<Row>> {
    let program = std::env::current_exe()?.with_file_name("surefoot");
    let scene = test_level.walking_scene()?;
    let process = |threads: &str| {
        best_of(|| {
            let (seconds, output) =
                timed(|| output_of(Command::new(&program).arg("bake").arg(&scene).args(["--threads", threads])));
            output.map(|_| seconds)
        })
    };
    let (one, two) = (process("1")?, process("2")?);
    let recast =
        test_level.suits(BAKE_GRID).then(|| best_of(|| Ok(test_level.peer.measure("bake", BAKE_GRID, &[])?[0])));
    Ok(vec![
        Row::new("bake", one, "Recast", recast.transpose()?),
        Row::new("bake, 2 threads", two, "1 thread", Some(one)),
    ])
}

fn links(test_level: &TestLevel) -> Result<Row> {
    let bake = |body: Body| best_of(|| Ok(timed(|| NavMesh::bake(&test_level.level, &body)).0));
    let note = format!("{} links", NavMesh::bake(&test_level.level, &Body::default())?.summary().links);
    Ok(Row { note, ..Row::new("bake with links", bake(Body::default())?, "without", Some(bake(walker())?)) })
}

fn paths(test_level: &TestLevel) -> Result<Row> {
    let (trips, mesh) = (test_level.trips(PATHS)?, &test_level.mesh);
    let (mut ours, mut theirs, mut excess) = (0.0, 0.0, [Vec::new(), Vec::new()]);
    // For each trip: our least time, the peer's, and the peer's length.
    let mut results = vec![[f64::INFINITY; 3]; PATHS];
    for _ in 0..PATH_RUNS {
        let answers = test_level.peer.measure("path", QUERY_GRID, &[])?;
        for ((result, &[from, to]), &[seconds, length]) in results.iter_mut().zip(&trips).zip(answers.as_chunks().0) {
            *result = [result[0].min(timed(|| mesh.path(from, to)).0), result[1].min(seconds), length];
        }
    }
    for (&[from, to], [seconds, peer_seconds, peer_length]) in trips.iter().zip(results) {
        let path = mesh.path(from, to)?;
        if peer_length > 0.0 && path.status == PathStatus::Complete {
            (ours, theirs) = (ours + seconds, theirs + peer_seconds);
            let shortest = mesh.path_with(from, to, &PathOptions::default().with_exact(true))?.length.min(path.length);
            for (excess, length) in excess.iter_mut().zip([f64::from(path.length), peer_length]) {
                excess.push(100.0 * (length / f64::from(shortest) - 1.0));
            }
        }
    }
    let count = excess[0].len();
    let [our_excess, their_excess] = excess.map(|mut excess| {
        excess.sort_by(f64::total_cmp);
        let mean = excess.iter().sum::<f64>() / count as f64;
        format!("{mean:.2}% (99% within {:.1}%)", excess.get(count * 99 / 100).unwrap_or(&0.0))
    });
    let note = format!("both complete {count}; ours are too long by {our_excess}, Detour's by {their_excess}");
    Ok(Row { note, ..Row::new("path", ours / count as f64, "Detour", Some(theirs / count as f64)) })
}

/// The size of the navmesh, and the time to bake it, for each triangle.
fn memory(test_level: &TestLevel) -> Result<Row> {
    let (bytes, triangles) = (test_level.mesh.summary().bytes as f64, test_level.level.triangles().count() as f64);
    let mut note = format!("{triangles} triangles; {:.2} MB, {:.1} bytes a triangle", bytes / 1e6, bytes / triangles);
    if test_level.suits(MEMORY_GRID) {
        // It may have too many tiles for Detour.
        let theirs = test_level.peer.measure("memory", MEMORY_GRID, &[]).ok();
        note.extend(theirs.map(|bytes| format!("; Detour's has {:.2} MB", bytes[0] / 1e6)));
    }
    let seconds = best_of(|| Ok(timed(|| NavMesh::bake(&test_level.level, &walker())).0))?;
    Ok(Row { note, ..Row::new("bake, each triangle", seconds / triangles, "", None) })
}
