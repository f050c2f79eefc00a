use std::fmt;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use serde::Serialize;
use surefoot::Action;

use crate::output;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scene, or an OBJ, glTF or GLB mesh
    level: PathBuf,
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
    /// Straight and custom ones.
    links: usize,
    polygons: usize,
    tiles: usize,
    bytes: usize,
    seconds: f32,
}

impl Arguments {
    pub fn execute(&self) -> Result<Report> {
        let scene = super::load(&self.level)?;
        let mut bodies = Vec::new();
        for (name, body) in scene.bodies() {
            let start = Instant::now();
            let mesh = super::bake(&scene, name, body)?;
            let seconds = start.elapsed().as_secs_f32();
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
                links,
                polygons,
                tiles,
                bytes,
                seconds,
            });
        }
        Ok(Report {
            triangles: scene.level.triangle_count(),
            degenerate_triangles: scene.level.degenerate_count(),
            bounds: scene.level.bounds().map_or([[0.0; 3]; 2], |bounds| [bounds.min.into(), bounds.max.into()]),
            bodies,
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
                baked.links.to_string(),
                baked.polygons.to_string(),
                baked.tiles.to_string(),
                format!("{} kB", baked.bytes.div_ceil(1000)),
                format!("{:.1} ms", baked.seconds * 1000.0),
            ]
        };
        output::table(
            formatter,
            [
                "body", "ground", "regions", "jumps", "drops", "climbs", "links", "polygons", "tiles", "memory",
                "baked in",
            ],
            self.bodies.iter().map(row),
        )
    }
}
