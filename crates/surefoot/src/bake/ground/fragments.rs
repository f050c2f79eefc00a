//! What is left of the floor in hand, as convex parts.

use std::ops::Range;

use glam::{Vec2, Vec3Swizzles};

use super::Rules;
use super::blocker::{Blocker, Obstacle};
use super::convex::{self, Cutter, Fit, Vertex};
use super::input::Plane;
use crate::geometry::Bounds;
use crate::work;

#[derive(Clone)]
struct Fragment {
    corners: Range<usize>,
    min: Vec2,
    max: Vec2,
}

impl Fragment {
    fn new(pool: &[Vertex], start: usize) -> Self {
        let (min, max) = convex::extent(&pool[start..]);
        Self { corners: start..pool.len(), min, max }
    }

    fn may_meet(&self, min: Vec2, max: Vec2) -> bool {
        (self.min.cmplt(max) & min.cmplt(self.max)).all()
    }
}

#[derive(Default)]
pub(super) struct Fragments {
    plane: Plane,
    all: Vec<Fragment>,
    pool: Vec<Vertex>,
    blocker: Blocker,
    lifter_blocker: Blocker,
    cutter: Cutter,
    shadow: Cutter,
}

impl Fragments {
    pub fn begin(&mut self, corners: &[Vertex], plane: Plane) {
        self.plane = plane;
        self.pool.clear();
        self.pool.extend_from_slice(corners);
        self.all.clear();
        self.all.push(Fragment::new(&self.pool, 0));
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn corners(&self, fragment: usize) -> &[Vertex] {
        &self.pool[self.all[fragment].corners.clone()]
    }

    pub fn bounds(&self) -> Bounds {
        (0..self.count()).fold(Bounds::EMPTY, |all, i| all.union(self.plane.bounds_of(self.corners(i))))
    }

    /// False only if, seen from above, all are further than `reach` from `bounds`.
    pub fn may_be_near(&self, bounds: &Bounds, reach: f32) -> bool {
        let (min, max) = (bounds.min.xz() - reach, bounds.max.xz() + reach);
        self.all.iter().any(|fragment| fragment.may_meet(min, max))
    }

    /// Whether one fragment's box reaches into that of an obstacle's shadow.
    pub fn may_meet(&self, fragment: usize, obstacle: &Obstacle) -> bool {
        self.all[fragment].may_meet(obstacle.min, obstacle.max)
    }

    /// Whether any of the fragments `among` reaches into an obstacle's shadow.
    pub fn meets(&mut self, among: Range<usize>, obstacle: &Obstacle, rules: &Rules) -> bool {
        let mut near =
            self.all[among].iter().filter(|fragment| fragment.may_meet(obstacle.min, obstacle.max)).peekable();
        if near.peek().is_some() {
            self.blocker.build(obstacle, &self.plane, rules, &mut 0);
        }
        near.any(|fragment| {
            self.shadow.intersect(&self.pool[fragment.corners.clone()], self.blocker.lines.iter().copied())
                && !self.blocker.spares(obstacle, &self.shadow.corners)
        })
    }

    /// Takes away an obstacle's shadow, or the part of it that is in the shadow of `lifter`.
    pub fn subtract(&mut self, obstacle: &Obstacle, lifter: Option<&Obstacle>, rules: &Rules, next_line: &mut u32) {
        let (min, max) = lifter.map_or((obstacle.min, obstacle.max), |lifter| {
            (obstacle.min.max(lifter.min), obstacle.max.min(lifter.max))
        });
        let mut is_built = false;
        work::count(self.all.len() / 4);
        for i in (0..self.all.len()).rev() {
            if !self.all[i].may_meet(min, max) {
                continue;
            }
            work::count(12);
            if !std::mem::replace(&mut is_built, true) {
                self.blocker.build(obstacle, &self.plane, rules, next_line);
                if let Some(lifter) = lifter {
                    self.lifter_blocker.build(lifter, &self.plane, rules, next_line);
                    self.blocker.lines.extend_from_slice(&self.lifter_blocker.lines);
                }
            }
            let corners = &self.pool[self.all[i].corners.clone()];
            let lines = &self.blocker.lines;
            if !self.shadow.intersect(corners, lines.iter().copied())
                || self.blocker.spares(obstacle, &self.shadow.corners)
            {
                continue;
            }
            self.cutter.load(corners);
            self.all.swap_remove(i);
            for line in lines.iter().filter(|line| self.shadow.corners.iter().any(|corner| corner.line == line.id)) {
                if convex::fit(&self.cutter.corners, line) == Fit::Astride {
                    let start = self.pool.len();
                    convex::push_inside(&self.cutter.corners, &line.opposite(), &mut self.pool);
                    self.all.push(Fragment::new(&self.pool, start));
                    self.cutter.keep(line);
                }
            }
        }
    }
}
