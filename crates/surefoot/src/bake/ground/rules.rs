use glam::{DVec2, Vec2, Vec3};

use crate::body::Metrics;
use crate::geometry::{Triangle, flat};

/// Extra clearance from walls, in metres. `NEEDLESS_CUT` and `MAX_GAIN` may use it up, but no more.
pub(super) const SKIN: f32 = 0.008;
/// A blocker that reaches less than this into the ground is skipped.
pub(super) const NEEDLESS_CUT: f64 = 0.003;
/// How far a simplified outline may move outward, and inward.
pub(super) const MAX_GAIN: f64 = 0.005;
pub(super) const MAX_LOSS: f64 = 0.01;
/// How far ground sticks out over an edge that it shares with no other triangle, which seals cracks.
pub(super) const OVERHANG: f32 = 0.003;
/// Floors that are closer in height are flush.
pub(super) const FLUSH: f32 = 0.005;
/// Outlines are rounded to this many units a metre.
pub(super) const UNITS: f64 = 1024.0;
/// How far the polygon round a corner may stick out beyond the true arc. Twice this and `SKIN` stay under 10 cm,
/// so that a door 10 cm wider than the body is open even between two corners.
const MAX_ARC_EXCESS: f32 = 0.04;
/// How far an apron goes on past each end of its step, as shares of its depth: at the step, and at its far side.
pub(super) const APRON_OVERRUN: f32 = 0.45;
pub(super) const APRON_FAR_OVERRUN: f32 = 0.25;
/// The least margin from a ledge; it must exceed `OVERHANG`.
const LEAST_LEDGE_MARGIN: f32 = 0.015;
/// How far a proxy may be from the dense surface that it stands for: in metres, and in body radii.
const MAX_TOLERANCE: f32 = 0.02;
const MAX_TOLERANCE_RADII: f32 = 0.05;
/// In tolerances: the longest side of a fine triangle, the reach of a cluster of their corners, and the height of
/// litter.
const FINE: f32 = 15.0;
const WIDEST_CLUSTER: f32 = 16.0;
const HIGHEST_LITTER: f32 = 4.0;
/// Litter is also at most this share of a step high.
const LITTER_STEP_SHARE: f32 = 0.25;

/// The measures that the bake derives from a body, in metres.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Rules {
    pub metrics: Metrics,
    /// From walls.
    pub(super) clearance: f32,
    pub(super) ledge_margin: f32,
    /// How far ground is carried on over a step down or a gap. Its corners are within the body's foot radius.
    pub apron: f32,
    /// The widest gap that is walked over.
    pub(super) gap: f32,
    /// Turns a normal on to the next side of a rounded corner.
    pub(super) arc_step: DVec2,
    /// Triangles this far outside a tile still shape it.
    pub margin: f32,
    /// The most slack that a proxy may have.
    pub tolerance: f32,
    pub(super) widest_cluster: f32,
    pub(super) highest_litter: f32,
}

impl Rules {
    pub fn new(metrics: Metrics) -> Self {
        let clearance = metrics.radius + SKIN;
        let ledge_margin = metrics.ledge_margin.max(LEAST_LEDGE_MARGIN);
        // Its corners stay within the foot radius even where the outline moves outward.
        let apron =
            (metrics.foot_radius - MAX_GAIN as f32 - OVERHANG / 2.0) / Vec2::new(1.0, APRON_FAR_OVERRUN).length();
        let gap = 0.9 * metrics.radius;
        let widest = clearance.max(ledge_margin);
        let widest_step = 2.0 * libm::acos(f64::from(widest / (widest + MAX_ARC_EXCESS)));
        let quarter = std::f64::consts::FRAC_PI_2;
        let (sin, cos) = libm::sincos(quarter / (quarter / widest_step).ceil().max(2.0));
        let tolerance = MAX_TOLERANCE.min(MAX_TOLERANCE_RADII * metrics.radius);
        Self {
            metrics,
            clearance,
            ledge_margin,
            apron,
            gap,
            arc_step: DVec2::new(cos, sin),
            margin: widest + MAX_ARC_EXCESS + tolerance + 2.0 * gap,
            tolerance,
            widest_cluster: WIDEST_CLUSTER * tolerance,
            highest_litter: (HIGHEST_LITTER * tolerance).min(LITTER_STEP_SHARE * metrics.step),
        }
    }

    /// Those for the body as it crouches, if it can.
    pub(super) fn crouched(&self) -> Option<Self> {
        self.metrics.can_crouch().then(|| Self::new(self.metrics.posed(true)))
    }

    /// Whether a surface with this unit normal can be stood on.
    pub(super) fn is_gentle(&self, normal: Vec3) -> bool {
        normal.y >= self.metrics.min_normal_y
    }

    /// Whether it is so small that a body touches many of its kind at once.
    pub(super) fn is_fine(&self, triangle: &Triangle) -> bool {
        flat::ring(&triangle.0).all(|(a, b)| a.distance_squared(b) < (FINE * self.tolerance).powi(2))
    }

    /// The most that anything lifts a body off its floor.
    pub(super) fn highest_lift(&self) -> f32 {
        self.metrics.step + self.metrics.radius
    }

    /// The furthest that a blocker reaches from its source.
    pub(super) fn reach(&self) -> f32 {
        self.margin - 2.0 * self.gap
    }
}
