//! The way to a goal: walks, with a link between each and the next.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Corridor;
use crate::navmesh::{Connection, NavMesh, PolygonId, Portal, Spot};
use crate::store::stored;

#[derive(Clone, Copy)]
pub(super) enum Transition {
    Portal(Portal),
    Link(u32),
}

#[derive(Debug, Clone)]
pub(crate) struct Leg {
    pub corridor: Corridor,
    /// Starts where the corridor ends. `None` for the last leg.
    pub link: Option<Arc<Connection>>,
}

stored!(Leg { corridor, link });

#[derive(Debug, Clone)]
pub(crate) struct Plan {
    /// Where `leg` began.
    pub start: Spot,
    pub leg: Leg,
    /// The next one last.
    pub(super) later: Vec<Leg>,
    pub cost: f32,
    /// Otherwise it ends at the nearest place that can be reached.
    pub is_complete: bool,
}

stored!(Plan { start, leg, later, cost, is_complete });

impl Plan {
    /// `transitions` has the last first.
    pub(super) fn new(
        mesh: &NavMesh,
        transitions: &[Transition],
        [start, end]: [Spot; 2],
        cost: f32,
        is_complete: bool,
    ) -> Self {
        let mut leg = Leg { corridor: Corridor::new(end), link: None };
        let mut later = Vec::new();
        leg.corridor
            .reserve(transitions.iter().take_while(|transition| matches!(transition, Transition::Portal(_))).count());
        for transition in transitions {
            match *transition {
                Transition::Portal(portal) => leg.corridor.prepend(portal),
                Transition::Link(index) => {
                    let link = mesh.links.get(index);
                    let earlier = Leg { corridor: Corridor::new(link.from), link: Some(Arc::clone(link)) };
                    later.push(std::mem::replace(&mut leg, earlier));
                }
            }
        }
        Self { start, leg, later, cost, is_complete }
    }

    pub fn legs(&self) -> impl Iterator<Item = &Leg> {
        std::iter::once(&self.leg).chain(self.later.iter().rev())
    }

    /// Whether `mesh` has all the polygons that lie ahead.
    pub fn fits(&self, mesh: &NavMesh) -> bool {
        self.legs().all(|leg| leg.corridor.fits(mesh) && leg.link.iter().all(|link| mesh.has_ends_of(link)))
    }

    /// From corner to corner, for a walker at `start` on the first leg.
    pub fn length_from(&self, mesh: &NavMesh, mut start: Spot) -> f32 {
        let mut length = 0.0;
        for leg in self.legs() {
            let mut last = start.position;
            for corner in leg.corridor.corners(last.xz()) {
                let next = mesh.spot(corner.polygon, corner.at).position;
                length += std::mem::replace(&mut last, next).distance(next);
            }
            if let Some(link) = &leg.link {
                length += last.distance(link.end());
                start = link.to;
            }
        }
        length
    }

    /// Whether it walks on any ground that costs more or less than that at its start.
    pub(super) fn has_uneven_costs(&self, mesh: &NavMesh) -> bool {
        let mut polygons = self.legs().flat_map(|leg| leg.corridor.polygons());
        mesh.has_ground_costs() && polygons.any(|id| mesh.cost(id) != mesh.cost(self.start.polygon))
    }

    /// Of its strings, measured by samples.
    pub(super) fn walking_cost(&self, mesh: &NavMesh) -> f32 {
        const SAMPLES: f32 = 64.0;
        let (mut start, mut cost) = (self.start, 0.0);
        for leg in self.legs() {
            let (mut walked, spacing) = (0.0, (self.cost / SAMPLES).max(mesh.metrics.radius));
            for (spot, _, along) in leg.corridor.strides(mesh, start, spacing) {
                cost += mesh.cost(spot.polygon) * (along - std::mem::replace(&mut walked, along));
            }
            start = leg.link.as_ref().map_or(start, |link| link.to);
        }
        cost
    }

    /// The spot that is `metres` before its end, or else its start. In place of one on a link it gives the link's end.
    pub fn short_of_end(&self, mesh: &NavMesh, mut metres: f32) -> Spot {
        let legs: Vec<&Leg> = self.legs().collect();
        for (index, leg) in legs.iter().enumerate().rev() {
            let link = index.checked_sub(1).and_then(|before| legs[before].link.as_ref());
            let start = link.map_or(self.start, |link| link.to);
            let outset = leg.corridor.outset(start);
            let corners: Vec<_> = std::iter::once(outset).chain(leg.corridor.corners(outset.at)).collect();
            for pair in corners.windows(2).rev() {
                let length = pair[0].at.distance(pair[1].at);
                if metres < length {
                    let share = 1.0 - metres.max(0.0) / length;
                    return mesh
                        .spot(leg.corridor.polygon_at(&pair[0], &pair[1], share), pair[0].at.lerp(pair[1].at, share));
                }
                metres -= length;
            }
            metres -= link.map_or(0.0, |link| link.length());
            if metres < 0.0 {
                return start;
            }
        }
        self.start
    }

    pub fn end(&self) -> Vec3 {
        self.later.first().unwrap_or(&self.leg).corridor.end.position
    }

    /// Slides the end toward `point`, and gives where it gets to. The walker is in `polygon`, or else at the start.
    pub fn drag_end(&mut self, mesh: &NavMesh, polygon: Option<PolygonId>, point: Vec2) -> Vec3 {
        let landing = self.legs().filter_map(|leg| leg.link.as_ref()).last().map(|link| link.to.polygon);
        let first = landing.or(polygon).unwrap_or(self.start.polygon);
        let corridor = &mut self.later.first_mut().unwrap_or(&mut self.leg).corridor;
        corridor.move_end(mesh, first, point - corridor.end.position.xz());
        corridor.end.position
    }

    /// Visits spots along its walks. `visit` gives the metres to the next, or `None` to stop; so does this then.
    pub fn sample(&self, mesh: &NavMesh, mut visit: impl FnMut(Spot) -> Option<f32>) -> Option<()> {
        let mut start = self.start;
        for leg in self.legs() {
            let (mut from, mut next) = (leg.corridor.outset(start), visit(start)?);
            for corner in leg.corridor.corners(from.at) {
                let length = from.at.distance(corner.at);
                while next < length {
                    let (polygon, point) = (
                        leg.corridor.polygon_at(&from, &corner, next / length),
                        from.at.lerp(corner.at, next / length),
                    );
                    next += visit(mesh.spot(polygon, point))?;
                }
                (from, next) = (corner, next - length);
            }
            visit(leg.corridor.end)?;
            start = leg.link.as_ref().map_or(start, |link| link.to);
        }
        Some(())
    }

    /// Slides the start and the end of the link after leg `index` by `shifts`, and the walks on both sides with them.
    /// `connect` gives the link between the new spots; if there is none, nothing changes. The walker is in `polygon`.
    pub fn move_link(
        &mut self,
        mesh: &NavMesh,
        polygon: PolygonId,
        index: usize,
        shifts: [Vec2; 2],
        connect: impl FnOnce(&Connection, [Spot; 2]) -> Option<Connection>,
    ) -> Option<()> {
        let old = Arc::clone(self.legs().nth(index)?.link.as_ref()?);
        let [from, to] = old.ends_after(mesh, shifts);
        let link = connect(&old, [from, to])?;
        let landing = index.checked_sub(1).and_then(|before| self.legs().nth(before)?.link.as_ref());
        let polygon = landing.map_or(polygon, |link| link.to.polygon);
        let before = self.leg_mut(index);
        // It may have been cut short for a run-up.
        before.corridor.move_end(mesh, polygon, (old.start() - before.corridor.end.position).xz());
        mesh.glide(old.from, shifts[0], |portal, _| before.corridor.append(portal, polygon));
        before.corridor.set_end(from);
        before.link = Some(Arc::new(link));
        let after = &mut self.leg_mut(index + 1).corridor;
        mesh.glide(old.to, shifts[1], |portal, from| after.pass(portal, from));
        after.straighten(mesh, to.polygon, to.position.xz());
        Some(())
    }

    fn leg_mut(&mut self, index: usize) -> &mut Leg {
        let count = self.later.len();
        if index == 0 { &mut self.leg } else { &mut self.later[count - index] }
    }

    /// Goes on to the leg that starts where this leg's link ends.
    pub fn finish_leg(&mut self) {
        if let Some((link, next)) = self.leg.link.take().zip(self.later.pop()) {
            (self.start, self.leg) = (link.to, next);
        }
    }
}
