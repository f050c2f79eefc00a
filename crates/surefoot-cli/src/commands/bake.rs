use std::fmt;
use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use serde::Serialize;
use surefoot::{Action, Drawing, NavMesh};
use surefoot_scene::Scene;

use super::bake_chunks::{self, Shard};
use crate::picture::{self, Content, Layer, Picture};
use crate::{navmesh_file, output};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    level: super::LevelFile,
    /// Only this one of the scene's bodies
    #[arg(long, value_name = "NAME")]
    body: Option<String>,
    /// Write the navmeshes to this file, for `--navmesh` and `NavMesh::from_bytes`; or the chunks to this folder
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Bake an open world in chunks of this width, rounded to a power of two. Only those that have changed are baked
    #[arg(long, value_name = "METRES", value_parser = bake_chunks::parse_size, requires = "output")]
    #[arg(conflicts_with_all = ["navmesh", "picture", "export"])]
    chunk_size: Option<f32>,
    /// Bake only share K of N of the chunks. A run that finds all of them in the folder writes the index
    #[arg(long, value_name = "K/N", requires = "chunk_size")]
    shard: Option<Shard>,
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
struct Report {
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
    pub fn execute(&self, out: &mut impl Write, is_json: bool) -> Result<()> {
        let scene = self.level.load()?;
        let mut names: Vec<&str> = scene.bodies().map(|(name, _)| name).collect();
        names.sort_by_key(|&name| name != "default");
        let names = self.body.as_deref().map_or(names, |name| vec![name]);
        let Some((size, folder)) = self.chunk_size.zip(self.output.as_ref()) else {
            return Ok(output::print(out, &self.bake_whole(&scene, names)?, is_json)?);
        };
        let bodies = names.iter().map(|name| super::body_named(&scene, &self.level, name).cloned());
        let (bodies, shard) = (bodies.collect::<Result<Vec<_>>>()?, self.shard.unwrap_or(Shard::ALL));
        Ok(output::print(out, &bake_chunks::execute(scene.level.clone(), &bodies, size, shard, folder)?, is_json)?)
    }

    fn bake_whole(&self, scene: &Scene, names: Vec<&str>) -> Result<Report> {
        self.output.iter().try_for_each(|file| navmesh_file::check_target(file))?;
        let (mut bodies, mut stored) = (Vec::new(), Vec::new());
        for name in names {
            let start = Instant::now();
            let mesh = self.source.navmesh(scene, &self.level, name)?;
            let seconds = start.elapsed().as_secs_f32();
            stored.extend(self.output.iter().map(|_| mesh.to_bytes()));
            if bodies.is_empty() && (self.picture.is_some() || self.export.is_some()) {
                self.draw(scene, name, &mesh)?;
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
