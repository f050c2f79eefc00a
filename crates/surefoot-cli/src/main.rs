//! The `surefoot` command.

mod chunk_folder;
mod commands;
mod glb;
mod illustration;
mod navmesh_file;
mod output;
mod picture;
mod progress;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// Bakes navmeshes, finds paths, and moves characters along them.
#[derive(Parser)]
#[command(name = "surefoot", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print JSON instead of a report
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Simulate a scene, and report how each agent fared
    Run(commands::run::Arguments),
    /// Bake a level for each of its bodies, and report on it
    Bake(commands::bake::Arguments),
    /// Find one path, or one for each line of a file
    Path(commands::path::Arguments),
    /// Send a body on many trips, and report what fails or cannot be reached
    Audit(commands::audit::Arguments),
    /// Open a level in a window
    Play(commands::play::Arguments),
}

fn main() -> ExitCode {
    match execute(Arguments::parse()) {
        Ok(code) => code,
        // The reader has seen enough, as with `| head`.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn execute(arguments: Arguments) -> Result<ExitCode> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(arguments.threads.map_or(0, usize::from))
        .use_current_thread()
        .build_global()?;
    let out = &mut BufWriter::new(io::stdout().lock());
    let mut code = ExitCode::SUCCESS;
    match arguments.command {
        Command::Run(run) => output::print(out, &run.execute()?, arguments.json)?,
        Command::Bake(bake) => bake.execute(out, arguments.json)?,
        Command::Path(path) => path.execute(out, arguments.json)?,
        Command::Audit(audit) => {
            let report = audit.execute()?;
            output::print(out, &report, arguments.json)?;
            code = if report.passed { code } else { ExitCode::FAILURE };
        }
        Command::Play(play) => code = play.execute(rayon::current_num_threads())?,
    }
    Ok(out.flush().map(|()| code)?)
}
