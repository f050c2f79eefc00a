//! Moves a body in slices of one fixed length, whatever the tick rate.
//!
//! A move that has been tried in those slices then goes exactly as it did, down to the last bit. Between two of them
//! the host is shown a copy of the body that has been moved on by the odd time.

use glam::{Vec3, Vec3Swizzles};

use super::{Motion, Mover};
use crate::store::{Read, Reader, Stored, Writer, require};

/// In seconds. Agents take no slice that is much longer.
pub(crate) const FIXED_SLICE: f32 = 1.0 / 30.0;
/// In seconds. Two ticks of 1/60 s make a whole slice in spite of rounding.
const ROUNDING: f32 = 1e-5;

/// In metres. A body that is shown between two slices keeps this near to the line between them, but for its curve.
const MAX_DEVIATION: f32 = 0.01;

/// `State` is how far the move has got.
#[derive(Debug, Clone)]
pub(crate) struct FixedSlices<State> {
    /// After the last whole slice, and after the next if that has been worked out.
    exact: (Mover, State),
    next: Option<(Mover, State)>,
    /// The position and the velocity that were shown, and how many seconds after `exact` that was.
    shown: [Vec3; 2],
    odd_time: f32,
}

impl<State: Copy> FixedSlices<State> {
    pub fn new(mover: &Mover, state: State) -> Self {
        Self { exact: (mover.clone(), state), next: None, shown: [mover.position, mover.velocity], odd_time: 0.0 }
    }

    /// Otherwise something else has moved the body since `advance`.
    pub fn is_undisturbed(&self, mover: &Mover) -> bool {
        self.shown == [mover.position, mover.velocity]
    }

    /// After the last whole slice.
    pub fn state(&self) -> State {
        self.exact.1
    }

    /// Moves on by `seconds`, or until a whole slice leaves a state that `is_over`. Gives the state that is shown.
    pub fn advance(
        &mut self,
        mover: &mut Mover,
        seconds: f32,
        step: impl Fn(State, &mut Mover, f32) -> State,
        is_over: impl Fn(State) -> bool,
    ) -> State {
        let metrics = mover.metrics;
        let after = |(mover, state): &(Mover, State), seconds: f32| {
            let mut mover = mover.clone();
            mover.metrics = metrics;
            let state = step(*state, &mut mover, seconds);
            (mover, state)
        };
        self.odd_time += seconds;
        while self.odd_time > FIXED_SLICE - ROUNDING && !is_over(self.state()) {
            self.exact = self.next.take().unwrap_or_else(|| after(&self.exact, FIXED_SLICE));
            self.odd_time -= FIXED_SLICE;
        }
        let mut shown = self.exact.clone();
        if self.odd_time > ROUNDING && !is_over(self.state()) {
            let (from, to) = (&self.exact.0, &self.next.get_or_insert_with(|| after(&self.exact, FIXED_SLICE)).0);
            let (between, on_line) =
                (after(&self.exact, self.odd_time), from.position.lerp(to.position, self.odd_time / FIXED_SLICE));
            // In a tight place a short stride may end quite elsewhere than a long one, and the body would seem to jerk.
            let curve = metrics.acceleration * FIXED_SLICE * FIXED_SLICE / 4.0;
            let is_aside = between.0.position.xz().distance(on_line.xz()) > curve + MAX_DEVIATION;
            let is_grounded = |mover: &Mover| mover.basic_motion() == Motion::Ground;
            let has_landed_elsewhere = is_grounded(&between.0)
                && !is_grounded(from)
                && (!is_grounded(to) || (between.0.position.y - to.position.y).abs() > metrics.step / 2.0);
            let has_left_early = !is_grounded(&between.0) && is_grounded(from) && is_grounded(to);
            if has_landed_elsewhere || has_left_early || is_aside {
                shown.0.position = on_line.with_y(on_line.y.max(between.0.position.y));
            } else {
                shown = between;
            }
        }
        *mover = shown.0;
        (mover.metrics, self.shown) = (metrics, [mover.position, mover.velocity]);
        shown.1
    }
}

impl<State: Stored> Stored for FixedSlices<State> {
    fn write(&self, writer: &mut Writer) {
        writer.put(&self.exact);
        writer.put(&self.next);
        writer.put(&(self.shown, self.odd_time));
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        let (exact, next, (shown, odd_time)): (_, _, (_, f32)) = reader.take()?;
        require(odd_time.abs() < 1.0).map(|()| Self { exact, next, shown, odd_time })
    }
}
