//! A platform that moves when it is called. It goes on in one direction while there are calls ahead, so each call is
//! served within one round.

use super::Platform;
use super::track::Track;
use crate::store::record;

/// Seconds for which it stays after it was last held.
const HOLD: f32 = 0.25;
/// Seconds past its wait after which it can no longer be held.
const LONGEST_HOLD: f32 = 8.0;

#[derive(Debug, Clone, Default)]
pub(super) struct Lift {
    /// Metres from the first stop.
    pub along: f32,
    is_going_back: bool,
    /// The seconds that it has yet to stand, and that it has stood while it was wanted elsewhere.
    rest: f32,
    delay: f32,
    /// Indices of stops.
    calls: Vec<usize>,
}

record!(Lift { 1 => along, 2 => is_going_back, 3 => rest, 4 => delay, 5 => calls });

impl Lift {
    pub fn at(along: f32) -> Self {
        Self { along, ..Self::default() }
    }

    pub fn fits(&self, track: &Track) -> bool {
        (0.0..=track.length()).contains(&self.along) && self.calls.iter().all(|&stop| stop < track.stops.len())
    }

    /// It ignores a call to where it stands.
    pub fn call(&mut self, stop: usize, track: &Track) {
        if track.stops[stop].along != self.along && !self.calls.contains(&stop) {
            self.calls.push(stop);
        }
    }

    /// Keeps it a little longer, if it stands at `stop`.
    pub fn hold(&mut self, stop: usize, platform: &Platform, track: &Track) {
        if track.stops[stop].along == self.along && self.delay < platform.wait + LONGEST_HOLD {
            self.rest = self.rest.max(HOLD);
        }
    }

    /// The `along` of the next stop that it serves.
    fn destination(&self, track: &Track) -> Option<f32> {
        let order = |along: &f32| ((*along < self.along) != self.is_going_back, (along - self.along).abs().to_bits());
        self.calls.iter().map(|&stop| track.stops[stop].along).min_by_key(order)
    }

    /// Its `along` after `seconds`. It counts on being held where it rests, or next comes to rest.
    pub fn along_in(&self, platform: &Platform, track: &Track, seconds: f32) -> f32 {
        let stride = platform.speed * seconds.max(0.0);
        let destination = self.destination(track).filter(|_| self.rest <= 0.0);
        destination.map_or(self.along, |along| along.clamp(self.along - stride, self.along + stride))
    }

    pub fn advance(&mut self, platform: &Platform, track: &Track, seconds: f32) {
        let along = self.along_in(platform, track, seconds);
        if along == self.along {
            self.rest = (self.rest - seconds).max(0.0);
            self.delay = if self.calls.is_empty() { 0.0 } else { self.delay + seconds };
            return;
        }
        (self.is_going_back, self.along, self.delay) = (along < self.along, along, 0.0);
        if self.calls.extract_if(.., |stop| track.stops[*stop].along == along).count() > 0 {
            self.rest = platform.wait.max(HOLD);
        }
    }
}
