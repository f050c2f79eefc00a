//! The taut strings of a search. They share their beginnings, so together they form a tree of knots.

use glam::Vec2;

/// A point that a string is pulled round, or ends at.
#[derive(Debug, Clone, Copy)]
struct Knot {
    at: Vec2,
    /// From the previous knot to this one.
    stretch: Vec2,
    /// Of the string up to here.
    cost: f32,
    /// Always lower than the knot's own index, except at the start of a string.
    previous: u32,
}

/// The strings to the two ends of a portal, and the last knot that they share.
#[derive(Debug, Clone, Copy)]
pub(super) struct Funnel {
    pub left: u32,
    pub right: u32,
    apex: u32,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Strings(Vec<Knot>);

impl Strings {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// A funnel that is closed to one point, which took `cost` to reach.
    pub fn start(&mut self, at: Vec2, cost: f32) -> Funnel {
        let knot = self.0.len() as u32;
        self.0.push(Knot { at, stretch: Vec2::ZERO, cost, previous: knot });
        Funnel { left: knot, right: knot, apex: knot }
    }

    /// Like `start`, but tied to the string that leads to the near end of a link.
    pub fn leap(&mut self, funnel: Funnel, [near, far]: [Vec2; 2], cost: f32) -> Funnel {
        let previous = self.extend(funnel, near, 1.0);
        let closed = self.start(far, cost);
        self.0[closed.apex as usize].previous = previous;
        closed
    }

    /// The diagonal of the box round the knots that two strings from one start do not share.
    pub fn span_between(&self, mut a: u32, mut b: u32) -> f32 {
        let (mut low, mut high) = (self.place(a.max(b)), self.place(a.max(b)));
        while a != b {
            let knot = &self.0[a.max(b) as usize];
            (low, high, a, b) = (low.min(knot.at), high.max(knot.at), a.min(b), knot.previous);
        }
        low.distance(high)
    }

    /// The same portal, with both of its strings starting afresh at a point on it.
    pub fn pinned(&mut self, funnel: Funnel, pin: Vec2, cost: f32, factor: f32) -> Funnel {
        let closed = self.start(pin, cost);
        let [left, right] = [funnel.left, funnel.right].map(|end| self.extend(closed, self.place(end), factor));
        Funnel { left, right, apex: closed.apex }
    }

    pub fn cost(&self, knot: u32) -> f32 {
        self.0[knot as usize].cost
    }

    pub fn place(&self, knot: u32) -> Vec2 {
        self.0[knot as usize].at
    }

    /// The last knot on the string to `point`, which lies beyond the funnel's portal.
    #[inline(always)]
    pub fn last_knot(&self, funnel: Funnel, point: Vec2) -> u32 {
        for (tip, side) in [(funnel.left, 1.0), (funnel.right, -1.0)] {
            let mut index = tip;
            while index != funnel.apex {
                let knot = &self.0[index as usize];
                if side * knot.stretch.perp_dot(point - knot.at) > 0.0 {
                    return index;
                }
                index = knot.previous;
            }
        }
        funnel.apex
    }

    /// The cost of the string to `point`, if its last stretch costs `factor` a metre.
    #[inline(always)]
    pub fn cost_to(&self, funnel: Funnel, point: Vec2, factor: f32) -> f32 {
        let knot = &self.0[self.last_knot(funnel, point) as usize];
        knot.cost + factor * knot.at.distance(point)
    }

    /// Pulls a string to `point`, and gives the knot at its end.
    #[inline(always)]
    pub fn extend(&mut self, funnel: Funnel, point: Vec2, factor: f32) -> u32 {
        if let Some(tip) = [funnel.left, funnel.right].into_iter().find(|&tip| self.place(tip) == point) {
            return tip;
        }
        let previous = self.last_knot(funnel, point);
        let stretch = point - self.place(previous);
        self.0.push(Knot { at: point, stretch, cost: self.cost(previous) + factor * stretch.length(), previous });
        self.0.len() as u32 - 1
    }

    /// The funnel between two knots that were extended from one funnel.
    #[inline(always)]
    pub fn funnel(&self, left: u32, right: u32) -> Funnel {
        let (mut a, mut b) = (left, right);
        while a != b {
            (a, b) = (a.min(b), self.0[a.max(b) as usize].previous);
        }
        Funnel { left, right, apex: a }
    }
}
