//! Measures Surefoot beside Recast and Detour, in one run. `docs/performance.md` gives the method.

mod crowds;
mod edits;
mod flow;
mod levels;
mod mover;
mod open_world;
mod peer;
mod row;
mod storage;
mod test_level;
mod work;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use open_world::OpenWorld;
use peer::Peer;
use test_level::TestLevel;
use work::Work;

/// Measures Surefoot beside Recast and Detour.
#[derive(Parser)]
struct Arguments {
    /// Meshes, scenes, or the generated town (200 m), district (500 m), metropolis (1600 m), hills, tower and boulders.
    /// Dense art is rock, statue, tree, scan, cobbles and duplicates; rock10 and so on have ten times the triangles
    #[arg(default_values = ["town", "hills", "tower"])]
    levels: Vec<PathBuf>,
    /// What to measure [default: all but open-world]
    #[arg(long, value_delimiter = ',')]
    only: Vec<Work>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let folder = tempfile::tempdir()?;
    let peer = Peer::build(folder.path())?;
    let works = if arguments.only.is_empty() { Work::value_variants() } else { &arguments.only };

    let open_world =
        arguments.only.contains(&Work::OpenWorld).then(|| OpenWorld::measure(folder.path())).transpose()?;

    let mut ratios: BTreeMap<String, Vec<f64>> = BTreeMap::new();
    println!("| Level | Work | Surefoot | Compared with | Times as fast | Note |\n|---|---|---|---|---|---|");
    for level in &arguments.levels {
        let file = levels::find(level, folder.path())?;
        let test_level = TestLevel::load(&file, &peer)?;
        for work in works {
            let rows = match &open_world {
                Some(open_world) if *work == Work::OpenWorld => open_world.rows(&test_level)?,
                _ => work.measure(&test_level)?,
            };
            for row in rows {
                println!("| {} {row}", file.file_name().unwrap_or_default().display());
                ratios.entry(row.work.clone()).or_default().extend(row.ratio());
            }
        }
    }
    println!();
    for (work, ratios) in ratios.iter().filter(|(_, ratios)| ratios.len() > 1) {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("{work}: {mean:.2} times as fast, as a geometric mean over {} levels", ratios.len());
    }
    if works.contains(&Work::Flow) {
        flow::print(&peer)?;
    }
    Ok(())
}
