//! One measurement, and how it is timed.

use std::fmt;
use std::time::Instant;

use anyhow::Result;

/// Times are in seconds.
#[derive(Clone)]
pub struct Row {
    pub work: String,
    pub ours: f64,
    pub other: Option<(&'static str, f64)>,
    pub note: String,
}

impl Row {
    pub fn new(work: impl ToString, ours: f64, other: &'static str, theirs: Option<f64>) -> Self {
        Self { work: work.to_string(), ours, other: theirs.map(|seconds| (other, seconds)), note: String::new() }
    }

    pub fn ratio(&self) -> Option<f64> {
        self.other.map(|(_, seconds)| seconds / self.ours)
    }
}

impl fmt::Display for Row {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let time = |seconds: f64| match seconds {
            ..1e-3 => format!("{:.1} µs", seconds * 1e6),
            _ => format!("{:.1} ms", seconds * 1e3),
        };
        let other = self.other.map_or(String::new(), |(name, seconds)| format!("{name}, {}", time(seconds)));
        let ratio = self.ratio().map_or(String::new(), |ratio| format!("{ratio:.2}"));
        write!(formatter, "| {} | {} | {other} | {ratio} | {} |", self.work, time(self.ours), self.note)
    }
}

pub fn timed<R>(work: impl FnOnce() -> R) -> (f64, R) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64(), result)
}

/// The least of several measurements; fewer are taken of long work.
pub fn best_of(mut measure: impl FnMut() -> Result<f64>) -> Result<f64> {
    const RUNS: usize = 9;
    /// Seconds, with what each takes to set up.
    const BUDGET: f64 = 10.0;
    let (mut times, start) = (Vec::new(), Instant::now());
    while times.len() < RUNS && (times.len() < 2 || start.elapsed().as_secs_f64() < BUDGET) {
        times.push(measure()?);
    }
    Ok(times.into_iter().fold(f64::INFINITY, f64::min))
}
