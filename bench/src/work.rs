//! The measurements.

use std::fmt;
use std::process::Command;
use std::time::Instant;

use anyhow::Result;
use surefoot::{Body, Budget, NavMesh, PathStatus, Solid, Status, Vec3, World};

use crate::peer::{Grid, output_of};
use crate::subject::{Subject, walker};

/// The coarsest cells with which Recast passes a 1.0 m door.
const BAKE_GRID: Grid = Grid(0.1, 128);
const QUERY_GRID: Grid = Grid(0.2, 64);
const TILE_GRID: Grid = Grid(0.15, 32);
const DOORS: usize = 200;
const PATHS: usize = 2000;
const CROWDS: [usize; 2] = [1000, 10_000];
/// Square metres of ground that each agent of a crowd has at least.
const ELBOW_ROOM: f32 = 10.0;
const WARM_UP_STEPS: usize = 60;
const TIMED_STEPS: usize = 120;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Work {
    Bake,
    Links,
    Door,
    Path,
    Step,
}

/// Times are in seconds.
pub struct Row {
    pub work: String,
    ours: f64,
    other: Option<(&'static str, f64)>,
    note: String,
}

impl Row {
    fn new(work: impl ToString, ours: f64, other: &'static str, theirs: Option<f64>) -> Self {
        Self { work: work.to_string(), ours, other: theirs.map(|seconds| (other, seconds)), note: String::new() }
    }

    pub fn ratio(&self) -> Option<f64> {
        self.other.map(|(_, seconds)| seconds / self.ours)
    }
}

impl fmt::Display for Row {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let time = |seconds: f64| match seconds {
            ..1e-3 => format!("{:.1} µs", seconds * 1e6),
            _ => format!("{:.1} ms", seconds * 1e3),
        };
        let other =
            self.other.map_or("too large for the peer".into(), |(name, seconds)| format!("{name}, {}", time(seconds)));
        let ratio = self.ratio().map_or(String::new(), |ratio| format!("{ratio:.2}"));
        write!(formatter, "| {} | {} | {other} | {ratio} | {} |", self.work, time(self.ours), self.note)
    }
}

impl Work {
    pub fn measure(self, subject: &Subject) -> Result<Vec<Row>> {
        match self {
            Self::Bake => bake(subject),
            Self::Links => links(subject).map(|row| vec![row]),
            Self::Door if subject.suits(TILE_GRID) => doors(subject),
            Self::Path if subject.suits(QUERY_GRID) => paths(subject).map(|row| vec![row]),
            Self::Step if subject.suits(QUERY_GRID) => {
                let has_room = |&count: &usize| count as f32 * ELBOW_ROOM <= subject.mesh.summary().area;
                CROWDS.into_iter().filter(has_room).map(|count| steps(subject, count)).collect()
            }
            _ => Ok(Vec::new()),
        }
    }
}

fn timed<R>(work: impl FnOnce() -> R) -> (f64, R) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64(), result)
}

/// The least of several measurements; fewer are taken of long work.
fn best_of(mut measure: impl FnMut() -> Result<f64>) -> Result<f64> {
    const RUNS: usize = 9;
    const BUDGET: f64 = 5.0;
    let mut times = Vec::new();
    while times.len() < RUNS && times.iter().sum::<f64>() < BUDGET {
        times.push(measure()?);
    }
    Ok(times.into_iter().fold(f64::INFINITY, f64::min))
}

fn bake(subject: &Subject) -> Result<Vec<Row>> {
    let program = std::env::current_exe()?.with_file_name("surefoot");
    let scene = subject.walking_scene()?;
    let process = |threads: &str| {
        best_of(|| {
            let (seconds, output) =
                timed(|| output_of(Command::new(&program).arg("bake").arg(&scene).args(["--threads", threads])));
            output.map(|_| seconds)
        })
    };
    let (one, two) = (process("1")?, process("2")?);
    let recast = subject.suits(BAKE_GRID).then(|| best_of(|| Ok(subject.peer.measure("bake", BAKE_GRID, &[])?[0])));
    Ok(vec![
        Row::new("bake", one, "Recast", recast.transpose()?),
        Row::new("bake, 2 threads", two, "1 thread", Some(one)),
    ])
}

fn links(subject: &Subject) -> Result<Row> {
    let bake = |body: Body| best_of(|| Ok(timed(|| NavMesh::bake(&subject.level, &body)).0));
    let note = format!("{} links", NavMesh::bake(&subject.level, &Body::default())?.summary().links);
    Ok(Row { note, ..Row::new("bake with links", bake(Body::default())?, "without", Some(bake(walker())?)) })
}

/// The mean time from the edit to the finished navmesh, for a door leaf that is put down at a random place.
fn doors(subject: &Subject) -> Result<Vec<Row>> {
    let leaf = Solid::cuboid(Vec3::new(1.2, 2.2, 0.1))?;
    let trips = subject.trips(DOORS)?;
    let recast = best_of(|| Ok(subject.peer.measure("tile", TILE_GRID, &[])?[0]))?;
    let row = |(work, body): (&str, Body)| {
        let mut level = subject.level.clone();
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

fn paths(subject: &Subject) -> Result<Row> {
    let trips = subject.trips(PATHS)?;
    let answers = subject.peer.measure("path", QUERY_GRID, &[])?;
    let (mut ours, mut theirs, mut excess, mut count) = (0.0, 0.0, 0.0, 0.0);
    for (&[from, to], &[peer_seconds, peer_length]) in trips.iter().zip(answers.as_chunks().0) {
        let (seconds, path) = timed(|| subject.mesh.path(from, to));
        let path = path?;
        if peer_length > 0.0 && path.status == PathStatus::Complete {
            (ours, theirs, count) = (ours + seconds, theirs + peer_seconds, count + 1.0);
            excess += peer_length / f64::from(path.length) - 1.0;
        }
    }
    let note = format!("Detour completes {count} of {PATHS}; its lengths are {:+.1}%", 100.0 * excess / count);
    Ok(Row { note, ..Row::new("path", ours / count, "Detour", Some(theirs / count)) })
}

fn steps(subject: &Subject, count: usize) -> Result<Row> {
    let mut world = World::new(subject.level.clone());
    let body = world.add_body(walker())?;
    let mut agents = Vec::new();
    for [from, to] in subject.trips(count)? {
        let agent = world.spawn(body, from)?;
        world.go_to(agent, to)?;
        agents.push(agent);
    }
    // The peer is handed its paths too.
    world.set_budget(Budget::UNLIMITED);
    world.step(1.0 / 60.0)?;
    world.set_budget(Budget::default());
    let mut run = |steps: usize| (0..steps).try_for_each(|_| world.step(1.0 / 60.0));
    run(WARM_UP_STEPS)?;
    let (seconds, stepped) = timed(|| run(TIMED_STEPS));
    stepped?;
    let walking = agents.iter().filter(|&&agent| world.status(agent) == Ok(Status::Moving)).count();
    let theirs = subject.peer.measure("step", QUERY_GRID, &[WARM_UP_STEPS, TIMED_STEPS])?[0];
    let row =
        Row::new(format!("step, each of {count}"), seconds / (TIMED_STEPS * count) as f64, "DetourCrowd", Some(theirs));
    Ok(Row { note: format!("{walking} still walk at the end"), ..row })
}
