use glam::Vec3;

use crate::error::{Result, check_count, check_point, check_range, invalid};
use crate::level::Solid;
use crate::setters::setters;
use crate::store::{record, stored};

const MAX_STOPS: usize = 256;
/// In m/s, in seconds, and in degrees a second.
pub(super) const SPEEDS: [f32; 2] = [0.01, 100.0];
pub(super) const LONGEST_WAIT: f32 = 100_000.0;
const FASTEST_SPIN: f32 = 720.0;

/// What moves a [`Platform`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Operation {
    /// It visits its stops for ever.
    Timetable,
    /// It starts at its first stop, and moves only to fetch or carry someone. It serves the calls ahead of it before it
    /// turns round.
    Called,
    /// The host [moves](crate::World::move_platform) it. Stops, if it has any, say where the host docks it, so that
    /// paths can lead over it.
    Host,
}

stored!(enum Operation { 0 => Timetable, 1 => Called, 2 => Host });

/// A solid that moves. It carries those on it, turning them too, and shoves those in its way.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Platform {
    /// Its yaw is the platform's at time 0. Its position counts only where the host moves it.
    pub solid: Solid,
    /// Where the solid's origin goes, in order. At most 256.
    pub stops: Vec<Vec3>,
    /// What moves it.
    pub operation: Operation,
    /// Between stops, in m/s. Default 2.
    pub speed: f32,
    /// At each stop, in seconds. Default 1.
    pub wait: f32,
    /// On a timetable, it goes from the last stop to the first, rather than back the way that it came. Default false.
    pub is_loop: bool,
    /// It has just reached its first stop this many seconds before time 0. Default 0.
    pub phase: f32,
    /// Degrees of yaw a second. Default 0.
    pub spin: f32,
}

record!(Platform {
    1 => solid, 2 => stops, 3 => operation, 4 => speed, 5 => wait, 6 => is_loop, 7 => phase, 8 => spin
});

impl Platform {
    /// One that goes to and fro between `stops` on a timetable. Time is the seconds for which its level has been
    /// stepped with machines in it.
    pub fn new(solid: Solid, stops: &[Vec3]) -> Self {
        let stops = stops.to_vec();
        Self {
            solid,
            stops,
            operation: Operation::Timetable,
            speed: 2.0,
            wait: 1.0,
            is_loop: false,
            phase: 0.0,
            spin: 0.0,
        }
    }

    /// One that the host moves, from where `solid` stands.
    pub fn hosted(solid: Solid) -> Self {
        Self::new(solid, &[]).with_operation(Operation::Host)
    }

    setters!(with_speed: speed, with_wait: wait, with_phase: phase, with_spin: spin);

    /// Sets [`operation`](Self::operation).
    #[must_use]
    pub fn with_operation(mut self, operation: Operation) -> Self {
        self.operation = operation;
        self
    }

    /// Sets [`is_loop`](Self::is_loop).
    #[must_use]
    pub fn in_loop(mut self) -> Self {
        self.is_loop = true;
        self
    }

    pub(super) fn check(&self) -> Result<()> {
        if self.stops.is_empty() && self.operation != Operation::Host {
            return Err(invalid("stops", "empty", "one or more points"));
        }
        check_count("stops of a platform", self.stops.len(), MAX_STOPS)?;
        self.stops.iter().try_for_each(|&stop| check_point("stops", stop))?;
        check_range("speed", self.speed, SPEEDS[0], SPEEDS[1])?;
        check_range("wait", self.wait, 0.0, LONGEST_WAIT)?;
        check_range("phase", self.phase, -LONGEST_WAIT, LONGEST_WAIT)?;
        check_range("spin", self.spin, -FASTEST_SPIN, FASTEST_SPIN)
    }
}
