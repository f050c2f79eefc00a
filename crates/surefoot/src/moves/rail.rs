//! A fixed line that the feet are carried along.

use glam::Vec3;

use crate::body::{Motion, Mover};
use crate::error::is_near_bounds;
use crate::geometry::Capsule;
use crate::level::Level;
use crate::report::{Next, Upcoming};
use crate::store::{Read, Reader, Stored, Writer, require};

#[derive(Debug, Clone)]
pub(crate) struct Rail {
    points: [Vec3; 7],
    /// The point that it is heading for.
    next: usize,
}

/// The last point has a field of its own, which is left out where it repeats the one before.
impl Stored for Rail {
    fn write(&self, writer: &mut Writer) {
        let [first @ .., last] = self.points;
        writer.field(1, &first);
        writer.field(2, &self.next);
        writer.field_unless(3, &last, first[5]);
        writer.end_record();
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        let ([a, b, c, d, e, f], next): ([Vec3; 6], usize) = (reader.field(1)?, reader.field(2)?);
        let points = [a, b, c, d, e, f, reader.field_or(3, f)?];
        reader.end_record()?;
        require((1..points.len()).contains(&next) && points.into_iter().all(is_near_bounds))
            .map(|()| Self { points, next })
    }
}

impl Rail {
    pub fn new(feet: Vec3, start: Vec3, via: [Vec3; 3], end: Vec3) -> Self {
        Self { points: [feet, start, via[0], via[1], via[2], end, end], next: 1 }
    }

    /// One that ends at the last of `via`.
    pub fn through(feet: Vec3, start: Vec3, via: [Vec3; 5]) -> Self {
        Self { points: [feet, start, via[0], via[1], via[2], via[3], via[4]], next: 1 }
    }

    /// The same, with all before one of its points passed.
    pub fn heading_for(self, point: Vec3) -> Self {
        Self { next: (1..self.points.len()).find(|&next| self.points[next] == point).unwrap_or(self.next), ..self }
    }

    /// The unit direction in which it goes on from `feet`, or zero at its end.
    pub fn heading(&self, feet: Vec3) -> Vec3 {
        self.points[self.next..].iter().find_map(|&point| (point - feet).try_normalize()).unwrap_or(Vec3::ZERO)
    }

    pub fn straight(start: Vec3, end: Vec3) -> Self {
        Self::new(start, end, [end; 3], end)
    }

    pub fn reverse(&mut self) {
        self.points.reverse();
        self.next = self.points.len() - self.next;
    }

    /// The metres from `feet` to its start, and to its end.
    pub fn distances(&self, feet: Vec3) -> [f32; 2] {
        let (behind, ahead) = self.points.split_at(self.next);
        let length = |points: &[Vec3]| points.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f32>();
        [length(behind) + feet.distance(behind[self.next - 1]), feet.distance(ahead[0]) + length(ahead)]
    }

    /// Its end, for one at `feet` that goes at the speed which `pace` gives for a direction.
    pub fn landing(&self, mut feet: Vec3, pace: impl Fn(Vec3) -> f32) -> Upcoming {
        let mut seconds = 0.0;
        for &point in &self.points[self.next..] {
            let (direction, distance) = (point - std::mem::replace(&mut feet, point)).normalize_and_length();
            seconds += if distance > 0.0 { distance / pace(direction) } else { 0.0 };
        }
        Upcoming { what: Next::Landing, seconds, position: feet }
    }

    /// The place that is `metres` on from `feet`, round any bends, or else the end.
    pub fn further(&self, mut feet: Vec3, mut metres: f32) -> Vec3 {
        for &point in &self.points[self.next..] {
            (feet, metres) = (feet.move_towards(point, metres), (metres - feet.distance(point)).max(0.0));
        }
        feet
    }

    /// Whether the level leaves the body room to go on by `metres`, or else to the end.
    pub fn is_open(&self, mover: &Mover, level: &Level, mut metres: f32) -> bool {
        /// In metres. It is more than a proof allows, so that rounding never shuts a proven way.
        const BRUSH: f32 = 0.02;
        let (body, mut feet) = (&mover.metrics, mover.position);
        self.points[self.next..].iter().all(|&point| {
            let [start, end] = [body.hip, body.head].map(|height| feet + Vec3::Y * height);
            let travel = (point - feet).clamp_length_max(metres);
            (feet, metres) = (feet + travel, (metres - travel.length()).max(0.0));
            travel == Vec3::ZERO || level.sweep(Capsule { start, end, radius: body.radius - BRUSH }, travel) == Ok(None)
        })
    }

    /// The direction to the next point that the mover will not reach within `seconds`. `None` at the end.
    /// The points before that one count as passed.
    pub fn guide(&mut self, mover: &Mover, seconds: f32) -> Option<Vec3> {
        let (feet, near) = (mover.position, (mover.velocity.length() * seconds).max(mover.metrics.radius / 20.0));
        self.next = (self.next..self.points.len()).find(|&next| self.points[next].distance(feet) > near)?;
        Some((self.points[self.next] - feet).normalize())
    }

    /// Carries the mover on, at the speed that `pace` gives for a direction. Returns whether it is at the end.
    pub fn carry(&mut self, mover: &mut Mover, motion: Motion, mut seconds: f32, pace: impl Fn(Vec3) -> f32) -> bool {
        loop {
            let (direction, distance) = (self.points[self.next] - mover.position).normalize_and_length();
            let speed = if distance > 0.0 { pace(direction) } else { 0.0 };
            if distance > speed * seconds {
                mover.carry(mover.position + direction * (speed * seconds), direction * speed, motion);
                return false;
            }
            if distance > 0.0 {
                mover.carry(self.points[self.next], direction * speed, motion);
                seconds = (seconds - distance / speed).max(0.0);
            }
            if self.next + 1 == self.points.len() {
                return true;
            }
            self.next += 1;
        }
    }
}
