//! The trace: a CSV row for each agent at each tick.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use surefoot::Activity;
use surefoot_scene::Run;

pub struct Trace {
    writer: csv::Writer<File>,
    file: PathBuf,
}

impl Trace {
    pub fn create(file: &Path) -> Result<Self> {
        let writer = csv::Writer::from_path(file).with_context(|| file.display().to_string())?;
        let mut trace = Self { writer, file: file.to_owned() };
        trace.write(["time", "agent", "x", "y", "z", "yaw", "motion", "status", "behavior"])?;
        Ok(trace)
    }

    pub fn record(&mut self, run: &Run) -> Result<()> {
        let time = format!("{:.5}", run.time());
        for (name, agent) in run.agents() {
            let (pose, status) = (run.world().pose(agent)?, run.world().status(agent)?);
            let [x, y, z, yaw] = pose.position.extend(pose.yaw).to_array().map(|number| format!("{number:.5}"));
            let behavior = run.world().activity(agent)?.map_or("", Activity::name);
            self.write([&time, name, &x, &y, &z, &yaw, pose.motion.name(), status.name(), behavior])?;
        }
        Ok(())
    }

    fn write(&mut self, row: [&str; 9]) -> Result<()> {
        self.writer.write_record(row).with_context(|| self.file.display().to_string())
    }

    pub fn finish(mut self) -> Result<()> {
        self.writer.flush().with_context(|| self.file.display().to_string())
    }
}
