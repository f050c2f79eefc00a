//! Turns the time between frames into whole ticks.

use std::time::{Duration, Instant};

use anyhow::Result;

const MIN_SPEED: f32 = 0.125;
const MAX_SPEED: f32 = 8.0;
/// When stepping takes longer than this in a frame, the game slows down and the window keeps answering.
const LONGEST_WORK: Duration = Duration::from_millis(50);
/// In seconds. A longer frame was a bake or a stall, and is not made up for.
const LONGEST_FRAME: f32 = 0.25;
/// The weight of the latest step in the mean.
const SMOOTHING: f32 = 0.05;

pub struct Clock {
    pub is_paused: bool,
    pub speed: f32,
    /// The mean of what a step has lately taken, in seconds.
    pub step_time: f32,
    /// Seconds of the game that are still to be stepped.
    owed: f32,
    owes_single_step: bool,
}

impl Default for Clock {
    fn default() -> Self {
        Self { is_paused: false, speed: 1.0, step_time: 0.0, owed: 0.0, owes_single_step: false }
    }
}

impl Clock {
    pub fn scale_speed(&mut self, factor: f32) {
        self.speed = (self.speed * factor).clamp(MIN_SPEED, MAX_SPEED);
    }

    pub fn step_once(&mut self) {
        (self.is_paused, self.owes_single_step) = (true, true);
    }

    pub fn advance(&mut self, frame: f32, tick: f32, mut step: impl FnMut() -> Result<()>) -> Result<()> {
        self.owed = match self.is_paused {
            true => tick * f32::from(std::mem::take(&mut self.owes_single_step)),
            false => self.owed + frame.min(LONGEST_FRAME) * self.speed,
        };
        let start = Instant::now();
        while self.owed >= tick {
            let before = Instant::now();
            step()?;
            self.step_time += SMOOTHING * (before.elapsed().as_secs_f32() - self.step_time);
            self.owed = if start.elapsed() < LONGEST_WORK { self.owed - tick } else { 0.0 };
        }
        Ok(())
    }
}
