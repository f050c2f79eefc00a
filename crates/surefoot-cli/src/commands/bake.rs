use std::fmt;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use serde::Serialize;
use surefoot::{Action, Drawing, NavMesh};
use surefoot_scene::Scene;

use crate::picture::{self, Content, Layer, Picture};
use crate::{navmesh_file, output};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    level: super::LevelFile,
    /// Only this one of the scene's bodies
    #[arg(long, value_name = "NAME")]
    body: Option<String>,
    /// Write the navmeshes to this file, for `--navmesh` and `NavMesh::from_bytes`
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    source: super::NavMeshSource,
    /// Draw the navmesh and the links of the first body into this PNG file
    #[arg(long, value_name = "FILE", value_parser = |name: &str| picture::file_name(name, &["png"]))]
    picture: Option<PathBuf>,
    /// Write them to this GLB file, for a 3D editor; or the jumps and drops to this RBXM or RBXMX model, for Roblox
    #[arg(long, value_name = "FILE", value_parser = |name: &str| picture::file_name(name, &["glb", "rbxm", "rbxmx"]))]
    export: Option<PathBuf>,
}

#[derive(Serialize)]
pub struct Report {
    triangles: usize,
    degenerate_triangles: usize,
    bounds: [[f32; 3]; 2],
    bodies: Vec<Baked>,
}

#[derive(Serialize)]
struct Baked {
    name: String,
    area: f32,
    regions: usize,
    jumps: usize,
    drops: usize,
    climbs: usize,
    /// Vaults too.
    mantles: usize,
    /// Straight and custom ones.
    links: usize,
    /// Rides, and ways by pads and teleporters.
    by_machine: usize,
    polygons: usize,
    tiles: usize,
    bytes: usize,
    seconds: f32,
}

impl Arguments {
    pub fn execute(&self) -> Result<Report> {
        let scene = self.level.load()?;
        self.output.iter().try_for_each(|file| navmesh_file::check_target(file))?;
        let (mut bodies, mut stored) = (Vec::new(), Vec::new());
        let mut names: Vec<&str> = scene.bodies().map(|(name, _)| name).collect();
        names.sort_by_key(|&name| name != "default");
        for name in self.body.as_deref().map_or(names, |name| vec![name]) {
            let start = Instant::now();
            let mesh = self.source.navmesh(&scene, &self.level, name)?;
            let seconds = start.elapsed().as_secs_f32();
            stored.extend(self.output.iter().map(|_| mesh.to_bytes()));
            if bodies.is_empty() && (self.picture.is_some() || self.export.is_some()) {
                self.draw(&scene, name, &mesh)?;
            }
            let surefoot::Summary { area, regions, polygons, tiles, bytes, .. } = mesh.summary();
            let count = |action: Action| mesh.connections().filter(|link| link.action() == action).count();
            let [jumps, drops, climbs, links] = [Action::Jump, Action::Drop, Action::Climb, Action::Link].map(count);
            bodies.push(Baked {
                name: name.to_owned(),
                area,
                regions,
                jumps,
                drops,
                climbs,
                mantles: count(Action::Mantle) + count(Action::Vault),
                links,
                by_machine: [Action::Ride, Action::Launch, Action::Teleport].map(count).iter().sum(),
                polygons,
                tiles,
                bytes,
                seconds,
            });
        }
        self.output.iter().try_for_each(|file| navmesh_file::save(file, &stored.concat()))?;
        Ok(Report {
            triangles: scene.level.triangle_count(),
            degenerate_triangles: scene.level.degenerate_count(),
            bounds: scene.level.bounds().map_or([[0.0; 3]; 2], |bounds| [bounds.min.into(), bounds.max.into()]),
            bodies,
        })
    }

    fn draw(&self, scene: &Scene, name: &str, mesh: &NavMesh) -> Result<()> {
        let mut content = Content::new(&scene.level, &self.level.level, &format!("body \"{name}\""));
        let mut drawing = Drawing::default();
        drawing.add_ground(mesh);
        drawing.add_links(mesh);
        content.focus_on_ground(&drawing);
        content.explain(&drawing, mesh);
        match &self.export {
            Some(file) if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("glb")) => {
                crate::glb::save(&drawing, &content.legend, file)?;
            }
            Some(file) => surefoot_scene::save_roblox_links(mesh, file).map(drop)?,
            None => {}
        }
        self.picture.iter().try_for_each(|file| {
            let mut picture = Picture::new(&content, picture::WIDTH, 4)?;
            picture.draw(&drawing, Layer::Backdrop(1.0));
            picture.save(file)
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [low, high] = self.bounds.map(output::point);
        writeln!(formatter, "{} triangles from {low} to {high}", self.triangles)?;
        if self.degenerate_triangles > 0 {
            writeln!(formatter, "{} of them have no area, and were skipped", self.degenerate_triangles)?;
        }
        writeln!(formatter)?;
        let row = |baked: &Baked| {
            [
                baked.name.clone(),
                format!("{:.0} m²", baked.area),
                baked.regions.to_string(),
                baked.jumps.to_string(),
                baked.drops.to_string(),
                baked.climbs.to_string(),
                baked.mantles.to_string(),
                baked.links.to_string(),
                baked.by_machine.to_string(),
                baked.polygons.to_string(),
                baked.tiles.to_string(),
                format!("{} kB", baked.bytes.div_ceil(1000)),
                format!("{:.1} ms", baked.seconds * 1000.0),
            ]
        };
        output::table(
            formatter,
            [
                "body",
                "ground",
                "regions",
                "jumps",
                "drops",
                "climbs",
                "mantles",
                "links",
                "by machine",
                "polygons",
                "tiles",
                "memory",
                "baked in",
            ],
            self.bodies.iter().map(row),
        )
    }
}
