//! Where along a ledge an agent leaps. A link that the bake has found stands for the whole stretch of edge that it
//! slides along: the agent may take it anywhere there, once it has proven the leap at that place too.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Agent, Mode};
use crate::geometry::flat;
use crate::moves;
use crate::navmesh::{Connection, NavMesh, Spot, Technique};
use crate::path::Plan;

/// In radii: it chooses its place from this far away.
const FORESIGHT: f32 = 25.0;
/// In radii: it moves a leap no further than this at a time, and not by less than this.
const LONGEST_SHIFT: f32 = 12.0;
const LEAST_SHIFT: f32 = 0.1;
/// In radii: files are at least this far apart.
const FILE_SPACING: f32 = 2.3;
/// Leaps are of one flight if each starts within this many radii of the last one's end, along its heading,
const LONGEST_TREAD: f32 = 7.0;
/// and their ledges are parallel to within this cosine.
const PARALLEL: f32 = 0.95;

/// The next leap of a way and those that follow it at once, as on stairs with high risers. They move together.
/// A place along the ledge is given as its dot product with `right`.
#[derive(Clone, Copy)]
pub(crate) struct Ledge {
    /// Along the edge, of unit length.
    pub right: Vec2,
    pub leaps: usize,
    /// Of the first leap, and of the last.
    pub start: Spot,
    pub end: Spot,
    /// The corners of the way before and after.
    pub before: Vec2,
    pub after: Vec2,
}

impl Ledge {
    fn of(plan: &Plan, walker: Vec2, mesh: &NavMesh) -> Option<Self> {
        let first = plan.leg.link.as_deref()?;
        let right = edge_of(first, mesh)?;
        let (mut leaps, mut end, mut after) = (0, first.from, walker);
        for leg in plan.legs() {
            let mut corners = leg.corridor.corners(end.position.xz());
            after = corners.next()?.at;
            let is_next = |link: &&Connection| {
                let tread = (link.start() - end.position).xz().perp_dot(right).abs();
                let is_parallel = || edge_of(link, mesh).is_some_and(|edge| edge.dot(right) > PARALLEL);
                leaps == 0
                    || (after == link.start().xz() && tread < LONGEST_TREAD * mesh.metrics.radius && is_parallel())
            };
            let Some(link) = leg.link.as_deref().filter(is_next) else { break };
            (leaps, end) = (leaps + 1, link.to);
        }
        let bends = plan.leg.corridor.corners(walker).filter(|corner| corner.side != 0.0);
        Some(Self {
            right,
            leaps,
            start: first.from,
            end,
            before: bends.last().map_or(walker, |corner| corner.at),
            after,
        })
    }

    /// Where the first leap is.
    pub fn place(&self) -> f32 {
        self.start.position.xz().dot(self.right)
    }

    /// Whether the ground that it starts from is so short that nobody can stand behind another there.
    pub fn is_on_tread(&self, mesh: &NavMesh) -> bool {
        let back = self.right.perp() * 2.0 * mesh.metrics.radius;
        mesh.trace(self.start.polygon, self.start.position.xz(), back, |_, _| true).wall.is_some()
    }

    /// The ends of the free ground along the edge.
    pub fn extent(&self, mesh: &NavMesh) -> [f32; 2] {
        let travel = self.right * LONGEST_SHIFT * mesh.metrics.radius;
        [-travel, travel].map(|travel| mesh.glide(self.start, travel, |_, _| {}).position.xz().dot(self.right))
    }

    /// Places within `extent` at which bodies cross side by side. Whoever asks gets the same ones.
    pub fn files(&self, extent: [f32; 2], mesh: &NavMesh) -> impl Iterator<Item = f32> + use<> {
        let (spacing, reach) = (FILE_SPACING * mesh.metrics.radius, LONGEST_SHIFT * mesh.metrics.radius);
        let travel = self.right * 2.0 * reach;
        let walls = |spot: Spot| {
            [-travel, travel].map(|travel| mesh.glide(spot, travel, |_, _| {}).position.xz().dot(self.right))
        };
        let ([a, b], [c, d]) = (walls(self.start), if self.leaps > 1 { walls(self.end) } else { [f32::MIN, f32::MAX] });
        let (left, right) = (a.max(c), b.min(d));
        // Between two walls they share the width evenly. Along a longer ledge they keep to a grid.
        let width = right - left;
        let (origin, spacing) = match width < travel.length() {
            true => (right, width.max(spacing) / (width / spacing).floor().max(1.0)),
            false => (0.0, spacing),
        };
        let [first, last] = [extent[0].max(left), extent[1].min(right)].map(|place| (place - origin) / spacing);
        ((first - LEAST_SHIFT).ceil() as i32..=(last + LEAST_SHIFT).floor() as i32)
            .map(move |file| origin + file as f32 * spacing)
    }

    /// Where it would take off and where it would land, at `place`.
    pub fn line_at(&self, place: f32) -> [Vec3; 2] {
        [self.start.position, self.end.position]
            .map(|end| end + flat::at_height(self.right * (place - self.place()), 0.0))
    }

    /// The metres that it walks before and after, if it leaps at `place`.
    pub fn walk_at(&self, place: f32) -> f32 {
        let [start, end] = self.line_at(place);
        self.before.distance(start.xz()) + end.xz().distance(self.after)
    }

    /// The place within `extent` with the shortest walk.
    fn nearest_place(&self, extent: [f32; 2]) -> f32 {
        let (to_start, from_end) = (self.start.position.xz() - self.before, self.after - self.end.position.xz());
        let [near, far] = [to_start, from_end].map(|walk| walk.perp_dot(self.right).abs());
        let share = near / (near + far).max(f32::MIN_POSITIVE);
        (self.place() + ((to_start + from_end) * share - to_start).dot(self.right)).max(extent[0]).min(extent[1])
    }
}

/// The direction of the edge that a found leap or a mantle crosses, to its right.
fn edge_of(link: &Connection, mesh: &NavMesh) -> Option<Vec2> {
    let heading = match &link.technique {
        Technique::Leap(leap) => leap.heading,
        Technique::Mantle(_) => (link.end() - link.start()).xz().normalize_or_zero(),
        _ => return None,
    };
    let rim = || mesh.trace(link.from.polygon, link.start().xz(), (link.end() - link.start()).xz(), |_, _| true).wall;
    link.placed.is_none().then(|| rim().map_or(heading.perp(), |rim| rim * rim.dot(heading.perp()).signum()))
}

impl Agent {
    /// The one that its way comes to next, unless it has begun its run-up.
    pub fn ledge(&self, mesh: &NavMesh) -> Option<Ledge> {
        let (plan, start) = self.way(mesh).plan?;
        Ledge::of(plan, start.position.xz(), mesh)
    }

    /// Moves the leaps that it comes near to where its way meets their ledge.
    pub fn align_leaps(&mut self, mesh: &NavMesh) {
        let Some(journey) = self.aside.as_ref().or(self.journey.as_ref()) else { return };
        let link = journey.plan.as_ref().and_then(|plan| plan.leg.link.as_deref());
        let is_near = |link: &Connection| link.start().distance(self.mover.position) < FORESIGHT * mesh.metrics.radius;
        if journey.aligned > 0 || !link.is_some_and(is_near) {
            return;
        }
        let ledge = self.ledge(mesh);
        if let Some(ledge) = &ledge {
            self.leap_at(ledge, ledge.nearest_place(ledge.extent(mesh)), mesh);
        }
        if let Some(journey) = self.aside.as_mut().or(self.journey.as_mut()) {
            journey.aligned = ledge.map_or(1, |ledge| ledge.leaps);
        }
    }

    /// Moves the leaps of `ledge` into one line at `place`, as far as they can be. Returns whether the first has moved.
    pub fn leap_at(&mut self, ledge: &Ledge, mut place: f32, mesh: &NavMesh) -> bool {
        let mut has_moved = false;
        for index in 0..ledge.leaps {
            let link_at = |agent: &Self| {
                agent.way(mesh).plan.and_then(|(plan, _)| {
                    plan.legs().nth(index)?.link.as_deref().map(|link| [link.start(), link.end()])
                })
            };
            let Some([start, _]) = link_at(self) else { break };
            let shift = place - start.xz().dot(ledge.right);
            let is_moved = shift.abs() > LEAST_SHIFT * mesh.metrics.radius
                && self.move_link(index, [ledge.right * shift; 2], mesh);
            has_moved |= is_moved && index == 0;
            place = link_at(self).map_or(place, |[_, end]| end.xz().dot(ledge.right));
        }
        has_moved
    }

    /// Where its next link needs more speed than it may have, it looks for a slower way to take that.
    pub(super) fn slow_link(&mut self, mesh: &NavMesh) {
        let top_speed = self.link_speed();
        let Some(journey) = self.aside.as_mut().or(self.journey.as_mut()).filter(|it| !it.has_slowed_link) else {
            return;
        };
        let link = journey.plan.as_ref().and_then(|plan| plan.leg.link.as_deref());
        let is_near = |link: &Connection| link.start().distance(self.mover.position) < FORESIGHT * mesh.metrics.radius;
        if let Some(link) = link.filter(|link| link.technique.needed_speed() > top_speed && is_near(link)) {
            let shifts = moves::of(link).shortening(link, mesh);
            journey.has_slowed_link = true;
            self.move_link(0, shifts, mesh);
        }
    }

    /// Slides the start and the end of one of the links ahead by `shifts`. Returns whether the move works there.
    pub fn move_link(&mut self, index: usize, shifts: [Vec2; 2], mesh: &NavMesh) -> bool {
        let walker =
            if let Mode::Crossing(_) = self.mode { None } else { self.foothold.map(|foothold| foothold.polygon) };
        let top_speed = self.link_speed();
        let connect = |old: &Connection, ends: [Spot; 2]| {
            let new = Connection {
                label: old.label.clone(),
                placed: old.placed,
                ..moves::of(old).between(ends, mesh, top_speed)?
            };
            let is_as_slow = new.technique.needed_speed() <= top_speed.max(old.technique.needed_speed());
            // A mantle's factor follows from its shape, which is never quite the same.
            let is_as_cheap = mesh.factor_of(&new).is_finite() && mesh.move_factor(&new) <= mesh.move_factor(old);
            (is_as_slow && is_as_cheap && mesh.crouches_on(&new) == mesh.crouches_on(old)).then_some(new)
        };
        let journey = self.aside.as_mut().or(self.journey.as_mut());
        let Some(journey) = journey.filter(|journey| journey.may_move_links()) else { return false };
        let moved = journey
            .plan
            .as_mut()
            .and_then(|plan| plan.move_link(mesh, walker.unwrap_or(plan.start.polygon), index, shifts, connect));
        moved.inspect(|()| journey.note_moved_link(index)).is_some()
    }
}
