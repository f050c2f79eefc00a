//! Where the rim of the navmesh has open air beyond it, for one kind of move.

use glam::{Vec2, Vec3};

use crate::geometry::flat;
use crate::navmesh::{NavMesh, PolygonId};

/// In radii: how far out it looks, and how often along a wall.
const OUTWARD: f32 = 1.5;
const SPACING: f32 = 1.5;
/// The side of an opening is found by halving this often.
const HALVINGS: usize = 5;

/// How far a kind of move reaches, in metres.
pub(crate) struct Scope<'a> {
    pub mesh: &'a NavMesh,
    /// From navmesh to navmesh, seen from above.
    pub length: f32,
    /// The highest fence that it gets over.
    pub rise: f32,
    /// How far under a ledge its other end may be.
    pub depth: f32,
    /// It looks all along each wall for openings. Otherwise the middle of a ledge speaks for all of it.
    pub seeks_windows: bool,
}

impl Scope<'_> {
    /// Whether what ends the ground at `feet` is a drop, or is low enough to get over.
    pub(super) fn is_open(&self, feet: Vec3, outward: Vec2) -> bool {
        let body = &self.mesh.metrics;
        let outward = flat::at_height(outward * OUTWARD * body.radius, 0.0);
        // No window that the body fits through lies between two of these.
        let windows = if self.seeks_windows { (self.rise / body.height) as u32 } else { 0 };
        let heights = (0..=windows).map(|window| body.hip + self.rise - window as f32 * body.height);
        std::iter::once(body.hip).chain(heights).any(|height| {
            let origin = feet + Vec3::Y * height;
            !self.mesh.level.solid_index().is_blocked(origin, origin + outward)
        })
    }
}

/// The stretches of a wall of `polygon` at which the whole width of the body has open air ahead.
pub(super) fn openings(scope: &Scope, polygon: PolygonId, [start, end]: [Vec2; 2]) -> Vec<[Vec2; 2]> {
    let (mesh, radius, (along, length)) = (scope.mesh, scope.mesh.metrics.radius, (end - start).normalize_and_length());
    let is_open = |metres: f32| {
        let height = mesh.spot(polygon, start + along * metres.clamp(0.0, length)).position.y;
        scope.is_open(flat::at_height(start + along * metres, height), -along.perp())
    };
    let side = |mut open: f32, mut shut: f32| {
        for _ in 0..HALVINGS {
            let middle = open.midpoint(shut);
            *(if is_open(middle) { &mut open } else { &mut shut }) = middle;
        }
        open
    };
    let parts = ((length + 2.0 * radius) / (SPACING * radius)).ceil();
    let places = (0..=parts as u32).map(|part| (length + 2.0 * radius) * part as f32 / parts - radius);
    let (mut found, mut opened, mut last) = (Vec::new(), None, None::<f32>);
    for place in places {
        match (opened, is_open(place)) {
            (None, true) => opened = Some(last.map_or(place, |last| side(place, last))),
            (Some(first), false) => {
                found.extend(last.map(|last| [first, side(last, place)]).inspect(|_| opened = None))
            }
            _ => {}
        }
        last = Some(place);
    }
    found.extend(opened.zip(last).map(<[f32; 2]>::from));
    // The sides are found to within a little, so a window that the body just fits has its middle tried.
    let slack = 2.0 * SPACING * radius / (1 << HALVINGS) as f32;
    let inner = |[first, last]: [f32; 2]| {
        let berth = (radius + slack).min((last - first - slack) / 2.0);
        let ends = [
            if first > -radius { first + berth } else { 0.0 },
            if last < length + radius - slack { last - berth } else { length },
        ];
        let [first_end, last_end] = ends.map(|metres| metres.clamp(0.0, length));
        (last - first > 2.0 * radius - slack && first_end < last_end)
            .then(|| [start + along * first_end, start + along * last_end])
    };
    found.into_iter().filter_map(inner).collect()
}
