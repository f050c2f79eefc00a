//! The trace: a CSV row for each agent at each tick, or for each platform and door.

use std::fs::File;
use std::path::{Path, PathBuf};

use surefoot::{Activity, Vec3};

use crate::Run;
use crate::error::{Error, Result};

/// A trace file that is being written.
#[derive(Debug)]
pub struct Trace {
    writer: csv::Writer<File>,
    file: PathBuf,
    is_of_parts: bool,
}

impl Trace {
    /// Makes the file for agents, with its header.
    pub fn create(file: &Path) -> Result<Self> {
        Self::with_header(file, &["time", "agent", "x", "y", "z", "yaw", "motion", "status", "behavior"], false)
    }

    /// Likewise for platforms and doors.
    pub fn create_for_parts(file: &Path) -> Result<Self> {
        Self::with_header(file, &["time", "part", "x", "y", "z", "yaw"], true)
    }

    fn with_header(file: &Path, header: &[&str], is_of_parts: bool) -> Result<Self> {
        let writer = csv::Writer::from_path(file).map_err(|cause| Error::new(file, cause))?;
        let mut trace = Self { writer, file: file.to_owned(), is_of_parts };
        trace.write(header).map(|()| trace)
    }

    /// Adds a row for each agent or part, as it stands now.
    pub fn record(&mut self, run: &Run) -> Result<()> {
        let (time, world) = (format!("{:.5}", run.time()), run.world());
        let spelt = |position: Vec3, yaw: f32| position.extend(yaw).to_array().map(|number| format!("{number:.5}"));
        if self.is_of_parts {
            return run.parts().try_for_each(|(name, part)| {
                let (position, yaw) =
                    world.level().machine_placement(part).map_err(|cause| Error::new(&self.file, cause))?;
                let [x, y, z, yaw] = spelt(position, yaw);
                self.write(&[&time, name, &x, &y, &z, &yaw])
            });
        }
        for (name, agent) in run.agents() {
            let state = world.pose(agent).and_then(|pose| Ok((pose, world.status(agent)?, world.activity(agent)?)));
            let (pose, status, activity) = state.map_err(|cause| Error::new(&self.file, cause))?;
            let [x, y, z, yaw] = spelt(pose.position, pose.yaw);
            let behavior = activity.map_or("", Activity::name);
            self.write(&[&time, name, &x, &y, &z, &yaw, pose.motion.name(), status.name(), behavior])?;
        }
        Ok(())
    }

    fn write(&mut self, row: &[&str]) -> Result<()> {
        self.writer.write_record(row).map_err(|cause| Error::new(&self.file, cause))
    }

    /// Writes out the rows so far. Dropping it does too, but hides a failure.
    pub fn flush(&mut self) -> Result<()> {
        self.writer.flush().map_err(|cause| Error::new(&self.file, cause))
    }
}
