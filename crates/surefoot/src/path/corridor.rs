//! The polygons that a walk leads through, and the taut string within them.

use std::cell::Cell;

use glam::{Vec2, Vec3Swizzles};

use super::corner_cache::CornerCache;
use crate::geometry::flat;
use crate::navmesh::{NavMesh, PolygonId, Portal, Spot};
use crate::store::stored;

/// Points that are closer, in metres, give no direction.
const SAME_PLACE: f32 = 1e-3;
/// A runner may miss a portal that is narrower, in metres.
const FINE_PORTAL: f32 = 0.03;
/// A walker that cuts a corner comes back into the corridor within this many portals.
const LOOKED_AHEAD: usize = 8;

#[derive(Debug, Clone)]
pub(crate) struct Corridor {
    /// The next one last.
    portals: Vec<Portal>,
    pub end: Spot,
    /// How many of the next portals only lead back to where the walker left the corridor.
    strayed: usize,
    cache: Option<CornerCache>,
}

stored!(Corridor { portals, end, strayed, cache });

/// Where the string bends, or ends.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Corner {
    pub at: Vec2,
    pub polygon: PolygonId,
    /// 1 if the string turns left round it, -1 if right, and 0 at the end.
    pub side: f32,
    /// How many portals come after it.
    portals_after: usize,
}

stored!(Corner { at, polygon, side, portals_after } if |corner| corner.side != 0.0 || corner.portals_after == 0);

impl Corridor {
    pub fn new(end: Spot) -> Self {
        Self { portals: Vec::new(), end, strayed: 0, cache: None }
    }

    /// Makes room for `portals`, and for those that straying adds.
    pub fn reserve(&mut self, portals: usize) {
        const STRAYING: usize = 8;
        self.portals.reserve_exact(portals + STRAYING);
    }

    pub fn prepend(&mut self, portal: Portal) {
        self.portals.push(portal);
    }

    /// The next one first.
    pub fn portals(&self) -> impl Iterator<Item = &Portal> {
        self.portals.iter().rev()
    }

    /// Those that are still to be entered.
    pub fn polygons(&self) -> impl Iterator<Item = PolygonId> + '_ {
        self.portals.iter().map(|portal| portal.polygon).chain([self.end.polygon])
    }

    /// Whether `mesh` has all of its polygons.
    pub fn fits(&self, mesh: &NavMesh) -> bool {
        self.polygons()
            .chain(self.cache.map(|cache| cache.corner.polygon).filter(|_| self.is_corner_ahead()))
            .all(|id| mesh.has(id))
    }

    fn is_corner_ahead(&self) -> bool {
        self.cache
            .as_ref()
            .is_some_and(|cache| cache.corner.side == 0.0 || cache.corner.portals_after < self.portals.len())
    }

    /// Moves the end along a straight line, for a walker that is in `polygon`.
    pub fn move_end(&mut self, mesh: &NavMesh, polygon: PolygonId, travel: Vec2) {
        let origin = self.end.position.xz();
        let traced = mesh.trace(self.end.polygon, origin, travel, |portal, _| {
            self.append(portal, polygon);
            true
        });
        self.set_end(mesh.spot(traced.polygon, origin + travel * traced.share));
    }

    /// Lets it go on through a portal of its last polygon, for a walker that is in `polygon`.
    pub(super) fn append(&mut self, portal: Portal, polygon: PolygonId) {
        let goes_back =
            !self.portals.is_empty() && self.portals.get(1).map_or(polygon, |before| before.polygon) == portal.polygon;
        self.portals.splice(..usize::from(goes_back), (!goes_back).then_some(portal));
    }

    /// `end` is in its last polygon.
    pub(super) fn set_end(&mut self, end: Spot) {
        (self.end, self.cache) = (end, None);
    }

    /// The corners of the string from `from`, which is before the next portal. The end comes last.
    pub fn corners(&self, from: Vec2) -> impl Iterator<Item = Corner> + '_ {
        let after = |corner: &Corner| (corner.side != 0.0).then(|| self.next_corner(corner.at, corner.portals_after));
        // Lazily: a walker mostly needs only the first.
        let mut last: Option<Corner> = None;
        std::iter::from_fn(move || {
            last = Some(last.as_ref().map_or_else(|| Some(self.first_corner(from)), after)?);
            last
        })
    }

    fn seen_corner(&self, from: Vec2) -> Option<Corner> {
        let cache = self.cache.as_ref().filter(|cache| self.strayed == 0 && cache.holds_from(from))?;
        self.is_corner_ahead().then_some(cache.corner)
    }

    fn first_corner(&self, from: Vec2) -> Corner {
        self.seen_corner(from).unwrap_or_else(|| self.next_corner(from, self.portals.len()))
    }

    /// Makes `corners` quick from here on.
    pub fn look_ahead(&mut self, from: Vec2) {
        if self.strayed > 0 || self.seen_corner(from).is_some() {
            return;
        }
        let corner = self.next_corner(from, self.portals.len());
        self.cache = Some(CornerCache::new(from, corner, &self.portals[corner.portals_after..]));
    }

    fn next_corner(&self, apex: Vec2, portals: usize) -> Corner {
        let end = self.end.position.xz();
        let is_on_portal = |portal: &Portal| {
            flat::nearest_on_segment(apex, portal.left, portal.right).distance_squared(apex) < SAME_PLACE * SAME_PLACE
        };
        let ahead = self.portals[..portals].iter().enumerate().rev().skip_while(|(_, portal)| is_on_portal(portal));
        let mut portals =
            ahead.map(|(i, portal)| (i, portal.left - apex, portal.right - apex)).chain([(0, end - apex, end - apex)]);
        let corner = |i: usize, side: f32| {
            let portal = &self.portals[i];
            Corner {
                at: if side > 0.0 { portal.left } else { portal.right },
                polygon: portal.polygon,
                side,
                portals_after: i,
            }
        };
        if let Some((first, mut left, mut right)) = portals.next() {
            let (mut left_portal, mut right_portal) = (first, first);
            for (i, new_left, new_right) in portals {
                if right.perp_dot(new_right) >= 0.0 {
                    if left.perp_dot(new_right) > 0.0 {
                        return corner(left_portal, 1.0);
                    }
                    (right, right_portal) = (new_right, i);
                }
                if left.perp_dot(new_left) <= 0.0 {
                    if right.perp_dot(new_left) < 0.0 {
                        return corner(right_portal, -1.0);
                    }
                    (left, left_portal) = (new_left, i);
                }
            }
        }
        Corner { at: end, polygon: self.end.polygon, side: 0.0, portals_after: 0 }
    }

    /// Notes that the walker went through `portal`, out of the polygon `from`.
    pub fn pass(&mut self, portal: Portal, from: PolygonId) {
        match self.portals.iter().rev().take(LOOKED_AHEAD).position(|ahead| ahead.polygon == portal.polygon) {
            Some(skipped) => {
                self.portals.truncate(self.portals.len() - skipped - 1);
                self.strayed = self.strayed.saturating_sub(skipped + 1);
            }
            None => {
                self.portals.push(Portal { polygon: from, left: portal.right, right: portal.left });
                self.strayed += 1;
            }
        }
    }

    /// After straying, cuts across to the second corner if the ground is free and no dearer.
    /// Returns whether it has to go back instead, to a portal that it may well miss again.
    pub fn straighten(&mut self, mesh: &NavMesh, polygon: PolygonId, from: Vec2) -> bool {
        if self.strayed == 0 {
            return false;
        }
        let Some(target) = self.corners(from).nth(1) else { return false };
        let cost = mesh.cost(polygon);
        thread_local! {
            static SHORTCUT: Cell<Vec<Portal>> = const { Cell::new(Vec::new()) };
        }
        let mut shortcut = SHORTCUT.take();
        shortcut.clear();
        let traced = mesh.trace(polygon, from, target.at - from, |portal, _| {
            shortcut.push(portal);
            mesh.cost(portal.polygon) <= cost
        });
        let rejoined = self.portals[target.portals_after..].iter().position(|portal| portal.polygon == traced.polygon);
        if let Some(offset) = rejoined.filter(|_| traced.wall.is_none()) {
            self.portals.truncate(target.portals_after + offset);
            self.portals.extend(shortcut.iter().rev());
            (self.strayed, self.cache) = (0, None);
        }
        SHORTCUT.set(shortcut);
        traced.wall.is_some() && self.portals[target.portals_after..].iter().any(is_fine)
    }

    /// The polygon under the point of the string from `from` to `corner` that is `share` of the way along.
    pub fn polygon_at(&self, from: &Corner, corner: &Corner, share: f32) -> PolygonId {
        let point = from.at.lerp(corner.at, share);
        let between = self.portals[corner.portals_after..from.portals_after].iter().rev();
        let passed = between.take_while(|portal| {
            let onward =
                if portal.left == portal.right { corner.at - from.at } else { (portal.right - portal.left).perp() };
            onward.dot(point - portal.left) >= 0.0
        });
        passed.last().map_or(from.polygon, |portal| portal.polygon)
    }

    /// Spots along the string from `start`, at most `spacing` metres apart and with each corner among them. Each comes
    /// with the heading that leads to it, and with the metres from `start`.
    pub fn strides<'a>(
        &'a self,
        mesh: &'a NavMesh,
        start: Spot,
        spacing: f32,
    ) -> impl Iterator<Item = (Spot, Vec2, f32)> + 'a {
        let straights = self.corners(start.position.xz()).scan((self.outset(start), 0.0), |(from, along), corner| {
            let straight = (*from, corner, *along);
            (*from, *along) = (corner, *along + from.at.distance(corner.at));
            Some(straight)
        });
        straights.flat_map(move |(from, corner, along)| {
            let (heading, length) = (corner.at - from.at).normalize_and_length();
            let parts = (length / spacing).ceil();
            (1..=parts as u32).map(move |part| {
                let share = part as f32 / parts;
                let spot = mesh.spot(self.polygon_at(&from, &corner, share), from.at.lerp(corner.at, share));
                (spot, heading, along + length * share)
            })
        })
    }

    /// Whether one of the next few portals is so narrow that a walker may well miss it.
    pub fn has_fine_portal_ahead(&self) -> bool {
        self.portals.iter().rev().take(LOOKED_AHEAD).any(is_fine)
    }

    /// Takes a walker `metres` along the very string, and gives its polygon and its place.
    pub fn trace_string(&mut self, mesh: &NavMesh, start: Spot, mut metres: f32) -> (PolygonId, Vec2) {
        let mut point = start.position.xz();
        for corner in self.corners(point) {
            (point, metres) = (point.move_towards(corner.at, metres), metres - point.distance(corner.at));
            if metres <= 0.0 {
                break;
            }
        }
        let gap = |id: PolygonId| mesh.tiles[id.tile as usize].clamp(mesh.polygon(id), point).distance(point).to_bits();
        let ahead = self.portals.iter().rev().take(LOOKED_AHEAD).map(|portal| portal.polygon);
        // Of the polygons that hold the point, the furthest on.
        let nearest =
            ahead.zip(1..).fold((start.polygon, 0), |best, next| if gap(next.0) <= gap(best.0) { next } else { best });
        self.portals.truncate(self.portals.len() - nearest.1);
        (self.strayed, self.cache) = (self.strayed.saturating_sub(nearest.1), None);
        (nearest.0, point)
    }

    /// The start of a string, as a corner.
    pub fn outset(&self, start: Spot) -> Corner {
        Corner { at: start.position.xz(), polygon: start.polygon, side: 0.0, portals_after: self.portals.len() }
    }
}

fn is_fine(portal: &Portal) -> bool {
    portal.left.distance(portal.right) < FINE_PORTAL
}
