//! Works out the line of the feet over what stands between two spots, and checks that the body can follow it.

use glam::{Vec3, Vec3Swizzles};

use super::perform::pace;
use crate::body::Mover;
use crate::geometry::{Outline, flat};
use crate::moves::{areas, clearance};
use crate::navmesh::{Action, Connection, Mantle, NavMesh, PassedAreas, Spot, Technique};
use crate::work;

/// Lets a ledge that is exactly at the limit pass, in metres.
const ROUNDING: f32 = 0.002;
/// In metres: the room that it leaves to the face as it rises.
const STAND_OFF: f32 = 0.01;
/// In radii: its feet are level with the top from this far before that, to as far beyond it.
const LEAD: f32 = 0.5;
/// In metres. Something to hold is always this near to its capsule, or else little further than its ground is.
const ARM: f32 = 0.55;
/// The work of one design.
const DESIGN_WORK: usize = 600;

pub(crate) struct Mantler<'a> {
    pub(super) mesh: &'a NavMesh,
}

/// What stands between two places.
struct Hurdle {
    /// The least height at which the feet get from one to the other.
    top: f32,
    /// Metres along the line: where it begins, and where it ends if the ground beyond is lower.
    near_side: f32,
    far_side: Option<f32>,
}

impl<'a> Mantler<'a> {
    pub fn new(mesh: &'a NavMesh) -> Self {
        Self { mesh }
    }

    /// Whether the body may have any use for one. Any swimmer gets out onto a low bank.
    pub fn suits(mesh: &NavMesh) -> bool {
        mesh.metrics.mantle_height > 0.0 || mesh.metrics.swims_in(&mesh.level)
    }

    /// How far its feet may rise, out of water or on land.
    pub(super) fn highest_rise(&self, is_afloat: bool) -> f32 {
        let body = &self.mesh.metrics;
        body.mantle_height + if is_afloat { body.draught + body.step } else { 0.0 }
    }

    pub(super) fn highest_rise_from(&self, feet: Vec3) -> f32 {
        self.highest_rise(self.mesh.metrics.is_afloat(&self.mesh.level, feet)) + ROUNDING
    }

    /// No link is longer, seen from above. What is too wide to vault has ground on top.
    pub(in crate::moves) fn longest(&self) -> f32 {
        3.0 * self.mesh.metrics.radius + 2.0 * self.mesh.metrics.ledge_margin
    }

    /// A link over what is between two spots. Its ends are moved up to that.
    pub(super) fn prove_near(&self, from: Spot, to: Spot) -> Option<Connection> {
        let (mesh, hurdle) = (self.mesh, self.hurdle(from.position, to.position)?);
        let ((heading, length), berth) =
            ((to.position - from.position).xz().normalize_and_length(), mesh.metrics.radius + STAND_OFF);
        let moved = |end: Spot, metres: f32| {
            let end = mesh.slide(end, heading * metres).0;
            mesh.inset(end.polygon, end.position.xz())
        };
        self.prove(
            moved(from, hurdle.near_side - berth),
            hurdle.far_side.map_or(to, |far| moved(to, far + berth - length)),
        )
    }

    /// A link between two spots that stay as they are, if the body's costs allow it.
    pub(super) fn prove(&self, from: Spot, to: Spot) -> Option<Connection> {
        let (mesh, mantle) = (self.mesh, self.design(from.position, to.position)?);
        let mut link = Connection::new(from, to, Technique::Mantle(mantle));
        link.areas = PassedAreas::new(areas::pierced(mesh, &mantle.line(from.position, to.position)).collect());
        // By a shore, the bed may hold a body above the water that its spot is on.
        let is_afloat = |feet: Vec3| mesh.metrics.is_afloat(&mesh.level, feet);
        let starts_as_designed =
            !is_afloat(from.position) || is_afloat(Mover::placed(&mesh.level, mesh.metrics, from.position).position);
        let is_upright = !mesh.is_low(from.polygon) && !mesh.is_low(to.polygon);
        (starts_as_designed && is_upright && mesh.factor_of(&link).is_finite()).then_some(link)
    }

    pub(super) fn is_allowed(&self) -> bool {
        Self::suits(self.mesh) && ![Action::Mantle, Action::Vault].iter().all(|action| self.mesh.forbids(action.name()))
    }

    fn design(&self, from: Vec3, to: Vec3) -> Option<Mantle> {
        let (body, Hurdle { top, near_side, far_side }) = (&self.mesh.metrics, self.hurdle(from, to)?);
        let (heading, length) = (to - from).xz().normalize_and_length();
        let on_top = |along: f32| flat::at_height(from.xz() + heading * along.clamp(0.0, length), top);
        // From here up, the capsule is clear of the top.
        let clear = top - (body.hip - body.radius);
        let (risen, onto) = (from.with_y(from.y.max(clear)), on_top(near_side - LEAD * body.radius));
        let via = match far_side {
            None => [risen, onto, on_top(length), to, to],
            Some(far_side) => {
                let hanging = (top - body.mantle_height).min(clear);
                let let_go = if hanging > to.y + body.step { to.with_y(hanging) } else { to };
                [risen, onto, on_top(far_side + LEAD * body.radius), to.with_y(to.y.max(clear)), let_go]
            }
        };
        let mut mantle = Mantle { via, is_vault: far_side.is_some(), seconds: 0.0 };
        let line = mantle.line(from, to);
        let metres: f32 = line.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        mantle.seconds = metres / pace(body) + body.speed / body.acceleration;
        let is_drop_allowed = || via[4] == to || !self.mesh.forbids(Action::Drop.name());
        (from.y.max(via[4].y) - to.y <= body.max_drop.max(body.step)
            && is_drop_allowed()
            && clearance::fits(self.mesh, &line)
            && self.has_holds(&line[..line.len() - 1]))
        .then_some(mantle)
    }

    /// `None` if that is only a step, or is out of reach.
    fn hurdle(&self, from: Vec3, to: Vec3) -> Option<Hurdle> {
        let (body, highest) = (&self.mesh.metrics, from.y + self.highest_rise_from(from));
        let heading = (to - from).xz().try_normalize().filter(|_| to.y <= highest)?;
        work::count(DESIGN_WORK);
        let mut parts: Vec<(f32, f32, Outline)> = Vec::new();
        clearance::section(self.mesh, [from, to], [from.y.min(to.y), highest + body.height], |part| {
            let heights = || part.corners().iter().map(|corner| corner.y);
            parts.push((heights().fold(f32::MAX, f32::min), heights().fold(f32::MIN, f32::max), part));
        });
        parts.sort_by(|a, b| a.0.total_cmp(&b.0));
        // The first opening that is as high as the body, such as a window.
        let is_below = |lowest: f32, top: f32| lowest < top + body.height - ROUNDING;
        let top =
            parts.iter().fold(from.y.max(to.y), |top, part| if is_below(part.0, top) { top.max(part.1) } else { top });
        let extent_over = |ground: f32| {
            let rising = parts
                .iter()
                .filter(|part| is_below(part.0, top))
                .filter_map(|&(.., mut part)| part.keep(|corner| corner.y - ground - body.step).then_some(part));
            let distances = |part: Outline| {
                part.corners()
                    .iter()
                    .map(|&corner| (corner - from).xz().dot(heading))
                    .fold([f32::MAX, f32::MIN], |[near, far], at| [near.min(at), far.max(at)])
            };
            rising.map(distances).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
        };
        let [near_side, _] = extent_over(from.y).filter(|_| top <= highest)?;
        Some(Hurdle { top, near_side, far_side: extent_over(to.y).map(|[_, far]| far) })
    }

    /// Whether there is something within reach all along a line of feet.
    fn has_holds(&self, line: &[Vec3]) -> bool {
        /// In radii: how often it looks, and how much further than the ground under its feet a hold may be.
        const SPACING: f32 = 0.25;
        const BEYOND_GROUND: f32 = 0.1;
        let body = &self.mesh.metrics;
        let reach = ARM.max(body.hip - body.radius + BEYOND_GROUND * body.radius);
        let has_hold = |feet: Vec3| {
            let arms = body.capsule(feet, reach);
            self.mesh.level.solid_index().any_surface_in(&arms.bounds(), |surface| {
                let (on_axis, hold) = surface.triangle.nearest_to_segment(arms.start, arms.end);
                on_axis.distance(hold) <= arms.radius
            })
        };
        line.windows(2).all(|pair| {
            let parts = (pair[0].distance(pair[1]) / (SPACING * body.radius)).ceil();
            (0..parts as u32).all(|part| has_hold(pair[0].lerp(pair[1], part as f32 / parts)))
        })
    }
}

impl Mantle {
    fn line(&self, from: Vec3, to: Vec3) -> [Vec3; 7] {
        let [a, b, c, d, e] = self.via;
        [from, a, b, c, d, e, to]
    }
}
