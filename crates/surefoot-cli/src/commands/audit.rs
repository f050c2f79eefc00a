use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Serialize;
use surefoot::{Access, Drawing, Ink, NavMesh, Vec3};
use surefoot_scene::{Audit, Failure, Scene, Trial};

use super::{BodyChoice, coordinates};
use crate::picture::{self, Content, Layer, Picture};
use crate::{output, progress};

/// Findings of each kind in the text report. JSON has all.
const MAX_LISTED: usize = 10;
/// In m². A smaller region is a ledge or the top of a prop, and being out of reach is no finding.
const MIN_REPORTED_AREA: f32 = 1.0;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    level: super::LevelFile,
    #[command(flatten)]
    body: BodyChoice,
    /// Where characters start [default: the scene's first agent, or else the ground from which most can be reached]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = coordinates::<3>)]
    from: Option<[f32; 3]>,
    /// How many trips between random places
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    trips: u32,
    /// Seeds the choice of trips [default: the scene's]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Where to write a scene for each failure [default: a new temporary folder]
    #[arg(long, value_name = "FOLDER")]
    scenes: Option<PathBuf>,
    /// Exit with status 1 on these findings
    #[arg(long, value_name = "FINDINGS", value_delimiter = ',', num_args = 0..=1, require_equals = true, default_missing_value = "trips")]
    fail_on: Vec<Finding>,
    /// Draw the findings into this PNG file
    #[arg(long, value_name = "FILE", value_parser = |name: &str| picture::file_name(name, &["png"]))]
    picture: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Finding {
    /// A trip or a link that was not completed
    Trips,
    /// Ground that can be entered but not left
    Traps,
    /// Ground that cannot be reached from the start
    Unreachable,
}

#[derive(Serialize)]
pub struct Report {
    start: [f32; 3],
    trips: Tally,
    links: Tally,
    /// In m², like the areas below.
    reachable_area: f32,
    traps: Vec<Ground>,
    unreachable: Vec<Ground>,
    /// Whether nothing was found that `--fail-on` names.
    pub passed: bool,
}

#[derive(Serialize)]
struct Tally {
    count: usize,
    arrived: usize,
    failures: Vec<Failed>,
}

#[derive(Serialize)]
struct Failed {
    from: [f32; 3],
    to: [f32; 3],
    cause: String,
    position: [f32; 3],
    time: f32,
    scene: PathBuf,
}

#[derive(Serialize)]
struct Ground {
    position: [f32; 3],
    area: f32,
    /// Given for the largest few.
    reason: Option<String>,
}

impl Arguments {
    pub fn execute(&self) -> Result<Report> {
        let scene = self.level.load()?;
        let mesh = self.body.navmesh(&scene, &self.level)?;
        let start = self
            .from
            .map(Vec3::from)
            .or_else(|| scene.start())
            .map_or_else(|| Ok(best_start(&mesh)), |at| mesh.ground_at(at))?;
        let start =
            start.with_context(|| format!("{}: the start is on no walkable ground; give --from", self.level))?;
        let audit = Audit::new(&scene, &mesh);
        let trips = audit.trips(start, self.trips as usize, self.seed.unwrap_or(scene.seed))?;
        let (links, mut folder) = (audit.links(), self.scenes.clone());
        let mut tally = |kind: &str, trials: &[Trial]| -> Result<Tally> {
            let failures = progress::show(kind, || audit.fraction(), || audit.run(trials))?;
            let failures = (1..)
                .zip(&failures)
                .map(|(number, failure)| self.record(&scene, failure, &format!("{kind}-{number}.toml"), &mut folder));
            let failures = failures.collect::<Result<Vec<_>>>()?;
            Ok(Tally { count: trials.len(), arrived: trials.len() - failures.len(), failures })
        };
        let (trips, links) = (tally("trip", &trips)?, tally("link", &links)?);
        let mut regions = mesh.regions(start)?;
        regions.sort_by(|a, b| b.area.total_cmp(&a.area));
        let ground = |access: Access, least: f32| {
            let found = regions.iter().filter(|region| region.access == access && region.area >= least).enumerate();
            found
                .map(|(rank, region)| {
                    let [from, to] =
                        if access == Access::Trap { [region.position, start] } else { [start, region.position] };
                    let miss = (rank < MAX_LISTED).then(|| mesh.explain(from, to)).transpose()?.flatten();
                    Ok(Ground {
                        position: region.position.into(),
                        area: region.area,
                        reason: miss.as_ref().map(output::miss),
                    })
                })
                .collect::<Result<Vec<_>>>()
        };
        let (traps, unreachable) = (ground(Access::Trap, 0.0)?, ground(Access::Unreachable, MIN_REPORTED_AREA)?);
        let passed = self.fail_on.iter().all(|finding| match finding {
            Finding::Trips => trips.failures.is_empty() && links.failures.is_empty(),
            Finding::Traps => traps.is_empty(),
            Finding::Unreachable => unreachable.is_empty(),
        });
        let reachable_area =
            regions.iter().filter(|region| region.access != Access::Unreachable).map(|region| region.area).sum();
        let report = Report { start: start.into(), trips, links, reachable_area, traps, unreachable, passed };
        self.picture.iter().try_for_each(|file| self.draw(&scene, &mesh, &report)?.save(file))?;
        Ok(report)
    }

    fn record(&self, scene: &Scene, failure: &Failure, name: &str, folder: &mut Option<PathBuf>) -> Result<Failed> {
        let folder = match folder {
            Some(folder) => folder,
            None => folder.insert(tempfile::Builder::new().prefix("surefoot-audit-").tempdir()?.keep()),
        };
        let (file, text) = (folder.join(name), failure.scene(scene, &self.body.body)?);
        std::fs::create_dir_all(folder)
            .and_then(|()| std::fs::write(&file, text))
            .with_context(|| file.display().to_string())?;
        Ok(Failed {
            from: failure.trial.from.into(),
            to: failure.trial.to.into(),
            cause: failure.mishap.to_string(),
            position: failure.position.into(),
            time: failure.time,
            scene: file,
        })
    }

    fn draw(&self, scene: &Scene, mesh: &NavMesh, report: &Report) -> Result<Picture> {
        let (mut ground, mut marks) = (Drawing::default(), Drawing::default());
        ground.add_ground_from(mesh, report.start.into())?;
        let mut content = Content::new(&scene.level, &self.level.level, &format!("{} trips arrive", report.trips));
        content.focus_on_ground(&ground);
        content.explain(&ground, mesh);
        marks.add_marker(report.start.into(), 0.6, Ink::Character(2));
        content.legend.push((Ink::Character(2), "start".into()));
        for failure in report.trips.failures.iter().chain(&report.links.failures) {
            marks.add_marker(failure.position.into(), 0.6, Ink::Fault);
        }
        content
            .legend
            .extend(marks.lines.iter().any(|line| line.1 == Ink::Fault).then(|| (Ink::Fault, "failure".into())));
        let mut picture = Picture::new(&content, picture::WIDTH, 4)?;
        picture.draw(&ground, Layer::Backdrop(1.0));
        picture.draw(&marks, Layer::Foreground);
        Ok(picture)
    }
}

/// Of the largest stretches of ground, the one from which most can be reached. Ground with a way back counts twice, so
/// that a roof from which one can only drop into the level does not win.
fn best_start(mesh: &NavMesh) -> Option<Vec3> {
    /// Each takes a pass over the navmesh.
    const CANDIDATES: usize = 32;
    let mut regions = mesh.regions(Vec3::ZERO).ok()?;
    regions.sort_by(|a, b| b.area.total_cmp(&a.area));
    let weight = |access| match access {
        Access::Open => 2.0,
        Access::Trap => 1.0,
        Access::Unreachable => 0.0,
    };
    let score =
        |start| Some(mesh.regions(start).ok()?.iter().map(|region| weight(region.access) * region.area).sum::<f32>());
    let scored = regions.iter().take(CANDIDATES).filter_map(|region| Some((region.position, score(region.position)?)));
    scored.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|best| best.0)
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} of {}", self.arrived, self.count)?;
        // Rounded down, so that a failure never reads as 100%.
        (10_000 * self.arrived)
            .checked_div(self.count)
            .map_or(Ok(()), |share| write!(formatter, " ({:.2}%)", share as f32 / 100.0))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{:.0} m² can be reached from {}", self.reachable_area, output::point(self.start))?;
        writeln!(formatter, "trips that arrive: {}\nlinks that are crossed: {}", self.trips, self.links)?;
        let failures: Vec<&Failed> = self.trips.failures.iter().chain(&self.links.failures).collect();
        if !failures.is_empty() {
            writeln!(formatter, "\n{}", counted(failures.len(), "failure"))?;
            let row = |failed: &&Failed| {
                [failed.cause.clone(), output::point(failed.position), failed.scene.display().to_string()]
            };
            output::table(
                formatter,
                ["what", "where", "scene that shows it"],
                failures.iter().take(MAX_LISTED).map(row),
            )?;
        }
        for (title, all) in [("with no way back", &self.traps), ("out of reach", &self.unreachable)] {
            if !all.is_empty() {
                let area: f32 = all.iter().map(|ground| ground.area).sum();
                writeln!(formatter, "\n{area:.0} m² {title}, in {}", counted(all.len(), "region"))?;
                let row = |ground: &Ground| {
                    [
                        format!("{:.1} m²", ground.area),
                        output::point(ground.position),
                        ground.reason.clone().unwrap_or_default(),
                    ]
                };
                output::table(formatter, ["ground", "where", "why"], all.iter().take(MAX_LISTED).map(row))?;
            }
        }
        Ok(())
    }
}
