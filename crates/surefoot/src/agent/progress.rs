//! The one monitor of whether an agent gets anywhere. Its status, its retries and the right of way all read it.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::store::stored;

/// An agent that has got nowhere for this many seconds says so, whatever the cause.
const STUCK_AFTER: f32 = 10.0;
/// One that has got nowhere for this many seconds is overdue, and others let it go first.
const OVERDUE_AFTER: f32 = 3.5;
/// In radii. One that stays this near to a place only tries one side and then the other, and has got nowhere.
const NOWHERE: f32 = 4.0;
/// Each metre that it dodges sideways takes this many off its gain.
const DODGING_COST: f32 = 0.25;
/// The share of what a slow body could cover that counts as getting on.
const FAIR_SHARE: f32 = 0.25;

/// What an agent is about in one slice.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    /// It is not meant to move.
    Resting,
    /// It has somewhere to go, but does not steer: it waits for a plan or for its turn, or it is on a link.
    Waiting,
    /// It steers, with nobody in its way.
    Walking,
    /// It would go in this direction, which is of unit length or zero, but someone is in its way.
    Dodging(Vec2),
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct ProgressMonitor {
    /// Where it was in the last slice.
    last: Vec3,
    /// Where it was when `blocked` was zero, and the metres that it has got on since. Dodging to and fro adds nothing.
    milestone: Vec3,
    gain: f32,
    blocked: f32,
    /// Where it was when `stalled` was zero.
    anchor: Vec3,
    stalled: f32,
}

stored!(ProgressMonitor { last, milestone, gain, blocked, anchor, stalled });

impl ProgressMonitor {
    pub(super) fn at(feet: Vec3) -> Self {
        Self { last: feet, milestone: feet, anchor: feet, ..Self::default() }
    }

    /// `pace` is the speed that it can be expected to keep up, in m/s.
    pub(super) fn observe(&mut self, feet: Vec3, effort: Effort, radius: f32, pace: f32, seconds: f32) {
        let moved = (feet - std::mem::replace(&mut self.last, feet)).xz();
        match effort {
            Effort::Resting => return *self = Self::at(feet),
            Effort::Waiting => self.unblock(),
            Effort::Walking => self.gain = feet.distance(self.milestone),
            Effort::Dodging(heading) => {
                let gain = self.gain + moved.dot(heading) - DODGING_COST * moved.perp_dot(heading).abs();
                self.gain = gain.max(-NOWHERE * radius);
            }
        }
        if self.gain > radius.min(FAIR_SHARE * pace) {
            self.unblock();
        }
        let reach = (NOWHERE * radius).min(FAIR_SHARE * pace * STUCK_AFTER);
        if feet.distance_squared(self.anchor) > reach * reach {
            (self.anchor, self.stalled) = (feet, 0.0);
        }
        (self.blocked, self.stalled) = (self.blocked + seconds, self.stalled + seconds);
    }

    pub(super) fn unblock(&mut self) {
        (self.milestone, self.gain, self.blocked) = (self.last, 0.0, 0.0);
    }

    /// Seconds for which it has steered along its way without getting a radius further.
    pub fn blocked(&self) -> f32 {
        self.blocked
    }

    /// Seconds for which it has got nowhere, waiting included.
    pub fn stalled(&self) -> f32 {
        self.stalled
    }

    pub fn is_overdue(&self) -> bool {
        self.stalled > OVERDUE_AFTER
    }

    /// Whether it was overdue already when `other` began to wait.
    pub fn is_overdue_beside(&self, other: &Self) -> bool {
        self.stalled > other.stalled + OVERDUE_AFTER
    }

    pub(super) fn is_stuck(&self) -> bool {
        self.stalled >= STUCK_AFTER
    }

    /// Whether to try a new plan, after a slice of `seconds`: whenever it has been blocked for `patience` again, and
    /// whenever it has been stuck for as long again.
    pub(super) fn is_retry_due(&self, patience: f32, seconds: f32) -> bool {
        let has_passed = |time: f32, period: f32| time >= period && time % period < seconds;
        has_passed(self.blocked, patience) || has_passed(self.stalled, STUCK_AFTER)
    }
}
