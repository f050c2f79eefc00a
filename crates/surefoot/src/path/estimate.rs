//! A cost that no way to a search's target beats: that of a straight line or what landmarks tell, or that of straight
//! lines between shortcuts.

use glam::Vec2;

use crate::navmesh::{Distances, GoalDistances, Shortcuts};

#[derive(Debug, Clone, Default)]
pub(super) struct Estimate {
    target: Vec2,
    /// `None` if it goes without landmarks.
    goal_distances: Option<GoalDistances>,
    /// For a metre.
    pub least_cost: f32,
    /// Where each shortcut that is of any use begins, and the least cost from there to the target.
    entrances: Vec<(Vec2, f32)>,
}

impl Estimate {
    /// A search that `is_backward` takes the shortcuts against their direction.
    pub fn aim(
        &mut self,
        shortcuts: &Shortcuts,
        target: Vec2,
        is_backward: bool,
        goal_distances: Option<GoalDistances>,
    ) {
        (self.target, self.goal_distances, self.least_cost) = (target, goal_distances, shortcuts.least_cost);
        self.entrances.clear();
        let (near, far) = (usize::from(is_backward), usize::from(!is_backward));
        let mut open =
            Vec::from_iter(shortcuts.listed.iter().map(|shortcut| (shortcut, self.from(shortcut.ends[far]))));
        // Dijkstra's search over the shortcuts, outward from the target.
        while let Some(next) = (0..open.len()).min_by_key(|&i| (open[i].0.cost + open[i].1).to_bits()) {
            let (shortcut, onward) = open.swap_remove(next);
            let (entrance, cost) = (shortcut.ends[near], shortcut.cost + onward);
            if cost < self.from(entrance) {
                self.entrances.push((entrance, cost));
                for (other, onward) in &mut open {
                    *onward = onward.min(self.least_cost * other.ends[far].distance(entrance) + cost);
                }
            }
        }
    }

    pub fn from(&self, point: Vec2) -> f32 {
        self.by(0.0, |place| self.least_cost * point.distance(place))
    }

    pub fn has_landmarks(&self) -> bool {
        self.goal_distances.is_some()
    }

    /// The metres that no way from a point beats, unless it takes a shortcut.
    #[inline]
    pub fn metres_by_landmarks(&self, point: &Distances) -> f32 {
        self.goal_distances.as_ref().map_or(0.0, |goal| goal.least_way_from(point))
    }

    /// Like `by`, in metres of the cheapest ground.
    #[inline]
    pub fn metres_by(&self, at_least: f32, distance_to: impl Fn(Vec2) -> f32) -> f32 {
        let by_shortcuts =
            self.entrances.iter().map(|&(entrance, onward)| distance_to(entrance) + onward / self.least_cost);
        by_shortcuts.fold(distance_to(self.target).max(at_least), f32::min)
    }

    /// The least cost of all, given the least cost to each place that a way may head for. A way without a
    /// shortcut is known to cost `at_least` so much.
    #[inline]
    pub fn by(&self, at_least: f32, cost_to: impl Fn(Vec2) -> f32) -> f32 {
        self.entrances.iter().fold(cost_to(self.target).max(at_least), |least, &(entrance, onward)| {
            least.min(cost_to(entrance) + onward)
        })
    }
}
