//! Chooses where one who attends a target stands.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::context::Context;
use super::target::Target;
use super::view::AgentView;
use crate::body::Metrics;
use crate::geometry::flat;
use crate::navmesh::{Action, Spot};
use crate::path::FieldLimits;

const BEARINGS: usize = 24;
/// How far beyond the stop distance it looks when no post in sight of the target will do, in metres.
const SEARCH_RANGE: f32 = 8.0;
/// In radii. A place is narrow if the body's centre has less room than this across it.
const NARROW_WIDTH: f32 = 3.0;
/// In radii. A post this near to a narrow place blocks it too.
const DOOR_DISTANCE: f32 = 1.75;
/// The way that a target takes in this many seconds is kept clear.
const FORESIGHT: f32 = 1.2;

// Costs, in metres of walking.
/// For each metre that a follower is beyond the stop distance.
const TOO_FAR: f32 = 3.0;
/// For each metre short of it. A chaser pays this on both sides.
const TOO_NEAR: f32 = 14.0;
/// For each metre that a follower is nearer to another's post than it would like.
const FOLLOWER_CROWDING: f32 = 3.0;
/// Likewise for a chaser.
const CHASER_CROWDING: f32 = 6.0;
const TAKEN: f32 = 40.0;
const OBSTRUCTIVE: f32 = 12.0;
/// For getting past a target that stands in a narrow place.
const SQUEEZING_PAST: f32 = 25.0;
/// What staying put is worth.
const INERTIA: f32 = 5.0;

/// How near an escort keeps, in metres.
#[derive(Debug, Clone, Copy)]
pub(super) struct Distances {
    pub stop: f32,
    pub start: f32,
    pub walk: f32,
    pub manner: Manner,
}

/// How those who attend one target arrange themselves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    /// They go a few abreast, and keep out of its way.
    Company,
    /// Likewise, but one behind another.
    File,
    /// They surround it, and stand their ground.
    Hostile,
}

impl Distances {
    pub fn is_hostile(&self) -> bool {
        self.manner == Manner::Hostile
    }

    /// No nearer than the two bodies allow.
    pub fn clear_of(self, own: &Metrics, target: &Target) -> Self {
        /// In summed radii.
        const LEAST_DISTANCE: f32 = 1.1;
        /// In metres. With less between stopping and starting, it would do both over and over.
        const LEAST_SLACK: f32 = 0.125;
        let stop = self.stop.max(LEAST_DISTANCE * (own.radius + target.radius()));
        Self { stop, start: self.start.max(stop + LEAST_SLACK), ..self }
    }
}

pub(super) struct PostChooser<'a> {
    pub context: &'a Context<'a>,
    pub target: &'a Target<'a>,
    /// The target's, on the escort's navmesh.
    pub spot: Spot,
    pub distances: Distances,
}

impl PostChooser<'_> {
    fn own(&self) -> &AgentView<'_> {
        &self.context.view.own
    }

    /// The best post, or `None` if that is where it stands.
    pub fn choose(&self, may_stay: bool) -> Option<Vec3> {
        let (own, center, stop) = (self.own(), self.spot.position, self.distances.stop);
        let others = self.context.posts.round(self.target.id).filter(|other| other.0 != own.id);
        let (count, taken): (_, Vec<Vec3>) = (others.clone().count() + 1, others.filter_map(|other| other.1).collect());
        let girth = 2.2 * own.body().radius;
        let wanted_gap = if self.distances.is_hostile() { (6.0 * stop / count as f32).min(2.0 * stop) } else { 0.0 };
        let crowding = |post: Vec3| {
            let weight = if self.distances.is_hostile() { CHASER_CROWDING } else { FOLLOWER_CROWDING };
            let cost =
                |gap: f32| weight * (wanted_gap.max(1.7 * girth) - gap).max(0.0) + TAKEN * f32::from(gap < girth);
            taken.iter().map(|other| cost(other.distance(post))).sum::<f32>()
        };
        let far_cost = if self.distances.is_hostile() { TOO_NEAR } else { TOO_FAR };
        let is_plugged = self.is_narrow(self.spot);
        let mut best = (f32::INFINITY, 0.0, None);
        // Gives what the best so far costs, but for the walk there.
        let mut consider = |post: Spot, distance: f32, bonus: f32| {
            let is_past = is_plugged && (post.position - center).dot(own.feet() - center) < 0.0;
            let walk = post.position.distance(own.feet()) - bonus;
            let fair = walk + (far_cost * (distance - stop)).max(TOO_NEAR * (stop - distance));
            if fair < best.0 && post.position.distance(center) > own.body().radius + self.target.radius() {
                let cost = fair + crowding(post.position) + SQUEEZING_PAST * f32::from(is_past);
                let obstruction = if cost < best.0 && self.obstructs(post) { OBSTRUCTIVE } else { 0.0 };
                if cost + obstruction < best.0 {
                    best =
                        (cost + obstruction, cost + obstruction - walk, Some(post.position).filter(|_| bonus == 0.0));
                }
            }
            if best.0.is_finite() { best.1 } else { f32::INFINITY }
        };
        let mut flaws = f32::INFINITY;
        if let Some(here) = own.footing() {
            let distance = here.position.distance(center);
            if may_stay || distance < stop {
                flaws = consider(here, distance.max(stop), if may_stay { INERTIA } else { f32::MIN_POSITIVE });
            }
        }
        let (first, turn) =
            ((own.feet() - center).xz().normalize_or(Vec2::X), flat::heading(90.0 - 360.0 / BEARINGS as f32));
        for ring in 0..2 + count.isqrt() {
            for bearing in std::iter::successors(Some(first), |&last| Some(turn.rotate(last))).take(BEARINGS) {
                let (post, distance) = own.mesh.slide(self.spot, bearing * (stop + girth * ring as f32));
                flaws = consider(post, distance, 0.0);
            }
            self.context.view.spend(BEARINGS * (1 + taken.len() / 32));
            if flaws < far_cost * girth {
                break;
            }
        }
        if flaws >= OBSTRUCTIVE / 2.0 {
            self.each_further_place(|post, distance| _ = consider(post, distance, 0.0));
        }
        best.2
    }

    /// Round corners and over links, with their walking distances from the target.
    fn each_further_place(&self, mut visit: impl FnMut(Spot, f32)) {
        let (mesh, range) = (self.own().mesh, self.distances.stop + SEARCH_RANGE);
        self.context.view.with_field(mesh, self.spot, FieldLimits::of(range), |field| {
            for &polygon in field.polygons().iter().filter(|&&id| mesh.reach_from(id).holds(self.spot.polygon)) {
                mesh.each_grid_spot(polygon, self.spot.position.xz(), range, range / 12.0, |post| {
                    self.context.view.spend(1);
                    visit(post, field.distance_to(post));
                });
            }
        });
    }

    fn obstructs(&self, post: Spot) -> bool {
        let mesh = self.own().mesh;
        let reach = 3.0 * mesh.metrics.radius;
        let is_at_ladder = || {
            let mut links = mesh.links_at(post.polygon, false);
            links.any(|(_, link)| link.action() == Action::Climb && link.start().distance(post.position) < reach)
        };
        let is_before_door = || {
            let toward = (self.spot.position - post.position).xz().normalize_or_zero();
            [toward, -toward]
                .into_iter()
                .any(|way| self.is_narrow(mesh.slide(post, way * DOOR_DISTANCE * mesh.metrics.radius).0))
        };
        !self.distances.is_hostile()
            && (self.is_in_the_way(post.position) || is_at_ladder() || self.is_narrow(post) || is_before_door())
    }

    /// Whether the target is about to walk into one that stands at `post`.
    pub fn is_in_the_way(&self, post: Vec3) -> bool {
        let (from, travel) = (self.target.feet, self.target.velocity.xz() * FORESIGHT);
        let reach = 1.25 * (self.own().body().radius + self.target.radius());
        let end = from.xz() + travel + travel.normalize_or_zero() * reach;
        !self.distances.is_hostile()
            && (post - from).xz().dot(travel) > 0.0
            && (post.y - from.y).abs() < self.target.body().height
            && flat::nearest_on_segment(post.xz(), from.xz(), end).distance(post.xz()) < reach
    }

    /// A corner is not: it is cramped, but nobody has to get through it.
    fn is_narrow(&self, spot: Spot) -> bool {
        let (mesh, turn) = (self.own().mesh, flat::heading(67.5));
        let wide = NARROW_WIDTH * mesh.metrics.radius;
        let room =
            |direction: Vec2| wide * mesh.trace(spot.polygon, spot.position.xz(), direction * wide, |_, _| true).share;
        self.context.view.spend(4);
        std::iter::successors(Some(Vec2::X), |&last| Some(turn.rotate(last))).take(8).any(|across| {
            room(across) + room(-across) < wide && room(across.perp()).min(room(-across.perp())) >= wide / 2.0
        })
    }
}
