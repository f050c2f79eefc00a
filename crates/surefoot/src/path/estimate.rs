//! A cost that no way to a search's target beats: that of a straight line or what landmarks tell, or that of straight
//! lines between shortcuts.

use glam::{Vec2, Vec3};

use crate::geometry::{Funnel, Funnels, flat};
use crate::navmesh::{Distances, GoalDistances, Shortcuts};

/// Landmarks are measured to the ends of a portal only. The best way through may be shorter than they tell of its
/// middle, by this share of its width. With a half, the odd path across open ground is 7% too long.
const PORTAL_DOUBT: f32 = 0.75;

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

    pub fn has_landmarks(&self) -> bool {
        self.goal_distances.is_some()
    }

    /// By straight lines alone.
    pub fn from(&self, point: Vec2) -> f32 {
        self.by(0.0, |place| self.least_cost * point.distance(place))
    }

    /// In metres of the cheapest ground, from a point that has these distances to the landmarks.
    pub fn metres_from(&self, point: Vec2, distances: Option<&Distances>) -> f32 {
        let at_least = self.goal_distances.zip(distances).map_or(0.0, |(goal, point)| goal.least_way_from(point));
        self.metres_by(at_least, |place| point.distance(place))
    }

    /// The cost of the whole way through the portal of `funnel`, and the metres that are left from there. `costs` are
    /// those up to its left end, its middle and its right end. `ends` are the distances of its ends to the landmarks.
    #[inline(always)]
    pub fn through_portal(
        &self,
        funnels: &Funnels,
        funnel: Funnel,
        costs: Vec3,
        ends: Option<[&Distances; 2]>,
    ) -> (f32, f32) {
        let (mut cost, mut metres) = (0.0, 0.0);
        let [left, right] = [funnel.left, funnel.right].map(|bend| funnels.place(bend));
        if let (Some(goal), Some([to_left, to_right])) = (&self.goal_distances, ends) {
            let to_middle = to_left.midpoint(to_right);
            let onward =
                Vec3::new(goal.least_way_from(to_left), goal.least_way_from(&to_middle), goal.least_way_from(to_right));
            let doubt = Vec3::Y * (PORTAL_DOUBT * left.distance(right));
            (cost, metres) =
                ((costs + (onward - doubt) * self.least_cost).min_element().max(0.0), onward.min_element());
            // A straight line has nothing to add then, and takes longer to work out.
            if self.entrances.is_empty() && metres * metres > left.midpoint(right).distance_squared(self.target) {
                return (cost, metres);
            }
        }
        (
            self.by(cost, |place| funnels.cost_to(funnel, beyond(place, left, right), self.least_cost)),
            self.metres_by(metres, |place| flat::nearest_on_segment(place, left, right).distance(place)),
        )
    }

    /// Like `by`, in metres of the cheapest ground.
    #[inline]
    fn metres_by(&self, at_least: f32, distance_to: impl Fn(Vec2) -> f32) -> f32 {
        let by_shortcuts =
            self.entrances.iter().map(|&(entrance, onward)| distance_to(entrance) + onward / self.least_cost);
        by_shortcuts.fold(distance_to(self.target).max(at_least), f32::min)
    }

    /// The least cost of all, given the least cost to each place that a way may head for. A way without a
    /// shortcut is known to cost `at_least` so much.
    #[inline]
    fn by(&self, at_least: f32, cost_to: impl Fn(Vec2) -> f32) -> f32 {
        self.entrances.iter().fold(cost_to(self.target).max(at_least), |least, &(entrance, onward)| {
            least.min(cost_to(entrance) + onward)
        })
    }
}

/// `place`, mirrored if it lies behind a portal: the way there by the portal is as long either way.
fn beyond(place: Vec2, left: Vec2, right: Vec2) -> Vec2 {
    let onward = (right - left).perp();
    let behind = onward.dot(place - left).min(0.0);
    place - onward * (2.0 * behind / onward.length_squared().max(f32::MIN_POSITIVE))
}
