//! The taut strings of a search. They share their beginnings, so together they form a tree of bends.

use glam::Vec2;

/// A point that a string is pulled round, or ends at.
#[derive(Debug, Clone, Copy)]
struct Bend {
    at: Vec2,
    /// From the previous bend to this one.
    stretch: Vec2,
    /// Of the string up to here.
    cost: f32,
    /// Always lower than the bend's own index, except at the start of a string.
    previous: u32,
}

/// The strings to the two ends of a portal, and the last bend that they share.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Funnel {
    pub left: u32,
    pub right: u32,
    pub apex: u32,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Funnels(Vec<Bend>);

impl Funnels {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// A funnel that is closed to one point, which took `cost` to reach.
    pub fn start(&mut self, at: Vec2, cost: f32) -> Funnel {
        let bend = self.0.len() as u32;
        self.0.push(Bend { at, stretch: Vec2::ZERO, cost, previous: bend });
        Funnel { left: bend, right: bend, apex: bend }
    }

    /// Like `start`, but tied to the string that leads to the near end of a link.
    pub fn leap(&mut self, funnel: Funnel, [near, far]: [Vec2; 2], cost: f32) -> Funnel {
        let previous = self.extend(funnel, near, 1.0);
        let closed = self.start(far, cost);
        self.0[closed.apex as usize].previous = previous;
        closed
    }

    /// The diagonal of the box round the bends that two strings from one start do not share.
    pub fn span_between(&self, mut a: u32, mut b: u32) -> f32 {
        let (mut low, mut high) = (self.place(a.max(b)), self.place(a.max(b)));
        while a != b {
            let bend = &self.0[a.max(b) as usize];
            (low, high, a, b) = (low.min(bend.at), high.max(bend.at), a.min(b), bend.previous);
        }
        low.distance(high)
    }

    /// The same portal, with both of its strings starting afresh at a point on it.
    pub fn pinned(&mut self, funnel: Funnel, pin: Vec2, cost: f32, factor: f32) -> Funnel {
        let closed = self.start(pin, cost);
        let [left, right] = [funnel.left, funnel.right].map(|end| self.extend(closed, self.place(end), factor));
        Funnel { left, right, apex: closed.apex }
    }

    pub fn cost(&self, bend: u32) -> f32 {
        self.0[bend as usize].cost
    }

    pub fn place(&self, bend: u32) -> Vec2 {
        self.0[bend as usize].at
    }

    /// The last bend on the string to `point`, which lies beyond the funnel's portal.
    #[inline(always)]
    pub fn last_bend(&self, funnel: Funnel, point: Vec2) -> u32 {
        for (tip, side) in [(funnel.left, 1.0), (funnel.right, -1.0)] {
            let mut index = tip;
            while index != funnel.apex {
                let bend = &self.0[index as usize];
                if side * bend.stretch.perp_dot(point - bend.at) > 0.0 {
                    return index;
                }
                index = bend.previous;
            }
        }
        funnel.apex
    }

    /// The cost of the string to `point`, if its last stretch costs `factor` a metre.
    #[inline(always)]
    pub fn cost_to(&self, funnel: Funnel, point: Vec2, factor: f32) -> f32 {
        let bend = &self.0[self.last_bend(funnel, point) as usize];
        bend.cost + factor * bend.at.distance(point)
    }

    /// Pulls a string to `point`, and gives the bend at its end.
    #[inline(always)]
    pub fn extend(&mut self, funnel: Funnel, point: Vec2, factor: f32) -> u32 {
        if let Some(tip) = [funnel.left, funnel.right].into_iter().find(|&tip| self.place(tip) == point) {
            return tip;
        }
        let previous = self.last_bend(funnel, point);
        let stretch = point - self.place(previous);
        self.0.push(Bend { at: point, stretch, cost: self.cost(previous) + factor * stretch.length(), previous });
        self.0.len() as u32 - 1
    }

    /// The funnel between two bends that were extended from one funnel.
    #[inline(always)]
    pub fn funnel(&self, left: u32, right: u32) -> Funnel {
        let (mut a, mut b) = (left, right);
        while a != b {
            (a, b) = (a.min(b), self.0[a.max(b) as usize].previous);
        }
        Funnel { left, right, apex: a }
    }
}
