//! One body's navmesh, kept up with the level.

use std::mem::replace;
use std::sync::Arc;

use super::Surroundings;
use crate::arena::Arena;
use crate::bake::{Progress, Rebake, RebakeDiff};
use crate::geometry::Bounds;
use crate::level::Level;
use crate::navmesh::NavMesh;
use crate::report::BodyId;
use crate::store::{Known, Read, Reader, Writer, stored};

pub(crate) type Habitats = Arena<BodyId, Habitat>;

#[derive(Debug, Clone)]
pub(crate) struct Habitat {
    pub mesh: Arc<NavMesh>,
    /// The first navmesh. A snapshot holds only what differs from it.
    pub origin: Arc<Known<NavMesh>>,
    rebake: Option<Rebake>,
    /// The level, if it has been edited since `rebake` began. A rebake is never restarted, or a solid that moves in
    /// every step would hold it up for ever.
    newest: Option<Arc<Level>>,
    unsettled: Vec<Bounds>,
    former: Option<Former>,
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
pub(crate) struct Address {
    pub body: BodyId,
    /// It has yet to leave the former one.
    pub is_behind: bool,
}

impl Address {
    pub fn of(body: BodyId) -> Self {
        Self { body, is_behind: false }
    }

    pub fn mesh(self, habitats: &Habitats) -> &NavMesh {
        self.ground(habitats).0
    }

    pub fn around<'a>(self, habitats: &'a Habitats, level: &'a Level) -> Surroundings<'a> {
        let (mesh, unsettled) = self.ground(habitats);
        Surroundings { level, mesh, unsettled }
    }

    #[inline]
    fn ground(self, habitats: &Habitats) -> (&NavMesh, &[Bounds]) {
        let habitat = &habitats[self.body];
        match &habitat.former {
            Some(former) if self.is_behind => (&former.mesh, &former.unsettled),
            _ => (&habitat.mesh, &habitat.unsettled),
        }
    }
}

impl Habitat {
    /// `mesh` is up to date with `level`.
    pub fn new(mut mesh: NavMesh, level: &Arc<Level>) -> Self {
        mesh.level = Arc::clone(level);
        Self::of(Known::new(&Arc::new(mesh)))
    }

    pub fn of(origin: Arc<Known<NavMesh>>) -> Self {
        Self { mesh: Arc::clone(&origin.root), origin, rebake: None, newest: None, unsettled: Vec::new(), former: None }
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

    /// Rebuilds up to `tiles`, and returns whether a new navmesh is ready.
    pub fn rebuild(&mut self, mut tiles: usize) -> bool {
        if self.former.is_some() {
            return false;
        }
        if self.rebake.is_none() {
            self.rebake = self.newest.take().and_then(|level| Rebake::new(&self.mesh, &level));
            // Finding out what has changed is as much work as a tile.
            tiles -= 1;
        }
        if self.rebake.is_none() {
            self.unsettled.clear();
        }
        self.rebake.as_mut().is_some_and(|rebake| tiles > 0 && rebake.advance(tiles, &Progress::default()))
    }

    /// Puts the new navmesh in place. All its agents are then behind.
    pub fn take_new_mesh(&mut self) {
        let Some((mesh, diff)) = self.rebake.take().map(Rebake::finish) else { return };
        let unsettled = self.newest.as_ref().map_or(Vec::new(), |level| level.changes_since(&mesh.level).solids);
        let (mesh, unsettled) = (replace(&mut self.mesh, Arc::new(mesh)), replace(&mut self.unsettled, unsettled));
        self.former = Some(Former { mesh, unsettled, diff });
    }

    /// What those who are behind have to catch up with.
    pub fn diff(&self) -> Option<&RebakeDiff> {
        self.former.as_ref().map(|former| &former.diff)
    }

    /// Nobody is behind any more.
    pub fn forget_former(&mut self) {
        self.former = None;
    }
}
