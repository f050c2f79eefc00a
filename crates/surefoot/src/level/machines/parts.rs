//! All the machines of a level as they run, indexed by place.

use std::sync::{Arc, OnceLock};

use glam::Vec3;

use super::part::SavedPart;
use super::{Frame, Installed, Machine, Operation, Part};
use crate::arena::Arena;
use crate::geometry::{Bounds, Tree};
use crate::level::{MachineId, Surface};
use crate::store::record;

/// A platform that the host moves counts as near to all that it may get to in this many seconds.
const HOSTED_FORESIGHT: f32 = 2.0;

#[derive(Debug, Clone, Default)]
pub(crate) struct Parts {
    /// In seconds.
    pub clock: f64,
    /// Sorted by id.
    all: Vec<Part>,
    /// Of their ranges. Built on the first query after a machine has come or gone.
    index: OnceLock<Index>,
}

#[derive(Debug, Clone, Default)]
struct Index {
    tree: Tree,
    /// Kept for their memory.
    ranges: Vec<Bounds>,
    keys: Vec<u64>,
}

impl Index {
    fn rebuild(&mut self, parts: &[Part]) {
        let range = |part: &Part| match &part.installed.machine {
            Machine::Platform(platform) if platform.operation == Operation::Host => {
                part.bounds.union(part.frame_in(HOSTED_FORESIGHT).bounds_to_world(&part.installed.extent))
            }
            Machine::Door(_) => part.installed.range.grown(Vec3::splat(Parts::DOOR_RANGE)),
            _ => part.installed.range,
        };
        self.ranges.clear();
        self.ranges.extend(parts.iter().map(range));
        self.tree.rebuild(&self.ranges, &mut self.keys);
    }
}

#[derive(Debug, Clone, Default)]
pub(in crate::level) struct SavedParts {
    clock: f64,
    parts: Vec<SavedPart>,
}

record!(SavedParts { 1 => clock, 2 => parts } if |saved| saved.clock.is_finite());

impl Parts {
    /// In metres. A door opens for nobody who is further away.
    pub const DOOR_RANGE: f32 = 6.0;

    pub fn of(parts: impl IntoIterator<Item = Part>) -> Self {
        let mut all = Vec::from_iter(parts);
        all.sort_by_key(|part| part.id);
        Self { all, ..Self::default() }
    }

    pub(in crate::level) fn saved(&self) -> SavedParts {
        SavedParts { clock: self.clock, parts: self.all.iter().map(Part::saved).collect() }
    }

    /// `None` if `saved` is not of these machines.
    pub(in crate::level) fn restored(saved: SavedParts, machines: &Arena<MachineId, Arc<Installed>>) -> Option<Self> {
        let clock = saved.clock;
        let restore = |part: SavedPart| Part::restored(part.clone(), Arc::clone(machines.get(part.id)?), clock);
        Some(Self { clock, ..Self::of(saved.parts.into_iter().map(restore).collect::<Option<Vec<Part>>>()?) })
    }

    pub(super) fn insert(&mut self, id: MachineId, installed: Arc<Installed>) {
        self.all.insert(self.all.partition_point(|part| part.id < id), Part::new(id, installed, self.clock));
        self.index.take();
    }

    pub(super) fn remove(&mut self, id: MachineId) {
        self.all.retain(|part| part.id != id);
        self.index.take();
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Part> {
        self.all.iter()
    }

    pub fn get(&self, id: MachineId) -> Option<&Part> {
        self.all.binary_search_by_key(&id, |part| part.id).ok().map(|place| &self.all[place])
    }

    pub fn get_mut(&mut self, id: MachineId) -> Option<&mut Part> {
        self.all.binary_search_by_key(&id, |part| part.id).ok().map(|place| &mut self.all[place])
    }

    /// Where a platform will be in `seconds`. With none, that is the ground.
    pub fn frame_in(&self, platform: Option<MachineId>, seconds: f32) -> Frame {
        let part = platform.and_then(|id| self.get(id));
        part.map_or(Frame::GROUND, |part| if seconds == 0.0 { part.frame } else { part.frame_in(seconds) })
    }

    /// Before the first slice of a step of `seconds`.
    pub fn begin_step(&mut self, seconds: f32) {
        self.all.iter_mut().for_each(|part| part.begin_step(seconds));
    }

    pub fn advance(&mut self, seconds: f32) {
        self.clock += f64::from(seconds);
        self.all.iter_mut().for_each(|part| part.advance(seconds));
        if self.all.iter().any(|part| part.installed.is_operated_by(Operation::Host)) {
            self.index.get_mut().into_iter().for_each(|index| index.rebuild(&self.all));
        }
    }

    fn tree(&self) -> &Tree {
        let build = || {
            let mut index = Index::default();
            index.rebuild(&self.all);
            index
        };
        &self.index.get_or_init(build).tree
    }

    pub(super) fn bottom(&self) -> f32 {
        if self.is_empty() { f32::INFINITY } else { self.tree().bounds().min.y }
    }

    /// Whether any that may come into `bounds` is `wanted`.
    #[inline]
    pub fn any_near<'a>(&'a self, bounds: &Bounds, mut wanted: impl FnMut(&'a Part) -> bool) -> bool {
        !self.is_empty() && self.tree().any_overlapping(bounds, |index| wanted(&self.all[index]))
    }

    /// Visits those that may come into `bounds`.
    #[inline]
    pub fn near<'a>(&'a self, bounds: &Bounds, mut visit: impl FnMut(&'a Part)) {
        self.any_near(bounds, |part| {
            visit(part);
            false
        });
    }

    /// The first that may come into `bounds` and is `wanted`.
    pub fn find_near(&self, bounds: &Bounds, wanted: impl Fn(&Part) -> bool) -> Option<&Part> {
        let mut first: Option<&Part> = None;
        self.near(bounds, |part| {
            if first.is_none_or(|first| part.id < first.id) && wanted(part) {
                first = Some(part);
            }
        });
        first
    }

    /// Whether the box of a solid one touches `bounds` now.
    #[inline]
    pub fn has_solid_in(&self, bounds: &Bounds) -> bool {
        self.any_near(bounds, |part| part.installed.shape.is_some() && part.bounds.overlaps(bounds))
    }

    /// Visits the surfaces whose boxes may touch `bounds` now.
    #[inline]
    pub fn surfaces_in(&self, bounds: &Bounds, mut visit: impl FnMut(MachineId, &Surface)) {
        self.near(bounds, |part| part.surfaces_in(bounds, |surface| visit(part.id, surface)));
    }
}
