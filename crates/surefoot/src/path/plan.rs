//! The way to a goal: walks, with a link between each and the next.

use std::sync::Arc;

use glam::Vec3;

use super::Corridor;
use crate::navmesh::{Connection, Gate, NavMesh, Spot};

#[derive(Clone, Copy)]
pub(super) enum Crossing {
    Gate(Gate),
    Link(u32),
}

#[derive(Debug, Clone)]
pub(crate) struct Leg {
    pub corridor: Corridor,
    /// Starts where the corridor ends. `None` for the last leg.
    pub link: Option<Arc<Connection>>,
}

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

impl Plan {
    /// `crossings` has the last first.
    pub(super) fn new(
        mesh: &NavMesh,
        crossings: &[Crossing],
        [start, end]: [Spot; 2],
        cost: f32,
        is_complete: bool,
    ) -> Self {
        let mut leg = Leg { corridor: Corridor::new(end), link: None };
        let mut later = Vec::new();
        for crossing in crossings {
            match *crossing {
                Crossing::Gate(gate) => leg.corridor.prepend(gate),
                Crossing::Link(index) => {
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

    pub fn end(&self) -> Vec3 {
        self.later.first().unwrap_or(&self.leg).corridor.end.position
    }

    /// Goes on to the leg that starts where this leg's link ends.
    pub fn finish_leg(&mut self) {
        if let Some((link, next)) = self.leg.link.take().zip(self.later.pop()) {
            (self.start, self.leg) = (link.to, next);
        }
    }
}
