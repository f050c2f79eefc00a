//! How far a chaser has come from where its chase began.

use glam::Vec3;

use crate::behavior::view::View;
use crate::path::FieldLimits;
use crate::store::record;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::behavior) struct Leash {
    pub(super) home: Vec3,
    /// Where it was when it last thought.
    last: Vec3,
    /// It was no further than this from home then, on foot.
    distance: f32,
}

record!(Leash { 1 => home, 2 => last, 3 => distance } if |leash| crate::error::is_near_bounds(leash.home));

impl Leash {
    pub(super) fn at(home: Vec3) -> Self {
        Self { home, last: home, distance: 0.0 }
    }

    /// The metres that it may yet go, at least. It takes a search only once it has walked as far as the leash is long.
    pub(super) fn slack(&mut self, length: f32, view: &View) -> f32 {
        let (own, feet) = (&view.own, view.own.feet());
        self.distance += std::mem::replace(&mut self.last, feet).distance(feet);
        if self.distance >= length {
            let ends = own.mesh.locate(self.home).zip(own.footing());
            let on_foot = ends.map(|ends| view.distance(own.mesh, ends.into(), FieldLimits::whole(length)));
            self.distance = on_foot.unwrap_or(self.home.distance(feet)).min(length);
        }
        length - self.distance
    }
}
