//! Stick input that has been tried, and is then repeated.

use glam::Vec2;

use crate::body::{FixedSlices, Mover};
use crate::level::Level;
use crate::store::stored;

/// Holding the stick one way, and then letting go until the body is at rest.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Stroke {
    pub velocity: Vec2,
    pub starts_with_jump: bool,
    /// In fixed slices: for how long the stick is held, and how long it all takes.
    pub held: u16,
    pub length: u16,
}

stored!(Stroke { velocity, starts_with_jump, held, length } if |stroke| stroke.velocity.is_finite());

impl Stroke {
    /// Moves through the slice with this number, or through the first `seconds` of it.
    pub fn step(&self, slice: u16, mover: &mut Mover, level: &Level, seconds: f32) {
        if slice == 0 && self.starts_with_jump {
            mover.jump(level);
        }
        mover.drive(level, if slice < self.held { self.velocity } else { Vec2::ZERO }, seconds);
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Script {
    strokes: Vec<Stroke>,
    /// With the index of a stroke, and the number of a slice in it.
    slices: FixedSlices<(usize, u16)>,
}

stored!(Script { strokes, slices });

impl Script {
    pub(super) fn new(strokes: Vec<Stroke>, mover: &Mover) -> Self {
        Self { strokes, slices: FixedSlices::new(mover, (0, 0)) }
    }

    /// Whether there is more of it, and nothing else has moved the body.
    pub fn goes_on(&self, mover: &Mover) -> bool {
        self.slices.state().0 < self.strokes.len() && self.slices.is_undisturbed(mover)
    }

    pub fn advance(&mut self, mover: &mut Mover, level: &Level, seconds: f32) {
        let step = |(index, slice): (usize, u16), mover: &mut Mover, seconds: f32| {
            let stroke = &self.strokes[index];
            stroke.step(slice, mover, level, seconds);
            if slice.saturating_add(1) < stroke.length { (index, slice + 1) } else { (index + 1, 0) }
        };
        self.slices.advance(mover, seconds, step, |(index, _)| index >= self.strokes.len());
    }
}
