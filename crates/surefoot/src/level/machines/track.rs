//! The line that a platform runs on, and its timetable.

use glam::Vec3;

use super::{Operation, Platform};

#[derive(Debug, Clone, Copy)]
pub(super) struct Stop {
    pub position: Vec3,
    /// Metres from the first.
    pub along: f32,
    /// Seconds from the arrival at the first.
    pub arrival: f64,
}

/// On a timetable it is a whole round, back to the first stop.
#[derive(Debug, Default)]
pub(super) struct Track {
    pub stops: Vec<Stop>,
}

impl Track {
    pub fn new(platform: &Platform) -> Self {
        let given = &platform.stops;
        let back = match platform.operation {
            Operation::Timetable if platform.is_loop => &given[..1],
            Operation::Timetable => &given[..given.len() - 1],
            Operation::Called | Operation::Host => &[],
        };
        let mut stops: Vec<Stop> = Vec::new();
        for &position in given.iter().chain(back.iter().rev()) {
            let after = |last: &Stop| {
                let length = last.position.distance(position);
                let seconds = f64::from(platform.wait) + f64::from(length) / f64::from(platform.speed);
                Stop { position, along: last.along + length, arrival: last.arrival + seconds }
            };
            stops.push(stops.last().map_or(Stop { position, along: 0.0, arrival: 0.0 }, after));
        }
        Self { stops }
    }

    /// In metres.
    pub fn length(&self) -> f32 {
        self.stops.last().map_or(0.0, |last| last.along)
    }

    /// Of a round, in seconds. `None` if it goes nowhere.
    pub fn period(&self) -> Option<f64> {
        self.stops.last().filter(|last| last.along > 0.0).map(|last| last.arrival)
    }

    /// The place that is `along` metres from the first stop.
    pub fn point(&self, along: f32) -> Vec3 {
        let next = self.stops.partition_point(|stop| stop.along <= along);
        let last = &self.stops[next.saturating_sub(1)];
        self.stops.get(next).map_or(last.position, |next| last.position.move_towards(next.position, along - last.along))
    }

    /// Where the timetable has `platform` at the time `clock`.
    pub fn point_at(&self, platform: &Platform, clock: f64) -> Vec3 {
        let Some(period) = self.period() else { return self.stops[0].position };
        let now = (clock + f64::from(platform.phase)).rem_euclid(period);
        let next = self.stops.partition_point(|stop| stop.arrival <= now).clamp(1, self.stops.len() - 1);
        let last = &self.stops[next - 1];
        let under_way = (now - last.arrival - f64::from(platform.wait)).max(0.0) as f32;
        last.position.move_towards(self.stops[next].position, under_way * platform.speed)
    }
}
