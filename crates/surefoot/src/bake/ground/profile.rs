//! How far a body's centre keeps from something, by the height of that thing above the floor.

use glam::Vec2;

use super::Rules;
use super::input::Plane;

/// The corners of a polygon round the head, as heights above its centre and distances from its axis, in radii.
/// Its sides touch the round every 30 degrees.
const HEAD: [Vec2; 3] = [Vec2::new(0.268, 1.0), Vec2::new(0.7321, 0.7321), Vec2::new(1.0, 0.268)];

#[derive(Clone, Copy)]
pub(super) struct Bend {
    pub rise: f32,
    pub clearance: f32,
}

/// It widens from the floor to the knee, and narrows round the head.
pub(super) struct Profile<'a> {
    knee: f32,
    has_round_head: bool,
    rules: &'a Rules,
}

impl<'a> Profile<'a> {
    pub fn new(knee: f32, floor: &Plane, rules: &'a Rules) -> Self {
        // On a slope, or where steps lift the body, the height of its head is not known that well.
        let has_round_head = floor.gradient == Vec2::ZERO && rules.metrics.floats_clear() && knee <= rules.metrics.head;
        Self { knee, has_round_head, rules }
    }

    /// From the lowest.
    pub fn bends(&self) -> impl Iterator<Item = Bend> {
        let (body, clearance) = (&self.rules.metrics, self.rules.clearance);
        let head = HEAD.iter().take(if self.has_round_head { HEAD.len() } else { 0 });
        let head =
            head.map(move |corner| Bend { rise: body.head + corner.x * clearance, clearance: corner.y * clearance });
        std::iter::once(Bend { rise: self.knee, clearance }).chain(head)
    }

    pub fn clearance_at(&self, rise: f32) -> f32 {
        let mut below = Bend { rise: 0.0, clearance: 0.0 };
        for bend in self.bends() {
            if rise < bend.rise {
                return below.clearance
                    + (bend.clearance - below.clearance) * (rise - below.rise) / (bend.rise - below.rise);
            }
            below = bend;
        }
        below.clearance
    }
}
