use std::fmt;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use anyhow::Result;
use serde::Serialize;
use surefoot::{Status, Vec3};
use surefoot_scene::{Run, Trace};

use crate::illustration::Tracks;
use crate::{output, progress};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: super::LevelFile,
    #[command(flatten)]
    source: super::NavMeshSource,
    /// Draw the tracks into this PNG file, or animate the run in this GIF file
    #[arg(long, value_name = "FILE", value_parser = |name: &str| crate::picture::file_name(name, &["png", "gif"]))]
    picture: Option<PathBuf>,
    /// Write each agent's pose at each tick to this CSV file
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Write the centre and the yaw of each platform and door at each tick to this CSV file
    #[arg(long, value_name = "FILE")]
    trace_parts: Option<PathBuf>,
}

#[derive(Serialize)]
pub struct Report {
    duration: f64,
    tick_rate: f64,
    agents: Vec<Outcome>,
}

/// How one agent has fared so far.
#[derive(Serialize)]
struct Outcome {
    name: String,
    status: &'static str,
    /// When its status last changed.
    since: f64,
    position: [f32; 3],
    travelled: f64,
    times_stuck: u32,
}

impl Arguments {
    pub fn execute(&self) -> Result<Report> {
        let scene = self.scene.load()?;
        let mut run = Run::with_navmeshes(&scene, |name| self.source.navmesh(&scene, &self.scene, name))?;
        let traces =
            [self.trace.as_deref().map(Trace::create), self.trace_parts.as_deref().map(Trace::create_for_parts)];
        let mut traces = traces.into_iter().flatten().collect::<Result<Vec<Trace>, _>>()?;
        let mut agents = Vec::new();
        for (name, agent) in run.agents() {
            let (status, position) = (run.world().status(agent)?.name(), run.world().pose(agent)?.position.into());
            agents.push(Outcome {
                name: name.to_owned(),
                status,
                since: 0.0,
                position,
                travelled: 0.0,
                times_stuck: 0,
            });
        }
        if agents.is_empty() {
            eprintln!("warning: {} has no agents", self.scene);
        }
        let mut tracks = self.picture.as_ref().map(|_| Tracks::default());
        let fraction = AtomicU32::new(0);
        let play = || -> Result<()> {
            loop {
                traces.iter_mut().try_for_each(|trace| trace.record(&run))?;
                tracks.iter_mut().try_for_each(|tracks| tracks.record(&run))?;
                if !run.step()? {
                    return Ok(());
                }
                for ((_, agent), outcome) in run.agents().zip(&mut agents) {
                    outcome.update(run.time(), run.world().status(agent)?, run.world().pose(agent)?.position);
                }
                fraction.store(((run.time() / scene.duration) as f32).to_bits(), Relaxed);
            }
        };
        progress::show("running", || f32::from_bits(fraction.load(Relaxed)), play)?;
        traces.iter_mut().try_for_each(Trace::flush)?;
        match self.picture.as_ref().zip(tracks) {
            Some((file, tracks)) if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gif")) => {
                tracks.save_animation(&scene, &self.scene.level, file)?;
            }
            Some((file, tracks)) => tracks.save_picture(&run, &self.scene.level, file)?,
            None => {}
        }
        Ok(Report { duration: run.time(), tick_rate: scene.tick_rate, agents })
    }
}

impl Outcome {
    fn update(&mut self, time: f64, status: Status, position: Vec3) {
        self.travelled += f64::from(position.distance(self.position.into()));
        self.position = position.into();
        if status.name() != self.status {
            (self.status, self.since) = (status.name(), time);
            self.times_stuck += u32::from(status == Status::Stuck);
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{:.2} s at {} ticks a second\n", self.duration, self.tick_rate)?;
        let row = |outcome: &Outcome| {
            [
                outcome.name.clone(),
                outcome.status.to_owned(),
                format!("{:.2} s", outcome.since),
                output::point(outcome.position),
                format!("{:.1} m", outcome.travelled),
                outcome.times_stuck.to_string(),
            ]
        };
        output::table(
            formatter,
            ["agent", "status", "since", "at", "travelled", "times stuck"],
            self.agents.iter().map(row),
        )
    }
}
