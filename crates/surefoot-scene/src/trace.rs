//! The trace: a CSV row for each agent at each tick.

use std::fs::File;
use std::path::{Path, PathBuf};

use surefoot::Activity;

use crate::Run;
use crate::error::{Error, Result};

/// A trace file that is being written.
#[derive(Debug)]
pub struct Trace {
    writer: csv::Writer<File>,
    file: PathBuf,
}

impl Trace {
    /// Makes the file, with its header.
    pub fn create(file: &Path) -> Result<Self> {
        let writer = csv::Writer::from_path(file).map_err(|cause| Error::new(file, cause))?;
        let mut trace = Self { writer, file: file.to_owned() };
        trace.write(["time", "agent", "x", "y", "z", "yaw", "motion", "status", "behavior"])?;
        Ok(trace)
    }

    /// Adds a row for each agent, as it stands now.
    pub fn record(&mut self, run: &Run) -> Result<()> {
        let (time, world) = (format!("{:.5}", run.time()), run.world());
        for (name, agent) in run.agents() {
            let state = world.pose(agent).and_then(|pose| Ok((pose, world.status(agent)?, world.activity(agent)?)));
            let (pose, status, activity) = state.map_err(|cause| Error::new(&self.file, cause))?;
            let [x, y, z, yaw] = pose.position.extend(pose.yaw).to_array().map(|number| format!("{number:.5}"));
            let behavior = activity.map_or("", Activity::name);
            self.write([&time, name, &x, &y, &z, &yaw, pose.motion.name(), status.name(), behavior])?;
        }
        Ok(())
    }

    fn write(&mut self, row: [&str; 9]) -> Result<()> {
        self.writer.write_record(row).map_err(|cause| Error::new(&self.file, cause))
    }

    /// Writes out the rows so far. Dropping it does too, but hides a failure.
    pub fn flush(&mut self) -> Result<()> {
        self.writer.flush().map_err(|cause| Error::new(&self.file, cause))
    }
}
