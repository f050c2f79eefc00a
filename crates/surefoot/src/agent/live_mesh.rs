//! One body's navmesh, kept up with the level.

use std::mem::{replace, take};
use std::sync::{Arc, OnceLock};

use super::Surroundings;
use crate::arena::Arena;
use crate::bake::{Rebake, RebakeDiff};
use crate::body::{Body, Costs, Metrics};
use crate::geometry::Bounds;
use crate::level::Level;
use crate::navmesh::NavMesh;
use crate::report::BodyId;
use crate::store::{Known, Read, Reader, Writer, stored};

pub(crate) type LiveMeshes = Arena<BodyId, LiveMesh>;

#[derive(Debug, Clone)]
pub(crate) struct LiveMesh {
    pub mesh: Arc<NavMesh>,
    /// The first navmesh. A snapshot holds only what differs from it.
    pub origin: Arc<Known<NavMesh>>,
    rebake: Option<Rebake>,
    /// The level, if it has been edited since `rebake` began. A rebake is never restarted, or a solid that moves in
    /// every step would hold it up for ever.
    newest: Option<Arc<Level>>,
    unsettled: Vec<Bounds>,
    former: Option<Former>,
    /// For agents with costs of their own. One that nobody uses keeps its place, for other costs to take.
    variants: Vec<Variant>,
}

/// The navmesh with some costs laid over it. Agents with equal costs share one.
#[derive(Debug, Clone)]
struct Variant {
    costs: Costs,
    users: usize,
    /// Made when they are first needed.
    mesh: OnceLock<Arc<NavMesh>>,
    former: OnceLock<Arc<NavMesh>>,
}

impl Variant {
    fn new(costs: Costs, users: usize) -> Self {
        Self { costs, users, mesh: OnceLock::new(), former: OnceLock::new() }
    }
}

/// The navmesh before the last rebake. Mending every plan in one step would be a spike, so agents leave it in turn.
#[derive(Debug, Clone)]
struct Former {
    mesh: Arc<NavMesh>,
    unsettled: Vec<Bounds>,
    diff: RebakeDiff,
}

stored!(Former { mesh, unsettled, diff });

/// Which navmesh an agent is on.
#[derive(Debug, Clone, Copy)]
pub(crate) struct MeshKey {
    pub body: BodyId,
    /// It has yet to leave the former one.
    pub is_behind: bool,
    /// Into the variants, if it has costs of its own.
    variant: Option<usize>,
}

impl MeshKey {
    pub fn of(body: BodyId) -> Self {
        Self { body, is_behind: false, variant: None }
    }

    pub fn costs(self, meshes: &LiveMeshes) -> &Costs {
        self.variant.map_or(Costs::NONE, |index| &meshes[self.body].variants[index].costs)
    }

    /// An agent that leaves the world or its body must first be given no costs, so that its variant can go.
    pub fn set_costs(&mut self, costs: Costs, meshes: &mut LiveMeshes) {
        let variants = &mut meshes[self.body].variants;
        if let Some(old) = self.variant.take().map(|index| &mut variants[index]) {
            old.users -= 1;
            if old.users == 0 {
                *old = Variant::new(Costs::new(), 0);
            }
        }
        if costs.is_empty() {
            return;
        }
        let equal = variants.iter().position(|variant| variant.costs == costs);
        let index = equal.or_else(|| variants.iter().position(|variant| variant.users == 0)).unwrap_or(variants.len());
        variants.resize_with(variants.len().max(index + 1), || Variant::new(Costs::new(), 0));
        (variants[index].costs, variants[index].users) = (costs, variants[index].users + 1);
        self.variant = Some(index);
    }

    pub fn mesh(self, meshes: &LiveMeshes) -> &NavMesh {
        self.ground(meshes).0
    }

    pub fn around<'a>(self, meshes: &'a LiveMeshes, level: &'a Level) -> Surroundings<'a> {
        let (mesh, unsettled) = self.ground(meshes);
        Surroundings { level, mesh, unsettled }
    }

    #[inline]
    fn ground(self, meshes: &LiveMeshes) -> (&NavMesh, &[Bounds]) {
        let live_mesh = &meshes[self.body];
        let former = live_mesh.former.as_ref().filter(|_| self.is_behind);
        let (mesh, unsettled) =
            former.map_or((&live_mesh.mesh, &live_mesh.unsettled), |old| (&old.mesh, &old.unsettled));
        let Some(variant) = self.variant.map(|index| &live_mesh.variants[index]) else { return (mesh, unsettled) };
        let filtered = if former.is_some() { &variant.former } else { &variant.mesh };
        (filtered.get_or_init(|| Arc::new(mesh.filtered(&variant.costs))), unsettled)
    }
}

impl LiveMesh {
    /// `mesh` is up to date with `level`.
    pub fn new(mut mesh: NavMesh, level: &Arc<Level>) -> Self {
        mesh.level = level.for_body(mesh.metrics.radius, mesh.metrics.height);
        let mesh = Arc::new(mesh);
        if mesh.level.chunks.loaded.is_empty() {
            return Self::of(Known::new(&mesh));
        }
        // The origin stays for good, and so must hold no chunk.
        let mut origin = NavMesh::empty(mesh.body().clone(), mesh.metrics);
        origin.update(&level.without_chunks());
        Self { mesh, ..Self::of(Known::new(&Arc::new(origin))) }
    }

    pub fn of(origin: Arc<Known<NavMesh>>) -> Self {
        Self {
            mesh: Arc::clone(&origin.root),
            origin,
            rebake: None,
            newest: None,
            unsettled: Vec::new(),
            former: None,
            variants: Vec::new(),
        }
    }

    pub fn write(&self, writer: &mut Writer) {
        writer.refer_to(&self.origin);
        writer.put(&self.mesh);
        writer.put(&self.rebake);
        writer.put(&self.newest);
        writer.put(&self.unsettled);
        writer.put(&self.former);
    }

    /// Takes on the state of one with the same origin.
    pub fn read(&mut self, reader: &mut Reader) -> Read<()> {
        reader.refer_to(&self.origin);
        (self.mesh, self.rebake, self.newest) = reader.take()?;
        (self.unsettled, self.former) = reader.take()?;
        Ok(())
    }

    /// Only while nobody has a place on it.
    pub fn catch_up_at_once(&mut self, level: &Level) {
        Arc::make_mut(&mut self.mesh).update(level);
        self.forget_filtered();
    }

    /// Starts afresh with another navmesh, which is up to date with `level`. Its agents keep their costs.
    pub fn replace(&mut self, mesh: NavMesh, level: &Arc<Level>) {
        *self = Self { variants: take(&mut self.variants), ..Self::new(mesh, level) };
        self.forget_filtered();
    }

    /// Takes on a body that bakes like its own.
    pub fn set_body(&mut self, body: &Body, metrics: Metrics) {
        let is_first = Arc::ptr_eq(&self.mesh, &self.origin.root);
        let mut first = Arc::clone(&self.origin.root);
        let later =
            (!is_first).then_some(&mut self.mesh).into_iter().chain(self.former.as_mut().map(|old| &mut old.mesh));
        later.chain([&mut first]).for_each(|mesh| Arc::make_mut(mesh).set_body(body, metrics));
        self.rebake.iter_mut().for_each(|rebake| rebake.set_body(body, metrics));
        self.origin = Known::new(&first);
        if is_first {
            self.mesh = first;
        }
        self.forget_filtered();
    }

    fn forget_filtered(&mut self) {
        self.variants.iter_mut().for_each(|variant| (variant.mesh, variant.former) = Default::default());
    }

    /// Each state of the level that it still has to do with.
    pub fn levels(&self) -> impl Iterator<Item = &Level> {
        let meshes = self.former.iter().map(|former| &former.mesh).chain([&self.mesh]);
        meshes.map(|mesh| &*mesh.level).chain(self.rebake.iter().map(Rebake::level)).chain(self.newest.as_deref())
    }

    pub fn is_up_to_date(&self) -> bool {
        self.rebake.is_none() && self.newest.is_none() && self.former.is_none()
    }

    pub fn note_edits(&mut self, level: &Arc<Level>) {
        // What was added and is gone again stays listed, since bodies may have come to stand on it.
        let former = self.former.as_mut().map(|former| (&former.mesh, &mut former.unsettled));
        for (mesh, unsettled) in former.into_iter().chain([(&self.mesh, &mut self.unsettled)]) {
            for change in level.changes_since(&mesh.level).solids {
                if !unsettled.contains(&change) {
                    unsettled.push(change);
                }
            }
        }
        self.newest = Some(Arc::clone(level));
    }

    /// Does about `budget` units of work, and returns whether a new navmesh is ready.
    pub fn rebuild(&mut self, mut budget: u64) -> bool {
        if self.former.is_some() {
            return false;
        }
        if self.rebake.is_none() {
            self.rebake = self.newest.take().and_then(|level| Rebake::new(&self.mesh, &level));
            if let Some(rebake) = self.rebake.as_ref().filter(|_| budget < u64::MAX) {
                budget = budget.saturating_sub(rebake.work_to_begin());
            }
        }
        if self.rebake.is_none() {
            self.unsettled.clear();
        }
        self.rebake.as_mut().is_some_and(|rebake| rebake.advance(budget))
    }

    /// Puts the new navmesh in place. All its agents are then behind.
    pub fn take_new_mesh(&mut self) {
        let Some((mesh, diff)) = self.rebake.take().map(Rebake::finish) else { return };
        let unsettled = self.newest.as_ref().map_or(Vec::new(), |level| level.changes_since(&mesh.level).solids);
        let (mesh, unsettled) = (replace(&mut self.mesh, Arc::new(mesh)), replace(&mut self.unsettled, unsettled));
        self.former = Some(Former { mesh, unsettled, diff });
        self.variants.iter_mut().for_each(|variant| variant.former = take(&mut variant.mesh));
    }

    /// What those who are behind have to catch up with.
    pub fn diff(&self) -> Option<&RebakeDiff> {
        self.former.as_ref().map(|former| &former.diff)
    }

    /// Nobody is behind any more.
    pub fn forget_former(&mut self) {
        self.former = None;
        self.variants.iter_mut().for_each(|variant| variant.former = OnceLock::new());
    }
}
