//! The distances between a few far-flung places and every corner of the navmesh.
//!
//! No way between two points is shorter than the difference of their distances from one landmark. That tells a search
//! about the walls and storeys that a straight line knows nothing of. The distances take no account of costs, so they
//! hold for every agent.

mod flood;
mod survey;

use std::ops::Range;

use glam::{Vec3Swizzles, Vec4};

use super::{NavMesh, PolygonId, Spot};

/// The distances that each corner has.
const MEASURES: usize = 8;
/// A larger navmesh has no landmarks. Each edit measures them all again, and so few tell little about a whole city.
const MAX_POLYGONS: usize = 6000;
/// Less ground that is joined up is searched quickly without.
const MIN_POLYGONS: usize = 64;

/// Between the landmarks and one point, in metres seen from above.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Distances([Vec4; MEASURES / 4]);

impl Distances {
    const fn all(distance: f32) -> Self {
        Self([Vec4::splat(distance); MEASURES / 4])
    }

    fn set(&mut self, measure: usize, distance: f32) {
        self.0[measure / 4][measure % 4] = distance;
    }

    #[inline]
    fn zip(&self, other: &Self, combine: impl Fn(Vec4, Vec4) -> Vec4) -> Self {
        Self(std::array::from_fn(|i| combine(self.0[i], other.0[i])))
    }

    /// About those of the point half way between the two.
    #[inline]
    pub fn midpoint(&self, other: &Self) -> Self {
        self.zip(other, Vec4::midpoint)
    }
}

/// The least and the most that the `Distances` of a search's goal may be.
#[derive(Debug, Clone, Copy)]
pub(crate) struct GoalDistances {
    least: Distances,
    most: Distances,
}

impl GoalDistances {
    /// The metres that no way to the goal beats, from a point with these distances.
    #[inline]
    pub fn least_way_from(&self, point: &Distances) -> f32 {
        let gap = |i: usize| (point.0[i] - self.most.0[i]).max(self.least.0[i] - point.0[i]);
        (0..MEASURES / 4).map(gap).fold(Vec4::ZERO, Vec4::max).max_element()
    }
}

/// Which way a distance is measured. It matters only for links, since they may go one way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Direction {
    Either,
    FromLandmark,
    ToLandmark,
}

impl Direction {
    /// The measures that each landmark takes up. Without links one is enough, so there are twice as many landmarks.
    fn each_of(mesh: &NavMesh) -> &'static [Self] {
        if mesh.links.iter().next().is_none() { &[Self::Either] } else { &[Self::FromLandmark, Self::ToLandmark] }
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Landmarks {
    /// Where each tile's edges start in `corners`.
    first_corner: Vec<u32>,
    /// Of the start of each edge. Empty if there are no landmarks.
    corners: Vec<Distances>,
    /// Of the end of each link.
    link_ends: Vec<Distances>,
}

impl Landmarks {
    /// Whether a navmesh of this size has any.
    pub fn suit(mesh: &NavMesh) -> bool {
        // Measuring them again would hold up every chunk that is loaded.
        !mesh.level.is_streamed()
            && (MIN_POLYGONS..=MAX_POLYGONS).contains(&mesh.tiles.iter().map(|tile| tile.polygons.len()).sum())
    }

    /// The links of `mesh` are indexed.
    pub async fn measure(mesh: &NavMesh) -> Self {
        if !Self::suit(mesh) {
            return Self::default();
        }
        let first_corner = super::starts(mesh.tiles.iter().map(|tile| tile.edges.len() as u32));
        let corners = vec![Distances::all(0.0); first_corner[mesh.tiles.len()] as usize];
        let link_ends = vec![Distances::all(0.0); mesh.links.iter().count()];
        let mut landmarks = Self { first_corner, corners, link_ends };
        survey::measure_all(mesh, &mut landmarks).await;
        landmarks
    }

    /// `None` if there are no landmarks.
    pub fn of_goal(&self, mesh: &NavMesh, goal: Spot) -> Option<GoalDistances> {
        if self.corners.is_empty() {
            return None;
        }
        let (mut least, mut most) = (Distances::all(0.0), Distances::all(f32::INFINITY));
        for (edge, corner) in mesh.edges(goal.polygon).iter().zip(self.of_corners(mesh, goal.polygon)) {
            let walk = edge.start.distance(goal.position.xz());
            least = least.zip(corner, |least, corner| least.max(corner - walk));
            most = most.zip(corner, |most, corner| most.min(corner + walk));
        }
        // The way from a landmark tells only about what is nearer to it than the goal, and the way to it about the
        // rest.
        for (measure, direction) in (0..MEASURES).zip(Direction::each_of(mesh).iter().cycle()) {
            match direction {
                Direction::Either => {}
                Direction::FromLandmark => most.set(measure, f32::INFINITY),
                Direction::ToLandmark => least.set(measure, 0.0),
            }
        }
        Some(GoalDistances { least, most })
    }

    /// By edge of the polygon. There must be landmarks.
    #[inline]
    pub fn of_corners(&self, mesh: &NavMesh, id: PolygonId) -> &[Distances] {
        &self.corners[self.corner_range(mesh, id)]
    }

    /// Of the end of the link with this index. There must be landmarks.
    pub fn of_link_end(&self, index: u32) -> &Distances {
        &self.link_ends[index as usize]
    }

    pub fn memory(&self) -> usize {
        size_of_val(&*self.first_corner) + size_of_val(&*self.corners) + size_of_val(&*self.link_ends)
    }

    #[inline]
    fn corner_range(&self, mesh: &NavMesh, id: PolygonId) -> Range<usize> {
        let (first, edges) = (self.first_corner[id.tile as usize], &mesh.polygon(id).edges);
        (first + edges.start) as usize..(first + edges.end) as usize
    }
}
