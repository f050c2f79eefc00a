use std::ffi::OsString;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};

/// The window is a program of its own, so that this one builds and runs without a screen.
const PROGRAM: &str = "surefoot-play";

#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Arguments {
    /// A level and options, for the window
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    rest: Vec<OsString>,
}

impl Arguments {
    pub fn execute(&self, threads: usize) -> Result<ExitCode> {
        let beside = std::env::current_exe()?.with_file_name(format!("{PROGRAM}{}", std::env::consts::EXE_SUFFIX));
        let mut command = if beside.exists() { Command::new(beside) } else { Command::new(PROGRAM) };
        let status = command.args(&self.rest).env("RAYON_NUM_THREADS", threads.to_string()).status();
        let status = status
            .with_context(|| format!("cannot start the window; build it with `cargo build --release -p {PROGRAM}`"))?;
        Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
